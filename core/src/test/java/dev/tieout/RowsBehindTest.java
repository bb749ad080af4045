package dev.tieout;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tieout.registry.BadInputException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The rows behind a figure, and the proof that they add up to it. */
class RowsBehindTest {
    private static final String BOOKS = """
            CREATE TABLE shops AS SELECT 1 AS id, 'North' AS region, 'a@example.com' AS email
              UNION ALL SELECT 2, 'South', 'b@example.com';
            CREATE TABLE sales AS SELECT 1 AS id, 1 AS shop_id, 10 AS amount, 1 AS fee, 'x' AS card
              UNION ALL SELECT 2, 1, 20, 2, 'y' UNION ALL SELECT 3, 2, 40, NULL, 'z';
            CREATE TABLE refunds AS SELECT 1 AS id, 7 AS amount;
            CREATE VIEW public_sales AS SELECT id, amount, card AS token FROM sales""";
    private static final String REGISTRY = """
            tables:
              shops: {key: id, sensitive: [email]}
              sales: {key: id, references: {shop_id: shops.id}}
              public_sales: {sensitive: [token]}
            dimensions:
              region: {column: shops.region}
            metrics:
              - {name: it, owner: A, definition: B, control_sql: "%s"}
              - {name: fees, owner: A, definition: Fees., control_sql: SELECT SUM(fee) FROM sales}
              - {name: net, owner: A, definition: B, formula: it - 2 * fees}
              - {name: rate, owner: A, definition: B, formula: fees / it}
            """;
    private static final String SALES = "SELECT SUM(amount) FROM sales";
    private static final Binding IT = Binding.of("it", null);

    @TempDir
    Path folder;

    private final List<String> headings = new ArrayList<>();
    private final List<List<Object>> rows = new ArrayList<>();

    private RowProof rowsOf(String engine, String registry, Binding binding) {
        String url = engine.equals("SQLITE")
                ? Fixture.execute(folder.resolve("books.db"), BOOKS).toString()
                : TestEngine.valueOf(engine).create("rows_behind", BOOKS);
        try (Gate gate = Gate.open(
                Fixture.registry(folder, registry),
                url,
                Gate.Settings.standard().withRowLimit(2))) {
            return gate.rows(binding, headings::addAll, rows::add);
        }
    }

    private RowProof rowsOf(String control, Binding binding) {
        return rowsOf("SQLITE", REGISTRY.formatted(control), binding);
    }

    private List<String> column(String heading) {
        return rows.stream()
                .map(row -> row.get(headings.indexOf(heading)))
                .map(cell -> cell instanceof BigDecimal number
                        ? number.stripTrailingZeros().toPlainString()
                        : "" + cell)
                .toList();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            SELECT SUM(amount) FROM sales                                                       | 10 20 40
            SELECT ROUND(-SUM(amount) / 4.0, 0) FROM sales                                      | -2.5 -5 -10
            SELECT 12 * COALESCE(SUM(fee), 0) FROM sales                                        | 12 24 0
            SELECT CAST(SUM(amount) AS REAL) - SUM(fee) FROM sales                              | 9 18 40
            SELECT SUM(CASE WHEN shop_id = 1 THEN amount ELSE 0 END) FROM sales                 | 10 20
            SELECT SUM(amount) FILTER (WHERE id > 1) FROM sales                                 | 20 40
            SELECT COUNT(*) FROM sales                                                          | 1 1 1
            SELECT COUNT(fee) FROM sales                                                        | 1 1
            SELECT COUNT(DISTINCT shop_id) FROM sales                                           | 1 1
            SELECT SUM(amount) - (SELECT SUM(amount) FROM refunds) FROM sales                   | 10 20 40 -7
            WITH a AS (SELECT SUM(amount) x FROM sales), b AS (SELECT SUM(amount) y FROM refunds) SELECT x - y FROM a, b | 10 20 40 -7
            SELECT SUM(top) FROM (SELECT shop_id, MAX(amount) AS top FROM sales GROUP BY shop_id) t | 20 40
            SELECT SUM(n) FROM (SELECT amount AS n FROM sales UNION ALL SELECT -amount FROM refunds) t | 10 20 40 -7
            """)
    void eachRowHasItsContribution(String control, String contributions) {
        RowProof proof = rowsOf(control, IT);
        assertThat(column("contribution")).containsExactlyInAnyOrder(contributions.split(" "));
        assertThat(proof.addsUp()).isTrue();
        assertThat(proof.rows()).isEqualTo(rows.size());
    }

    @ParameterizedTest
    @ValueSource(strings = {"SQLITE", "DUCKDB", "POSTGRESQL", "TRINO"})
    void aSliceKeepsItsOwnRowsAndMasksSensitiveColumns(String engine) {
        String control = "SELECT SUM(amount) FROM sales JOIN shops ON shops.id = shop_id";
        RowProof proof = rowsOf(engine, REGISTRY.formatted(control), IT.withWhere(Map.of("region", List.of("North"))));
        assertThat(column("sales.id")).containsExactlyInAnyOrder("1", "2");
        assertThat(column("shops.email")).containsOnly("[sensitive]");
        assertThat(proof.sum()).isEqualByComparingTo("30");
        assertThat(proof.addsUp()).isTrue();
    }

    @Test
    void aBreakdownsDimensionIsAColumn() {
        rowsOf(SALES, IT.withBy(List.of("region")));
        assertThat(column("region")).containsExactlyInAnyOrder("North", "North", "South");
    }

    @Test
    void whatAViewHidesOrMarksAsSensitiveStaysSo() {
        rowsOf("SELECT SUM(amount) FROM public_sales", IT);
        assertThat(headings).noneMatch(heading -> heading.contains("fee"));
        assertThat(rows).hasSize(3).allSatisfy(row -> assertThat(row).doesNotContain("x", "y", "z"));
    }

    @Test
    void aSensitiveAmountIsAddedUpButNotShown() {
        String registry = REGISTRY.formatted(SALES).replace("sales: {key: id,", "sales: {sensitive: amount, key: id,");
        assertThat(rowsOf("SQLITE", registry, IT).addsUp()).isTrue();
        assertThat(column("contribution")).containsOnly("[sensitive]");
    }

    @Test
    void rowsThatDoNotAddUpAreSaidNotTo() {
        RowProof proof = rowsOf("SELECT SUM(amount) / 4 FROM sales", IT);
        assertThat(proof.figure()).isEqualByComparingTo("17");
        assertThat(proof.sum()).isEqualByComparingTo("17.5");
        assertThat(proof.addsUp()).isFalse();
    }

    @ParameterizedTest
    @ValueSource(strings = {"AVG(amount)", "MAX(amount)", "1.0 * SUM(fee) / SUM(amount)", "100 + SUM(amount)"})
    void aFigureThatIsNoSumIsRefusedBeforeAnyRow(String figure) {
        assertThatThrownBy(() -> rowsOf("SELECT " + figure + " FROM sales", IT))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("no sum or count");
        assertThat(headings).isEmpty();
    }

    @Test
    void aFormulaShowsItsInputs() {
        assertThat(rowsOf(SALES, IT.withMetric("net")).addsUp()).isTrue();
        assertThat(column("metric")).containsExactly("it", "fees");
        assertThat(column("contribution")).containsExactly("70", "-6");
    }

    @Test
    void aRatiosInputsHaveNoContribution() {
        assertThat(rowsOf(SALES, IT.withMetric("rate")).sum()).isNull();
        assertThat(column("figure")).containsExactly("3", "70");
    }
}
