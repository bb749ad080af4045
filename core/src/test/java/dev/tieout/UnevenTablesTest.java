package dev.tieout;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Two tables whose rows start a year apart, so that a day's place in one is another day's in the other. */
class UnevenTablesTest {
    private static final String SALES = """
            CREATE TABLE store_sales (id INTEGER PRIMARY KEY, sold_on TEXT, amount REAL);
            CREATE TABLE web_sales (id INTEGER PRIMARY KEY, sold_on TEXT, amount REAL);
            WITH days (n) AS (SELECT 0 UNION ALL SELECT n + 1 FROM days WHERE n < 500)
            INSERT INTO store_sales SELECT n, date('2025-01-01', n || ' days'), n FROM days;
            INSERT INTO web_sales SELECT * FROM store_sales WHERE sold_on >= '2026-01-01'
            """;
    private static final String REGISTRY = """
            tables:
              store_sales: {key: id, time: sold_on}
              web_sales: {key: id, time: sold_on}
            metrics: []
            """;

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({
        "web_sales, store_sales, 2026, PASS",
        "store_sales, web_sales, 2026, PASS",
        "web_sales, store_sales, 2025, FAIL"
    })
    void partsOfAPeriodAreMatchedByDate(String first, String second, int secondsYear, Check.Outcome outcome) {
        String sql = "SELECT SUM(amount) FROM (SELECT amount FROM " + first
                + " WHERE sold_on BETWEEN '2026-03-01' AND '2026-03-15' UNION ALL SELECT amount FROM " + second
                + " WHERE sold_on BETWEEN '" + secondsYear + "-03-16' AND '" + secondsYear + "-03-31')";
        Path database = Fixture.execute(folder.resolve("sales.db"), SALES);
        try (Gate gate = Fixture.open(Fixture.registry(folder, REGISTRY), database)) {
            Verdict verdict = gate.check(Question.of("What was the amount in March 2026?"), sql);
            assertThat(Fixture.check(verdict, "period").outcome())
                    .as(verdict.feedback())
                    .isEqualTo(outcome);
        }
    }
}
