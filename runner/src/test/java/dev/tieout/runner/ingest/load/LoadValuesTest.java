package dev.tieout.runner.ingest.load;

import static dev.tieout.runner.sheet.Workbooks.number;
import static dev.tieout.runner.sheet.Workbooks.row;
import static dev.tieout.runner.sheet.Workbooks.text;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.tieout.runner.sheet.Workbooks;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class LoadValuesTest {
    private LoadFolder here;

    @BeforeEach
    void enter(@TempDir Path folder) {
        here = new LoadFolder(folder);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            1 ~ -2 ~ ~ 17850.0 | | 1 -2 NULL 17850
            $1,200.00 ~ (200.50) ~ $ - | | 1200.0 -200.5 0.0
            12.00 ~ 7.00 | | 12.0 7.0
            1.234 ~ 2,5 | | 1234.0 2.5
            1.234 ~ 2.5 | | 1.234 2.5
            1.234 ~ 2 | --decimal comma | 1234 2
            1,234 ~ 2 | --decimal point | 1234 2
            12.5% ~ 0 | | 0.125 0.0
            9007199254740993 | | 9007199254740993
            12345678901234567890 ~ 1 | | '12345678901234567890' '1'
            4000 ~ 00420 | | '4000' '00420'
            4000 ~ 00420 | --type v=integer | 4000 420
            536365 ~ 536366 ~ C536379 | | '536365' '536366' 'C536379'
            3M ~ 5K | | '3M' '5K'
            1.5 ~ n/a ~ - | | 1.5 NULL NULL
            EU ~ NA | | 'EU' 'NA'
            1.5 ~ #N/A | --null #N/A | 1.5 NULL
            4000.10 ~ 4000.1 | --type v=text | '4000.10' '4000.1'
            TRUE ~ false | | 1 0
            01/02/2024 ~ 13/02/2024 | | '2024-02-01' '2024-02-13'
            01/02/2024 ~ 2/13/2024 | | '2024-01-02' '2024-02-13'
            01/02/2024 | --dates day-first | '2024-02-01'
            1/1/2024 | | '2024-01-01'
            31/01/99 | --dates day-first --years-from 1950 | '1999-01-31'
            2024-01-31 ~ Feb 1, 2024 2:30 PM | | '2024-01-31 00:00:00' '2024-02-01 14:30:00'
            45322 ~ 20240201 | --type v=date | '2024-01-31' '2024-02-01'
            =1+1 ~ x'); DROP TABLE data | | '=1+1' 'x''); DROP TABLE data'
            """)
    void stores(String cells, String flags, String stored) throws Exception {
        here.load(column(cells), flags == null ? new String[0] : flags.split(" "))
                .succeeded();
        assertThat(here.query("SELECT quote(v) FROM data")).isEqualTo(stored);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            2 ~ 1.234 | | line 3 | 1.234 | --decimal point (1.234) or --decimal comma (1234)
            1.5 ~ 2,5 | | line 3 | 2,5 | '1.5' on line 2
            1.5 | --decimal comma | line 2 | 1.5 | --decimal comma
            1.5 | --type v=integer | line 2 | 1.5 | --type v=decimal
            01/02/2024 | | line 2 | 01/02/2024 | --dates day-first (1 February 2024) or --dates month-first (2 January
            13/02/2024 ~ 02/14/2024 | | line 3 | 02/14/2024 | '13/02/2024' on line 2
            24/01/31 | --years-from 2000 | line 2 | 24/01/31 | --dates year-first (31 January 2024)
            Jan 31, 24 | | line 2 | Jan 31, 24 | --years-from
            2024-02-28 ~ 2024-02-30 | | line 3 | 2024-02-30 | not a real date
            1.5 ~ about 2 | | line 3 | about 2 | --type v=text
            1 ~ #REF! ~ #REF! | | line 3 | #REF! | --null
            12.50 CR ~ 7.00 DR ~ 3.00 | | line 4 | 3.00 | neither CR nor DR
            $5 ~ €6 | | line 3 | €6 | one unit
            5% ~ 6 | | line 3 | 6 | one unit
            """)
    void asks(String cells, String flags, String line, String value, String cure) throws Exception {
        here.load(column(cells), flags == null ? new String[0] : flags.split(" "))
                .assertRefused(line, "'" + value + "'", cure);
        assertThat(here.files()).containsExactly("data.csv");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            7 | 0420 | '7'
            7 | 0.5 | 7.0
            1.234 | 2,5 | 1234.0
            01/02/2024 | 02/13/2024 | '2024-01-02'
            2024-01-31 | 2024-01-31 08:00 | '2024-01-31 00:00:00'
            `` | 5 | NULL
            """)
    void letsTheLastRowDecideHowTheFirstIsRead(String usual, String last, String first) throws Exception {
        here.load(column((usual + "~").repeat(3 * Loader.FIRST_ROWS) + last)).succeeded();
        assertThat(here.query("SELECT quote(v) FROM data LIMIT 1")).isEqualTo(first);
        assertThat(here.query("SELECT COUNT(*) FROM data")).isEqualTo("3001");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            Acct | 4000.10 | may be a code | text | '4000.10'
            invoice_no | 1.23457E+15 | last digits | text | '1.23457E+15'
            on_account | 12.50 | may be a code | decimal | 12.5
            posted_on | 45322 | may be a date | date | '2024-01-31'
            day | 20240131 | may be a date | date | '2024-01-31'
            """)
    void asksAboutNumbersThatTheHeadingCallsSomethingElse(
            String heading, String cell, String doubt, String type, String stored) throws Exception {
        String csv = "name," + heading + "\nx," + cell + "\n";
        here.load(csv).assertRefused("line 2", cell, doubt, "--type " + heading + "=" + type);
        here.load(csv, "--type", heading + "=" + type).succeeded();
        assertThat(here.query("SELECT quote(" + heading + ") FROM data")).isEqualTo(stored);
    }

    @Test
    void readsACodeThatIsWrappedForASpreadsheet() throws Exception {
        here.load("account,note\n=\"00420\",=\"a\"&\"b\"\n").succeeded();
        assertThat(here.query("SELECT account || ' ' || note FROM data")).isEqualTo("00420 =\"a\"&\"b\"");
    }

    @Test
    void saysWhenAnotherColumnSettlesADoubt() throws Exception {
        assertThat(here.load("units;price\n1.200;2,5\n").succeeded()).contains("'1.200' on line 2", "--decimal comma");
        assertThat(here.query("SELECT units * price FROM data")).isEqualTo("3000.0");
    }

    @Test
    void asksAboutNumbersUnderADatesHeading() throws Exception {
        here.load("OrderDate,DateKey\n45322,20240131\n").assertRefused("'45322'", "--type OrderDate=date");
        here.load("OrderDate,DateKey\n45322,20240131\n", "--type", "orderdate=date")
                .succeeded();
        assertThat(here.query("SELECT OrderDate || quote(DateKey) FROM data")).isEqualTo("2024-01-3120240131");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "a,x,10.5/b,y,20/c,z,5/Total,,35.5",
                "a,x,10.5/b,y,20/c,z,5/Grand Total:,all,99",
                "a,x,10.5/b,y,20/c,z,5/,,35.5",
                "a,x,10.5/b,y,20/East Total,all,30.5/c,z,5/Total West,,5/Total,,35.5"
            })
    void asksAboutTotals(String rows) throws Exception {
        String csv = "name,kind,amount\n" + rows.replace('/', '\n');
        here.load(csv).assertRefused("totals row", "--totals skip");
        assertThat(here.load(csv, "--totals", "skip").succeeded()).contains("totals row", "line ");
        assertThat(here.query("SELECT SUM(amount) FROM data")).isEqualTo("35.5");
        here.load(csv, "--totals", "keep", "--table", "kept").succeeded();
        assertThat(here.query("SELECT COUNT(*) FROM kept")).isEqualTo(String.valueOf(rows.split("/").length));
    }

    @Test
    void takesNoCustomerOrCoincidenceForATotal() throws Exception {
        here.load("name,amount\nAlder,10\nBirch,20\nCedar,30\nTotal Wine,7\n").succeeded();
        assertThat(here.query("SELECT SUM(amount) FROM data")).isEqualTo("67");
    }

    @Test
    void asksAboutANoteBelowTheTable() throws Exception {
        String csv = "name,kind,amount\na,x,1\nb,y,2\nc,y,2\n,,\nSource: the ledger,,\n";
        here.load(csv).assertRefused("line 6", "--skip-lines 6-");
        here.load(csv, "--skip-lines", "6-").succeeded();
        assertThat(here.query("SELECT name FROM data")).isEqualTo("a b c");
    }

    @Test
    void namesColumnsSoThatSqlCanUseThem() throws Exception {
        here.load("Sales ($),sales,Order,Margin %,2024,,Größe,,\"a\"\"; --\"\nx,x,x,x,x,,x,x,x\n")
                .succeeded();
        assertThat(here.query("SELECT name FROM pragma_table_info('data')"))
                .isEqualTo("sales_2 sales Order margin_pct _2024 Größe column_8 a");
    }

    @Test
    void hasNoDoubtAboutAWorkbooksOwnNumbersAndDates() throws Exception {
        Path book = new Workbooks()
                .sheet(
                        "S",
                        row(1, text("rate"), text("day"), text("code")),
                        row(
                                2,
                                number("1.234", 0),
                                number("45323", Workbooks.DATE),
                                number("420", Workbooks.FIVE_DIGITS)))
                .save(here.folder().resolve("Q1 Rates.xlsx"));
        here.load(book).succeeded();
        assertThat(here.query("SELECT quote(rate) || quote(day) || quote(code) FROM q1_rates"))
                .isEqualTo("1.234'2024-02-01''00420'");
    }

    @Test
    void loadsTheRetailInvoices() throws Exception {
        Path retail = Path.of("../../shared/retail/online_retail.csv.gz").toAbsolutePath();
        assumeTrue(Files.exists(retail), "skipped, because the retail data is absent");
        assertThat(here.load(retail).succeeded()).contains("541,909 rows");
        String revenue = "SELECT format('%.2f', SUM(Quantity * UnitPrice)) FROM online_retail";
        assertThat(here.query(revenue)).isEqualTo("9747747.93");
        assertThat(here.query(revenue + " WHERE InvoiceNo NOT LIKE 'C%'")).isEqualTo("10644560.42");
    }

    private static String column(String cells) {
        return Stream.of(cells.split("~", -1))
                .map(cell -> "a\t" + cell + "\n")
                .collect(Collectors.joining("", "k\tv\n", ""));
    }
}
