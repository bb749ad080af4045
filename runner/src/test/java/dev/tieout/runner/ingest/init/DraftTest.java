package dev.tieout.runner.ingest.init;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tieout.registry.BadInputException;
import dev.tieout.registry.ColumnName;
import dev.tieout.registry.Dimension;
import dev.tieout.registry.Registry;
import dev.tieout.registry.TableRules;
import dev.tieout.runner.Cli;
import dev.tieout.schema.SqlText;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class DraftTest {
    @TempDir
    Path folder;

    /** Twelve orders of two lines, one a day from 1 March, of which each fourth is cancelled. No key is declared. */
    private static String shop() {
        String lines = IntStream.range(0, 24)
                .mapToObj(line -> "(" + (line + 1) + ", " + (line / 2 + 1) + ", " + (line / 2 % 3 + 1) + ", '2024-03-"
                        + String.format(Locale.ROOT, "%02d", line / 2 + 1) + " 10:00:00', '"
                        + (line / 2 % 4 == 3 ? "cancelled" : "paid") + "', " + (line + 1) + ".50, 5.25, 2.10)")
                .collect(Collectors.joining(", "));
        return """
                CREATE TABLE customers (id INTEGER, region VARCHAR, email VARCHAR, joined_on DATE);
                INSERT INTO customers VALUES (1, 'North', 'a@example.com', '2023-01-01'), (2, 'South', 'b@example.com', '2023-01-02'), (3, 'North', 'c@example.com', '2023-01-03');
                CREATE TABLE payments (payment_id INTEGER, order_id INTEGER, paid_on DATE, amount DECIMAL(9, 2));
                INSERT INTO payments VALUES (1, 1, '2024-03-02', 10), (2, 1, '2024-03-09', 20.25), (3, 4, '2024-03-31', 1), (4, 5, '2024-04-01', 7);
                CREATE TABLE orders (line_id INTEGER, order_id INTEGER, customer_id INTEGER, ordered_at TIMESTAMP, status VARCHAR, net DECIMAL(9, 2), freight DECIMAL(9, 2), unit_price DECIMAL(9, 2));
                INSERT INTO orders VALUES\s""" + lines;
    }

    private String sqlite(String script) {
        return Drafts.warehouse(Drafts.SQLITE, "draft", script, folder);
    }

    @ParameterizedTest
    @MethodSource("dev.tieout.runner.ingest.init.Drafts#engines")
    void findsTheRulesOfTablesThatDeclareNone(String engine) {
        String database = Drafts.warehouse(engine, "draft_shop", shop(), folder);
        Draft draft = Drafts.of(database, null, "orders,customers", "pay*s");
        TableRules orders = Drafts.rules(draft, "orders");
        assertThat(orders.key()).containsExactly("line_id");
        assertThat(orders.grain()).isEqualTo("order_line");
        assertThat(orders.time()).isEqualTo("ordered_at");
        assertThat(orders.status()).isEqualTo(new TableRules.Status("status", List.of("paid")));
        assertThat(orders.entities()).isEqualTo(Map.of("order", "order_id", "customer", "customer_id"));
        assertThat(orders.repeated()).isEqualTo(Map.of("freight", "order"));
        assertThat(orders.references()).isEqualTo(Map.of("customer_id", new ColumnName("customers", "id")));
        assertThat(Drafts.rules(draft, "payments").references())
                .as("order_id is among the line ids by chance")
                .isEmpty();
        assertThat(Drafts.rules(draft, "customers").time()).isNull();
        assertThat(Drafts.rules(draft, "customers").sensitive()).containsExactly("email");
        assertThat(draft.registry().dimensions()).extracting(Dimension::name).containsExactly("region");
        assertThat(draft.yaml()).contains("paid (18 rows), cancelled (6 rows)").doesNotContain("example.com");
        assertThat(draft.leftOut()).isEmpty();
        assertThat(Drafts.figures(draft, database, "2024-03"))
                .isEqualTo(Map.of(
                        "net",
                        "216",
                        "freight",
                        "47.25",
                        "order_count",
                        "9",
                        "customer_count",
                        "3",
                        "payment_amount",
                        "31.25",
                        "payment_count",
                        "3"));
    }

    @ParameterizedTest
    @MethodSource("dev.tieout.runner.ingest.init.Drafts#engines")
    void oddNamesAndValuesStayText(String engine) {
        String table = "it's \"x\": #1";
        String value = "o'k: \"yes\"\n- name: evil # \\ \u2028";
        String database = Drafts.warehouse(
                engine,
                "draft_odd",
                String.format(Locale.ROOT, """
                CREATE TABLE %1$s ("select" DATE, "pay
                status" VARCHAR, "net, amount :start" DECIMAL(9, 2), "null" VARCHAR, " gap " VARCHAR, "a.b" VARCHAR);
                INSERT INTO %1$s VALUES ('2024-03-01', %2$s, 1.5, 'no', 'a', 'a'), ('2024-03-02', 'void', 2, 'no', 'a', 'a'), ('2024-03-03', ' 007', 4, %2$s, 'b', 'b'), ('2024-03-04', 'null', 8, %2$s, 'b', 'b')""", SqlText.name(table), SqlText.literal(value)),
                folder);
        Draft draft = Drafts.of(database, null, table);
        assertThat(Drafts.rules(draft, table).status().column()).isEqualTo("pay\nstatus");
        assertThat(Drafts.rules(draft, table).status().counted()).containsExactlyInAnyOrder(value, " 007", "null");
        assertThat(draft.registry().dimensions()).extracting(Dimension::name).containsExactly("null");
        assertThat(draft.yaml()).contains("cannot name the columns ' gap '");
        assertThat(Drafts.figures(draft, database, "2024-03"))
                .isEqualTo(Map.of("net_amount_start", "13.5", "it_s_x_1_row_count", "3"));
    }

    @ParameterizedTest
    @MethodSource("dev.tieout.runner.ingest.init.Drafts#engines")
    void linesTakeTheDateAndStatusOfTheirHeaderAndCurrenciesStayApart(String engine) {
        String database = Drafts.warehouse(engine, "draft_header", """
                CREATE TABLE invoices (invoice_no VARCHAR, updated_on DATE, due_on DATE, issued VARCHAR, is_void BOOLEAN);
                INSERT INTO invoices VALUES ('A', '2024-05-01', '2024-05-01', '2024-03' || '-01', false), ('B', '2024-05-01', '2024-05-01', '2024-03' || '-31', true), ('C', '2024-05-01', '2024-05-01', '2024-04' || '-01', false);
                CREATE TABLE invoice_lines (invoice_no VARCHAR, line_no INTEGER, currency VARCHAR, amount DECIMAL(9, 2));
                INSERT INTO invoice_lines VALUES ('A', 1, 'EUR', 1), ('A', 2, 'USD', 2), ('B', 1, 'EUR', 4), ('C', 1, 'EUR', 8)""", folder);
        Draft draft = Drafts.of(database, null, "invoices", "invoice_lines");
        assertThat(draft.leftOut()).isEmpty();
        assertThat(Drafts.rules(draft, "invoice_lines").key()).containsExactly("invoice_no", "line_no");
        assertThat(draft.registry().metric("invoice_line_amount_usd").unit()).isEqualTo("USD");
        assertThat(Drafts.figures(draft, database, "2024-03"))
                .isEqualTo(
                        Map.of("invoice_line_amount_eur", "1", "invoice_line_amount_usd", "2", "invoice_count", "1"));
    }

    @Test
    void agreesWithTheRulesWrittenForEverrest() throws IOException {
        Cli.onEverrest(folder);
        Draft draft = Drafts.of(folder.resolve("everrest.db").toString(), null);
        for (TableRules written : Registry.load(folder.resolve("registry.yaml")).tables()) {
            assertThat(Drafts.rules(draft, written.name()))
                    .usingRecursiveComparison()
                    .ignoringFields("line")
                    .isEqualTo(written);
        }
    }

    @Test
    void aMonthlyFeeIsNoRepeatAndACalendarDatesItsFacts() {
        String database = sqlite("""
                CREATE TABLE dim_date AS WITH RECURSIVE n(i) AS (SELECT 0 UNION ALL SELECT i + 1 FROM n WHERE i < 59) SELECT i + 1 AS date_key, date('2024-01-01', i || ' days') AS day FROM n;
                CREATE TABLE charges AS SELECT date_key, date_key % 10 AS customer_id, date_key % 10 + 0.5 AS fee FROM dim_date""");
        Draft draft = Drafts.of(database, null);
        assertThat(Drafts.rules(draft, "dim_date").calendar()).isEqualTo("day");
        assertThat(Drafts.rules(draft, "charges").repeated()).isEmpty();
        assertThat(Drafts.figures(draft, database, "2024-01")).containsEntry("fee", "151.5");
    }

    @Test
    void aBrokenViewAndAnEmptyTableDoNotStopTheDraft() {
        Draft draft =
                Drafts.of(sqlite("CREATE TABLE blank (note TEXT);\nCREATE VIEW broken AS SELECT * FROM gone"), null);
        assertThat(draft.registry().tables()).extracting(TableRules::name).containsExactly("blank");
        assertThat(draft.registry().metrics()).isEmpty();
        assertThat(draft.leftOut()).singleElement().asString().contains("Table broken", "gone");
    }

    @Test
    void aWideWarehouseNeedsAChoiceAndOnlyThatIsRead() {
        String database = sqlite(IntStream.range(0, 51)
                .mapToObj(number -> "CREATE TABLE t" + number + " (id INTEGER PRIMARY KEY);\n")
                .collect(Collectors.joining("", "BEGIN;\n", "CREATE TABLE sales (one REFERENCES t7);\nCOMMIT")));
        assertThatThrownBy(() -> Drafts.of(database, null))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("52 tables", "--tables");
        assertThatThrownBy(() -> Drafts.of(database, null, "sale"))
                .hasMessageContaining("No table matches 'sale'. Nearest: sales");
        List<String> read = new ArrayList<>();
        Draft.of(new Draft.Request(database, List.of("SALES"), null, "Finance", Duration.ofMinutes(1)), read::add);
        assertThat(read).containsExactly("sales", "t7");
    }
}
