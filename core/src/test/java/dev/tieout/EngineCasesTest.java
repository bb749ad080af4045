package dev.tieout;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tieout.internal.gate.CheckPipeline;
import dev.tieout.internal.gate.Snapshot;
import dev.tieout.internal.warehouse.Engines;
import dev.tieout.internal.warehouse.Warehouse;
import dev.tieout.registry.Registry;
import java.time.Duration;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.DynamicContainer;
import org.junit.jupiter.api.DynamicNode;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** The gate's cases on DuckDB, PostgreSQL and Trino. */
class EngineCasesTest {
    /** These turn on what SQLite alone accepts or refuses: LIKE on a timestamp, EXTRACT, and a text in double quotes. */
    private static final Set<String> SQLITE_ONLY = Set.of("g012", "g021", "g070", "m021");

    /** Not in the engine's dialect: {@code ==}, a boolean as a number, and a table's name before a USING column. */
    private static final Map<TestEngine, Set<String>> FOREIGN = Map.of(
            TestEngine.DUCKDB, Set.of(),
            TestEngine.POSTGRESQL, Set.of("g013", "g077", "m008"),
            TestEngine.TRINO, Set.of("g013", "g077", "g086"));

    private static final String SQLITE_SPELLINGS =
            "(?is).*(?:strftime|julianday|datetime|date\\([^)]*,|substr\\(|_(?:at|on)\"? LIKE|TOTAL\\(|\\[|' AS lo).*";

    /** SQLite's bare columns, tests as numbers, and subqueries with no name. */
    private static final String LOOSE_SQL =
            "(?s).*(?:M(?:AX|IN)\\(day\\), closing|iif|\\(SELECT tier|\\(substr|julianday|date\\(|TOTAL|NOT is_|IS(?: NOT)? '|SUM\\((?:booked_on|project)"
                    + "|(?:FROM|JOIN)\\s+\\(SELECT|ROUND|ORDER BY centre|BY\\s+c\\.centre_id).*";

    private static final Gate.Settings SETTINGS =
            Gate.Settings.standard().withToday(LocalDate.of(2026, 7, 1)).withTimeLimit(Duration.ofMinutes(2));
    private static final Map<String, BiFunction<Question, String, Verdict>> JUDGES = new ConcurrentHashMap<>();
    private static final List<AutoCloseable> OPEN = new CopyOnWriteArrayList<>();

    @AfterAll
    static void close() throws Exception {
        for (AutoCloseable open : OPEN) {
            open.close();
        }
    }

    @TestFactory
    Stream<DynamicNode> everrestGetsTheVerdictsThatItGetsOnSqlite() {
        List<GateCase> cases = Stream.of("gate-cases.jsonl", "slice-cases.jsonl")
                .flatMap(file -> GateCase.fromJsonLines(Fixture.EVERREST.text(file)).stream())
                .filter(each -> !SQLITE_ONLY.contains(each.id()))
                .toList();
        assertThat(cases)
                .hasSizeGreaterThan(150)
                .extracting(GateCase::fails)
                .contains("read_only", "schema", "grain", "status", "period", "reconciliation");
        return Stream.of(TestEngine.values())
                .map(engine -> DynamicContainer.dynamicContainer(
                        engine.name(),
                        engine == TestEngine.TRINO
                                ? twoAtATime(engine, Fixture.EVERREST, cases)
                                : cases.stream().map(each -> asOnSqlite(engine, Fixture.EVERREST, each))));
    }

    /** Views, keys of two columns, a status on a header, and names with spaces. */
    @TestFactory
    Stream<DynamicNode> billingGetsTheVerdictsThatItGetsOnSqlite() {
        List<GateCase> cases = Stream.of("gate-cases.jsonl", "more-gate-cases.jsonl")
                .flatMap(file -> GateCase.fromJsonLines(Fixture.BILLING.text(file)).stream())
                .filter(each -> !SQLITE_ONLY.contains(each.id()) && !each.sql().matches(SQLITE_SPELLINGS))
                .toList();
        return Stream.of(TestEngine.DUCKDB, TestEngine.POSTGRESQL)
                .map(engine -> DynamicContainer.dynamicContainer(
                        engine.name(), cases.stream().map(each -> asOnSqlite(engine, Fixture.BILLING, each))));
    }

    /** The ledger checks ask the data with SQL of their own, which each engine must take. Each gets half the cases. */
    @TestFactory
    Stream<DynamicNode> treasuryGetsTheVerdictsThatItGetsOnSqlite() {
        List<GateCase> cases = GateCase.fromSql(Fixture.TREASURY.text("cases.sql")).stream()
                .filter(each -> !each.sql().matches(LOOSE_SQL))
                // The controls compare dates that are stored as text, which only SQLite allows.
                .filter(each -> !each.question().text().matches(".*(?:overheads|liquidity).*"))
                .toList();
        assertThat(cases).hasSizeGreaterThan(50);
        return Stream.of(TestEngine.DUCKDB, TestEngine.POSTGRESQL)
                .map(engine -> DynamicContainer.dynamicContainer(
                        engine.name(),
                        cases.stream()
                                .filter(each -> cases.indexOf(each) % 2 == engine.ordinal())
                                .map(each -> asOnSqlite(engine, Fixture.TREASURY, each))));
    }

    /** Each file's name lists the engines that it is for. */
    @TestFactory
    Stream<DynamicNode> eachEngineReadsItsOwnSpellings() {
        return Stream.of("duckdb-postgresql-trino", "duckdb-postgresql", "duckdb", "postgresql", "trino")
                .flatMap(file -> Stream.of(file.toUpperCase(Locale.ROOT).split("-"))
                        .map(TestEngine::valueOf)
                        .flatMap(engine -> GateCase.fromSql(Fixture.EVERREST.text("engines/" + file + ".sql")).stream()
                                .map(each -> DynamicTest.dynamicTest(
                                        engine + " " + each.id(), () -> spelled(engine, each)))));
    }

    @TestFactory
    Stream<DynamicTest> sqliteReadsItsOwnSpellings() {
        return GateCase.fromSql(Fixture.EVERREST.text("engines/sqlite.sql")).stream()
                .map(each -> each.on(Fixture.EVERREST.gate()));
    }

    private static void spelled(TestEngine engine, GateCase each) {
        Verdict verdict = judge(engine, Fixture.EVERREST).apply(each.question(), each.sql());
        String account = engine + " " + each.id() + "\n" + verdict.feedback() + verdict.caveats();
        assertThat(verdict.label()).as(account).isEqualTo(each.expect());
        if (each.expect() == Label.REJECTED) {
            assertThat(Fixture.codes(verdict)).as(account).anyMatch(code -> code.startsWith(each.fails()));
        } else {
            // A helper query that the engine refused would leave its check undecided.
            assertThat(outcomes(verdict)).as(account).noneMatch(outcome -> outcome.contains("UNDECIDED"));
        }
    }

    private static DynamicTest asOnSqlite(TestEngine engine, Fixture fixture, GateCase each) {
        return DynamicTest.dynamicTest(
                each.id(), () -> assertAsOnSqlite(engine, fixture, each, verdict(engine, fixture, each)));
    }

    /** Trino spends its time on planning, which uses one core. The first test starts the cases of all. */
    private static Stream<DynamicTest> twoAtATime(TestEngine engine, Fixture fixture, List<GateCase> cases) {
        ExecutorService threads = Executors.newFixedThreadPool(2);
        OPEN.add(threads::shutdownNow);
        Map<GateCase, Future<Verdict>> verdicts = new HashMap<>();
        return cases.stream()
                .map(each -> DynamicTest.dynamicTest(each.id(), () -> {
                    if (verdicts.isEmpty()) {
                        engine.copyOf(fixture);
                        cases.forEach(one -> verdicts.put(one, threads.submit(() -> verdict(engine, fixture, one))));
                    }
                    assertAsOnSqlite(engine, fixture, each, verdicts.get(each).get());
                }));
    }

    private static Verdict verdict(TestEngine engine, Fixture fixture, GateCase each) {
        String sql = engine.withOwnDates(each.sql());
        return judge(engine, fixture).apply(each.question(), engine == TestEngine.POSTGRESQL ? withAliases(sql) : sql);
    }

    private static void assertAsOnSqlite(TestEngine engine, Fixture fixture, GateCase each, Verdict verdict) {
        String account = engine + " " + each.id() + " " + each.sql() + "\n" + verdict.feedback() + verdict.caveats();
        if (FOREIGN.get(engine).contains(each.id())) {
            assertThat(Fixture.codes(verdict)).as(account).containsExactly("schema/engine-error");
            return;
        }
        assertThat(verdict.label()).as(account).isEqualTo(each.expect());
        assertThat(outcomes(verdict))
                .as(account)
                .isEqualTo(outcomes(fixture.gate().check(each.question(), each.sql())));
    }

    /** Before version 16, PostgreSQL wants a name for each subquery in FROM. */
    private static String withAliases(String sql) {
        int start = sql.indexOf("FROM (SELECT");
        if (start < 0) {
            return sql;
        }
        int end = start + "FROM (".length();
        for (int depth = 1; depth > 0; end++) {
            depth += sql.charAt(end) == '(' ? 1 : sql.charAt(end) == ')' ? -1 : 0;
        }
        String rest = sql.substring(end);
        return rest.isEmpty() || rest.startsWith(" WHERE ") ? sql.substring(0, end) + " AS inner_rows" + rest : sql;
    }

    private static List<String> outcomes(Verdict verdict) {
        return verdict.checks().stream()
                .map(check -> check.name() + " " + check.outcome())
                .toList();
    }

    private static BiFunction<Question, String, Verdict> judge(TestEngine engine, Fixture fixture) {
        return JUDGES.computeIfAbsent(
                engine + " " + fixture + " " + Thread.currentThread().getName(), key -> {
                    Registry registry = Registry.load(fixture.resource("registry.yaml"));
                    String url = engine.copyOf(fixture);
                    if (engine != TestEngine.TRINO) {
                        Gate gate = Gate.open(registry, url, SETTINGS);
                        OPEN.add(gate);
                        return gate::check;
                    }
                    // A gate would profile Trino afresh for each case. Nothing writes here, so a thread's cases share
                    // one profile.
                    Warehouse warehouse =
                            new Warehouse(Engines.of(url, ZoneOffset.UTC), SETTINGS.timeLimit(), SETTINGS.rowLimit());
                    OPEN.add(warehouse);
                    Snapshot snapshot = new Snapshot(registry, warehouse, SETTINGS.today());
                    return (question, sql) ->
                            new CheckPipeline(snapshot, snapshot.reader().one(question), sql).judge();
                });
    }
}
