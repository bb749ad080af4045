package dev.tieout;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tieout.internal.gate.Calculations;
import dev.tieout.internal.gate.Snapshot;
import dev.tieout.internal.warehouse.Warehouse;
import dev.tieout.registry.Period;
import java.nio.file.Path;
import java.time.Duration;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** No cost has a product or a customer, and no sale a team. Rent has no site, and York's costs have no channel. */
@Tag("quick")
class AllocationTest {
    private static final String BOOKS = """
            CREATE TABLE gl (posted DATE, kind TEXT, site TEXT, product TEXT, customer TEXT, team TEXT, channel TEXT, amount INTEGER);
            INSERT INTO gl VALUES
              ('2026-01-01', 'sale', 'Leeds', 'Pumps', 'Acme', NULL, 'Web', 100), ('2026-02-28', 'sale', 'York', 'Valves', 'Bolt', NULL, 'Web', 200),
              ('2026-01-10', 'cost', 'Leeds', NULL, NULL, 'Support', 'Web', 30), ('2026-02-10', 'cost', 'York', NULL, NULL, 'Support', NULL, 50),
              ('2026-02-11', 'cost', 'Hull', NULL, NULL, 'Legal', NULL, 5), ('2026-01-12', 'cost', NULL, NULL, NULL, NULL, NULL, 7),
              ('2026-01-15', 'rent', NULL, NULL, NULL, NULL, NULL, 10);
            ALTER TABLE gl ADD COLUMN brand TEXT;
            ALTER TABLE gl ADD COLUMN sku TEXT;
            UPDATE gl SET sku = 'P100' WHERE kind = 'sale' OR amount = 5;
            ALTER TABLE gl ADD COLUMN segment TEXT;
            UPDATE gl SET segment = CASE kind WHEN 'sale' THEN 'Trade' ELSE 'Unassigned' END;
            UPDATE gl SET brand = 'Own label' WHERE kind = 'cost';
            """;
    private static final String FLOW = """
              - name: %s
                owner: Finance
                unit: USD
                definition: Posted amounts.
                better: %s
                plans: {%s}
                control_sql: SELECT SUM(amount) FROM gl WHERE kind = '%s' AND posted >= :start AND posted < :end
            """;
    private static final String REGISTRY = """
            version: 2
            tables: {gl: {time: posted}}
            dimensions:
              site: {column: gl.site}
              product: {column: gl.product}
              customer: {column: gl.customer}
              team: {column: gl.team}
              channel: {column: gl.channel}
              brand: {column: gl.brand}
              segment: {column: gl.segment}
              sku: {column: gl.sku}
            statements: [{name: income statement, lines: [revenue, costs, profit, margin]}]
            metrics:
              - {name: profit, owner: Finance, unit: USD, definition: A formula., formula: revenue - costs}
              - {name: margin, owner: Finance, unit: percent, definition: A formula., formula: 100 * profit / revenue}
              - {name: earnings, owner: Finance, unit: USD, definition: A formula., formula: profit - rent}
              - {name: outgoings, owner: Finance, unit: USD, definition: A formula., formula: costs + rent}
              - {name: cover, owner: Finance, definition: A formula., formula: revenue / costs}
            """
            + FLOW.formatted("revenue", "higher", "budget: takings", "sale")
            + FLOW.formatted("costs", "lower", "budget: allowance", "cost")
            + FLOW.formatted("takings", "higher", "", "sale")
            + FLOW.formatted("allowance", "lower", "", "cost")
            + FLOW.formatted("rent", "lower", "", "rent");

    private static Path database;
    private static Gate gate;

    @BeforeAll
    static void open(@TempDir Path folder) {
        database = Fixture.execute(folder.resolve("books.db"), BOOKS);
        gate = Fixture.open(Fixture.registry(folder, REGISTRY), database);
    }

    @AfterAll
    static void close() {
        gate.close();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            Margin by product | CHECKED | Costs are not allocated by product: $92.00
            Profit; product=Pumps | CHECKED | : $92.00
            Profit by month; product=Pumps | CHECKED | : $37.00 in January 2026
            Profit; product=Pumps; customer=Acme | CHECKED | not allocated by customer
            Margin excluding Pumps | CHECKED | not allocated by product
            Which product had the highest margin | CHECKED | not allocated by product
            Income statement by product | CHECKED | not allocated by product
            Profit budget; product=Pumps | CHECKED | Allowance is not allocated
            Costs as a percentage of revenue; product=Pumps | CHECKED | not allocated by product
            Earnings by site | CHECKED | Rent is not allocated by site
            Profit; site=York; channel=Web | CHECKED | by channel: $50.00
            Profit by channel by month | CHECKED | : $55.00 in February 2026
            Margin by sku | CHECKED | not allocated by SKU: $87.00
            Margin; sku=P100 | CHECKED | not allocated by SKU: $87.00
            Margin by segment | CHECKED | Costs are not allocated by segment: $92.00
            Margin; segment=Trade | CHECKED | Costs are not allocated by segment: $92.00
            Profit; segment=Unassigned | VERIFIED | No model
            Profit excluding Unassigned | VERIFIED | No model
            Costs; product=Pumps | VERIFIED | which is not allocated by product
            Profit by brand | CHECKED | Revenue is not allocated by brand
            Cover by team | CHECKED | Revenue is not allocated by team
            Profit by site | VERIFIED | Of costs, $7.00
            Margin for Leeds | VERIFIED | Of costs, $7.00
            Profit; site=Hull | VERIFIED | Of costs, $7.00
            Income statement for Support | VERIFIED | Of revenue, $300.00
            Earnings by team | VERIFIED | Of rent, $10.00
            Outgoings by site | VERIFIED | Of rent, $10.00
            Margin excluding Legal | VERIFIED | No model
            Costs as a percentage of revenue for Support | VERIFIED | No model
            Revenue by product | VERIFIED | No model
            """)
    void aProfitNeedsItsCosts(String question, Label label, String caveat) {
        String[] parts = question.split("; |=", -1);
        Question asked = Question.of(parts[0]).withPeriod("2026-01..2026-02");
        for (int index = 1; index < parts.length; index += 2) {
            asked = asked.where(parts[index], parts[index + 1]);
        }
        Answer answer = Harness.withoutModel(gate).ask(asked);
        assertThat(answer.label()).as(answer.sentence() + answer.caveats()).isEqualTo(label);
        assertThat(answer.caveats()).anyMatch(said -> said.contains(caveat));
    }

    @Test
    void soDoesOneMetricLessAnother() {
        Question leeds =
                Question.of("").withMetric("revenue").withPeriod("2026-01").where("site", "Leeds");
        Harness harness = Harness.withoutModel(gate);
        assertThat(harness.ask(leeds.withCalculation(Calculation.NONE.withLess("rent")))
                        .label())
                .isEqualTo(Label.CHECKED);
        assertThat(harness.ask(leeds.withCalculation(Calculation.NONE.withLess("costs")))
                        .label())
                .isEqualTo(Label.VERIFIED);
    }

    @Test
    void anExplanationPassesOverADimensionThatTheCostsLack() {
        Answer answer = Analyst.of(gate)
                .explain(Question.of("").withMetric("profit").withPeriod("2026-02"), null)
                .finding();
        assertThat(answer.label()).isEqualTo(Label.VERIFIED);
        assertThat(answer.caveats()).anyMatch(said -> said.contains("has no product, so the change is not split"));
    }

    @ParameterizedTest
    @CsvSource({"had the biggest increase in costs", "had the highest costs growth"})
    void theRowsWithNoChannelAreNoChannel(String words) {
        Analysis analysis = Analyst.of(gate)
                .ask(Question.of("Which channel " + words + " from January 2026 to February 2026?"))
                .orElseThrow();

        assertThat(analysis.finding().label()).isEqualTo(Label.VERIFIED);
        assertThat(analysis.finding().sentence()).doesNotContain("no value");
    }

    @Test
    void manyFiguresShareOneLookAtEachInput() {
        List<Binding> bindings = Stream.of(1, 2)
                .map(month -> LocalDate.of(2026, month, 1))
                .flatMap(day ->
                        Stream.of("profit", "margin").map(name -> Binding.of(name, new Period(day, day.plusMonths(1)))))
                .flatMap(whole ->
                        Stream.of("Leeds", "York").map(site -> whole.withWhere(Map.of("site", List.of(site)))))
                .toList();
        assertThat(looksForBlanks(bindings)).isEqualTo(2);
        assertThat(looksForBlanks(List.of(bindings.get(0).withWhere(Map.of()).withBy(List.of("site")))))
                .isZero();
    }

    private static long looksForBlanks(List<Binding> bindings) {
        List<String> queries = new ArrayList<>();
        try (Warehouse warehouse =
                new Warehouse(CountingEngine.of(database, queries), Duration.ofSeconds(60), 10_000)) {
            warehouse.inSnapshot(
                    changed -> new Calculations(new Snapshot(gate.registry(), warehouse, null)).verdicts(bindings));
        }
        return queries.stream()
                .filter(sql -> sql.matches("(?s).*site\\W* IS NULL.*"))
                .count();
    }
}
