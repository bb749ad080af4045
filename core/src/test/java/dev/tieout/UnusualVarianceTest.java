package dev.tieout;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Unusual variances from a plan. */
class UnusualVarianceTest {
    private static final String REGISTRY = """
            version: 2
            tables:
              costs: {time: day, references: {office: offices.name}}
              budget: {time: month, time_grain: month, references: {office: offices.name}}
            dimensions:
              office: {column: offices.name}
              supplier: {column: costs.supplier}
            metrics:
              - {name: spend, owner: Finance, unit: USD, definition: All costs., plans: {budget: spend_budget},
                 control_sql: "SELECT SUM(amount) FROM costs WHERE day >= :start AND day < :end"}
              - {name: spend_budget, owner: Finance, unit: USD, definition: The plan.,
                 control_sql: "SELECT SUM(amount) FROM budget WHERE month >= :start AND month < :end"}
            """;
    /**
     * Two offices spend 100 a day, and the East is always 500 over its budget. A move in July 2025 was planned, and the
     * West's repairs in October were not. December is 5 off. Nothing was planned for 2024, and January 2026 has begun.
     */
    private static final String WAREHOUSE = """
            CREATE TABLE offices (name TEXT PRIMARY KEY);
            INSERT INTO offices VALUES ('East'), ('West');
            CREATE TABLE costs (day TEXT, office TEXT, supplier TEXT, amount INTEGER);
            WITH days (day) AS (SELECT '2024-10-01' UNION ALL SELECT date(day, '+1 day') FROM days WHERE day < '2026-01-31')
            INSERT INTO costs SELECT day, name, name || ' Ltd', 100 FROM days, offices;
            INSERT INTO costs VALUES ('2025-07-15', 'East', 'East Ltd', 9000);
            CREATE TABLE budget (month TEXT, office TEXT, amount INTEGER);
            INSERT INTO budget SELECT date(day, 'start of month'), office, SUM(amount) - IIF(office = 'East', 500, 0)
              FROM costs WHERE day >= '2025-01-01' GROUP BY 1, 2;
            INSERT INTO costs VALUES ('2025-10-15', 'West', 'West Ltd', 400), ('2025-12-15', 'West', 'West Ltd', 5);
            DELETE FROM costs WHERE day > '2026-01-09';
            """;

    private static final Question AGAINST_BUDGET = Question.of("")
            .withMetric("spend")
            .withCalculation(Calculation.NONE.withPlan(new Calculation.Plan("budget", false)));

    private static Gate gate;

    @BeforeAll
    static void open(@TempDir Path folder) {
        gate = Fixture.open(Fixture.registry(folder, REGISTRY), Fixture.execute(folder.resolve("costs.db"), WAREHOUSE));
    }

    @AfterAll
    static void close() {
        gate.close();
    }

    private static Analysis ask(String question) {
        return Analyst.of(gate).ask(Question.of(question)).orElseThrow();
    }

    @Test
    void onlyWhatWasNotPlannedIsUnusualAndItsCauseIsNotTheUsualOverspend() {
        Analysis analysis = ask("Which months were unusual for spend against budget?");

        assertThat(analysis.finding().label()).isEqualTo(Label.VERIFIED);
        assertThat(analysis.anomalies())
                .extracting(Analysis.Anomaly::sentence)
                .containsExactly(
                        "Spend had a variance from budget of +$900.00 in October 2025, above the usual +$500.00."
                                + " Against the variance in September 2025, by office, West moved it most (+$400.00).");
    }

    @Test
    void aPlannedPeakIsStillUnusualByItself() {
        assertThat(ask("Which months were unusual for spend?")
                        .anomalies()
                        .get(0)
                        .sentence())
                .startsWith("Spend was $15,200.00 in July 2025");
    }

    @Test
    void itTakesAMetricAndAPlanWithNoWordsAndNoPeriod() {
        assertThat(Analyst.of(gate)
                        .anomalies(AGAINST_BUDGET, null)
                        .series()
                        .get(0)
                        .points())
                .hasSize(12);
    }

    @Test
    void whatWasNeverPlannedIsNotCalledUsual() {
        assertThat(ask("Anything unusual in spend against budget in 2024?")
                        .finding()
                        .label())
                .isEqualTo(Label.NOT_IN_DATA);
        assertThat(Analyst.of(gate)
                        .anomalies(AGAINST_BUDGET.by("supplier"), null)
                        .finding()
                        .sentence())
                .isEqualTo("No month has both a figure and a plan for spend by supplier against budget.");
    }
}
