package dev.tieout.documents;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tieout.Gate;
import dev.tieout.documents.result.Figure;
import dev.tieout.registry.Registry;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Readings of tables that need metrics of their own, several files or the findings. */
@Tag("quick")
class TableGuardsTest {
    private static final String HEAD = "# Q2 2026 ($k)\n| | Actual |\n|-|-|\n";

    @TempDir
    Path folder;

    private static String metric(String name, String more, int value) {
        return "\n  - {name: " + name + ", owner: Finance, definition: A constant., " + more
                + ", control_sql: 'SELECT " + value + " + 0 * SUM(amount) FROM lines WHERE "
                + (more.contains("balance") ? "" : "day >= :start AND ") + "day < :end'}";
    }

    private TieOut tieOut(String metrics, String... texts) throws IOException {
        List<Path> files = new ArrayList<>();
        for (String text : texts) {
            files.add(Files.writeString(folder.resolve(files.size() + ".md"), text));
        }
        Registry registry =
                Registry.load(Files.writeString(folder.resolve("r.yaml"), Books.resource("books.yaml") + metrics));
        Gate gate = Books.open("closed_through: 2026-06-30", (usual, database) -> Gate.open(registry, database));
        return TieOut.of(gate, files, TieOut.Options.standard());
    }

    private static String outcomes(TieOut result) {
        return String.join(
                " ",
                result.figures().stream().map(figure -> figure.outcome().word()).toList());
    }

    @Test
    void onlyBalancesOfOneSideAreAddedUp() throws IOException {
        String metrics = metric("stock", "unit: USD, kind: balance", 412_000)
                + metric("receivables", "unit: USD, kind: balance", 305_000)
                + metric("payables", "unit: USD, kind: balance", 120_000);
        String rows = "| Current assets | |\n| Stock | 412 |\n| Receivables | 305 |\n";

        assertThat(outcomes(tieOut(metrics, HEAD + rows + "| Total current assets | 717 |")))
                .isEqualTo("ties ties ties");
        assertThat(outcomes(tieOut(metrics, HEAD + rows + "| Payables | 120 |\n| Total current assets | 837 |")))
                .isEqualTo("ties ties ties unplaced");
    }

    @Test
    void aFinancialResultIsTheNegativeOfTheExpense() throws IOException {
        String metrics = metric("interest_expense", "unit: USD", 761_000);

        assertThat(outcomes(tieOut(metrics, HEAD + "| Financial result | -761 |")))
                .isEqualTo("ties");
        assertThat(outcomes(tieOut(metrics, HEAD + "| Financial result | 761 |")))
                .isEqualTo("unplaced");
    }

    @Test
    void feesThatAreAddedToIncomeAreNoCost() throws IOException {
        String fees = metric("course_fees", "unit: USD, plans: {budget: course_fees_budget}", 900_000)
                + metric("course_fees_budget", "unit: USD", 1_019_000);
        String income =
                "\n  - {name: total_income, owner: Finance, unit: USD, definition: All., formula: revenue + course_fees}";
        String table =
                "# Q2 2026 ($k)\n| | Actual | Budget | Fav/(adv) |\n|-|-|-|-|\n| Course fees | 900 | 1,019 | (119) |";

        assertThat(outcomes(tieOut(fees + income, table))).isEqualTo("ties ties ties");
        assertThat(outcomes(tieOut(fees, table))).isEqualTo("ties ties unplaced");
    }

    @Test
    void aLabelMayHaveItsMetricsUnitOrDigits() throws IOException {
        String metrics = metric("production", "unit: GWh", 410)
                + metric("funding", "unit: USD, aliases: [16-19 funding]", 500_000)
                + metric("total_expenses", "unit: USD", 640_000)
                + metric("receivables", "unit: USD, kind: balance", 305_000);
        String rows = "| Production (GWh) | 401 |\n| Production (MWh) | 410 |\n| 16-19 funding | 500 |\n"
                + "| Expenses | 640 |\n| Ending A/R | 305 |";

        assertThat(outcomes(tieOut(metrics, HEAD + rows))).isEqualTo("differs unplaced ties ties ties");
    }

    @Test
    void balancesDoNotShowWhichPeriodAFlowCovers() throws IOException {
        String metrics = metric("stock", "unit: USD, kind: balance", 412_000)
                + metric("receivables", "unit: USD, kind: balance", 305_000);
        String flash = "# Flash\n| $k | Actual |\n|-|-|\n| Revenue | 2,451 |\n| Stock | 412 |\n| Receivables | 305 |";

        assertThat(outcomes(tieOut(metrics, HEAD + "| Revenue | 7,108 |", flash)))
                .isEqualTo("ties unplaced ties ties");
    }

    @Test
    void detailsAveragesAndEarlierTotalsAreNotFooted() throws IOException {
        assertThat(tieOut("", """
                # Q2 2026
                | $k | Q2 2026 | Q1 2026 |
                |-|-|-|
                | Opening loan | 1,000 | 900 |
                | Drawn | 300 | 250 |
                | of which in sterling | 120 | 0 |
                | Repaid | (100) | (150) |
                | Closing loan | 1,200 | 1,000 |

                | Brand | Kegs | Yield |
                |-|-|-|
                | Ale | 100 | 605 |
                | Lager | 200 | 607 |
                | Stout | 50 | 598 |
                | Total | 350 | 604 |

                | $k | Apr | May | Jun | Total | PY Total |
                |-|-|-|-|-|-|
                | Revenue | 2,288 | 2,369 | 2,451 | 7,108 | 4,256 |
                """).findings()).isEmpty();
    }

    @Test
    void aCorrectionKeepsItsGroupingAndItsDigits() throws IOException {
        assertThat(tieOut("", HEAD + "| Revenue | 7 180 |\n\nCOGS was $641 million.")
                        .figures())
                .map(Figure::corrected)
                .satisfiesExactly(
                        first -> assertThat(first).isEqualTo("7 180 should be 7 108"),
                        second -> assertThat(second).startsWith("$641 million should be $641,23"));
    }
}
