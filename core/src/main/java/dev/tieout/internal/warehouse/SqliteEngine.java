package dev.tieout.internal.warehouse;

import dev.tieout.UnreachableException;
import dev.tieout.internal.sql.syntax.Functions;
import dev.tieout.internal.sql.syntax.Quirk;
import dev.tieout.registry.BadInputException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.sqlite.NativeLibraryNotFoundException;
import org.sqlite.ProgressHandler;
import org.sqlite.SQLiteConfig;
import org.sqlite.SQLiteConnection;
import org.sqlite.SQLiteErrorCode;
import org.sqlite.SQLiteException;
import org.sqlite.SQLiteLimits;

/** SQLite's quirks. */
final class SqliteEngine implements Engine {
    private static final Set<Quirk> QUIRKS =
            Set.of(Quirk.LOOSE_GRAMMAR, Quirk.UNKNOWN_NAMES_ARE_TEXT, Quirk.ALIASES_IN_FILTERS);
    private static final int MOST_VALUE_BYTES = 10_000_000;
    private static final int LEAST_VALUE_BYTES = 100_000;
    private static final int MOST_QUERY_BYTES = 100_000_000;
    private static final int STEPS_BETWEEN_CLOCK_READS = 10_000;
    private static final int BUSY_MILLIS = 5_000;
    private static final int CACHE_KIBIBYTES = 16 * 1024;
    private static final Pattern MIDNIGHT = Pattern.compile("('\\d{4}-\\d\\d-\\d\\d)[ T]00:00(?::00(?:\\.0+)?)?'");
    private static final Pattern DRIVER_WORDS = Pattern.compile("(?s)\\[\\w+] [^(]*\\((.*)\\)");
    /** SQLite's own functions are a closed set. Other engines' are here so that the cause is named alike. */
    private static final Pattern HARMFUL = Pattern.compile("load_extension|readfile|writefile|edit|fts3_tokenizer"
            + "|sleep|nextval|setval|set_config|query|(?:pragma|pg|read|lo|dblink|tieout)_\\w+");

    private static final List<String> JSON_COLUMNS =
            List.of("key", "value", "type", "atom", "id", "parent", "fullkey", "path");

    private final Path file;
    private final ZoneId zone;
    private final SqliteFileMonitor watch;
    private @Nullable Deadline running;

    SqliteEngine(Path file, ZoneId zone) {
        if (!Files.isRegularFile(file)) {
            throw new BadInputException(
                    "There is no database file at " + file + ". Give the path of a SQLite file that exists.");
        }
        this.file = file;
        this.zone = zone;
        this.watch = new SqliteFileMonitor(file);
    }

    @Override
    public Connection connect() throws SQLException {
        watch.beforeOpening();
        SQLiteConfig config = new SQLiteConfig();
        config.setReadOnly(true);
        config.setBusyTimeout(BUSY_MILLIS);
        // A verdict reads the same rows several times, and the usual 2 MB would not keep them.
        config.setCacheSize(-CACHE_KIBIBYTES);
        Connection connection = open(config);
        SQLiteConnection sqlite = connection.unwrap(SQLiteConnection.class);
        sqlite.setLimit(SQLiteLimits.SQLITE_LIMIT_ATTACHED, 0);
        sqlite.setLimit(SQLiteLimits.SQLITE_LIMIT_LENGTH, MOST_VALUE_BYTES);
        try (Statement statement = connection.createStatement()) {
            statement.execute("PRAGMA query_only = 1");
        }
        SqliteFunctions.register(connection, zone);
        ProgressHandler.setHandler(connection, STEPS_BETWEEN_CLOCK_READS, new ProgressHandler() {
            @Override
            protected int progress() {
                return running != null && running.hasPassed() ? 1 : 0;
            }
        });
        connection.setAutoCommit(false);
        return connection;
    }

    private Connection open(SQLiteConfig config) throws SQLException {
        try {
            // As a URI, so that a ? or # in the file's name is not read as an option.
            return config.createConnection("jdbc:sqlite:" + file.toUri());
        } catch (SQLException error) {
            if (error.getCause() instanceof NativeLibraryNotFoundException) {
                throw new UnreachableException(
                        "SQLite's driver could not be unpacked and run in the temporary folder, which may be full or"
                                + " mounted noexec. Name another with the Java option -Djava.io.tmpdir=DIR.",
                        error);
            }
            throw error;
        }
    }

    @Override
    public boolean isOutdated() {
        return watch.isOutdated();
    }

    /** While we have it open, no writer can fold its log into the file, and the log would outlive a replacement. */
    @Override
    public boolean mayStayOpen() {
        return !watch.hasLog();
    }

    @Override
    public String name() {
        return "SQLite";
    }

    @Override
    public String location() {
        return file.toString();
    }

    /** Dates are text here, and a bare date sorts before its own midnight, so a range must start on the bare date. */
    @Override
    public String temporalLiteral(String type, String quoted, boolean startsARange) {
        Matcher midnight = MIDNIGHT.matcher(quoted);
        return startsARange && midnight.matches() ? midnight.group(1) + "'" : quoted;
    }

    @Override
    public boolean isHarmless(String function) {
        return !HARMFUL.matcher(function).matches();
    }

    @Override
    public boolean isAggregate(String function) {
        return Functions.isAggregate(function);
    }

    @Override
    public boolean has(Quirk quirk) {
        return QUIRKS.contains(quirk);
    }

    @Override
    public List<String> columnsOf(String tableFunction) {
        return tableFunction.equals("json_each") || tableFunction.equals("json_tree") ? JSON_COLUMNS : List.of();
    }

    @Override
    public List<Definition> definitions(Connection connection, String catalog, Set<String> names) throws SQLException {
        String sql = "SELECT 'main', name, 1, type, sql FROM sqlite_schema WHERE type IN ('table', 'view')"
                + " AND name COLLATE NOCASE IN " + Definition.asList(names);
        return Definition.of(TypedEngine.rows(connection, sql));
    }

    @Override
    public List<String> tableNames(Connection connection) throws SQLException {
        return new SqliteSchema(connection).tableNames();
    }

    @Override
    public Optional<Table> find(Connection connection, List<String> parts) throws SQLException {
        boolean inMain = parts.size() == 1 || (parts.size() == 2 && parts.get(0).equalsIgnoreCase("main"));
        return inMain ? new SqliteSchema(connection).find(parts.get(parts.size() - 1)) : Optional.empty();
    }

    @Override
    public String ddl(Connection connection, Table table) throws SQLException {
        return new SqliteSchema(connection).ddl(table.name());
    }

    @Override
    public boolean lacksIndex(Connection connection, Table table, int column) throws SQLException {
        return SqlitePlans.steps(
                        connection, "SELECT 1 FROM " + table.sqlName() + " WHERE " + table.sql(column) + " = 0")
                .stream()
                .anyMatch(step -> step.startsWith("SCAN "));
    }

    @Override
    public boolean prefersRanges(Connection connection, String select, String column) throws SQLException {
        return SqlitePlans.readsOnlyARange(connection, select, column);
    }

    @Override
    public Object beginSnapshot(Connection connection) throws SQLException {
        // Reading the schema table takes the lock that holds the snapshot.
        String sql = "SELECT data_version, (SELECT 1 FROM sqlite_schema LIMIT 1) FROM pragma_data_version";
        try (Statement statement = connection.createStatement()) {
            long dataVersion = statement.executeQuery(sql).getLong(1);
            if (!watch.beginReading()) {
                statement.execute("PRAGMA shrink_memory"); // Drops the pages that were read before.
            }
            return watch.version(dataVersion);
        }
    }

    @Override
    public void confirmSnapshot() throws SQLException {
        watch.requireNotOverwritten();
    }

    /** The driver's own query timeout does not stop a running query. */
    @Override
    public <T> T query(
            Connection connection, String sql, Map<String, ?> parameters, Deadline deadline, Cells.Consumer<T> rows)
            throws SQLException {
        List<Object> values = new ArrayList<>();
        String text = Parameters.replace(sql, this, parameters, value -> {
            values.add(value);
            return "?";
        });
        try (PreparedStatement statement = connection.prepareStatement(text)) {
            for (int index = 0; index < values.size(); index++) {
                bind(statement, index + 1, values.get(index));
            }
            int mostBytes = mostValueBytes(text, statement.getMetaData().getColumnCount());
            return SqlitePlans.withBetterPlan(connection, text, open -> {
                running = deadline;
                limitValues(connection, mostBytes);
                try (ResultSet result = statement.executeQuery()) {
                    return rows.take(result, ResultSet::getObject);
                } finally {
                    running = null;
                    limitValues(connection, MOST_VALUE_BYTES);
                }
            });
        }
    }

    /** SQLite holds every value of a row's expressions at once, outside Java's heap, so they share one allowance. */
    private static int mostValueBytes(String sql, int columns) {
        long values = columns
                + sql.chars().filter(character -> ",(|".indexOf(character) >= 0).count();
        return (int) Math.max(LEAST_VALUE_BYTES, Math.min(MOST_VALUE_BYTES, MOST_QUERY_BYTES / values));
    }

    private static void limitValues(Connection connection, int bytes) throws SQLException {
        connection.unwrap(SQLiteConnection.class).setLimit(SQLiteLimits.SQLITE_LIMIT_LENGTH, bytes);
    }

    /** The driver would bind a date as a number and a decimal as text, and neither would match a row. */
    private static void bind(PreparedStatement statement, int index, Object value) throws SQLException {
        if (value instanceof BigDecimal number) {
            statement.setObject(
                    index, number.scale() <= 0 ? (Object) number.longValue() : (Object) number.doubleValue());
        } else {
            statement.setObject(index, value instanceof LocalDate ? value.toString() : value);
        }
    }

    @Override
    public Failure classify(SQLException error) {
        if (isCutOff(error)) {
            return Failure.UNREACHABLE;
        }
        return switch (SQLiteErrorCode.getErrorCode(error.getErrorCode() & 0xff)) {
            case SQLITE_INTERRUPT -> Failure.TIME_LIMIT;
            case SQLITE_NOTADB, SQLITE_CORRUPT -> Failure.UNUSABLE;
            case SQLITE_BUSY, SQLITE_LOCKED, SQLITE_IOERR, SQLITE_CANTOPEN, SQLITE_PERM, SQLITE_FULL ->
                Failure.UNREACHABLE;
            default -> Failure.QUERY;
        };
    }

    @Override
    public String explain(SQLException error) {
        if (isCutOff(error)) {
            return "a write to it was cut off, and is undone when a program that may write, such as sqlite3, next reads it";
        }
        String message = String.valueOf(error.getMessage());
        Matcher words = DRIVER_WORDS.matcher(message);
        return words.matches() ? words.group(1) : message;
    }

    private static boolean isCutOff(SQLException error) {
        return error instanceof SQLiteException own && own.getResultCode() == SQLiteErrorCode.SQLITE_READONLY_ROLLBACK;
    }

    @Override
    public String day(String value, Table.Field field, Object sample) {
        return SqliteFunctions.day(value, sample);
    }

    @Override
    public boolean readsTextAsNumber() {
        return true;
    }

    @Override
    public String varies(String value) {
        return "MIN(" + value + ") <> MAX(" + value + ")";
    }

    @Override
    public String draw(List<String> key, long seed) {
        return SqliteFunctions.draw(key, seed);
    }

    @Override
    public String drawOnWholeNumber(String key, long seed) {
        return SqliteFunctions.drawOnWholeNumber(key, seed);
    }

    @Override
    public boolean holdsWholeNumbers(Table.Field field, Predicate<UnaryOperator<String>> anyRow) {
        return !anyRow.test(column -> "typeof(" + column + ") <> 'integer'");
    }

    /** Numbers, 15/03/2025, 2025/03/15 and 2025-1-15 all sort where no date of this century does. */
    @Override
    public List<String> mayBeUndated(String value, Table.Field field, List<Integer> years) {
        List<String> tests = new ArrayList<>(Engine.super.mayBeUndated(value, field, years));
        if (!years.isEmpty()) {
            tests.add("unlikely(" + value + " < '2000-')");
            tests.add("unlikely(" + value + " > '2099-13')");
        }
        for (int year : years) {
            tests.add(value + " BETWEEN '" + year + "-1' AND '" + year + "-10'");
            tests.add(value + " BETWEEN '" + year + "-13' AND '" + (year + 1) + "-'");
        }
        return tests;
    }
}
