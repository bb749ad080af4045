package dev.tieout.runner.ingest.load;

import dev.tieout.documents.sheet.DecimalMark;
import dev.tieout.documents.sheet.Row;
import dev.tieout.schema.SqlText;
import dev.tieout.text.Prose;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The balances from before a table's first row. They go into a table beside it, with the same columns, where a balance
 * can add them and no sum of transactions can.
 */
public final class OpeningBalances {
    /** Follows the name of the table of transactions. */
    public static final String SUFFIX = "_opening_balances";

    /** The line of the file. It also marks the table as one that a load made, and so may replace. */
    public static final String LINE = "opening_line";

    private OpeningBalances() {}

    /** Writes the table into the scratch file, with the earliest balance of each account. */
    static void stage(Connection scratch, String table, ColumnPlan plan, List<Row> rows, LoadChoices choices)
            throws SQLException {
        List<StoredColumn> columns = plan.stored();
        List<StoredColumn> dates = StoredColumn.dates(columns);
        if (rows.isEmpty() || dates.isEmpty()) {
            return;
        }
        String name = SqlText.name(table + SUFFIX);
        SqliteFile.execute(
                scratch, "CREATE TABLE " + name + " (" + TableWriter.definition(columns) + ", " + LINE + ")");
        try (PreparedStatement insert =
                scratch.prepareStatement("INSERT INTO " + name + " VALUES (" + "?, ".repeat(columns.size()) + "?)")) {
            for (Row row : rows) {
                bind(insert, row, plan, choices);
                insert.executeUpdate();
            }
        }
        String date = SqlText.name(dates.get(0).name());
        String first = "(SELECT MIN(" + date + ") FROM " + SqlText.name(table) + ")";
        SqliteFile.execute(scratch, "UPDATE " + name + " SET " + date + " = " + first + " WHERE " + date + " IS NULL");
        String account = Stream.concat(
                        Stream.of("NULL"),
                        columns.stream()
                                .filter(column -> column.type() == ColumnType.TEXT
                                        || (column.type() == ColumnType.INTEGER
                                                && ColumnProfile.namesCodes(column.name())))
                                .map(column -> SqlText.name(column.name())))
                .collect(Collectors.joining(", "));
        SqliteFile.execute(
                scratch,
                "DELETE FROM " + name + " WHERE " + LINE + " IN (SELECT " + LINE + " FROM (SELECT " + LINE
                        + ", ROW_NUMBER() OVER (PARTITION BY " + account + " ORDER BY " + date + ", " + LINE
                        + ") AS place FROM " + name + ") WHERE place > 1)");
    }

    private static void bind(PreparedStatement insert, Row row, ColumnPlan plan, LoadChoices choices)
            throws SQLException {
        CellReader reader = new CellReader(Expectation.ANYTHING, choices);
        DecimalMark mark = plan.columns().stream()
                .filter(column -> column.type() == ColumnType.DECIMAL)
                .map(StoredColumn::mark)
                .findFirst()
                .orElse(DecimalMark.POINT);
        int place = 0;
        for (int index = 0; index < plan.columns().size(); index++) {
            StoredColumn column = plan.columns().get(index);
            String text = ReportCells.isOpening(row.cell(index)) ? "" : row.cell(index);
            if (column.isStored()) {
                // A balance may have cents where no transaction has, or be the only value in its column.
                boolean number = column.type() == ColumnType.EMPTY || column.type() == ColumnType.INTEGER;
                StoredColumn as = number
                        ? new StoredColumn(
                                column.name(), "", ColumnType.DECIMAL, mark, column.order(), column.creditsNegative())
                        : column;
                insert.setObject(
                        ++place, as.store(reader.read(text, row.isStoredNumber(index)), text, choices.firstYear()));
            }
        }
        insert.setLong(++place, row.line());
    }

    /** Brings the staged balances over. Called before the new rows are added to the table. */
    static List<String> receive(Connection connection, String table, List<StoredColumn> columns, Loaded.Action action)
            throws SQLException {
        String name = SqlText.name(table + SUFFIX);
        boolean staged = isThere(connection, "scratch", table);
        List<StoredColumn> dates = StoredColumn.dates(columns);
        if (action == Loaded.Action.APPENDED && !(!dates.isEmpty() && startsEarlier(connection, table, dates.get(0)))) {
            return List.of();
        }
        List<String> notes = new ArrayList<>();
        if (isThere(connection, "main", table)) {
            SqliteFile.execute(connection, "DROP TABLE main." + name);
            if (!staged) {
                notes.add("Dropped " + table + SUFFIX + ", since its balances no longer come before the first row.");
            }
        }
        if (staged) {
            SqliteFile.refuseTaken(connection, table + SUFFIX, "opening balances");
            SqliteFile.execute(connection, "CREATE TABLE main." + name + " AS SELECT * FROM scratch." + name);
            notes.addAll(note(connection, table));
        }
        return notes;
    }

    static List<String> note(Connection connection, String table) throws SQLException {
        if (!isThere(connection, "main", table)) {
            return List.of();
        }
        long count = SqliteFile.number(connection, "SELECT COUNT(*) FROM main." + SqlText.name(table + SUFFIX));
        return List.of("Kept " + Prose.count(count, "opening balance") + " in the table " + table + SUFFIX + ".");
    }

    private static boolean startsEarlier(Connection connection, String table, StoredColumn date) throws SQLException {
        String first = "(SELECT MIN(" + SqlText.name(date.name()) + ") FROM ";
        String name = SqlText.name(table);
        return SqliteFile.number(
                        connection,
                        "SELECT COALESCE(" + first + "scratch." + name + ") < " + first + "main." + name
                                + "), NOT EXISTS (SELECT 1 FROM main." + name + "))")
                > 0;
    }

    private static boolean isThere(Connection connection, String schema, String table) throws SQLException {
        return SqliteFile.hasColumn(connection, schema, table + SUFFIX, LINE);
    }
}
