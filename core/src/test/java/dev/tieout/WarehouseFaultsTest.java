package dev.tieout;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tieout.internal.gate.CheckPipeline;
import dev.tieout.internal.gate.Snapshot;
import dev.tieout.internal.warehouse.Engine;
import dev.tieout.internal.warehouse.Engines;
import dev.tieout.internal.warehouse.Warehouse;
import dev.tieout.registry.Registry;
import java.lang.reflect.Proxy;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.time.ZoneOffset;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A SQLite warehouse that is locked, written to or broken in the middle of a verdict. */
class WarehouseFaultsTest {
    private static final Question GMV = Question.of("What was GMV in November 2025?");
    private static final String NOVEMBER = " FROM fact_orders WHERE status = 'delivered' AND order_ts LIKE '2025-11%'";
    private static final String RIGHT = "SELECT SUM(net_amount)" + NOVEMBER;
    private static final String DOUBLED = "SELECT 2 * SUM(net_amount)" + NOVEMBER;

    private final Registry registry = Fixture.EVERREST.gate().registry();
    private Path database;

    @BeforeEach
    void copyWarehouse(@TempDir Path folder) {
        database = Fixture.execute(Fixture.EVERREST.copy(folder.resolve("live.db")), "PRAGMA journal_mode = WAL");
    }

    /** A control that saw the doubled amounts would verify the wrong query, and reject the right one. */
    @Test
    void aWriteBetweenAQueryAndItsControlChangesNoLabel() {
        Runnable write = () -> Fixture.execute(database, "UPDATE fact_orders SET net_amount = 2 * net_amount");

        assertThat(judge(RIGHT, 1, write)).map(Verdict::label).contains(Label.VERIFIED);
        assertThat(judge(DOUBLED, 1, write)).map(Verdict::label).contains(Label.REJECTED);
    }

    @Test
    void aCrashAtAnyStepIsNeverAPass() {
        Set<String> codes = new HashSet<>();
        Runnable crash = () -> {
            throw new IllegalStateException("injected");
        };
        for (int step = 1; ; step++) {
            try {
                Optional<Verdict> verdict = judge(RIGHT, step, crash);
                if (verdict.isEmpty()) {
                    break;
                }
                assertThat(verdict.get().label()).as("step %d", step).isEqualTo(Label.REJECTED);
                codes.addAll(Fixture.codes(verdict.get()));
            } catch (IllegalStateException noVerdict) {
                assertThat(noVerdict).hasMessage("injected");
            }
        }
        assertThat(codes)
                .contains("reconciliation/crashed", "period/crashed")
                .allMatch(code -> code.endsWith("/crashed"));
    }

    @Test
    void aLockedWarehouseGivesNoLabelAndTheGateGoesOn() throws SQLException {
        Fixture.execute(database, "PRAGMA journal_mode = DELETE");
        try (Gate gate = Fixture.open(registry, database);
                Connection writer = DriverManager.getConnection("jdbc:sqlite:" + database);
                Statement statement = writer.createStatement()) {
            Reading reading = gate.read(GMV);
            statement.execute("BEGIN EXCLUSIVE");

            assertThatThrownBy(() -> gate.check(reading, RIGHT))
                    .isInstanceOf(UnreachableException.class)
                    .hasMessageContaining("locked");

            statement.execute("ROLLBACK");
            assertThat(gate.check(reading, RIGHT).label()).isEqualTo(Label.VERIFIED);
        }
    }

    /** Lets something happen after one of the verdict's queries, counted from its own. Empty if it has fewer. */
    private Optional<Verdict> judge(String sql, int step, Runnable event) {
        Engine real = Engines.of(database.toString(), ZoneOffset.UTC);
        AtomicInteger steps = new AtomicInteger();
        Engine watched = (Engine) Proxy.newProxyInstance(
                Engine.class.getClassLoader(), new Class<?>[] {Engine.class}, (proxy, method, arguments) -> {
                    Object result = method.invoke(real, arguments);
                    boolean counts = method.getName().equals("run") && (steps.get() > 0 || arguments[1].equals(sql));
                    if (counts && steps.incrementAndGet() == step) {
                        event.run();
                    }
                    return result;
                });
        Reading reading = Fixture.EVERREST.gate().read(GMV);
        try (Warehouse warehouse = new Warehouse(watched, Duration.ofMinutes(1), 100)) {
            Verdict verdict = warehouse.inSnapshot(
                    changed -> new CheckPipeline(new Snapshot(registry, warehouse, null), reading, sql).judge());
            return steps.get() < step ? Optional.empty() : Optional.of(verdict);
        }
    }
}
