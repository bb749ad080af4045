package dev.tieout.runner.ingest.load;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class LoadReportsTest {
    private static final String NESTED = """
            Acme Ltd
            General Ledger

            ,Date,Type,Memo,Amount,Balance
            Checking
            ,Beginning Balance,,,,"5,000.50"
            ,03/01/2026,Deposit,Opening Balance,"1,200.00","6,200.50"
            ,03/16/2026,Check,Total Wine,-900.00,"5,300.50"
            Total for Checking,,,,$300.00,
            Petty Cash
            ,Beginning Balance,,,,40.00
            Total for Petty Cash,,,,,
            Premises
            ,03/17/2026,Check,Keys,5.00,5.00
            Total for Premises,,,,$5.00,
            Rent
            ,03/16/2026,Check,March,900.00,900.00
            Total for Rent,,,,$900.00,
            Power
            ,03/18/2026,Check,March,70.00,70.00
            Total for Power,,,,$70.00,
            Total for Premises with sub-accounts,,,,$975.00,
            Travel
            ,03/19/2026,Check,Rail,8.00,8.00
            Total for Travel,,,,$8.00,
            TOTAL,,,,"$1,283.00",

            "Thursday, Apr 02, 2026 09:15:00 AM GMT-7 - Accrual Basis"
            """;
    private static final String BY_ACCOUNT = "SELECT account || '=' || SUM(Amount) FROM data GROUP BY account";

    private LoadFolder folder;

    @BeforeEach
    void makeFolder(@TempDir Path path) {
        folder = new LoadFolder(path);
    }

    private String load(String csv, String... flags) throws IOException {
        return folder.load(csv, flags).succeeded().replaceAll("\\s+", " ");
    }

    @Test
    void aGroupedReportIsRefusedWithItsCommand() throws IOException {
        folder.load(NESTED, "--table", "my ledger")
                .assertRefused("'Checking' on line 5", "tieout load ", "data.csv --table 'my ledger' --groups account");
        assertThat(folder.files()).containsExactly("data.csv");
    }

    @Test
    void carriesNestedHeadingsDownAndKeepsOpeningBalancesApart() throws IOException, SQLException {
        assertThat(load(NESTED, "--groups", "account")).contains("agree with the file's 7 totals");
        assertThat(folder.query(BY_ACCOUNT)).isEqualTo("Checking=300.0 Power=70.0 Premises=5.0 Rent=900.0 Travel=8.0");
        assertThat(folder.query("SELECT account_level_1 || '=' || SUM(Amount) FROM data GROUP BY account_level_1"))
                .isEqualTo("Checking=300.0 Premises=975.0 Travel=8.0");
        assertThat(folder.query("SELECT account || '=' || Balance || '@' || Date FROM data_opening_balances"))
                .isEqualTo("Checking=5000.5@2026-03-01 Petty Cash=40.0@2026-03-01");
    }

    @Test
    void namesTheTotalsThatTheRowsDoNotReach() throws IOException {
        assertThat(load(NESTED.replace(",03/18/2026,Check,March,70.00,70.00\n", ""), "--groups", "account"))
                .contains("do not agree with 3 of the file's 7 totals", "'Total for Power' on line 20 has $70.00");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                // Headings in the column of dates, with closing balances.
                """
                Date;Text;Debit;Amount
                Bank;;;
                Opening Balance;;;1.000,00
                13.03.2026;a;;1.200,50
                Total Bank;;;1.200,50
                Closing Balance;;;2.200,50
                Rent;;;
                14.03.2026;b;;9,00
                Total Rent;;;9,00
                Net movement;;;9,00
                """,
                // A column for each depth, and the opening balance on the heading.
                """
                ,,Date,Name,Amount,Balance
                Assets,,,,,1000.00
                ,Bank,,,,1000.00
                ,,2026-03-13,a,1200.50,2200.50
                ,Total Bank,,,1200.50,2200.50
                Total Assets,,,,1200.50,2200.50
                Rent,,,,,0.00
                ,,2026-03-14,b,9.00,9.00
                Total Rent,,,,9.00,9.00
                """,
                // Sections and accounts, with no totals at all.
                "Date,Name,Amount\nAssets,,\nBank,,\n2026-03-13,a,1200.50\nCosts,,\nRent,,\n2026-03-14,b,9.00\n",
                // Totals that name nothing.
                "Date,Name,Amount\nBank,,\n2026-03-13,a,1200.50\n,,1200.50\nRent,,\n2026-03-14,b,9.00\n,Subtotal,9.00\n",
                // The account only on its first row.
                "Account,Date,Amount\nBank,2026-03-13,1200.00\n,2026-03-13,0.50\nRent,2026-03-14,9.00\n"
            })
    void readsOtherLayoutsOfGroups(String csv) throws IOException, SQLException {
        assertThat(load(csv, "--groups", "account")).doesNotContain("do not agree");
        assertThat(folder.query(BY_ACCOUNT)).isEqualTo("Bank=1200.5 Rent=9.0");
    }

    @Test
    void aBanksBalancesAreNoTransactions() throws IOException, SQLException {
        String march = "Date,Text,Amount\n2026-03-01,Opening balance,500.00\n2026-03-02,Fee,-20.00\n"
                + "2026-03-31,CLOSING BALANCE,480.00\n";
        assertThat(load(march)).contains("agree with the file's 1 closing balance");
        assertThat(load(march.replace("-03-", "-05-").replace("480", "470"), "--if-exists", "append"))
                .contains("do not agree");
        assertThat(folder.query("SELECT SUM(Amount) FROM data")).isEqualTo("-40.0");
        assertThat(folder.query("SELECT Date || Amount FROM data_opening_balances"))
                .isEqualTo("2026-03-01500.0");
        load(march, "--if-exists", "replace", "--as-is");
        assertThat(folder.query("SELECT name FROM sqlite_schema WHERE type = 'table'"))
                .isEqualTo("data");
        assertThat(folder.query("SELECT COUNT(*) FROM data")).isEqualTo("3");
    }

    @ParameterizedTest
    @ValueSource(strings = {"Opening balance", "Capital"})
    void anOpeningEntryOfALedgerStays(String otherMemo) throws IOException, SQLException {
        load("Date,Account,Memo,Debit,Credit\n2026-01-01,Bank,Opening balance,5.00,\n2026-01-01,Equity," + otherMemo
                + ",,5.00\n");
        assertThat(folder.query("SELECT COUNT(*) FROM data")).isEqualTo("2");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "Dec 2025,Jan 2026,Feb 2026 | 2025-12-01",
                "Dec-25,Jan-26,Feb-26 | 2025-12-01",
                "2025-12,2026-01,2026-02 | 2025-12-01",
                "Dez 2025,Jan 2026,Februar 2026 | 2025-12-01",
                "01/12/2025,01/01/2026,01/02/2026 | 2025-12-01",
                "12/1/2025,1/1/2026,2/1/2026 | 2025-12-01",
                "2025-12-31,2026-01-31,2026-02-28 | 2025-12-31",
                "Q4 2025,Q1 2026,2026Q2 | 2025-10-01"
            })
    void turnsPeriodsIntoRows(String periods, String first) throws IOException, SQLException {
        String csv = "Account," + periods + ",Total,Last year,Note\nRent,1.50,2,4,7.50,99,x\nFees,8,,16,24,99,\n"
                + "Total,9.50,2,20,31.50,198,\n";
        folder.load(csv).assertRefused("periods across", "data.csv --unpivot");
        assertThat(load(csv, "--unpivot")).contains("agree with the file's 2 row totals", "'Last year'");
        assertThat(folder.query("SELECT COUNT(*) || ' ' || SUM(amount) FROM data"))
                .isEqualTo("5 31.5");
        String column = folder.query("SELECT name FROM pragma_table_info('data') WHERE cid = 2");
        assertThat(folder.query("SELECT SUM(amount) FROM data WHERE " + column + " = '" + first + "'"))
                .isEqualTo("9.5");
    }

    @Test
    void aBudgetKeepsItsSectionsAndLosesItsSubtotals() throws IOException, SQLException {
        String csv = """
                Budget 2026
                ,Jan,Feb,Mar,Q1
                Income,,,,
                Sales,10,20,30,60
                Grants,,,,
                Fees,1,1,1,4
                Total Income,11,21,31,64
                Expenses,,,,
                Rent,2,2,2,6
                Utilities,1,0,0,1
                Gas,1,1,1,3
                Total Utilities,2,1,1,4
                Total Expenses,4,3,3,10
                Left over,7,18,28,54
                Net Income,7,18,28,54
                """;
        assertThat(load(csv, "--unpivot"))
                .contains("'Fees' on line 6 has 4 under Q1", "agree with the file's 3 totals");
        assertThat(folder.query("SELECT section || SUM(amount) || MAX(month) FROM data GROUP BY section"))
                .isEqualTo("Expenses102026-03-01 Income632026-03-01");
    }

    @Test
    void withNoHeadingsATotalNamesItsRows() throws IOException, SQLException {
        load(
                "Account,Jan 2026,Feb 2026\nSales,1,2\nFees,4,8\nTotal Income,5,10\nRent,3,3\nTotal Costs,3,3\n",
                "--unpivot");
        assertThat(folder.query("SELECT section || SUM(amount) FROM data GROUP BY section"))
                .isEqualTo("Costs6 Income15");
        folder.load("Account,Jan 2026\nSales,1\nTotal Rewards,5\n", "--unpivot", "--table", "odd")
                .assertRefused("--totals keep");
    }

    @Test
    void totalsSettleTheDecimalMarkAndEndAHeadingOfOtherWords() throws IOException, SQLException {
        load("""
                Account;Jan 2026;Feb 2026;Total
                Revenue;;;
                Sales;18.000;900;18.900
                Total Income;18.000;900;18.900
                Costs;;;
                Rent;1.000;1.000;2.000
                Total Costs;1.000;1.000;2.000
                """, "--unpivot");
        assertThat(folder.query("SELECT section || SUM(amount) FROM data GROUP BY section"))
                .isEqualTo("Costs2000 Revenue18900");
    }

    @Test
    void monthsWithNoYearNeedOne() throws IOException, SQLException {
        String csv = "Account,Nov,Dec,Jan\nRent,1,2,4\n";
        folder.load(csv).assertRefused("--unpivot --year YEAR");
        folder.load(csv, "--unpivot").assertRefused("which year 'Nov' is in");
        load(csv, "--unpivot", "--year", "2025");
        assertThat(folder.query("SELECT month FROM data")).isEqualTo("2025-11-01 2025-12-01 2026-01-01");
    }

    @Test
    void eachMeasureGetsAColumnAndAPeriodTwiceIsRefused() throws IOException, SQLException {
        folder.load("Account,Jan 2026,Jan 2026\nRent,1,2\n", "--unpivot").assertRefused("counted twice");
        load("Account,Jan 2026 Actual,Jan 2026 Budget,Feb 2026 Actual,Feb 2026 Budget\nRent,1,2,4,8\n", "--unpivot");
        assertThat(folder.query("SELECT SUM(actual) || ' ' || SUM(budget) FROM data"))
                .isEqualTo("5 10");
    }

    @Test
    void aColumnOfMonthsIsDatedAndIndexed() throws IOException, SQLException {
        load("Month,Campaign,Amount\nJan 2026,May 2026,1\nFebruary 2026,Spring,2\n");
        assertThat(folder.query("SELECT Month || Campaign FROM data")).isEqualTo("2026-01-01May 2026 2026-02-01Spring");
        assertThat(folder.query("SELECT i.name FROM pragma_index_list('data') l, pragma_index_info(l.name) i"))
                .isEqualTo("Month");
    }

    @Test
    void anOverlapStopsAnAppendAndEqualRowsOfOneFileStay() throws IOException, SQLException {
        load("Date,Text,Amount\n2026-03-01,Tea,1\n2026-03-01,Tea,1\n2026-03-02,,2\n2026-03-02,Bun,4\n");
        String next = "Date,Text,Amount\n2026-03-02,,2\n2026-03-02,Bun,4\n2026-03-02,Bun,4\n2026-03-03,Tea,1\n";
        folder.load(next, "--if-exists", "append").assertRefused("line 2", "already holds 2 rows", "--overlap skip");
        assertThat(load(next, "--if-exists", "append", "--overlap", "skip")).contains("Added 2 rows");
        assertThat(folder.query("SELECT SUM(Amount) FROM data")).isEqualTo("13");
        assertThat(load(next, "--if-exists", "append", "--overlap", "keep")).contains("Added again 4 rows");
        assertThat(folder.query("SELECT SUM(Amount) FROM data")).isEqualTo("24");
    }

    @Test
    void aLastColumnNeedsNoHeadingAndAPlaceholderGetsANote() throws IOException, SQLException {
        assertThat(load("Customer,Amount,\nC1,1,\nN/A,2,checked\n")).contains("Column Customer: 'N/A'", "--null 'N/A'");
        assertThat(folder.query("SELECT column_3 FROM data")).isEqualTo("null checked");
        folder.load("Customer,Amount,\nC1,1\nSmith, J,2\n", "--table", "stray").assertRefused("line 3", "quotes");
    }

    @Test
    void aMarkInTheCellIsItsSign() throws IOException, SQLException {
        load("Text,Bank,Card\nPay,\"1,200.00 CR\",45.00\nRent,900.00 Dr,50.00CR\n");
        assertThat(folder.query("SELECT Bank || '/' || Card FROM data")).isEqualTo("1200.0/45.0 -900.0/-50.0");
    }

    @Test
    void aCardsFirstPaymentMayComeAfterTheRowsThatSuggestTheTypes() throws IOException, SQLException {
        load("Text,Card\n" + "Tea,1.00\n".repeat(Loader.FIRST_ROWS + 300) + "Paid,300.00 CR\n");
        assertThat(folder.query("SELECT SUM(Card) FROM data")).isEqualTo("1000.0");
    }

    @Test
    void aHeadingMayBeWrittenAsCaptionsAndValues() throws IOException, SQLException {
        String csv = """
                Date:,15/04/2026,,Acme Ltd,Page:,1
                Time:,10:02,,Nominal Activity,,

                No,Date,Ref,Details,Debit,Credit
                N/C:,1200,Name:,Bank,Account Balance:,70.00 DR
                1,13/03/2026,a,Sale,100.00,
                2,14/03/2026,b,Refund,,30.00
                ,,,Totals:,100.00,30.00
                ,,,History Balance:,70.00,
                N/C:,4000,Name:,Sales,Account Balance:,70.00 CR
                1,13/03/2026,a,Sale,,100.00
                2,14/03/2026,b,Refund,30.00,
                ,,,Totals:,30.00,100.00
                ,,,History Balance:,,70.00
                """;
        folder.load(csv).assertRefused("--groups account");
        assertThat(load(csv, "--groups", "account")).contains("agree with the file's 2 totals");
        assertThat(folder.query("SELECT account || '=' || SUM(Debit) FROM data GROUP BY account"))
                .isEqualTo("1200 Bank=100.0 4000 Sales=30.0");
    }

    @Test
    void aParentThatAddsUpTheRowsBeneathItIsTheirHeading() throws IOException, SQLException {
        load("""
                Account,Jan 2026,Feb 2026,Mar 2026
                Costs,7,7,7
                  Premises,3,3,3
                    Rent,3,3,3
                "  Wages",4,4,4
                Marketing,30,31,32
                Ads,20,21,22
                Events,10,10,10
                Travel,200,200,200
                Legal,100,100,100
                Audit,100,100,100
                """, "--unpivot");
        assertThat(folder.query("SELECT Account || '<' || COALESCE(section, '') FROM data WHERE month = '2026-01-01'"))
                .isEqualTo("Rent<Premises Wages<Costs Ads<Marketing Events<Marketing Travel< Legal< Audit<");
    }

    @Test
    void aParentWithATotalOfItsOwnKeepsItsAmounts() throws IOException, SQLException {
        load("Account,Jan 2026,Feb 2026\nUtilities,5,5\n  Gas,1,1\n  Power,4,4\nTotal Utilities,10,10\n", "--unpivot");
        assertThat(folder.query("SELECT SUM(amount) FROM data")).isEqualTo("20");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                ",Jan 2026,,Feb 2026,,Total,\n,Actual,Budget,Actual,Budget,Actual,Budget\nRent,1,2,4,8,5,10\n",
                "Account,Jan-26 Act,Jan-26 Bud,Feb-26 Act,Feb-26 Bud\nRent,1,2,4,8\n"
            })
    void measuresMayStandBeneathTheirMonthsOrBeCutShort(String csv) throws IOException, SQLException {
        folder.load(csv).assertRefused("--unpivot");
        load(csv, "--unpivot");
        assertThat(folder.query("SELECT SUM(actual) || ' ' || SUM(budget) FROM data"))
                .isEqualTo("5 10");
    }

    @Test
    void tablesWithMonthsAsTextOrAsColumnsTakeMoreOfTheSame() throws IOException, SQLException {
        folder.execute(
                "CREATE TABLE data AS SELECT '2026-01' AS month, 1 AS amount",
                "CREATE TABLE wide AS SELECT 'Rent' AS account, 1 AS jan_2026, 2 AS feb_2026");
        load("month,amount\n2026-02,2\n", "--if-exists", "append");
        load("account,Jan 2026,Feb 2026\nWages,4,8\n", "--if-exists", "append", "--table", "wide");
        assertThat(folder.query("SELECT month FROM data")).isEqualTo("2026-01 2026-02");
        assertThat(folder.query("SELECT feb_2026 FROM wide")).isEqualTo("2 8");
    }

    @Test
    void aSubtotalNeedsNoSuchWord() throws IOException, SQLException {
        assertThat(load(
                        "Account,Jan 2026,Feb 2026,Mar 2026\nRent,1,1,1\nWages,2,3,4\nOverheads,3,4,5\nTax,2,3,4\n",
                        "--unpivot"))
                .contains("worked out from others, such as 'Overheads'");
        assertThat(folder.query("SELECT DISTINCT Account FROM data")).isEqualTo("Rent Wages Tax");
    }
}
