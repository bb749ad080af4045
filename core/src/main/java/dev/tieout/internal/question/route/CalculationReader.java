package dev.tieout.internal.question.route;

import dev.tieout.Calculation;
import dev.tieout.internal.question.terms.Match;
import dev.tieout.internal.question.terms.Parse;
import dev.tieout.internal.question.terms.Rule;
import dev.tieout.internal.question.terms.Tag;
import dev.tieout.internal.question.terms.Unit;
import dev.tieout.internal.question.time.Timing;
import dev.tieout.internal.question.time.TimingReader;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads an average over time, and growth or change. */
final class CalculationReader {
    private static final Rule AVERAGE = Rule.of("on average | average | averaged | mean");
    /** Average headcount is that of the month ends. "Average ARR by segment" may be each customer's. */
    private static final Rule AVERAGE_LEVEL = Rule.of("average (?= METRIC balance? (in|for|during|over)? PERIOD $)");

    private static final Rule OF_ONE_METRIC = Rule.of("METRIC (,|and)+ ANY? average ANY{0,2} METRIC");
    private static final Rule PER = Rule.of(
            "(on a)? (unit: daily|weekly|monthly|quarterly|yearly|annual|annually) basis?"
                    + " | (per|a|each) (per: day|week|month|quarter|year) | (?<=average) (end: month|quarter|year) end");

    private static final String GROWTH = "(grow|grew|grown|growth|growing|shrink|shrank|shrunk)";
    private static final Rule GROWS =
            Rule.of(GROWTH + " | percent " + TimingReader.CHANGE + " | what percent | percent terms");
    private static final Rule CHANGES = Rule.of("(?! differ|difference|variance) " + TimingReader.CHANGE);
    private static final Rule ASKS_THE_CHANGE = Rule.of(
            TimingReader.CHANGE + " | how much (?= ANY{0,3} " + TimingReader.COMPARATIVE + ") | by how much | OVER");
    private static final Rule CHANGE_WORDS = Rule.of(
            "(?<!METRIC) percent (?= " + TimingReader.CHANGE + ") | rate of"
                    + " | (?! differ|difference|variance) " + TimingReader.CHANGE + " (rate|rates|or "
                    + TimingReader.CHANGE + ")?"
                    + " | and? by? how (much|fast|quickly) | how (?! many) | by what percent | at what rate | by (?= $|in|over|during|PERIOD)");
    private static final Rule CADENCE_GROWTH = Rule.of("(cadence: BY) (METRIC|FILTER){0,2} " + TimingReader.CHANGE);

    private CalculationReader() {}

    /** Takes "average" and its unit out of the question, so that the unit is not read as a breakdown. */
    static @Nullable String averagePer(Parse parse, boolean ofABalance) {
        List<Match> units = parse.find(PER);
        if (ofABalance && units.isEmpty() && parse.has(AVERAGE_LEVEL) && !parse.has(OF_ONE_METRIC)) {
            parse.drop(AVERAGE_LEVEL);
            return Unit.MONTH.word();
        }
        if (parse.find(AVERAGE).size() != 1 || parse.has(OF_ONE_METRIC) || units.size() != 1) {
            return null;
        }
        Match unit = units.get(0);
        parse.remove(unit);
        parse.drop(AVERAGE);
        return BreakdownReader.CADENCES.getOrDefault(unit.word("unit"), unit.word("per") + unit.word("end"));
    }

    /**
     * Where the words name nothing to compare with, growth is {@code VERSUS} and a change is a balance's, until the
     * metric and the period show what is meant.
     */
    static Calculation change(Parse parse, Timing timing, Calculation read, boolean inALedger) {
        if (timing.second() != null) {
            // "May vs June" asks for two figures, and "how much did it change" for their difference too.
            // Readers of a ledger expect it beside any comparative.
            return inALedger || parse.has(ASKS_THE_CHANGE) ? read.withGrowth(Calculation.Growth.VERSUS) : read;
        }
        // "Average monthly growth" is no growth of an average.
        boolean combined = (read.averagePer() != null && parse.has(GROWS))
                || read.plan() != null
                || read.balance() == Calculation.Balance.OPENING;
        if (combined || !parse.has(CHANGES) || !parse.tagged(Tag.RANK).isEmpty()) {
            return read;
        }
        parse.use(CHANGE_WORDS);
        if (!parse.has(GROWS)) {
            return read.withBalance(Calculation.Balance.CHANGE);
        }
        // "Monthly growth" is month on month. "Growth by month" may be year on year.
        boolean cadence = parse.find(CADENCE_GROWTH).stream()
                .anyMatch(match -> match.term("cadence").typed().matches("(?i)\\w+ly"));
        return read.withGrowth(cadence ? Calculation.Growth.PREVIOUS_PERIOD : Calculation.Growth.VERSUS);
    }
}
