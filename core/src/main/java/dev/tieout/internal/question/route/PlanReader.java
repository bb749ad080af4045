package dev.tieout.internal.question.route;

import dev.tieout.Calculation.Plan;
import dev.tieout.internal.question.terms.Match;
import dev.tieout.internal.question.terms.Parse;
import dev.tieout.internal.question.terms.Rule;
import dev.tieout.internal.question.terms.Tag;
import dev.tieout.internal.question.terms.Term;
import dev.tieout.internal.question.time.Timing;
import dev.tieout.internal.question.time.TimingReader;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads "against budget" and "the budget for". A plan named in any other way is left over. */
final class PlanReader {
    /** What "plan", "target" and a bare "variance" mean. */
    static final String BUDGET = "budget";

    private static final String SIDE = "(over|under|above|below|ahead of?|behind|short of|in line with|within|off|on)";
    private static final String ITS_PLAN = "(?= (its|their)? PERIOD? VALUE? METRIC? PLAN)";
    private static final Rule MARKER =
            Rule.of("(" + TimingReader.VERSUS + " | than | beat|beats|miss|missed|exceed|exceeded"
                    + "|ahead of|behind|above|below|short of|(over|under|within) (?= its|their)|on track (against|with|for)|hit|meet|met|overspend|underspend|overspent|underspent) "
                    + ITS_PLAN
                    + " (its|their)?"
                    + " | (" + SIDE + " (or " + SIDE
                    + ")? (its|their)? | beat or miss | to | from (its|their)? (?= PLAN ($|in|for|by|on)))"
                    + " (?= PERIOD? PLAN (?! METRIC))");
    private static final Rule REVERSED = Rule.of("(?<=PLAN) (" + TimingReader.VERSUS + "|to|and) (?= actual|actuals)"
            + " | (?<=actual|actuals) and (?= PLAN) | (?<=PLAN METRIC?) " + TimingReader.VERSUS
            + " (?= actual|actuals)");
    private static final Rule THEN_A_PERIOD = Rule.of("(?<=AGAINST PLAN) (and|,) (?= (period: PERIOD))");
    private static final Rule THEN_VERSUS = Rule.of("(?<=PLAN|PERIOD) and (?= AGAINST|versus|vs|against)");
    private static final Rule AFTER_A_PERIOD = Rule.of("(?<=(versus|vs|against|to|with) PERIOD) and (?= PLAN)");
    private static final Rule BOTH = Rule.of("(?<=METRIC|VALUE) and (its|their)? (?= PLAN (?! METRIC))");
    private static final Rule PERIOD_AGAIN = Rule.of("(?<=AGAINST) PERIOD (?= METRIC? PLAN)");

    private static final String VARIANCE =
            "(variance|variances|var|overspend|underspend|overspent|underspent|overrun|shortfall|bva)";
    private static final Rule COMPARES = Rule.of("AGAINST|actual|actuals|difference|gap|" + VARIANCE);
    private static final Rule ACTUAL = Rule.of("actual|actuals");
    private static final Rule BARE_VARIANCE = Rule.of("variance|variances|bva");
    private static final Rule COMPARISON_WORDS =
            Rule.of("AGAINST | PLAN | a? (percent? " + VARIANCE + "|difference|gap) percent?"
                    + " (analysis|report)? (between|to|from|of|on)? | and (?= " + VARIANCE + "|PLAN|actual) | "
                    + TimingReader.COMPARE + " | "
                    + TimingReader.COMPARATIVE + " (or " + TimingReader.COMPARATIVE + ")? | and? by? how (much|far)"
                    + " | how (?! many) | track|perform|doing|go|went|run|ran"
                    + " | (tracking|tracked|performing|performed|performance|landed|finished|running (?! total|totals))"
                    + Rewording.NO_NAME
                    + " | land|finish|stand | where | with (?= " + VARIANCE + "|PLAN)"
                    + " | (?<!total) (favourable|favorable) (or (unfavourable|unfavorable|adverse|not))?");
    private static final String PARTS = "(total|FILTER|EXCLUDED|PERIOD|BY){0,3}";
    private static final Rule ALONE = Rule.of("(?<=(METRIC|FILTER) PERIOD?) PLAN"
            + " | PLAN (?= (for|of|on|in)? " + PARTS + " (for|on)? (METRIC|FILTER))"
            + " | (?<=we|was|is|were|are) PLAN to? | PLAN (?= (for|in)? PERIOD? $)");
    private static final Rule AGAINST_BOTH = Rule.of("AGAINST PLAN (and|,|AGAINST)+ PLAN");
    private static final Rule ONE_AGAINST_THE_OTHER =
            Rule.of("PLAN (?! and) ((?! PLAN) ANY){0,5} AGAINST METRIC? PLAN");
    private static final Rule SPENT = Rule.of("(we|have|has|been) METRIC (?! PLAN)");
    private static final Rule WHICH =
            Rule.of("(which|what) (?= ANY ((of|in) PERIOD)? (was|were|is|are|went|came|did|ran|had|has|shows|showed))");

    private PlanReader() {}

    /** Call it before periods are compared, since in "vs the 2026 budget" nothing is compared with 2026. */
    static void markComparison(Parse parse) {
        if (parse.tagged(Tag.PLAN).isEmpty()) {
            return;
        }
        for (Rule rule : List.of(MARKER, REVERSED, AFTER_A_PERIOD, BOTH)) {
            parse.replace(rule, match -> match.as(Tag.AGAINST));
        }
        parse.replace(
                THEN_A_PERIOD,
                match -> match.term("period").period().step() == null
                                || (match.words().contains(",")
                                        && parse.tagged(Tag.PERIOD).size() == 1)
                        ? null
                        : Term.of("vs", match.typed()));
        parse.drop(THEN_VERSUS);
        for (Match again : parse.find(PERIOD_AGAIN)) {
            if (parse.tagged(Tag.PERIOD, 0, again.start()).stream()
                    .anyMatch(first -> first.typed().equalsIgnoreCase(again.typed()))) {
                parse.remove(again);
                return;
            }
        }
    }

    /** Whether it asks which groups were over or under their plan, which a breakdown shows. */
    static boolean asksWhich(Parse parse) {
        return (!parse.tagged(Tag.AGAINST).isEmpty() || parse.has(BARE_VARIANCE)) && parse.has(WHICH);
    }

    static @Nullable Plan read(Parse parse, Timing timing) {
        List<String> plans = parse.tagged(Tag.PLAN).stream()
                .flatMap(term -> term.names().stream())
                .distinct()
                .toList();
        boolean varies = plans.isEmpty() && timing.second() == null && parse.has(BARE_VARIANCE);
        // In "the 2026 budget vs 2025 actuals", each side has a period of its own.
        if (timing.second() != null
                && parse.has(ACTUAL)
                && parse.tagged(Tag.AGAINST).isEmpty()) {
            return null;
        }
        if (plans.size() == 2) {
            return two(parse, timing, plans);
        }
        if (varies || (plans.size() == 1 && parse.has(COMPARES))) {
            parse.use(COMPARISON_WORDS);
            return new Plan(varies ? BUDGET : plans.get(0), false);
        }
        // "How much of the budget did we spend?" and "Q2 vs last year's budget" are about actual figures too.
        boolean aboutActuals = parse.has(SPENT) || isOnOneSide(parse);
        if (plans.size() != 1 || aboutActuals || parse.use(ALONE).isEmpty()) {
            return null;
        }
        return new Plan(plans.get(0), true);
    }

    /** Two plans with a period each, as in "this year's forecast vs last year's budget", are left over. */
    private static @Nullable Plan two(Parse parse, Timing timing, List<String> plans) {
        boolean withActual = parse.has(AGAINST_BOTH);
        if (timing.second() != null || !(withActual || (parse.has(ONE_AGAINST_THE_OTHER) && !parse.has(ACTUAL)))) {
            return null;
        }
        parse.use(COMPARISON_WORDS);
        // A forecast is measured from the budget, whichever is named first.
        int first = !withActual && plans.get(0).equals(BUDGET) ? 1 : 0;
        return new Plan(plans.get(first), !withActual, plans.get(1 - first));
    }

    private static boolean isOnOneSide(Parse parse) {
        List<String> words = parse.terms().stream().map(Term::word).toList();
        int versus = words.indexOf(Tag.VERSUS.name());
        return versus >= 0 && words.indexOf(Tag.PLAN.name()) > versus;
    }
}
