package dev.tieout.internal.control;

import dev.tieout.Rows;
import dev.tieout.internal.control.SlicedQuery.Filter;
import dev.tieout.internal.sql.facts.DataFacts;
import dev.tieout.internal.sql.model.Block;
import dev.tieout.internal.sql.model.Expr;
import dev.tieout.internal.sql.model.Overlay;
import dev.tieout.internal.sql.model.Query;
import dev.tieout.internal.sql.model.Rewrite;
import dev.tieout.internal.sql.model.Source;
import dev.tieout.internal.sql.model.SqlWriter;
import dev.tieout.internal.sql.model.Walk;
import dev.tieout.registry.BadInputException;
import dev.tieout.registry.Period;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A control's figures for many periods and groups. One grouped SELECT gives them all where the control's shape allows.
 * Else there is a SELECT for each period, or for each figure, and those are sent together.
 */
final class FigureTable {
    private static final int MOST_PARTS = 5_000;

    /**
     * One way to group the rows.
     *
     * @param sets sets of stored values that share none, whose places are the labels; with none, each value is a group
     */
    record Axis(Slicer slicer, List<List<Object>> sets) {}

    /** @param labels for each axis, a stored value or the place of a set */
    record Position(@Nullable Period period, List<@Nullable Object> labels) {}

    /**
     * One figure.
     *
     * @param unrounded which may take a query of its own
     * @param hasRows whether any row counts towards it
     * @param swallowed whether a NULL total made it lose the amounts of such rows
     */
    record Cell(@Nullable Object shown, Supplier<@Nullable Object> unrounded, boolean hasRows, boolean swallowed) {
        static final Cell EMPTY = new Cell(null, () -> null, false, false);

        @Nullable
        Object exact() {
            return unrounded.get();
        }

        /** A ratio with nothing to divide by has rows, and still nothing to show. */
        boolean isFound() {
            return hasRows && (shown != null || swallowed);
        }
    }

    /**
     * A SELECT of: its number, a period's place, the labels unless they are fixed, and the four parts of a cell.
     *
     * @param ranges a SELECT for each period, where those give the same rows for less
     * @param running whether its figures are running totals, which stand until a later period has rows
     */
    record Part(
            Block select,
            List<Block> ranges,
            List<Period> periods,
            List<@Nullable Object> fixedLabels,
            boolean running) {
        Part(Block select, List<Period> periods, List<@Nullable Object> fixedLabels) {
            this(select, List.of(), periods, fixedLabels, false);
        }

        String sql() {
            return ranges.isEmpty()
                    ? SqlWriter.of(select)
                    : ranges.stream().map(SqlWriter::of).collect(Collectors.joining(" UNION ALL "));
        }
    }

    private final ControlQuery control;
    private final DataFacts data;
    private final Arguments arguments = new Arguments();
    private final List<Part> parts = new ArrayList<>();
    private @Nullable Block unranked;
    private @Nullable Map<Position, Cell> cells;

    /** @param periods empty for a control that takes none */
    FigureTable(ControlQuery control, List<Filter> filters, List<Axis> axes, List<Period> periods, DataFacts data) {
        this.control = control;
        this.data = data;
        List<Filter> all = new ArrayList<>(filters);
        axes.forEach(axis -> all.add(
                axis.sets().isEmpty()
                        ? Filter.any(axis.slicer())
                        : axis.slicer()
                                .keeping(axis.sets().stream()
                                        .flatMap(List::stream)
                                        .toList())));
        SlicedQuery sliced = SlicedQuery.of(control, all, arguments, data);
        if (control.isOneAggregate()
                && sliced.query() instanceof Block block
                && axes.stream().allMatch(axis -> sliced.value(axis.slicer()).isPresent())) {
            GroupedFigures grouped = new GroupedFigures(
                    block, axes.stream().map(axis -> label(axis, sliced)).toList(), arguments, data);
            (control.addsAConstant() ? grouped.each(periods) : grouped.sharing(periods)).forEach(this::add);
        } else {
            addEach(filters, axes, List.of(), periods);
        }
    }

    private Expr label(Axis axis, SlicedQuery sliced) {
        Expr value = sliced.value(axis.slicer()).orElseThrow();
        if (axis.sets().isEmpty()) {
            return value;
        }
        return Sql.of(
                IntStream.range(0, axis.sets().size())
                        .mapToObj(place -> " WHEN ? THEN " + place)
                        .collect(Collectors.joining("", "CASE", " END")),
                axis.sets().stream()
                        .map(set -> axis.slicer().isAmong(value, set, arguments))
                        .toArray(Expr[]::new));
    }

    private void addEach(List<Filter> filters, List<Axis> axes, List<@Nullable Object> labels, List<Period> periods) {
        if (labels.size() == axes.size()) {
            Query query = SlicedQuery.of(control, filters, arguments, data).query();
            Periods.each(periods).forEach(one -> add(new Part(arguments.during(one, whole(query)), one, labels)));
            return;
        }
        Axis axis = axes.get(labels.size());
        Map<@Nullable Object, Filter> groups = new LinkedHashMap<>();
        if (axis.sets().isEmpty()) {
            axis.slicer()
                    .values()
                    .forEach(value -> groups.put(value, axis.slicer().keeping(List.of(value))));
            groups.put(null, axis.slicer().keepingBlanks());
        }
        axis.sets()
                .forEach(set -> groups.put(
                        BigDecimal.valueOf(groups.size()), axis.slicer().keeping(set)));
        groups.forEach((label, filter) -> {
            List<@Nullable Object> more = new ArrayList<>(labels);
            more.add(label);
            addEach(Stream.concat(filters.stream(), Stream.of(filter)).toList(), axes, more, periods);
        });
    }

    /** A control of any shape as one cell. Its rows are counted only where its figure does not show that it has some. */
    private Block whole(Query query) {
        Query exact = Unrounded.of(query);
        Query figures = query instanceof Block block && !block.distinct()
                ? block.withOutputs(List.of(block.output(0), Sql.flag(NullResult.swallows(block.output(0)))))
                : query;
        Source result = Sql.derived(figures);
        List<Expr> counted = SlicedQuery.measuring(query, data.catalog()).stream()
                .filter(Block::aggregates)
                .map(block -> Sql.of(
                        "? > 0", Sql.scalar(Sql.select(List.of(NullResult.countedRows(block, data.catalog())), block))))
                .toList();
        return Sql.select(
                List.of(
                        Sql.number(parts.size()),
                        Sql.number(0),
                        result.column(0),
                        SqlWriter.of(exact).equals(SqlWriter.of(query)) ? result.column(0) : Sql.scalar(exact),
                        Sql.of(
                                "CASE WHEN ? IS NOT NULL THEN -1 ELSE ? END",
                                result.column(0),
                                Sql.flag(Rewrite.any(counted))),
                        result.columns().size() > 1 ? result.column(1) : Sql.number(0)),
                Block.Join.only(result),
                List.of());
    }

    private void add(Part part) {
        if (parts.size() == MOST_PARTS) {
            throw tooMany(MOST_PARTS);
        }
        parts.add(part);
    }

    static BadInputException tooMany(int rows) {
        return new BadInputException("That breakdown has over " + rows
                + " rows. Take a shorter period or fewer dimensions, or ask for the top few.");
    }

    /** Keeps only the groups with the highest or lowest figures, after those that lack a label or a figure. */
    void keepFirst(int groups, boolean descending) {
        Block all = parts.get(0).select();
        if (parts.size() > 1 || all.groupBy().isEmpty()) {
            return;
        }
        unranked = all;
        Expr figure = all.output(all.outputs().size() - 3);
        Expr hasRows = Sql.of("? > 0", all.output(all.outputs().size() - 2));
        Expr lacks = Rewrite.any(Stream.concat(all.groupBy().stream(), Stream.of(figure))
                .map(Sql::isNull)
                .toList());
        Block first = Sql.grouped(all.outputs(), all.joins(), Walk.conjuncts(all.where()), all.groupBy(), hasRows)
                .withOrdering(new Block.Ordering(
                        List.of(
                                new Block.SortKey(
                                        Sql.flag(control.isRatio() ? Sql.isNull(figure) : lacks),
                                        control.isRatio() ? "" : " DESC"),
                                new Block.SortKey(figure, descending ? " DESC" : "")),
                        Sql.number(groups),
                        null));
        parts.set(0, new Part(first, parts.get(0).periods(), List.of()));
    }

    /** After {@link #keepFirst}, the sum of every group's figure. */
    Optional<BigDecimal> sumOfAll() {
        return Optional.ofNullable(unranked).map(Sql::derived).map(groups -> {
            Expr sum = Sql.aggregate("sum", groups.column(groups.columns().size() - 3));
            Object found = run(SqlWriter.of(Sql.select(List.of(sum), Block.Join.only(groups), List.of())))
                    .values()
                    .get(0)
                    .get(0);
            return found instanceof BigDecimal number ? number : BigDecimal.ZERO;
        });
    }

    private Rows run(String sql) {
        return data.catalog().warehouse().profile(sql, arguments.values());
    }

    boolean isOneSelect() {
        return parts.size() == 1;
    }

    /** A figure that is left out has no rows. */
    Map<Position, Cell> cells() {
        if (cells == null) {
            cells = read(Selects.run(parts.stream().map(Part::sql).toList(), arguments, data));
            cells.forEach((position, cell) -> {
                if (position.period() != null && cell.isFound()) {
                    MissingFigure.noteFound(control, position.period(), data);
                }
            });
        }
        return cells;
    }

    /** The same over the rows that a probe keeps, by the probe's number. */
    IntFunction<Map<Position, Cell>> cells(List<Overlay> probes) {
        List<Overlay> own = probes.stream().map(FigureTable::ofOwnSources).toList();
        List<ProbeRuns> runs = parts.stream()
                .map(part -> new ProbeRuns(part.select(), own, this::run))
                .toList();
        return probe -> read(runs.stream().map(run -> run.on(probe)).toList());
    }

    /** A probe drops a row with what it references, so the tables that a slice adds can stay whole. */
    static Overlay ofOwnSources(Overlay probe) {
        return probe.replacements().isEmpty()
                ? source -> source.id() < Sql.FIRST_ADDED_ID ? probe.conditions(source) : List.of()
                : probe;
    }

    private Map<Position, Cell> read(List<Rows> results) {
        Map<Position, Cell> found = new LinkedHashMap<>();
        results.forEach(rows -> read(rows, found));
        parts.stream().filter(Part::running).forEach(part -> carryForward(part.periods(), found));
        return found;
    }

    private void read(Rows rows, Map<Position, Cell> found) {
        if (rows.cut()) {
            throw tooMany(rows.values().size());
        }
        for (List<@Nullable Object> row : rows.values()) {
            Part part = parts.get((int) DataFacts.number(row.get(0)));
            int first = row.size() - 4;
            List<@Nullable Object> labels = new ArrayList<>(part.fixedLabels());
            labels.addAll(row.subList(2, first));
            Period period = part.periods().isEmpty() ? null : part.periods().get((int) DataFacts.number(row.get(1)));
            if (found.put(
                            new Position(period, Collections.unmodifiableList(labels)),
                            cell(row.subList(first, row.size())))
                    != null) {
                throw new BadInputException("The control of " + control.name()
                        + " gives several rows, so it cannot be sliced or compared.");
            }
        }
    }

    private static void carryForward(List<Period> periods, Map<Position, Cell> found) {
        for (List<@Nullable Object> labels :
                found.keySet().stream().map(Position::labels).distinct().toList()) {
            Cell last = null;
            for (Period period : periods) {
                last = found.getOrDefault(new Position(period, labels), last);
                if (last != null) {
                    found.put(new Position(period, labels), last);
                }
            }
        }
    }

    /** A count of -1 was not taken, since there is a figure. Then only a zero may be of no rows. */
    private Cell cell(List<@Nullable Object> values) {
        Object shown = values.get(0);
        long count = DataFacts.number(values.get(2));
        boolean hasRows = count > 0 || (count < 0 && !(shown instanceof BigDecimal number && number.signum() == 0));
        boolean swallowed = DataFacts.number(values.get(3)) > 0
                || (shown == null && !control.isRatio() && (hasRows || control.addsAConstant()));
        return new Cell(shown, () -> values.get(1), hasRows || DataFacts.number(values.get(3)) > 0, swallowed);
    }
}
