package dev.tieout.internal.warehouse;

import dev.tieout.internal.sql.syntax.Dialect;
import dev.tieout.internal.sql.syntax.Quirk;
import dev.tieout.internal.sql.syntax.SqlToken;
import java.nio.charset.StandardCharsets;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLTimeoutException;
import java.time.ZoneId;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Properties;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** PostgreSQL's quirks. */
final class PostgresEngine extends TypedEngine {
    private static final Set<Quirk> QUIRKS = Set.of(
            Quirk.NESTED_COMMENTS,
            Quirk.RECURSION_LOOKS_AHEAD,
            Quirk.USING_COLUMNS_FIRST,
            Quirk.GROUPS_BY_KEY,
            Quirk.NAMES_OUTPUTS);
    private static final int MOST_NAME_BYTES = 63;
    private static final long GRACE_MILLIS = 30_000;
    private static final String SHOWN =
            "CASE WHEN pg_table_is_visible(c.oid) THEN c.relname::text ELSE n.nspname || '.' || c.relname END";
    private static final String RELATIONS = " FROM pg_class c JOIN pg_namespace n ON n.oid = c.relnamespace";
    private static final String READABLE = " WHERE c.relkind IN ('r', 'p', 'v', 'm', 'f')"
            + " AND n.nspname !~ '^(pg_|information_schema$)' AND has_schema_privilege(n.oid, 'USAGE')"
            + " AND has_any_column_privilege(c.oid, 'SELECT')";
    /** A unique index says nothing of the tables that inherit from its own. */
    private static final String KEYS = """
            SELECT i.indexrelid, a.attname
            FROM pg_index i JOIN pg_class c ON c.oid = i.indrelid
              CROSS JOIN unnest(i.indkey) WITH ORDINALITY k (number, place)
              JOIN pg_attribute a ON a.attrelid = i.indrelid AND a.attnum = k.number
            WHERE i.indisunique AND i.indisvalid AND i.indpred IS NULL AND i.indexprs IS NULL
              AND k.place <= i.indnkeyatts AND NOT (c.relhassubclass AND c.relkind = 'r') AND i.indrelid =
            """;

    private static final String REFERENCES = "SELECT f.oid, a.attname, b.attname, " + SHOWN + RELATIONS
            + " JOIN pg_constraint f ON f.confrelid = c.oid"
            + " CROSS JOIN unnest(f.conkey, f.confkey) WITH ORDINALITY k (child, parent, place)"
            + " JOIN pg_attribute a ON a.attrelid = f.conrelid AND a.attnum = k.child"
            + " JOIN pg_attribute b ON b.attrelid = f.confrelid AND b.attnum = k.parent"
            + " WHERE f.contype = 'f' AND f.conparentid = 0 AND f.conrelid = ";
    private static final String NOTABLE_FUNCTIONS = """
            SELECT lower(proname), prokind = 'a', oid >= 16384 AND provolatile <> 'i' AND pg_function_is_visible(oid), proretset
            FROM pg_proc WHERE prokind = 'a' OR oid >= 16384 OR proretset
            """;

    private static final String STATE = """
            SELECT pg_is_in_recovery() OR EXISTS (SELECT FROM pg_foreign_table),
              txid_current_snapshot(), pg_postmaster_start_time()
            """;

    /** An aggregate has no text of its own, so the functions that it is made of are written as calls. */
    private static final String DEFINITIONS = """
            SELECT n.nspname, c.relname, pg_table_is_visible(c.oid)::int, 'view',
              CASE WHEN c.relkind IN ('v', 'm') THEN pg_get_viewdef(c.oid, true)
                ELSE a.attname || ' AS ' || pg_get_expr(d.adbin, d.adrelid) END
            FROM pg_class c JOIN pg_namespace n ON n.oid = c.relnamespace
              LEFT JOIN pg_attribute a ON a.attrelid = c.oid AND a.attgenerated <> '' AND NOT a.attisdropped
              LEFT JOIN pg_attrdef d ON d.adrelid = c.oid AND d.adnum = a.attnum
            WHERE c.oid >= 16384 AND lower(c.relname) IN :names AND (c.relkind IN ('v', 'm') OR d.oid IS NOT NULL)
            UNION ALL
            SELECT n.nspname, p.proname, (n.nspname = ANY (current_schemas(true)))::int, 'function',
              CASE WHEN p.prokind <> 'a' THEN pg_get_functiondef(p.oid)
                ELSE concat(g.aggtransfn, '() ', g.aggfinalfn, '() ', g.aggcombinefn, '() ', g.agginitval) END
            FROM pg_proc p JOIN pg_namespace n ON n.oid = p.pronamespace LEFT JOIN pg_aggregate g ON g.aggfnoid = p.oid
            WHERE p.oid >= 16384 AND lower(p.proname) IN :names
            """;

    /** pg_class is read as of the snapshot, while the locks and pg_relation_filenode are as of now. */
    private static final String REPLACED = """
            SELECT l.relation::regclass FROM pg_locks l LEFT JOIN pg_class c ON c.oid = l.relation
            WHERE l.pid = pg_backend_pid() AND l.locktype = 'relation'
              AND (c.oid IS NULL OR c.relfilenode NOT IN (0, COALESCE(pg_relation_filenode(c.oid), 0)))
            ORDER BY l.relation
            """;

    private final ServerUrl url;
    /** The aggregates, the impure functions and those that give rows, among all that the server has. */
    private final Set<String> aggregates = new HashSet<>();

    private final Set<String> impure = new HashSet<>();
    private final Set<String> setReturning = new HashSet<>();
    private Object functionsVersion = "";

    PostgresEngine(ServerUrl url, ZoneId zone) {
        super("PostgreSQL", url.address(), QUIRKS, zone);
        this.url = url;
    }

    @Override
    public Connection connect() throws SQLException {
        String zoneName = zoneName();
        Properties settings = url.settings();
        settings.putIfAbsent("ApplicationName", "Tieout");
        settings.setProperty("readOnlyMode", "transaction");
        settings.setProperty("preferQueryMode", "extended");
        settings.setProperty("binaryTransfer", "false");
        settings.setProperty("autosave", "never");
        // The driver refuses a URL that ends at the port.
        String address = url.address().matches(".*//.*/.*") ? url.address() : url.address() + "/";
        Connection connection = open("org.postgresql.Driver", "org.postgresql:postgresql", address, settings);
        try {
            execute(connection, "SET standard_conforming_strings = on; SET TIME ZONE " + Dialect.quoteText(zoneName));
            // Reading a view's definition waits for its tables, and has no time limit of its own.
            execute(connection, "SET lock_timeout = " + GRACE_MILLIS);
            // Read-only has no effect under autocommit.
            connection.setAutoCommit(false);
            connection.setReadOnly(true);
            connection.setTransactionIsolation(Connection.TRANSACTION_REPEATABLE_READ);
            return connection;
        } catch (SQLException e) {
            connection.close();
            throw e;
        }
    }

    @Override
    public boolean isServer() {
        return true;
    }

    /** A quoted name keeps its case. Any name is cut short. */
    @Override
    public String nameOf(SqlToken token) {
        String name = token.kind() == SqlToken.Kind.WORD ? Dialect.asciiLower(token.text()) : token.value();
        int end = Math.min(name.length(), MOST_NAME_BYTES);
        while (name.substring(0, end).getBytes(StandardCharsets.UTF_8).length > MOST_NAME_BYTES) {
            end--;
        }
        return name.substring(0, end);
    }

    @Override
    public String fold(String name) {
        return name;
    }

    /** An overload for other types may be chosen over the built-in function. */
    @Override
    boolean redefines(String function) {
        return impure.contains(function);
    }

    @Override
    public boolean isAggregate(String function) {
        return aggregates.contains(unqualified(function));
    }

    @Override
    public boolean givesRows(String function) {
        return setReturning.contains(unqualified(function));
    }

    @Override
    public List<Definition> definitions(Connection connection, String catalog, Set<String> names) throws SQLException {
        return Definition.of(rows(connection, DEFINITIONS.replace(":names", Definition.asList(lower(names)))));
    }

    @Override
    public List<String> tableNames(Connection connection) throws SQLException {
        return column(
                rows(connection, "SELECT " + SHOWN + RELATIONS + READABLE + " AND NOT c.relispartition ORDER BY 1"), 0);
    }

    @Override
    public Optional<Table> find(Connection connection, List<String> parts) throws SQLException {
        int last = parts.size() - 1;
        if (last > 2 || (last == 2 && !parts.get(0).equals(connection.getCatalog()))) {
            return Optional.empty();
        }
        String sql = "SELECT c.oid, n.nspname, c.relname, " + SHOWN
                + ", CASE c.relkind WHEN 'v' THEN pg_get_viewdef(c.oid, true) END" + RELATIONS + READABLE
                + " AND c.relname = " + Dialect.quoteText(parts.get(last))
                + (last == 0
                        ? " AND pg_table_is_visible(c.oid)"
                        : " AND n.nspname = " + Dialect.quoteText(parts.get(last - 1)));
        List<List<String>> found = rows(connection, sql);
        return found.isEmpty() ? Optional.empty() : Optional.of(describe(connection, found.get(0)));
    }

    private Table describe(Connection connection, List<String> relation) throws SQLException {
        String oid = relation.get(0);
        TableDraft table = new TableDraft(relation.subList(1, 3), relation.get(3));
        String columns = "SELECT attname, format_type(atttypid, atttypmod), attnotnull FROM pg_attribute"
                + " WHERE attnum > 0 AND NOT attisdropped AND attrelid = " + oid + " ORDER BY attnum";
        rows(connection, columns)
                .forEach(row ->
                        table.addColumn(row.get(0), row.get(1), row.get(2).equals("t")));
        groups(rows(connection, KEYS + oid + " ORDER BY i.indisprimary DESC, 1, k.place"))
                .forEach(key -> table.addKey(column(key, 1)));
        groups(rows(connection, REFERENCES + oid + " ORDER BY 1, k.place"))
                .forEach(pairs ->
                        table.addReference(column(pairs, 1), pairs.get(0).get(3), column(pairs, 2)));
        return table.build(relation.get(4));
    }

    /** A partitioned or foreign table may find its rows without one. */
    @Override
    public boolean lacksIndex(Connection connection, Table table, int column) throws SQLException {
        String sql = "SELECT 1 FROM pg_class c WHERE c.oid = to_regclass(" + Dialect.quoteText(table.sqlName())
                + ") AND c.relkind IN ('r', 'm') AND NOT EXISTS (SELECT FROM pg_index i JOIN pg_attribute a"
                + " ON a.attrelid = i.indrelid AND a.attnum = i.indkey[0] WHERE i.indrelid = c.oid AND a.attname = "
                + Dialect.quoteText(table.nameOf(column)) + ")";
        return !rows(connection, sql).isEmpty();
    }

    @Override
    public boolean sortsByIndex(Connection connection, Table table, int column) throws SQLException {
        String sql =
                "SELECT 1 FROM pg_index i JOIN pg_attribute a ON a.attrelid = i.indrelid AND a.attnum = i.indkey[0]"
                        + " WHERE i.indisvalid AND i.indpred IS NULL AND pg_index_column_has_property(i.indexrelid, 1, 'orderable')"
                        + " AND i.indrelid = to_regclass(" + Dialect.quoteText(table.sqlName()) + ") AND a.attname = "
                        + Dialect.quoteText(table.nameOf(column));
        return !rows(connection, sql).isEmpty();
    }

    /**
     * Two snapshots of one run of a server read alike only if no transaction ended between them. A foreign table
     * changes without one, and on a standby the transaction ids do not show all that has been replayed.
     */
    @Override
    public Object beginSnapshot(Connection connection) throws SQLException {
        List<String> state = rows(connection, STATE).get(0);
        Object version = state.get(0).equals("t") ? new Object() : state;
        execute(connection, "SAVEPOINT tieout");
        if (!version.equals(functionsVersion)) {
            List<List<String>> functions = rows(connection, NOTABLE_FUNCTIONS);
            fill(aggregates, functions, 1);
            fill(impure, functions, 2);
            fill(setReturning, functions, 3);
            functionsVersion = version;
        }
        return version;
    }

    private static void fill(Set<String> names, List<List<String>> functions, int flag) {
        names.clear();
        functions.stream().filter(row -> row.get(flag).equals("t")).forEach(row -> names.add(row.get(0)));
    }

    @Override
    public void recover(Connection connection) throws SQLException {
        execute(connection, "ROLLBACK TO SAVEPOINT tieout");
    }

    /** The driver cannot cancel the fetch of a later batch of rows, nor notice a server that has gone silent. */
    @Override
    public <T> T query(
            Connection connection, String sql, Map<String, ?> parameters, Deadline deadline, Cells.Consumer<T> rows)
            throws SQLException {
        long millis = Math.min(
                Math.max(1, TimeUnit.MILLISECONDS.convert(deadline.limit())), Integer.MAX_VALUE - GRACE_MILLIS);
        connection.setNetworkTimeout(Runnable::run, (int) (millis + GRACE_MILLIS));
        // A wait for somebody's lock ends first, so that it is not blamed on the query.
        execute(connection, "SET LOCAL statement_timeout = " + millis + "; SET LOCAL lock_timeout = " + millis * 3 / 4);
        T taken = super.query(connection, sql, parameters, deadline, rows);
        requireSameTables(connection);
        return taken;
    }

    /** A table that was truncated and refilled, or swapped for another, since the snapshot began reads as empty. */
    private static void requireSameTables(Connection connection) throws SQLException {
        List<List<String>> replaced = rows(connection, REPLACED);
        if (!replaced.isEmpty()) {
            throw new SQLException(replaced.get(0).get(0) + " was replaced while it was being read", "40001");
        }
    }

    @Override
    public void compile(Connection connection, String sql) throws SQLException {
        try (PreparedStatement statement = connection.prepareStatement(sql)) {
            statement.getMetaData();
        }
    }

    /** The driver reads money as a double, and fails on a thousands separator. */
    @Override
    Cells.Reader reader(String typeName, int type) {
        return typeName.equals("money") ? ResultSet::getString : super.reader(typeName, type);
    }

    @Override
    @Nullable
    String timestamp(ResultSet result, int column, boolean zoned) throws SQLException {
        String text = result.getString(column);
        return text == null || !zoned ? text : text.replaceFirst("[-+][\\d:]+$", "");
    }

    @Override
    String dateOrNull(String text) {
        return "CAST(substring(" + text + " FROM '^[1-9]\\d{3}-(?:0[1-9]|1[0-2])-(?:0[1-9]|[12]\\d|3[01])$') AS DATE)";
    }

    @Override
    public Failure classify(SQLException error) {
        String state = Objects.requireNonNullElse(error.getSQLState(), "");
        if (error instanceof SQLTimeoutException || state.equals("57014")) {
            return Failure.TIME_LIMIT;
        } else if (state.matches("28...|3D000|08004")) {
            return Failure.UNUSABLE;
        }
        return state.matches("08...|57P..|58...|53300|40...|25P03|55P03") ? Failure.UNREACHABLE : Failure.QUERY;
    }

    @Override
    public String explain(SQLException error) {
        return url.withoutSecrets(
                firstLine(error).replaceFirst("^(?:ERROR|FATAL): |\\. Check that the hostname.*", ""));
    }

    @Override
    public String draw(List<String> key, long seed) {
        return "abs(hashtextextended(concat_ws('|', " + String.join(", ", key) + "), " + seed + ") % 100)";
    }

    @Override
    public String drawOnWholeNumber(String key, long seed) {
        return "abs(hashint8extended(COALESCE(" + key + ", 0), " + seed + ") % 100)";
    }
}
