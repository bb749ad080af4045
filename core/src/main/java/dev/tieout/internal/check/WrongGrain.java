package dev.tieout.internal.check;

import dev.tieout.internal.analysis.Closure;
import dev.tieout.internal.analysis.DataFacts;
import dev.tieout.internal.analysis.Reaches;
import dev.tieout.internal.analysis.Unit;
import dev.tieout.internal.analysis.Units;
import dev.tieout.internal.analysis.Values;
import dev.tieout.internal.query.Block;
import dev.tieout.internal.query.Expr;
import dev.tieout.internal.query.Expr.Aggregate;
import dev.tieout.internal.query.Expr.Column;
import dev.tieout.internal.query.Rewrite;
import dev.tieout.internal.query.Source;
import dev.tieout.internal.query.Walk;
import dev.tieout.internal.question.Wording;
import dev.tieout.internal.sql.Fault;
import dev.tieout.internal.warehouse.Table;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** A figure that counts or averages finer rows than the things that the metric or the question is about. */
final class WrongGrain {
    private final Subject subject;
    private final DataFacts data;
    private final Set<Aggregate> judged = new HashSet<>();

    WrongGrain(Subject subject) {
        this.subject = subject;
        this.data = subject.data();
    }

    /** Whether a count was held to the thing that is asked about, so that its own column no longer matters. */
    boolean hasJudged(Aggregate count) {
        return judged.contains(count);
    }

    /** A column that is right makes the others mere company, which an answer does not rest on. */
    List<Judgement> judge() {
        List<Judgement> faults = new ArrayList<>();
        boolean oneIsRight = false;
        for (int column = 0; column < subject.query().names().size(); column++) {
            List<Reaches.Measure> figures = new ArrayList<>();
            for (Block branch : subject.query().branches()) {
                collect(branch.output(column), branch, figures);
            }
            boolean divides = dividesAt(column);
            List<Judgement> own = figures.stream()
                    .flatMap(figure -> judge(figure, divides).stream())
                    .toList();
            oneIsRight |= !own.isEmpty()
                    && own.stream().noneMatch(judgement -> judgement.check().failed())
                    && (divides || !asksForAverage());
            faults.addAll(own);
        }
        for (Block branch : subject.query().branches()) {
            List<Reaches.Measure> ranked = new ArrayList<>();
            branch.ordering().values().stream()
                    .limit(branch.isLimited() ? 1 : 0)
                    .forEach(key -> collect(key, branch, ranked));
            faults.addAll(
                    faults.isEmpty()
                            ? ranked.stream()
                                    .flatMap(figure -> judge(figure, false).stream())
                                    .toList()
                            : List.of());
        }
        return oneIsRight ? List.of(GrainCheck.passed()) : faults;
    }

    private boolean asksForAverage() {
        return subject.wording().words().written().stream()
                .anyMatch(word -> word.matches("average|mean|percent\\w*|share"));
    }

    private boolean dividesAt(int column) {
        return subject.query().branches().stream()
                .flatMap(branch -> Walk.nodes(Rewrite.expand(branch.output(column))))
                .anyMatch(node -> node.is("/", "avg"));
    }

    /** The outermost aggregates behind a value. A sum of inner figures is still made of those. */
    private static void collect(Expr value, Block block, List<Reaches.Measure> figures) {
        for (Expr leaf : Values.leaves(value)) {
            if (leaf instanceof Aggregate aggregate) {
                if (aggregate.window() == null || !block.aggregates()) {
                    figures.add(new Reaches.Measure(block, aggregate));
                }
                if (aggregate.isSum()) {
                    aggregate.arguments().forEach(argument -> collect(argument, block, figures));
                }
            } else if (leaf instanceof Column column
                    && column.source().query() != null
                    && column.source().recursion() == null) {
                column.source()
                        .query()
                        .branches()
                        .forEach(inner -> collect(inner.output(column.index()), inner, figures));
            } else if (leaf instanceof Expr.Subquery subquery) {
                subquery.query().branches().forEach(inner -> collect(inner.output(0), inner, figures));
            }
        }
    }

    private Optional<Judgement> judge(Reaches.Measure figure, boolean divides) {
        Aggregate aggregate = figure.aggregate();
        Wording wording = subject.wording();
        if (aggregate.is("avg")) {
            boolean isShare = aggregate.arguments().stream()
                    .allMatch(value -> Values.leaves(value).isEmpty());
            return average(figure, things(figure.block(), isShare ? wording.counted() : wording.averagedOver()));
        }
        List<Unit> things = things(
                figure.block(), wording.counted().isEmpty() && divides ? wording.averagedOver() : wording.counted());
        if (Values.countsRows(aggregate)) {
            return things.isEmpty() ? countOfNoNamedThing(figure) : Optional.of(count(figure, things));
        }
        if (aggregate.is("count") && !things.isEmpty()) {
            return Optional.of(isRowKey(aggregate) ? count(figure, things) : GrainCheck.passed());
        }
        return aggregate.isSum() && !aggregate.arguments().isEmpty()
                ? sumOfDistinctCounts(figure, things)
                : Optional.empty();
    }

    private List<Unit> things(Block block, List<Integer> heads) {
        String grain = subject.metric() == null ? null : subject.metric().grain();
        boolean bound = subject.control() != null && grain != null;
        return Units.named(
                block,
                name -> (name.equalsIgnoreCase(grain) && (bound || heads.isEmpty()))
                        || (!bound && subject.wording().names(heads, name)));
    }

    /** A distinct count of a table's own key is a count of its rows. */
    private boolean isRowKey(Aggregate count) {
        return Rewrite.expand(count.arguments().get(0)) instanceof Column column
                && column.source().isScan()
                && column.source().requireTable().isKey(column.index())
                && column.source().requireTable().timeColumn() >= 0;
    }

    private boolean seesOnce(Reaches.Measure figure, Unit thing) {
        Closure closure = thing.in(figure.block(), Values.guards(figure.aggregate()), data);
        if (figure.aggregate().distinct()) {
            return closure.fixes(figure.aggregate().arguments(), List.of());
        }
        // An order with lines of two categories is rightly counted once in each.
        return closure.fix(figure.block().groupBy(), List.of()).open().isEmpty();
    }

    private Judgement count(Reaches.Measure figure, List<Unit> things) {
        judged.add(figure.aggregate());
        return things.stream().anyMatch(thing -> seesOnce(figure, thing))
                ? GrainCheck.passed()
                : countsRows(figure, things.get(0));
    }

    private Judgement countsRows(Reaches.Measure figure, Unit thing) {
        return Judgement.fail(new Fault(
                "grain/counts-rows",
                "This counts rows, and one " + thing.name() + " can have several.",
                "Count each " + thing.name() + " once, with COUNT(DISTINCT " + keyOf(thing) + ").",
                figure.aggregate().span()));
    }

    private Optional<Judgement> countOfNoNamedThing(Reaches.Measure figure) {
        Aggregate count = figure.aggregate();
        Block block = figure.block();
        List<Expr> counted = count.arguments().stream()
                .flatMap(value -> Values.leaves(value).stream())
                .map(UnknownValue::toTable)
                .toList();
        if (counted.size() == 1
                && counted.get(0) instanceof Column column
                && column.source().table() != null) {
            Optional<String> entity = column.source().table().entityOf(column.index());
            List<Unit> things =
                    Units.named(block, name -> entity.filter(name::equals).isPresent());
            boolean perEntity = things.stream().anyMatch(thing -> thing.isFixedBy(block.groupBy(), block, data));
            return things.isEmpty() || perEntity ? Optional.empty() : Optional.of(count(figure, things));
        }
        List<Source> sources = block.sources();
        boolean pairsOfOneTable = sources.stream().map(Source::label).distinct().count() < sources.size();
        if (!counted.isEmpty()
                || sources.size() < 2
                || pairsOfOneTable
                || sources.stream().anyMatch(source -> seesOnce(figure, Unit.rowOf(source)))) {
            return Optional.empty();
        }
        return Optional.of(Judgement.fail(new Fault(
                "grain/fan-out",
                "The joins repeat the rows of every table, so this counts their combinations.",
                "Give each join its full key, or count one table's key with DISTINCT.",
                count.span(),
                sources.get(sources.size() - 1).span())));
    }

    private Optional<Judgement> sumOfDistinctCounts(Reaches.Measure figure, List<Unit> things) {
        if (!(Rewrite.expand(figure.aggregate().arguments().get(0)) instanceof Aggregate inner
                        && inner.is("count")
                        && inner.distinct())
                || things.isEmpty()
                || things.stream().anyMatch(thing -> seesOnce(figure, thing))) {
            return Optional.empty();
        }
        Unit thing = things.get(0);
        return Optional.of(Judgement.fail(new Fault(
                "grain/counts-rows",
                "This adds up distinct counts, and one " + thing.name() + " can be in several of them.",
                "Take one COUNT(DISTINCT " + keyOf(thing) + ") over all the rows.",
                figure.aggregate().span(),
                inner.span())));
    }

    private Optional<Judgement> average(Reaches.Measure figure, List<Unit> things) {
        Block block = figure.block();
        if (things.isEmpty()) {
            return Optional.empty();
        }
        if (things.stream()
                .anyMatch(thing -> seesOnce(figure, thing) || thing.isFixedBy(block.groupBy(), block, data))) {
            return Optional.of(GrainCheck.passed());
        }
        Unit thing = things.get(0);
        return Optional.of(Judgement.fail(new Fault(
                "grain/averages-rows",
                "This is the average row, and one " + thing.name() + " can have several.",
                "Total each " + thing.name() + " first, or divide the SUM by COUNT(DISTINCT " + keyOf(thing) + ").",
                figure.aggregate().span())));
    }

    private static String keyOf(Unit thing) {
        if (!thing.values().isEmpty() && thing.values().get(0) instanceof Column column) {
            return column.name();
        }
        Table table = thing.rows().get(0).requireTable();
        return table.keys().stream().findFirst().orElse(List.of()).stream()
                .map(table::nameOf)
                .collect(Collectors.joining(" || '-' || "));
    }
}
