package dev.tieout.internal.warehouse;

import dev.tieout.internal.sql.syntax.Dialect;
import dev.tieout.internal.sql.syntax.Functions;
import dev.tieout.internal.sql.syntax.Lexer;
import dev.tieout.internal.sql.syntax.Quirk;
import dev.tieout.internal.sql.syntax.SqlToken;
import dev.tieout.registry.BadInputException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLTimeoutException;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** DuckDB's quirks. No writer can open a file while it is read, so the open file is itself the snapshot. */
final class DuckDbEngine extends TypedEngine {
    private static final Set<Quirk> QUIRKS = Set.of(
            Quirk.NESTED_COMMENTS,
            Quirk.ALIASES_IN_FILTERS,
            Quirk.ALIASES_IN_OUTPUTS,
            Quirk.IMPLICIT_LATERAL,
            Quirk.LAMBDA_ARROW,
            Quirk.RANKED_OPERATORS,
            Quirk.FILES_IN_FROM);
    private static final String MEMORY_VARIABLE = "TIEOUT_DUCKDB_MEMORY";
    private static final int MEGABYTES_A_PROCESSOR = 256;
    private static final int MAGIC_OFFSET = 8;
    private static final String MAGIC = "DUCK";
    private static final String RELATIONS = """
            SELECT database_name, schema_name, name, definition,
              CASE schema_name WHEN 'main' THEN name ELSE schema_name || '.' || name END AS shown
            FROM (SELECT database_name, schema_name, table_name AS name, '' AS definition FROM duckdb_tables()
              UNION ALL SELECT database_name, schema_name, view_name, sql FROM duckdb_views() WHERE NOT internal)
            WHERE database_name = current_database()
            """;
    private static final String CONSTRAINTS = """
            SELECT constraint_index, unnest(constraint_column_names), referenced_table, unnest(referenced_column_names)
            FROM duckdb_constraints()
            WHERE constraint_type IN ('PRIMARY KEY', 'UNIQUE', 'FOREIGN KEY')
              AND database_name = current_database() AND schema_name = ?1 AND table_name = ?2
            ORDER BY constraint_type <> 'PRIMARY KEY', constraint_index
            """;

    private static final String DEFINITIONS = """
            SELECT schema_name, name, CAST(schema_name = 'main' AS INTEGER), kind, sql
            FROM (SELECT database_name, schema_name, table_name AS name, 'table' AS kind, sql FROM duckdb_tables()
              UNION ALL SELECT database_name, schema_name, view_name, 'view', sql FROM duckdb_views() WHERE NOT internal)
            WHERE database_name = current_database() AND lower(name) IN
            """;
    private static final String MACROS = """
            SELECT schema_name, function_name, CAST(schema_name = 'main' AS INTEGER), 'function',
              CAST(parameters AS VARCHAR) || ' AS ' || macro_definition, macro_definition
            FROM system.main.duckdb_functions() WHERE NOT internal
            """;

    private final Path file;
    private final String memory;
    private final Map<String, String> macros = new HashMap<>();
    private List<Definition> macroDefinitions = List.of();
    private List<FileStamp> openedStamp = List.of();
    private boolean openedFresh;

    DuckDbEngine(Path file, ZoneId zone, Map<String, String> environment) {
        super("DuckDB", file.toString(), QUIRKS, zone);
        int processors = Math.max(2, Runtime.getRuntime().availableProcessors());
        this.memory = environment.getOrDefault(MEMORY_VARIABLE, processors * MEGABYTES_A_PROCESSOR + "MB");
        this.file = file;
        if (!Files.isRegularFile(file)) {
            throw new BadInputException(
                    "There is no database file at " + file + ". Give the path of a DuckDB file that exists.");
        }
        // Given a CSV or a SQLite file, DuckDB would reach for an extension.
        if (!hasMagic(file)) {
            throw new BadInputException(file + " cannot be read as a DuckDB database. Give a file that DuckDB wrote.");
        }
        if (file.toAbsolutePath().toString().contains(";")) {
            throw new BadInputException("DuckDB's driver takes the ; in " + file + " for an option. Rename the file.");
        }
    }

    static boolean claims(Path file) {
        return Files.isRegularFile(file) ? hasMagic(file) : file.toString().matches("(?is).*\\.(?:duckdb|ddb)");
    }

    private static boolean hasMagic(Path file) {
        try (InputStream start = Files.newInputStream(file)) {
            return new String(start.readNBytes(MAGIC_OFFSET + MAGIC.length()), StandardCharsets.ISO_8859_1)
                    .startsWith(MAGIC, MAGIC_OFFSET);
        } catch (IOException unreadable) {
            return false;
        }
    }

    @Override
    public Connection connect() throws SQLException {
        String zoneName = zoneName();
        Properties settings = new Properties();
        settings.setProperty("duckdb.read_only", "true");
        settings.setProperty("enable_external_access", "false");
        settings.setProperty("autoinstall_known_extensions", "false");
        settings.setProperty("autoload_known_extensions", "false");
        settings.setProperty("jdbc_stream_results", "true");
        // Each connection would otherwise take most of the machine's, outside Java's heap.
        settings.setProperty("memory_limit", memory);
        // A shared instance would already be locked, in another gate's time zone.
        settings.setProperty("jdbc_instance_cache", "false");
        openedStamp = stamp();
        openedFresh = openedStamp.stream().anyMatch(FileStamp::isFresh);
        Connection connection = open(
                "org.duckdb.DuckDBDriver", "org.duckdb:duckdb_jdbc", "jdbc:duckdb:" + file.toAbsolutePath(), settings);
        try {
            execute(connection, "SET TimeZone = " + Dialect.quoteText(zoneName));
            execute(connection, "SET lock_configuration = true");
            macros.clear();
            List<List<String>> own = rows(connection, MACROS);
            own.forEach(macro -> macros.merge(fold(macro.get(1)), macro.get(5), String::concat));
            macroDefinitions = Definition.of(own);
            return connection;
        } catch (SQLException e) {
            connection.close();
            throw e;
        }
    }

    private List<FileStamp> stamp() {
        return List.of(FileStamp.of(file), FileStamp.ofLog(file, ".wal"));
    }

    @Override
    public boolean isOutdated() {
        return openedFresh || !stamp().equals(openedStamp);
    }

    /** A macro in the file takes the place of the built-in function of its name. */
    @Override
    boolean redefines(String function) {
        return macros.containsKey(function);
    }

    @Override
    public boolean isAggregate(String function) {
        return isAggregate(unqualified(function), new HashSet<>());
    }

    private boolean isAggregate(String function, Set<String> seen) {
        String body = macros.get(function);
        if (body == null) {
            return Functions.isAggregate(function);
        }
        List<SqlToken> tokens = Lexer.read(body);
        return seen.add(function)
                && tokens.stream().noneMatch(token -> token.is("SELECT"))
                && IntStream.range(1, tokens.size())
                        .anyMatch(index -> tokens.get(index).is("(")
                                && isAggregate(fold(tokens.get(index - 1).value()), seen));
    }

    @Override
    public List<Definition> definitions(Connection connection, String catalog, Set<String> names) throws SQLException {
        List<Definition> found =
                new ArrayList<>(Definition.of(rows(connection, DEFINITIONS + Definition.asList(lower(names)))));
        macroDefinitions.stream()
                .filter(macro -> names.stream().anyMatch(macro.name()::equalsIgnoreCase))
                .forEach(found::add);
        return found;
    }

    @Override
    public List<String> tableNames(Connection connection) throws SQLException {
        return column(rows(connection, RELATIONS + " ORDER BY shown"), 4);
    }

    @Override
    public Optional<Table> find(Connection connection, List<String> parts) throws SQLException {
        List<String> wanted = parts.stream().map(this::fold).toList();
        String named = " AND lower(name) = lower(" + Dialect.quoteText(parts.get(parts.size() - 1)) + ")";
        for (List<String> row : rows(connection, RELATIONS + named + " ORDER BY schema_name = 'main'")) {
            List<String> path = row.subList(0, 3).stream().map(this::fold).toList();
            boolean inMain = path.get(1).equals("main");
            if (wanted.equals(path)
                    || wanted.equals(path.subList(1, 3))
                    || (inMain && wanted.equals(path.subList(2, 3)))
                    || (inMain && wanted.equals(List.of(path.get(0), path.get(2))))) {
                return Optional.of(describe(connection, row.subList(0, 3), row.get(4), row.get(3)));
            }
        }
        return Optional.empty();
    }

    private Table describe(Connection connection, List<String> path, String name, String createView)
            throws SQLException {
        TableDraft table = new TableDraft(path, name);
        rows(connection, "DESCRIBE " + TableDraft.quoted(path))
                .forEach(row ->
                        table.addColumn(row.get(0), row.get(1), row.get(2).equals("NO")));
        String schema = name.substring(0, name.length() - path.get(2).length());
        try (PreparedStatement statement = connection.prepareStatement(CONSTRAINTS)) {
            statement.setString(1, path.get(1));
            statement.setString(2, path.get(2));
            try (ResultSet result = statement.executeQuery()) {
                for (List<List<String>> constraint : groups(Cells.texts(result))) {
                    String target = constraint.get(0).get(2);
                    if (target.isEmpty()) {
                        table.addKey(column(constraint, 1));
                    } else {
                        table.addReference(column(constraint, 1), schema + target, column(constraint, 3));
                    }
                }
            }
        }
        return table.build(createView.replaceFirst("^(?:\"[^\"]*\"|[^\"])*? AS ", ""));
    }

    /** A view looks in its own schema first. */
    @Override
    public List<List<String>> meaningsInView(Table view, List<String> parts) {
        return parts.size() == 1
                ? List.of(List.of(TableDraft.pathOf(view).get(1), parts.get(0)), parts)
                : List.of(parts);
    }

    @Override
    public Object beginSnapshot(Connection connection) {
        return openedFresh ? new Object() : openedStamp;
    }

    /** DuckDB's lock stops neither a copy over the file, nor a writer once this process has closed it elsewhere. */
    @Override
    public void confirmSnapshot() throws SQLException {
        if (!stamp().equals(openedStamp)) {
            throw new SQLException("IO Error: the file changed while it was being read");
        }
    }

    /** There is no transaction, since any error at run time would end it. */
    @Override
    public void endSnapshot(Connection connection) {}

    @Override
    @Nullable
    String timestamp(ResultSet result, int column, boolean zoned) throws SQLException {
        if (result.getObject(column) == null) {
            return null;
        }
        return wallClock(
                zoned
                        ? result.getObject(column, OffsetDateTime.class)
                                .atZoneSameInstant(zone())
                                .toLocalDateTime()
                        : result.getObject(column, LocalDateTime.class));
    }

    @Override
    public Failure classify(SQLException error) {
        String words = explain(error);
        if (error instanceof SQLTimeoutException) {
            return Failure.TIME_LIMIT;
        } else if (words.matches(
                "(?:IO|Serialization) Error.*(?i:corrupt|not a valid|version|read all bytes|read enough).*")) {
            return Failure.UNUSABLE;
        }
        return words.matches("(?:IO|FATAL|Connection) Error.*") ? Failure.UNREACHABLE : Failure.QUERY;
    }

    /** Of a query that fails as it streams, the driver says only "Invalid result set". Run to its end, it names the cause. */
    @Override
    public <T> T query(
            Connection connection, String sql, Map<String, ?> parameters, Deadline deadline, Cells.Consumer<T> rows)
            throws SQLException {
        try {
            return super.query(connection, sql, parameters, deadline, rows);
        } catch (SQLException error) {
            if (firstLine(error).endsWith("Invalid result set")) {
                super.query(connection, "EXPLAIN ANALYZE " + sql, parameters, deadline, (result, reader) -> sql);
            }
            throw error;
        }
    }

    @Override
    public String explain(SQLException error) {
        String words = firstLine(error);
        return words.startsWith("Out of Memory")
                ? words + ". " + MEMORY_VARIABLE + " sets the memory that it may use, which is now " + memory
                : words;
    }

    @Override
    public String draw(List<String> key, long seed) {
        return "hash(concat_ws('|', " + seed + ", " + String.join(", ", key) + ")) % 100";
    }

    @Override
    public String drawOnWholeNumber(String key, long seed) {
        return "hash(CAST(" + key + " AS BIGINT), " + seed + ") % 100";
    }

    /** It knows a table's count, while a large LIMIT has it copy the rows. */
    @Override
    public String count(Table table, int most) {
        return table.viewSql() == null ? "SELECT COUNT(*) FROM " + table.sqlName() : super.count(table, most);
    }
}
