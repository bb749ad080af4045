package dev.tieout;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** A warehouse with several fact tables, and controls that are easy to slice wrongly. */
class InsurerTest {
    private final Gate gate = Fixture.INSURER.gate();

    @TestFactory
    Stream<DynamicTest> cases() {
        return GateCase.fromSql(Fixture.INSURER.text("cases.sql")).stream().map(each -> each.on(gate));
    }

    @Test
    void aRankingSaysWhenItLeavesBlanksOut() {
        Verdict verdict = control(gate, "Which region had the lowest written premium in 2025?");

        assertThat(verdict.rows().values()).singleElement().asString().startsWith("[South, 69404.6");
        assertThat(verdict.caveats()).contains("Some rows have no region, and are not ranked.");
    }

    @Test
    void aRatioIsProvisionalWhereOneOfItsTablesEndsEarly(@TempDir Path folder) {
        try (Gate late = after("DELETE FROM policies WHERE written_on > '2025-11-15'", folder)) {
            Verdict verdict = control(late, "What was the loss ratio in Q4 2025?");

            assertThat(control(gate, "What was the loss ratio in Q4 2025?").provisional())
                    .isFalse();
            assertThat(verdict.provisional()).isTrue();
            assertThat(verdict.caveats())
                    .anyMatch(caveat -> caveat.endsWith("policies has rows only for 1 July 2024 to 15 November 2025."));
            assertThat(control(late, "What was the loss ratio in December 2025?")
                            .label())
                    .isEqualTo(Label.NOT_IN_DATA);
        }
    }

    @Test
    void aMonthThatWasNeverLoadedIsNotZero(@TempDir Path folder) {
        try (Gate gap = after("DELETE FROM claim_payments WHERE paid_at LIKE '2025-10%'", folder)) {
            assertThat(control(gap, "What were claims paid in October 2025?").feedback())
                    .isEqualTo("The table claim_payments has no rows for 1 to 31 October 2025.");
            assertThat(control(gap, "Compare claims paid in November 2025 with October 2025")
                            .label())
                    .isEqualTo(Label.NOT_IN_DATA);
        }
    }

    @Test
    void aControlsOwnJoinSaysWhichOfTwoReferencesIsMeant(@TempDir Path folder) {
        String joined = Fixture.INSURER
                .text("registry.yaml")
                .replace("FROM transfers WHERE", "FROM transfers JOIN branches ON branch_id = to_branch WHERE");
        try (Gate other = Fixture.open(Fixture.registry(folder, joined), Fixture.INSURER.database())) {
            assertThat(control(other, "What was funding by region in Q2 2025?")
                            .rows()
                            .values())
                    .hasToString("[[South, 8602.0], [North, 4692.0]]");
        }
    }

    private Gate after(String change, Path folder) {
        return Fixture.open(gate.registry(), Fixture.execute(Fixture.INSURER.copy(folder.resolve("copy.db")), change));
    }

    private static Verdict control(Gate gate, String question) {
        return gate.control(gate.read(Question.of(question)));
    }
}
