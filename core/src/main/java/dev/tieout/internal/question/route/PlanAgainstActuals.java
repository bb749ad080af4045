package dev.tieout.internal.question.route;

import dev.tieout.Calculation.Plan;
import dev.tieout.internal.calculation.CalculationLimits;
import dev.tieout.internal.question.terms.Basis;
import dev.tieout.internal.question.terms.Match;
import dev.tieout.internal.question.terms.Parse;
import dev.tieout.internal.question.terms.PeriodPhrase;
import dev.tieout.internal.question.terms.Rule;
import dev.tieout.internal.question.terms.Tag;
import dev.tieout.internal.question.terms.Term;
import dev.tieout.internal.question.time.TimingReader;
import dev.tieout.registry.Period;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads what is left of a plan, and a plan against the actual figures of an earlier period. */
final class PlanAgainstActuals {
    private static final Rule LEFT =
            Rule.of("(left|remaining|remains|remain|unspent|unused) (over|to (METRIC|go|use))? (in|of|on|from)?");
    private static final Rule PART_OF = Rule.of("(?<=much) of | (?<=what) (percent|share|proportion) of");
    /** "The remaining months" and "the remaining departments" are no part of a budget. */
    private static final Rule OTHER_SENSE = Rule.of("remaining (DIM|months|quarters|PERIOD $) | " + TimingReader.VERSUS
            + " | actual|actuals | (per|a) (month|quarter)");

    private static final Rule SPENT = Rule.of("left to METRIC | remaining to METRIC");
    private static final Rule VERSUS = Rule.of(TimingReader.VERSUS + " | than");
    private static final Rule ACTUAL = Rule.of("actual|actuals");
    private static final Rule PLAN = Rule.of("PLAN");

    private PlanAgainstActuals() {}

    /** Takes the plan's words out of the question, so that the rest reads as it would for actual figures. */
    static @Nullable Plan read(Parse parse) {
        List<Match> plans = parse.find(PLAN);
        if (plans.size() != 1 || !(takeLeft(parse) || takeEarlierActuals(parse, plans.get(0)))) {
            return null;
        }
        parse.drop(PLAN);
        parse.drop(Filler.REDUNDANT);
        return new Plan(plans.get(0).first().names().get(0), true, CalculationLimits.ACTUAL);
    }

    private static boolean takeLeft(Parse parse) {
        if (parse.find(LEFT).size() != 1 || parse.has(OTHER_SENSE)) {
            return false;
        }
        boolean isOnlyMetric = parse.has(SPENT) && parse.tagged(Tag.METRIC).size() == 1;
        parse.replace(LEFT, match -> isOnlyMetric ? parse.tagged(Tag.METRIC).get(0) : match.as(Tag.REDUNDANT));
        parse.drop(PART_OF);
        return true;
    }

    private static boolean takeEarlierActuals(Parse parse, Match plan) {
        List<Match> markers = parse.find(VERSUS);
        List<Match> actuals = parse.find(ACTUAL);
        if (markers.size() != 1 || actuals.size() != 1) {
            return false;
        }
        int marker = markers.get(0).start();
        List<Term> before = parse.tagged(Tag.PERIOD, 0, marker);
        List<Term> after = parse.tagged(Tag.PERIOD, marker, parse.size());
        boolean planFirst = plan.start() < marker;
        if (before.size() != 1
                || after.size() != 1
                || planFirst == (actuals.get(0).start() < marker)) {
            return false;
        }
        PeriodPhrase planned = (planFirst ? before : after).get(0).period();
        PeriodPhrase actual = (planFirst ? after : before).get(0).period();
        if (!isLater(planned, actual)) {
            return false;
        }
        parse.drop(ACTUAL);
        return true;
    }

    /** A comparison's own period is the later one, so that must be the plan's. */
    private static boolean isLater(PeriodPhrase planned, PeriodPhrase actual) {
        List<Period> own = planned.on(Basis.CALENDAR);
        List<Period> other = actual.on(Basis.CALENDAR);
        if (own.size() != 1 || planned.yearless() || actual.yearless()) {
            return false;
        }
        return other.isEmpty()
                ? actual.step() != null
                : other.stream()
                        .allMatch(period -> period.start().isBefore(own.get(0).start()));
    }
}
