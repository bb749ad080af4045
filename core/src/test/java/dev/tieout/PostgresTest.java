package dev.tieout;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.tieout.internal.fault.FaultException;
import dev.tieout.internal.warehouse.Engines;
import dev.tieout.internal.warehouse.Warehouse;
import dev.tieout.registry.BadInputException;
import dev.tieout.registry.Registry;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Duration;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** What only PostgreSQL does. */
class PostgresTest {
    private static final Question ANY = Question.of("What is there?");
    private static final String SALES = "CREATE TABLE sales AS SELECT 1 AS id, 10 AS amount, 99 AS \"Amount\"";

    @TempDir
    Path folder;

    private static String first(Verdict verdict) {
        assertThat(verdict.rows().values()).as(verdict.feedback()).isNotEmpty();
        return String.valueOf(verdict.rows().values().get(0).get(0));
    }

    @Test
    void aQuotedNameKeepsItsCase() {
        String url = TestEngine.POSTGRESQL.create("cased", SALES + ";\nCREATE TABLE \"Sales\" AS SELECT 7 AS amount");
        try (Gate gate = Gate.open(
                Fixture.registry(
                        folder, "version: 1\nmetrics: []\ntables:\n  sales: {grain: sale, sensitive: [Amount]}"),
                url)) {
            assertThat(first(gate.check(ANY, "SELECT AMOUNT FROM Sales"))).isEqualTo("10");
            assertThat(first(gate.check(ANY, "SELECT amount FROM \"Sales\""))).isEqualTo("7");
            assertThat(first(gate.check(ANY, "SELECT \"Amount\" FROM sales"))).isNotEqualTo("99");
            assertThat(Fixture.codes(gate.check(ANY, "SELECT \"ID\" FROM sales")))
                    .containsExactly("schema/unknown-column");
        }
    }

    @Test
    void aSnapshotDoesNotSeeAWriteEvenAfterAnError() {
        String url = TestEngine.POSTGRESQL.create("held", SALES);
        try (Warehouse warehouse = new Warehouse(Engines.of(url, ZoneOffset.UTC), Duration.ofSeconds(15), 5)) {
            Rows during = warehouse.inSnapshot(changed -> {
                TestEngine.execute(url, "INSERT INTO sales SELECT * FROM sales");
                assertThatThrownBy(() -> warehouse.run("SELECT 1 / 0", Map.of()))
                        .isInstanceOf(FaultException.class);
                return warehouse.run("SELECT id FROM sales", Map.of());
            });
            assertThat(during.values()).hasSize(1);
            assertThat(warehouse.<Boolean>inSnapshot(changed -> changed)).isTrue();
            assertThat(warehouse.<Boolean>inSnapshot(changed -> changed)).isFalse();
        }
    }

    /** While an older transaction is open, a commit on the primary leaves the standby's transaction ids as they were. */
    @Test
    @Timeout(120)
    void aResultIsNotReusedAfterAStandbyHasMovedOn() throws SQLException, InterruptedException {
        String address = System.getenv("TIEOUT_TEST_POSTGRESQL_STANDBY");
        assumeTrue(address != null, "The test on a standby was skipped. To run it: .ci/engines mvn verify");
        String primary = TestEngine.POSTGRESQL.create("replicated", SALES);
        String standby = address + "&currentSchema=replicated";
        Registry registry = Fixture.registry(
                folder, "- {name: total, owner: A, definition: B, control_sql: SELECT SUM(amount) FROM sales}");
        try (Connection oldest = DriverManager.getConnection(primary);
                Connection late = DriverManager.getConnection(primary)) {
            oldest.createStatement().execute("BEGIN; INSERT INTO sales VALUES (2, 1000, 0)");
            late.createStatement().execute("BEGIN; INSERT INTO sales VALUES (3, 100, 0)");
            TestEngine.execute(primary, "INSERT INTO sales VALUES (4, 1, 0)");
            awaitReplay(primary, standby);
            try (Gate gate = Gate.open(registry, standby)) {
                Reading total = gate.read(Question.of("").withMetric("total"));
                assertThat(first(gate.control(total))).isEqualTo("11");
                List<String> ids = TestEngine.texts(standby, "SELECT txid_current_snapshot()");
                late.createStatement().execute("COMMIT");
                awaitReplay(primary, standby);
                assertThat(TestEngine.texts(standby, "SELECT txid_current_snapshot()"))
                        .isEqualTo(ids);
                assertThat(first(gate.control(total))).isEqualTo("111");
            }
        }
    }

    private static void awaitReplay(String primary, String standby) throws InterruptedException {
        String written =
                TestEngine.texts(primary, "SELECT pg_current_wal_flush_lsn()").get(0);
        while (TestEngine.texts(standby, "SELECT pg_last_wal_replay_lsn() < '" + written + "'")
                .contains("t")) {
            Thread.sleep(20);
        }
    }

    @Test
    void aConnectionThatWasLostBetweenTwoQuestionsIsMadeAnew() {
        String url = TestEngine.POSTGRESQL.create("lost", SALES);
        try (Gate gate = Gate.open(Registry.empty(), url + "&ApplicationName=doomed")) {
            TestEngine.execute(
                    url,
                    "SELECT pg_terminate_backend(pid, 10000) FROM pg_stat_activity WHERE application_name = 'doomed'");
            assertThat(first(gate.check(ANY, "SELECT amount FROM sales"))).isEqualTo("10");
        }
    }

    @Test
    void aWrongPasswordIsBadInputAndIsNotRepeated() {
        String url =
                TestEngine.POSTGRESQL.create("locked", SALES).replaceFirst("password=\\w+", "password=not-the-one");
        assertThatThrownBy(() -> Gate.open(Registry.empty(), url))
                .isInstanceOf(BadInputException.class)
                .hasMessageContainingAll("password authentication failed", "TIEOUT_DB_PASSWORD")
                .hasMessageNotContaining("not-the-one");
    }

    @Test
    void theWarehousesOwnFunctionsMustBeListed() {
        String url = TestEngine.POSTGRESQL.create("extended", SALES + """
                ;
                CREATE FUNCTION taxed(x int) RETURNS int LANGUAGE sql AS 'SELECT x * 2';
                CREATE FUNCTION lower(x int) RETURNS int LANGUAGE sql AS 'SELECT x';
                CREATE FUNCTION rates() RETURNS TABLE (id int, rate int) LANGUAGE sql AS 'SELECT 1, 3';
                CREATE AGGREGATE added(int) (SFUNC = int4pl, STYPE = int)""");
        Map<String, String> results = Map.of(
                "SELECT taxed(amount) FROM sales", "20",
                "SELECT extended.taxed(amount) FROM sales", "20",
                "SELECT DISTINCT ON (id) lower(amount) FROM sales", "10",
                "SELECT amount * rate FROM sales JOIN rates() r USING (id)", "30",
                "SELECT added(amount) FROM sales", "10");
        Registry listing = Fixture.registry(
                folder, "version: 1\nmetrics: []\nfunctions: [taxed, extended.taxed, lower, rates, added]");
        try (Gate strict = Gate.open(Registry.empty(), url);
                Gate lenient = Gate.open(listing, url)) {
            results.forEach((sql, result) -> {
                assertThat(Fixture.codes(strict.check(ANY, sql))).as(sql).containsExactly("read_only/function");
                assertThat(first(lenient.check(ANY, sql))).isEqualTo(result);
            });
        }
    }
}
