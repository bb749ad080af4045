package dev.tieout.runner.ingest.init;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tieout.registry.Dimension;
import dev.tieout.registry.TableRules;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class LedgerDraftTest {
    private static final String MARCH = "2026-03";
    private static final String JOURNAL = """
            Date,Entry No,Account,Class,Debit,Credit
            2026-03-02,1,Checking,Asset,100.00,
            2026-03-02,1,Fees,Revenue,,100.00
            2026-03-15,2,Rent,Expense,30.00,
            2026-03-15,2,Checking,Asset,,30.00
            """;

    /** Each account grows upwards, and nothing gives its type. */
    private static final String REPORT = """
            ,Date,Split,Amount,Balance
            Checking,,,,
            ,Beginning Balance,,,500.00
            ,2026-03-02,Fees,100.00,600.00
            ,2026-03-15,Rent,-30.00,570.00
            Fees,,,,
            ,2026-03-02,Checking,100.00,100.00
            Rent,,,,
            ,2026-03-15,Checking,30.00,30.00
            """;

    private static final String BUDGET = """
            Account,Feb 2026,Mar 2026
            Income,,
            4000 Fees,1,90
            Expenses,,
            Rent (6100),1,35
            """;

    private ExportFolder here;

    @BeforeEach
    void makeFolder(@TempDir Path path) {
        here = new ExportFolder(path);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                JOURNAL,
                """
                Date,Account,Amount
                2026-03-02,Assets:Checking,100.00
                2026-03-02,Income:Fees,-100.00
                2026-03-15,Expenses:Rent,30.00
                2026-03-15,Assets:Checking,-30.00
                """,
                // Credits are positive, and the entry's type is no account's.
                """
                Date,Type,Account,Kind,Value
                2026-03-02,Income,Current,Bank,-100.00
                2026-03-02,Income,Fees,Sales,100.00
                2026-03-15,Expense,Rent,Overheads,-30.00
                2026-03-15,Expense,Current,Bank,30.00
                """,
                """
                Date,Account,Account type,Amount,D/C
                2026-03-02,Checking,Current Asset,100.00,D
                2026-03-02,Fees,Income,100.00,C
                2026-03-15,Rent,Expenses,30.00,D
                2026-03-15,Checking,Current Asset,30.00,C
                """,
                """
                Date,Account,Account type,Amount
                2026-03-02,Checking,Bank,100.00
                2026-03-02,Fees,Income,100.00
                2026-03-15,Rent,Expenses,30.00
                2026-03-15,Checking,Bank,-30.00
                """
            })
    void getsTheSignsRightHoweverTheAmountsAreWritten(String csv) throws IOException {
        here.load("ledger", csv).load("budget", "Account,Feb 2026,Mar 2026\nFees,1,90\nRent,-1,-35\n", "--unpivot");
        assertThat(here.figures(MARCH))
                .containsOnly(
                        entry("revenue", "100"),
                        entry("operating_expenses", "30"),
                        entry("operating_profit", "70"),
                        entry("cash", "70"),
                        entry("revenue_budget", "90"),
                        entry("operating_expenses_budget", "35"));
    }

    @Test
    void aPrintedJournalIsFilledDownAndTypedByAChart() throws IOException {
        here.load("journal", """
                        Date,Num,Account,Debit,Credit
                        2026-03-02,1,Checking,100.00,
                        ,,Fees,,100.00
                        ,,,100.00,100.00
                        2026-03-15,2,Rent,30.00,
                        ,,Checking,,30.00
                        ,,,30.00,30.00
                        """, "--fill-down")
                .load("chart", "Name,Type\nChecking,Bank\nFees,Revenue\nRent,Expense\n");
        assertThat(here.figures(MARCH)).contains(entry("operating_profit", "70"), entry("cash", "70"));
    }

    @Test
    void withNoTypesOnlyEachAccountsMovementIsDrafted() throws IOException {
        here.load("ledger", REPORT, "--groups", "account");
        assertThat(here.figures(MARCH))
                .containsOnly(
                        entry("movement_on_checking", "70"),
                        entry("movement_on_fees", "100"),
                        entry("movement_on_rent", "30"));
        assertThat(here.draft().leftOut()).singleElement().asString().contains("Account and Type");
    }

    @Test
    void aBudgetsSectionsGiveTheTypesAndTheOpeningBalanceCounts() throws IOException {
        here.load("ledger", REPORT, "--groups", "account").load("plan", BUDGET, "--unpivot");
        assertThat(here.figures(MARCH))
                .contains(entry("operating_profit", "70"), entry("cash", "570"), entry("revenue_budget", "90"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "2026-03-20,3,Rent,Expense,5.00,\n",
                "2026-03-20,3,Suspense,Odd,5.00,\n2026-03-20,3,Checking,Asset,,5.00\n"
            })
    void aBrokenEntryOrAnUnknownTypeTakesVerifiedAway(String more) throws IOException {
        here.load("ledger", JOURNAL).run("init");
        assertThat(label()).isEqualTo("VERIFIED");
        here.load("ledger", JOURNAL + more, "--if-exists", "replace");
        assertThat(label()).isNotEqualTo("VERIFIED");
    }

    private String label() throws IOException {
        JsonNode answer = here.run("metric", "operating_profit", "--period", MARCH);
        return answer.get("label").asText();
    }

    @Test
    void aReportWithOtherAmountsAndAnOpeningDebitIsStillALedger() throws IOException {
        here.load("ledger", """
                        Date,Source,Debit,Credit,Running Balance,Gross
                        Account: Bank,,,,,
                        Opening Balance,,500.00,0.00,500.00,0.00
                        2 Mar 2026,Receipt,100.00,0.00,600.00,100.00
                        15 Mar 2026,Payment,0.00,30.00,570.00,-30.00
                        Account: Rent,,,,,
                        15 Mar 2026,Payment,30.00,0.00,30.00,30.00
                        Account: Fees,,,,,
                        2 Mar 2026,Receipt,0.00,100.00,100.00,100.00
                        """, "--groups", "account").load("budget", BUDGET, "--unpivot");
        assertThat(here.figures(MARCH)).contains(entry("operating_profit", "70"), entry("cash", "570"));
    }

    @Test
    void aClosingEntryDoesNotEmptyTheYear() throws IOException {
        here.load(
                "ledger",
                JOURNAL + "2026-03-31,3,Fees,Revenue,100.00,\n2026-03-31,3,Rent,Expense,,30.00\n"
                        + "2026-03-31,3,Retained earnings,Equity,,70.00\n");
        assertThat(here.figures(MARCH)).contains(entry("revenue", "100"), entry("operating_expenses", "30"));
    }

    @Test
    void versionsOfAPlanAreNotAddedTogether() throws IOException {
        here.load("ledger", JOURNAL)
                .load("plans", "Month,Scenario,Account,Amount\nMar 2026,Budget,Fees,90\nMar 2026,Forecast,Fees,95\n");
        assertThat(here.figures(MARCH)).contains(entry("revenue_budget", "90"), entry("revenue_forecast", "95"));
    }

    @ParameterizedTest
    @MethodSource("dev.tieout.runner.ingest.init.Drafts#quickEngines")
    void findsRatesVersionsLevelsAndTheTree(String engine) {
        String database = Drafts.warehouse(engine, "draft_group", """
                CREATE TABLE accounts (account_id INTEGER, name VARCHAR, type VARCHAR, parent_id INTEGER);
                INSERT INTO accounts VALUES (1, 'Bank', 'asset', NULL), (2, 'Trade', 'revenue', NULL), (3, 'Fees', 'revenue', 2);
                CREATE TABLE journals (journal_id INTEGER, posted_on DATE, deleted_at DATE);
                INSERT INTO journals VALUES (1, '2026-02-02', NULL), (2, '2026-03-03', NULL), (3, '2026-03-04', '2026-03-05'), (4, '2026-03-31', NULL);
                CREATE TABLE postings (journal_id INTEGER, account_id INTEGER, currency VARCHAR, amount DECIMAL(9, 2));
                INSERT INTO postings VALUES (1, 1, 'GBP', 10), (1, 3, 'GBP', -10), (2, 1, 'GBP', 100), (2, 3, 'GBP', -100), (3, 1, 'USD', 7), (3, 3, 'USD', -7), (4, 1, 'USD', 1), (4, 3, 'USD', -1);
                CREATE TABLE fx (currency VARCHAR, month DATE, per_usd DECIMAL(9, 4));
                INSERT INTO fx VALUES ('GBP', '2026-02-01', 0.8), ('GBP', '2026-03-01', 0.5);
                CREATE TABLE customers (customer_id INTEGER, tier VARCHAR, valid_from DATE, valid_to DATE);
                INSERT INTO customers VALUES (1, 'a', '2026-01-01', '2026-01-31'), (1, 'b', '2026-02-01', NULL), (2, 'a', '2026-01-01', NULL);
                CREATE TABLE mrr (month_end DATE, customer_id INTEGER, usd DECIMAL(9, 2));
                INSERT INTO mrr VALUES ('2026-02-28', 1, 5), ('2026-03-31', 1, 6), ('2026-03-31', 2, 2.5)""", here.folder());
        Draft draft = Drafts.of(database, null, "accounts,journals,postings,fx,customers,mrr");
        assertThat(draft.leftOut()).isEmpty();
        assertThat(Drafts.figures(draft, database, MARCH))
                .contains(entry("revenue", "201"), entry("cash", "221"), entry("mrr", "8.5"));
        assertThat(Drafts.rules(draft, "customers").valid())
                .isEqualTo(new TableRules.Valid(List.of("customer_id"), "valid_from", "valid_to", true));
        assertThat(Drafts.rules(draft, "mrr").timeGrain()).isEqualTo(TableRules.TimeGrain.MONTH);
        assertThat(Drafts.rules(draft, "mrr").levels()).containsExactly("usd");
        assertThat(Drafts.rules(draft, "journals").countedWhen()).contains("deleted_at");
        assertThat(draft.registry().dimensions()).extracting(Dimension::parent).contains("parent_id");
    }
}
