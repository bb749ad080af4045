package dev.tieout;

import java.nio.file.Path;

/** A warehouse small enough to work each analysis out by hand. */
final class Shops {
    private static final String REGISTRY = """
            version: 1
            tables:
              sales: {grain: sale, time: day}
            dimensions:
              shop: {column: sales.shop}
            metrics:
              - {name: takings, owner: Finance, unit: USD, volume: units, definition: All amounts.,
                 control_sql: "SELECT SUM(amount) FROM sales WHERE day >= :start AND day < :end"}
              - {name: units, owner: Finance, unit: units, definition: All quantities.,
                 control_sql: "SELECT SUM(quantity) FROM sales WHERE day >= :start AND day < :end"}
              - {name: price, owner: Finance, unit: USD, definition: Takings over units.,
                 control_sql: "SELECT 1.0 * SUM(amount) / SUM(quantity) FROM sales WHERE day >= :start AND day < :end"}
            """;
    /** Two steady shops through 2025. In October the Dock halves its price, and after October the Mill is shut. */
    private static final String WAREHOUSE = """
            CREATE TABLE sales (id INTEGER PRIMARY KEY, day DATE, shop TEXT, quantity INTEGER, amount DECIMAL);
            WITH RECURSIVE months(day) AS (SELECT '2025-01-01' UNION ALL SELECT date(day, '+1 month') FROM months WHERE day < '2025-12-01')
            INSERT INTO sales SELECT NULL, day, 'Dock', IIF(day = '2025-10-01', 20, 10), 100 FROM months
            UNION ALL SELECT NULL, day, 'Mill', 10, IIF(day = '2025-10-01', 900, 300) FROM months WHERE day <= '2025-10-01'
            UNION ALL VALUES (NULL, '2025-02-01', 'Yard', 0, -50), (NULL, '2025-03-01', 'Yard', 0, 0);
            """;

    private Shops() {}

    static Gate open(Path folder) {
        return Fixture.open(Fixture.registry(folder, REGISTRY), Fixture.execute(folder.resolve("shops.db"), WAREHOUSE));
    }
}
