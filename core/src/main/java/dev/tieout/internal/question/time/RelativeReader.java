package dev.tieout.internal.question.time;

import dev.tieout.internal.question.terms.Basis;
import dev.tieout.internal.question.terms.Match;
import dev.tieout.internal.question.terms.Parse;
import dev.tieout.internal.question.terms.PeriodPhrase;
import dev.tieout.internal.question.terms.Rule;
import dev.tieout.internal.question.terms.Tag;
import dev.tieout.internal.question.terms.Term;
import dev.tieout.internal.question.terms.Trailing;
import dev.tieout.internal.question.terms.Unit;
import dev.tieout.periods.PeriodOverlap;
import dev.tieout.registry.Period;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads periods that count from today, or back from another period. */
final class RelativeReader {
    private static final String BASIS = YearReader.BASIS + "?";
    private static final String UNIT = "(unit: day|week|month|quarter|half|year)";
    private static final String UNITS = "(unit: days|weeks|months|quarters|years|day|week|month|quarter|year)";
    private static final Map<String, Unit> INITIALS =
            Map.of("d", Unit.DAY, "w", Unit.WEEK, "m", Unit.MONTH, "q", Unit.QUARTER, "y", Unit.YEAR);

    private static final Rule OVER = Rule.of("(on a)? ((unit: day|week|month|quarter|year|m|q|y|w) (over|on|/)"
            + " (again: day|week|month|quarter|year|m|q|y|w) | (short: yoy|mom|qoq|wow)) basis?");
    private static final Rule SEQUENTIAL =
            Rule.of("sequentially | sequential (?= METRIC? " + TimingReader.CHANGE + ")");
    private static final Rule OWN_START = Rule.of("(?<=at the (start|beginning) of) the (?= (year|quarter|month) $)");
    private static final Rule SAME = Rule.of(
            "the? (same|corresponding|equivalent) (part: period|time|day|week|month"
                    + "|quarter|half) (of|in)? (the? (which: last|previous|prior) year | (a|one|the) year (ago|earlier|before))");
    private static final Rule EARLIER = Rule.of(
            "(a|one|the) " + UNIT + " (ago|earlier|before that?|prior)" + " | (previous|prior|preceding) period");
    /** Only as a whole follow-up, where it can count from nothing but the last question's period. */
    private static final Rule LATER = Rule.of("(?<=^ (and|now|what about|how about)? (in|for)?) (a|one|the)" + " ("
            + UNIT + " (after that?|later) | following (next: week|month|quarter|year)) $");

    /** Likewise the unit that the last question's period lies in. */
    private static final Rule ENCLOSING = Rule.of(
            "(?<=^ (and|now|what about|how about|what was)? the? (change|movement|total)?) (over|in|for|during)? the (full|whole)? "
                    + BASIS + " (unit: month|quarter|year) (as a whole)? $");

    private static final Rule AGO = Rule.of("(count: COUNT) (unit: months|quarters) ago");
    private static final Rule PRIOR_YEAR =
            Rule.of("py|ly|sply|year ago (period|quarter|month) | (prior|previous) year (period|quarter|month)");
    private static final Rule TO_DATE = Rule.of("(this|current)? " + BASIS + " (" + UNIT + " to date | (short: ytd|qtd"
            + "|mtd|wtd|fytd)) | so far this " + BASIS + " (early: week|month|quarter|year)"
            + " | this " + BASIS + " (late: week|month|quarter|year) so far");
    private static final String YTD = "(" + BASIS + " (ytd|year to date) | fytd)";
    private static final Rule TO_A_MONTH = Rule.of("(?<=MONTH (FOUR_DIGITS|SHORT_YEAR)?) " + YTD
            + " | (?<=(MONTH|q DIGIT) (FOUR_DIGITS|SHORT_YEAR|fy TWO_DIGITS|fy FOUR_DIGITS)? ,? (month|quarter)? and for? the?) "
            + YTD
            + " | " + YTD + " (?= " + AnchoredPeriodReader.SUBJECT + AnchoredPeriodReader.UP_TO
            + " (DAY? MONTH|q DIGIT))"
            + " | " + YTD + " (?= DAY? MONTH) | (?<=q DIGIT (FOUR_DIGITS|SHORT_YEAR)?) " + YTD);
    private static final String YEAR = "(FOUR_DIGITS|YEAR)";
    private static final Rule YEAR_SO_FAR = Rule.of("(year: " + YEAR + ") (TO_DATE|to date|so far)"
            + " | (TO_DATE (in|for|of)?|so far in) (late: " + YEAR + ")");
    /** "2026 YTD" may start in January. */
    private static final Rule BESIDE_A_NUMBER = Rule.of("(?<!fy|fy -|fiscal|MONTH) FOUR_DIGITS | calendar | cy");

    private static final Rule TO_DATE_TAG = Rule.of("TO_DATE");
    private static final Rule RUN = Rule.of("((which: last|past|trailing|rolling|previous|prior|preceding|next|coming)"
            + " | (whole: latest|most recent)) (count: COUNT) -? (full: full|complete|whole|completed|closed)? " + BASIS
            + UNITS
            + " period? (?! period|of (?! METRIC))");
    private static final Rule TWELVE_MONTHS =
            Rule.of("(on (a|an))? (ttm|ltm|t12m|l12m|(trailing|rolling) year) (basis|period)?");
    private static final Rule LATEST = Rule.of("((latest|most recent) (closed|full|complete)? | last closed) " + BASIS
            + " (unit: month|quarter|year|period)");
    private static final Rule SINCE_ITS_START = Rule.of("since the? (start|beginning) of the " + BASIS + UNIT);
    private static final Rule ONE_ROLLING = Rule.of("(the last|past) (unit: week|month|quarter|year) (?! of)");
    private static final Rule ONE = Rule.of("(which: last|previous|prior|preceding|this|current|next|coming)"
            + " (full|complete|whole|completed)? " + BASIS + " (unit: week|month|quarter|year)");
    private static final Rule NAMED_DAY = Rule.of("yesterday|today|tomorrow");

    private final CalendarView calendar;

    RelativeReader(CalendarView calendar) {
        this.calendar = calendar;
    }

    /** Phrases that hold "last year" or "this year" and must be read before it. */
    void readBeforeYears(Parse parse) {
        parse.replace(OVER, RelativeReader::over);
        parse.replace(SEQUENTIAL, match -> match.as(Tag.OVER, relativeOnly(new PeriodPhrase.Step(null, 1, false))));
        parse.replace(OWN_START, match -> Term.of("this", match.typed()));
        parse.replace(SAME, match -> {
            PeriodPhrase.Step step =
                    new PeriodPhrase.Step(Unit.YEAR, 1, match.word("which").equals("last"));
            return match.as(Tag.PERIOD, relativeOnly(step));
        });
        parse.replace(EARLIER, match -> {
            Unit unit = Unit.named(match.word("unit")).orElse(null);
            return match.as(Tag.PERIOD, relativeOnly(new PeriodPhrase.Step(unit, 1, false)));
        });
        parse.replace(LATER, match -> {
            Unit unit = Unit.named(match.word("unit") + match.word("next")).orElseThrow();
            return match.as(Tag.PERIOD, relativeOnly(new PeriodPhrase.Step(unit, -1, false)));
        });
        parse.replace(
                ENCLOSING,
                match -> match.as(
                        Tag.PERIOD,
                        PeriodPhrase.of(
                                        Unit.DAY,
                                        Basis.in(match.words()),
                                        PeriodPhrase.Kind.DATED,
                                        (basis, any) -> List.of())
                                .stepping(new PeriodPhrase.Step(unit(match), 0, false))));
        parse.replace(AGO, match -> match.as(Tag.PERIOD, counted(-match.number("count"), unit(match), null)));
        parse.replace(SINCE_ITS_START, match -> match.as(Tag.TO_DATE, toDate(unit(match), Basis.in(match.words()))));
        parse.replace(
                PRIOR_YEAR, match -> match.as(Tag.PERIOD, relativeOnly(new PeriodPhrase.Step(Unit.YEAR, 1, false))));
        parse.replace(TO_A_MONTH, match -> match.as(Tag.YEAR_UP_TO));
        parse.replace(TO_DATE, match -> {
            Unit unit = unitToDate(match);
            boolean fiscal = unit == Unit.YEAR
                    && !parse.has(BESIDE_A_NUMBER)
                    && (match.has("unit")
                            || match.has("short")
                            || !parse.tagged(Tag.PLAN).isEmpty());
            return match.as(Tag.TO_DATE, toDate(unit, calendar.basis(match.words(), fiscal)));
        });
    }

    void readYearsToDate(Parse parse) {
        parse.replace(YEAR_SO_FAR, this::yearSoFar);
        parse.replace(TO_DATE_TAG, match -> match.as(Tag.PERIOD, match.first().meaning()));
    }

    void read(Parse parse) {
        parse.replace(RUN, match -> {
            int count = match.number("count");
            if (count == 0) {
                return null;
            }
            return offset(match) > 0
                    ? match.as(Tag.PERIOD, run(match))
                    : match.as(Tag.TRAILING, new Trailing(unit(match), count, run(match)));
        });
        parse.replace(
                TWELVE_MONTHS,
                match -> match.as(Tag.TRAILING, new Trailing(Unit.MONTH, 12, run(Unit.MONTH, 12, false, null))));
        parse.replace(ONE_ROLLING, match -> {
            PeriodPhrase phrase =
                    run(unit(match), 1, false, null).stepping(new PeriodPhrase.Step(unit(match), 1, true));
            return match.as(Tag.TRAILING, new Trailing(unit(match), 1, phrase));
        });
        parse.replace(LATEST, match -> match.as(Tag.PERIOD, latest(match)));
        parse.replace(ONE, match -> match.as(Tag.PERIOD, one(match)));
        parse.replace(NAMED_DAY, match -> {
            int offset = List.of("yesterday", "today", "tomorrow")
                            .indexOf(match.words().get(0))
                    - 1;
            return match.as(Tag.PERIOD, counted(offset, Unit.DAY, null));
        });
    }

    private static @Nullable Term over(Match match) {
        if (!match.word("unit").equals(match.word("again"))) {
            return null;
        }
        Unit unit = INITIALS.get((match.word("unit") + match.word("short")).substring(0, 1));
        return match.as(Tag.OVER, relativeOnly(new PeriodPhrase.Step(unit, 1, false)));
    }

    private static PeriodPhrase relativeOnly(PeriodPhrase.Step step) {
        return PeriodPhrase.dated(Unit.DAY, List.of()).stepping(step);
    }

    private static Unit unitToDate(Match match) {
        String word = match.word("unit") + match.word("early") + match.word("late");
        String abbreviation = match.word("short").replace("fy", "y");
        return Unit.named(word).orElseGet(() -> Objects.requireNonNull(INITIALS.get(abbreviation.substring(0, 1))));
    }

    /** It ends yesterday. On a unit's first day that leaves nothing, so the unit just ended is offered. */
    private PeriodPhrase toDate(Unit unit, @Nullable Basis said) {
        LocalDate today = calendar.today();
        PeriodPhrase.Dates dates = (basis, any) -> List.of(
                calendar.soFar(calendar.around(today.minusDays(1), unit, basis).start(), basis));
        boolean empty = Stream.of(Basis.values())
                .filter(basis -> said == null || basis == said)
                .anyMatch(basis -> calendar.around(today, unit, basis).start().equals(today));
        return PeriodPhrase.of(Unit.DAY, said, empty ? PeriodPhrase.Kind.DOUBTFUL : PeriodPhrase.Kind.FROM_TODAY, dates)
                .doubting("A " + unit.word() + " starts today, so none of its days is over yet.");
    }

    private @Nullable Term yearSoFar(Match match) {
        String group = match.has("year") ? "year" : "late";
        PeriodPhrase year = match.term(group).is(Tag.YEAR)
                ? match.term(group).period()
                : new YearReader(calendar).named(match.number(group), null);
        Basis said = match.terms().stream()
                .filter(term -> term.meaning() != null)
                .map(term -> term.period().basis())
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(null);
        Basis assumed = said == null ? Basis.CALENDAR : said;
        PeriodPhrase soFar = toDate(Unit.YEAR, said);
        boolean sameDays = match.terms().stream()
                .filter(term -> term.is(Tag.TO_DATE))
                .allMatch(term -> term.period().on(assumed).equals(soFar.on(assumed)));
        boolean current = year.on(assumed).get(0).contains(calendar.today());
        return current && sameDays ? match.as(Tag.PERIOD, soFar) : null;
    }

    private PeriodPhrase run(Match match) {
        Unit unit = unit(match);
        int count = match.number("count");
        Basis said = Basis.in(match.words());
        if (offset(match) > 0) {
            PeriodPhrase.Dates dates = (basis, any) -> List.of(
                    new Period(first(unit, basis), unit.add(first(unit, basis), count)),
                    PeriodOverlap.hull(calendar.relative(1, unit, basis), calendar.relative(count, unit, basis)));
            return PeriodPhrase.of(Unit.DAY, said, PeriodPhrase.Kind.FROM_TODAY, dates);
        }
        PeriodPhrase run = run(
                unit,
                count,
                match.has("whole")
                        || match.has("full")
                        || said != null
                        || (calendar.isLedger() && (unit == Unit.MONTH || unit == Unit.QUARTER)),
                said);
        return isPrevious(match) ? run.stepping(new PeriodPhrase.Step(unit, count, false)) : run;
    }

    private LocalDate first(Unit unit, Basis basis) {
        return unit.months() > 0 ? calendar.present(basis) : calendar.today();
    }

    /** Whole units or a rolling window: two readings, except on a unit's first day. */
    private PeriodPhrase run(Unit unit, int count, boolean whole, @Nullable Basis said) {
        return PeriodPhrase.of(Unit.DAY, said, PeriodPhrase.Kind.FROM_TODAY, (basis, any) -> {
            Period units =
                    PeriodOverlap.hull(calendar.relative(-count, unit, basis), calendar.relative(-1, unit, basis));
            boolean toAMonthEnd = unit.months() > 0 && calendar.present(basis).isBefore(calendar.today());
            Period rolling = toAMonthEnd
                    ? calendar.endingWith(calendar.relative(-1, Unit.MONTH, basis), count, unit, basis)
                    : new Period(unit.add(calendar.today(), -count), calendar.today());
            return whole || units.equals(rolling) ? List.of(units) : List.of(units, rolling);
        });
    }

    private PeriodPhrase latest(Match match) {
        Unit unit = Unit.named(match.word("unit")).orElse(Unit.MONTH);
        LocalDate end = calendar.closedBy(calendar.today());
        return PeriodPhrase.of(
                unit,
                Basis.in(match.words()),
                PeriodPhrase.Kind.FROM_TODAY,
                (basis, any) -> List.of(calendar.after(end, -1, unit, basis)));
    }

    private PeriodPhrase one(Match match) {
        PeriodPhrase phrase = counted(offset(match), unit(match), Basis.in(match.words()));
        return offset(match) < 0 ? phrase.stepping(new PeriodPhrase.Step(unit(match), 1, !isPrevious(match))) : phrase;
    }

    private PeriodPhrase counted(int offset, Unit unit, @Nullable Basis said) {
        return PeriodPhrase.of(
                unit,
                said,
                PeriodPhrase.Kind.FROM_TODAY,
                (basis, any) -> List.of(calendar.relative(offset, unit, basis)));
    }

    private static Unit unit(Match match) {
        return Unit.named(match.word("unit")).orElseThrow();
    }

    private static int offset(Match match) {
        return switch (match.word("which")) {
            case "next", "coming" -> 1;
            case "this", "current" -> 0;
            default -> -1;
        };
    }

    private static boolean isPrevious(Match match) {
        return List.of("previous", "prior", "preceding").contains(match.word("which"));
    }
}
