package dev.tieout;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tieout.registry.Metric;
import dev.tieout.registry.Registry;
import dev.tieout.registry.signing.Signer;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** A signature lapses when SQL that the warehouse stores behind the metric changes, and only then. */
class StoredSqlSignatureTest {
    private static final String TABLES = """
            CREATE TABLE sales AS SELECT 1 AS id, 1 AS shop_id, 10 AS amount;
            CREATE TABLE sites AS SELECT 1 AS id, 'North' AS region;
            """;
    private static final String SHOPS = "CREATE VIEW shops AS SELECT id, region FROM sites;\n";
    private static final String REGISTRY = """
            functions: [taxed, added]
            tables:
              sales: {references: {shop_id: shops.id}}
            dimensions:
              region: {column: shops.region}
            metrics:
              - {name: takings, owner: A, definition: B, control_sql: '%s'}
              - {name: twice, owner: A, definition: B, formula: 2 * takings}
            """;
    private static final String SUM = "SELECT SUM(amount) FROM sales";
    private static final String TAXED = "SELECT SUM(taxed(amount)) FROM sales";
    private static final String SOUTH =
            "DROP VIEW shops;\nCREATE VIEW shops AS SELECT id, 'South' AS region FROM sites";

    @TempDir
    Path folder;

    /** Each has a script that is run with {@code %s} as 2 before signing, and a change that runs with it as 3. */
    record Case(String what, String engine, String control, String setup, String change) {
        static Case remade(String what, String engine, String control, String drop, String create) {
            return new Case(what, engine, control, SHOPS + create, drop + ";\n" + create);
        }

        @Override
        public String toString() {
            return what + " on " + engine;
        }
    }

    static Stream<Case> changes() {
        String function = "CREATE OR REPLACE FUNCTION %s(x int) RETURNS int LANGUAGE sql AS $$ SELECT %s $$";
        String rate = function.formatted("rate", "%s");
        String macro = "CREATE OR REPLACE MACRO rate() AS %s";
        Stream<Case> views = Stream.of("SQLITE", "DUCKDB", "POSTGRESQL")
                .flatMap(engine -> Stream.of(
                        new Case("a view behind a dimension", engine, SUM, SHOPS, SOUTH),
                        new Case(
                                "a table swapped for a view",
                                engine,
                                SUM,
                                "CREATE TABLE shops AS SELECT * FROM sites",
                                "DROP TABLE shops;\n" + SHOPS),
                        Case.remade(
                                "a view under one that the checks cannot read",
                                engine,
                                "SELECT SUM(amount) FROM top",
                                "DROP VIEW top;\nDROP VIEW \"Net Sales\"",
                                "CREATE VIEW \"Net Sales\" AS SELECT amount * %s AS amount FROM sales;\n"
                                        + "CREATE VIEW top AS SELECT amount FROM \"Net Sales\" "
                                        + (engine.equals("SQLITE")
                                                ? "WHERE 1 IN sites_ids"
                                                : "GROUP BY GROUPING SETS ((amount), ())"))));
        Stream<Case> columns = Stream.of("SQLITE", "DUCKDB", "POSTGRESQL")
                .map(engine -> Case.remade(
                        "a generated column",
                        engine,
                        "SELECT SUM(gross) FROM lines",
                        "DROP TABLE lines",
                        "CREATE TABLE lines (net INTEGER, gross INTEGER GENERATED ALWAYS AS (net * %s)"
                                + (engine.equals("POSTGRESQL") ? " STORED)" : ")")));
        Stream<Case> others = Stream.of(
                new Case("a view behind a dimension", "TRINO", SUM, SHOPS, SOUTH),
                new Case(
                        "a macro under a macro",
                        "DUCKDB",
                        TAXED,
                        SHOPS + macro + ";\nCREATE MACRO taxed(x) AS x * rate()",
                        macro),
                new Case(
                        "a function under a function",
                        "POSTGRESQL",
                        TAXED,
                        SHOPS + rate + ";\n" + function.formatted("taxed", "x * rate(x)"),
                        rate));
        return Stream.of(views, columns, others).flatMap(cases -> cases);
    }

    private String warehouse(String engine, String script) {
        String all = TABLES + "CREATE TABLE sites_ids AS SELECT id FROM sites;\n" + script;
        return engine.equals("SQLITE")
                ? "jdbc:sqlite:" + Fixture.execute(folder.resolve("sales.db"), all)
                : TestEngine.valueOf(engine).create("stored_sql", all);
    }

    private Path sign(String url, String control, boolean asFirstRelease) {
        Registry registry = Fixture.registry(folder, REGISTRY.formatted(control));
        Path file = Path.of(registry.source());
        try (Gate gate = Gate.open(registry, url)) {
            for (Metric metric : registry.metrics()) {
                Metric.Signature whole = gate.signature(metric, "CFO");
                Signer.sign(
                        file,
                        metric.name(),
                        asFirstRelease ? new Metric.Signature(whole.by(), whole.on(), whole.digest()) : whole);
            }
        }
        return file;
    }

    private static List<Control.State> states(Path file, String url) {
        try (Gate gate = Gate.open(Registry.load(file), url)) {
            return gate.registry().metrics().stream()
                    .map(metric -> gate.control(metric).state())
                    .toList();
        }
    }

    @ParameterizedTest
    @MethodSource("changes")
    void aChangeBehindTheControlMakesItAndItsFormulaStale(Case each) {
        String url = warehouse(each.engine(), each.setup().formatted(2));
        Path file = sign(url, each.control(), false);
        TestEngine.execute(url, "INSERT INTO sales VALUES (2, 1, 5);\nCREATE VIEW other AS SELECT * FROM sales");
        assertThat(states(file, url)).containsOnly(Control.State.SIGNED);
        TestEngine.execute(url, each.change().formatted(3));
        assertThat(states(file, url)).containsOnly(Control.State.STALE);
    }

    @Test
    void aPlainColumnBesideAGeneratedOneChangesNothing() {
        String url =
                warehouse("SQLITE", SHOPS + "CREATE TABLE lines (net INTEGER, gross AS (net * 2), CHECK (net > 0))");
        Path file = sign(url, "SELECT SUM(gross) FROM lines", false);
        TestEngine.execute(url, "ALTER TABLE lines ADD note TEXT DEFAULT 'as (is)'");
        assertThat(states(file, url)).containsOnly(Control.State.SIGNED);
    }

    @Test
    void aViewOfTheSameNameInAnotherSchemaChangesNothing() {
        String url = warehouse("DUCKDB", SHOPS);
        Path file = sign(url, SUM, false);
        TestEngine.execute(url, "CREATE SCHEMA draft;\nCREATE VIEW draft.shops AS SELECT 1 AS id");
        assertThat(states(file, url)).containsOnly(Control.State.SIGNED);
    }

    @Test
    void aFormulaStaysStaleWhenOnlyItsInputIsSignedAgain() {
        String url = warehouse("SQLITE", SHOPS);
        Path file = sign(url, SUM, false);
        TestEngine.execute(url, SOUTH);
        try (Gate gate = Gate.open(Registry.load(file), url)) {
            Signer.sign(file, "takings", gate.signature(gate.registry().metric("takings"), "CFO"));
        }
        assertThat(states(file, url)).containsExactly(Control.State.SIGNED, Control.State.STALE);
    }

    @Test
    void aSignatureOfTheFirstReleaseHoldsAndGetsANote() {
        String url = warehouse("SQLITE", SHOPS);
        Path file = sign(url, SUM, true);
        TestEngine.execute(url, SOUTH);
        assertThat(states(file, url)).containsOnly(Control.State.SIGNED);
        try (Gate gate = Gate.open(Registry.load(file), url)) {
            assertThat(gate.lint()).isEmpty();
            assertThat(gate.lintNotes()).extracting(Gate.LintFinding::code).containsOnly("registry/old-signature");
        }
    }
}
