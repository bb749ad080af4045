package dev.tieout;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tieout.internal.fault.FaultException;
import dev.tieout.internal.gate.SchemaText;
import dev.tieout.internal.gate.Snapshot;
import dev.tieout.internal.sql.resolve.Resolver;
import dev.tieout.internal.warehouse.Catalog;
import dev.tieout.internal.warehouse.Engine;
import dev.tieout.internal.warehouse.Engines;
import dev.tieout.internal.warehouse.Warehouse;
import dev.tieout.registry.Registry;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.Duration;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What DuckDB, PostgreSQL and Trino must all do. */
class EnginesTest {
    private static final String SALES = """
            CREATE TABLE sales AS SELECT * FROM (VALUES
              (1, 10, true, TIMESTAMP '2025-10-31 20:00:00', DATE '2025-10-31', 20251031),
              (2, 20, true, TIMESTAMP '2025-11-15 12:30:00', DATE '2025-11-15', 20251115),
              (3, 40, false, TIMESTAMP '2025-11-15 13:00:00', DATE '2025-11-15', 20251115),
              (4, 80, true, TIMESTAMP '2025-12-01 00:00:00', DATE '2025-12-01', 20251201)
            ) AS v (id, amount, booked, sold_at, sold_on, day_key)""";
    private static final String TOTAL = """
            metrics:
              - name: total
                owner: Finance
                grain: sale
                unit: USD
                definition: The sum of the amounts.
                control_sql: %s
            """;
    private static final Question ANY = Question.of("What is there?");
    private static final Question NOVEMBER = Question.of("What was the amount in November 2025?");
    private static final Gate.Settings PATIENT = Gate.Settings.standard().withTimeLimit(Duration.ofMinutes(2));

    @TempDir
    Path folder;

    private Gate open(String url, String yaml) {
        return Gate.open(
                Fixture.registry(folder, "version: 1\n" + (yaml.contains("metrics:") ? "" : "metrics: []\n") + yaml),
                url,
                PATIENT);
    }

    private static List<String> cells(Verdict verdict) {
        assertThat(verdict.label()).as(verdict.feedback()).isNotEqualTo(Label.REJECTED);
        return verdict.rows().values().stream()
                .flatMap(List::stream)
                .map(String::valueOf)
                .toList();
    }

    @ParameterizedTest
    @EnumSource
    void aControlRunsOnTablesInAnotherSchemaAndIsSlicedByADate(TestEngine engine) {
        String url = engine.create("home", SALES.replace("80,", "81,"));
        engine.addSchema(url, "finance");
        TestEngine.execute(url, SALES.replace("TABLE sales", "TABLE finance.sales"));
        String yaml = """
                tables:
                  finance.sales: {grain: sale, key: id, time: sold_at, status: {column: booked, counted: [true]}}
                dimensions:
                  sale_date: {column: finance.sales.sold_on}
                """
                + TOTAL.formatted(
                        "SELECT SUM(amount) FROM finance.sales WHERE booked AND sold_at >= :start AND sold_at < :end");
        Question total = Question.of("").withMetric("total").withPeriod("2025-Q4");
        String sql = "SELECT sold_on, SUM(sales.amount) FROM finance.sales WHERE finance.sales.booked GROUP BY 1";
        try (Gate gate = open(url, yaml)) {
            Verdict verdict = gate.check(total.by("sale_date"), sql);
            assertThat(verdict.label()).as(verdict.feedback()).isEqualTo(Label.VERIFIED);
            assertThat(verdict.caveats().stream().anyMatch(caveat -> caveat.contains("cannot hold one snapshot")))
                    .isEqualTo(engine == TestEngine.TRINO);
            assertThat(Fixture.codes(gate.check(total, "SELECT SUM(amount) FROM sales WHERE booked")))
                    .anyMatch(code -> code.startsWith("reconciliation"));
            assertThat(gate.describeSchema()).contains("CREATE TABLE \"finance\".\"sales\"", "-- 4 rows");
            assertThat(gate.dialect()).isEqualToIgnoringCase(engine.name());
        }
    }

    @ParameterizedTest
    @EnumSource
    void daysAreThoseOfTheRegistrysTimeZone(TestEngine engine) {
        String type = engine == TestEngine.TRINO ? "TIMESTAMP" : "TIMESTAMPTZ";
        String url = engine.create("zoned", SALES.replaceAll("TIMESTAMP '([^']*)'", type + " '$1 UTC'"));
        String sql =
                "SELECT SUM(amount), MIN(sold_at) FROM sales WHERE sold_at >= DATE '2025-11-01' AND sold_at < DATE '2025-12-01'";
        String tables = "tables:\n  sales: {grain: sale, key: id, time: sold_at}\n";
        try (Gate tokyo = open(url, "calendar: {timezone: Asia/Tokyo}\n" + tables);
                Gate west = open(url, "calendar: {timezone: '-05:00'}\n" + tables)) {
            Verdict verdict = tokyo.check(NOVEMBER, sql);
            assertThat(cells(verdict)).containsExactly("70", "2025-11-01 05:00:00");
            assertThat(Fixture.check(verdict, "period").outcome()).isEqualTo(Check.Outcome.PASS);
            assertThat(cells(west.check(NOVEMBER, sql))).containsExactly("140", "2025-11-15 07:30:00");
        }
    }

    @ParameterizedTest
    @EnumSource
    void aTimeMayBeANumberATextOrAKeyIntoACalendar(TestEngine engine) {
        String url = engine.create("keyed", SALES + """
                ;
                CREATE TABLE days AS SELECT DISTINCT day_key, sold_on AS on_date FROM sales;
                CREATE TABLE texts AS SELECT id, amount, day_key, CAST(sold_at AS VARCHAR) AS sold_at FROM sales;
                CREATE TABLE numbers AS SELECT id, amount, day_key FROM sales""");
        String yaml = """
                tables:
                  days: {grain: day, key: day_key, calendar: on_date}
                  sales: {grain: sale, key: id, references: {day_key: days.day_key}}
                  texts: {grain: sale, key: id, time: sold_at}
                  numbers: {grain: sale, key: id, time: day_key}
                """;
        try (Gate gate = open(url, yaml)) {
            Reading reading = gate.read(NOVEMBER);
            for (String table : List.of("sales", "texts", "numbers")) {
                String sql = "SELECT SUM(amount) FROM " + table + " WHERE day_key BETWEEN 20251101 AND ";
                Check period = Fixture.check(gate.check(reading, sql + "20251130"), "period");
                assertThat(period.outcome()).as(table + period.message()).isEqualTo(Check.Outcome.PASS);
                assertThat(Fixture.codes(gate.check(reading, sql + "20251201"))).containsExactly("period/too-long");
            }
        }
    }

    @Test
    void trinoListsItsFunctionsOnlyForARareOne() {
        Engine engine = Engines.of(TestEngine.TRINO.create("rare", SALES), ZoneOffset.UTC);
        try (Warehouse warehouse = new Warehouse(engine, PATIENT.timeLimit(), PATIENT.rowLimit())) {
            Predicate<String> aggregates = sql -> warehouse.inSnapshot(
                    changed -> Resolver.resolve(sql, new Catalog(warehouse, List.of()), List.of("approx_set"), Set.of())
                            .query()
                            .branches()
                            .get(0)
                            .aggregates());
            assertThat(aggregates).accepts("SELECT SUM(id) FROM sales").rejects("SELECT abs(id) FROM sales");
            assertThat(engine.isAggregate("approx_set")).as("not asked for yet").isFalse();
            assertThat(aggregates).accepts("SELECT approx_set(id) FROM sales");
        }
    }

    @ParameterizedTest
    @EnumSource
    void aViewIsReadThrough(TestEngine engine) {
        String url = engine.create("viewed", SALES + """
                ;
                CREATE TABLE states AS SELECT id, amount, CAST(CASE WHEN booked THEN 'paid' ELSE 'void' END AS VARCHAR(9)) AS state FROM sales;
                CREATE VIEW paid AS SELECT * FROM %1$sstates WHERE state IN ('paid', 'settled') AND state LIKE 'p%%';
                CREATE VIEW every_state AS SELECT * FROM %1$sstates""".formatted(engine == TestEngine.TRINO ? "memory.viewed." : ""));
        try (Gate gate =
                open(url, "tables:\n  states: {grain: sale, key: id, status: {column: state, counted: [paid]}}")) {
            assertThat(Fixture.check(gate.check(ANY, "SELECT SUM(amount) FROM paid"), "status")
                            .outcome())
                    .isEqualTo(Check.Outcome.PASS);
            assertThat(Fixture.codes(gate.check(ANY, "SELECT SUM(amount) FROM every_state")))
                    .anyMatch(code -> code.startsWith("status/"));
        }
    }

    @ParameterizedTest
    @EnumSource
    void aSnapshotOutlivesAnErrorACutAndTheTimeLimit(TestEngine engine) {
        String url = engine.copyOf(Fixture.EVERREST);
        String endless = "SELECT MAX(a.net_amount * b.net_amount - c.net_amount * d.quantity)"
                + " FROM fact_orders a, fact_orders b, fact_orders c, fact_orders d";
        Engine opened = Engines.of(url, ZoneOffset.UTC);
        try (Warehouse warehouse = new Warehouse(opened, Duration.ofSeconds(engine == TestEngine.TRINO ? 10 : 3), 5)) {
            Rows count = warehouse.inSnapshot(changed -> {
                assertThatThrownBy(() -> warehouse.run("SELECT CAST(status AS INTEGER) FROM fact_orders", Map.of()))
                        .hasMessageContaining("refused the query");
                assertThat(warehouse
                                .run("SELECT * FROM fact_orders a, dim_date b", Map.of())
                                .cut())
                        .isTrue();
                assertThatThrownBy(() -> warehouse.run(endless, Map.of())).hasMessageContaining("time limit");
                return warehouse.run("SELECT COUNT(*) FROM dim_merchant", Map.of());
            });
            assertThat(count.values()).containsExactly(List.of(BigDecimal.valueOf(60)));
        }
    }

    @ParameterizedTest
    @EnumSource
    void theConnectionItselfRefusesToWrite(TestEngine engine) {
        String url = engine.create("guarded", SALES);
        try (Warehouse warehouse = new Warehouse(Engines.of(url, ZoneOffset.UTC), PATIENT.timeLimit(), 5)) {
            String write =
                    "INSERT INTO sales SELECT * FROM sales" + (engine == TestEngine.TRINO ? "" : " RETURNING id");
            assertThatThrownBy(() -> warehouse.inSnapshot(changed -> warehouse.run(write, Map.of())))
                    .isInstanceOf(FaultException.class);
        }
        assertThat(TestEngine.texts(url, "SELECT COUNT(*) FROM sales")).containsExactly("4");
    }

    @ParameterizedTest
    @EnumSource(names = {"POSTGRESQL", "TRINO"})
    void aControlIsRunAgainOnceTheDataHasChanged(TestEngine engine) {
        String url = engine.create("changing", SALES);
        try (Gate gate = open(url, TOTAL.formatted("SELECT SUM(amount) FROM sales"))) {
            Reading total = gate.read(Question.of("").withMetric("total"));
            assertThat(cells(gate.control(total))).containsExactly("150");
            TestEngine.execute(url, "INSERT INTO sales SELECT * FROM sales");
            assertThat(cells(gate.control(total))).containsExactly("300");
        }
    }

    @ParameterizedTest
    @EnumSource
    void ofFiveHundredTablesOnlyThoseInUseAreRead(TestEngine engine) {
        String others = IntStream.range(0, 498)
                .mapToObj(index -> "CREATE VIEW other_" + index + " AS SELECT 1 AS id")
                .collect(Collectors.joining(";\n"));
        String url = engine.create("wide", SALES + ";\nCREATE TABLE days (day_key INTEGER);\n" + others);
        Registry registry = Fixture.registry(
                folder,
                "version: 1\nmetrics: []\ntables:\n  sales: {grain: sale, key: id, references: {day_key: days.day_key}}");
        Engine real = Engines.of(url, ZoneOffset.UTC);
        List<String> asked = new ArrayList<>();
        Engine watched = (Engine) java.lang.reflect.Proxy.newProxyInstance(
                Engine.class.getClassLoader(), new Class<?>[] {Engine.class}, (proxy, method, arguments) -> {
                    asked.add(method.getName() + Arrays.toString(arguments));
                    return method.invoke(real, arguments);
                });
        try (Warehouse warehouse = new Warehouse(watched, PATIENT.timeLimit(), 5)) {
            String prompt = warehouse.inSnapshot(changed -> {
                Snapshot snapshot = new Snapshot(registry, warehouse, null);
                snapshot.requireFit();
                String text = SchemaText.of(snapshot);
                assertThat(asked).noneMatch(call -> call.startsWith("tableNames") || call.contains("other_"));
                assertThat(snapshot.catalog().names())
                        .filteredOn(name -> !name.contains("."))
                        .hasSize(500);
                return text;
            });
            assertThat(prompt).contains("TABLE \"sales\"", "TABLE \"days\"").doesNotContain("other_");
        }
    }
}
