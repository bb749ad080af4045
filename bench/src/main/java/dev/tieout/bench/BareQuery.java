package dev.tieout.bench;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;

/** What the gate is measured against: the driver alone, reading every cell of a query's result. */
final class BareQuery {
    private BareQuery() {}

    static List<Object> run(Connection connection, String sql) throws SQLException {
        List<Object> cells = new ArrayList<>();
        try (PreparedStatement statement = connection.prepareStatement(sql);
                ResultSet rows = statement.executeQuery()) {
            int columns = rows.getMetaData().getColumnCount();
            while (rows.next()) {
                for (int column = 1; column <= columns; column++) {
                    cells.add(rows.getObject(column));
                }
            }
        }
        return cells;
    }
}
