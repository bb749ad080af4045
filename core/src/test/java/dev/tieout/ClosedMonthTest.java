package dev.tieout;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** How far the data covers a month whose last rows lie before its end. */
@Tag("quick")
class ClosedMonthTest {
    private static final String BOOKS = """
            CREATE TABLE gl (posted DATE, amount INTEGER);
            WITH n (d) AS (SELECT '2026-01-01' UNION ALL SELECT date(d, '1 day') FROM n WHERE d < '%s')
            INSERT INTO gl SELECT d, 1 FROM n WHERE %s
            """;
    private static final String REGISTRY = """
            version: 2
            calendar: {closed_through: %s}
            tables: {gl: {time: posted}}
            metrics:
              - name: sales
                owner: Finance
                definition: A flow.
                control_sql: SELECT SUM(amount) FROM gl WHERE posted >= :start AND posted < :end
              - name: cash
                owner: Finance
                kind: balance
                definition: A running total.
                control_sql: SELECT SUM(amount) FROM gl WHERE posted < :end
              - name: stock
                owner: Finance
                kind: balance
                definition: A snapshot.
                control_sql: SELECT SUM(amount) FROM gl WHERE posted = (SELECT MAX(posted) FROM gl WHERE posted < :end)
            """;

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            sales | 2026-06-28 | d <> '2026-05-31' | 2026-06-30 | false | in June 2026 were
            cash  | 2026-06-28 | d <> '2026-05-31' | 2026-06-30 | false | at 30 June 2026 was
            sales | 2026-06-28 | 1 | 2026-06-30 | true | 1 to 28 June 2026
            sales | 2026-06-05 | d >= '2026-03' OR substr(d, 9) = '02' | 2026-06-30 | true | 1 to 5 June 2026
            sales | 2026-06-20 | substr(d, 9) IN ('01', '10', '20') | 2026-07-31 | false | in June 2026 were
            stock | 2026-06-28 | 1 | 2026-06-30 | true | at 28 June 2026
            sales | 2026-06-28 | 1 | 2026-05-31 | true | 1 to 28 June 2026
            sales | 2026-06-20 | 1 | 2026-06-30 | true | 1 to 20 June 2026
            sales | 2026-06-15 | substr(d, 9) IN ('01', '15', '28') | 2026-06-30 | true | 1 to 15 June 2026
            sales | 2026-05-28 | 1 | 2026-06-30 | false | holds nothing for
            """)
    void closedBooksCoverTheMonthUnlessTheDataStopsShort(
            String metric,
            String last,
            String days,
            String closed,
            boolean provisional,
            String words,
            @TempDir Path folder) {
        try (Gate gate = Fixture.open(
                Fixture.registry(folder, REGISTRY.formatted(closed)),
                Fixture.execute(folder.resolve("books.db"), BOOKS.formatted(last, days)))) {
            Answer answer = Harness.withoutModel(gate)
                    .ask(Question.of("").withMetric(metric).withPeriod("2026-06"));
            assertThat(answer.sentence()).contains(words);
            assertThat(answer.provisional()).isEqualTo(provisional);
        }
    }
}
