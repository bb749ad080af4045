package dev.tieout;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A copy of a group's only row leaves its ratio as it was, whether a query takes the copy or not. */
class RatioProbesTest {
    private static final String BOOKS = """
            CREATE TABLE sales (id INTEGER PRIMARY KEY, day TEXT, city TEXT, amount REAL, units INTEGER);
            INSERT INTO sales VALUES (1, '2025-03-01', 'Hull', 30, 1), (2, '2025-03-09', 'York', 50, 2),
              (3, '2025-03-17', 'York', 80, 3), (4, '2025-03-31', 'York', 20, 4);
            """;
    private static final String REGISTRY = """
            version: 2
            tables:
              sales: {time: day}
            dimensions:
              city: {column: sales.city}
            metrics:
              - {name: ticket, owner: F, definition: Mean., control_sql: "SELECT AVG(amount) %1$s"}
              - {name: takings, owner: F, definition: Sum., control_sql: "SELECT SUM(amount) %1$s"}
              - {name: visits, owner: F, definition: Count., control_sql: "SELECT COUNT(*) %1$s"}
              - {name: spend, owner: F, definition: Both., formula: takings / visits}
            """.formatted("FROM sales WHERE day >= :start AND day < :end");

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ticket | AND units < 6 | reconciliation/probe
            spend  | AND units < 6 | reconciliation/probe
            ticket | ''            | ''
            spend  | ''            | ''
            """)
    void aFilterThatTheDefinitionLacksIsFound(String metric, String filter, String code, @TempDir Path folder) {
        Path database = Fixture.execute(folder.resolve("books.db"), BOOKS);
        try (Gate gate = Gate.open(Fixture.registry(folder, REGISTRY), database.toString())) {
            Verdict verdict = gate.check(
                    Question.of(metric + " by city in March 2025"),
                    "SELECT city, SUM(amount) / COUNT(*) FROM sales WHERE day >= '2025-03-01' AND day < '2025-04-01' "
                            + filter + " GROUP BY city");

            assertThat(String.join(" ", Fixture.codes(verdict))).isEqualTo(code);
            assertThat(verdict.label()).isEqualTo(code.isEmpty() ? Label.VERIFIED : Label.REJECTED);
        }
    }
}
