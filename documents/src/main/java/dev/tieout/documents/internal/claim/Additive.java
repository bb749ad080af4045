package dev.tieout.documents.internal.claim;

import dev.tieout.registry.Metric;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Pattern;

/**
 * Tells the totals that add up from those of a ratio, a rate or an average.
 *
 * @param metrics those that the words of a figure's row and column name, or else its title
 */
record Additive(Function<List<String>, List<Metric>> metrics) {
    static final Additive BY_WORDS = new Additive(names -> List.of());

    private static final Pattern RATE =
            Pattern.compile("(?i).*\\b(per|average|avg|rate|price|ratio)\\b.*|.*\\p{Sc} ?/.*");

    static Additive under(Setting setting, Candidates candidates) {
        List<String> titled = setting.nearest(title -> !title.metrics.isEmpty())
                .map(Terms::metricNames)
                .orElse(List.of());
        return new Additive(names -> (names.isEmpty() ? titled : names)
                .stream().map(candidates::metric).toList());
    }

    boolean holds(Sum sum, Line total, Line crossing) {
        Terms terms = crossing.terms;
        if (terms.percent || terms.average || RATE.matcher(crossing.words).matches() || sum.isAverage()) {
            return false;
        }
        List<Metric> named = metrics.apply(Option.both(terms.metricNames(), total.terms.metricNames()));
        if (!named.isEmpty() && named.stream().allMatch(UsualNames::isRatio)) {
            return false;
        }
        // Nothing shows that it adds up, if it is not known what it is and no figure beside it is of the same kind.
        boolean inDoubt = total.figures.size() == 1 ? named.isEmpty() : !terms.unknown.isEmpty();
        return !inDoubt || sum.foots() || !sum.liesAmongItsParts() || sum.hasWrongRange();
    }
}
