package dev.tieout.internal.question.route;

import dev.tieout.Binding;
import dev.tieout.Calculation;
import dev.tieout.internal.question.terms.Match;
import dev.tieout.internal.question.terms.Parse;
import dev.tieout.internal.question.terms.Rule;
import dev.tieout.internal.question.terms.Tag;
import dev.tieout.internal.question.terms.Term;
import dev.tieout.registry.Metric;
import dev.tieout.registry.Registry;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads a ranking by the variance from a plan, as in "which department was most over budget". */
final class VarianceRanking {
    private static final String UP = "over|above|exceed|exceeded|overspend|overspends|overspent|overrun";
    private static final String DOWN = "under|below|short|shortfall|shortfalls|underspend|underspends|underspent";
    private static final String GOOD = "ahead|beat|favourable|favorable";
    private static final String BAD = "behind|miss|missed|adverse|unfavourable|unfavorable";
    private static final String SIDE = "(side: " + String.join("|", UP, DOWN, GOOD, BAD) + ")";
    private static final String LARGEST = "(most|largest|biggest|greatest|highest|top|furthest|farthest)";

    private static final Rule WHICH_SIDE = Rule.of(SIDE + " (?! PERIOD (?! PLAN)|last|past)");
    private static final Rule BY_SIDE =
            Rule.of(LARGEST + " COUNT? (METRIC|PLAN){0,2} " + SIDE + " | top COUNT DIM by? METRIC? "
                    + SIDE.replace("side: ", "") + " | " + SIDE.replace("side: ", "")
                    + " ANY{0,6} by? (most|furthest) ($|in|for|on|PERIOD)");
    private static final Rule BY_SIZE = Rule.of(LARGEST + " (?= (METRIC|PLAN){0,2} (variance|variances))");
    private static final Rule GROUPED = Rule.of("(which|what|by) DIM");
    private static final Rule FURTHEST = Rule.of("furthest|farthest");
    private static final Rule BY_THE_MOST = Rule.of("by (?= most|METRIC? " + SIDE + ")");
    private static final Rule AS_A_NOUN = Rule.of(
            "overspend|overspends|overspent|overrun|shortfall|shortfalls"
                    + "|underspend|underspends|underspent|miss (?! its|their|PLAN|METRIC)"
                    + " | (favourable|favorable|adverse|unfavourable|unfavorable) (?= (METRIC|PLAN){0,2} (variance|variances))");
    private static final Rule RATE = Rule.of("percent");
    private static final Rule RANK = Rule.of("RANK");

    private final String side;
    private final Metric.Better better;

    private VarianceRanking(String side, Metric.Better better) {
        this.side = side;
        this.better = better;
    }

    /** Call it before the comparison is marked, which loses its direction. */
    static VarianceRanking read(Parse parse, Registry registry) {
        // The largest variance may lie on either side, and the answer to a breakdown names it.
        if (parse.has(GROUPED)) {
            parse.drop(BY_SIZE);
        }
        List<Match> sides = parse.find(WHICH_SIDE);
        if (sides.size() != 1 || !parse.has(BY_SIDE) || parse.has(RATE)) {
            return new VarianceRanking("", Metric.Better.HIGHER);
        }
        parse.replace(FURTHEST, match -> Term.of("most", match.typed()));
        parse.drop(BY_THE_MOST);
        parse.replace(AS_A_NOUN, match -> Term.of("variance", match.typed()));
        String side = sides.get(0).word("side");
        // "Behind budget" is below it for revenue. For a cost, people use it both ways.
        boolean ofACost = side.matches("adverse|(un)?favou?rable")
                && parse.tagged(Tag.METRIC).stream()
                        .flatMap(term -> MetricKinds.named(registry, term.names()))
                        .anyMatch(metric -> registry.better(metric) == Metric.Better.LOWER);
        return new VarianceRanking(side, ofACost ? Metric.Better.LOWER : Metric.Better.HIGHER);
    }

    /** The ranking in the direction asked for. Any other ranking beside a plan is left over. */
    Binding.@Nullable Ranking of(Binding.@Nullable Ranking ranking, Calculation calculation, Parse parse) {
        if (ranking == null
                || calculation.plan() == null
                || calculation.plan().bases().isEmpty()) {
            return ranking;
        }
        if (side.isEmpty() || calculation.plan().against() != null || !ranking.descending()) {
            parse.refuse(RANK);
            return ranking;
        }
        return new Binding.Ranking(ranking.top(), is(UP) || is(better == Metric.Better.HIGHER ? GOOD : BAD));
    }

    List<MetricCondition> conditions(Registry registry) {
        return Stream.of(new MetricCondition(side, metric -> registry.better(metric) == better))
                .filter(any -> is(GOOD) || is(BAD))
                .toList();
    }

    private boolean is(String words) {
        return side.matches(words);
    }
}
