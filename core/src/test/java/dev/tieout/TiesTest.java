package dev.tieout;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tieout.registry.Period;
import dev.tieout.registry.Registry;
import dev.tieout.registry.signing.Signer;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Billing is 5 ahead of the ledger in February and 5 behind in March, and a journal of May does not balance. */
@Tag("quick")
class TiesTest {
    private static final String BOOKS = """
            CREATE TABLE ledger (id INTEGER, day DATE, clerk VARCHAR, debit INTEGER, credit INTEGER);
            INSERT INTO ledger VALUES (1, @'2026-01-01', 'Ann', 100, 100), (2, @'2026-02-10', 'Ann', 200, 200),
              (3, @'2026-03-10', 'Ann', 300, 300), (4, @'2026-04-10', 'Ann', 400, 400),
              (5, @'2026-05-10', 'Bob', 499, 500), (6, @'2026-06-30', 'Ann', 600, 600);
            CREATE TABLE bills (id INTEGER, day DATE, amount INTEGER);
            INSERT INTO bills VALUES (1, @'2026-01-01', 100), (2, @'2026-02-10', 205), (3, @'2026-03-10', 295),
              (4, @'2026-04-10', 400), (5, @'2026-05-10', 500), (6, @'2026-06-30', 600)""";
    private static final String REGISTRY = """
            version: 2
            tables:
              ledger: {key: id, time: day, sensitive: [clerk]}
              bills: {key: id, time: day}
            metrics:
              - name: revenue
                owner: A
                unit: USD
                definition: Credits.
                control_sql: SELECT SUM(credit) FROM ledger WHERE day >= :start AND day < :end
              - name: billings
                owner: A
                unit: USD
                definition: Bills.
                doubts: ["Are credit notes in this table?"]
                control_sql: SELECT SUM(amount) FROM bills WHERE day >= :start AND day < :end
              - name: cash
                owner: A
                kind: balance
                definition: Debits so far.
                control_sql: SELECT SUM(debit) FROM ledger WHERE day < :end
              - name: entries
                owner: A
                definition: Journals.
                control_sql: SELECT COUNT(*) FROM ledger WHERE day >= :start AND day < :end
              - {name: per_entry, owner: A, definition: Revenue for each journal., formula: revenue / entries}
            ties:
              - {name: billing agrees, equal: [billings, revenue]}
              - name: journals balance
                guards: [revenue, cash]
                no_rows: SELECT id, clerk FROM ledger WHERE debit <> credit AND day >= :start AND day < :end
            """;

    @TempDir
    Path folder;

    private String warehouse(String engine) {
        return engine.equals("SQLITE")
                ? Fixture.execute(folder.resolve("books.db"), BOOKS.replace("@", ""))
                        .toString()
                : TestEngine.valueOf(engine).create("ties", BOOKS.replace("@", "DATE "));
    }

    private Gate open(String registry) {
        return Gate.open(Fixture.registry(folder, registry), warehouse("SQLITE"));
    }

    private static Question asking(String metric, String period) {
        return Question.of("").withMetric(metric).withPeriod(period);
    }

    private static Verdict figure(Gate gate, String metric, String period) {
        return gate.control(gate.read(asking(metric, period)));
    }

    private static void assertLowered(Verdict verdict, String... words) {
        assertThat(verdict.label()).isEqualTo(Label.CHECKED);
        assertThat(String.join("\n", verdict.caveats())).contains(words);
    }

    @ParameterizedTest
    @ValueSource(strings = {"SQLITE", "DUCKDB", "POSTGRESQL", "TRINO"})
    void theChecklistGivesTheDifferenceAndTheFirstRows(String engine) {
        try (Gate gate = Gate.open(Fixture.registry(folder, REGISTRY), warehouse(engine))) {
            List<TieResult> ties =
                    gate.ties(Period.parse("2026-03..2026-05", gate.registry().calendar()));
            assertThat(ties).extracting(TieResult::outcome).containsOnly(TieResult.Outcome.BROKEN);
            assertThat(ties.get(0).difference()).isEqualByComparingTo("-5");
            assertThat(ties.get(1).detail()).isEqualTo("Its query gives 1 row: id 5, clerk [sensitive].");
        }
    }

    @Test
    void aBrokenTieLowersWhatItNamesAndFormulasOnThemForItsPeriodsOnly() {
        try (Gate gate = open(REGISTRY)) {
            for (String metric : List.of("revenue", "billings", "per_entry")) {
                assertLowered(figure(gate, metric, "2026-02"), "billing agrees", "$205.00", "difference: $5.00");
                assertThat(figure(gate, metric, "2026-04").label()).isEqualTo(Label.VERIFIED);
            }
            assertThat(figure(gate, "entries", "2026-02").label()).isEqualTo(Label.VERIFIED);
            assertLowered(figure(gate, "revenue", "2026-05"), "journals balance", "id 5");
            assertThat(figure(gate, "billings", "2026-05").label()).isEqualTo(Label.VERIFIED);
            assertThat(figure(gate, "revenue", "2026-06").label()).isEqualTo(Label.VERIFIED);
        }
    }

    @Test
    void aRightQueryIsLoweredToo() {
        try (Gate gate = open(REGISTRY)) {
            String sql = "SELECT SUM(credit) FROM ledger WHERE day >= '2026-02-01' AND day < '2026-03-01'";
            assertLowered(gate.check(asking("revenue", "2026-02"), sql), "billing agrees");
        }
    }

    @Test
    void monthsThatCancelInTheQuarterDoNotInASeriesOrAComparison() {
        try (Gate gate = open(REGISTRY)) {
            assertThat(figure(gate, "revenue", "2026-Q1").label()).isEqualTo(Label.VERIFIED);
            assertLowered(gate.control(gate.read(asking("revenue", "2026-Q1").by("month"))), "$5.00", "-$5.00");
            Binding april = gate.read(asking("revenue", "2026-04")).binding();
            Period march = Period.parse("2026-03", gate.registry().calendar());
            assertLowered(gate.figures(List.of(april.withVersus(march))).get(0), "-$5.00");
        }
    }

    @Test
    void aRunningTotalIsTouchedByEveryEarlierPeriod() {
        try (Gate gate = open(REGISTRY)) {
            assertThat(figure(gate, "cash", "2026-04").label()).isEqualTo(Label.VERIFIED);
            assertLowered(figure(gate, "cash", "2026-06"), "journals balance");
        }
    }

    @Test
    void aToleranceIsHonoured() {
        try (Gate gate = open(REGISTRY.replace("definition: Bills.", "definition: Bills.\n    tolerance_pct: 2"))) {
            assertThat(figure(gate, "revenue", "2026-03").label()).isEqualTo(Label.VERIFIED);
            assertLowered(figure(gate, "revenue", "2026-02"), "billing agrees");
        }
    }

    @Test
    void aMonthlyTableIsComparedInWholeMonths() {
        try (Gate gate = open(REGISTRY.replace("bills: {key: id,", "bills: {time_grain: month, key: id,"))) {
            assertThat(figure(gate, "revenue", "2026-04-05..2026-04-12").label())
                    .isEqualTo(Label.VERIFIED);
            assertLowered(figure(gate, "revenue", "2026-02-05..2026-02-12"), "billing agrees");
        }
    }

    @Test
    void aTieThatCannotRunLowersTheFigureAndIsAFinding() {
        try (Gate gate = open(REGISTRY.replace("debit <> credit", "debt <> credit"))) {
            assertLowered(figure(gate, "revenue", "2026-04"), "could not be checked");
            assertThat(gate.lint()).extracting(Gate.LintFinding::subject).containsExactly("journals balance");
        }
    }

    @Test
    void aDoubtIsRepeatedUntilTheMetricIsSigned() {
        Path file = folder.resolve("registry.yaml");
        try (Gate gate = open(REGISTRY)) {
            assertThat(figure(gate, "billings", "2026-04").caveats())
                    .contains("Not yet confirmed: Are credit notes in this table?");
            Signer.sign(file, "billings", gate.signature(gate.registry().metric("billings"), "CFO"));
        }
        try (Gate gate =
                Gate.open(Registry.load(file), folder.resolve("books.db").toString())) {
            assertThat(figure(gate, "billings", "2026-04").caveats()).noneMatch(caveat -> caveat.contains("confirmed"));
        }
    }
}
