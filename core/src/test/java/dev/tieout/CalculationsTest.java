package dev.tieout;

import static dev.tieout.Calculation.NONE;
import static dev.tieout.SmallBooks.rows;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tieout.registry.Registry;
import dev.tieout.results.Contributors;
import dev.tieout.results.FinanceTable;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

@Tag("quick")
class CalculationsTest {
    private static final Calculation BUDGET = NONE.withPlan(new Calculation.Plan("budget", false));
    private static final String Q1 = "posted_on >= '2026-01-01' AND posted_on < '2026-04-01'";

    @TempDir
    static Path folder;

    private static Gate gate;

    @BeforeAll
    static void open() {
        gate = SmallBooks.open(folder);
    }

    @AfterAll
    static void close() {
        gate.close();
    }

    private static Question of(String metric) {
        return Question.of("").withMetric(metric).withPeriod("2026-Q1");
    }

    private static Answer ask(Question question) {
        return Harness.withoutModel(gate).ask(question);
    }

    private static List<String> verified(Question question) {
        Answer answer = ask(question);
        assertThat(answer.label()).as(answer.sentence() + answer.caveats()).isEqualTo(Label.VERIFIED);
        return rows(answer);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        Costs for Support in the US | Costs for the Support team in the US entity in Q1 2026 were $70.00.
        Share of UK costs by team | Costs by team as a share of the total for the UK entity in Q1 2026 were 100.0% for Marketing.
        Which entity had the lowest revenue | UK was the entity with the lowest revenue in Q1 2026, at $200.00.
        Cash by month | was $500.00 at 31 January 2026, $760.00 at 28 February 2026 and
        Opening cash | Opening cash at 1 January 2026 was $340.00.
        Change in cash | Cash rose by $600.00 in Q1 2026, from $340.00 to $940.00.
        P&L | The income statement for Q1 2026 shows revenue of $800.00 and profit of $600.00.
        Costs by team against budget | The variance is unfavourable for 1 of 2 teams: Marketing ($130.00 above budget).
        """)
    void aSentenceSaysWhatTheFigureIs(String question, String words) {
        assertThat(ask(Question.of(question).withPeriod("2026-Q1")).sentence()).contains(words);
    }

    @Test
    void beingBehindBudgetAsksForNoCause() {
        Analyst analyst = Analyst.of(gate);

        assertThat(analyst.ask(Question.of("Which teams were behind budget on costs in February 2026?")))
                .isEmpty();
        assertThat(analyst.ask(Question.of("Which team was behind the change in costs in February 2026?")))
                .isPresent();
    }

    @Test
    void aMarginIsWorkedOutForEachSliceAndShownWithItsInputs() {
        assertThat(verified(of("margin"))).containsExactly("600 800 75");
        assertThat(verified(of("margin").by("entity"))).containsExactly("US 530 600 88.33", "UK 70 200 35");
        assertThat(verified(of("profit").where("entity", "UK").by("month")))
                .containsExactly("2026-01 100 90 10", "2026-02 0 40 -40", "2026-03 100 0 100");
    }

    @Test
    void aDivisionByZeroIsNamed() {
        Answer answer = ask(of("margin").withPeriod("2026-02").where("entity", "UK"));

        assertThat(answer.label()).isEqualTo(Label.NOT_IN_DATA);
        assertThat(answer.sentence()).contains("divides by revenue, which is zero");
    }

    @Test
    void aQueryIsReconciledWithAFormula() {
        String revenue = "SUM(CASE WHEN kind = 'sale' THEN amount END)";
        String right = "SELECT 100.0 * (" + revenue + " - COALESCE(SUM(CASE WHEN kind = 'cost' THEN amount END), 0)) / "
                + revenue + " FROM entries WHERE " + Q1;
        String lucky = "SELECT 100.0 * (" + revenue + " - 200) / " + revenue + " FROM entries WHERE " + Q1;

        assertThat(gate.check(of("margin"), right).label()).isEqualTo(Label.VERIFIED);
        assertThat(gate.check(of("margin"), lucky).label()).isEqualTo(Label.REJECTED);
    }

    @Test
    void aLapsedInputWeakensAllThatRestsOnIt(@TempDir Path other) {
        String lapsed = SmallBooks.REGISTRY.replace(
                "definition: Planned costs.",
                "definition: Planned costs.\n    signed: {by: Controller, on: 2026-04-01, digest: " + "a".repeat(64)
                        + "}");
        try (Gate edited = Fixture.open(Fixture.registry(other, lapsed), folder.resolve("books.db"))) {
            Harness harness = Harness.withoutModel(edited);

            assertThat(harness.ask(of("profit").withCalculation(BUDGET)).label())
                    .isEqualTo(Label.CHECKED);
            assertThat(harness.ask(of("revenue").withCalculation(BUDGET)).label())
                    .isEqualTo(Label.VERIFIED);
        }
    }

    @Test
    void aVarianceHasGroupsThatOnlyOneSideHasAndATotal() {
        Question question = of("costs").by("team").withCalculation(BUDGET);

        assertThat(verified(question))
                .containsExactly(
                        "Marketing 130 0 130 - unfavourable",
                        "Support 70 180 -110 -61.11 favourable",
                        "Total 200 180 20 11.11 unfavourable");
        assertThat(ask(question).sentence())
                .startsWith(
                        "Costs in Q1 2026 were $200.00, $20.00 (11.1%) above the budget of $180.00 (unfavourable).");
    }

    @Test
    void aSentenceNamesThePeriodsOfASeries() {
        assertThat(ask(of("revenue").by("month")).sentence())
                .endsWith("$300.00 in January 2026, $300.00 in February 2026 and $200.00 in March 2026.");
    }

    @Test
    void anExclusionThatOnlyTheDivisorHasRowsUnderIsTheDivisors() {
        Question question = of("revenue")
                .excluding("team", "Support")
                .withCalculation(NONE.withPercentOf("costs").withShareOf(List.of("team")));

        assertThat(verified(question)).containsExactly("800 130 615.38");
    }

    @Test
    void aDivisorMayHaveValuesOfItsOwn() {
        assertThat(verified(Question.of("UK revenue as a percentage of US revenue in Q1 2026")))
                .containsExactly("200 600 33.33");
        assertThat(verified(Question.of("UK costs as a percentage of US revenue in Q1 2026")))
                .containsExactly("130 600 21.67");
    }

    @Test
    void twoPlansAreSetAgainstEachOtherOrBesideTheActual(@TempDir Path other) {
        String forecast = SmallBooks.REGISTRY
                .replace("{budget: revenue_budget}", "{budget: revenue_budget, forecast: outlook}")
                .replace(
                        "statements:",
                        "  - {name: outlook, owner: Finance, unit: USD, definition: Hoped., formula: 1.2 * revenue_budget}\nstatements:");
        try (Gate edited = Fixture.open(Fixture.registry(other, forecast), folder.resolve("books.db"))) {
            Harness harness = Harness.withoutModel(edited);

            assertThat(rows(harness.ask(Question.of("Revenue forecast vs budget in Q1 2026"))))
                    .containsExactly("900 750 150 20 favourable");
            assertThat(harness.ask(Question.of("Revenue vs budget and forecast in Q1 2026"))
                            .sentence())
                    .endsWith(
                            "above the budget of $750.00 (favourable), and $100.00 (11.1%) below the forecast of $900.00 (unfavourable).");
        }
    }

    @Test
    void aPlanMayLieInTheFutureButAVarianceNeedsBothSides() {
        assertThat(verified(of("profit")
                        .withPeriod("2026-04")
                        .withCalculation(NONE.withPlan(new Calculation.Plan("budget", true)))))
                .containsExactly("330");
        assertThat(ask(of("revenue").withPeriod("2025-Q1").withCalculation(BUDGET))
                        .label())
                .isEqualTo(Label.NOT_IN_DATA);
        assertThat(rows(ask(of("revenue").withPeriod("2026-H1").withCalculation(BUDGET))))
                .containsExactly("800 1550 - - -");
        assertThat(ask(of("cash").withCalculation(BUDGET)).sentence()).isEqualTo("Cash has no budget in the registry.");
    }

    @Test
    void growthSharesPercentagesAndAverages() {
        assertThat(verified(of("revenue").withVersus("2025-Q1"))).containsExactly("800 400 400 100");
        assertThat(verified(
                        of("revenue").by("month").withCalculation(NONE.withGrowth(Calculation.Growth.PREVIOUS_YEAR))))
                .containsExactly(
                        "2026-01 300 100 200 200",
                        "2026-02 300 100 200 200",
                        "2026-03 200 200 0 0",
                        "Total 800 400 400 100");
        assertThat(verified(of("revenue").where("entity", "UK").withCalculation(NONE.withShareOf(List.of("entity")))))
                .containsExactly("200 800 25");
        assertThat(verified(of("costs").withCalculation(NONE.withAveragePer("month"))))
                .containsExactly("200 3 66.67");
        assertThat(verified(of("revenue")
                        .where("entity", "UK")
                        .where("entity", "US")
                        .withCalculation(NONE.withContrast("entity"))))
                .containsExactly("200 600 -400 -66.67");
    }

    @Test
    void anEntityIsSetAgainstItsOwnRevenueAndATeamAgainstAll() {
        Question question = of("costs").withCalculation(NONE.withPercentOf("revenue"));

        assertThat(verified(question.where("entity", "UK"))).containsExactly("130 200 65");
        assertThat(verified(question.where("team", "Marketing"))).containsExactly("130 800 16.25");
    }

    @Test
    void oneMetricLessAnotherShowsBoth() {
        Question question = of("revenue").withCalculation(NONE.withLess("costs"));

        assertThat(verified(question)).containsExactly("800 200 600");
        assertThat(verified(question.by("entity"))).containsExactly("US 600 70 530", "UK 200 130 70");
        assertThat(ask(question).sentence()).startsWith("Revenue less costs in Q1 2026 was $600.00 ($800.00 less");
        assertThat(ask(of("revenue").withCalculation(NONE.withLess("margin"))).sentence())
                .contains("not amounts of one kind");
    }

    @Test
    void aCalculationRanksItsPeriods() {
        assertThat(verified(Question.of("Which month of Q1 2026 had the highest UK costs as a percentage of revenue?")))
                .containsExactly("2026-01 90 100 90");
    }

    @Test
    void aSnapshotThatIsNoDeclaredBalanceIsNotGeneratedOrAveraged(@TempDir Path own) {
        Registry registry = Fixture.registry(own, """
                version: 1
                metrics:
                  - name: cash
                    owner: Finance
                    unit: USD
                    definition: The last balance.
                    control_sql: SELECT SUM(usd) FROM bank WHERE day = (SELECT MAX(day) FROM bank WHERE day >= :start AND day < :end)
                """);
        Path bank = Fixture.execute(
                own.resolve("bank.db"),
                "CREATE TABLE bank (day TEXT, usd REAL);"
                        + " INSERT INTO bank VALUES ('2025-12-31', 5), ('2026-01-31', 7), ('2026-02-28', 8), ('2026-03-31', 9)");
        try (Gate snapshots = Gate.open(registry, bank.toString())) {
            assertThat(snapshots.read(Question.of("Cash in Q1 2026")).binding()).isNotNull();
            for (String words :
                    List.of("How much cash did we generate in Q1 2026?", "Average monthly cash in Q1 2026")) {
                assertThat(snapshots.read(Question.of(words)).binding())
                        .as(words)
                        .isNull();
            }
        }
    }

    @Test
    void anAverageLeavesOutMonthsThatHaveNotComeAndNeverAveragesMargins() {
        Calculation monthly = NONE.withAveragePer("month");

        assertThat(verified(of("revenue").withPeriod("2026").withCalculation(monthly)))
                .containsExactly("800 3 266.67");
        assertThat(verified(of("cash").withCalculation(monthly))).containsExactly("3 733.33");
        assertThat(ask(of("margin").withCalculation(monthly)).label()).isEqualTo(Label.NEEDS_CLARIFICATION);
    }

    @Test
    void aBalanceOpensClosesAndChanges() {
        assertThat(verified(of("cash").withCalculation(NONE.withBalance(Calculation.Balance.OPENING))))
                .containsExactly("340");
        assertThat(verified(of("cash").by("entity").withCalculation(NONE.withBalance(Calculation.Balance.CHANGE))))
                .containsExactly("US 340 870 530", "UK 0 70 70");
    }

    @Test
    void calculationsCompose() {
        assertThat(verified(of("costs").withVersus("2025-Q1").withCalculation(BUDGET.withPercentOf("revenue"))))
                .containsExactly("200 800 25 24 1 - unfavourable 12.5 12.5 -");
    }

    @Test
    void aListOfPeriodsSaysWhichItLacks() {
        Answer answer = ask(of("revenue").withPeriod("2025-01,2026-01,2027-01"));

        assertThat(rows(answer)).containsExactly("2025-01 100", "2026-01 300");
        assertThat(answer.caveats()).anyMatch(caveat -> caveat.contains("January 2027"));
    }

    @Test
    void aStatementGoesAcrossByEntityWithTrueTotals() {
        FinanceTable table = FinanceTable.of(ask(of("P&L").by("entity")).rows()).orElseThrow();

        assertThat(table.headings()).containsExactly("", "US", "UK", "Total");
        assertThat(table.lines()).extracting(FinanceTable.Line::total).containsExactly(false, false, true, false);
        assertThat(table.lines().get(3).cells())
                .extracting(FinanceTable.Cell::text)
                .containsExactly("Margin", "88.3%", "35.0%", "75.0%");
    }

    @Test
    void manyBindingsGetFiguresOrReasons() {
        Binding profit = gate.read(of("profit")).binding();

        List<Verdict> verdicts =
                gate.figures(List.of(profit, profit.withCalculation(BUDGET), profit.withMetric("nothing")));

        assertThat(verdicts.get(0).figure().orElseThrow()).isEqualByComparingTo("600");
        assertThat(verdicts.get(1).figure(Layout.Role.CHANGE).orElseThrow()).isEqualByComparingTo("30");
        assertThat(verdicts.get(2).label()).isEqualTo(Label.NOT_IN_DATA);
    }

    @ParameterizedTest
    @EnumSource
    void eachEngineGivesTheSameStatement(TestEngine engine) {
        Question question = of("P&L").by("entity").by("month").withCalculation(BUDGET);
        Gate.Settings patient = Gate.Settings.standard().withTimeLimit(Duration.ofMinutes(2));
        try (Gate other = Gate.open(gate.registry(), engine.create("small_books", SmallBooks.SQL), patient)) {
            assertThat(rows(Harness.withoutModel(other).ask(question)))
                    .contains("profit 2026-01 Total 160 190 -30 -15.79 unfavourable")
                    .containsExactlyInAnyOrderElementsOf(verified(question));
        }
    }

    private static Analysis analyse(String question) {
        return Analyst.of(gate).ask(Question.of(question)).orElseThrow();
    }

    @Test
    void aFormulasVarianceIsSplitByLineAndByGroup() {
        Analysis analysis = analyse("Why was profit below budget in Q1 2026?");

        assertThat(analysis.finding().sentence())
                .startsWith("It was not below budget. Profit in Q1 2026 was $600.00, $30.00")
                .contains("By line: revenue +$50.00 and costs -$20.00.");
        assertThat(analysis.explanation().splits())
                .hasSize(3)
                .allMatch(split ->
                        Contributors.addUp(split, analysis.explanation().whole()));
    }

    @Test
    void aMarginsChangeIsRateAndMix() {
        Analysis.Split split = Analyst.of(gate)
                .explain(of("margin").by("entity"), "2025-Q1")
                .explanation()
                .splits()
                .get(0);

        // The US went from 87.5 to 88.33 on three quarters of the revenue, and the UK came in at 35.
        assertThat(split.rate()).isEqualByComparingTo("0.6");
        assertThat(split.mix()).isEqualByComparingTo("-13.1");
    }

    @Test
    void anExplanationKeepsAnExclusionAndRefusesAShare() {
        assertThat(analyse("Why did revenue excluding the UK rise from January to February 2026?")
                        .finding()
                        .sentence())
                .startsWith("Revenue excluding the UK entity rose by $100.00");
        assertThat(Analyst.of(gate).ask(Question.of("Why did costs as a percentage of revenue fall in February 2026?")))
                .isEmpty();
    }

    @Test
    void aShortTableOfCausesStillAddsUp() {
        Analysis.Split split = analyse("Why was profit above budget in Q1 2026?").explanation().splits().stream()
                .filter(each -> each.dimension().equals("team"))
                .findFirst()
                .orElseThrow();

        assertThat(Contributors.top(split, 2))
                .extracting(group -> group.slice() + " " + group.change().intValue())
                .containsExactly("Marketing -130", "2 others 160");
    }
}
