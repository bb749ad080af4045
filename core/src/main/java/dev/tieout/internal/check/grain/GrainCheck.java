package dev.tieout.internal.check.grain;

import dev.tieout.internal.check.CheckInput;
import dev.tieout.internal.check.Judgement;
import dev.tieout.internal.sql.facts.TableUses;
import dev.tieout.internal.sql.facts.Values;
import dev.tieout.internal.sql.model.Expr;
import dev.tieout.internal.sql.model.Expr.Aggregate;
import dev.tieout.internal.sql.model.Rewrite;
import dev.tieout.internal.sql.model.Walk;
import java.util.ArrayList;
import java.util.List;

/** An aggregate must see each thing once. */
public final class GrainCheck {
    static final String NAME = "grain";

    private GrainCheck() {}

    public static Judgement judge(CheckInput input) {
        List<TableUses.Measure> measures = input.uses().measures();
        WrongGrain figures = new WrongGrain(input);
        List<Judgement> judgements = new ArrayList<>(figures.judge());
        if (input.control() == null) {
            RateMisuse.find(input).map(Judgement::fail).ifPresent(judgements::add);
        }
        for (TableUses.Measure measure : measures) {
            Aggregate aggregate = measure.aggregate();
            boolean adds = (aggregate.isSum() || aggregate.is("avg"))
                    && !aggregate.arguments().isEmpty();
            if (adds
                    || isStatistic(aggregate)
                    || (Values.countsRows(aggregate)
                            && !figures.hasJudged(aggregate)
                            && !isOnlyComparedWithZero(measure))) {
                judgements.add(new FanOut(measure, input.data()).judge());
            }
            Miscount.ofEveryRow(aggregate).map(Judgement::fail).ifPresent(judgements::add);
            if (input.control() == null && averagesAverages(aggregate)) {
                judgements.add(Judgement.undecided(
                        NAME, "This is an average of averages, in which a small group weighs as much as a large one."));
            }
            if (adds) {
                MixedCurrency.judge(measure, input).ifPresent(judgements::add);
            }
            OverlappingUnion.find(measure, input.data()).map(Judgement::fail).ifPresent(judgements::add);
        }
        judgements.addAll(WrongVersion.judge(input));
        if (input.control() == null) {
            Ungrouped.find(input).map(Judgement::fail).ifPresent(judgements::add);
            UnorderedLimit.judge(input).ifPresent(judgements::add);
            measures.stream()
                    .map(TableUses.Measure::aggregate)
                    .filter(GrainCheck::isUnknown)
                    .findFirst()
                    .ifPresent(other -> judgements.add(Judgement.undecided(
                            NAME, "Whether repeated rows change " + other.call().operator() + "() was not checked.")));
        }
        return Judgement.worst(judgements)
                .orElseGet(() -> measures.isEmpty()
                        ? Judgement.notApplicable(NAME, "The query adds nothing up.")
                        : Judgement.pass(
                                NAME, "A repeated row cannot change a minimum, a maximum or a distinct count."));
    }

    /** Repeats do not change whether a count is zero. */
    private static boolean isOnlyComparedWithZero(TableUses.Measure count) {
        return !Walk.aggregates(count.block().outputs()).contains(count.aggregate())
                && Walk.conjuncts(count.block().having()).stream()
                        .anyMatch(test -> test.is("=", ">", "<>")
                                && test.operand(0).equals(count.aggregate())
                                && test.operand(1).isNumber(0));
    }

    private static boolean isStatistic(Expr.Aggregate aggregate) {
        return (aggregate.is("median", "mode", "percentile_cont", "percentile_disc", "quantile_cont", "quantile_disc")
                        || aggregate.is("stddev", "stddev_pop", "stddev_samp", "variance", "var_pop", "var_samp"))
                && !aggregate.arguments().isEmpty();
    }

    private static boolean isUnknown(Expr.Aggregate aggregate) {
        return !isStatistic(aggregate)
                && !aggregate.distinct()
                && !aggregate.is(
                        "sum",
                        "total",
                        "avg",
                        "count",
                        "min",
                        "max",
                        "any_value",
                        "arg_min",
                        "arg_max",
                        "min_by",
                        "max_by",
                        "bool_and",
                        "bool_or",
                        "every",
                        "grouping");
    }

    private static boolean averagesAverages(Aggregate aggregate) {
        return aggregate.is("avg")
                && aggregate.arguments().stream()
                        .flatMap(argument -> Walk.aggregates(Rewrite.expand(argument)))
                        .anyMatch(inner -> inner.is("avg") && inner.window() == null);
    }

    static Judgement passed() {
        return Judgement.pass(NAME, "Each aggregate sees each thing once.");
    }
}
