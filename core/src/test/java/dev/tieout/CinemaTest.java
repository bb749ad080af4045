package dev.tieout;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** Queries that run and mislead, on a warehouse with cents, NULLs, flags and two faulty controls. */
@Tag("quick")
class CinemaTest {
    private static final Question FEES = Question.of("What was fee income in November 2025?");
    private static final String NOVEMBERS_TICKETS = " FROM tickets JOIN bookings b ON b.id = booking_id"
            + " WHERE state IN ('paid', 'collected') AND booked_at LIKE '2025-11%'";

    private final Gate gate = Fixture.CINEMA.gate();

    @TestFactory
    Stream<DynamicTest> cases() {
        return GateCase.fromSql(Fixture.CINEMA.text("cases.sql")).stream().map(each -> each.on(gate));
    }

    @Test
    void aFaultyControlDoesNotVerifyItsOwnFigure() {
        Verdict verdict = gate.control(gate.read(FEES));

        assertThat(verdict.label()).isEqualTo(Label.CHECKED);
        assertThat(verdict.caveats()).anyMatch(caveat -> caveat.contains("fee_income fails grain/fan-out"));
    }

    @Test
    void aSignatureSaysThatTheFaultIsMeant(@TempDir Path folder) {
        String digest = gate.control(gate.registry().metric("fee_income")).digest();
        String signed = Fixture.CINEMA
                .text("registry.yaml")
                .replace(
                        "name: fee_income\n",
                        "name: fee_income\n    signed: {by: Finance, on: 2026-01-05, digest: '" + digest + "'}\n");
        try (Gate other = Fixture.open(Fixture.registry(folder, signed), Fixture.CINEMA.database())) {
            Verdict verdict = other.check(FEES, "SELECT SUM(fee_cents) / 100.0" + NOVEMBERS_TICKETS);

            assertThat(verdict.label()).isEqualTo(Label.VERIFIED);
            assertThat(verdict.caveats()).anyMatch(caveat -> caveat.contains("does not pass the grain check"));
            assertThat(other.control(other.read(FEES)).label()).isEqualTo(Label.VERIFIED);
        }
    }

    @Test
    void aCoarseRoundIsPointedOut() {
        Question question = Question.of("What was box office in November 2025?");
        String figure = "SELECT ROUND(SUM(price_cents - IFNULL(discount_cents, 0)) / 100.0, ";

        assertThat(gate.check(question, figure + "0)" + NOVEMBERS_TICKETS).caveats())
                .anyMatch(caveat -> caveat.contains("rounded further"));
        assertThat(gate.check(question, figure + "2)" + NOVEMBERS_TICKETS).caveats())
                .isEmpty();
    }

    @Test
    void theSentenceNamesTheDaysThatTheMeasuredTableHolds() {
        Model model = messages -> Model.Reply.of(
                "SELECT COUNT(DISTINCT sku) FROM snack_sales WHERE is_voided = 0 AND sold_at LIKE '2025-06%'");

        Answer answer = Harness.of(gate, model).ask(Question.of("How many SKUs sold in June 2025?"));

        assertThat(answer.sentence())
                .isEqualTo("The result for 12 to 30 June 2025 (the data covers only part of June 2025) was 8.");
        assertThat(answer.assumptions()).contains("snack lines with is_voided 0 only");
    }
}
