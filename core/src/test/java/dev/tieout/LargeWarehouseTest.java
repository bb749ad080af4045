package dev.tieout;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.tieout.registry.Period;
import dev.tieout.registry.Registry;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What one question reads of a large table among many, and that the checks still find what they should there. */
class LargeWarehouseTest {
    private static final int OTHER_TABLES = 100;
    private static final String MARCH = "day >= '2025-03-01' AND day < '2025-04-01'";
    /** The one void sale lies in March, far beyond the first rows. The only drafts are among those. */
    private static final String BOOKS = """
            CREATE TABLE shops (shop_id INTEGER PRIMARY KEY, city TEXT);
            INSERT INTO shops VALUES (1, 'Leeds');
            CREATE TABLE sales (id INTEGER PRIMARY KEY, shop_id INTEGER REFERENCES shops, day TEXT, status TEXT,
              amount INTEGER, tip INTEGER);
            WITH n (i) AS (SELECT 0 UNION ALL SELECT i + 1 FROM n WHERE i < 109999)
            INSERT INTO sales SELECT i, 1, date('2024-01-01', (i / 200) || ' days'),
              CASE WHEN i < 9 THEN 'draft' WHEN i = 86000 THEN 'void' ELSE 'paid' END, i % 7, 1 FROM n;
            CREATE INDEX sales_by_day ON sales (day);
            CREATE TABLE postings (journal INTEGER, day TEXT, amount INTEGER);
            INSERT INTO postings VALUES (1, '2025-01-05', 5), (1, '2025-01-05', -5), (2, '2025-02-09', 3),
              (2, '2025-03-02', -3), (3, '2025-06-30', 0), (4, '2024-12-30', 0), (5, '2025-07-02', 0);
            """;

    private static final String METRICS = """
            metrics:
              - name: revenue
                owner: Finance
                definition: Paid sales.
                control_sql: SELECT SUM(amount) FROM sales WHERE status = 'paid' AND day >= :start AND day < :end
              - name: entries
                owner: Finance
                definition: Postings.
                control_sql: SELECT COUNT(*) FROM postings WHERE day >= :start AND day < :end
            """;

    @TempDir
    private static Path folder;

    private static Path database;

    @BeforeAll
    static void build() {
        database = Fixture.execute(
                folder.resolve("books.db"),
                BOOKS
                        + others("CREATE TABLE other%d (id INTEGER PRIMARY KEY, day TEXT, first_reading INTEGER,"
                                + " second_reading INTEGER, remark TEXT);"));
    }

    private static String others(String format) {
        return IntStream.range(0, OTHER_TABLES).mapToObj(format::formatted).collect(Collectors.joining("\n", "", "\n"));
    }

    private static Gate open(String ties) {
        Registry registry = Fixture.registry(
                folder,
                "version: 2\ntables:\n" + others("  other%d: {time: day}")
                        + "  sales: {time: day, status: {column: status, counted: [paid]}}\n  postings: {time: day}\n"
                        + METRICS + ties);
        return Gate.open(registry, database.toString());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            What was revenue in March 2025?           | SUM(amount) | status = 'paid'                 | VERIFIED
            What was the top tip of sales in March 2025? | MAX(tip) | status NOT IN ('void', 'draft') | CHECKED
            """)
    void aCheckReadsOnlyItsOwnTableAndDays(String text, String figure, String filter, Label label) {
        try (Gate gate = open("")) {
            List<String> queries = Logged.queries(() -> {
                Reading reading = gate.read(Question.of(text));
                gate.provenance(reading);
                assertThat(gate.check(reading, "SELECT " + figure + " FROM sales WHERE " + filter + " AND " + MARCH)
                                .label())
                        .isEqualTo(label);
            });

            assertThat(queries).isNotEmpty().noneMatch(sql -> sql.contains("other") || sql.contains("postings"));
            assertThat(queries)
                    .allMatch(
                            sql -> sql.matches("(?s).*(?:day\"? +>= |LIMIT \\d{4,}|LIMIT \\d$|unlikely).*"),
                            "is bounded");
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            What was revenue in March 2025?                   | status <> 'draft' | status/too-wide
            What was the top tip of sales in March 2025?       | status <> 'draft' | status/too-wide
            What was the top tip of sales in March 2025?       | status <> 'void'  | status/too-wide
            What was the top tip of void sales in March 2025?  | status = 'paid'   | status/not-as-asked
            What was the top tip of draft sales in March 2025? | status = 'paid'   | status/not-as-asked
            """)
    void aRareStatusIsStillSeen(String text, String filter, String code) {
        try (Gate gate = open("")) {
            Verdict verdict =
                    gate.check(Question.of(text), "SELECT MAX(tip) FROM sales WHERE " + filter + " AND " + MARCH);

            assertThat(verdict.checks()).extracting(Check::code).contains(code);
        }
    }

    private static Gate openWithRounding() {
        return Gate.open(
                Fixture.registry(
                        folder, """
                version: 2
                tables:
                  sales: {time: day, entities: {waiter: tip}, status: {column: status, counted: [paid]}}
                dimensions:
                  city: {column: shops.city}
                metrics:
                  - {name: fees, owner: F, definition: Fees., control_sql: "SELECT ROUND(SUM(amount) / 9.0, 2) %1$s"}
                  - {name: tips, owner: F, definition: Tips., control_sql: "SELECT ROUND(SUM(tip) / 9.0, 2) %1$s"}
                  - {name: extras, owner: F, definition: Both., formula: fees + tips}
                """.formatted("FROM sales WHERE status = 'paid' AND day >= :start AND day < :end")),
                database.toString());
    }

    private static Verdict check(Gate gate, String metric, String by, String figure) {
        return gate.check(
                Question.of(metric + (by.isEmpty() ? "" : " by " + by) + " in March 2025"),
                "SELECT " + (by.isEmpty() ? "" : by + ", ") + figure + " FROM sales JOIN shops USING (shop_id)"
                        + " WHERE status = 'paid' AND " + MARCH + (by.isEmpty() ? "" : " GROUP BY " + by));
    }

    /** They are the query, its probes, the control with its probes, the control as signed or in total, and the amounts. */
    @ParameterizedTest
    @ValueSource(strings = {"", "city"})
    void aCheckReadsItsPeriodFiveTimes(String by) {
        try (Gate gate = openWithRounding()) {
            List<String> queries = Logged.queries(() -> assertThat(
                            check(gate, "fees", by, "SUM(amount) / 9.0").label())
                    .isEqualTo(Label.VERIFIED));

            assertThat(queries)
                    .filteredOn(sql -> sql.contains("sales"))
                    .filteredOn(sql ->
                            !sql.matches("(?s).*(?:LIMIT \\d{4,}|LIMIT \\d$|SELECT M(?:IN|AX)|VALUES|unlikely).*"))
                    .hasSize(5);
            assertThat(queries).noneMatch(sql -> sql.matches("(?s).*\"sales\" t0 WHERE.*GROUP BY.*"));
        }
    }

    /** March has 6,199 paid sales of 18,592, and each has a tip of 1. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            fees   | ''   | SUM(amount) / 9.0            | 2065.78 | ''
            fees   | city | SUM(amount) / 9.0            | 2065.78 | ''
            extras | ''   | SUM(amount + tip) / 9.0      | 2754.56 | ''
            fees   | ''   | SUM(amount) / 9.0 + 1        | 2065.78 | reconciliation/mismatch
            fees   | city | SUM(amount) / 9.0 + 1        | 2065.78 | reconciliation/mismatch
            tips   | ''   | (6199 + 0 * SUM(tip)) / 9.0  | 688.78  | reconciliation/probe
            tips   | city | (6199 + 0 * SUM(tip)) / 9.0  | 688.78  | reconciliation/probe
            """)
    void oneRunGivesTheControlAndItsProbes(String metric, String by, String figure, double control, String code) {
        try (Gate gate = openWithRounding()) {
            Verdict verdict = check(gate, metric, by, figure);
            List<?> row = Objects.requireNonNull(verdict.controlRows()).values().get(0);

            assertThat(String.join(" ", Fixture.codes(verdict))).isEqualTo(code);
            assertThat((BigDecimal) row.get(row.size() - 1))
                    .isCloseTo(BigDecimal.valueOf(control), within(new BigDecimal("0.005")));
        }
    }

    @Test
    void thePromptHoldsTheTablesThatAQuestionNeedsAmongOthers() {
        try (Gate gate = open("")) {
            String bound = gate.describeSchema(gate.read(Question.of("What was revenue in March 2025?")));
            String unbound = gate.describeSchema(gate.read(Question.of("What was the top tip in March 2025?")));

            assertThat(bound)
                    .contains("TABLE sales", "TABLE shops", "-- over 100000 rows")
                    .hasSizeLessThan(3_000);
            assertThat(bound.indexOf("TABLE other")).isBetween(0, bound.indexOf("TABLE sales"));
            assertThat(unbound)
                    .contains("TABLE sales", "TABLE shops", "other99")
                    .hasSizeLessThan(4_500);
        }
    }

    @Test
    void amongManyTablesOnlyThoseThatAQuestionTouchesMustFit() {
        String tables = "tables:\n" + others("  other%d: {time: day}");
        Question revenue = Question.of("").withMetric("revenue").withPeriod("2025-03");
        try (Gate gate = Gate.open(
                Fixture.registry(folder, tables + "  postings: {time: dya}\n" + METRICS), database.toString())) {
            assertThat(gate.read(revenue).control()).isNotNull();
            assertThatThrownBy(() -> gate.read(revenue.withMetric("entries"))).hasMessageContaining("no column dya");
        }
        try (Gate gate =
                Gate.open(Fixture.registry(folder, tables + "  slaes: {time: day}\n" + METRICS), database.toString())) {
            assertThatThrownBy(() -> gate.read(revenue)).hasMessageContaining("no table slaes");
        }
    }

    private static String tie(String groups) {
        return """
                ties:
                  - name: journals balance
                    guards: [entries]
                    no_rows: |
                      SELECT journal FROM postings WHERE day >= :start AND day < :end
                      GROUP BY %s
                """.formatted(groups);
    }

    private static List<Binding> months() {
        return IntStream.range(0, 3)
                .mapToObj(LocalDate.of(2025, 1, 1)::plusMonths)
                .map(start -> Binding.of("entries", new Period(start, start.plusMonths(1))))
                .toList();
    }

    @Test
    void aTieThatHoldsRunsOnceForManyPeriods() {
        try (Gate gate = open(tie("journal, day HAVING SUM(amount) > 99"))) {
            List<String> queries = Logged.queries(
                    () -> assertThat(gate.figures(months())).allMatch(verdict -> verdict.label() == Label.VERIFIED));

            assertThat(queries).filteredOn(sql -> sql.contains("> 99")).hasSize(1);
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            journal HAVING SUM(amount) <> 0
            journal, day HAVING SUM(amount) <> 0
            """)
    void aTieFailsForJustItsOwnPeriodsEvenWhereTheyCancel(String groups) {
        try (Gate gate = open(tie(groups))) {
            assertThat(gate.figures(months()))
                    .extracting(verdict -> verdict.label() == Label.VERIFIED)
                    .containsExactly(true, false, false);
        }
    }
}
