package dev.tieout;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tieout.registry.BadInputException;
import dev.tieout.registry.Registry;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the registry's controls and rules do to a verdict. */
class ControlsTest {
    private static final String REGISTRY = """
            version: 1
            calendar: {closed_through: 2025-02-28}
            tables:
              sales: {grain: sale, time: day, status: {column: status, counted: [paid]}}
            dimensions:
              shop: {column: sales.shop}
            metrics:
              - name: takings
                owner: Finance
                unit: EUR
                definition: Paid amounts.
                control_sql: SELECT SUM(amount) FROM paid WHERE day >= :start AND day < :end
                dimensions: [shop]
            """;
    private static final String WAREHOUSE = """
            CREATE TABLE sales (id INTEGER PRIMARY KEY, day DATE, status TEXT, shop TEXT, amount DECIMAL);
            CREATE VIEW paid AS SELECT * FROM sales WHERE status = 'paid';
            INSERT INTO sales VALUES (1, '2025-01-01', 'paid', 'O''Hare', 100), (2, '2025-01-31', 'paid', 'Dock', 20.5),
              (3, '2025-01-15', 'void', 'Dock', 7), (4, '2025-01-20', 'paid', NULL, 3), (5, '2025-02-10', 'void', 'Dock', 9),
              (6, '2025-03-10', 'paid', 'Dock', 1000);
            """;
    private static final Question JANUARY =
            Question.of("").withMetric("takings").withPeriod("2025-01");
    private static final String RIGHT =
            "SELECT SUM(amount) FROM main.sales WHERE status = 'paid' AND day LIKE '2025-01%'";

    @TempDir
    Path folder;

    private <T> T with(String registry, Function<Gate, T> use) {
        Path database = folder.resolve("shop.db");
        try (Gate gate = Fixture.open(
                Fixture.registry(folder, registry),
                Files.exists(database) ? database : Fixture.execute(database, WAREHOUSE))) {
            return use.apply(gate);
        }
    }

    private Verdict check(String registry, Question question, String sql) {
        return with(registry, gate -> gate.check(question, sql));
    }

    private Verdict control(Question question) {
        return with(REGISTRY, gate -> gate.control(gate.read(question)));
    }

    @Test
    void probesReachThroughViewsAndQualifiedNames() {
        assertThat(check(REGISTRY, JANUARY, RIGHT).label()).isEqualTo(Label.VERIFIED);
        assertThat(Fixture.codes(check(REGISTRY, JANUARY, RIGHT.replace("SUM(amount)", "MAX(amount) + 23.5"))))
                .containsExactly("reconciliation/probe");
    }

    @Test
    void aControlOrItsViewEditedAfterSigningVerifiesNothing() {
        String digest = check(REGISTRY, JANUARY, RIGHT).control().digest();
        String signed = REGISTRY + "    signed: {by: Controller, on: 2025-04-01, digest: \"" + digest + "\"}\n";
        assertThat(check(signed, JANUARY, RIGHT).control().state()).isEqualTo(Control.State.SIGNED);
        assertThat(check(signed.replace("Paid amounts", "Amounts"), JANUARY, RIGHT)
                        .label())
                .isEqualTo(Label.CHECKED);

        Fixture.execute(
                folder.resolve("shop.db"),
                "DROP VIEW paid; CREATE VIEW paid AS SELECT * FROM sales WHERE status <> 'void'");

        assertThat(check(signed, JANUARY, RIGHT).control().state()).isEqualTo(Control.State.STALE);
        assertThat(with(signed, Gate::lint)).map(Gate.LintFinding::code).containsExactly("registry/stale");
    }

    @Test
    void aToleranceIsOptInAndShows() {
        String near = RIGHT.replace("SUM(amount)", "SUM(amount) * 1.004");
        Verdict tolerant = check(REGISTRY + "    tolerance_pct: 0.5\n", JANUARY, near);

        assertThat(check(REGISTRY, JANUARY, near).label()).isEqualTo(Label.REJECTED);
        assertThat(tolerant.label()).isEqualTo(Label.VERIFIED);
        assertThat(tolerant.caveats()).anyMatch(caveat -> caveat.contains("0.5 percent"));
    }

    @Test
    void slicesKeepQuotesAndBlanks() {
        assertThat(control(JANUARY.where("shop", "o'hare")).rows().values()).hasToString("[[100]]");
        assertThat(control(JANUARY.by("shop")).rows().values()).hasToString("[[O'Hare, 100], [Dock, 20.5], [null, 3]]");
        assertThat(control(JANUARY.withPeriod("2025-Q1").by("month").where("shop", "Dock"))
                        .rows()
                        .values())
                .hasToString("[[2025-01, 20.5], [2025-03, 1000]]");
    }

    @Test
    void aPeriodWithNoCountedRowsIsZeroAndOneOutsideTheDataIsNot() {
        Verdict february = control(JANUARY.withPeriod("2025-02"));

        assertThat(february.rows().values()).hasToString("[[0]]");
        assertThat(february.caveats()).contains("No rows count towards this figure.");
        assertThat(check(REGISTRY, JANUARY.withPeriod("2024"), RIGHT).label()).isEqualTo(Label.NOT_IN_DATA);
        assertThat(check(REGISTRY, JANUARY.withPeriod("2024"), "DROP TABLE sales")
                        .label())
                .isEqualTo(Label.REJECTED);
    }

    @Test
    void aPeriodThatIsOpenOrPartlyCoveredIsProvisional() {
        Verdict march = control(JANUARY.withPeriod("2025-03"));

        assertThat(control(JANUARY).provisional()).isFalse();
        assertThat(march.provisional()).isTrue();
        assertThat(march.caveats())
                .anyMatch(caveat -> caveat.contains("covers only 1 to 10 March 2025"))
                .anyMatch(caveat -> caveat.contains("closed only through 28 February"));
    }

    @Test
    void aCheckedAnswerStatesItsAssumptions() {
        Verdict verdict = check(REGISTRY, Question.of("The largest sale in January 2025"), RIGHT.replace("SUM", "MAX"));

        assertThat(verdict.label()).isEqualTo(Label.CHECKED);
        assertThat(verdict.assumptions()).containsExactly("paid sales only", "1 to 31 January 2025, by sales.day");
    }

    @Test
    void twoResultsWithNoRowsVerifyNothing() {
        String none = "SELECT id FROM paid WHERE amount < 0";

        assertThat(check(REGISTRY, Question.of("").withControlSql(none), none).label())
                .isEqualTo(Label.CHECKED);
    }

    @ParameterizedTest
    @CsvSource(
            quoteCharacter = '"',
            value = {"'3', VERIFIED", "3.0, VERIFIED", "'003', REJECTED", "NULL, REJECTED", "3.000001, REJECTED"})
    void textEqualsANumberOnlyAsItsPlainSpelling(String cell, Label label) {
        Question question = Question.of("").withControlSql("SELECT amount, shop FROM paid WHERE id = 4");

        assertThat(check(REGISTRY, question, "SELECT NULL, " + cell + " FROM paid WHERE id = 4")
                        .label())
                .isEqualTo(label);
    }

    @Test
    void aBareListOfMetricsHoldsAQueryToItsControlsStatuses() {
        Question orders = Question.of("").withMetric("order_count");
        String sql = "SELECT COUNT(DISTINCT order_id) FROM fact_orders WHERE order_ts LIKE '2025-11%'";
        try (Gate gate = Fixture.open(
                Registry.load(Fixture.EVERREST.resource("minimal-registry.yaml")), Fixture.EVERREST.database())) {
            assertThat(Fixture.codes(gate.check(orders, sql)))
                    .containsExactly("status/missing", "reconciliation/mismatch");
            assertThat(gate.check(orders, sql + " AND status = 'delivered'").label())
                    .isEqualTo(Label.VERIFIED);
            assertThat(gate.lint()).isEmpty();
        }
    }

    @Test
    void lintFindsWhatOnlyTheWarehouseShows() {
        String faulty = REGISTRY.replace("grain: sale,", "key: shop,")
                .replace("[paid]", "[paid, Settled]")
                .replace("FROM paid", "FROM sales");

        assertThat(with(REGISTRY, Gate::lint)).isEmpty();
        assertThat(Fixture.EVERREST.gate().lint()).isEmpty();
        assertThat(Fixture.BILLING.gate().lint()).isEmpty();
        assertThat(with(faulty, Gate::lint))
                .map(Gate.LintFinding::code)
                .containsExactly("registry/key-not-unique", "registry/unknown-status", "status/missing");
    }

    @Test
    void aRuleAboutAMissingColumnStopsTheGate() {
        String mistyped = REGISTRY.replace("column: status", "column: staus");

        assertThat(with(mistyped, Gate::lint)).map(Gate.LintFinding::code).containsExactly("registry/unknown-column");
        assertThatThrownBy(() -> check(mistyped, JANUARY, RIGHT))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining(":4: sales has no column staus. Nearest: status");
    }

    @Test
    void aBrokenControlIsBadInputAndNoVerdict() {
        assertThatThrownBy(() -> check(REGISTRY.replace("SUM(amount)", "SUM(amont)"), JANUARY, RIGHT))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("the control of takings cannot be used");
    }

    @Test
    void aDialogueCarriesOnFromItsLastBinding() {
        Dialogue dialogue = Fixture.EVERREST.gate().dialogue();

        assertThat(dialogue.read(Question.of("GMV and orders in November 2025")))
                .map(reading -> reading.binding().metric())
                .containsExactly("gmv", "order_count");
        assertThat(dialogue.read(Question.of("and in December?")))
                .map(reading -> reading.period().start().toString())
                .containsExactly("2025-12-01", "2025-12-01");
    }
}
