package dev.tieout.internal.question.route;

import dev.tieout.Calculation.Balance;
import dev.tieout.internal.question.terms.Basis;
import dev.tieout.internal.question.terms.Match;
import dev.tieout.internal.question.terms.Names;
import dev.tieout.internal.question.terms.Parse;
import dev.tieout.internal.question.terms.PeriodPhrase;
import dev.tieout.internal.question.terms.Rule;
import dev.tieout.internal.question.terms.Tag;
import dev.tieout.internal.question.terms.Term;
import dev.tieout.internal.question.terms.Unit;
import dev.tieout.internal.question.time.CalendarView;
import dev.tieout.internal.question.time.TimingReader;
import dev.tieout.registry.Period;
import java.time.LocalDate;
import java.time.Month;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Reads the words that only a balance takes: its opening, its closing and its change. */
final class BalanceReader {
    private static final String AT = "(as of|as at|at|on|by (?= end))";
    private static final String UNIT = "(unit: day|week|month|quarter|year)";
    private static final String START = "(start|beginning)";

    private static final Rule BOTH_ENDS = Rule.of(
            "(opening|starting|beginning) METRIC? (and|,|vs|versus|to) (?= closing|ending)" + " (closing|ending) | at "
                    + START + " and at? end of | (roll forward|rollforward) of? | brought forward and carried forward");
    private static final Rule BEFORE_CLOSING =
            Rule.of("(opening|starting|beginning) METRIC? (and|,|vs|versus|to) (?= (metric: METRIC))");
    private static final Rule OPENING =
            Rule.of("(opening|starting|beginning) (?= (total|VALUE)? (METRIC|balance|balances|$))"
                    + " | at " + START + " $ | " + AT + "? " + START
                    + " of (?= PERIOD) | (?<=we|FILTER|VALUE) (start|started|begin|began|open|opened|enter|entered) ((?= PERIOD (with|at))|with (?= $|in|for))"
                    + " | (going|coming) into (?= PERIOD) | brought forward");
    private static final Rule OPENING_OF_EACH =
            Rule.of("opening METRIC (in|for) PERIOD ((,|and|vs|versus)+ PERIOD)+ $");
    private static final Rule EACH_START = Rule.of(AT + "? " + START + " of (each|every) " + UNIT);
    private static final Rule EACH_END =
            Rule.of(AT + "? ((end|close) of (each|every) (each: day|week|month|quarter|year)"
                    + " | (each|every|by|per) " + UNIT + " (end|ends|close)) (of (?= PERIOD))?");
    private static final Rule UNIT_END =
            Rule.of(AT + "? (" + UNIT + " (end|ends) | end of (each: month|quarter|year) (?! of))");
    private static final Rule CLOSING =
            Rule.of("(closing|ending|period end) (?= (total|VALUE)? (METRIC|balance|balances|$))"
                    + " | (?<=we|VALUE) (end|ended|finish|finished|close|closed|exit|exited) ((?= PERIOD (with|at|on))|with (?= $|in|for))"
                    + " | (?<=METRIC) (end|ended|finish|finished|close|closed) (?= in? PERIOD|at) | carried forward | at end $ | at? period end"
                    + " | (?<=PERIOD) (end|close) | exit (?= METRIC)");
    private static final Rule AT_THE_END =
            Rule.of("(" + AT + "? (end|close) of? | as of | as at | as on | at) (?= PERIOD)");
    private static final Rule FROM_AN_END = Rule.of("(from|between) (end|close) of? PERIOD");
    private static final Rule LEVEL = Rule.of(
            "balance|balances|(?<=METRIC) (level|position) | (?<=we) (hold|employ) | held | (?<=METRIC) (work|worked|working) (?= in|for|at) | (current|latest) (?= (total|VALUE)? METRIC) | currently | right? now $"
                    + " | outstanding | (?<=PERIOD) (with|at) (?= $|in)");
    private static final Rule NOW = Rule.of(
            "(current|latest|present) (?= (total|VALUE)? METRIC) | currently | (as of|as at)? right? now (?= $|,|by|in|for|"
                    + TimingReader.VERSUS + ") | at (moment|present)");
    private static final Rule IN_AN_ACCOUNT = Rule.of("(what|whats|is|have) in VALUE | VALUE balance");
    private static final Rule CASH_WORDS = Rule.of("on hand | (?<=is|was|have) left (?! FILTER)");
    private static final Rule FLOW = Rule.of("generate|generated|generation|burn|burned|burnt|(?<=we|DIM) (add|added)"
            + " | (?<=METRIC) (added|flow) | net (new|increase|decrease|change|movement|addition|additions)"
            + " | net (?= METRIC (flow|burn|generated|generation|added))");
    /** The highest burn is the lowest change. */
    private static final Rule RANKED_BURN = Rule.of(
            "(?= ANY{0,12} (burn|burned|burnt)) (which|top|bottom|highest|lowest|biggest"
                    + "|largest|smallest|most|least|best|worst|peak) | (burn|burned|burnt) ANY{0,3} (most|least|highest|lowest)");

    private static final Rule OVER_TIME = Rule.of(
            "burn|burning|flow|generation|generate|net|opening|average|monthly|quarterly|trend|month|quarter|year|(?<!vs|versus|against|to|with|than) PERIOD|"
                    + TimingReader.CHANGE);
    private static final Rule RANGE = Rule.of("PERIOD (to|through|until|till|-) PERIOD | between PERIOD and PERIOD");
    private static final Rule PERIOD = Rule.of("PERIOD");
    private static final Rule CHANGE = Rule.of(TimingReader.CHANGE);

    private final Parse parse;
    private final CalendarView calendar;
    private final Supplier<Optional<Period>> data;
    private final List<MetricCondition> conditions = new ArrayList<>();

    BalanceReader(Parse parse, CalendarView calendar, Supplier<Optional<Period>> data) {
        this.data = data;
        this.parse = parse;
        this.calendar = calendar;
    }

    /** That the words which were read need a balance. */
    List<MetricCondition> conditions() {
        return conditions;
    }

    /**
     * Takes its words out of the question, so that what is left reads as it would for a flow.
     *
     * @param named whether a balance is named. If not, the last question or an account may still give one.
     */
    @Nullable
    Balance read(boolean named) {
        if (named || parse.has(IN_AN_ACCOUNT)) {
            readNow();
        }
        boolean both = take(BOTH_ENDS)
                || replace(
                        BEFORE_CLOSING,
                        match -> match.term("metric").typed().matches("(?i)(closing|ending) .*")
                                        && parse.tagged(Tag.METRIC, match.start(), match.end() + 1).stream()
                                                        .map(Term::names)
                                                        .distinct()
                                                        .count()
                                                == 1
                                ? match.as(Tag.REDUNDANT)
                                : null);
        boolean opening = !both && readOpening();
        boolean closing = replace(EACH_END, BalanceReader::each);
        closing |= replace(UNIT_END, this::unitEnd);
        closing |= take(CLOSING);
        // "From the end of March" leaves March out, unless two balances are compared.
        if (!parse.has(FROM_AN_END) || parse.has(CHANGE)) {
            take(AT_THE_END);
        }
        take(LEVEL);
        if (named) {
            widenClosingDay();
        }
        boolean flow = named && !opening && !closing && !parse.has(RANKED_BURN) && take(FLOW);
        if (named && !flow) {
            take(CASH_WORDS);
        }
        if (both || flow || (opening && closing)) {
            return Balance.CHANGE;
        }
        return opening ? Balance.OPENING : null;
    }

    /** The current balance is that of the last day in the data, up to today. The answer names the day. */
    private void readNow() {
        boolean isDated =
                parse.tagged(Tag.PERIOD).stream().anyMatch(term -> term.period().step() == null);
        List<Match> found = parse.find(NOW).stream()
                .filter(match -> match.start() > 0 || !match.words().contains("now"))
                .toList();
        if (isDated || found.size() != 1 || parse.has(OVER_TIME)) {
            return;
        }
        data.get().ifPresent(span -> {
            LocalDate end =
                    span.end().isAfter(calendar.today()) ? calendar.today().plusDays(1) : span.end();
            Period month = new Period(end.minusDays(1).withDayOfMonth(1), end);
            conditions.add(new MetricCondition(found.get(0).typed(), MetricKinds::isBalance));
            parse.set(
                    found.get(0), List.of(found.get(0).as(Tag.PERIOD, PeriodPhrase.dated(Unit.MONTH, List.of(month)))));
        });
    }

    /** A balance at 31 August is August's, so "the prior month" beside it is July's. */
    private void widenClosingDay() {
        List<PeriodPhrase> phrases =
                parse.tagged(Tag.PERIOD).stream().map(Term::period).toList();
        PeriodPhrase.Step step = phrases.size() == 2 ? phrases.get(1).step() : null;
        if (step == null || step.count() != 1) {
            return;
        }
        PeriodPhrase day = phrases.get(0);
        List<Period> days = day.on(Basis.CALENDAR);
        // A year before 28 February, the month may have ended on the 29th.
        boolean leaps = step.unit() == Unit.YEAR
                && days.stream().allMatch(one -> one.start().getMonth() == Month.FEBRUARY);
        if (!leaps && step.unit() != Unit.MONTH && step.unit() != Unit.QUARTER) {
            return;
        }
        int months = step.unit() == Unit.QUARTER ? 3 : 1;
        if (days.size() == 1
                && calendar.lasts(days.get(0), 1, Unit.DAY)
                && days.get(0).end().getDayOfMonth() == 1) {
            Period whole = new Period(
                    days.get(0).end().minusMonths(months), days.get(0).end());
            PeriodPhrase widened =
                    PeriodPhrase.of(Unit.MONTH, day.basis(), day.kind(), (basis, year) -> List.of(whole));
            parse.replace(PERIOD, match -> match.first().period().equals(day) ? match.as(Tag.PERIOD, widened) : null);
        }
    }

    /** With two periods, the words may belong to only one of them. */
    private boolean readOpening() {
        long periods = parse.tagged(Tag.PERIOD).stream()
                .filter(term -> term.period().step() == null)
                .count();
        boolean onePeriod = periods <= 1 || parse.has(OPENING_OF_EACH);
        if (!onePeriod
                || parse.find(AT_THE_END).stream()
                        .anyMatch(match -> match.words().contains("end"))) {
            return false;
        }
        boolean each = replace(EACH_START, BalanceReader::each);
        return take(OPENING) || each;
    }

    private static Term each(Match match) {
        return match.as(Tag.BY, new Names(List.of(match.word("unit") + match.word("each"))));
    }

    /** "Quarter-end cash" is one figure for a quarter, and four for a year. */
    private @Nullable Term unitEnd(Match match) {
        Unit unit = Unit.named(match.word("unit") + match.word("each")).orElseThrow();
        List<Period> periods = parse.tagged(Tag.PERIOD).stream()
                .flatMap(term -> term.period().on(Basis.CALENDAR).stream())
                .toList();
        if (parse.has(RANGE) && !parse.has(CHANGE)) {
            return each(match);
        }
        if (periods.stream()
                .allMatch(period -> calendar.lasts(period, 1, unit) || calendar.lasts(period, 1, Unit.DAY))) {
            return match.as(Tag.REDUNDANT).used(true);
        }
        return periods.stream().anyMatch(period -> calendar.shorterThan(period, unit)) ? null : each(match);
    }

    private boolean replace(Rule rule, Parse.Rewrite rewrite) {
        int before = conditions.size();
        parse.replace(rule, match -> {
            Term term = rewrite.apply(match);
            if (term != null) {
                conditions.add(new MetricCondition(match.typed(), MetricKinds::isBalance));
            }
            return term;
        });
        parse.drop(Filler.REDUNDANT);
        return conditions.size() > before;
    }

    private boolean take(Rule rule) {
        return replace(rule, match -> match.as(Tag.REDUNDANT));
    }
}
