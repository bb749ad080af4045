package dev.tieout.runner.ingest.init;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A ledger report whose account types come from a chart, a budget or the names. */
class AccountTypesTest {
    private static final String MARCH = "2026-03";

    /** Each account grows upwards. Three of the five days would also balance if the amounts were debits. */
    private static final String REPORT = """
            ,Date,Memo,Amount
            Checking,,,
            ,2026-03-01,Rent,-10.00
            ,2026-03-02,Rent,-20.00
            ,2026-03-03,Timber,-40.00
            ,2026-03-04,Sale,100.00
            ,2026-03-31,Interest,2.00
            Total for Checking,,,32.00
            Jobs,,,
            Timber,,,
            ,2026-03-04,Sale,100.00
            Total for Timber,,,100.00
            Total for Jobs,,,100.00
            Job Costs,,,
            Timber,,,
            ,2026-03-03,Timber,40.00
            Total for Timber,,,40.00
            Total for Job Costs,,,40.00
            Rent,,,
            ,2026-03-01,Rent,10.00
            ,2026-03-02,Rent,20.00
            Total for Rent,,,30.00
            Interest Earned,,,
            ,2026-03-31,Interest,2.00
            Total for Interest Earned,,,2.00
            """;

    private ExportFolder here;

    @BeforeEach
    void makeFolder(@TempDir Path path) {
        here = new ExportFolder(path);
    }

    @Test
    void aChartsFullNamesTellTwoAccountsOfOneNameApart() throws IOException {
        here.load("ledger", REPORT, "--groups", "account").load("chart", """
                Full name,Type
                Checking,Bank
                Jobs:Timber,Income
                Job Costs:Timber,Cost of Goods Sold
                Rent,Expenses
                """);
        assertThat(here.figures(MARCH))
                .contains(entry("revenue", "100"), entry("cost_of_sales", "40"), entry("net_profit", "32"));
        assertThat(here.draft().registry().metric("other_income").doubts())
                .singleElement()
                .asString()
                .contains("Interest Earned");
    }

    @Test
    void aNameUnderTwoSectionsOfABudgetGivesNoType() throws IOException {
        here.load("ledger", REPORT, "--groups", "account").load("budget", """
                Account,Feb 2026,Mar 2026
                Income,,
                Timber,1,90
                Repairs,1,5
                Expenses,,
                Timber,1,50
                Rent,1,30
                Wages,1,20
                Power,1,10
                """, "--unpivot");
        assertThat(here.draft().leftOut())
                .anyMatch(line -> line.contains("Jobs:Timber") && line.contains("type is not known"));
    }

    @Test
    void theSecondPartOfANameNarrowsTheFirst() throws IOException {
        here.load("ledger", """
                Date,Account,Amount
                2026-03-01,Income:Fees,-100.00
                2026-03-01,Expenses:COGS:Timber,40.00
                2026-03-01,Expenses:Sales:Travel,10.00
                2026-03-01,Assets:Checking,50.00
                """);
        assertThat(here.figures(MARCH))
                .contains(entry("revenue", "100"), entry("cost_of_sales", "40"), entry("operating_expenses", "10"));
    }

    @ParameterizedTest
    @CsvSource({"Budget (in thousands),1500", "Budget £'000,1500", "Budget $m,1500000", "Budget for 10 000 units,1.5"})
    void aBudgetHasTheScaleOfItsTitle(String title, String figure) throws IOException {
        here.load("ledger", "Date,Account,Amount\n2026-03-01,Income:Fees,-100.00\n2026-03-01,Assets:Bank,100.00\n");
        here.load("budget", title + ",,\nAccount,Feb 2026,Mar 2026\nFees,1.0,1.5\n", "--unpivot");
        assertThat(here.figures(MARCH)).contains(entry("revenue_budget", figure));
    }

    @Test
    void aLineThatAColumnOfBudgetsLacksHasABudgetOfZero() throws IOException {
        here.load("ledger", "Date,Account,Amount\n2026-03-01,Income:Fees,-100.00\n2026-03-01,Expenses:Rent,100.00\n");
        here.load("report", "Account,Feb 2026 Budget,Mar 2026 Budget\nFees,80,90\n", "--unpivot");
        assertThat(here.figures(MARCH))
                .contains(entry("revenue_budget", "90"), entry("operating_expenses_budget", "0"));
    }
}
