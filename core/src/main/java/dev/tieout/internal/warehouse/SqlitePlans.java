package dev.tieout.internal.warehouse;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;

/**
 * Steers SQLite off one bad kind of plan. It overrates an automatic index on a column with few values, and may cross
 * small tables to reach it, which makes a view over a star a hundred times slower. Tables without indexes need the
 * automatic ones, so they are turned off only for a query that then scans fewer tables.
 */
final class SqlitePlans {
    private SqlitePlans() {}

    static <T> T withBetterPlan(Connection connection, String sql, Warehouse.Work<T> work) throws SQLException {
        List<String> usual = steps(connection, sql);
        if (scans(usual) < 2 || usual.stream().noneMatch(step -> step.contains(" USING AUTOMATIC "))) {
            return work.with(connection);
        }
        try (Statement pragma = connection.createStatement()) {
            pragma.execute("PRAGMA automatic_index = 0");
            try {
                if (scans(steps(connection, sql)) < scans(usual)) {
                    return work.with(connection);
                }
            } finally {
                pragma.execute("PRAGMA automatic_index = 1");
            }
        }
        return work.with(connection);
    }

    /** Whether a SELECT starts from a range of a column's index, and finds every other row by a stored index too. */
    static boolean readsOnlyARange(Connection connection, String select, String column) throws SQLException {
        List<String> reads = steps(connection, select).stream()
                .filter(step -> !step.startsWith("USE TEMP B-TREE ") && !step.startsWith("BLOOM FILTER "))
                .toList();
        return !reads.isEmpty()
                && reads.get(0).contains(column + ">? AND " + column + "<?)")
                && reads.stream()
                        .allMatch(step ->
                                step.startsWith("SEARCH ") && !step.contains(" AUTOMATIC ") && !step.contains("ANY("));
    }

    static List<String> steps(Connection connection, String sql) throws SQLException {
        List<String> steps = new ArrayList<>();
        try (PreparedStatement statement = connection.prepareStatement("EXPLAIN QUERY PLAN " + sql);
                ResultSet plan = statement.executeQuery()) {
            while (plan.next()) {
                steps.add(plan.getString("detail"));
            }
        }
        return steps;
    }

    private static long scans(List<String> steps) {
        return steps.stream().filter(step -> step.startsWith("SCAN ")).count();
    }
}
