package dev.tieout;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.tieout.internal.fault.FaultException;
import dev.tieout.internal.sql.model.SqlWriter;
import dev.tieout.internal.sql.resolve.Resolver;
import dev.tieout.internal.warehouse.Catalog;
import dev.tieout.internal.warehouse.Engines;
import dev.tieout.internal.warehouse.Warehouse;
import java.time.Duration;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The checks and probes see grouping sets as a union, which must give the rows that the engine gives. */
class SubtotalsTest {
    private static final String SALES = """
            CREATE TABLE sales AS SELECT * FROM (VALUES ('north', 1, DATE '2026-01-05', 10), ('north', 2, DATE '2026-02-05', 20),
                ('south', 1, DATE '2026-02-06', 40), (NULL, 2, DATE '2026-02-07', 80)) v (region, tier, sold, amount)""";
    private static final List<String> QUERIES = List.of(
            "SELECT region, tier, SUM(amount) FROM sales GROUP BY ROLLUP (region, tier)",
            "SELECT region, tier, GROUPING(region, tier), COUNT(*) FROM sales GROUP BY CUBE (region, tier)",
            "SELECT region, tier, sold, MAX(amount) FROM sales GROUP BY GROUPING SETS ((region), (tier), (sold), ())",
            "SELECT region, tier, SUM(amount) FROM sales GROUP BY GROUPING SETS ((region, tier))",
            "SELECT region, tier, SUM(amount) FROM sales GROUP BY region, ROLLUP (tier), CUBE (sold)",
            "SELECT region FROM sales GROUP BY ROLLUP (region)",
            "SELECT DISTINCT tier FROM sales GROUP BY CUBE (region, tier)",
            "SELECT SUM(amount) FROM sales GROUP BY ()",
            "SELECT tier, SUM(amount * tier) FROM sales WHERE amount < 0 GROUP BY ROLLUP (tier)",
            "SELECT CASE WHEN GROUPING(region) = 1 THEN 'Total' ELSE region END AS label, SUM(amount) * 2 FROM sales"
                    + " GROUP BY ROLLUP (region) HAVING SUM(amount) > 30 OR region = 'north'"
                    + " ORDER BY GROUPING(region) DESC, 2 LIMIT 3",
            "SELECT tier + 1, SUM(amount), RANK() OVER (PARTITION BY GROUPING(tier) ORDER BY SUM(amount)) FROM sales"
                    + " GROUP BY ROLLUP (tier)",
            "SELECT SUM(total) FROM (SELECT SUM(amount) AS total FROM sales GROUP BY ROLLUP (region)) t");
    /** Trino groups sets by plain columns only. */
    private static final List<String> WITH_EXPRESSIONS = List.of(
            "SELECT region, tier, SUM(amount) FROM sales GROUP BY ROLLUP ((region, tier))",
            "SELECT region, tier, SUM(amount) FROM sales GROUP BY GROUPING SETS (region, ROLLUP (tier))",
            "SELECT date_trunc('month', sold) AS m, SUM(amount) FROM sales GROUP BY ROLLUP (m)",
            "SELECT EXTRACT(MONTH FROM date_trunc('month', sold)), SUM(amount) FROM sales"
                    + " GROUP BY ROLLUP (date_trunc('month', sold))");

    @ParameterizedTest
    @EnumSource
    void theModelWrittenBackGivesTheEnginesRows(TestEngine engine) {
        String url = engine.create("subtotals", SALES);
        try (Warehouse warehouse = new Warehouse(Engines.of(url, ZoneOffset.UTC), Duration.ofMinutes(2), 100)) {
            Catalog catalog = new Catalog(warehouse, List.of());
            warehouse.inSnapshot(changed -> {
                QUERIES.forEach(sql -> assertSameRows(sql, catalog));
                if (engine != TestEngine.TRINO) {
                    WITH_EXPRESSIONS.forEach(sql -> assertSameRows(sql, catalog));
                }
                return true;
            });
            String cube =
                    "SELECT COUNT(*) FROM sales GROUP BY CUBE (region, tier, sold, amount), CUBE (region, tier, sold)";
            assertThatExceptionOfType(FaultException.class)
                    .isThrownBy(() -> Resolver.resolve(cube, catalog, List.of(), Set.of()))
                    .withMessageContaining("over 64 groupings");
        }
    }

    private static void assertSameRows(String sql, Catalog catalog) {
        String written =
                SqlWriter.of(Resolver.resolve(sql, catalog, List.of(), Set.of()).query());
        assertThat(catalog.warehouse().run(written, Map.of()).values())
                .as(sql)
                .isNotEmpty()
                .containsExactlyInAnyOrderElementsOf(
                        catalog.warehouse().run(sql, Map.of()).values());
    }
}
