package dev.tieout.runner.ingest.load;

import dev.tieout.documents.sheet.Origin;
import dev.tieout.registry.BadInputException;
import dev.tieout.schema.SqlText;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.sqlite.SQLiteErrorCode;

/** The table in the user's database. It changes in one step or not at all. */
final class Destination {
    private static final int MOST_INDEXES = 3;
    private static final String INDEX_PREFIX = "tieout ";

    private final Path database;
    private final String table;
    private final IfExists ifExists;
    private final LoadChoices.@Nullable Repeats overlap;
    private long skipped;

    Destination(Path database, String table, IfExists ifExists, LoadChoices.@Nullable Repeats overlap) {
        this.overlap = overlap;
        this.database = database;
        this.table = table;
        this.ifExists = ifExists;
    }

    /** Refuses a load that cannot succeed before the file is read, and gives the table if it is appended to. */
    @Nullable
    ExistingTable inspect() {
        if (!Files.exists(database)) {
            return null;
        }
        try (Connection connection = SqliteFile.open(database)) {
            return action(connection) == Loaded.Action.APPENDED ? ExistingTable.read(connection, table) : null;
        } catch (SQLException failure) {
            throw SqliteFile.explain(database, failure);
        }
    }

    /** Takes the finished table from the scratch file, and adds to the notes what that cost. */
    Loaded.Action receive(Path scratch, List<StoredColumn> columns, Origin origin, List<String> notes) {
        if (adopt(scratch, columns, notes)) {
            return Loaded.Action.CREATED;
        }
        // Closing the connection rolls back whatever was not committed.
        try (Connection connection = SqliteFile.open(database)) {
            try (PreparedStatement attach = connection.prepareStatement("ATTACH ? AS scratch")) {
                attach.setString(1, scratch.toUri() + "?mode=ro");
                attach.execute();
            }
            SqliteFile.execute(connection, "PRAGMA main.synchronous = EXTRA");
            SqliteFile.execute(connection, "BEGIN IMMEDIATE");
            Loaded.Action action = action(connection);
            if (action == Loaded.Action.REPLACED) {
                notes.addAll(dependents(connection));
                SqliteFile.execute(connection, "DROP TABLE " + in("main"));
            }
            if (action != Loaded.Action.APPENDED) {
                SqliteFile.execute(
                        connection, "CREATE TABLE " + in("main") + " (" + TableWriter.definition(columns) + ")");
            }
            GroupTable.receive(connection, table, action);
            notes.addAll(OpeningBalances.receive(connection, table, columns, action));
            if (action == Loaded.Action.APPENDED) {
                skipped = Overlap.find(connection, table, columns, overlap, origin, notes);
            }
            copy(connection, columns, origin);
            index(connection, columns);
            SqliteFile.execute(connection, "COMMIT");
            return action;
        } catch (SQLException failure) {
            recover(failure);
            throw SqliteFile.explain(database, failure);
        }
    }

    /** How many of the file's rows the table already held, and did not take again. */
    long skipped() {
        return skipped;
    }

    /** So that a question about one month does not read all the years. */
    private void index(Connection connection, List<StoredColumn> columns) throws SQLException {
        String indexed = "SELECT COUNT(*) FROM pragma_index_list(?, 'main') l, pragma_index_info(l.name, 'main') i"
                + " WHERE i.seqno = 0 AND i.name = ? COLLATE NOCASE";
        for (StoredColumn date :
                StoredColumn.dates(columns).stream().limit(MOST_INDEXES).toList()) {
            if (SqliteFile.number(connection, indexed, table, date.name()) == 0) {
                SqliteFile.execute(
                        connection,
                        "CREATE INDEX IF NOT EXISTS main." + SqlText.name(INDEX_PREFIX + table + " by " + date.name())
                                + " ON " + SqlText.name(table) + " (" + SqlText.name(date.name()) + ")");
            }
        }
    }

    /** After a failed write, SQLite leaves the rollback to the next reader, and one that is read-only cannot do it. */
    private void recover(SQLException failure) {
        if (Files.exists(Path.of(database + "-journal")) && SqliteFile.code(failure) != SQLiteErrorCode.SQLITE_BUSY) {
            try (Connection connection = SqliteFile.open(database)) {
                SqliteFile.execute(connection, "SELECT 1 FROM sqlite_schema");
            } catch (SQLException again) {
                failure.addSuppressed(again);
            }
        }
    }

    /** Makes the scratch file the database. A link, unlike a rename, fails if another load got there first. */
    private boolean adopt(Path scratch, List<StoredColumn> columns, List<String> notes) {
        // SQLite would apply a journal that a deleted database left behind to this one.
        if (Stream.of("", "-journal", "-wal")
                .anyMatch(suffix -> Files.exists(Path.of(database + suffix), LinkOption.NOFOLLOW_LINKS))) {
            return false;
        }
        List<String> kept;
        try (Connection connection = SqliteFile.open(scratch)) {
            SqliteFile.skipJournal(connection);
            index(connection, columns);
            kept = OpeningBalances.note(connection, table);
        } catch (SQLException failure) {
            throw SqliteFile.explain(database, failure);
        }
        try {
            try (FileChannel file = FileChannel.open(scratch, StandardOpenOption.WRITE)) {
                file.force(true);
            }
            Files.createLink(database, scratch);
        } catch (IOException | UnsupportedOperationException notLinked) {
            return false;
        }
        try (FileChannel folder = FileChannel.open(scratch.resolveSibling(""))) {
            folder.force(true);
        } catch (IOException unsupported) {
            // Windows cannot open a folder to flush it.
        }
        notes.addAll(kept);
        return true;
    }

    private Loaded.Action action(Connection connection) throws SQLException {
        List<Object> kinds = SqliteFile.values(
                connection,
                "SELECT type FROM main.sqlite_schema WHERE type <> 'trigger' AND name = ? COLLATE NOCASE",
                table);
        if (kinds.isEmpty()) {
            return Loaded.Action.CREATED;
        }
        if (!kinds.get(0).equals("table")) {
            throw new BadInputException(
                    "In " + database + ", the name " + table + " belongs to a view or an index. Give another --table.");
        }
        return switch (ifExists) {
            case REPLACE -> Loaded.Action.REPLACED;
            case APPEND -> Loaded.Action.APPENDED;
            case FAIL ->
                throw new BadInputException(database + " already has a table " + table
                        + ". Give --if-exists replace or --if-exists append, or another --table.");
        };
    }

    private List<String> dependents(Connection connection) throws SQLException {
        String sql = "SELECT type || ' ' || name FROM main.sqlite_schema"
                + " WHERE type IN ('index', 'trigger') AND tbl_name = ? COLLATE NOCASE AND name NOT LIKE '"
                + INDEX_PREFIX + "%' ORDER BY name";
        List<String> found = SqliteFile.values(connection, sql, table).stream()
                .map(String::valueOf)
                .toList();
        return found.isEmpty() ? List.of() : List.of("Dropped with the old table: " + String.join(", ", found) + ".");
    }

    private void copy(Connection connection, List<StoredColumn> columns, Origin origin) throws SQLException {
        String names =
                columns.stream().map(column -> SqlText.name(column.name())).collect(Collectors.joining(", "));
        String rows = in("scratch")
                + (skipped == 0 ? "" : " WHERE _rowid_ NOT IN (SELECT place FROM " + Overlap.TABLE + ")")
                + " ORDER BY _rowid_";
        try {
            // FAIL overrides a table's own IGNORE or REPLACE, and leaves a count of the rows before the one at fault.
            SqliteFile.execute(
                    connection,
                    "INSERT OR FAIL INTO " + in("main") + " (" + names + ") SELECT " + names + " FROM " + rows);
        } catch (SQLException refused) {
            if (SqliteFile.code(refused) != SQLiteErrorCode.SQLITE_CONSTRAINT) {
                throw refused;
            }
            String sql = "SELECT " + TableWriter.LINE_COLUMN + " FROM " + rows + " LIMIT 1 OFFSET changes()";
            long line = SqliteFile.number(connection, sql);
            // A trigger that aborts leaves no count.
            if (line == 0
                    || refused.getMessage() == null
                    || refused.getMessage().contains("CONSTRAINT_TRIGGER")) {
                throw refused;
            }
            throw origin.mistake(
                    line,
                    "the table " + table + " refuses this row (" + SqliteFile.words(refused)
                            + "). Correct it, or leave it out with --skip-lines " + line + ".");
        }
    }

    private String in(String schema) {
        return schema + "." + SqlText.name(table);
    }
}
