"""The benchmark's warehouses: the demo's Everrest with each order copied many times, and a group's ledger."""
import json
import os
import sqlite3
import subprocess
import sys
import zipfile
from pathlib import Path

BENCH = Path(__file__).resolve().parent
BUILT = BENCH.parent / "runner" / "target"
TIEOUT = os.environ.get("BENCH_TIEOUT", str(BENCH.parent / "tieout"))
CLASSPATH = os.environ.get("BENCH_CLASSPATH", f"{BUILT}/lib/*")
FOLDER = Path(os.environ.get("BENCH_FOLDER", BENCH / "target"))
SERVERS = {"postgresql": "TIEOUT_TEST_POSTGRESQL", "trino": "TIEOUT_TEST_TRINO"}
# In customers. These give 14,000 and 5 million lines.
SMALL_LEDGER, LARGE_LEDGER = 90, 44_500
ROWS_AN_INSERT = 5_000
# The columns that differ between the copies of a row, for each table that grows, with the order that it is stored in.
COPIED = {
    "dim_customer": (["customer_id"], "customer_id"),
    "fact_orders": (["order_line_id", "order_id", "customer_id"], "order_line_id"),
    "fact_payments": (["payment_id", "order_id"], "payment_id"),
}


def run_sql(location, statements, errors=None):
    """The seconds that each statement takes. An empty one opens a new connection."""
    url = location if location.startswith("jdbc:") else f"jdbc:{'duckdb' if location.endswith('duckdb') else 'sqlite'}:{location}"
    text = "".join(" ".join(sql.split()) + "\n" for sql in statements)
    command = ["java", "-cp", CLASSPATH, str(BENCH / "Sql.java"), url]
    done = subprocess.run(command, input=text, text=True, stdout=subprocess.PIPE, stderr=errors, check=True)
    return [float(seconds) for seconds in done.stdout.split()]


def demo():
    """The demo's folder, with its signed registry."""
    folder = FOLDER / "demo-out"
    if not folder.exists():
        FOLDER.mkdir(parents=True, exist_ok=True)
        subprocess.run([TIEOUT, "demo"], cwd=FOLDER, capture_output=True, check=True)
    return folder


def literal(value, kind, engine):
    if not isinstance(value, str):
        return "NULL" if value is None else str(value)
    return (kind + " " if kind in ("DATE", "TIMESTAMP") and engine != "sqlite" else "") + "'" + value.replace("'", "''") + "'"


def values(rows, kinds, engine):
    """A query for some rows. Trino takes minutes to plan a long VALUES, so it gets them as one JSON text."""
    if engine != "trino":
        return "VALUES " + ", ".join(
            "(" + ", ".join(literal(value, kind, engine) for value, kind in zip(row, kinds)) + ")" for row in rows)
    text = json.dumps([[None if value is None else str(value) for value in row] for row in rows], separators=",:")
    cells = ", ".join(f"CAST(cells[{place}] AS {kind})" for place, kind in enumerate(kinds, 1))
    return f"SELECT {cells} FROM UNNEST(CAST(json_parse({literal(text, '', engine)}) AS ARRAY(ARRAY(VARCHAR)))) AS given (cells)"


def everrest_sql(engine, lines):
    seed = sqlite3.connect(demo() / "everrest.db")
    copies = max(1, round(lines / seed.execute("SELECT COUNT(*) FROM fact_orders").fetchone()[0]))
    yield "CREATE TABLE copies (n INTEGER)"
    yield "INSERT INTO copies VALUES " + ", ".join(f"({n})" for n in range(copies))
    for table, ddl in seed.execute("SELECT name, sql FROM sqlite_schema WHERE type = 'table' AND name NOT LIKE 'sqlite%'").fetchall():
        columns = seed.execute("SELECT name, type FROM pragma_table_info(?)", [table]).fetchall()
        kinds = [kind.replace("TEXT", "VARCHAR") for _, kind in columns]
        plain = "(" + ", ".join(f"{name} {kind}" for (name, _), kind in zip(columns, kinds)) + ")"
        yield ddl if engine == "sqlite" else f"CREATE TABLE {table} {plain}"
        target = table
        if table in COPIED:
            target = "originals"
            yield f"CREATE TABLE originals {plain}"
        rows = seed.execute(f"SELECT * FROM {table}")
        while batch := rows.fetchmany(ROWS_AN_INSERT):
            yield f"INSERT INTO {target} {values(batch, kinds, engine)}"
        if table in COPIED:
            keys, order = COPIED[table]
            copied = ", ".join(f"{name} * {copies} + n" if name in keys else name for name, _ in columns)
            # SQLite's CROSS JOIN keeps the order of its tables, and Trino's memory tables have none.
            yield f"INSERT INTO {table} SELECT {copied} FROM originals CROSS JOIN copies" + (
                f" ORDER BY {order}" if engine in ("duckdb", "postgresql") else "")
            yield "DROP TABLE originals"
        if engine == "postgresql":
            yield f"ALTER TABLE {table} ADD PRIMARY KEY ({columns[0][0]})"
    yield "DROP TABLE copies"
    if engine in ("sqlite", "postgresql"):
        yield from (ddl for ddl, in seed.execute("SELECT sql FROM sqlite_schema WHERE type = 'index' AND sql IS NOT NULL"))
        yield "ANALYZE" if engine == "sqlite" else "VACUUM ANALYZE"


def is_loaded(url):
    """Whether the table is there that a load makes last."""
    try:
        return bool(run_sql(url, ["SELECT * FROM loaded"], errors=subprocess.DEVNULL))
    except subprocess.CalledProcessError:
        return False


def everrest(engine, lines):
    """The path or URL of Everrest at about so many order lines. It is kept for the next run."""
    if engine in SERVERS:
        server = os.environ.get(SERVERS[engine]) or sys.exit(f"Run it beside the servers: .ci/engines --worker bench/speed {engine}")
        schema = f"everrest_{lines}"
        url = f"{server}/{schema}?user=tieout" if engine == "trino" else f"{server}&currentSchema={schema}"
        if not is_loaded(url):
            run_sql(url, [f"DROP SCHEMA IF EXISTS {schema} CASCADE", f"CREATE SCHEMA {schema}",
                          *everrest_sql(engine, lines), "CREATE TABLE loaded (n INTEGER)"])
        return url
    path = FOLDER / f"everrest-{lines}.{engine}"
    if not path.exists():
        draft = path.with_name("draft-" + path.name)
        draft.unlink(missing_ok=True)
        unjournalled = ["PRAGMA journal_mode = OFF", "PRAGMA synchronous = OFF"] if engine == "sqlite" else []
        run_sql(str(draft), [*unjournalled, *everrest_sql(engine, lines)])
        draft.rename(path)
    return str(path)


def ledger(customers):
    path = FOLDER / f"ledger-{customers}.sqlite"
    if not path.exists():
        FOLDER.mkdir(parents=True, exist_ok=True)
        draft = path.with_name("draft-" + path.name)
        subprocess.run([sys.executable, BENCH / "ledger" / "make_group.py", draft, str(customers)], check=True)
        run_sql(str(draft), ["ANALYZE"])
        draft.rename(path)
    return str(path)


def workbook(database):
    """A workbook of 1,000 right figures from a ledger: each a metric of one account or department, entity and month."""
    path = Path(database).with_suffix(".xlsx")
    if path.exists():
        return str(path)
    figures = sqlite3.connect(database).execute("""
        SELECT CASE a.type WHEN 'opex' THEN 'operating_expenses' ELSE a.type END, r.month,
          ROUND(SUM((COALESCE(debit, 0) - COALESCE(credit, 0)) * to_usd) * IIF(a.type = 'revenue', -1, 1), 2),
          e.name, a.name, COALESCE(d.name, '')
        FROM journal_lines l JOIN journals j USING (journal_id) JOIN accounts a USING (account_id)
          JOIN entities e USING (entity_id) LEFT JOIN departments d USING (department_id)
          JOIN fx_rates r ON r.currency = l.currency AND r.month = substr(posted_on, 1, 7)
        WHERE status = 'posted' AND deleted_at IS NULL AND account_id >= 4000 AND posted_on >= '2025'
        GROUP BY 1, 2, 4, 5, 6 ORDER BY 2 DESC LIMIT 1000""").fetchall()
    cell = lambda at, value: (f'<c r="{at}" t="inlineStr"><is><t>{value}</t></is></c>' if isinstance(value, str)
                              else f'<c r="{at}"><v>{value}</v></c>')
    cells = lambda number, row: "".join(cell(f"{letter}{number}", value) for letter, value in zip("ABCDEF", row))
    rows = "".join(f'<row r="{number}">{cells(number, row)}</row>' for number, row in
                   enumerate([("metric", "period", "value", "entity", "account", "department"), *figures], 1))
    schemas = "http://schemas.openxmlformats.org"
    main, office = f'xmlns="{schemas}/spreadsheetml/2006/main"', f"{schemas}/officeDocument/2006/relationships"
    link = lambda kind, target: (f'<Relationships xmlns="{schemas}/package/2006/relationships">'
                                 f'<Relationship Id="r1" Type="{office}/{kind}" Target="{target}"/></Relationships>')
    part = lambda name, kind: (f'<Override PartName="{name}"'
                               f' ContentType="application/vnd.openxmlformats-officedocument.spreadsheetml.{kind}+xml"/>')
    with zipfile.ZipFile(path, "w") as book:
        book.writestr("[Content_Types].xml", f'<Types xmlns="{schemas}/package/2006/content-types">'
                      '<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>'
                      + part("/xl/workbook.xml", "sheet.main") + part("/xl/worksheets/sheet1.xml", "worksheet") + "</Types>")
        book.writestr("_rels/.rels", link("officeDocument", "xl/workbook.xml"))
        book.writestr("xl/_rels/workbook.xml.rels", link("worksheet", "worksheets/sheet1.xml"))
        book.writestr("xl/workbook.xml", f'<workbook {main} xmlns:r="{office}"><sheets>'
                      '<sheet name="Claims" sheetId="1" r:id="r1"/></sheets></workbook>')
        book.writestr("xl/worksheets/sheet1.xml", f"<worksheet {main}><sheetData>{rows}</sheetData></worksheet>")
    return str(path)
