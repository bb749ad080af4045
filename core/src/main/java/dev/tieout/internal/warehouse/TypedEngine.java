package dev.tieout.internal.warehouse;

import dev.tieout.internal.sql.syntax.Dialect;
import dev.tieout.internal.sql.syntax.Functions;
import dev.tieout.internal.sql.syntax.Quirk;
import dev.tieout.registry.BadInputException;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Types;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What the engines with real types share: a driver loaded by name, an allow list, and a time limit by cancelling. */
abstract class TypedEngine implements Engine {
    private static final int ROWS_A_FETCH = 1_000;

    private static final long FIRST_EPOCH_MILLI_SIZED = 100_000_000_000L;
    private static final Pattern TRAILING_ZEROS = Pattern.compile("(:\\d\\d)(?:\\.0+|(\\.\\d*[1-9])0*)$");
    private static final Pattern NUMBER_TYPE = Pattern.compile("(?i).*(?:int(?!erval)|decimal|numeric).*");

    private final String name;
    private final String location;
    private final Set<Quirk> quirks;
    private final ZoneId zone;

    TypedEngine(String name, String location, Set<Quirk> quirks, ZoneId zone) {
        this.name = name;
        this.location = location;
        this.quirks = quirks;
        this.zone = zone;
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public String location() {
        return location;
    }

    @Override
    public boolean has(Quirk quirk) {
        return quirks.contains(quirk);
    }

    /** Whether the warehouse defines a function of this name that may do more than compute. */
    abstract boolean redefines(String function);

    /** A timestamp as the session's wall clock shows it. */
    abstract @Nullable String timestamp(ResultSet result, int column, boolean zoned) throws SQLException;

    /** SQL for the moment that is so many seconds into 1970. */
    String epochMoment(String seconds) {
        return "to_timestamp(" + seconds + ")";
    }

    /** SQL for the moment that an ISO text with an offset spells. */
    String zonedMoment(String text) {
        return "CAST(" + text + " AS TIMESTAMP WITH TIME ZONE)";
    }

    /** SQL for the day, in the session's zone, of a moment that has a zone. */
    String dayOfMoment(String moment) {
        return "CAST(" + moment + " AS DATE)";
    }

    /** SQL for the date that an ISO text spells, or NULL. */
    String dateOrNull(String text) {
        return "TRY_CAST(" + text + " AS DATE)";
    }

    final Connection open(String driverClass, String artifact, String url, Properties settings) throws SQLException {
        Driver driver;
        try {
            driver = Class.forName(driverClass)
                    .asSubclass(Driver.class)
                    .getConstructor()
                    .newInstance();
        } catch (ReflectiveOperationException e) {
            throw new BadInputException(
                    "The " + name() + " driver is not on the class path. Add the dependency " + artifact + ".", e);
        }
        Connection connection = driver.connect(url, settings);
        if (connection == null) {
            throw new BadInputException("The " + name() + " driver does not accept " + location() + ". Check the URL.");
        }
        return connection;
    }

    final ZoneId zone() {
        return zone;
    }

    /** Engines disagree about the sign of a bare offset, so one is given by its name in the zone database. */
    final String zoneName() {
        if (!(zone.normalized() instanceof ZoneOffset offset)) {
            return zone.getId();
        }
        int hours = offset.getTotalSeconds() / 3600;
        if (offset.getTotalSeconds() % 3600 != 0) {
            throw new BadInputException(name() + " needs the registry's timezone by name, such as Asia/Kolkata, and "
                    + zone + " is an offset.");
        }
        return hours == 0 ? "UTC" : String.format(Locale.ROOT, "Etc/GMT%+d", -hours);
    }

    @Override
    public boolean isHarmless(String function) {
        return Functions.isPure(function) && !redefines(function);
    }

    @Override
    public String temporalLiteral(String type, String quoted, boolean startsARange) {
        return type + " " + quoted;
    }

    @Override
    public String ddl(Connection connection, Table table) {
        return TableDraft.ddl(table);
    }

    /** Parameters are written into the text: a placeholder costs round trips, and has no type in many places. */
    @Override
    public <T> T query(
            Connection connection, String sql, Map<String, ?> parameters, Deadline deadline, Cells.Consumer<T> rows)
            throws SQLException {
        String text = Parameters.replace(sql, this, parameters, TypedEngine::literal);
        try (Statement statement = connection.createStatement();
                Deadline.Canceller canceller = deadline.cancelling(statement)) {
            statement.setEscapeProcessing(false);
            statement.setFetchSize(ROWS_A_FETCH);
            try (ResultSet result = statement.executeQuery(text)) {
                List<Cells.Reader> readers = readers(result.getMetaData());
                T taken = rows.take(result, (open, column) -> {
                    canceller.require();
                    return readers.get(column - 1).read(open, column);
                });
                canceller.require();
                return taken;
            } catch (SQLException e) {
                canceller.require();
                throw e;
            }
        }
    }

    private static String literal(Object value) {
        if (value instanceof LocalDate) {
            return "(DATE '" + value + "')";
        }
        String plain = value instanceof BigDecimal number ? number.toPlainString() : value.toString();
        return "(" + (value instanceof Number || value instanceof Boolean ? plain : Dialect.quoteText(plain)) + ")";
    }

    /** The type of a result's column is looked up once, since that takes longer than reading a cell. */
    private List<Cells.Reader> readers(ResultSetMetaData meta) throws SQLException {
        List<Cells.Reader> readers = new ArrayList<>();
        for (int column = 1; column <= meta.getColumnCount(); column++) {
            readers.add(reader(meta.getColumnTypeName(column).toLowerCase(Locale.ROOT), meta.getColumnType(column)));
        }
        return readers;
    }

    /** Drivers build dates in the JVM's zone, where some wall-clock times do not exist, so none is read that way. */
    Cells.Reader reader(String typeName, int type) {
        if (typeName.matches("timestamp[\\w ()]*")) {
            return (result, column) -> {
                String text = timestamp(result, column, isZoned(typeName));
                return text == null ? null : TRAILING_ZEROS.matcher(text).replaceFirst("$1$2");
            };
        }
        return switch (type) {
            case Types.DATE, Types.TIME, Types.ARRAY -> ResultSet::getString;
            case Types.BLOB -> ResultSet::getBytes;
            case Types.CHAR ->
                (result, column) -> result.getString(column) == null
                        ? null
                        : result.getString(column).stripTrailing();
            default -> ResultSet::getObject;
        };
    }

    static String unqualified(String name) {
        return name.substring(name.lastIndexOf('.') + 1);
    }

    static String wallClock(LocalDateTime moment) {
        return DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(moment).replace('T', ' ');
    }

    private static boolean isZoned(String type) {
        return type.contains("with time zone") || type.equals("timestamptz");
    }

    static boolean isTemporal(Table.Field field) {
        return field.type().matches("(?i)(?:date|timestamp).*");
    }

    @Override
    public String day(String value, Table.Field field, Object sample) {
        if (isTemporal(field)) {
            return isZoned(field.type().toLowerCase(Locale.ROOT)) ? dayOfMoment(value) : "CAST(" + value + " AS DATE)";
        }
        String text = "CAST(" + value + " AS VARCHAR)";
        String seen = sample.toString();
        if (seen.matches("\\d{9,13}") && NUMBER_TYPE.matcher(field.type()).matches()) {
            return dayOfMoment(epochMoment(value + (Long.parseLong(seen) < FIRST_EPOCH_MILLI_SIZED ? "" : " / 1000")));
        } else if (seen.matches("\\d{4}-.{6}[\\d:.]+(?:Z|[-+]\\d\\d:\\d\\d)")) {
            return dayOfMoment(zonedMoment(text));
        } else if (seen.matches("\\d{6}(?:\\d\\d)?")) {
            return dateOrNull("substr(" + text + ", 1, 4) || '-' || substr(" + text + ", 5, 2) || '-' || substr(" + text
                    + " || '01', 7, 2)");
        }
        return dateOrNull("substr(" + text + " || '-01', 1, 10)");
    }

    @Override
    public boolean holdsOnlyNumbers(Table.Field field) {
        return field.type()
                .matches(
                        "(?i)(?:(?:tiny|small|big)int|integer|decimal|numeric|real|float|double)(?: precision|\\(.*\\))?");
    }

    @Override
    public boolean holdsWholeNumbers(Table.Field field, Predicate<UnaryOperator<String>> anyRow) {
        return field.type().matches("(?i)(?:tiny|small|big)int|integer");
    }

    /** Not every type has a MIN. */
    @Override
    public String varies(String value) {
        return "COUNT(DISTINCT " + value + ") > 1";
    }

    @Override
    public String dayLiteral(LocalDate day, Table.Field field) {
        return (isTemporal(field) ? "DATE '" : "'") + day + "'";
    }

    /** Reads the catalog. NULL is given as an empty text. */
    static List<List<String>> rows(Connection connection, String sql) throws SQLException {
        try (Statement statement = connection.createStatement();
                ResultSet result = statement.executeQuery(sql)) {
            return Cells.texts(result);
        }
    }

    static void execute(Connection connection, String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }

    static List<String> lower(Collection<String> names) {
        return names.stream().map(name -> name.toLowerCase(Locale.ROOT)).toList();
    }

    static List<String> column(List<List<String>> rows, int index) {
        return rows.stream().map(row -> row.get(index)).toList();
    }

    /** Rows in groups by their first cell. */
    static Collection<List<List<String>>> groups(List<List<String>> rows) {
        return rows.stream()
                .collect(Collectors.groupingBy(row -> row.get(0), LinkedHashMap::new, Collectors.toList()))
                .values();
    }

    /** What comes after the first line is a picture of the SQL, or the server's own details. */
    static String firstLine(SQLException error) {
        return String.valueOf(error.getMessage()).lines().findFirst().orElse("").replaceFirst("[.!]$", "");
    }
}
