package dev.tieout;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tieout.internal.gate.Snapshot;
import dev.tieout.internal.gate.VerdictWriter;
import dev.tieout.internal.warehouse.Engine;
import dev.tieout.internal.warehouse.Warehouse;
import dev.tieout.registry.Period;
import dev.tieout.registry.Registry;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.Duration;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** How many queries a figure takes, and which rows they read, with every check on. */
class QueryCountTest {
    private static final LocalDate FIRST_MONTH = LocalDate.of(2025, 1, 1);
    private static final String BOOKS = """
            CREATE TABLE sales (id INTEGER, day TEXT, team TEXT, city TEXT, customer TEXT, cur TEXT, amount INTEGER);
            CREATE INDEX sales_by_day ON sales (day);
            WITH n (i) AS (SELECT 0 UNION ALL SELECT i + 1 FROM n WHERE i < 5999)
            INSERT INTO sales SELECT i, date('2024-12-01', (i % 600) || ' days'), 'Team ' || (i / 600 % 2),
              'City ' || (i / 7 % 40), 'Customer ' || i, 'USD', i FROM n;
            CREATE TABLE fx (cur TEXT, month TEXT, rate INTEGER);
            INSERT INTO fx SELECT DISTINCT cur, substr(day, 1, 7), 2 FROM sales;
            CREATE TABLE visits (day TEXT);
            """;
    private static final String REGISTRY = """
            tables:
              sales: {key: id, time: day}
              visits: {time: day}
            dimensions:
              team: {column: sales.team}
              city: {column: sales.city}
              customer: {column: sales.customer}
            metrics:
              - name: revenue
                owner: Finance
                definition: Sales at each month's rate.
                control_sql: |
                  SELECT SUM(amount * rate) FROM sales s JOIN fx ON fx.cur = s.cur AND month = substr(day, 1, 7)
                  WHERE day >= :start AND day < :end
              - name: buyers
                owner: Finance
                definition: Different customers.
                control_sql: SELECT COUNT(DISTINCT customer) FROM sales WHERE day >= :start AND day < :end
              - name: cash
                owner: Finance
                kind: balance
                definition: All sales so far.
                control_sql: SELECT SUM(amount) FROM sales WHERE day < :end
              - name: bank
                owner: Finance
                kind: balance
                definition: All sales so far, at the closing rate.
                control_sql: |
                  SELECT SUM(amount * rate) FROM sales s
                  JOIN fx ON fx.cur = s.cur AND month = substr(date(:end, '-1 day'), 1, 7) WHERE day < :end
            """;

    private static Registry registry;
    private static Path database;

    private final List<String> queries = new ArrayList<>();

    @BeforeAll
    static void build(@TempDir Path folder) {
        registry = Fixture.registry(folder, REGISTRY);
        database = Fixture.execute(folder.resolve("books.db"), BOOKS);
    }

    /** Answers from a new connection, as a new process would, and keeps the queries. */
    private List<Verdict> answer(List<Binding> bindings) {
        List<Verdict> verdicts = verdicts(database, bindings);
        assertThat(verdicts).allMatch(verdict -> verdict.label() == Label.VERIFIED);
        return verdicts;
    }

    private List<Verdict> verdicts(Path books, List<Binding> bindings) {
        Engine counting = CountingEngine.of(books, queries);
        queries.clear();
        try (Warehouse warehouse = new Warehouse(counting, Duration.ofSeconds(60), 10_000)) {
            Snapshot snapshot = new Snapshot(registry, warehouse, null);
            return warehouse.inSnapshot(changed -> snapshot.together(
                    bindings.size() > 1 ? bindings : List.of(),
                    () -> bindings.stream()
                            .map(binding -> snapshot.reader().bound(Question.of(""), binding, List.of()))
                            .map(reading -> VerdictWriter.ofControl(snapshot, reading))
                            .toList()));
        }
    }

    private int count(List<Binding> bindings) {
        answer(bindings);
        return queries.size();
    }

    private static Binding months(String metric, int from, int count) {
        return Binding.of(metric, new Period(FIRST_MONTH.plusMonths(from), FIRST_MONTH.plusMonths(from + count)));
    }

    @ParameterizedTest
    @CsvSource({
        "revenue, team, city",
        "revenue, quarter, week",
        "revenue, month, day",
        "buyers, team, city",
        "buyers, quarter, day",
        "cash, team, city",
        "cash, quarter, day",
        "bank, team, city",
        "bank, quarter, day"
    })
    void moreGroupsOrWeeksTakeNoMoreQueries(String metric, String few, String many) {
        Binding year = months(metric, 0, 12);

        assertThat(count(List.of(year.withBy(List.of(many)))))
                .isLessThanOrEqualTo(count(List.of(year.withBy(List.of(few)))));
    }

    @ParameterizedTest
    @CsvSource({"revenue", "buyers", "cash", "bank"})
    void moreBindingsTakeNoMoreQueriesAndGiveWhatEachDoesAlone(String metric) {
        List<Binding> many = grid(metric, 12, 20);
        int forFew = count(grid(metric, 6, 2));
        List<Verdict> together = answer(many);

        assertThat(queries).hasSizeLessThanOrEqualTo(forFew);
        for (int index : List.of(0, 57, 239)) {
            assertThat(together.get(index).rows())
                    .isEqualTo(answer(List.of(many.get(index))).get(0).rows());
        }
    }

    private static List<Binding> grid(String metric, int months, int cities) {
        return IntStream.range(0, months * cities)
                .mapToObj(index ->
                        months(metric, index / cities, 1).withWhere(Map.of("city", List.of("City " + index % cities))))
                .toList();
    }

    private static Path changed(Path folder, String changes) {
        return Fixture.execute(folder.resolve("changed.db"), BOOKS + changes);
    }

    @Test
    void periodsAreReadOneByOneOnlyThroughAnIndex(@TempDir Path folder) {
        List<Binding> weeks = List.of(months("buyers", 0, 12).withBy(List.of("week", "team")));
        Rows indexed = answer(weeks).get(0).rows();
        assertThat(queries).anyMatch(sql -> sql.contains("UNION ALL"));

        assertThat(verdicts(changed(folder, "DROP INDEX sales_by_day;"), weeks)
                        .get(0)
                        .rows())
                .isEqualTo(indexed);
        assertThat(queries).noneMatch(sql -> sql.contains("UNION ALL"));
    }

    @Test
    void daysAtOneClosingRateShareAPassAndGiveWhatEachDoesAlone(@TempDir Path folder) {
        Path books = changed(folder, "UPDATE fx SET rate = substr(month, 6);");
        List<List<Object>> days = verdicts(books, List.of(months("bank", 0, 3).withBy(List.of("day"))))
                .get(0)
                .rows()
                .values();

        assertThat(queries)
                .filteredOn(sql -> sql.contains("sales") && sql.contains("UNION ALL"))
                .isNotEmpty()
                .allMatch(sql -> sql.split("UNION ALL", -1).length == 3);
        for (int day : List.of(0, 30, 31, 45, 89)) {
            Binding alone = Binding.of("bank", new Period(FIRST_MONTH.plusDays(day), FIRST_MONTH.plusDays(day + 1)));
            assertThat(verdicts(books, List.of(alone)).get(0).figure())
                    .contains((BigDecimal) days.get(day).get(1));
        }
    }

    @Test
    void aClosingRateThatOneMonthOfASeriesLacksIsFound(@TempDir Path folder) {
        Path books = changed(folder, "DELETE FROM fx WHERE month = '2025-02';");
        Verdict weeks = verdicts(books, List.of(months("bank", 0, 3).withBy(List.of("week"))))
                .get(0);

        assertThat(weeks.label()).isEqualTo(Label.CHECKED);
        assertThat(weeks.caveats()).anyMatch(caveat -> caveat.contains("no match in fx"));
    }

    @Test
    void aMonthReadsOnlyItsOwnTablesAndDaysButForUndatedRows() {
        answer(List.of(months("revenue", 2, 1)));

        assertThat(queries).noneMatch(sql -> sql.contains("visits"));
        assertThat(queries)
                .filteredOn(sql -> sql.contains("sales") && !sql.matches("(?s).* LIMIT (?:1|\\d+\\) counted)"))
                .filteredOn(sql -> !sql.matches("(?s).*day\"? +>= +(?::\\w+|'2025-03-01').*"))
                .singleElement()
                .asString()
                .containsPattern("day\" +IS NULL");
    }

    @Test
    void aDimensionWithThousandsOfValuesCanBeRankedAndNamed() {
        Binding all = months("revenue", -1, 19);

        assertThat(answer(List.of(all.withBy(List.of("customer")).withRanking(new Binding.Ranking(2, true))))
                        .get(0)
                        .rows()
                        .values())
                .hasToString("[[Customer 5976, 11952], [Customer 5975, 11950]]");
        assertThat(answer(List.of(all.withWhere(Map.of("customer", List.of("Customer 4321")))))
                        .get(0)
                        .rows()
                        .values())
                .hasToString("[[8642]]");
    }
}
