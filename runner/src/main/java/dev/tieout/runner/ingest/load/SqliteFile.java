package dev.tieout.runner.ingest.load;

import dev.tieout.UnreachableException;
import dev.tieout.registry.BadInputException;
import dev.tieout.text.Inputs;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.sqlite.SQLiteConfig;
import org.sqlite.SQLiteErrorCode;
import org.sqlite.SQLiteOpenMode;

/** Finds and opens the database that is loaded into, and words its failures. */
public final class SqliteFile {
    private static final int BUSY_MILLIS = 10_000;
    private static final Pattern URL = Pattern.compile("(?is)(?:jdbc:(\\w+):|(\\w{2,})://)(.*)");
    private static final Pattern DRIVER_WORDS = Pattern.compile("(?s)\\[\\w+] [^(]*\\((.*)\\)");

    private SqliteFile() {}

    /** The file that a path or a SQLite URL names. Another engine's URL may hold a password, so it is not repeated. */
    public static Path locate(String database, Path folder) {
        Matcher url = URL.matcher(database);
        String path = database;
        if (url.matches()) {
            if (!"sqlite".equalsIgnoreCase(url.group(1))) {
                throw otherEngine("a " + Objects.requireNonNullElse(url.group(1), url.group(2)) + " URL");
            }
            path = url.group(3).replaceFirst("^file:", "").replaceFirst("\\?.*", "");
        }
        if (Inputs.holdsLogin(path)) {
            throw otherEngine("a connection string");
        }
        if (SqlNames.key(path).endsWith(".duckdb")) {
            throw otherEngine("a DuckDB file");
        }
        if (path.isBlank() || path.equals(":memory:")) {
            throw new BadInputException("--db names no file, so the table would be lost at once. Give --db FILE.");
        }
        try {
            return folder.resolve(path);
        } catch (InvalidPathException notAPath) {
            throw new BadInputException("The path in --db cannot be used: " + notAPath.getReason() + ".", notAPath);
        }
    }

    private static BadInputException otherEngine(String what) {
        return new BadInputException("load writes only to SQLite, and --db is " + what
                + ". Give the path of a SQLite file, or use that engine's own loader.");
    }

    static Connection open(Path file) throws SQLException {
        SQLiteConfig config = new SQLiteConfig();
        config.setBusyTimeout(BUSY_MILLIS);
        config.setGetGeneratedKeys(false);
        config.setOpenMode(SQLiteOpenMode.NOMUTEX);
        return config.createConnection("jdbc:sqlite:" + file.toUri());
    }

    static void execute(Connection connection, String sql) throws SQLException {
        try (PreparedStatement statement = connection.prepareStatement(sql)) {
            statement.execute();
        }
    }

    /** The first column of each row that a query gives. */
    static List<Object> values(Connection connection, String sql, String... parameters) throws SQLException {
        try (PreparedStatement query = connection.prepareStatement(sql)) {
            for (int index = 0; index < parameters.length; index++) {
                query.setString(index + 1, parameters[index]);
            }
            try (ResultSet found = query.executeQuery()) {
                List<Object> values = new ArrayList<>();
                while (found.next()) {
                    values.add(found.getObject(1));
                }
                return values;
            }
        }
    }

    /** The one number that a query gives. */
    static long number(Connection connection, String sql, String... parameters) throws SQLException {
        List<Object> values = values(connection, sql, parameters);
        return !values.isEmpty() && values.get(0) instanceof Number number ? number.longValue() : 0;
    }

    /** For a scratch file, which is thrown away if anything fails. */
    static void skipJournal(Connection connection) throws SQLException {
        execute(connection, "PRAGMA journal_mode = OFF");
        execute(connection, "PRAGMA synchronous = OFF");
    }

    static boolean hasColumn(Connection connection, String schema, String table, String column) throws SQLException {
        return number(connection, "SELECT COUNT(*) FROM pragma_table_info(?, ?) WHERE name = ?", table, schema, column)
                > 0;
    }

    static void refuseTaken(Connection connection, String table, String contents) throws SQLException {
        if (number(connection, "SELECT COUNT(*) FROM main.sqlite_schema WHERE name = ? COLLATE NOCASE", table) > 0) {
            throw new BadInputException("The file's " + contents + " would go into " + table
                    + ", and that name is taken. Give another --table.");
        }
    }

    static SQLiteErrorCode code(SQLException failure) {
        return SQLiteErrorCode.getErrorCode(failure.getErrorCode() & 0xff);
    }

    static String words(SQLException failure) {
        String message = String.valueOf(failure.getMessage());
        Matcher words = DRIVER_WORDS.matcher(message);
        return words.matches() ? words.group(1) : message;
    }

    static RuntimeException explain(Path database, SQLException failure) {
        String start = "Nothing was loaded: " + database;
        return switch (code(failure)) {
            case SQLITE_BUSY, SQLITE_LOCKED ->
                new UnreachableException(
                        start + " is locked by another program. Let that finish, or close it, and load again.",
                        failure);
            case SQLITE_FULL, SQLITE_IOERR ->
                new UnreachableException(
                        start + " could not be written (" + words(failure) + "). If the disk is full, make room"
                                + " for the table twice over, and load again.",
                        failure);
            case SQLITE_NOTADB, SQLITE_CORRUPT ->
                new BadInputException(start + " is not a SQLite database, or is damaged. Give another --db.", failure);
            case SQLITE_READONLY, SQLITE_CANTOPEN, SQLITE_PERM ->
                new BadInputException(start + " or its folder may not be written to. Give another --db.", failure);
            default -> new BadInputException(start + " refused it (" + words(failure) + ").", failure);
        };
    }
}
