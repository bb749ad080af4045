package dev.tieout.runner.ingest.init;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import java.io.IOException;
import java.nio.file.Path;
import java.time.ZoneId;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Downloads from banks, payment processors and shops. */
class ExportDraftTest {
    private static final String MARCH = "2026-03";

    private ExportFolder here;

    @BeforeEach
    void makeFolder(@TempDir Path path) {
        here = new ExportFolder(path);
    }

    @ParameterizedTest
    @CsvSource({"Debit,Credit", "DR,CR", "Af,Bij", "S,H"})
    void aMarkSignsAnAmountAndTheAnswerSaysThatItIsAGuess(String out, String in) throws IOException {
        here.load("bank", "Date,Amount,Way\n2026-03-01,100.00," + in + "\n2026-03-02,30.50," + out + "\n");
        assertThat(here.figures(MARCH)).contains(entry("bank_amount", "69.5"));
        here.run("init");
        assertThat(here.run("metric", "bank_amount", "--period", MARCH)
                        .get("caveats")
                        .toString())
                .contains("No running balance proves it");
        here.run("sign", "bank_amount", "--by", "Finance");
        assertThat(here.run("metric", "bank_amount", "--period", MARCH)
                        .get("caveats")
                        .toString())
                .doesNotContain("No running balance proves it");
    }

    @Test
    void aRunningBalanceProvesSignsThatNoWordGivesWithTheNewestRowFirst() throws IOException {
        here.load("bank", """
                Date,Code,Sum,Left
                2026-03-06,K,7.00,1042.00
                2026-03-05,P,1.00,1035.00
                2026-03-04,P,4.00,1036.00
                2026-03-03,K,50.00,1040.00
                2026-03-02,P,20.00,990.00
                2026-03-01,K,10.00,1010.00
                """);
        assertThat(here.figures(MARCH)).containsOnly(entry("bank_sum", "42"), entry("bank_row_count", "6"));
        assertThat(here.draft().registry().metric("bank_sum").doubts()).isEmpty();
    }

    @Test
    void anAmountThatGoesBothWaysWithNoMarkIsNotAddedUp() throws IOException {
        here.load("bank", "Date,Amount,Balance\n2026-03-01,5.00,105\n2026-03-02,2.00,103\n2026-03-03,9.00,112\n");
        assertThat(here.figures(MARCH)).containsOnlyKeys("bank_row_count");
        assertThat(here.draft().leftOut()).singleElement().asString().contains("both debits and credits");
    }

    @Test
    void theBalanceAndNotTheWordsSayWhichRowsCount() throws IOException {
        here.load("card", """
                Date,Amount,Fee,Currency,State,Balance
                2026-03-01,100.00,0.00,EUR,COMPLETED,100.00
                2026-03-02,-40.00,0.00,EUR,UNDONE,
                2026-03-03,-10.00,1.00,EUR,COMPLETED,89.00
                2026-03-04,8.00,0.00,EUR,REFUNDED,97.00
                2026-03-05,-2.00,0.50,EUR,COMPLETED,94.50
                2026-03-06,-3.00,0.00,EUR,PENDING,
                """);
        assertThat(here.figures(MARCH)).contains(entry("card_amount", "96"), entry("net_movement", "94.5"));
    }

    @Test
    void aKeptOpeningBalanceGivesTheClosingOne() throws IOException {
        here.load("bank", """
                Date,Text,Paid in,Paid out,Balance
                2026-03-01,Brought forward,,,500.00
                2026-03-02,Sale,100.00,,600.00
                2026-03-03,Rent,,30.00,570.00
                2026-03-04,Fee,,1.00,569.00
                2026-04-04,Fee,,2.00,567.00
                """);
        assertThat(here.figures(MARCH)).contains(entry("closing_balance", "569"), entry("net_movement", "69"));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "Spent,Unit,Charged | spent_eur | charged",
                "Foreign amount,Ccy,Amount | foreign_amount_eur | card_amount",
                "Amount,Currency,Amount USD | card_amount_eur | amount_usd"
            })
    void eachAmountKeepsItsOwnCurrency(String headings, String foreign, String home) throws IOException {
        here.load(
                "card",
                "Date," + headings + "\n2026-03-01,10.00,EUR,10.80\n2026-03-02,5.00,USD,5.00\n"
                        + "2026-03-03,20.00,GBP,25.40\n2026-03-04,30.00,eur,32.70\n");
        assertThat(here.figures(MARCH))
                .contains(entry(foreign, "40"), entry(home, "73.9"))
                .doesNotContainValue("65");
        assertThat(here.draft().registry().metric(foreign).unit()).isEqualTo("EUR");
        assertThat(here.draft().registry().metric(home).unit()).isEqualTo("USD");
    }

    @Test
    void grossAndNetAreNoConversion() throws IOException {
        here.load(
                "sales",
                "Date,Gross,Net,Currency\n2026-03-01,120.00,100.00,GBP\n2026-03-02,10.00,10.00,USD\n"
                        + "2026-03-03,119.00,100.00,EUR\n");
        assertThat(here.figures(MARCH))
                .contains(entry("gross_gbp", "120"), entry("net_gbp", "100"))
                .doesNotContainKeys("net", "gross");
    }

    @Test
    void laterLinesTakeTheStatusDateAndCurrencyOfTheFirst() throws IOException {
        here.load("orders", """
                Order,Status,Date,Currency,Total,Quantity,Price
                A,paid,2026-03-01,USD,25.00,1,5.00
                A,,,,,2,10.00
                B,refunded,2026-03-02,USD,8.00,4,1.00
                B,,,,,4,1.00
                C,paid,2026-04-02,USD,16.00,16,1.00
                """);
        assertThat(here.figures(MARCH))
                .containsOnly(
                        entry("order_total", "25"),
                        entry("quantity", "3"),
                        entry("line_value", "25"),
                        entry("order_count", "1"));
    }

    @Test
    void timesWithAnOffsetKeepTheirOwnDayAndNameTheZone() throws IOException {
        here.load(
                "orders",
                "Time,Total\n2026-03-01 00:30 +0100,1.50\n2026-03-31 23:30 +0200,2\n2026-04-01 00:30 +0200,4\n");
        assertThat(here.figures(MARCH)).contains(entry("order_total", "3.5"));
        assertThat(here.draft().registry().calendar().timezone()).isEqualTo(ZoneId.of("Europe/Berlin"));
        assertThat(here.draft().registry().metric("order_total").doubts())
                .singleElement()
                .asString()
                .contains("time zone");
    }

    @Test
    void aPlaceholderIsNoCustomer() throws IOException {
        here.load("sales", "Date,Customer ID,Amount\n2026-03-01,C1,1\n2026-03-02,N/A,2\n2026-03-03,C1,4\n");
        assertThat(here.figures(MARCH)).contains(entry("customer_count", "1"), entry("sale_amount", "7"));
    }

    @ParameterizedTest
    @CsvSource({"Customer facing", "Buyer"})
    void netIsInTheCurrencyOfItsGrossHoweverNearAnotherIs(String other) throws IOException {
        here.load("charges", "Date,Currency,Gross,Fee,Memo,Net," + other + " currency," + other + " amount\n" + """
                2026-03-01,usd,100.00,3.00,a,97.00,usd,100.00
                2026-03-02,usd,108.00,4.00,b,104.00,eur,100.00
                """);
        assertThat(here.figures(MARCH)).contains(entry("net", "201"), entry("fee", "7"));
        assertThat(here.draft().registry().metric("net").unit()).isEqualTo("USD");
    }

    @Test
    void aPartRefundCountsAndAnUnfinishedPaymentDoesNot() throws IOException {
        here.load("payments", """
                Date,Amount,Amount Refunded,Status
                2026-03-01,1.00,0.00,paid
                2026-03-02,2.00,0.50,partially_refunded
                2026-03-03,4.00,4.00,refunded
                2026-03-04,8.00,0.00,Uncaptured
                2026-03-05,16.00,0.00,requires_payment_method
                """);
        assertThat(here.figures(MARCH)).contains(entry("payment_amount", "3")).doesNotContainKey("amount_refunded");
        assertThat(here.draft().leftOut()).singleElement().asString().contains("would be short");
    }

    @Test
    void aFewInvoicesAreEnoughForATotalBesideItsLines() throws IOException {
        here.load("sales", """
                InvoiceNumber,Date,Total,Freight,LineAmount
                A,2026-03-01,200.00,5.00,150.00
                A,2026-03-01,200.00,5.00,50.00
                B,2026-03-02,100.00,1.00,100.00
                """);
        assertThat(here.figures(MARCH)).contains(entry("sale_total", "300"), entry("line_amount", "300"));
        assertThat(here.draft().registry().metric("freight").doubts())
                .singleElement()
                .asString()
                .contains("on every row");
    }

    @Test
    void aSumOverUnlikeTypesOfRowSaysSo() throws IOException {
        here.load("book", "Date,Type,Net\n2026-03-01,SI,100.00\n2026-03-02,SC,30.00\n");
        here.load("payments", "Date,Category,Gross\n2026-03-01,charge,100.00\n2026-03-02,payout,-90.00\n");
        assertThat(here.draft().registry().metric("net").doubts())
                .singleElement()
                .asString()
                .contains("every Type");
        assertThat(here.draft().registry().metric("gross").doubts())
                .singleElement()
                .asString()
                .contains("payout");
    }

    @ParameterizedTest
    @CsvSource({
        "orders,Fulfillment Status,order_total,3",
        "charges,Payout Status,charge_total,3",
        "payouts,Payout Status,payout_total,1"
    })
    void aSaleCountsWhileItsDeliveryOrPayoutIsPending(String table, String status, String metric, String figure)
            throws IOException {
        here.load(table, "Date,Total," + status + "\n2026-03-01,1.00,done\n2026-03-02,2.00,pending\n");
        assertThat(here.figures(MARCH)).contains(entry(metric, figure));
    }

    @Test
    void aFeeOnEveryRowIsNotInACurrencyThatSomeRowsLack() throws IOException {
        here.load(
                "card",
                "Date,Currency,Memo,Exchange To,Fees\n2026-03-01,EUR,a,USD,1.00\n2026-03-02,EUR,b,GBP,2.00\n2026-03-03,EUR,c,,4.00\n");
        assertThat(here.figures(MARCH)).contains(entry("fees", "7"));
    }
}
