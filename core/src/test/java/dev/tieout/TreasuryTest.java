package dev.tieout;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** The mistakes of ledger SQL, each beside its right twins. */
@Tag("quick")
class TreasuryTest {
    @TestFactory
    Stream<DynamicTest> cases() {
        return GateCase.fromSql(Fixture.TREASURY.text("cases.sql")).stream()
                .map(each -> each.on(Fixture.TREASURY.gate()));
    }

    @Test
    void withNoCountedWhenTheControlsShowWhichRowsCount(@TempDir Path folder) {
        String yaml = Fixture.TREASURY.text("registry.yaml").replace("counted_when: is_reversed = 0", "");
        Question question = Question.of("How many vouchers are there?");
        String sql = "SELECT COUNT(*) FROM vouchers WHERE state = 'booked'";
        try (Gate gate = Fixture.open(Fixture.registry(folder, yaml), Fixture.TREASURY.database())) {
            assertThat(Fixture.codes(gate.check(question, sql))).containsExactly("status/uncounted-rows");
            assertThat(gate.check(question, sql + " AND is_reversed = 0").label())
                    .isEqualTo(Label.CHECKED);
        }
    }

    @Test
    void theAnswerNamesEachThingThatWasNotChecked() {
        Verdict verdict = Fixture.TREASURY.gate().check(Question.of("What went through code 600?"), """
        SELECT SUM(amount * CASE ccy WHEN 'EUR' THEN 1.1 ELSE 1 END), group_concat(line_no)
        FROM postings JOIN vouchers USING (voucher_id) WHERE code = 600 AND state = 'booked' AND is_reversed = 0
        """);

        assertThat(verdict.label()).isEqualTo(Label.CHECKED);
        assertThat(String.join(" ", verdict.caveats()))
                .contains("do not come from a rate table", "group_concat() was not checked");
    }
}
