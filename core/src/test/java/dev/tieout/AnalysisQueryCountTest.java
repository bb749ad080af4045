package dev.tieout;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tieout.registry.Registry;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** How many queries an analysis or a calculation takes, with every check on. */
class AnalysisQueryCountTest {
    /** Ten cities sell each day of two years, and are planned by the month. */
    private static final String BOOKS = """
            CREATE TABLE sales (id INTEGER PRIMARY KEY, day TEXT, city TEXT, team TEXT, amount INTEGER);
            CREATE INDEX sales_by_day ON sales (day);
            WITH n (i) AS (SELECT 0 UNION ALL SELECT i + 1 FROM n WHERE i < 14619)
            INSERT INTO sales SELECT i, date('2024-01-01', (i / 20) || ' days'), 'City ' || (i % 10),
              'Team ' || (i / 10 % 2), 100 FROM n;
            CREATE TABLE cities (name TEXT PRIMARY KEY);
            INSERT INTO cities SELECT DISTINCT city FROM sales;
            CREATE TABLE budget (month TEXT, city TEXT, amount INTEGER);
            INSERT INTO budget SELECT date(day, 'start of month'), city, SUM(amount) FROM sales GROUP BY 1, 2;
            """;
    /** Each of the first cities has a month of its own in which one team sells nine times as much. */
    private static final String PEAKS = """
            UPDATE sales SET amount = 900 WHERE team = 'Team 0' AND id %% 10 < %d
              AND day LIKE '2025-0' || (id %% 10 + 1) || '%%';
            """;

    private static final String REGISTRY = """
            version: 2
            tables:
              sales: {time: day, references: {city: cities.name}}
              budget: {time: month, time_grain: month, references: {city: cities.name}}
            dimensions:
              city: {column: cities.name}
              team: {column: sales.team}
            metrics:
              - {name: revenue, owner: Finance, unit: USD, definition: All sales., plans: {budget: revenue_budget},
                 control_sql: "SELECT SUM(amount) FROM sales WHERE day >= :start AND day < :end"}
              - {name: revenue_budget, owner: Finance, unit: USD, definition: The plan.,
                 control_sql: "SELECT SUM(amount) FROM budget WHERE month >= :start AND month < :end"}
              - {name: ticket, owner: Finance, unit: USD, definition: The mean sale.,
                 control_sql: "SELECT AVG(amount) FROM sales WHERE day >= :start AND day < :end"}
              - {name: cash, kind: balance, owner: Finance, unit: USD, definition: All sales so far.,
                 control_sql: "SELECT SUM(amount) FROM sales WHERE day < :end"}
            """;

    @TempDir
    Path folder;

    private record Counted<T>(T result, int queries) {}

    /** From a new gate, as a new process would. */
    private <T> Counted<T> count(String name, String changes, Function<Gate, T> work) {
        Registry registry = Fixture.registry(folder, REGISTRY);
        List<String> queries = new ArrayList<>();
        try (Gate gate =
                CountingEngine.gate(registry, Fixture.execute(folder.resolve(name), BOOKS + changes), queries)) {
            return new Counted<>(work.apply(gate), queries.size());
        }
    }

    private static Function<Gate, Analysis> asking(String question) {
        return gate -> Analyst.of(gate).ask(Question.of(question)).orElseThrow();
    }

    @ParameterizedTest
    @ValueSource(strings = {"revenue", "ticket", "cash", "revenue against budget"})
    void moreAnomaliesTakeNoMoreQueries(String figure) {
        String question = "Which months were unusual for " + figure + " by city?";
        Counted<Analysis> few = count("few.db", PEAKS.formatted(2), asking(question));
        Counted<Analysis> many = count("many.db", PEAKS.formatted(9), asking(question));

        assertThat(many.result().finding().label()).isEqualTo(Label.VERIFIED);
        assertThat(many.result().anomalies())
                .hasSizeGreaterThan(few.result().anomalies().size() + 4);
        assertThat(many.queries()).isLessThanOrEqualTo(few.queries());
    }

    @Test
    void aBriefingTakesNoMoreQueriesForMoreGroupsThatStopped() {
        String stop = "DELETE FROM sales WHERE id %% 10 < %d AND day > '2025-12-1' || (id %% 10);";
        Function<Gate, Analysis> briefing = gate -> Analyst.of(gate).briefing(null);
        Counted<Analysis> few = count("few.db", stop.formatted(2), briefing);
        Counted<Analysis> many = count("many.db", stop.formatted(7), briefing);

        assertThat(many.result().anomalies())
                .extracting(Analysis.Anomaly::sentence)
                .contains(
                        "Revenue for City 0 has no rows after 10 December 2025.",
                        "Revenue for City 6 has no rows after 16 December 2025.");
        assertThat(many.queries()).isLessThanOrEqualTo(few.queries());
    }

    @Test
    void aVarianceTakesNoMoreQueriesForMoreMonths() {
        Counted<Verdict> few = count("few.db", "", variance("2025-01..2025-03"));
        Counted<Verdict> many = count("many.db", "", variance("2025"));

        assertThat(many.result().label()).isEqualTo(Label.VERIFIED);
        assertThat(many.queries()).isLessThanOrEqualTo(few.queries() + 1);
    }

    private static Function<Gate, Verdict> variance(String period) {
        Question question =
                Question.of("Revenue against budget by month and city").withPeriod(period);
        return gate -> gate.control(gate.read(question));
    }
}
