package dev.tieout;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tieout.internal.insight.Baseline;
import dev.tieout.registry.CalendarRules;
import dev.tieout.registry.Period;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Metrics that are no plain sum over a period. */
class AnalystShapesTest {
    private static final String REGISTRY = """
            version: 1
            tables:
              fees: {time: day}
              ledger: {time: day}
            dimensions:
              office: {column: fees.office}
              account: {column: ledger.account}
            metrics:
              - {name: billings, owner: Finance, unit: USD, volume: hours, definition: All fees.,
                 control_sql: "SELECT SUM(fee) FROM fees WHERE day >= :start AND day < :end"}
              - {name: hours, owner: Finance, definition: All hours.,
                 control_sql: "SELECT SUM(hours) FROM fees WHERE day >= :start AND day < :end"}
              - {name: income, owner: Finance, unit: USD, volume: hours, definition: A product of sums.,
                 control_sql: "SELECT SUM(fee) * SUM(hours) FROM fees WHERE day >= :start AND day < :end"}
              - {name: yield, owner: Finance, unit: USD, definition: Fees over hours.,
                 control_sql: "SELECT 1.0 * SUM(fee) / NULLIF(SUM(hours), 0) FROM fees WHERE day >= :start AND day < :end"}
              - {name: ticket, owner: Finance, unit: USD, definition: The mean fee.,
                 control_sql: "SELECT ROUND(AVG(fee), 2) FROM fees WHERE day >= :start AND day < :end"}
              - {name: clients, owner: Finance, definition: Those billed.,
                 control_sql: "SELECT COUNT(DISTINCT client) FROM fees WHERE day >= :start AND day < :end"}
              - {name: cash, kind: balance, owner: Finance, unit: USD, definition: The running total.,
                 control_sql: "SELECT COALESCE(SUM(amount), 0) FROM ledger WHERE day < :end"}
            """;
    /**
     * Each month of 2025, two offices bill a client each. A fee with no hours comes in March, and one with a blank office
     * in June. In September the West's client is the East's. Two accounts grow evenly, until the Bank pays out in
     * October and the Till is emptied in December.
     */
    private static final String WAREHOUSE = """
            CREATE TABLE fees (day DATE, office TEXT, client TEXT, hours INTEGER, fee DECIMAL);
            CREATE TABLE ledger (day DATE, account TEXT, amount DECIMAL);
            WITH RECURSIVE months(day) AS (SELECT '2025-01-01' UNION ALL SELECT date(day, '+1 month') FROM months WHERE day < '2025-12-01')
            INSERT INTO fees SELECT day, 'East', 'a', 10, 100 FROM months
            UNION ALL SELECT day, IIF(day = '2025-09-01', 'East', 'West'), 'b', 10, 300 FROM months;
            INSERT INTO ledger SELECT day, IIF(office = 'East' AND client = 'a', 'Till', 'Bank'), fee + 0.1 FROM fees;
            INSERT INTO ledger VALUES ('2025-10-01', 'Bank', -700), ('2025-12-01', 'Till', -1201.2);
            INSERT INTO fees VALUES ('2025-03-01', 'Head', 'a', 0, 200), ('2025-06-01', '', 'a', 10, 800),
                ('2025-09-01', 'West', 'b', 0, 0), ('2025-09-01', 'Head', 'b', 0, 0), ('2025-09-01', 'East', 'c', 0, 0);
            """;

    private static Gate gate;

    @BeforeAll
    static void open(@TempDir Path folder) {
        gate = Fixture.open(Fixture.registry(folder, REGISTRY), Fixture.execute(folder.resolve("fees.db"), WAREHOUSE));
    }

    @AfterAll
    static void close() {
        gate.close();
    }

    private static Analysis ask(String question) {
        return Analyst.of(gate).ask(Question.of(question)).orElseThrow();
    }

    @Test
    void aBalanceIsJudgedByItsSteps() {
        Analysis analysis = ask("Which months were unusual for cash in 2025?");

        assertThat(analysis.anomalies())
                .extracting(anomaly -> anomaly.point().period().start().toString())
                .containsExactly("2025-12-01", "2025-10-01");
        assertThat(analysis.anomalies().get(1).sentence())
                .startsWith(
                        "Cash moved by -$299.80 in October 2025, below the usual +$400.20, and closed at $3,302.00.")
                .contains("Against the move in September 2025, by account, Bank moved it most (-$700.00)");
    }

    @Test
    void thePeriodAfterANewLevelIsJudged() {
        List<BigDecimal> values = Stream.of(10, 11, 10, 11, 10, 50, 51, 50, 900)
                .map(BigDecimal::valueOf)
                .toList();
        List<Period> days = LocalDate.EPOCH
                .datesUntil(LocalDate.EPOCH.plusDays(values.size()))
                .map(day -> new Period(day, day.plusDays(1)))
                .toList();

        assertThat(Baseline.score(days, values, CalendarRules.standard()).get(8).unusual())
                .isTrue();
    }

    @Test
    void aBalanceThatIsClearedStillHasRows() {
        assertThat(ask("Anything unusual in cash by account in December 2025?")
                        .finding()
                        .sentence())
                .contains("Cash for the Till account moved by -$1,101.10", "closed at $0.00");
    }

    @Test
    void onlyWhatWasJudgedIsCalledUsual() {
        Answer finding = ask("Which months were unusual for cash in the first half of 2025?")
                .finding();

        assertThat(finding.sentence()).isEqualTo("No month in June 2025 is unusual for cash.");
        assertThat(finding.caveats()).anyMatch(caveat -> caveat.startsWith("Only 1 to 30 June 2025 could be judged"));
        assertThat(ask("Anything unusual in cash in September 2025?").finding().sentence())
                .isEqualTo("No month in September 2025 is unusual for cash.");
    }

    @Test
    void aGroupThatDividesByZeroIsNotCalledMix() {
        assertThat(ask("Why did yield rise in March 2025?").finding().sentence())
                .startsWith("Yield rose by $10.00")
                .endsWith("none is named as a cause.");
        assertThat(ask("Why did billings rise in March 2025?").finding().caveats())
                .anyMatch(caveat -> caveat.contains("Head has an amount and no units"));
    }

    @Test
    void aMeanIsWeighedByItsCountAndABlankGroupHasAName() {
        assertThat(ask("Why did ticket rise in June 2025?").finding().sentence())
                .contains("(blank) moved it most (+$200.00), and the change is rate +$0.00 and mix +$200.00.");
    }

    @Test
    void groupsThatDoNotAddUpAreNoCause() {
        assertThat(ask("Why did clients rise in September 2025?").finding().sentence())
                .startsWith("Clients rose by 1 ")
                .endsWith("East changed most (+2), but the groups do not add up to the whole.");
        Analysis income = ask("Why did income rise in June 2025?");
        assertThat(income.explanation().splits().get(0).mix()).isNull();
        assertThat(income.finding().sentence()).endsWith("do not add up to the whole.");
    }

    @ParameterizedTest
    @ValueSource(strings = {"billings", "yield", "ticket", "clients"})
    void groupsThatAreReadInOnePassEqualThoseReadOneByOne(String metric) {
        Harness harness = Harness.withoutModel(gate);
        List<List<Object>> together = harness.ask(Question.of(metric + " by month and office in September 2025"))
                .rows()
                .values();
        List<List<Object>> apart = harness.ask(Question.of(metric + " by office in September 2025"))
                .rows()
                .values();

        assertThat(together).isNotEmpty().map(row -> row.subList(1, 3)).containsExactlyInAnyOrderElementsOf(apart);
    }

    @Test
    void periodsOfUnlikeLengthAreNamed() {
        Question quarter = Question.of("").withMetric("billings").withPeriod("2025-Q2");

        assertThat(Analyst.of(gate).explain(quarter, "2025-01").finding().caveats())
                .anyMatch(caveat -> caveat.contains("31 and 91 days"));
        assertThat(Analyst.of(gate).explain(quarter, null).finding().caveats())
                .noneMatch(caveat -> caveat.contains(" days"));
    }
}
