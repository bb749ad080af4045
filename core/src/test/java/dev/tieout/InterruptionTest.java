package dev.tieout;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tieout.internal.gate.CheckPipeline;
import dev.tieout.internal.gate.Snapshot;
import dev.tieout.internal.warehouse.Engine;
import dev.tieout.internal.warehouse.Engines;
import dev.tieout.internal.warehouse.Warehouse;
import dev.tieout.registry.Registry;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.time.ZoneOffset;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Something happens to the warehouse in the middle of a verdict. */
class InterruptionTest {
    private static final String SALES = """
            CREATE TABLE sales AS SELECT * FROM (VALUES (1, 10), (2, 20), (3, 40), (4, 80)) AS v (id, amount);
            CREATE TABLE refunds AS SELECT 1 AS id, 5 AS amount""";
    private static final String NET = "SELECT SUM(amount) - (SELECT COALESCE(SUM(amount), 0) FROM refunds) FROM sales";
    private static final String GROSS = "SELECT SUM(amount) FROM sales";
    private static final Question QUESTION = Question.of("").withMetric("net");
    private static final Duration PATIENCE = Duration.ofMinutes(2);

    @TempDir
    Path folder;

    private int queries;

    private Registry registry() {
        return Fixture.registry(folder, """
                version: 1
                tables:
                  sales: {grain: sale, key: id}
                  refunds: {grain: refund, key: id}
                metrics:
                  - {name: net, owner: Finance, grain: sale, unit: USD, definition: Sales less refunds., control_sql: "%s"}
                """.formatted(NET));
    }

    /** Judges a query, and has the event happen just before the verdict's nth query, counted from 1. */
    private Verdict judge(String url, String sql, int nth, Runnable event) {
        Engine real = Engines.of(url, ZoneOffset.UTC);
        queries = 0;
        Engine interrupted = (Engine) java.lang.reflect.Proxy.newProxyInstance(
                Engine.class.getClassLoader(), new Class<?>[] {Engine.class}, (proxy, method, arguments) -> {
                    if (method.getName().equals("run") && ++queries == nth) {
                        event.run();
                    }
                    try {
                        return method.invoke(real, arguments);
                    } catch (java.lang.reflect.InvocationTargetException e) {
                        throw e.getCause();
                    }
                });
        try (Warehouse warehouse = new Warehouse(interrupted, PATIENCE, 100)) {
            return warehouse.inSnapshot(changed -> {
                Snapshot snapshot = new Snapshot(registry(), warehouse, null);
                return new CheckPipeline(snapshot, snapshot.reader().one(QUESTION), sql).judge();
            });
        }
    }

    private int queriesFor(String url, String sql, Label label) {
        assertThat(judge(url, sql, 0, () -> {}).label()).isEqualTo(label);
        assertThat(queries).isGreaterThan(1);
        return queries;
    }

    @Test
    void aWriteAtAnyPointLeavesARightQueryVerified() {
        String url = TestEngine.POSTGRESQL.create("written", SALES);
        for (int nth = queriesFor(url, NET, Label.VERIFIED); nth > 0; nth--) {
            List<String> before = TestEngine.texts(url, NET);
            Verdict verdict =
                    judge(url, NET, nth, () -> TestEngine.execute(url, "UPDATE sales SET amount = amount + 1"));
            assertThat(verdict.label()).as(verdict.feedback()).isEqualTo(Label.VERIFIED);
            assertThat(String.valueOf(verdict.rows().values().get(0).get(0))).isEqualTo(before.get(0));
            assertThat(TestEngine.texts(url, NET)).isNotEqualTo(before);
        }
    }

    @Test
    void aWriteThatWouldMakeAWrongQueryMatchLeavesItRejected() {
        String url = TestEngine.POSTGRESQL.create("matched", SALES);
        for (int nth = queriesFor(url, GROSS, Label.REJECTED); nth > 0; nth--) {
            Verdict verdict = judge(url, GROSS, nth, () -> TestEngine.execute(url, "DELETE FROM refunds"));
            assertThat(verdict.label()).isEqualTo(Label.REJECTED);
            TestEngine.execute(url, "INSERT INTO refunds VALUES (1, 5)");
        }
    }

    @Test
    void aConnectionThatIsLostAtAnyPointGivesNoVerdict() {
        String url = TestEngine.POSTGRESQL.create("severed", SALES);
        String sever =
                "SELECT pg_terminate_backend(pid, 10000) FROM pg_stat_activity WHERE application_name = 'severed'";
        IntStream.rangeClosed(1, queriesFor(url, NET, Label.VERIFIED))
                .forEach(nth -> assertThatThrownBy(() ->
                                judge(url + "&ApplicationName=severed", NET, nth, () -> TestEngine.execute(url, sever)))
                        .isInstanceOf(UnreachableException.class));
    }

    /** To the older snapshot the new table is empty, so the gross figure would equal the control. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "TRUNCATE refunds; INSERT INTO refunds VALUES (1, 5)",
                "CREATE TABLE fresh AS TABLE refunds; DROP TABLE refunds; ALTER TABLE fresh RENAME TO refunds",
                "ALTER TABLE refunds ALTER amount TYPE bigint"
            })
    void aTableThatIsReloadedGivesNoVerdict(String reload) {
        String url = TestEngine.POSTGRESQL.create("reloaded", SALES);
        assertThatThrownBy(() -> judge(url, GROSS, 1, () -> TestEngine.execute(url, reload))
                        .label())
                .isInstanceOf(UnreachableException.class)
                .hasMessageContaining("refunds was replaced");
    }

    @Test
    void aLoadersLockIsNotBlamedOnTheQuery() throws SQLException {
        String url = TestEngine.POSTGRESQL.create("loading", SALES);
        Gate.Settings brief = Gate.Settings.standard().withTimeLimit(Duration.ofSeconds(4));
        try (Gate gate = Gate.open(Registry.empty(), url, brief);
                Connection loader = DriverManager.getConnection(url);
                Statement statement = loader.createStatement()) {
            statement.execute("BEGIN; TRUNCATE sales");
            assertThatThrownBy(() -> gate.check(Question.of("What is there?"), GROSS))
                    .isInstanceOf(UnreachableException.class)
                    .hasMessageContaining("lock");
        }
    }

    @Test
    void aDuckDbFileThatChangesGivesNoVerdict() {
        String url = TestEngine.DUCKDB.create("overwritten", SALES);
        java.io.File file = new java.io.File(url.substring("jdbc:duckdb:".length()));
        int last = queriesFor(url, NET, Label.VERIFIED);
        assertThatThrownBy(() -> judge(
                        url,
                        NET,
                        last,
                        () -> assertThat(file.setLastModified(0)).isTrue()))
                .isInstanceOf(UnreachableException.class)
                .hasMessageContaining("changed while it was being read");
    }
}
