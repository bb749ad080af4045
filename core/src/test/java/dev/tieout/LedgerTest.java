package dev.tieout;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A balance that is the running total of its postings, so that its control has no :start. */
class LedgerTest {
    private static final String POSTINGS = """
            CREATE TABLE postings (id INTEGER PRIMARY KEY, bank TEXT, posted_on TEXT, state TEXT, amount REAL);
            INSERT INTO postings VALUES
              (1, 'North', '2026-01-01', 'cleared', 1000), (2, 'South', '2026-01-20', 'cleared', 500),
              (3, 'North', '2026-02-10', 'cleared', -200), (4, 'North', '2026-02-28', 'cleared', 30),
              (5, 'South', '2026-02-15', 'bounced', 7), (6, 'South', '2026-04-01', 'cleared', 4),
              (7, 'North', '2026-04-30', 'cleared', 60)
            """;
    private static final String REGISTRY = """
            tables:
              postings: {time: posted_on, status: {column: state, counted: [cleared]}}
            dimensions:
              bank: {column: postings.bank}
            metrics:
              - name: cash
                owner: Treasury
                kind: balance
                definition: All cleared postings up to the close.
                control_sql: SELECT SUM(amount) FROM postings WHERE state = 'cleared' AND posted_on < :end
            """;

    private Gate gate;

    @BeforeEach
    void open(@TempDir Path folder) {
        Path database = Fixture.execute(folder.resolve("ledger.db"), POSTINGS);
        gate = Fixture.open(Fixture.registry(folder, REGISTRY), database);
    }

    @AfterEach
    void close() {
        gate.close();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            February | posted_on <= '2026-02-28' | VERIFIED
            February | posted_on LIKE '2026-02%' | REJECTED
            February | posted_on < '2026-02-28' | REJECTED
            February | posted_on <= '2026-04-01' | REJECTED
            March | posted_on < '2026-04-01' | VERIFIED
            March | posted_on <= '2026-04-01' | REJECTED
            """)
    void aQueryMustTakeEveryPostingUpToTheClose(String month, String filter, Label label) {
        Verdict verdict = gate.check(
                Question.of("What was cash in " + month + " 2026?"),
                "SELECT SUM(amount) FROM postings WHERE state <> 'bounced' AND " + filter);

        assertThat(verdict.label())
                .as(verdict.checks() + " " + verdict.caveats())
                .isEqualTo(label);
    }

    @Test
    void aBalanceIsCarriedThroughAMonthOrABankWithNoPostings() {
        assertThat(gate.lint()).isEmpty();
        assertThat(figures("Cash in March 2026")).containsExactly(1330);
        assertThat(figures("Cash by month from January to April 2026")).containsExactly(1500, 1330, 1330, 1394);
        assertThat(figures("Cash by bank in February 2026")).containsExactly(830, 500);
    }

    private List<Integer> figures(String question) {
        Answer answer = Harness.withoutModel(gate).ask(Question.of(question));
        assertThat(answer.label()).as(answer.sentence() + answer.caveats()).isEqualTo(Label.VERIFIED);
        return answer.rows().values().stream()
                .map(row -> ((BigDecimal) row.get(row.size() - 1)).intValueExact())
                .toList();
    }
}
