package dev.tieout;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The status and period checks look at few rows where they can, and must find what a look at all would. */
class ShortcutsTest {
    private static final String REGISTRY = """
            version: 1
            tables:
              sale: {grain: sale, time: at, status: {column: status, counted: [paid]}}
            metrics: []
            """;
    private static final String SALES = """
            CREATE TABLE sale (id INTEGER PRIMARY KEY, at TEXT, status TEXT COLLATE NOCASE, amount INTEGER);
            WITH RECURSIVE n (i) AS (SELECT 0 UNION ALL SELECT i + 1 FROM n WHERE i < 2999)
            INSERT INTO sale SELECT i, datetime('2025-10-01', '+' || i || ' hours'), 'paid', 1 FROM n;
            UPDATE sale SET status = 'void' WHERE id = 900;
            UPDATE sale SET status = 'VOID' WHERE id = 901;
            UPDATE sale SET status = NULL WHERE id = 902;
            """;
    private static final String NOVEMBER = "at >= '2025-11-01' AND at < '2025-12-01'";

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            status = 'paid'                                        | ""
            status = 'paid' OR status IS NULL                      | status/too-wide
            status NOT GLOB 'v*'                                   | status/too-wide
            status = 'paid' AND at <> '2025-11-15 12:00:00'        | period/holes
            status = 'paid' AND at > '2025-11-01 00:00:00'         | period/too-short
            """)
    void oneRowInThousandsIsNoticed(String filter, String code, @TempDir Path folder) {
        Path file = Fixture.execute(folder.resolve("sales.db"), SALES);
        try (Gate gate = Fixture.open(Fixture.registry(folder, REGISTRY), file)) {
            Verdict verdict = gate.check(
                    Question.of("What did we sell?").withPeriod("2025-11"),
                    "SELECT SUM(amount) FROM sale WHERE (" + filter + ") AND " + NOVEMBER);

            assertThat(String.join(" ", Fixture.codes(verdict))).isEqualTo(code);
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            at >= '2025-11-01' AND at < '2025-12-01'                       | ""               | false
            at < '2025-12-01' AND amount > 0 AND at >= '2025-11-01'        | ""               | false
            at >= '2025-11-01' AND at <= '2025-11-30 23:59:59'             | ""               | true
            at >= '2025-11-01' AND at < '2025-11-30'                       | period/too-short | true
            at >= '2025-10-31' AND at < '2025-12-01'                       | period/too-long  | true
            at >= '2025-11-01' AND at < '2025-12-01 01:00:00'              | period/too-long  | true
            at >= '2025-11-01' AND at < '2025-12-01' AND at < '2025-11-20' | period/too-short | true
            at >= '2025-11-01' AND (at < '2025-12-01' OR amount = 1)       | period/too-long  | true
            at >= '2025-11-01' OR at < '2025-12-01'                        | period/too-long  | true
            """)
    void daysAreCountedUnlessTheFilterSpellsThePeriod(
            String filter, String code, boolean counted, @TempDir Path folder) {
        Path file = Fixture.execute(folder.resolve("sales.db"), SALES);
        try (Gate gate = Fixture.open(Fixture.registry(folder, REGISTRY), file)) {
            List<String> queries = Logged.queries(() -> {
                Verdict verdict = gate.check(
                        Question.of("What did we sell?").withPeriod("2025-11"),
                        "SELECT SUM(amount) FROM sale WHERE status = 'paid' AND (" + filter + ")");
                assertThat(String.join(" ", Fixture.codes(verdict))).isEqualTo(code);
            });

            assertThat(queries.stream().anyMatch(sql -> sql.contains("COUNT(t0.\"at\")")))
                    .isEqualTo(counted);
        }
    }
}
