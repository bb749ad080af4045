package dev.tieout.internal.control;

import dev.tieout.Binding;
import dev.tieout.Control;
import dev.tieout.Rows;
import dev.tieout.internal.control.Slices.Slice;
import dev.tieout.internal.sql.facts.DataFacts;
import dev.tieout.internal.sql.facts.Sensitivity;
import dev.tieout.internal.sql.model.Block;
import dev.tieout.internal.sql.model.Overlay;
import dev.tieout.internal.sql.model.Query;
import dev.tieout.internal.sql.model.Rewrite;
import dev.tieout.internal.sql.model.SqlWriter;
import dev.tieout.internal.sql.model.Walk;
import dev.tieout.internal.warehouse.Warehouse;
import dev.tieout.periods.TimeBucket;
import dev.tieout.registry.BadInputException;
import dev.tieout.registry.Metric;
import dev.tieout.registry.Registry;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Evaluates a control for a binding. A slice is the same control over fewer rows, so ratios come out right too. */
public final class ControlRun implements MetricRun {
    private static final Overlay NO_ROWS = source -> source.isScan() ? List.of("1 = 0") : List.of();

    private final ControlQuery control;
    private final Binding binding;
    private final Warehouse warehouse;
    private final Query exact;
    private final List<Slice> slices;
    private final IdentityHashMap<Query, String> overNoRows = new IdentityHashMap<>();
    private final IdentityHashMap<Query, IdentityHashMap<Slices.Siblings, ProbeRuns>> together =
            new IdentityHashMap<>();
    private @Nullable Expected onAllRows;

    public ControlRun(ControlQuery control, Binding binding, Registry registry, DataFacts data) {
        this.control = control;
        this.binding = binding;
        this.warehouse = data.catalog().warehouse();
        this.exact = Unrounded.of(control.query());
        this.slices = new Slices(control, registry, data).of(binding);
    }

    public ControlQuery control() {
        return control;
    }

    @Override
    public List<ControlQuery> controls() {
        return List.of(control);
    }

    @Override
    public List<String> doubts() {
        Metric metric = control.metric();
        return metric != null && control.control().state() == Control.State.STALE
                ? List.of("The control of " + metric.name()
                        + " was changed after it was signed, so it cannot verify a figure.")
                : List.of();
    }

    @Override
    public List<String> caveats() {
        Metric metric = control.metric();
        List<String> caveats = new ArrayList<>();
        if (metric == null) {
            return caveats;
        }
        if (foundNothing()) {
            caveats.add("No rows count towards this figure.");
        }
        List<String> by = binding.by();
        if (hasUnranked()) {
            caveats.add("Some rows have no " + String.join(" or ", by) + ", and are not ranked.");
        }
        boolean overTime = by.stream().anyMatch(name -> TimeBucket.named(name).isPresent());
        if (!by.isEmpty() && (!control.isAdditive() || (overTime && metric.kind() == Metric.Kind.BALANCE))) {
            caveats.add(
                    "Each row of " + metric.name() + " is computed on its own, and the rows do not add up to a total.");
        }
        return caveats;
    }

    @Override
    public Binding binding() {
        return binding;
    }

    @Override
    public Rows shown() {
        Rows rows = evaluate(control.query()).rows();
        List<List<@Nullable Object>> values = new ArrayList<>();
        for (List<@Nullable Object> row : rows.values()) {
            List<@Nullable Object> plain = new ArrayList<>(row);
            plain.replaceAll(cell -> cell instanceof PeriodLabel ? cell.toString() : cell);
            values.add(Collections.unmodifiableList(plain));
        }
        Rows labelled = new Rows(rows.columns(), Collections.unmodifiableList(values), rows.cut());
        return isBrokenDown() ? labelled : Sensitivity.mask(labelled, control.query());
    }

    @Override
    public Expected exact() {
        if (onAllRows == null) {
            onAllRows = evaluate(exact);
        }
        return onAllRows;
    }

    @Override
    public IntFunction<Expected> exact(List<Overlay> probes) {
        IdentityHashMap<Slice, ProbeRuns> runs = new IdentityHashMap<>();
        Function<Slice, ProbeRuns> start = slice ->
                new ProbeRuns(exact, slice.overlay(), probes, sql -> warehouse.recall(sql, slice.parameters()));
        return probe -> evaluate(
                exact,
                probes.get(probe),
                slice -> runs.computeIfAbsent(slice, start).on(probe));
    }

    /** Whether the control found no rows to measure. */
    public boolean foundNothing() {
        return control.metric() != null && slices.stream().allMatch(slice -> isEmpty(exact, slice, run(exact, slice)));
    }

    /** Whether a ranking leaves out rows that count. */
    private boolean hasUnranked() {
        return slices.stream().anyMatch(slice -> isUnranked(slice) && !isEmpty(exact, slice, run(exact, slice)));
    }

    /** The rows that have no region are not the lowest region. */
    private boolean isUnranked(Slice slice) {
        return binding.ranking() != null && slice.labels().stream().anyMatch(Objects::isNull);
    }

    public boolean isBrokenDown() {
        return !binding.by().isEmpty() || binding.versus() != null;
    }

    private Expected evaluate(Query query) {
        return evaluate(query, Overlay.NONE, slice -> run(query, slice));
    }

    private Expected evaluate(Query query, Overlay probe, Function<Slice, Rows> results) {
        if (!isBrokenDown()) {
            return whole(query, probe, results.apply(slices.get(0)));
        }
        List<List<@Nullable Object>> rows = new ArrayList<>();
        for (Slice slice : slices) {
            Rows result = results.apply(slice);
            if (binding.by().isEmpty() || !(isUnranked(slice) || isEmpty(query, slice, result))) {
                List<@Nullable Object> row = new ArrayList<>(slice.labels());
                row.add(figure(result));
                rows.add(row);
            }
        }
        return Breakdown.of(binding, rows);
    }

    private Expected whole(Query query, Overlay probe, Rows rows) {
        Slice slice = slices.get(0);
        Block first = control.query().branches().get(0);
        List<Boolean> figures = first.outputs().stream()
                .map(output -> Walk.holdsAggregate(Rewrite.expand(output)))
                .toList();
        if (control.metric() != null
                && rows.columns().size() == 1
                && rows.values().size() == 1) {
            boolean empty = isEmpty(query, slice, rows);
            Rows named =
                    new Rows(List.of(control.metric().name()), List.of(Collections.singletonList(figure(rows))), false);
            return Expected.of(named, List.of(true), empty && !control.isRatio());
        }
        Rows named = new Rows(
                warehouse.recall(control.runnableSql(), slice.parameters()).columns(), rows.values(), rows.cut());
        if (query instanceof Block block
                && block.isLimited()
                && !block.ordering().keys().isEmpty()
                && rows.values().size() > 1
                && !block.distinct()) {
            List<List<@Nullable Object>> keys = run(
                            block.withOutputs(
                                    Stream.concat(block.outputs().stream(), block.ordering().values().stream())
                                            .toList()),
                            slice,
                            probe)
                    .values()
                    .stream()
                    .map(row -> row.subList(figures.size(), row.size()))
                    .toList();
            return new Expected(named, figures, Expected.ranksOf(keys), keys.size(), false);
        }
        return Expected.of(named, figures, false);
    }

    /** A sum of nothing is 0, while a ratio of nothing has no value. */
    private @Nullable Object figure(Rows result) {
        if (result.values().size() > 1) {
            throw new BadInputException(
                    "The control of " + binding.metric() + " gives several rows, so it cannot be sliced or compared.");
        }
        Object cell = result.values().isEmpty() ? null : result.values().get(0).get(0);
        return cell == null && !control.isRatio() ? BigDecimal.ZERO : cell;
    }

    private boolean isEmpty(Query query, Slice slice, Rows result) {
        return result.values().stream().flatMap(List::stream).allMatch(Objects::isNull)
                || result.values()
                        .equals(warehouse
                                .recall(
                                        overNoRows.computeIfAbsent(query, whole -> SqlWriter.of(whole, NO_ROWS)),
                                        slice.parameters())
                                .values());
    }

    private Rows run(Query query, Slice slice) {
        if (slice.siblings() == null) {
            return run(query, slice, Overlay.NONE);
        }
        return together.computeIfAbsent(query, any -> new IdentityHashMap<>())
                .computeIfAbsent(
                        slice.siblings(),
                        all -> new ProbeRuns(
                                query,
                                all.parent().overlay(),
                                all.overlays(),
                                sql -> warehouse.recall(sql, all.parent().parameters())))
                .on(slice.place());
    }

    /** With nothing laid over it, the control runs as it was signed, and not as it was resolved. */
    private Rows run(Query query, Slice slice, Overlay probe) {
        String sql = SqlWriter.of(query, slice.overlay().and(probe));
        return warehouse.recall(
                sql.equals(SqlWriter.of(control.query())) ? control.runnableSql() : sql, slice.parameters());
    }
}
