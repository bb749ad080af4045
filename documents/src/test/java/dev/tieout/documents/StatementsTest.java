package dev.tieout.documents;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tieout.Gate;
import dev.tieout.documents.result.Figure;
import dev.tieout.documents.result.Finding;
import dev.tieout.registry.Registry;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Statements with liabilities and subtotals, and what is said of their faults. */
@Tag("quick")
class StatementsTest {
    /** At the end of June 2026, the debt is 141,000 and the payables are 282,000. */
    private static final String BALANCES = """
              - {name: debt, owner: Finance, unit: USD, kind: balance, definition: Loans.,
                 control_sql: "SELECT 1000 * COUNT(*) FROM staff WHERE hired_on < :end"}
              - {name: payables, owner: Finance, unit: USD, kind: balance, definition: Bills.,
                 control_sql: "SELECT 2000 * COUNT(*) FROM staff WHERE hired_on < :end"}
              - {name: net_debt, owner: Finance, unit: USD, definition: Both., formula: debt - payables}
              - {name: net_sales, owner: Finance, unit: USD, kind: balance, definition: Ten times the debt.,
                 control_sql: "SELECT 10000 * COUNT(*) FROM staff WHERE hired_on < :end"}
              - {name: yield, owner: Finance, unit: USD, definition: Per head., formula: debt / headcount}
            """;

    @TempDir
    Path folder;

    @Test
    void liabilitiesInBracketsMoveAsTheyArePrinted() throws IOException {
        assertThat(outcomes("""
                        # Balances ($k)
                        | | 30 Jun 2026 | 30 Jun 2025 | Movement |
                        |-|-|-|-|
                        | Trade creditors | (282) | (202) | (80) |
                        | Borrowings | (141) | 101 | (45) |
                        """)).isEqualTo("ties ties ties ties differs differs");
    }

    @Test
    void netCashIsTheNegativeOfNetDebt() throws IOException {
        assertThat(outcomes("""
                        # Balances ($k)
                        | | 30 Jun 2026 | 30 Jun 2025 | Movement |
                        |-|-|-|-|
                        | Net cash/(debt) | 141 | (101) | 40 |
                        | Net debt/(cash) | (141) | 101 | (40) |
                        """)).isEqualTo("ties differs ties ties differs ties");
    }

    @Test
    void aBalanceAmongCashFlowsDoesNotDiffer() throws IOException {
        assertThat(outcomes("""
                        # Management cash flow ($k)
                        | | Q2 2026 |
                        |-|-|
                        | Debt | 12 |
                        """)).isEqualTo("unplaced");
    }

    @Test
    void aLineOverTheSalesIsAPercentageWhateverTheyAreCalled() throws IOException {
        assertThat(outcomes("""
                        | | Q2 2026 | Q2 2025 |
                        |-|-|-|
                        | Debt / net sales | 10.0% | 12.0% |
                        """)).isEqualTo("ties differs");
    }

    @Test
    void aRateMayBeInWholeDollarsAmongThousands() throws IOException {
        assertThat(outcomes("""
                        # Balances ($k)
                        | | Q2 2026 | Q2 2025 |
                        |-|-|-|
                        | Yield | 1,000 | 1,100 |
                        """)).isEqualTo("ties differs");
    }

    @ParameterizedTest
    @CsvSource(textBlock = """
            Large|100|70 / Small|230|85 / Total|450|190, 2
            Large|100|70 / Small|230|85 / Tiny|45|12 / Total|330|155, 2
            Large|100|70 / Small|230|85 / Tiny|45|12 / Total|145|82, 2
            Won|| / Large|100|70 / Small|230|85 / Tiny|45|12 / Total won|275|97, 2
            Income|900|700 / Wages|230|85 / Heat|45|12 / Total|275|97, 0
            Staff|330|155 / Wages|100|70 / Bonus|230|85 / Heat|45|12 / Total|375|167, 0
            Large|100|70 / Small|230|85 / of which new|45|12 / Total|330|155, 0
            Large|100|70 / Small|230|85 / Rebates|45|12 / Total|285|143, 0
            Large|100|70 / Small|230|85 / Total|180|79, 0
            May 2026|100|70 / Jun 2026|230|85 / 2026 total|950|490, 0
            Large|100|70 / Small|230|85 / Tiny|45|12 / Total core|330|155, 0
            Book|| / Capital|500|520 / Fees|400|420 / Wages|100|120 / Drawn|150|175 / Total book|650|645, 0
            Opening|100|200 / Bought|50|60 / Used|20|30 / Closing|130|203, 1
            Opening|100|200 / Left|0|7 / Joined|20|30 / Closing|120|223, 0
            """)
    void aTotalThatIsWrongInEveryColumnIsFoundUnlessItsPartsAreInDoubt(String rows, int findings) throws IOException {
        assertThat(tieOut("| | Won | Open |\n|-|-|-|\n|" + rows.replace(" / ", "|\n|") + "|\n")
                        .findings())
                .hasSize(findings);
    }

    @Test
    void aSubtotalIsAPartOfTheTotalAfterIt() throws IOException {
        assertThat(tieOut("""
                        | | Won | Open |
                        |-|-|-|
                        | Large | $100k | $70k |
                        | Small | $200k | $80k |
                        | Total direct | $300k | $150k |
                        | Agents | $40k | $10k |
                        | Shops | $50k | $20k |
                        | Total | $390k | $190k |
                        """).findings())
                .map(Finding::message)
                .singleElement()
                .asString()
                .endsWith("is not the sum of its 3 parts, which is $180k.");
    }

    @Test
    void aNoteHasTheSignOfItsColumn() throws IOException {
        assertThat(tieOut("""
                        # Q2 2026
                        | $ | Fav/(adv) vs budget |
                        |-|-|
                        | Cost of sales | (44,000) |
                        """).figures())
                .map(Figure::note)
                .singleElement()
                .asString()
                .startsWith("The control gives -$44,88")
                .contains("too high");
    }

    @Test
    void theStarterMapHasLabelsAndNoOtherWords() throws IOException {
        assertThat(tieOut("""
                        # Q2 2026
                        The order book stood at $6m. We lost 3 customers. The covenant requires revenue of at least $3m.

                        | KPI | Unit | Actual |
                        |-|-|-|
                        | Backlog | $000 | 120 |
                        | NPS | score | 47 |
                        """).starterMap().orElseThrow()).endsWith("--map.\n'order book':\n'Backlog':\n'NPS':\n");
    }

    private String outcomes(String text) throws IOException {
        return String.join(
                " ",
                tieOut(text).figures().stream()
                        .map(figure -> figure.outcome().word())
                        .toList());
    }

    private TieOut tieOut(String text) throws IOException {
        Path registry = Files.writeString(folder.resolve("books.yaml"), Books.resource("books.yaml") + BALANCES);
        return TieOut.of(
                Books.open(
                        "closed_through: 2026-06-30",
                        (plain, database) -> Gate.open(Registry.load(registry), database)),
                List.of(Files.writeString(folder.resolve("pack.md"), text)),
                TieOut.Options.standard());
    }
}
