package dev.tieout;

import static dev.tieout.SmallBooks.rows;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** One table holds actual figures of 100 a month to November, and a budget of 110 a month from March to December. */
class ScenariosTest {
    private static final String SQL = """
            CREATE TABLE scenarios (id INTEGER PRIMARY KEY, code TEXT);
            INSERT INTO scenarios VALUES (1, 'A'), (2, 'B');
            CREATE TABLE facts (month TEXT, id INTEGER REFERENCES scenarios (id), scenario TEXT, kind TEXT,
              amount INTEGER, actual INTEGER, budget INTEGER);
            WITH RECURSIVE months(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM months WHERE n < 12)
            INSERT INTO facts
              SELECT printf('2025-%02d-01', n), 1, 'A', 'Actual', 100, 100, NULL FROM months WHERE n < 12 UNION ALL
              SELECT printf('2025-%02d-01', n), 2, 'B', 'Budget', 110, 0, 110 FROM months WHERE n > 2""";
    private static final String REGISTRY = """
            version: 2
            tables: {facts: {time: month}}
            metrics:
              - name: revenue
                owner: Finance
                definition: Sales.
                plans: {budget: planned}
                control_sql: SELECT %s month >= :start AND month < :end
              - name: planned
                owner: Finance
                definition: Planned sales.
                control_sql: SELECT %s month >= :start AND month < :end
            """;

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SUM(amount) FROM facts WHERE scenario = 'A' AND",
                "SUM(amount) FROM facts WHERE kind = 'Actual' AND",
                "SUM(amount) FROM facts f JOIN scenarios s ON s.id = f.id WHERE s.code = 'A' AND",
                "SUM(CASE WHEN scenario = 'A' THEN amount ELSE 0 END) FROM facts WHERE",
                "SUM(actual) FROM facts WHERE"
            })
    void eachScenarioCoversOnlyItsOwnMonths(String actual, @TempDir Path folder) {
        String budget = actual.replace("'A'", "'B'").replace("Actual", "Budget").replace("actual", "budget");
        try (Gate gate = Fixture.open(
                Fixture.registry(folder, REGISTRY.formatted(actual, budget)),
                Fixture.execute(folder.resolve("facts.db"), SQL))) {
            Harness harness = Harness.withoutModel(gate);

            assertThat(rows(harness.ask(Question.of("Revenue vs budget in Q2 2025"))))
                    .containsExactly("300 330 -30 -9.09 unfavourable");
            assertThat(rows(harness.ask(Question.of("Revenue vs budget in Q1 2025"))))
                    .containsExactly("300 110 - - -");
            assertThat(rows(harness.ask(Question.of("Revenue vs budget from March to December 2025"))))
                    .containsExactly("900 1100 - - -");
            assertThat(rows(harness.ask(Question.of("Average monthly revenue vs budget in Q1 2025"))))
                    .containsExactly("300 3 100 110 - - -");
            assertThat(harness.ask(Question.of("Revenue in December 2025")).label())
                    .isEqualTo(Label.NOT_IN_DATA);
        }
    }
}
