package dev.tieout.internal.control;

import dev.tieout.Rows;
import dev.tieout.internal.control.FigureTable.Cell;
import dev.tieout.internal.control.SlicedQuery.Filter;
import dev.tieout.internal.sql.facts.DataFacts;
import dev.tieout.internal.sql.facts.Sensitivity;
import dev.tieout.internal.sql.model.Block;
import dev.tieout.internal.sql.model.Overlay;
import dev.tieout.internal.sql.model.Query;
import dev.tieout.internal.sql.model.Rewrite;
import dev.tieout.internal.sql.model.SqlWriter;
import dev.tieout.internal.sql.model.Walk;
import dev.tieout.internal.warehouse.Warehouse;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A control's result for one period, with whatever rows and columns it has. */
final class WholeResult {
    private final ControlQuery control;
    private final Warehouse warehouse;
    private final Query query;
    private final Query exact;
    private final Map<String, Object> parameters = new HashMap<>();

    WholeResult(ControlQuery control, Slices slices, DataFacts data) {
        Arguments arguments = new Arguments();
        List<Filter> filters = slices.filters();
        this.control = control;
        this.warehouse = data.catalog().warehouse();
        this.query = filters.isEmpty()
                ? control.query()
                : SlicedQuery.of(control, filters, arguments, data).query();
        this.exact = Unrounded.of(query);
        parameters.putAll(arguments.values());
        parameters.putAll(ControlQuery.parameters(slices.whole()));
    }

    Rows shown() {
        return Sensitivity.mask(named(run(query, Overlay.NONE)), control.query());
    }

    /** A snapshot that is looked up by its day gives no row where there is none. */
    boolean isOneValue() {
        return run(query, Overlay.NONE).values().size() <= 1;
    }

    /**
     * Its one figure, where that alone shows that rows count towards it.
     *
     * @param unrounded asked only of a control that rounds
     */
    Optional<Cell> cell(Supplier<@Nullable Object> unrounded) {
        boolean rounds = !SqlWriter.of(exact).equals(SqlWriter.of(query));
        return nonZeroValue(run(query, Overlay.NONE))
                .map(shown -> new Cell(shown, rounds ? unrounded : () -> shown, true, false));
    }

    @Nullable
    Object unrounded() {
        return value(run(exact, Overlay.NONE)).orElse(null);
    }

    /** The same for a comparison, in which only the exact figure counts. */
    Optional<Cell> exactCell() {
        return exactCell(run(exact, Overlay.NONE));
    }

    IntFunction<Optional<Cell>> exactCells(List<Overlay> probes) {
        ProbeRuns runs = runs(probes.stream().map(FigureTable::ofOwnSources).toList());
        return probe -> exactCell(runs.on(probe));
    }

    private static Optional<Cell> exactCell(Rows rows) {
        return nonZeroValue(rows).map(figure -> new Cell(figure, () -> figure, true, false));
    }

    /** Whether a figure that is neither NULL nor zero needs no closer look. */
    boolean isPlain() {
        return !NullResult.mayBeHidden(query);
    }

    private static Optional<Object> nonZeroValue(Rows rows) {
        return value(rows).filter(figure -> !(figure instanceof BigDecimal number && number.signum() == 0));
    }

    private static Optional<Object> value(Rows rows) {
        return rows.values().stream().findFirst().map(row -> row.get(0));
    }

    private ProbeRuns runs(List<Overlay> probes) {
        return new ProbeRuns(exact, probes, sql -> warehouse.recall(sql, parameters));
    }

    Expected exact() {
        return expected(run(exact, Overlay.NONE), Overlay.NONE);
    }

    IntFunction<Expected> exact(List<Overlay> probes) {
        List<Overlay> own = probes.stream().map(FigureTable::ofOwnSources).toList();
        ProbeRuns runs = runs(own);
        return probe -> expected(runs.on(probe), own.get(probe));
    }

    private Expected expected(Rows rows, Overlay probe) {
        List<Boolean> figures = control.query().branches().get(0).outputs().stream()
                .map(output -> Walk.holdsAggregate(Rewrite.expand(output)))
                .toList();
        if (exact instanceof Block block
                && block.isLimited()
                && !block.ordering().keys().isEmpty()
                && rows.values().size() > 1
                && !block.distinct()) {
            Block withKeys = block.withMoreOutputs(block.ordering().values());
            List<List<@Nullable Object>> keys = run(withKeys, probe).values().stream()
                    .map(row -> row.subList(figures.size(), row.size()))
                    .toList();
            return new Expected(named(rows), figures, Expected.ranksOf(keys), keys.size(), false);
        }
        return Expected.of(named(rows), figures, false);
    }

    private Rows named(Rows rows) {
        return new Rows(warehouse.recall(control.runnableSql(), parameters).columns(), rows.values(), rows.cut());
    }

    /** With nothing changed in it, the control runs as it was signed, and not as it was resolved. */
    private Rows run(Query one, Overlay probe) {
        String sql = SqlWriter.of(one, probe);
        return warehouse.recall(sql.equals(SqlWriter.of(control.query())) ? control.runnableSql() : sql, parameters);
    }
}
