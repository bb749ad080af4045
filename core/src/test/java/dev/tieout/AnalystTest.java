package dev.tieout;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.tieout.internal.analyst.Baseline;
import dev.tieout.registry.Period;
import dev.tieout.registry.Registry;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AnalystTest {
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

    @TempDir
    static Path folder;

    private static Gate gate;
    private static Analyst analyst;

    @BeforeAll
    static void open() {
        gate = Fixture.open(Fixture.registry(folder, REGISTRY), Fixture.execute(folder.resolve("shops.db"), WAREHOUSE));
        analyst = Analyst.of(gate);
    }

    @AfterAll
    static void close() {
        gate.close();
    }

    private static Analysis ask(String question) {
        return analyst.ask(Question.of(question)).orElseThrow();
    }

    private static List<Double> parts(Analysis analysis) {
        Analysis.Split split = analysis.explanation().splits().get(0);
        return Stream.of(split.volume(), split.rate(), split.mix())
                .map(part -> part == null ? null : part.doubleValue())
                .toList();
    }

    @Test
    void aChangeIsVolumeRateAndMix() {
        Analysis analysis = ask("Why did takings rise in October 2025?");

        // 10 more units at 20; the Dock's 20 units at 5 less and the Mill's 10 at 60 more; the rest.
        assertThat(parts(analysis)).containsExactly(200.0, 500.0, -100.0);
        assertThat(analysis.finding().label()).isEqualTo(Label.VERIFIED);
        assertThat(analysis.finding().sentence())
                .startsWith("Takings rose by $600.00 (+150.0%)")
                .contains("Mill moved it most (+$600.00)");
        assertThat(analysis.slices())
                .extracting(slice -> slice.reading().binding().metric())
                .contains("takings", "units");
    }

    @Test
    void aRatioThatMovesOnlyBecauseAGroupLeftIsAllMix() {
        assertThat(parts(analyst.explain(Question.of("").withMetric("price").withPeriod("2025-11"), "2025-09")))
                .containsExactly(null, 0.0, -10.0);
    }

    @Test
    void aFalsePremiseIsToldSo() {
        assertThat(ask("What caused the drop in takings from September to October 2025?")
                        .finding()
                        .sentence())
                .startsWith("It did not fall. Takings rose");
    }

    @Test
    void whatCannotBeSplitSaysWhy() {
        assertThat(ask("Why did units rise in October 2025?").finding().caveats())
                .anyMatch(caveat -> caveat.contains("no volume"));
        assertThat(ask("Why did takings rise in the Yard in March 2025?")
                        .finding()
                        .caveats())
                .anyMatch(caveat -> caveat.contains("has no percentage"));
        assertThat(ask("Why did price fall in the Mill in November 2025?")
                        .finding()
                        .caveats())
                .anyMatch(caveat -> caveat.contains("has no rows"));
        assertThat(ask("Why did takings rise in January 2025?").finding().label())
                .isEqualTo(Label.NOT_IN_DATA);
        assertThat(ask("Why did takings rise?").finding().label()).isEqualTo(Label.NEEDS_CLARIFICATION);
        assertThat(ask("Anything unusual in takings by month in March 2025?")
                        .finding()
                        .sentence())
                .contains("too few periods");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Why did weekend takings drop in October 2025?",
                "Why is the sky blue?",
                "Anything unusual in refunds in October 2025?",
                "Which clerk grew fastest in October 2025?",
                "What were takings in October 2025?"
            })
    void aWordLeftOverMeansNoAnalysis(String question) {
        assertThat(analyst.ask(Question.of(question))).isEmpty();
    }

    @Test
    void growthIsByPercentageOfAPositiveBase() {
        assertThat(ask("Which shop grew fastest in October 2025?").finding().sentence())
                .contains("shop Mill", "+200.0%");
        assertThat(ask("Which shop grew fastest in March 2025?").finding().caveats())
                .anyMatch(caveat -> caveat.endsWith("no percentage: Yard."));
    }

    @Test
    void anAnomalyComesWithItsCauseAndAStopWithItsDate() {
        Analysis analysis = ask("Anything unusual in Q4 2025?");

        assertThat(analysis.anomalies())
                .map(Analysis.Anomaly::sentence)
                .contains("Takings (shop Mill) has no rows after 1 October 2025.")
                .anyMatch(sentence -> sentence.startsWith("Takings was $1,000.00 for 1 to 31 October 2025, above")
                        && sentence.contains("Mill moved it most"));
        assertThat(analyst.anomalies(Question.of("").withMetric("takings").where("shop", "Dock"), "month")
                        .anomalies())
                .isEmpty();
    }

    @Test
    void threeUnusualPeriodsInARowMakeANewLevel() {
        List<BigDecimal> values = IntStream.of(10, 11, 9, 10, 30, 10, 11, 50, 51, 49, 50, 51, 90)
                .mapToObj(BigDecimal::valueOf)
                .toList();
        List<Period> days = IntStream.range(0, values.size())
                .mapToObj(day -> new Period(LocalDate.ofEpochDay(day), LocalDate.ofEpochDay(day + 1)))
                .toList();

        List<Analysis.Point> points = Baseline.score(days, new ArrayList<>(values));

        assertThat(points)
                .filteredOn(Analysis.Point::unusual)
                .map(point -> point.value().intValue())
                .containsExactly(30, 50, 51, 49, 90);
    }

    @Test
    void aBriefingIsOfTheLatestWholeWeek() {
        Analysis briefing = Analyst.of(Fixture.EVERREST.gate()).briefing(null);
        Verdict orders = Fixture.EVERREST
                .gate()
                .control(Fixture.EVERREST.gate().read(Question.of("Orders from 22 to 28 June 2026")));

        assertThat(briefing.finding().sentence()).startsWith("The week of 22 to 28 June 2026");
        assertThat(briefing.movements())
                .hasSize(5)
                .allMatch(movement -> movement.before() != null && movement.average() != null);
        assertThat(briefing.movements().get(2).after())
                .isEqualTo(orders.rows().values().get(0).get(0));
    }

    @Test
    void adventureWorksComesOutOfPlainQuestions() throws IOException {
        Path shared = Path.of("../../shared/adventureworks");
        assumeTrue(Files.isDirectory(shared), "Skipped: the AdventureWorks data is not beside the project.");
        Path copy = Files.write(folder.resolve("bikes.db"), Files.readAllBytes(shared.resolve("adventureworks.db")));
        try (Gate bikes = Gate.open(Registry.load(shared.resolve("registry.yaml")), copy.toString())) {
            Function<String, Analysis> asked =
                    question -> Analyst.of(bikes).ask(Question.of(question)).orElseThrow();
            assertThat(asked.apply("Why did margin drop in the Northwest in Q2 2023?")
                            .finding()
                            .sentence())
                    .contains(
                            "fell by $150,905.20",
                            "Mountain Bikes moved it most (-$166,668.81)",
                            "volume +$240,225.16, rate -$255,589.82 and mix -$135,540.54");
            assertThat(asked.apply("Which category grew fastest in 2024?")
                            .finding()
                            .sentence())
                    .contains("Accessories", "+574.8%");
            assertThat(asked.apply("Anything unusual last quarter?").finding().sentence())
                    .contains("(channel Reseller) has no rows after 30 April 2025", "Margin percent was", "mix +");
            assertThat(asked.apply("How was the week of 2025-06-23?").finding().sentence())
                    .contains("$12,388.45", "$6,879.45", "units 504", "orders 211");

            Fixture.execute(copy, """
                    UPDATE SalesOrderDetail SET LineTotal = LineTotal - 0.25 * OrderQty * UnitPrice WHERE SalesOrderDetailID IN
                    (SELECT line_id FROM sales_lines WHERE category = 'Bikes' AND territory = 'Northwest' AND order_date LIKE '2024-05%')
                    """);

            assertThat(asked.apply("Why did margin drop in the Northwest in May 2024?")
                            .finding()
                            .sentence())
                    .contains("Bikes moved it most");
            assertThat(asked.apply("Anything unusual in margin percent in the Northwest in May 2024?")
                            .finding()
                            .sentence())
                    .contains("was -2", "below the usual", "Bikes moved it most");
        }
    }
}
