package dev.tieout;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tieout.registry.BadInputException;
import dev.tieout.registry.Registry;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class GateSafetyTest {
    private static final Question ANY = Question.of("");
    private static final Question GMV = ANY.withMetric("gmv").withPeriod("2025-11");
    private static final String NOVEMBER = " FROM fact_orders WHERE status = 'delivered' AND order_ts LIKE '2025-11%'";

    private final Gate gate = Fixture.EVERREST.gate();

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(
            strings = {
                "VACUUM INTO '%s'",
                "backup to %s",
                "ATTACH '%s' AS other",
                "SELECT 1 FROM dim_date /* /* */ ; VACUUM INTO '%s' -- */",
                "SELECT 1 FROM dim_date -- x\r; VACUUM INTO '%s'",
                "WITH a AS (SELECT '%s') INSERT INTO dim_date SELECT * FROM dim_date",
                "SELECT \"writefile\"('%s', tier) FROM dim_merchant",
                "SELECT * FROM pragma_table_info('%s')",
                "CREATE TEMP TABLE t AS SELECT '%s'"
            })
    void nothingIsWritten(String template) throws IOException {
        byte[] before = Files.readAllBytes(Fixture.EVERREST.database());

        Verdict verdict = gate.check(ANY, template.formatted(folder.resolve("copy.db")));

        assertThat(Fixture.check(verdict, "read_only").failed()).isTrue();
        assertThat(folder).isEmptyDirectory();
        assertThat(Fixture.EVERREST.database()).hasBinaryContent(before);
    }

    @Test
    void aMistypedPathIsRefusedAndNotCreated() throws IOException {
        Path text = Files.writeString(folder.resolve("notes.db"), "These are notes, and no database at all.");

        assertThatThrownBy(() ->
                        Gate.open(Registry.empty(), folder.resolve("typo.db").toString()))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("typo.db");
        assertThatThrownBy(() -> Gate.open(Registry.empty(), "jdbc:sqlite:" + folder.resolve("typo.db")))
                .isInstanceOf(BadInputException.class);
        assertThatThrownBy(() -> Gate.open(Registry.empty(), text.toString()))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("not a database");
        assertThat(folder.toFile().list()).containsExactly("notes.db");
    }

    @Test
    void aFileNameIsNeverReadAsOptions() throws IOException {
        Path odd = Files.copy(Fixture.EVERREST.database(), folder.resolve("Q4 #2 100% what?.db"));

        try (Gate opened = Gate.open(Registry.empty(), odd.toString())) {
            assertThat(opened.check(ANY, "SELECT COUNT(*) FROM dim_merchant")
                            .rows()
                            .values())
                    .containsExactly(List.of(BigDecimal.valueOf(60)));
        }
    }

    @Test
    void aRunawayQueryIsStoppedAndTheGateGoesOn() {
        Gate.Settings brief =
                Gate.Settings.standard().withTimeLimit(Duration.ofMillis(300)).withRowLimit(5);
        try (Gate limited =
                Gate.open(Registry.empty(), Fixture.EVERREST.database().toString(), brief)) {
            Verdict endless = limited.check(
                    ANY,
                    "WITH RECURSIVE up(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM up) SELECT MAX(n) FROM up, dim_date");
            Verdict cut =
                    limited.check(ANY.withControlSql("SELECT tier FROM dim_merchant"), "SELECT tier FROM dim_merchant");

            assertThat(Fixture.codes(endless)).containsExactly("read_only/time-limit");
            assertThat(cut.label()).isEqualTo(Label.CHECKED);
            assertThat(cut.rows().values()).hasSize(5);
            assertThat(cut.caveats()).contains("The result was cut after 5 rows.");
        }
    }

    @Test
    void queriesPastTheLimitsAreRefused() {
        String doubling = IntStream.range(0, 40)
                .mapToObj(step -> "s%d AS (SELECT a.n FROM s%d a, s%d b)".formatted(step + 1, step, step))
                .collect(Collectors.joining(
                        ", ", "WITH s0 AS (SELECT year AS n FROM dim_date), ", " SELECT * FROM s40"));

        assertThat(Fixture.codes(gate.check(ANY, "SELECT 1" + " ".repeat(1_000_000))))
                .containsExactly("read_only/too-large");
        assertThat(Fixture.codes(gate.check(ANY, "SELECT " + "(".repeat(2000) + "1" + ")".repeat(2000))))
                .containsExactly("read_only/too-deep");
        assertThat(gate.check(ANY, "SELECT 1" + "-1".repeat(50_000)).label()).isEqualTo(Label.REJECTED);
        assertThat(Fixture.codes(gate.check(ANY, doubling))).containsExactly("read_only/too-large");
        assertThat(Fixture.codes(gate.check(ANY, "SELECT zeroblob(900000000) FROM dim_date")))
                .containsExactly("schema/engine-error");
    }

    @Test
    void longQueriesWithinTheLimitsPass() {
        String ids = IntStream.range(0, 5000).mapToObj(String::valueOf).collect(Collectors.joining(", "));
        String tests =
                IntStream.range(0, 500).mapToObj(id -> "merchant_id = " + id).collect(Collectors.joining(" OR "));
        String nested = "ROUND(COALESCE((".repeat(20) + "SUM(net_amount)" + "), 0), 6)".repeat(20);

        assertThat(gate.check(
                                GMV,
                                "SELECT " + nested + NOVEMBER + " AND product_id IN (" + ids + ") AND (" + tests + ")")
                        .label())
                .isEqualTo(Label.VERIFIED);
    }

    @Test
    void feedbackHoldsTheDefinitionButNotTheControl() {
        Verdict verdict = gate.check(GMV, "SELECT SUM(net_amount) * 2" + NOVEMBER);
        BigDecimal control = (BigDecimal) verdict.controlRows().values().get(0).get(0);

        assertThat(verdict.feedback())
                .contains("too high", "The sum of net_amount on delivered lines", "2025-12-01", "`SUM(net_amount) * 2`")
                .doesNotContain(control.toBigInteger().toString(), ":start", "100");
        assertThat(verdict.gap().percent().orElseThrow().doubleValue()).isBetween(99.99, 100.01);
    }

    @Test
    void grainStatusAndPeriodAreReportedTogetherEachAtItsPiece() {
        String sql = "SELECT SUM(net_amount) FROM fact_orders f JOIN fact_payments p ON p.order_id = f.order_id "
                + "WHERE status <> 'cancelled' AND order_ts BETWEEN '2025-11-01' AND '2025-11-30'";

        Verdict verdict = gate.check(GMV, sql);

        assertThat(verdict.checks().subList(2, 5))
                .map(check -> check.span().of(sql))
                .containsExactly(
                        "SUM(net_amount)", "status <> 'cancelled'", "order_ts BETWEEN '2025-11-01' AND '2025-11-30'");
        assertThat(Fixture.check(verdict, "grain").related().of(sql)).isEqualTo("fact_payments p");
    }

    @Test
    void aSensitiveValueIsInNoRowHintOrError() {
        String rules = "version: 1\ntables:\n  dim_customer: {sensitive: [region]}\nmetrics: []\n";
        try (Gate guarded = Fixture.open(Fixture.registry(folder, rules), Fixture.EVERREST.database())) {
            List<Verdict> verdicts = Stream.of(
                            "SELECT * FROM (SELECT upper(region) AS r, region FROM dim_customer) UNION SELECT 'a', 'b'",
                            "SELECT (SELECT group_concat(region) FROM dim_customer), MAX(region) FROM dim_customer",
                            "SELECT COUNT(*) FROM dim_customer WHERE region = 'Nowhere'",
                            "SELECT json_extract('{}', region) FROM dim_customer WHERE region > 'N'")
                    .map(sql -> guarded.check(ANY, sql))
                    .toList();

            assertThat(verdicts.toString()).doesNotContainIgnoringCase("North", "West", "South");
            assertThat(guarded.check(ANY, "SELECT COUNT(DISTINCT region) FROM dim_customer")
                            .rows()
                            .values())
                    .containsExactly(List.of(BigDecimal.valueOf(5)));
        }
    }

    @Test
    void aWriteBetweenTwoVerdictsIsSeen() {
        Path database = Fixture.EVERREST.copy(folder.resolve("live.db"));
        try (Gate live = Fixture.open(gate.registry(), database)) {
            Verdict before = live.check(GMV, "SELECT SUM(net_amount)" + NOVEMBER);
            Fixture.execute(database, "UPDATE fact_orders SET net_amount = net_amount + 1");
            Verdict after = live.check(GMV, "SELECT SUM(net_amount)" + NOVEMBER);

            assertThat(after.label()).isEqualTo(Label.VERIFIED);
            assertThat(after.controlRows()).isNotEqualTo(before.controlRows());
        }
    }

    @Test
    void threadsThatShareAGateGetTheirOwnVerdicts() {
        List<CompletableFuture<Verdict>> verdicts = IntStream.rangeClosed(7, 12)
                .mapToObj(month -> "2025-%02d".formatted(month))
                .map(month -> CompletableFuture.supplyAsync(
                        () -> gate.check(
                                GMV.withPeriod(month), "SELECT SUM(net_amount)" + NOVEMBER.replace("2025-11", month)),
                        task -> new Thread(task).start()))
                .toList();

        assertThat(verdicts).map(CompletableFuture::join).map(Verdict::label).containsOnly(Label.VERIFIED);
    }
}
