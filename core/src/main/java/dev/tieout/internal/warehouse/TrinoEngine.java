package dev.tieout.internal.warehouse;

import dev.tieout.Rows;
import dev.tieout.internal.sql.syntax.Dialect;
import dev.tieout.internal.sql.syntax.Functions;
import dev.tieout.internal.sql.syntax.Quirk;
import dev.tieout.registry.BadInputException;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLTimeoutException;
import java.sql.Timestamp;
import java.time.Duration;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Properties;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Trino's quirks. Its catalog has no keys, so only the registry's are known. */
final class TrinoEngine extends TypedEngine {
    private static final Pattern QUERY_ID = Pattern.compile("^Query failed \\(#\\w+\\): (?:line \\d+:\\d+: )?");
    private static final int CATALOG_NOT_FOUND = 44;
    /** As the Hive, Delta Lake and Iceberg connectors word it. */
    private static final Pattern FILTER_REQUIRED =
            Pattern.compile("Filter required (?:on|for) ([^. ]+)\\.(\\S+) .*partition columns?: \\[?([^,\\]]+)");

    private static final int EXCEEDED_TIME_LIMIT = 0x2_0003;
    /** The codes after this one, up to those for resources, are faults of the cluster. */
    private static final int GENERIC_INTERNAL_ERROR = 0x1_0000;

    private static final int FIRST_RESOURCE_ERROR = 0x2_0000;
    private static final int FIRST_CONNECTOR_ERROR = 0x100_0000;

    private final ServerUrl url;
    private final Set<String> aggregates = new HashSet<>();

    TrinoEngine(ServerUrl url, ZoneId zone) {
        super("Trino", url.address(), Set.of(Quirk.USING_COLUMNS_FIRST), zone);
        this.url = url;
    }

    @Override
    public Connection connect() throws SQLException {
        Properties settings = url.settings();
        settings.putIfAbsent("user", "tieout");
        settings.putIfAbsent("source", "tieout");
        // How long the driver keeps trying a server that does not answer.
        settings.putIfAbsent("timeout", "10s");
        settings.setProperty("timezone", zoneName());
        Connection connection = open("io.trino.jdbc.TrinoDriver", "io.trino:trino-jdbc", url.address(), settings);
        try {
            if (connection.getCatalog() == null) {
                throw new BadInputException(location() + " names no catalog. End it with /CATALOG/SCHEMA.");
            }
            // The driver does not call the server until the first query.
            rows(connection, "SELECT 1");
            // Read-only has no effect under autocommit.
            connection.setAutoCommit(false);
            connection.setReadOnly(true);
            return connection;
        } catch (SQLException | BadInputException e) {
            connection.close();
            throw e;
        }
    }

    @Override
    public boolean isServer() {
        return true;
    }

    @Override
    public String fold(String name) {
        return name.toLowerCase(Locale.ROOT);
    }

    @Override
    boolean redefines(String function) {
        return false;
    }

    @Override
    public boolean isAggregate(String function) {
        return Functions.isAggregate(function) || aggregates.contains(function);
    }

    @Override
    public List<Definition> definitions(Connection connection, String catalog, Set<String> names) throws SQLException {
        String home = fold(connection.getCatalog());
        String wanted = catalog.isEmpty() ? home : catalog;
        if (!wanted.equals(home)
                && !column(rows(connection, "SHOW CATALOGS"), 0).contains(wanted)) {
            return List.of();
        }
        String schema = Dialect.quoteText(fold(Objects.requireNonNullElse(connection.getSchema(), "")));
        return Definition.of(rows(
                connection,
                "SELECT table_schema, table_name, IF(table_schema = " + schema
                        + ", 1, 0), 'view', view_definition FROM "
                        + Dialect.quoteName(wanted) + ".information_schema.views WHERE table_name IN "
                        + Definition.asList(lower(names))));
    }

    @Override
    public List<String> tableNames(Connection connection) throws SQLException {
        String sql = "SELECT table_schema, table_name FROM information_schema.tables"
                + " WHERE table_schema <> 'information_schema' ORDER BY 1, 2";
        String schema = connection.getSchema();
        return rows(connection, sql).stream()
                .map(row -> row.get(0).equalsIgnoreCase(schema) ? row.get(1) : String.join(".", row))
                .toList();
    }

    @Override
    public Optional<Table> find(Connection connection, List<String> parts) throws SQLException {
        List<String> home = Stream.of(connection.getCatalog(), Objects.requireNonNullElse(connection.getSchema(), ""))
                .map(this::fold)
                .toList();
        if (parts.size() > 3 || parts.contains("")) {
            return Optional.empty();
        }
        List<String> path = Stream.concat(
                        home.stream().limit(3L - parts.size()), parts.stream().map(this::fold))
                .toList();
        List<List<String>> found = columnsAndView(connection, path);
        int implied = path.subList(0, 2).equals(home) ? 2 : path.get(0).equals(home.get(0)) ? 1 : 0;
        TableDraft table = new TableDraft(path, String.join(".", path.subList(implied, 3)));
        String view = "";
        for (List<String> row : found) {
            if (row.get(0).equals("0")) {
                view = row.get(1);
            } else {
                table.addColumn(row.get(1), row.get(2), false);
            }
        }
        return found.isEmpty() ? Optional.empty() : Optional.of(table.build(view));
    }

    /** One query for both, since each costs a plan and several round trips. A view's definition is column 0. */
    private List<List<String>> columnsAndView(Connection connection, List<String> path) throws SQLException {
        String from = " FROM " + Dialect.quoteName(path.get(0)) + ".information_schema.";
        String where = " WHERE table_schema = " + Dialect.quoteText(path.get(1)) + " AND table_name = "
                + Dialect.quoteText(path.get(2));
        try {
            return rows(
                            connection,
                            "SELECT ordinal_position, column_name, data_type" + from + "columns" + where
                                    + " UNION ALL SELECT 0, view_definition, ''" + from + "views" + where)
                    .stream()
                    .sorted(Comparator.comparing(row -> Integer.valueOf(row.get(0))))
                    .toList();
        } catch (SQLException e) {
            if (e.getErrorCode() != CATALOG_NOT_FOUND) {
                throw e;
            }
            if (path.get(0).equalsIgnoreCase(connection.getCatalog())) {
                throw new BadInputException(
                        "Trino has no catalog " + path.get(0) + ". Check the end of " + location() + ".", e);
            }
            recover(connection);
            return List.of();
        }
    }

    /** A view's short names are those of the session that made it, which Trino does not disclose. */
    @Override
    public List<List<String>> meaningsInView(Table view, List<String> parts) {
        return parts.size() == 3 ? List.of(parts) : List.of();
    }

    /** Trino takes seconds to list its functions, so it is only asked where a rare one is called. */
    @Override
    public void readFunctions(Connection connection) throws SQLException {
        if (aggregates.isEmpty()) {
            rows(connection, "SHOW FUNCTIONS").stream()
                    .filter(function -> function.get(3).equals("aggregate"))
                    .forEach(function -> aggregates.add(function.get(0)));
        }
    }

    @Override
    public Object beginSnapshot(Connection connection) {
        return new Object();
    }

    @Override
    public boolean holdsSnapshot() {
        return false;
    }

    @Override
    public void recover(Connection connection) throws SQLException {
        connection.rollback();
    }

    /** A query that is left before its last row counts as failed, which ends its transaction. */
    @Override
    public Rows run(Connection connection, String sql, Map<String, ?> parameters, Duration timeLimit, int rowLimit)
            throws SQLException {
        Rows rows = super.run(connection, sql, parameters, timeLimit, rowLimit);
        if (rows.cut()) {
            recover(connection);
        }
        return rows;
    }

    @Override
    public void compile(Connection connection, String sql) throws SQLException {
        rows(connection, "EXPLAIN (TYPE VALIDATE) " + sql);
    }

    @Override
    @Nullable
    String timestamp(ResultSet result, int column, boolean zoned) throws SQLException {
        if (!zoned) {
            return result.getString(column);
        }
        Timestamp moment = result.getTimestamp(column);
        return moment == null ? null : wallClock(LocalDateTime.ofInstant(moment.toInstant(), zone()));
    }

    @Override
    String epochMoment(String seconds) {
        return "from_unixtime(" + seconds + ")";
    }

    @Override
    String zonedMoment(String text) {
        return "from_iso8601_timestamp(replace(" + text + ", ' ', 'T'))";
    }

    /** A moment keeps its own zone here, and a cast would give the day in that one. */
    @Override
    String dayOfMoment(String moment) {
        return "CAST(at_timezone(" + moment + ", " + Dialect.quoteText(zoneName()) + ") AS DATE)";
    }

    @Override
    public String comparable(String text, Table.Field field) {
        return isTemporal(field) || field.type().equals("uuid") ? "CAST(" + text + " AS " + field.type() + ")" : text;
    }

    /** The filter keeps every partition, NULL too, in a form that the planner does not simplify away. */
    @Override
    public Optional<String> withPartitionFilter(String sql, SQLException error) {
        Matcher demand = FILTER_REQUIRED.matcher(firstLine(error));
        if (!demand.find()) {
            return Optional.empty();
        }
        String table = Dialect.quoteName(demand.group(1)) + "." + Dialect.quoteName(demand.group(2));
        String filter = " WHERE COALESCE(length(CAST(" + Dialect.quoteName(demand.group(3)) + " AS VARCHAR)), 0) >= 0)";
        Matcher scans = Pattern.compile("\"[^\"]+\"\\." + Pattern.quote(table)).matcher(sql);
        return sql.contains(table + filter) || !scans.find()
                ? Optional.empty()
                : Optional.of(
                        scans.replaceAll(scan -> Matcher.quoteReplacement("(SELECT * FROM " + scan.group() + filter)));
    }

    /** Trino plans at most 150 stages for a query, and each SELECT takes two or more. */
    @Override
    public int mostSelects() {
        return 36;
    }

    @Override
    public Failure classify(SQLException error) {
        int code = error.getErrorCode();
        String message = String.valueOf(error.getMessage());
        if (error instanceof SQLTimeoutException || code == EXCEEDED_TIME_LIMIT) {
            return Failure.TIME_LIMIT;
        } else if (QUERY_ID.matcher(message).find()) {
            boolean ofCluster =
                    (code > GENERIC_INTERNAL_ERROR && code < FIRST_RESOURCE_ERROR) || code >= FIRST_CONNECTOR_ERROR;
            return ofCluster ? Failure.UNREACHABLE : Failure.QUERY;
        } else if (message.matches("(?is).*(?:authentication|connection property|invalid JDBC URL|invalid path).*")) {
            return Failure.UNUSABLE;
        }
        return Failure.UNREACHABLE;
    }

    @Override
    public String explain(SQLException error) {
        String words = QUERY_ID.matcher(firstLine(error)).replaceFirst("");
        return url.withoutSecrets(words.replaceFirst("\\. Expect(?:ing|ed):.*", ""));
    }

    @Override
    public String draw(List<String> key, long seed) {
        String text = key.stream().map(part -> "CAST(" + part + " AS VARCHAR)").collect(Collectors.joining(", "));
        return "abs(from_big_endian_64(xxhash64(to_utf8(concat_ws('|', '" + seed + "', " + text + ")))) % 100)";
    }

    /** It has no index to find them by. */
    @Override
    public List<String> mayBeUndated(String value, Table.Field field, List<Integer> years) {
        return List.of();
    }
}
