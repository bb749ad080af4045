package dev.tieout.runner.demo;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Adds rows to the tables of a database in batches, so that any number of them fits in memory. */
final class Inserts implements AutoCloseable {
    private static final int BATCH = 5_000;

    private final Connection connection;
    private final Map<String, PreparedStatement> byTable = new LinkedHashMap<>();
    private int waiting;

    Inserts(Connection connection) {
        this.connection = connection;
    }

    void add(String table, @Nullable Object... cells) throws SQLException {
        PreparedStatement insert = byTable.get(table);
        if (insert == null) {
            insert = connection.prepareStatement(
                    "INSERT INTO " + table + " VALUES (?" + ", ?".repeat(cells.length - 1) + ")");
            byTable.put(table, insert);
        }
        for (int index = 0; index < cells.length; index++) {
            insert.setObject(index + 1, cells[index]);
        }
        insert.addBatch();
        if (++waiting == BATCH) {
            flush();
        }
    }

    private void flush() throws SQLException {
        for (PreparedStatement insert : byTable.values()) {
            insert.executeBatch();
        }
        waiting = 0;
    }

    @Override
    public void close() throws SQLException {
        flush();
        for (PreparedStatement insert : byTable.values()) {
            insert.close();
        }
    }
}
