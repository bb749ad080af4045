package dev.tieout.documents;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tieout.Gate;
import dev.tieout.documents.result.Figure;
import dev.tieout.documents.result.Finding;
import dev.tieout.registry.Registry;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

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
    void lettersAreACurrencyWhereTheBooksAreInIt() throws IOException {
        String memo = "# Q2 2026\nRent was R725.\n\nRent was R3 634.\n\nRent was N1.2bn.\n\nSee R12M.";
        String table = HEAD.replace(" ($k)", "") + "| Rent | R725 |";

        assertThat(outcomes(tieOut(metric("rent", "unit: ZAR", 725), memo, table)))
                .isEqualTo("ties differs unplaced ties");
        assertThat(tieOut("", memo).figures()).map(Figure::claimed).containsExactly("R3 634", "N1.2bn");
        assertThat(tieOut(metric("rent", "unit: ZAR", 725), "| | R1 | R12 |\n|-|-|-|\n| Rent | 725 | R5 |")
                        .figures())
                .map(Figure::claimed)
                .containsExactly("725", "R5");
    }

    @ParameterizedTest
    @CsvSource({
        "NGN,N725",
        "MYR,RM725",
        "MYR,RM 725",
        "KES,KSh725",
        "KES,KES725",
        "BWP,P725",
        "INR,Rs725",
        "PEN,S/725",
        "SEK,kr725"
    })
    void eachCountrysLettersAreRead(String currency, String amount) throws IOException {
        String memo = "# Q2 2026\nRent was " + amount + ".\n\nRent in P6 was " + amount.replace("725", "752") + ".";

        assertThat(outcomes(tieOut(metric("rent", "unit: " + currency, 725), memo)))
                .isEqualTo("ties differs");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            tonnes  | Output (kt)           | 2,570     | ties
            tonnes  | Output (kt)           | 2,570,440 | differs
            tonnes  | Output, Mt            | 2.57      | ties
            tonnes  | Output (mt)           | 2.57      | unplaced
            tonnes  | Output (koz)          | 2,570     | unplaced
            ounces  | Output koz            | 2,570     | ties
            ounces  | Output (oz)           | 2,570     | differs
            hl      | Output ('000 hl)      | 2,570     | ties
            barrels | Output (MMbbl)        | 2.57      | ties
            barrels | Output (Mbbl)         | 2,570     | unplaced
            ratio   | Output (w:o)          | 2,570,440 | ties
            tonnes  | Output (w:o)          | 2,570,440 | unplaced
            hours   | Output (hrs)          | 2,570,440 | ties
            hours   | Output (x 1,000)      | 2,570     | ties
            g/t     | Output (grams per tonne) | 2,570,440 | ties
            USD/oz  | Output (US$/ounce)    | 2,570,440 | ties
            USD/oz  | Output (US$/t)        | 2,570,440 | unplaced
            USD/oz  | Output                | $2,570,440 | ties
            USD/oz  | Output                | €2,570,440 | differs
            """)
    void aLabelMayAbbreviateItsMetricsUnit(String unit, String label, String figure, String outcome)
            throws IOException {
        String table = HEAD.replace(" ($k)", "") + "| " + label + " | " + figure + " |";

        assertThat(outcomes(tieOut(metric("output", "unit: " + unit, 2_570_440), table)))
                .isEqualTo(outcome);
    }

    @Test
    void aUnitMayHaveItsOwnColumnOrBeThatOfADivisor() throws IOException {
        String metrics = metric("output", "unit: tonnes", 20_000) + metric("falls_per_1000_days", "unit: falls", 42)
                + "\n  - {name: yield, owner: Finance, unit: USD, definition: A price., formula: revenue / output}";

        assertThat(outcomes(tieOut(metrics, """
                # Q2 2026
                | | Unit | Actual |
                |-|-|-|
                | Output | kt | 20.0 |
                | Yield | US$/t | 355 |
                | Yield | US$/oz | 11 |
                | Falls per 1,000 days | | 42 |
                """))).isEqualTo("ties ties unplaced ties");
    }

    @Test
    void aRateNeedNotHaveTheSignOfTheCosts() throws IOException {
        String rows = "| Opex | (2,879) |\n| COGS | (641) |\n| Churn | 2% |\n| Refunds | 35 |";
        String metrics = metric("churn", "unit: percent, better: lower", 2) + metric("refunds", "unit: USD", 35_000);

        assertThat(outcomes(tieOut(metrics, HEAD + rows))).isEqualTo("ties ties ties differs");
    }

    @Test
    void aBalanceIsNotCalledACost() throws IOException {
        String metrics =
                "\n  - {name: net_debt, owner: Finance, unit: USD, definition: Cash., better: lower, formula: 0 - cash}";

        assertThat(tieOut(
                                metrics,
                                "# $k\n| | 30 Jun 2026 | 31 Mar 2026 | Change |\n|-|-|-|-|\n| Net debt | -14,096 | -10,508 | -3,588 |")
                        .figures())
                .map(Figure::note)
                .endsWith("Read with a higher figure as positive.");
    }

    @Test
    void ratiosAreNotFootedAndANetFigureShowsItsWorking() throws IOException {
        assertThat(tieOut(metric("grade", "unit: g/t", 2), """
                # Q2 2026
                | | Americas | UK | Germany | Total |
                |-|-|-|-|-|
                | Kegs | 100 | 200 | 50 | 350 |
                | Casks | 110 | 210 | 60 | 380 |
                | Grade | 1.21 | 1.71 | 4.47 | 16.7 |
                | Dilution | 3.1 | 5.2 | 0.4 | 3.6 |
                | Opex | 1,410 | 11,020 | 367 | 2,879 |

                | | Q2 2026 | Q1 2026 |
                |-|-|-|
                | Gifts | 500 | 400 |
                | Grants made | 120 | 110 |
                | Surplus | 308 | 290 |
                """).findings())
                .map(Finding::message)
                .satisfiesExactly(
                        first -> assertThat(first).endsWith("is not the sum of its 3 parts, which is 12,797."),
                        second ->
                                assertThat(second).endsWith("does not follow from its 2 parts: 500 less 120 is 380."));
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
