package dev.tieout;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tieout.internal.fault.FaultException;
import dev.tieout.internal.sql.model.Block;
import dev.tieout.internal.sql.model.Expr;
import dev.tieout.internal.sql.model.SqlWriter;
import dev.tieout.internal.sql.resolve.Resolver;
import dev.tieout.internal.warehouse.Catalog;
import dev.tieout.internal.warehouse.Engines;
import dev.tieout.internal.warehouse.Warehouse;
import java.time.Duration;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The gate groups every pair of operators as the engine does, or refuses it. */
class OperatorPairsTest {
    /** Each with the types of its operands: a number, a text, a boolean or JSON. */
    private static final List<String> OPERATORS = List.of("""
            n + n, n - n, n * n, n / n, n % n, n // n, n ^ n, n ** n, n & n, n | n, n << n, n >> n, t || t, j -> t, \
            j ->> t, t ~ t, t !~ t, t LIKE t, t NOT LIKE t, t ILIKE t, t GLOB t, t SIMILAR TO t, n = n, n <> n, n < n, \
            n >= n, t = t, b = b, b IS b, b IS NOT DISTINCT FROM b, n BETWEEN 2 AND n, b AND b, b OR b\
            """.split(", "));

    /** For Trino, which takes long over each query and has few operators. */
    private static final List<String> ONE_OF_EACH_RANK =
            List.of("n - n", "n % n", "t || t", "t LIKE t", "n < n", "b = b", "b AND b", "b OR b");

    private static final List<String> PREFIXES = List.of("- n", "~ n", "NOT b");
    private static final String ROWS = """
             FROM (WITH v (n1, n2, n3, t1, t2, t3, b1, b2, b3) AS (VALUES
                (7, 3, 2, '1', '1', '2', TRUE, FALSE, FALSE), (2, 2, 1, '12', '1', '2', FALSE, FALSE, TRUE),
                (1, 4, 3, '2', '1', '1', FALSE, TRUE, FALSE), (3, 2, 1, '1', '2', '0', TRUE, TRUE, TRUE))
              SELECT v.*, %s AS j1, %<s AS j2, %<s AS j3 FROM v) r\
            """;
    private static final String JSON = "'{\"1\": {\"1\": 5, \"2\": 6}, \"2\": 3, \"12\": 4}'";

    @ParameterizedTest
    @CsvSource({"SQLITE, 600", "DUCKDB, 400", "POSTGRESQL, 200", "TRINO, 30"})
    void eachPairGivesTheSameValuesOnceTheGatesGroupingIsWrittenOut(String engine, int leastCompared) {
        String url = engine.equals("SQLITE")
                ? Fixture.EVERREST.database().toString()
                : TestEngine.valueOf(engine).create("operator_pairs", "CREATE TABLE unused (id INTEGER)");
        String from = ROWS.formatted(engine.equals("SQLITE") ? JSON : "CAST(" + JSON + " AS JSON)");
        try (Warehouse warehouse = new Warehouse(Engines.of(url, ZoneOffset.UTC), Duration.ofMinutes(2), 100)) {
            assertThat(warehouse.<Integer>inSnapshot(changed -> comparePairs(warehouse, from, engine.equals("TRINO"))))
                    .isGreaterThan(leastCompared);
        }
    }

    /** Gives the number of pairs that both the engine and the gate accept. */
    private static int comparePairs(Warehouse warehouse, String from, boolean slow) {
        Catalog catalog = new Catalog(warehouse, List.of());
        List<String> known = (slow ? ONE_OF_EACH_RANK : OPERATORS)
                .stream()
                        .filter(operator -> rows(warehouse, "SELECT " + numbered(operator) + from) != null)
                        .toList();
        List<String> regrouped = new ArrayList<>();
        int compared = 0;
        for (String pair : pairs(known)) {
            String sql = "SELECT " + pair + from;
            List<String> bare = rows(warehouse, sql);
            Block block = bare == null ? null : resolve(sql, catalog);
            if (block != null) {
                compared++;
                String grouped = SqlWriter.of(block.withOutputs(List.of(grouped(block.output(0)))));
                if (!bare.equals(rows(warehouse, grouped))) {
                    regrouped.add(pair);
                }
            }
        }
        assertThat(regrouped).isEmpty();
        return compared;
    }

    /** The middle operand takes each operator's type in turn, so that either grouping can run. */
    private static Set<String> pairs(List<String> operators) {
        Set<String> pairs = new LinkedHashSet<>();
        for (String first : Stream.concat(operators.stream(), PREFIXES.stream()).toList()) {
            for (String second : operators) {
                pairs.add(numbered(first + second.substring(1)));
                pairs.add(numbered(first.substring(0, first.length() - 1) + second));
            }
        }
        return pairs;
    }

    private static String numbered(String operands) {
        String sql = operands;
        for (int place = 1; place <= 3; place++) {
            sql = sql.replaceFirst("\\b[ntbj]\\b", "$0" + place);
        }
        return sql;
    }

    /** With parentheses around every operation, so that the engine must follow the model's grouping. */
    static Expr grouped(Expr value) {
        return value instanceof Expr.Operation operation
                ? operation
                        .withOperands(operation.operands().stream()
                                .map(OperatorPairsTest::grouped)
                                .toList())
                        .parenthesized()
                : value;
    }

    private static @Nullable Block resolve(String sql, Catalog catalog) {
        try {
            return (Block) Resolver.resolve(sql, catalog, List.of(), Set.of()).query();
        } catch (FaultException refused) {
            return null;
        }
    }

    private static @Nullable List<String> rows(Warehouse warehouse, String sql) {
        try {
            return warehouse.run(sql, Map.of()).values().stream()
                    .map(String::valueOf)
                    .sorted()
                    .toList();
        } catch (FaultException refused) {
            return null;
        }
    }
}
