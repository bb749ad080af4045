package dev.tieout.runner.serve;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** The engines that the web app is tested on. */
enum Warehouse {
    SQLITE,
    POSTGRESQL;

    private static final Set<String> COPIED = ConcurrentHashMap.newKeySet();

    /** The address of a warehouse with this SQLite file's tables. The tests only read, so a copy is made once. */
    String holding(Path file) {
        if (this == SQLITE) {
            return file.toString();
        }
        String server = System.getenv("TIEOUT_TEST_POSTGRESQL");
        assumeTrue(server != null, "The tests on PostgreSQL were skipped. To run them: .ci/engines mvn verify");
        // Tests run in two processes, and each has its own copy.
        String schema = "web_"
                + file.getFileName()
                        .toString()
                        .replace(".db", "_" + ProcessHandle.current().pid());
        String url = server + "&reWriteBatchedInserts=true&stringtype=unspecified&currentSchema=" + schema;
        if (COPIED.add(schema)) {
            try (Connection from = DriverManager.getConnection("jdbc:sqlite:" + file);
                    Connection to = DriverManager.getConnection(url)) {
                copy(from, to, schema);
            } catch (SQLException e) {
                throw new IllegalStateException(e);
            }
        }
        return server + "&currentSchema=" + schema;
    }

    private static void copy(Connection from, Connection to, String schema) throws SQLException {
        try (Statement ddl = to.createStatement();
                Statement list = from.createStatement();
                ResultSet tables = list.executeQuery(
                        "SELECT name, sql FROM sqlite_master WHERE type = 'table' AND name NOT LIKE 'sqlite%'")) {
            ddl.execute("DROP SCHEMA IF EXISTS " + schema + " CASCADE; CREATE SCHEMA " + schema);
            while (tables.next()) {
                ddl.execute(tables.getString(2)
                        .replace(" REAL", " DECIMAL(14,2)")
                        .replace("DATETIME", "TIMESTAMP")
                        .replaceAll("(_on|month) TEXT", "$1 DATE"));
                copyRows(from, to, tables.getString(1));
            }
            ddl.execute("ANALYZE");
        }
    }

    private static void copyRows(Connection from, Connection to, String table) throws SQLException {
        try (Statement select = from.createStatement();
                ResultSet rows = select.executeQuery("SELECT * FROM " + table)) {
            int columns = rows.getMetaData().getColumnCount();
            try (PreparedStatement insert =
                    to.prepareStatement("INSERT INTO " + table + " VALUES (?" + ", ?".repeat(columns - 1) + ")")) {
                while (rows.next()) {
                    for (int column = 1; column <= columns; column++) {
                        insert.setString(column, rows.getString(column));
                    }
                    insert.addBatch();
                }
                insert.executeBatch();
            }
        }
    }
}
