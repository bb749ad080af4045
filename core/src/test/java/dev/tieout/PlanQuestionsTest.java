package dev.tieout;

import static dev.tieout.SmallBooks.rows;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("quick")
class PlanQuestionsTest {
    @TempDir
    Path folder;

    private Answer ask(String question, String change) {
        Path books = Fixture.execute(
                folder.resolve(change.hashCode() + ".db"), SmallBooks.SQL.replace("DATE '", "'") + change);
        try (Gate gate = Fixture.open(Fixture.registry(folder, SmallBooks.REGISTRY), books)) {
            return Harness.withoutModel(gate).ask(Question.of(question));
        }
    }

    @Test
    void whatIsLeftIsTheWholeBudgetLessTheFigureSoFar() {
        Answer answer = ask("How much of the costs budget is left for January to April 2026?", "");

        assertThat(answer.label()).isEqualTo(Label.VERIFIED);
        assertThat(rows(answer)).containsExactly("250 200 50 20");
        assertThat(answer.sentence()).endsWith("the actual figure so far is $200.00, which leaves $50.00 (20.0%).");
    }

    @Test
    void aBudgetThatIsUsedUpIsExceeded() {
        assertThat(ask("Remaining costs budget for Q1 2026", "").sentence()).contains("exceeds it by $20.00");
    }

    @Test
    void aMarginHasNothingLeft() {
        assertThat(ask("Remaining margin budget for Q1 2026", "").label()).isNotEqualTo(Label.VERIFIED);
    }

    @Test
    void aBudgetIsSetAgainstEarlierActualFigures() {
        Answer answer = ask("Q1 2026 revenue budget vs Q1 2025 actuals", "");

        assertThat(rows(answer)).containsExactly("750 400 350 87.5");
        assertThat(answer.sentence()).endsWith("from an actual $400.00 in Q1 2025.");
    }

    @Test
    void aMonthMissingInsideABudgetLeavesNoVariance() {
        Answer answer = ask("Revenue vs budget in Q1 2026", "; DELETE FROM plan_lines WHERE starts_on = '2026-02-01'");

        assertThat(rows(answer)).containsExactly("800 500 - - -");
        assertThat(answer.sentence())
                .endsWith("with no variance, since the budget of $500.00 does not cover the same months.");
    }

    @Test
    void daysOfAMonthWithNoDataLeaveNoGrowth() {
        assertThat(rows(ask("Revenue growth from 1 January to 2 April 2026 vs a year earlier", "")))
                .containsExactly("800 400 - -");
    }

    @Test
    void aQuarterThatLacksTwoWeeksHasNoGrowthButOneWithAQuietLastWeekHas() {
        String question = "Revenue growth in Q1 2026 vs a year earlier";
        String lastRow = "; UPDATE entries SET posted_on = '2026-03-%d' WHERE posted_on = '2026-03-31'";

        assertThat(rows(ask(question, lastRow.formatted(17)))).containsExactly("800 400 - -");
        assertThat(rows(ask(question, lastRow.formatted(24)))).containsExactly("800 400 400 100");
    }

    @Test
    void theLargestIncreaseHasItsAmountInTheRows() {
        Path books = Fixture.execute(folder.resolve("books.db"), SmallBooks.SQL.replace("DATE '", "'"));
        try (Gate gate = Fixture.open(Fixture.registry(folder, SmallBooks.REGISTRY), books)) {
            Question question = Question.of("Which team saw the largest increase in costs in Q1 2026 vs Q1 2025?");

            assertThat(rows(Harness.withoutModel(gate)
                            .conversation()
                            .ask(question)
                            .get(0)
                            .answer()))
                    .contains("Marketing 130 0 130 -");
        }
    }

    @Test
    void aPercentageOfNothingKeepsItsRow() {
        assertThat(rows(ask("UK costs as a percentage of revenue by month in Q1 2026", "")))
                .containsExactly("2026-01 90 100 90", "2026-02 40 0 -", "2026-03 0 100 0");
    }

    @Test
    void aLineWithNoRowsIsNamed() {
        assertThat(ask("UK P&L for February 2026", "").caveats()).contains("No rows count towards revenue.");
    }

    @Test
    void theFastestGrowthHasItsRateInTheRows() {
        Path books = Fixture.execute(folder.resolve("books.db"), SmallBooks.SQL.replace("DATE '", "'"));
        try (Gate gate = Fixture.open(Fixture.registry(folder, SmallBooks.REGISTRY), books)) {
            Question question = Question.of("Which entity grew revenue fastest year on year in Q1 2026?");
            Answer answer = Harness.withoutModel(gate)
                    .conversation()
                    .ask(question)
                    .get(0)
                    .answer();

            assertThat(rows(answer)).contains("US 600 400 200 50");
        }
    }
}
