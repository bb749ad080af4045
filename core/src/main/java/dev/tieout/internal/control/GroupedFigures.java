package dev.tieout.internal.control;

import dev.tieout.internal.control.FigureTable.Part;
import dev.tieout.internal.sql.facts.DataFacts;
import dev.tieout.internal.sql.model.Block;
import dev.tieout.internal.sql.model.Expr;
import dev.tieout.internal.sql.model.SqlWriter;
import dev.tieout.internal.sql.model.Walk;
import dev.tieout.registry.Period;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Writes the SELECTs that give one aggregate's figures for many groups and periods, reading each row as seldom as they can. */
final class GroupedFigures {
    private static final int MOST_CHARACTERS = 500_000;

    private final Block block;
    private final List<Expr> labels;
    private final List<Expr> cell;
    private final Arguments arguments;
    private final DataFacts data;

    GroupedFigures(Block block, List<Expr> labels, Arguments arguments, DataFacts data) {
        this.block = block;
        this.labels = labels;
        this.arguments = arguments;
        this.data = data;
        this.cell = List.of(
                block.output(0),
                ((Block) Unrounded.of(block)).output(0),
                NullResult.countedRows(block, data.catalog()),
                Sql.flag(NullResult.swallows(block, data.catalog())));
    }

    /** Periods share a SELECT where the control uses them only to bound its rows. */
    List<Part> sharing(List<Period> periods) {
        Optional<RunningTotal> total = RunningTotal.of(block);
        if (periods.size() > 1 && total.isPresent()) {
            List<List<Period>> runs = total.get().runs(periods, data);
            return IntStream.range(0, runs.size())
                    .mapToObj(number -> runs.get(number).size() > 1
                            ? running(number, total.get().filter(), runs.get(number))
                            : alone(number, runs.get(number)))
                    .toList();
        }
        return PeriodFilter.of(block).map(filter -> inRuns(filter, periods)).orElseGet(() -> each(periods));
    }

    List<Part> each(List<Period> periods) {
        List<List<Period>> each = Periods.each(periods);
        return IntStream.range(0, each.size())
                .mapToObj(number -> alone(number, each.get(number)))
                .toList();
    }

    private Part alone(int number, List<Period> one) {
        return new Part(arguments.during(one, ofOnePeriod(number, 0)), one, List.of());
    }

    private List<Part> inRuns(PeriodFilter filter, List<Period> periods) {
        boolean byRange = periods.size() > 1 && prefersRanges(filter, periods.size());
        List<Part> parts = new ArrayList<>();
        for (List<Period> run : Periods.runs(periods)) {
            int number = parts.size();
            Block select = run.size() > 1
                    ? byPlace(number, filter.placeAmong(run, 0, run.size(), arguments))
                    : ofOnePeriod(number, 0);
            List<Block> ranges = IntStream.range(0, byRange ? run.size() : 0)
                    .mapToObj(place -> arguments.during(run.get(place)).in(ofOnePeriod(number, place)))
                    .toList();
            parts.add(new Part(arguments.during(run, select), ranges, run, List.of(), false));
        }
        return parts;
    }

    private boolean prefersRanges(PeriodFilter filter, int periods) {
        String select = SqlWriter.of(ofOnePeriod(0, 0));
        return periods <= data.engine().mostSelects()
                && periods * select.length() <= MOST_CHARACTERS
                && filter.column()
                        .filter(column -> data.catalog().warehouse().prefersRanges(select, column.name()))
                        .isPresent();
    }

    /** One pass sums the rows between each two ends, and a window adds those sums up. */
    private Part running(int number, PeriodFilter filter, List<Period> run) {
        Expr place = filter.placeAmong(run, 0, run.size(), arguments);
        String window = "SUM(?) OVER (" + (labels.isEmpty() ? "" : "PARTITION BY ")
                + String.join(", ", Collections.nCopies(labels.size(), "?")) + " ORDER BY ?)";
        List<Expr> keys = Stream.concat(labels.stream(), Stream.of(place)).toList();
        Substitution soFar = new Substitution(expr -> expr instanceof Expr.Aggregate
                ? Sql.of(window, Stream.concat(Stream.of(expr), keys.stream()).toArray(Expr[]::new))
                : expr);
        return new Part(
                arguments.during(run, select(number, place, soFar.in(cell), keys)), List.of(), run, List.of(), true);
    }

    private Block ofOnePeriod(int number, int place) {
        return select(number, Sql.number(place), cell, labels);
    }

    private Block byPlace(int number, Expr place) {
        return select(
                number,
                place,
                cell,
                Stream.concat(Stream.of(place), labels.stream()).toList());
    }

    private Block select(int number, Expr place, List<Expr> figures, List<Expr> keys) {
        List<Expr> outputs = Stream.of(List.of(Sql.number(number), place), labels, figures)
                .flatMap(List::stream)
                .toList();
        return Sql.grouped(outputs, block.joins(), Walk.conjuncts(block.where()), keys, null);
    }
}
