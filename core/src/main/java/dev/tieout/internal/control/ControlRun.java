package dev.tieout.internal.control;

import dev.tieout.Binding;
import dev.tieout.Control;
import dev.tieout.Rows;
import dev.tieout.internal.control.Breakdown.Line;
import dev.tieout.internal.control.FigureTable.Cell;
import dev.tieout.internal.control.FigureTable.Position;
import dev.tieout.internal.control.SlicedQuery.Filter;
import dev.tieout.internal.fault.FaultException;
import dev.tieout.internal.sql.facts.DataFacts;
import dev.tieout.internal.sql.facts.Sensitivity;
import dev.tieout.internal.sql.model.Overlay;
import dev.tieout.registry.Metric;
import dev.tieout.registry.Registry;
import dev.tieout.text.Prose;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Evaluates a control for a binding. A slice is the same control over fewer rows, so ratios come out right too. */
public final class ControlRun implements MetricRun {
    /** How many groups beyond a ranking's own are fetched, so that a tie at its end shows. */
    private static final int ROOM_FOR_TIES = 200;

    private final ControlQuery control;
    private final Binding binding;
    private final Registry registry;
    private final DataFacts data;
    private final Slices slices;
    private final @Nullable Batch batch;
    private final Map<String, List<Allocation.Part>> parts = new HashMap<>();
    private @Nullable WholeResult whole;
    private @Nullable FigureTable table;

    /** The cells on all rows, where the run for the probes gives them. Of one plain figure it gives only the exact one. */
    private @Nullable Supplier<Map<Position, Cell>> withProbes;

    private @Nullable List<Line> lines;
    private @Nullable Expected exact;
    private @Nullable List<String> doubts;

    public ControlRun(ControlQuery control, Binding binding, Registry registry, DataFacts data) {
        this.control = control;
        this.binding = binding;
        this.registry = registry;
        this.data = data;
        this.slices = new Slices(control, binding, registry, data);
        this.batch = Batch.holding(control, binding, data).orElse(null);
    }

    @Override
    public List<ControlQuery> controls() {
        return List.of(control);
    }

    @Override
    public Binding binding() {
        return binding;
    }

    @Override
    public Rows shown() {
        if (!hasFigures()) {
            return whole().shown();
        }
        Rows rows = expected(lines(), Cell::shown).rows();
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
        if (exact == null) {
            exact = hasFigures() ? expected(lines(), Cell::exact) : whole().exact();
        }
        return exact;
    }

    @Override
    public IntFunction<Expected> exact(List<Overlay> probes) {
        if (!hasFigures()) {
            return whole().exact(probes);
        }
        boolean alsoOnAllRows = lines == null && probes.size() > 1 && control.isOneAggregate() && table().isOneSelect();
        IntFunction<Map<Position, Cell>> cells = cells(
                alsoOnAllRows
                        ? Stream.concat(probes.stream(), Stream.of(Overlay.NONE))
                                .toList()
                        : probes);
        if (alsoOnAllRows) {
            withProbes = () -> cells.apply(probes.size());
        }
        return probe -> expected(Breakdown.lines(slices, cells.apply(probe)), Cell::exact);
    }

    /** Counting each probe's rows takes as long as summing them, so it waits for a figure that is NULL or zero. */
    private IntFunction<Map<Position, Cell>> cells(List<Overlay> probes) {
        IntFunction<Map<Position, Cell>> counted = table().cells(probes);
        if (probes.size() < 2 || !control.isOneAggregate() || !isOnePlainFigure()) {
            return counted;
        }
        IntFunction<Optional<Cell>> figures = whole().exactCells(probes);
        return probe -> figures.apply(probe).map(this::alone).orElseGet(() -> counted.apply(probe));
    }

    /** Whether it gives one figure for each slice, and not a result of another shape. */
    private boolean hasFigures() {
        return isBrokenDown()
                || (control.metric() != null
                        && control.query().names().size() == 1
                        && (control.isOneAggregate() || whole().isOneValue()));
    }

    private WholeResult whole() {
        if (whole == null) {
            whole = new WholeResult(control, slices, data);
        }
        return whole;
    }

    private FigureTable table() {
        if (table == null) {
            table = new FigureTable(control, slices.filters(), slices.axes(), slices.periods(), data);
            Binding.Ranking ranking = binding.ranking();
            if (ranking != null
                    && slices.dimensions().equals(binding.by())
                    && binding.versus() == null
                    && slices.axes().stream().anyMatch(axis -> axis.slicer().hasManyValues())) {
                table.keepFirst(Math.min(Slices.MOST_ROWS, ranking.top()) + ROOM_FOR_TIES, ranking.descending());
            }
        }
        return table;
    }

    private List<Line> lines() {
        if (lines == null) {
            lines = findLines(result -> result.cell(this::unrounded));
        }
        return lines;
    }

    /** With no slice, the control runs as it was signed. A NULL or a zero takes a closer look, at its rows. */
    private List<Line> findLines(Function<WholeResult, Optional<Cell>> unsliced) {
        return Breakdown.lines(
                slices,
                Optional.ofNullable(batch)
                        .flatMap(shared -> shared.cells(slices))
                        .or(() -> isOnePlainFigure() ? unsliced.apply(whole()).map(this::alone) : Optional.empty())
                        .orElseGet(
                                () -> withProbes == null || isOnePlainFigure() ? table().cells() : withProbes.get()));
    }

    private @Nullable Object unrounded() {
        return withProbes == null
                ? whole().unrounded()
                : withProbes.get().values().iterator().next().exact();
    }

    private boolean isOnePlainFigure() {
        return !isBrokenDown() && slices.slicers().isEmpty() && whole().isPlain();
    }

    private Map<Position, Cell> alone(Cell cell) {
        return Map.of(new Position(slices.periods().stream().findFirst().orElse(null), List.of()), cell);
    }

    private Expected expected(List<Line> all, Function<Cell, @Nullable Object> value) {
        List<List<@Nullable Object>> rows = new ArrayList<>();
        for (Line line : all) {
            if (!isUnranked(line)) {
                List<@Nullable Object> row = new ArrayList<>(line.labels());
                row.add(figure(line.cell(), value));
                rows.add(row);
            }
        }
        return isBrokenDown()
                ? Breakdown.of(binding, rows)
                : Expected.of(
                        new Rows(List.of(control.name()), rows, false),
                        List.of(true),
                        !all.get(0).cell().hasRows() && !control.isRatio());
    }

    /** A sum of no rows is 0, while a ratio of none has no value. Nor has a total that a NULL has swallowed. */
    private @Nullable Object figure(Cell cell, Function<Cell, @Nullable Object> value) {
        Object figure = value.apply(cell);
        return cell.swallowed() ? null : figure == null && !control.isRatio() ? BigDecimal.ZERO : figure;
    }

    /** The rows that have no region are not the lowest region. */
    private boolean isUnranked(Line line) {
        return binding.ranking() != null
                && (line.labels().stream().anyMatch(Objects::isNull) || figure(line.cell(), Cell::exact) == null);
    }

    /** The dimensions that the binding breaks down by, keeps values of or leaves values out of. */
    Stream<String> dimensions() {
        return slices.slicers().stream().map(slicer -> slicer.dimension().name());
    }

    /** How each period's figure divides between a dimension's values and none. A ratio does not divide. */
    List<Allocation.Part> parts(String dimension) {
        return parts.computeIfAbsent(
                dimension,
                any -> control.isRatio() || !hasFigures()
                        ? List.of()
                        : slices.times().stream()
                                .map(time -> new BlankRows(control, slices, batch, registry, data)
                                        .part(dimension, time, lines()))
                                .toList());
    }

    /** Whether the control found no rows to measure. */
    public boolean foundNothing() {
        return control.metric() != null
                && (hasFigures()
                        ? lines().stream().noneMatch(line -> line.cell().isFound())
                        : whole().exact().isEmpty());
    }

    @Override
    public boolean lacksFigure() {
        return hasFigures() && lines().stream().anyMatch(line -> line.cell().swallowed());
    }

    @Override
    public List<String> caveats() {
        List<String> caveats = new ArrayList<>();
        if (control.metric() == null) {
            return caveats;
        }
        if (foundNothing() && doubts().isEmpty()) {
            // The reason takes further queries, which the many figures of a batch go without.
            caveats.add(binding.where().keySet().stream()
                    .filter(dimension -> batch == null
                            && !control.isRatio()
                            && hasFigures()
                            && new BlankRows(control, slices, batch, registry, data).areNearlyAll(dimension))
                    .findFirst()
                    .map(dimension -> "No rows count towards this figure, which is not allocated by "
                            + Prose.name(dimension) + ".")
                    .orElse("No rows count towards this figure."));
        }
        List<String> by = binding.by();
        if (binding.ranking() != null
                && hasFigures()
                && lines().stream().anyMatch(line -> line.labels().stream().anyMatch(Objects::isNull))) {
            caveats.add("Some rows have no " + String.join(" or ", by) + ", and are not ranked.");
        }
        if (!by.isEmpty() && (!control.isAdditive() || (control.isBalance() && !by.equals(slices.dimensions())))) {
            caveats.add("Each row of " + control.name()
                    + " is computed on its own, and the rows do not add up to a total.");
        }
        return caveats;
    }

    @Override
    public List<String> doubts() {
        Metric metric = control.metric();
        if (doubts == null) {
            doubts = metric == null ? List.of() : findDoubts();
        }
        return doubts;
    }

    private List<String> findDoubts() {
        List<String> found = new ArrayList<>();
        if (control.control().state() == Control.State.STALE) {
            found.add("The control of " + control.name()
                    + " was changed after it was signed, so it cannot verify a figure.");
        }
        try {
            if (batch == null || !batch.isSound()) {
                List<Filter> filters = new ArrayList<>(slices.filters());
                slices.axes().forEach(axis -> filters.add(Filter.any(axis.slicer())));
                found.addAll(DataChecks.of(control, filters, slices.periods(), data));
            }
            found.addAll(UndeclaredTree.doubts(control, slices, !foundNothing(), data));
            found.addAll(TotalCheck.ofSlices(control, slices, data));
            // A fault in the data shows in the figures too, and says more about the cause.
            if (found.isEmpty() && hasFigures()) {
                found.addAll(NullResult.doubts(control, lines()));
            }
            if (found.isEmpty()) {
                TotalCheck.totalOf(slices, control).flatMap(this::mismatch).ifPresent(found::add);
            }
        } catch (FaultException e) {
            found.add("The data beneath " + control.name() + " could not be checked ("
                    + e.fault().code() + "). " + e.fault().hint());
        }
        return List.copyOf(found);
    }

    private Optional<String> mismatch(Binding total) {
        List<Line> own = lines();
        Optional<BigDecimal> beyondRanking = table == null ? Optional.empty() : table.sumOfAll();
        List<Line> wholes = new ControlRun(control, total, registry, data).findLines(WholeResult::exactCell);
        return new Slices(control, total, registry, data)
                .times().stream()
                        .flatMap(time -> TotalCheck.mismatch(
                                control,
                                slices,
                                time.period(),
                                beyondRanking.map(List::of).orElseGet(() -> amounts(own, time.labels())),
                                amounts(wholes, time.labels()).stream().reduce(BigDecimal.ZERO, BigDecimal::add))
                                .stream())
                        .findFirst();
    }

    /** The figures of the lines that lie in one period. */
    static List<BigDecimal> amounts(List<Line> all, List<PeriodLabel> labels) {
        return all.stream()
                .filter(line -> line.time().labels().subList(0, labels.size()).equals(labels))
                .flatMap(line -> line.cell().exact() instanceof BigDecimal amount ? Stream.of(amount) : Stream.empty())
                .toList();
    }
}
