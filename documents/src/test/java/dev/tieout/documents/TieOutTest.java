package dev.tieout.documents;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tieout.Gate;
import dev.tieout.documents.result.Figure;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TieOutTest {
    @TempDir
    Path folder;

    private Path write(String name, String text) throws IOException {
        return Files.writeString(folder.resolve(name), text);
    }

    private static TieOut inQ2(Path file, Path map) {
        return TieOut.of(
                Books.GATE,
                List.of(file),
                TieOut.Options.standard().withPeriod("2026-Q2").withMap(map));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            Revenue was $6,377,104.           | $7,107,992 | -730888  | It is the figure for Q1 2026.
            Revenue was $6,823,673.           | $7,107,992 | -284319  | It is the budget.
            UK revenue was $7,107,992.        | $2,408,696 | 4699296  | It is the total.
            Revenue was $7,170,992.           | $7,107,992 | 63000    | Two digits are swapped.
            Revenue was $7,108.               | $7,107,992 | -7100884 | The scale is wrong: it is 1,000 times too small.
            Opex was $86,373 over budget.     | down $86,373   | 172746   | The sign is wrong: it went the other way.
            Revenue was $7,300,125.           | $7,107,992 | 192133   | ''
            """)
    void aFigureThatDiffersHasTheRightOneTheGapAndALikelyCause(
            String sentence, String right, BigDecimal gap, String cause) throws IOException {
        Figure.Held held =
                inQ2(write("memo.md", sentence), null).figures().get(0).held();

        assertThat(held.right()).isEqualTo(right);
        assertThat(held.gap().setScale(0, RoundingMode.HALF_UP)).isEqualByComparingTo(gap);
        assertThat(held.cause()).isEqualTo(cause);
    }

    @Test
    void aBalanceIsNotAddedUpOverTime() throws IOException {
        TieOut tieOut = Books.tieOut(write("a.csv", """
                ,Apr 2026,May 2026,Jun 2026,Q2 2026
                Opening members,100,110,130,100
                Joiners,15,25,35,75
                Leavers,5,5,5,15
                Visits,40,50,60,40
                Calls,7,8,9,24
                Closing members,110,130,160,160
                """));

        assertThat(tieOut.findings())
                .map(finding -> finding.figures().get(0).at())
                .containsExactly("E5");
    }

    @Test
    void oneFigurePrintedInTwoWaysIsFoundWithOrWithoutAControl() throws IOException {
        TieOut tieOut = Books.tieOut(
                write("a.csv", ",Q2 2026\nRevenue ($m),7.1\nOpex ($m),2.9\nNPS,42\n"),
                write("b.md", "# Q2 2026\nRevenue was $7,108k. Opex was $2,779k. NPS was 47."));

        assertThat(tieOut.findings())
                .map(finding -> finding.kind() + " "
                        + finding.figures().stream()
                                .map(Figure::claimed)
                                .sorted()
                                .toList())
                .containsExactly("INCONSISTENT [$2,779k, 2.9]", "INCONSISTENT [42, 47]");
    }

    @Test
    void theStarterMapListsUnknownLabelsAndPlacesThemOnceFilledIn() throws IOException {
        Path sheet = write("pack.csv", ",$000\nNet receipts,7108\nOwner's pay,2326\nNPS,42\n");
        String starter = inQ2(sheet, null).starterMap().orElseThrow();
        assertThat(starter).endsWith("'Net receipts':\n'Owner''s pay':\n'NPS':\n");

        Path map = write(
                "map.yaml",
                starter.replace("receipts':", "receipts': revenue").replace("pay':", "pay': opex for Salaries"));

        assertThat(Books.outcomes(inQ2(sheet, map))).containsExactly("B2 7108 ties", "B3 2326 ties", "B4 42 unplaced");
        assertThatThrownBy(() -> inQ2(sheet, write("map.yaml", "NPS: promoters")))
                .hasMessageContaining("does not know 'promoters'");
    }

    @Test
    void aMappedLabelIsLeftAloneInsideALongerName() throws IOException {
        Path sheet = write("pack.csv", ",$000\nOperating expenses,2879\nExpenses,2326\n");

        assertThat(Books.outcomes(inQ2(sheet, write("map.yaml", "Expenses: opex for Salaries"))))
                .containsExactly("B2 2879 ties", "B3 2326 ties");
    }

    @Test
    void aMappedLabelIsReadBeforeTheWordsInIt() throws IOException {
        Path memo = write("memo.md", "Receipts after refunds were $7.11m.");

        assertThat(Books.outcomes(inQ2(memo, write("map.yaml", "Receipts after refunds: revenue"))))
                .containsExactly("paragraph 1 $7.11m ties");
    }

    @Test
    void theStarterMapListsWhatASentenceGivesAFigureOf() throws IOException {
        Path memo = write("memo.md", "The UK generated receipts of $9.41m. Opex was $2.88m and freight $236k.");

        assertThat(inQ2(memo, null).starterMap().orElseThrow()).contains("'receipts':", "'freight':");
    }

    @Test
    void aMapIsToldOfAllItsFaults() throws IOException {
        Path sheet = write("pack.csv", ",$000\nNet,4229\n");

        assertThat(inQ2(sheet, write("map.yaml", "Net: revenue less opex")).notes())
                .anyMatch(note -> note.endsWith("give it a formula in the registry."));
        assertThatThrownBy(() -> inQ2(sheet, write("map.yaml", "kt: tonnes\noz: ounces")))
                .hasMessageContainingAll("'tonnes'.", "'ounces'.");
    }

    @Test
    void aMappedLabelNeedsNoHyphens() throws IOException {
        Path sheet = write("pack.csv", ",$000\nAll-in receipts,7108\n");

        assertThat(Books.outcomes(inQ2(sheet, write("map.yaml", "all in receipts: revenue"))))
                .containsExactly("B2 7108 ties");
    }

    @Test
    void aQuarterIsFiscalOrNotThroughoutAPack() throws IOException {
        Path memo = write("memo.md", """
            # Q1 FY27
            Revenue was $7.11m, up 11.5% on Q4 and 67% on last year. Year-to-date opex was $2.88m.

            | $k | Q1 | Q4 FY26 |
            |-|-|-|
            | Revenue | 7,108 | 6,377 |
            | Opex | 2,687 | 2,687 |
            """);

        try (Gate gate = Books.open("fiscal_year_starts: April")) {
            assertThat(TieOut.of(gate, List.of(memo), TieOut.Options.standard()).figures())
                    .map(figure -> figure.outcome().word())
                    .containsExactly("ties", "ties", "ties", "ties", "ties", "ties", "differs", "ties");
        }
    }

    @Test
    void aPeriodThatTheBooksLackIsUnverified() throws IOException {
        assertThat(Books.outcomes(inQ2(write("memo.md", "Revenue in Q4 2026 was $8m."), null)))
                .containsExactly("paragraph 1 $8m unverified");
    }

    @Test
    void aDocumentsTextStaysTextInThePages() throws IOException {
        TieOut tieOut = inQ2(write("pack.csv", ",$000\nRevenue,7108\n<script>x</script>,5\n"), null);

        assertThat(tieOut.summary())
                .isEqualTo("1 of 2 claims tied out: 1 is unplaced. The controls cover 50% of the figures.");
        assertThat(tieOut.report())
                .contains("&lt;script&gt;x", "Revenue accounts.", "Unsigned")
                .doesNotContain("<script>");
        assertThat(tieOut.inPlace().toString())
                .contains("<button class=\"claim ties\" type=\"button\" data-claim=\"0\">7108</button>")
                .doesNotContain("<script>");
    }
}
