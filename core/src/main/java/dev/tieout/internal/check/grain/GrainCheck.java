package dev.tieout.internal.check.grain;

import dev.tieout.internal.check.CheckInput;
import dev.tieout.internal.check.Judgement;
import dev.tieout.internal.sql.facts.TableUses;
import dev.tieout.internal.sql.facts.Values;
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
        for (TableUses.Measure measure : measures) {
            Aggregate aggregate = measure.aggregate();
            boolean adds = (aggregate.isSum() || aggregate.is("avg"))
                    && !aggregate.arguments().isEmpty();
            if (adds || (Values.countsRows(aggregate) && !figures.hasJudged(aggregate))) {
                judgements.add(new FanOut(measure, input.data()).judge());
            }
            Miscount.ofEveryRow(aggregate).map(Judgement::fail).ifPresent(judgements::add);
            if (input.control() == null && averagesAverages(aggregate)) {
                judgements.add(Judgement.undecided(
                        NAME, "This is an average of averages, in which a small group weighs as much as a large one."));
            }
            if (adds) {
                MixedCurrency.find(measure, input.data()).map(Judgement::fail).ifPresent(judgements::add);
            }
        }
        if (input.control() == null) {
            Ungrouped.find(input).map(Judgement::fail).ifPresent(judgements::add);
        }
        return Judgement.worst(judgements)
                .orElseGet(() -> measures.isEmpty()
                        ? Judgement.notApplicable(NAME, "The query adds nothing up.")
                        : Judgement.pass(
                                NAME, "A repeated row cannot change a minimum, a maximum or a distinct count."));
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
