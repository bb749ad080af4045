package dev.tieout.internal.question.route;

import dev.tieout.Calculation;
import dev.tieout.internal.question.terms.Parse;
import dev.tieout.internal.question.terms.Rule;
import dev.tieout.internal.question.time.Timing;
import dev.tieout.internal.question.time.TimingReader;
import java.util.List;

/**
 * Words that add nothing once the question's form is known. The answer to a comparison has both figures and the gap,
 * so it makes no difference whether the question expects a rise, a miss or a draw.
 */
final class LightWords {
    private static final Rule OF_ANY_COMPARISON = Rule.of(
            "(going|gone|running (?! total|totals|PERIOD|in|$)|pacing|pace|heading|holding up|shaping up|sitting|standing"
                    + "|perform|performing|performed|performance|fare|fared|faring|doing|look|looking|picture|status|position"
                    + "|well|badly|good|bad|flat|steady|stable)" + Rewording.NO_NAME
                    + "|really|still (?= AGAINST)|or not|at all|stronger|weaker|significantly|materially|much (?= "
                    + TimingReader.COMPARATIVE + ")"
                    + "|(?<=how) (big|large|far|much|well)|by (?= $|,|in|for|during)"
                    + "|(with|and|plus|showing|including|as) (a|an|its)? (percent|absolute)? (?= OVER|"
                    + TimingReader.CHANGE + "|gap|var)"
                    + "|absolute (?= " + TimingReader.CHANGE + ")|(a|an) (?= " + TimingReader.CHANGE
                    + "|gap)");
    private static final Rule OF_A_VARIANCE = Rule.of(
            "(?<=we|FILTER|METRIC) (end|ended|close|closed)|by? what percent|(hot|light|heavy)" + Rewording.NO_NAME
                    + "|(an|a) (?= overspend|underspend|shortfall|overrun)"
                    + "|(positive|negative) (or (positive|negative))? (?= variance)|(?<!total) (adverse|unfavourable|unfavorable)|and percent $");
    private static final Rule ITS_PLAN = Rule.of("(its|their) (?= (PERIOD|FILTER|METRIC){0,3} PLAN)");
    private static final Rule OF_A_CONTRAST = Rule.of("(by|in terms of|when it comes to) (?= METRIC)");
    private static final Rule OF_A_SHARE =
            Rule.of("a (?= share|percent|proportion|portion|fraction)|(?<=of) (every|each) (dollar|pound|euro) of?"
                    + "|(eat|eats|ate|take|takes|took|use|uses) up|consume|consumes|constitute|constitutes|(consumed|form|forms|formed)"
                    + Rewording.NO_NAME
                    + "|attributable to|allocated to|related to|relates to|relate to|belongs to");
    private static final Rule A_KIND_OF = Rule.of("(?<=^|was|is|on|for|in|of|did) growth (?= FILTER)");

    private LightWords() {}

    static void use(Parse parse, Timing timing, List<Slice> slices) {
        if (slices.isEmpty()) {
            return;
        }
        Calculation calculation = slices.get(0).calculation();
        boolean variance =
                calculation.plan() != null && !calculation.plan().bases().isEmpty();
        if (variance || timing.second() != null || calculation.contrast() != null) {
            parse.use(OF_ANY_COMPARISON);
        }
        if (variance) {
            parse.use(ITS_PLAN);
        }
        if (variance && slices.get(0).ranking() == null) {
            parse.use(OF_A_VARIANCE);
        }
        parse.refuse(A_KIND_OF);
        if (calculation.contrast() != null) {
            parse.use(OF_A_CONTRAST);
        }
        if (calculation.percentOf() != null || !calculation.shareOf().isEmpty()) {
            parse.use(OF_A_SHARE);
        }
    }
}
