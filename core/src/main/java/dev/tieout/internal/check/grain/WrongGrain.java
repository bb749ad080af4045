package dev.tieout.internal.check.grain;

import dev.tieout.internal.check.CheckInput;
import dev.tieout.internal.check.Judgement;
import dev.tieout.internal.fault.Fault;
import dev.tieout.internal.fault.FaultCode;
import dev.tieout.internal.question.cues.Cue;
import dev.tieout.internal.question.cues.Cues;
import dev.tieout.internal.sql.facts.AmountGrain;
import dev.tieout.internal.sql.facts.AmountGrains;
import dev.tieout.internal.sql.facts.DataFacts;
import dev.tieout.internal.sql.facts.DependencyClosure;
import dev.tieout.internal.sql.facts.FilterColumn;
import dev.tieout.internal.sql.facts.TableUses;
import dev.tieout.internal.sql.facts.Values;
import dev.tieout.internal.sql.facts.Versions;
import dev.tieout.internal.sql.model.Block;
import dev.tieout.internal.sql.model.Expr;
import dev.tieout.internal.sql.model.Expr.Aggregate;
import dev.tieout.internal.sql.model.Expr.Column;
import dev.tieout.internal.sql.model.Rewrite;
import dev.tieout.internal.sql.model.Source;
import dev.tieout.internal.sql.model.Walk;
import dev.tieout.internal.warehouse.Table;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A figure that counts or averages finer rows than the things that the metric or the question is about. */
final class WrongGrain {
    private final CheckInput input;
    private final DataFacts data;
    private final Set<Aggregate> judged = new HashSet<>();

    WrongGrain(CheckInput input) {
        this.input = input;
        this.data = input.data();
    }

    /** Whether a count was held to the thing that is asked about, so that its own column no longer matters. */
    boolean hasJudged(Aggregate count) {
        return judged.contains(count);
    }

    /** One right column is enough. The others are then judged only if they are named after a thing that is counted. */
    List<Judgement> judge() {
        List<Judgement> faults = new ArrayList<>();
        boolean oneIsRight = false;
        List<Judgement> misnamed = new ArrayList<>();
        for (int column = 0; column < input.query().names().size(); column++) {
            List<TableUses.Measure> figures = new ArrayList<>();
            for (Block branch : input.query().branches()) {
                collect(branch.output(column), branch, figures);
            }
            List<Expr> values = valuesAt(column);
            boolean divides = values.stream().anyMatch(value -> Walk.holds(value, node -> node.is("/", "avg")));
            List<Integer> titled = divides || input.control() != null
                    ? List.of()
                    : input.cues().countedIn(input.query().names().get(column));
            List<Integer> heads = titled.isEmpty() ? input.cues().counted() : titled;
            Set<Aggregate> divisors = divides ? divisorsIn(values) : Set.of();
            List<Judgement> own = new ArrayList<>();
            for (TableUses.Measure figure : figures) {
                asDivisor(figure, divisors)
                        .or(() -> judge(figure, heads, divides))
                        .ifPresent(own::add);
            }
            misnamed.addAll(titled.isEmpty() ? List.of() : own);
            oneIsRight |= !own.isEmpty()
                    && !own.stream().anyMatch(judgement -> judgement.failed())
                    && (divides || !input.cues().has(Cue.AVERAGE));
            faults.addAll(own);
        }
        for (Block branch : input.query().branches()) {
            if (faults.isEmpty()
                    && branch.isLimited()
                    && !branch.ordering().keys().isEmpty()) {
                List<TableUses.Measure> ranked = new ArrayList<>();
                collect(branch.ordering().keys().get(0).value(), branch, ranked);
                ranked.forEach(
                        figure -> judge(figure, input.cues().counted(), false).ifPresent(faults::add));
            }
        }
        return oneIsRight
                ? Stream.concat(misnamed.stream(), Stream.of(GrainCheck.passed()))
                        .toList()
                : faults;
    }

    private List<Expr> valuesAt(int column) {
        return input.query().branches().stream()
                .map(branch -> Rewrite.expand(branch.output(column)))
                .toList();
    }

    private static Set<Aggregate> divisorsIn(List<Expr> values) {
        return values.stream()
                .flatMap(Walk::nodes)
                .filter(node -> node.is("/"))
                .flatMap(division -> division.operands().stream().skip(1))
                .flatMap(Walk::aggregates)
                .collect(Collectors.toSet());
    }

    /** In "tickets per booking", the count that divides is of bookings, unless there is a row for each of them. */
    private Optional<Judgement> asDivisor(TableUses.Measure figure, Set<Aggregate> divisors) {
        Cues cues = input.cues();
        if (!divisors.contains(figure.aggregate())
                || !Values.countsRows(figure.aggregate())
                || input.control() != null
                || cues.counted().isEmpty()
                || cues.averagedOver().isEmpty()
                || cues.has(Cue.SHARE)) {
            return Optional.empty();
        }
        Block block = figure.block();
        List<AmountGrain> things = things(block, cues.averagedOver());
        return things.isEmpty() || things.stream().anyMatch(thing -> thing.isFixedBy(block.groupBy(), block, data))
                ? Optional.empty()
                : Optional.of(count(figure, things));
    }

    /** The outermost aggregates behind a value. A sum of inner figures is still made of those. */
    private static void collect(Expr value, Block block, List<TableUses.Measure> figures) {
        for (Expr leaf : Values.leaves(value)) {
            if (leaf instanceof Aggregate aggregate) {
                if (aggregate.window() == null || !block.aggregates()) {
                    figures.add(new TableUses.Measure(block, aggregate));
                }
                if (aggregate.isSum()) {
                    aggregate.arguments().forEach(argument -> collect(argument, block, figures));
                }
            }
            Values.origins(leaf).forEach(origin -> collect(origin.value(), origin.block(), figures));
        }
    }

    private Optional<Judgement> judge(TableUses.Measure figure, List<Integer> heads, boolean divides) {
        Aggregate aggregate = figure.aggregate();
        Cues cues = input.cues();
        if (aggregate.is("avg")) {
            boolean isShare = aggregate.arguments().stream()
                    .allMatch(value -> Values.leaves(value).isEmpty());
            return average(figure, things(figure.block(), isShare ? heads : cues.averagedOver()));
        }
        List<AmountGrain> things = things(figure.block(), heads.isEmpty() && divides ? cues.averagedOver() : heads);
        if (Values.countsRows(aggregate)) {
            return things.isEmpty()
                    ? Miscount.ofUnread(figure, input)
                            .filter(fault -> !divides && input.query().names().size() == 1)
                            .map(Judgement::fail)
                            .or(() -> countOfNoNamedThing(figure))
                    : Optional.of(count(figure, things));
        }
        if (aggregate.is("count") && !things.isEmpty()) {
            if (!isRowKey(aggregate, divides)) {
                return Miscount.ofNames(aggregate, things, data)
                        .filter(fault -> input.control() == null
                                && figure.block().groupBy().isEmpty())
                        .map(Judgement::fail)
                        .or(() -> Optional.of(GrainCheck.passed()));
            }
            Judgement judgement = count(figure, things);
            return divides || input.control() != null || judgement.failed()
                    ? Optional.of(judgement)
                    : Miscount.ofHeaders(figure, things, data)
                            .map(Judgement::fail)
                            .or(() -> Optional.of(judgement));
        }
        return aggregate.isSum() && !aggregate.arguments().isEmpty()
                ? sumOfDistinctCounts(figure, things)
                : Optional.empty();
    }

    private List<AmountGrain> things(Block block, List<Integer> heads) {
        String grain = input.metric() == null ? null : input.metric().grain();
        boolean bound = input.control() != null && grain != null;
        Predicate<String> isAsked = name -> input.cues().names(heads, name);
        List<AmountGrain> named = AmountGrains.named(
                block,
                name -> (name.equalsIgnoreCase(grain) && (bound || heads.isEmpty())) || (!bound && isAsked.test(name)));
        return named.isEmpty() && !heads.isEmpty() && input.control() == null
                ? AmountGrains.implied(block, isAsked, input.catalog())
                : named;
    }

    /** A distinct count of a fact table's own key is a count of its rows. Those of a header's lines may be a divisor. */
    private boolean isRowKey(Aggregate count, boolean divides) {
        if (!(Rewrite.expand(count.arguments().get(0)) instanceof Column column
                && column.source().isScan())) {
            return false;
        }
        Table table = column.source().requireTable();
        return table.isKey(column.index())
                && (Versions.of(table, data).isPresent()
                        || FilterColumn.of(table, input.catalog(), Table::timeColumn)
                                .filter(filterColumn -> filterColumn.path().isEmpty() || !divides)
                                .isPresent());
    }

    private boolean seesOnce(TableUses.Measure figure, AmountGrain thing) {
        DependencyClosure closure = thing.in(figure.block(), Values.guards(figure.aggregate()), data);
        if (figure.aggregate().distinct()) {
            return closure.fixes(figure.aggregate().arguments(), List.of());
        }
        // An order with lines of two categories is rightly counted once in each.
        return closure.fix(figure.block().groupBy(), List.of()).open().isEmpty();
    }

    private Judgement count(TableUses.Measure figure, List<AmountGrain> things) {
        judged.add(figure.aggregate());
        return things.stream()
                .filter(thing -> seesOnce(figure, thing))
                .findFirst()
                .map(thing -> input.control() == null
                        ? Miscount.ofUnmatched(figure, thing, data)
                                .map(Judgement::fail)
                                .orElse(GrainCheck.passed())
                        : GrainCheck.passed())
                .orElseGet(() -> countsRows(figure, things.get(0)));
    }

    private Judgement countsRows(TableUses.Measure figure, AmountGrain thing) {
        return Judgement.fail(new Fault(
                FaultCode.GRAIN_COUNTS_ROWS,
                "This counts rows, and one " + thing.name() + " can have several.",
                "Count each " + thing.name() + " once, with COUNT(DISTINCT " + keyOf(thing) + ").",
                figure.aggregate().span()));
    }

    private Optional<Judgement> countOfNoNamedThing(TableUses.Measure figure) {
        Aggregate count = figure.aggregate();
        Block block = figure.block();
        List<Expr> counted = count.arguments().stream()
                .flatMap(value -> Values.leaves(value).stream())
                .map(Rewrite::toTable)
                .toList();
        if (counted.size() == 1
                && counted.get(0) instanceof Column column
                && column.source().table() != null) {
            Optional<String> entity = column.source().table().entityOf(column.index());
            List<AmountGrain> things = AmountGrains.named(
                    block, name -> entity.filter(name::equals).isPresent());
            boolean perEntity = things.stream().anyMatch(thing -> thing.isFixedBy(block.groupBy(), block, data));
            return things.isEmpty() || perEntity ? Optional.empty() : Optional.of(count(figure, things));
        }
        List<Source> sources = block.sources();
        boolean pairsOfOneTable = sources.stream().map(Source::label).distinct().count() < sources.size();
        if (!counted.isEmpty()
                || sources.size() < 2
                || pairsOfOneTable
                || sources.stream().anyMatch(source -> seesOnce(figure, AmountGrain.rowOf(source)))) {
            return Optional.empty();
        }
        return Optional.of(Judgement.fail(new Fault(
                FaultCode.GRAIN_FAN_OUT,
                "The joins repeat the rows of every table, so this counts their combinations.",
                "Give each join its full key, or count one table's key with DISTINCT.",
                count.span(),
                sources.get(sources.size() - 1).span())));
    }

    private Optional<Judgement> sumOfDistinctCounts(TableUses.Measure figure, List<AmountGrain> things) {
        if (!(Rewrite.expand(figure.aggregate().arguments().get(0)) instanceof Aggregate inner
                        && inner.is("count")
                        && inner.distinct())
                || things.isEmpty()
                || things.stream().anyMatch(thing -> seesOnce(figure, thing))) {
            return Optional.empty();
        }
        AmountGrain thing = things.get(0);
        return Optional.of(Judgement.fail(new Fault(
                FaultCode.GRAIN_COUNTS_ROWS,
                "This adds up distinct counts, and one " + thing.name() + " can be in several of them.",
                "Take one COUNT(DISTINCT " + keyOf(thing) + ") over all the rows.",
                figure.aggregate().span(),
                inner.span())));
    }

    private Optional<Judgement> average(TableUses.Measure figure, List<AmountGrain> things) {
        Block block = figure.block();
        if (things.isEmpty()) {
            return Optional.empty();
        }
        if (things.stream()
                .anyMatch(thing -> seesOnce(figure, thing) || thing.isFixedBy(block.groupBy(), block, data))) {
            return Optional.of(GrainCheck.passed());
        }
        AmountGrain thing = things.get(0);
        return Optional.of(Judgement.fail(new Fault(
                FaultCode.GRAIN_AVERAGES_ROWS,
                "This is the average row, and one " + thing.name() + " can have several.",
                "Total each " + thing.name() + " first, or divide the SUM by COUNT(DISTINCT " + keyOf(thing) + ").",
                figure.aggregate().span())));
    }

    private static String keyOf(AmountGrain thing) {
        return thing.key().stream().map(Column::name).collect(Collectors.joining(" || '-' || "));
    }
}
