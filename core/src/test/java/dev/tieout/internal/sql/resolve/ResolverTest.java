package dev.tieout.internal.sql.resolve;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.tieout.Fixture;
import dev.tieout.internal.fault.FaultException;
import dev.tieout.internal.sql.model.Expr;
import dev.tieout.internal.sql.model.Query;
import dev.tieout.internal.sql.model.SqlWriter;
import dev.tieout.internal.warehouse.Catalog;
import dev.tieout.internal.warehouse.Engines;
import dev.tieout.internal.warehouse.Warehouse;
import java.time.Duration;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The model that the checks read must be the query that the engine runs. */
class ResolverTest {
    private static final List<String> OPERATORS = List.of(
            "+", "-", "*", "/", "%", "=", "<>", "<", ">=", "IS", "IS NOT", "LIKE", "AND", "OR", "AND NOT", "OR NOT");
    private static final String TABLES = "WITH a (k, x) AS (VALUES (1, 30), (2, 10), (3, 20)),"
            + " b (k, y) AS (VALUES (2, 5), (3, 6), (4, 7)), c (k, z) AS (VALUES (3, 8)) ";

    private final Warehouse warehouse = new Warehouse(
            Engines.of(Fixture.EVERREST.database().toString(), ZoneOffset.UTC), Duration.ofSeconds(15), 100);
    private final Catalog catalog = new Catalog(warehouse, List.of());

    @AfterEach
    void close() {
        warehouse.close();
    }

    @Test
    void operatorsAreGroupedAsTheEngineGroupsThem() {
        Random random = new Random(8);
        int read = 0;
        for (int round = 0; round < 2_000; round++) {
            String sql = "SELECT " + expression(random, 2);
            Expr value;
            try {
                value = resolve(sql).branches().get(0).output(0);
            } catch (FaultException refused) {
                continue;
            }
            read++;
            assertThat(rows("SELECT " + SqlWriter.of(grouped(value)))).as(sql).isEqualTo(rows(sql));
        }
        assertThat(read).isGreaterThan(1_200);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT k, x FROM a ORDER BY (2) LIMIT 1",
                "SELECT k, -k AS x FROM a ORDER BY (x) LIMIT 1",
                "SELECT k > 1, x > 15, COUNT(*) FROM a GROUP BY (1), (2)",
                "SELECT k FROM a ORDER BY x DESC NULLS LAST LIMIT 1, 2",
                "SELECT k FROM a UNION ALL SELECT k FROM b EXCEPT SELECT k FROM c ORDER BY 1 DESC LIMIT 2 OFFSET 1",
                "SELECT x, y FROM a LEFT RIGHT JOIN b ON a.k = b.k ORDER BY 1, 2",
                "SELECT x, y, z FROM a NATURAL LEFT OUTER JOIN (b JOIN c USING (k))",
                "SELECT x FROM ((SELECT * FROM a) one JOIN b ON one.k = b.k)",
                "SELECT x FROM a WHERE k IN ((SELECT k FROM c), 1) OR k NOT IN ((SELECT k FROM b))",
                "SELECT ((SELECT MAX(y) FROM b) + 1) * 2, 1 = EXISTS (SELECT 1 FROM c), 1 + NOT 1 * 0",
                "SELECT SUM(x) FILTER (WHERE k > 1) OVER (ORDER BY k ROWS 1 PRECEDING), COUNT(*) OVER () FROM a"
            })
    void theModelWrittenBackGivesTheSameRows(String query) {
        assertThat(rows(SqlWriter.of(resolve(TABLES + query)))).isNotEmpty().isEqualTo(rows(TABLES + query));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
                    SELECT x FROM a WHERE k NOT 1                              | 1
                    SELECT x y z FROM a                                        | z
                    SELECT - NOT 0 IS 2 < 3                                    | <
                    SELECT x FROM a WHERE                                      | WHERE
                    SELECT x FROM a LIMIT 1 UNION SELECT y FROM b              | UNION
                    SELECT x FROM a LEFT JOIN b JOIN c ON z = 8 ON a.k = b.k   | c
                    """)
    void whatCannotBeFollowedIsRefusedAtItsPlace(String query, String place) {
        String sql = TABLES + query;
        assertThatExceptionOfType(FaultException.class)
                .isThrownBy(() -> resolve(sql))
                .extracting(refusal -> refusal.fault().span())
                .extracting(span -> sql.substring(span.start(), span.end()))
                .isEqualTo(place);
    }

    @ParameterizedTest
    @ValueSource(strings = {"NOT ", "- ", "- NOT 1 + "})
    void aLongRunOfPrefixesIsTooDeep(String prefix) {
        assertThatExceptionOfType(FaultException.class)
                .isThrownBy(() -> resolve("SELECT " + prefix.repeat(20_000) + "1"))
                .extracting(refusal -> refusal.fault().code())
                .hasToString("read_only/too-deep");
    }

    private static String expression(Random random, int depth) {
        StringBuilder sql = new StringBuilder(operand(random, depth));
        for (int more = random.nextInt(4); more > 0; more--) {
            sql.append(
                    switch (random.nextInt(8)) {
                        case 0 -> " NOT BETWEEN " + operand(random, depth) + " AND " + operand(random, depth);
                        case 1 -> " IN (" + operand(random, depth) + ", 1)";
                        default -> " " + OPERATORS.get(random.nextInt(OPERATORS.size())) + " " + operand(random, depth);
                    });
        }
        return sql.toString();
    }

    private static String operand(Random random, int depth) {
        return switch (depth == 0 ? -1 : random.nextInt(12)) {
            case 0 -> "(" + expression(random, depth - 1) + ")";
            case 1 -> "- " + operand(random, depth - 1);
            case 2 -> "NOT " + operand(random, depth - 1);
            case 3 -> "CASE WHEN " + expression(random, depth - 1) + " THEN 2 ELSE 0 END";
            case 4 -> "NULL";
            default -> String.valueOf(random.nextInt(4));
        };
    }

    /** With parentheses around every operation, so that the engine must follow the model's grouping. */
    private static Expr grouped(Expr value) {
        return value instanceof Expr.Operation operation
                ? operation
                        .withOperands(operation.operands().stream()
                                .map(ResolverTest::grouped)
                                .toList())
                        .parenthesized()
                : value;
    }

    private Query resolve(String sql) {
        return Resolver.resolve(sql, catalog, List.of(), Set.of()).query();
    }

    private List<List<@Nullable Object>> rows(String sql) {
        return warehouse.run(sql, Map.of()).values();
    }
}
