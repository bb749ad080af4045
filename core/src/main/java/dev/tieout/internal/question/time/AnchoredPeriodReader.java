package dev.tieout.internal.question.time;

import dev.tieout.internal.question.terms.Basis;
import dev.tieout.internal.question.terms.Match;
import dev.tieout.internal.question.terms.Parse;
import dev.tieout.internal.question.terms.PeriodPhrase;
import dev.tieout.internal.question.terms.Rule;
import dev.tieout.internal.question.terms.Tag;
import dev.tieout.internal.question.terms.Term;
import dev.tieout.internal.question.terms.Tokenizer;
import dev.tieout.internal.question.terms.Trailing;
import dev.tieout.internal.question.terms.Unit;
import dev.tieout.periods.PeriodOverlap;
import dev.tieout.registry.Period;
import java.time.DayOfWeek;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads periods that are measured from another: "the week of 3 May", "the quarter ended 31 March". */
final class AnchoredPeriodReader {
    /** The words that may stand between "LTM" or "YTD" and the period that it ends with. */
    static final String SUBJECT =
            "(METRIC|VALUE|DIM|PLAN|growth|was|by|in|for|on|of|the|and|vs|versus|against)? ".repeat(6);

    static final String UP_TO =
            "(through|to|up to|until|as of|as at|at|ending|ended) (in|on|with)? the? (end of the?)?";

    private static final Rule WEEKDAY = Rule.of("(?<!black|cyber|good|easter) (name: monday|tuesday|wednesday|thursday"
            + "|friday|saturday|sunday) ,? the? (base: PERIOD)");
    private static final Rule WEEK =
            Rule.of("(week of | (edge: week (commencing|starting|beginning) on? | w / c)) the? (base: PERIOD)");
    private static final Rule ENDING = Rule.of(
            "((count: COUNT) -? (unit: days|weeks|months|quarters|years|day|week|month)"
                    + " period? (ending|ended|to|through|up to) | (fiscal|financial)? (one: week|month|quarter|year) (ending|ended)"
                    + " | (?<=the) (last: quarter) to | (half: half) year? (ending|ended|to) | (short: w) / e) (on|in)? the? (end of)? (base: PERIOD)");
    private static final Rule YEAR_TO = Rule.of("(?<!by|per|each|to|over|on) year to the? (end of)? (base: PERIOD)");
    private static final Rule TRAILING_TO = Rule.of("(run: TRAILING) " + UP_TO + " (base: PERIOD)");
    private static final Rule END_ELSEWHERE = Rule.of("(?<=TRAILING " + SUBJECT + ") " + UP_TO + " (base: PERIOD)");
    private static final Rule END_BESIDE = Rule.of(
            "(?<=TRAILING " + SUBJECT + ") (in|for)? (base: PERIOD)" + " | (before: PERIOD) (?= METRIC? TRAILING)");
    private static final Rule TRAILING = Rule.of("TRAILING");
    private static final Rule SERIES =
            Rule.of("(by|per|each|every) (week|month|quarter|year) | weekly|monthly|quarterly|yearly|trend");
    private static final Rule EDGE = Rule.of("(edge: first|last|final) (count: COUNT) days of the? (base: PERIOD)");
    private static final Rule YEAR_UP_TO = Rule.of("(base: PERIOD) YEAR_UP_TO | (?<=YEAR_UP_TO " + SUBJECT + ") "
            + UP_TO + " (last: PERIOD)" + " | (?<=YEAR_UP_TO) (next: PERIOD)");
    private static final Rule AND_ITS_YEAR =
            Rule.of("(base: PERIOD) ,? (month|quarter)? and for? the? (year: YEAR_UP_TO) (?! (" + UP_TO + ")? PERIOD)");
    private static final Rule YEAR_UP_TO_READ = Rule.of("YEAR_UP_TO (?= " + SUBJECT + " PERIOD)");

    private static final Rule SAME_DAYS = Rule.of("(?<=" + TimingReader.VERSUS
            + "|than) the? (same|corresponding|equivalent) (period|month|months|quarter|half) (of|in)? (base: PERIOD)");

    private AnchoredPeriodReader() {}

    static void read(Parse parse, CalendarView calendar) {
        parse.replace(WEEKDAY, match -> {
            DayOfWeek named = DayOfWeek.valueOf(match.word("name").toUpperCase(Locale.ROOT));
            boolean yearless = match.term("base").period().yearless();
            return yearless
                    ? null
                    : from(
                            match,
                            Unit.DAY,
                            day -> Stream.of(day)
                                    .filter(one -> isDay(one) && one.start().getDayOfWeek() == named));
        });
        parse.replace(
                WEEK,
                match -> from(
                        match,
                        Unit.WEEK,
                        base -> Stream.of(base)
                                .filter(AnchoredPeriodReader::isDay)
                                .map(day -> match.has("edge")
                                        ? Unit.WEEK.from(day.start())
                                        : calendar.around(day.start(), Unit.WEEK, Basis.CALENDAR))));
        parse.replace(SAME_DAYS, match -> {
            PeriodPhrase year = match.term("base").period();
            return year.unit() == Unit.YEAR && year.kind() == PeriodPhrase.Kind.DATED
                    ? match.as(
                            Tag.PERIOD,
                            PeriodPhrase.of(Unit.YEAR, year.basis(), PeriodPhrase.Kind.SAME_DAYS, year.dates()))
                    : null;
        });
        parse.replace(ENDING, match -> ending(match, calendar));
        parse.replace(YEAR_TO, match -> yearTo(match, calendar));
        readTrailing(parse, calendar);
        Basis said = Basis.in(Tokenizer.words(Parse.typed(parse.tagged(Tag.YEAR_UP_TO))));
        parse.find(AND_ITS_YEAR).stream().findFirst().ifPresent(both -> {
            Term year = yearUpTo(both, said, calendar);
            parse.set(
                    both,
                    List.of(
                            both.term("base"),
                            Term.of("and", "and"),
                            Term.of(Tag.PERIOD, both.term("year").typed(), year.meaning())));
        });
        // In "May vs April YTD" it may cover one month or both. Only a year back is surely the same stretch.
        if (namedPeriods(parse) == parse.tagged(Tag.YEAR_UP_TO).size()) {
            parse.replace(YEAR_UP_TO, match -> yearUpTo(match, said, calendar));
            parse.drop(YEAR_UP_TO_READ);
        }
        parse.replace(EDGE, match -> {
            int count = match.number("count");
            boolean first = match.word("edge").equals("first");
            return count == 0
                    ? null
                    : from(
                            match,
                            Unit.DAY,
                            base -> Stream.of(
                                            first
                                                    ? new Period(
                                                            base.start(),
                                                            base.start().plusDays(count))
                                                    : new Period(base.end().minusDays(count), base.end()))
                                    .filter(part -> PeriodOverlap.within(part, base)));
        });
    }

    /** "May YTD" ends with May, whatever today is. */
    private static Term yearUpTo(Match match, @Nullable Basis said, CalendarView calendar) {
        PeriodPhrase last = match.term(match.either("base", "last", "next")).period();
        // The year of "Q2 2026" may still be either.
        Basis assumed = calendar.basis(List.of(), last.unit().months() <= 1);
        // With no year, it is the year so far.
        PeriodPhrase.Dates dates = (basis, year) -> OpenPeriodReader.latest(last, basis, calendar.today()).stream()
                .map(end -> new Period(
                        calendar.around(end.start(), Unit.YEAR, basis).start(), end.end()))
                .toList();
        return match.as(
                Tag.PERIOD,
                PeriodPhrase.of(
                                Unit.WEEK,
                                Stream.of(said, last.basis(), assumed)
                                        .filter(Objects::nonNull)
                                        .findFirst()
                                        .orElse(null),
                                last.yearless() ? PeriodPhrase.Kind.FROM_TODAY : last.kind(),
                                dates)
                        .doubting(last.doubt()));
    }

    private static void readTrailing(Parse parse, CalendarView calendar) {
        parse.replace(TRAILING_TO, match -> trailing(match, "base", match.term("run"), calendar));
        // "The prior twelve months" count back from the other run.
        List<Term> runs = parse.tagged(Tag.TRAILING).stream()
                .filter(run -> !run.typed().matches("(?i)(prior|previous|preceding) .*")
                        || parse.tagged(Tag.TRAILING).size() == 1)
                .toList();
        // "LTM revenue by month in 2025" asks for twelve months up to each month.
        if (runs.size() == 1 && namedPeriods(parse) == 1 && !parse.has(SERIES)) {
            Term run = runs.get(0);
            boolean standsBeside = run.typed().matches("(?i).*\\b(ltm|ttm|[lt]12m|trailing|rolling)\\b.*");
            Stream.concat(
                            parse.find(END_ELSEWHERE).stream(),
                            standsBeside ? parse.find(END_BESIDE).stream() : Stream.empty())
                    .filter(match -> !List.of("vs", "versus", "against", "and").contains(parse.word(match.start() - 1)))
                    .findFirst()
                    .ifPresent(match -> moveEnd(parse, match, run, calendar));
        }
        parse.replace(
                TRAILING,
                match -> match.as(
                        Tag.PERIOD, match.first().meaning(Trailing.class).fromToday()));
    }

    private static void moveEnd(Parse parse, Match end, Term run, CalendarView calendar) {
        Term period = trailing(end, end.either("base", "before"), run, calendar);
        if (period != null) {
            parse.set(
                    parse.terms().indexOf(run), Term.of(Tag.PERIOD, run.typed() + " " + end.typed(), period.meaning()));
            parse.remove(end);
        }
    }

    private static long namedPeriods(Parse parse) {
        return parse.tagged(Tag.PERIOD).stream()
                .map(term -> term.period().step())
                .filter(step -> step == null || step.unit() != Unit.YEAR)
                .count();
    }

    private static @Nullable Term trailing(Match match, String group, Term run, CalendarView calendar) {
        Trailing units = run.meaning(Trailing.class);
        return ending(match, match.term(group).period(), units.count(), units.unit(), calendar);
    }

    private static @Nullable Term ending(Match match, CalendarView calendar) {
        Unit unit = match.has("short")
                ? Unit.WEEK
                : Unit.named(match.word("unit") + match.word("one") + match.word("last") + match.word("half"))
                        .orElseThrow();
        int count = match.has("count") ? match.number("count") : 1;
        return count == 0 ? null : ending(match, match.term("base").period(), count, unit, calendar);
    }

    private static @Nullable Term ending(Match match, PeriodPhrase base, int count, Unit unit, CalendarView calendar) {
        PeriodPhrase.Dates dates = (basis, year) -> base.on(basis, year).stream()
                .filter(last -> isDay(last) || (unit.months() > 0 && base.unit().months() > 0))
                .map(last -> calendar.endingWith(last, count, unit, base.basis() == null ? basis : base.basis()))
                .toList();
        return measured(match, base, Unit.WEEK, dates);
    }

    /** "The year to March" is twelve months to some, and the year so far to others. */
    private static @Nullable Term yearTo(Match match, CalendarView calendar) {
        PeriodPhrase base = match.term("base").period();
        PeriodPhrase.Dates dates = (basis, year) -> base.on(basis, year).stream()
                .filter(last -> base.unit() == Unit.MONTH || isDay(last))
                .flatMap(last -> yearsTo(last, basis, calendar))
                .distinct()
                .toList();
        return measured(match, base, Unit.WEEK, dates);
    }

    /** The year to a fiscal year's end is that year. */
    private static Stream<Period> yearsTo(Period last, Basis basis, CalendarView calendar) {
        Period fiscal = calendar.around(last.start(), Unit.YEAR, Basis.FISCAL);
        return fiscal.end().equals(last.end())
                ? Stream.of(fiscal)
                : Stream.of(
                        calendar.endingWith(last, 1, Unit.YEAR, basis),
                        new Period(
                                calendar.around(last.start(), Unit.YEAR, basis).start(), last.end()));
    }

    /** Null where the base does not suit, as in "the week of November". */
    private static @Nullable Term from(Match match, Unit unit, Function<Period, Stream<Period>> measure) {
        PeriodPhrase base = match.term("base").period();
        PeriodPhrase.Dates dates =
                (basis, year) -> base.on(basis, year).stream().flatMap(measure).toList();
        return measured(match, base, unit, dates);
    }

    private static @Nullable Term measured(Match match, PeriodPhrase base, Unit unit, PeriodPhrase.Dates dates) {
        PeriodPhrase phrase =
                PeriodPhrase.of(unit, base.basis(), base.kind(), dates).doubting(base.doubt());
        boolean suits = !phrase.on(Basis.CALENDAR).isEmpty();
        return suits ? match.as(Tag.PERIOD, phrase) : null;
    }

    private static boolean isDay(Period period) {
        return PeriodOverlap.days(period) == 1;
    }
}
