package dev.tieout.bench;

import dev.tieout.Gate;
import dev.tieout.Reading;
import dev.tieout.internal.check.CheckInput;
import dev.tieout.internal.check.Judgement;
import dev.tieout.internal.control.ControlQuery;
import dev.tieout.internal.gate.Snapshot;
import dev.tieout.internal.gate.StaticCheck;
import dev.tieout.internal.question.cues.Cues;
import dev.tieout.internal.sql.resolve.Resolver;
import dev.tieout.internal.warehouse.Engines;
import dev.tieout.internal.warehouse.Warehouse;
import dev.tieout.registry.Registry;
import dev.tieout.runner.demo.Everrest;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/** Guards, parses and resolves one query and runs the four static checks, with the warehouse's answers remembered. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
@Warmup(iterations = 20, time = 2)
@Measurement(iterations = 10, time = 2)
@Fork(1)
public class StaticChecks {
    private record Asked(String sql, Reading reading) {}

    private final Warehouse warehouse;
    private final Snapshot snapshot;
    private final List<Asked> queries;
    private int next;

    public StaticChecks() {
        Folder folder = new Folder(Path.of(System.getProperty("folder", ".")));
        Registry registry = folder.registry();
        Gate.Settings settings = Gate.Settings.standard();
        warehouse = new Warehouse(
                Engines.of(
                        folder.warehouse(Folder.SMALLEST).toString(),
                        registry.calendar().timezone()),
                settings.timeLimit(),
                settings.rowLimit());
        snapshot = new Snapshot(registry, warehouse, Everrest.DAY_AFTER);
        try (Gate gate = folder.gate(Folder.SMALLEST)) {
            queries = folder.cases().stream()
                    .map(each -> new Asked(each.sql(), gate.read(each.question())))
                    .toList();
        } catch (IOException | SQLException e) {
            throw new IllegalStateException(e);
        }
    }

    @Benchmark
    public List<Judgement> query() {
        next = (next + 1) % queries.size();
        Reading reading = queries.get(next).reading();
        Optional<ControlQuery> control = snapshot.control(reading);
        CheckInput subject = new CheckInput(
                Resolver.resolve(queries.get(next).sql(), snapshot.catalog(), List.of(), Set.of())
                        .query(),
                snapshot.registry(),
                snapshot.data(),
                Cues.of(reading.question().text()),
                control.map(ControlQuery::metric).orElse(null),
                control.map(ControlQuery::query).orElse(null),
                Stream.ofNullable(reading.period()).toList());
        return Stream.of(StaticCheck.values())
                .map(check -> check.judge(subject))
                .toList();
    }

    @TearDown
    public void close() {
        warehouse.close();
    }
}
