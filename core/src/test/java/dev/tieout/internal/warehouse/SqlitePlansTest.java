package dev.tieout.internal.warehouse;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import org.junit.jupiter.api.Test;

class SqlitePlansTest {
    private static final String STAR = """
            CREATE TABLE area (area_id INTEGER PRIMARY KEY, name);
            CREATE TABLE kind (kind_id INTEGER PRIMARY KEY, name);
            CREATE TABLE item (item_id INTEGER PRIMARY KEY, kind_id INTEGER);
            CREATE TABLE head (head_id INTEGER PRIMARY KEY, area_id INTEGER);
            CREATE TABLE line (line_id INTEGER PRIMARY KEY, head_id INTEGER, item_id INTEGER);
            CREATE INDEX of_head ON line (head_id);
            CREATE TABLE loaded (head_id INTEGER, amount);
            ANALYZE;
            INSERT INTO sqlite_stat1 VALUES ('area', NULL, '10'), ('kind', NULL, '37'), ('item', NULL, '500'),
                ('head', NULL, '31000'), ('line', 'of_head', '121000 4');
            ANALYZE sqlite_schema;
            """;

    @Test
    void smallTablesAreNotCrossedAndTablesWithoutIndexesStillGetOne() throws SQLException {
        String crossed = "SELECT DISTINCT area.name FROM line JOIN head USING (head_id) JOIN area USING (area_id)"
                + " JOIN item USING (item_id) JOIN kind USING (kind_id)";
        String bare = "SELECT 1 FROM loaded a JOIN loaded b USING (head_id) UNION ALL SELECT 1 FROM area";
        try (Connection connection = DriverManager.getConnection("jdbc:sqlite::memory:");
                Statement statement = connection.createStatement()) {
            statement.executeUpdate(STAR);

            assertThat(SqlitePlans.steps(connection, crossed)).contains("SCAN area", "SCAN kind");
            assertThat(chosen(connection, crossed))
                    .filteredOn(step -> step.startsWith("SCAN"))
                    .hasSize(1);
            assertThat(chosen(connection, bare)).anyMatch(step -> step.contains("AUTOMATIC"));
        }
    }

    private static List<String> chosen(Connection connection, String sql) throws SQLException {
        return SqlitePlans.withBetterPlan(connection, sql, open -> SqlitePlans.steps(open, sql));
    }
}
