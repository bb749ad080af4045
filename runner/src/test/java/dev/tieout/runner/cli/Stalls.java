package dev.tieout.runner.cli;

import dev.tieout.runner.Cli;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;

/**
 * Market stalls with a row a day, January to June 2025. All are shut in March. The Tent sells no units and only pays
 * refunds, the Cart's sales triple in the last week, and the Kiosk's end on 8 June.
 */
final class Stalls {
    static final String MARKUP = "<script>A&B";

    private static final String REGISTRY = """
            version: 1
            tables:
              sales: {grain: sale, time: day}
            dimensions:
              stall: {column: sales.stall}
            metrics:
              - {name: takings, owner: Finance, unit: USD, volume: units, definition: All amounts.,
                 control_sql: "SELECT SUM(amount) FROM sales WHERE day >= :start AND day < :end"}
              - {name: units, owner: Finance, unit: units, definition: All quantities.,
                 control_sql: "SELECT SUM(quantity) FROM sales WHERE day >= :start AND day < :end"}
              - {name: price, owner: Finance, unit: USD, definition: Takings over units.,
                 control_sql: "SELECT 1.0 * SUM(amount) / SUM(quantity) FROM sales WHERE day >= :start AND day < :end"}
            """;
    private static final String WAREHOUSE = """
            CREATE TABLE sales (id INTEGER PRIMARY KEY, day DATE, stall TEXT, quantity INTEGER, amount DECIMAL);
            WITH RECURSIVE days(day) AS (SELECT '2025-01-01' UNION ALL SELECT date(day, '+1 day') FROM days WHERE day < '2025-06-30'),
            trading AS (SELECT day FROM days WHERE day NOT LIKE '2025-03%%')
            INSERT INTO sales SELECT NULL, day, 'Cart', IIF(day >= '2025-06-23', 30, 10), IIF(day >= '2025-06-23', 300, 100) FROM trading
            UNION ALL SELECT NULL, day, 'Kiosk', 1, 20 FROM trading WHERE day <= '2025-06-08'
            UNION ALL SELECT NULL, day, '%s', 5, 50 + strftime('%%d', day) FROM trading
            UNION ALL SELECT NULL, day, 'Tent', 0, -5 FROM trading;
            """.formatted(MARKUP);

    private Stalls() {}

    static Cli in(Path folder) throws IOException, SQLException {
        Cli cli = new Cli(folder)
                .write("registry.yaml", REGISTRY)
                .write("tieout.yaml", "db: stalls.db\nregistry: registry.yaml\ntoday: 2025-07-01\n");
        change(cli, WAREHOUSE);
        return cli;
    }

    static void change(Cli cli, String script) throws SQLException {
        try (Connection connection = DriverManager.getConnection("jdbc:sqlite:" + cli.path("stalls.db"));
                Statement statement = connection.createStatement()) {
            statement.executeUpdate(script);
        }
    }
}
