package dev.tieout;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tieout.registry.BadInputException;
import dev.tieout.registry.Registry;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** One gate shared by threads, and the limits on each one's query. */
@Timeout(value = 3, unit = TimeUnit.MINUTES)
class ManyThreadsTest {
    private static final String SALES = """
            CREATE TABLE digits AS SELECT 1 AS n UNION ALL SELECT 2 UNION ALL SELECT 3 UNION ALL SELECT 4;
            CREATE TABLE sales AS SELECT a.n AS amount FROM digits a, digits b, digits c, digits d""";
    private static final String TOTAL = "SELECT SUM(amount) FROM sales";
    private static final String ENDLESS = "SELECT MAX(a.amount * b.amount + c.amount * d.amount + e.amount * f.amount)"
            + " FROM sales a, sales b, sales c, sales d, sales e, sales f";
    private static final Question ANY = Question.of("What is there?");
    private static final Gate.Settings PATIENT = Gate.Settings.standard().withTimeLimit(Duration.ofDays(1));

    @TempDir
    Path folder;

    private String warehouse(String engine) {
        return engine.equals("SQLITE")
                ? Fixture.execute(folder.resolve("sales.db"), "PRAGMA journal_mode = WAL;" + SALES)
                        .toString()
                : TestEngine.valueOf(engine).create("threads", SALES);
    }

    private static String total(Gate gate) {
        return String.valueOf(gate.check(ANY, TOTAL).rows().values().get(0).get(0));
    }

    @ParameterizedTest
    @ValueSource(strings = {"SQLITE", "DUCKDB", "POSTGRESQL", "TRINO"})
    void anEndlessQueryBlocksNobodyAndStopsWhenItsThreadIsInterrupted(String engine) throws Exception {
        try (Gate gate = Gate.open(Registry.empty(), warehouse(engine), PATIENT)) {
            CountDownLatch begun = new CountDownLatch(1);
            CompletableFuture<Boolean> stillInterrupted = new CompletableFuture<>();
            Thread slow = new Thread(() -> {
                try {
                    gate.inOneSnapshot(() -> {
                        total(gate);
                        begun.countDown();
                        return gate.check(ANY, ENDLESS);
                    });
                } catch (CancellationException expected) {
                    stillInterrupted.complete(Thread.currentThread().isInterrupted());
                } finally {
                    stillInterrupted.complete(false);
                }
            });
            slow.start();
            try {
                begun.await();
                assertThat(total(gate)).isEqualTo("640");
                Thread.sleep(300);
                assertThat(stillInterrupted).isNotDone();
            } finally {
                slow.interrupt();
            }
            assertThat(stillInterrupted.get()).isTrue();
            assertThat(total(gate)).isEqualTo("640");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"SQLITE", "DUCKDB", "POSTGRESQL"})
    void moreThreadsThanConnectionsAllGetTheirAnswer(String engine) throws Exception {
        ExecutorService threads = Executors.newFixedThreadPool(20);
        try (Gate gate = Gate.open(Registry.empty(), warehouse(engine), PATIENT)) {
            List<Callable<String>> work = Collections.nCopies(60, () -> total(gate));
            for (Future<String> answer : threads.invokeAll(work)) {
                assertThat(answer.get()).isEqualTo("640");
            }
        } finally {
            threads.shutdownNow();
        }
    }

    @Test
    void oneSnapshotHidesAWriteThatAnotherThreadSees() {
        String file = warehouse("SQLITE");
        try (Gate gate = Gate.open(Registry.empty(), file)) {
            List<String> seen = gate.inOneSnapshot(() -> {
                Fixture.execute(Path.of(file), "INSERT INTO sales VALUES (60)");
                return List.of(CompletableFuture.supplyAsync(() -> total(gate)).join(), total(gate));
            });
            assertThat(seen).containsExactly("700", "640");
            assertThat(total(gate)).isEqualTo("700");
        }
    }

    @Test
    void theMetricsOfOneQuestionComeFromOneSnapshot() {
        String file = warehouse("SQLITE");
        Registry registry = Fixture.registry(folder, """
                - {name: takings, owner: A, definition: B, control_sql: SELECT SUM(amount) FROM sales}
                - {name: receipts, owner: A, definition: B, control_sql: SELECT COUNT(*) FROM sales}
                """);
        List<String> figures = new ArrayList<>();
        try (Gate gate = Gate.open(registry, file)) {
            Harness.withoutModel(gate)
                    .conversation()
                    .ask(Question.of("takings and receipts"), new Harness.Listener() {}, reply -> {
                        figures.add(reply.answer().rows().values().toString());
                        Fixture.execute(Path.of(file), "INSERT INTO sales VALUES (60)");
                    });
        }
        assertThat(figures).containsExactly("[[640]]", "[[256]]");
    }

    @Test
    void aTimeLimitNamesTheControlThatHitItAndTheFlag() {
        Registry registry =
                Fixture.registry(folder, "- {name: slow, owner: A, definition: B, control_sql: '" + ENDLESS + "'}");
        try (Gate gate = Gate.open(registry, warehouse("SQLITE"), PATIENT.withTimeLimit(Duration.ofMillis(200)))) {
            assertThatThrownBy(() -> gate.control(gate.read(Question.of("").withMetric("slow"))))
                    .isInstanceOf(BadInputException.class)
                    .hasMessageContainingAll("--time-limit", "The query was: SELECT MAX(")
                    .hasMessageNotContaining("join");
        }
    }

    @Test
    void hugeValuesShareOneAllowance() {
        try (Gate gate = Gate.open(Registry.empty(), warehouse("SQLITE"))) {
            String huge = "length(hex(zeroblob(2000000 + n)))";
            Verdict one = gate.check(ANY, "SELECT " + huge + " FROM digits");
            assertThat(one.rows().values()).hasSize(4);
            Verdict many =
                    gate.check(ANY, "SELECT " + String.join(", ", Collections.nCopies(60, huge)) + " FROM digits");
            assertThat(many.feedback()).contains("too big");
        }
    }

    @Test
    void settingsRefuseALimitOfZeroOrLess() {
        for (int limit : new int[] {0, -1}) {
            assertThatThrownBy(() -> PATIENT.withRowLimit(limit))
                    .isInstanceOf(BadInputException.class)
                    .hasMessageContaining("row limit");
            assertThatThrownBy(() -> new Gate.Settings(null, Duration.ofSeconds(limit), 1))
                    .isInstanceOf(BadInputException.class)
                    .hasMessageContaining("time limit");
        }
    }
}
