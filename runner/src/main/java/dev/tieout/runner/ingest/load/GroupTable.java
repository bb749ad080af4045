package dev.tieout.runner.ingest.load;

import dev.tieout.schema.SqlText;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.Collection;

/** A report's headings as a table beside its rows, each with its parent, so that a registry can make a tree of them. */
public final class GroupTable {
    /** Follows the name of the table of rows. */
    public static final String SUFFIX = "_groups";

    /** Follows the name given to {@code --groups}, for the column that leads from a row to its heading. */
    public static final String PATH = "_path";

    /** The line of the file. It also marks the table as one that a load made, and so may replace. */
    public static final String LINE = "heading_line";

    private static final String COLUMNS = " (path TEXT PRIMARY KEY, name TEXT, parent_path TEXT, " + LINE + " INTEGER)";

    private GroupTable() {}

    static void stage(Connection scratch, String table, Collection<GroupOutline.Group> groups) throws SQLException {
        String name = SqlText.name(table + SUFFIX);
        SqliteFile.execute(scratch, "CREATE TABLE " + name + COLUMNS);
        try (PreparedStatement insert =
                scratch.prepareStatement("INSERT OR IGNORE INTO " + name + " VALUES (?, ?, ?, ?)")) {
            for (GroupOutline.Group group : groups) {
                insert.setString(1, String.join(":", group.path()));
                insert.setString(2, group.name);
                insert.setString(3, group.parent == null ? null : String.join(":", group.parent.path()));
                insert.setLong(4, group.line);
                insert.executeUpdate();
            }
        }
    }

    static void receive(Connection connection, String table, Loaded.Action action) throws SQLException {
        String name = SqlText.name(table + SUFFIX);
        boolean there = SqliteFile.hasColumn(connection, "main", table + SUFFIX, LINE);
        boolean kept = there && action == Loaded.Action.APPENDED;
        if (there && !kept) {
            SqliteFile.execute(connection, "DROP TABLE main." + name);
        }
        if (SqliteFile.hasColumn(connection, "scratch", table + SUFFIX, LINE)) {
            if (!kept) {
                SqliteFile.refuseTaken(connection, table + SUFFIX, "headings");
                SqliteFile.execute(connection, "CREATE TABLE main." + name + COLUMNS);
            }
            SqliteFile.execute(connection, "INSERT OR IGNORE INTO main." + name + " SELECT * FROM scratch." + name);
        }
    }
}
