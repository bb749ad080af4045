package dev.tieout;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.time.LocalDate;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A list of staff has no last date, and would give a headcount for any day. Today is 1 July 2026. */
class FutureBalanceTest {
    @TempDir
    Path folder;

    @Test
    void aPeriodThatHasBegunGivesTodaysBalance() {
        try (Gate gate = open()) {
            Reading reading = gate.read(Question.of("Headcount this year"));
            Verdict verdict = gate.control(reading);

            assertThat(reading.period().lastDay()).isEqualTo(LocalDate.of(2026, 7, 1));
            assertThat(verdict.label()).isEqualTo(Label.VERIFIED);
            assertThat(verdict.rows().values().get(0).get(0)).hasToString("2");
        }
    }

    @Test
    void onlyAPlanHasABalanceForALaterDay() {
        try (Gate gate = open()) {
            assertThat(gate.control(gate.read(Question.of("Headcount at 31 December 2026")))
                            .label())
                    .isEqualTo(Label.NOT_IN_DATA);
            assertThat(gate.control(gate.read(Question.of("Approved posts at 31 December 2026")))
                            .label())
                    .isEqualTo(Label.VERIFIED);
        }
    }

    private Gate open() {
        Path database = Fixture.execute(folder.resolve("staff.db"), """
                CREATE TABLE staff (hired DATE, left_on DATE);
                INSERT INTO staff VALUES ('2026-01-05', '2026-09-30'), ('2026-03-02', NULL);
                CREATE TABLE posts (opens DATE);
                INSERT INTO posts VALUES ('2026-01-01'), ('2026-01-01'), ('2026-10-01')""");
        return Fixture.open(Fixture.registry(folder, """
                        version: 2
                        metrics:
                          - name: headcount
                            owner: People
                            unit: employees
                            kind: balance
                            definition: Staff who have not left.
                            plans: {budget: approved_posts}
                            control_sql: SELECT COUNT(*) FROM staff WHERE hired < :end AND (left_on IS NULL OR left_on >= :end)
                          - name: approved_posts
                            owner: People
                            unit: employees
                            kind: balance
                            definition: Posts in the budget.
                            control_sql: SELECT COUNT(*) FROM posts WHERE opens < :end
                        """), database);
    }
}
