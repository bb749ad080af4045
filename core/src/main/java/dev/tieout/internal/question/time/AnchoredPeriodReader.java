package dev.tieout.internal.question.time;

import dev.tieout.internal.question.terms.Basis;
import dev.tieout.internal.question.terms.Match;
import dev.tieout.internal.question.terms.Parse;
import dev.tieout.internal.question.terms.PeriodPhrase;
import dev.tieout.internal.question.terms.Rule;
import dev.tieout.internal.question.terms.Tag;
import dev.tieout.internal.question.terms.Term;
import dev.tieout.internal.question.terms.Unit;
import dev.tieout.periods.PeriodOverlap;
import dev.tieout.registry.Period;
import java.time.DayOfWeek;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads periods that are measured from another: "the week of 3 May", "the quarter ended 31 March". */
final class AnchoredPeriodReader {
    private static final Rule WEEKDAY = Rule.of("(?<!black|cyber|good|easter) (name: monday|tuesday|wednesday|thursday"
            + "|friday|saturday|sunday) ,? the? (base: PERIOD)");
    private static final Rule WEEK =
            Rule.of("(week of | (edge: week (commencing|starting|beginning) on? | w / c)) the? (base: PERIOD)");
    private static final Rule ENDING = Rule.of(
            "((count: COUNT) -? (unit: days|weeks|months|day|week|month) period?"
                    + " (ending|ended|to) | (one: week|month|quarter|year) (ending|ended) | (short: w) / e) (on|in)? the? (base: PERIOD)");
    private static final Rule EDGE = Rule.of("(edge: first|last|final) (count: COUNT) days of the? (base: PERIOD)");
    private static final Rule YEAR_UP_TO =
            Rule.of("(base: PERIOD) YEAR_UP_TO | (?<=YEAR_UP_TO METRIC?) (through|to|as of|as at) (last: PERIOD)");
    private static final Rule YEAR_UP_TO_READ = Rule.of("YEAR_UP_TO (?= METRIC? PERIOD)");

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
        parse.replace(ENDING, match -> ending(match, calendar));
        // In "May vs April YTD" it may cover one month or both. Only a year back is surely the same stretch.
        long named = parse.tagged(Tag.PERIOD).stream()
                .map(term -> term.period().step())
                .filter(step -> step == null || step.unit() != Unit.YEAR)
                .count();
        if (named == parse.tagged(Tag.YEAR_UP_TO).size()) {
            parse.replace(YEAR_UP_TO, match -> yearUpTo(match, calendar));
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
    private static Term yearUpTo(Match match, CalendarView calendar) {
        PeriodPhrase last = match.term(match.has("base") ? "base" : "last").period();
        PeriodPhrase.Dates dates = (basis, year) -> last.on(basis, year).stream()
                .map(end -> new Period(
                        calendar.around(end.start(), Unit.YEAR, basis).start(), end.end()))
                .toList();
        return match.as(
                Tag.PERIOD,
                PeriodPhrase.of(Unit.WEEK, last.basis(), last.kind(), dates).doubting(last.doubt()));
    }

    private static @Nullable Term ending(Match match, CalendarView calendar) {
        Unit unit = match.has("short")
                ? Unit.WEEK
                : Unit.named(match.word("unit") + match.word("one")).orElseThrow();
        int count = match.has("count") ? match.number("count") : 1;
        return count == 0
                ? null
                : from(
                        match,
                        Unit.WEEK,
                        base -> Stream.of(base)
                                .filter(last ->
                                        isDay(last) || (unit.months() > 0 && calendar.lasts(last, 1, Unit.MONTH)))
                                .map(last -> new Period(unit.add(last.end(), -count), last.end())));
    }

    /** Null where the base does not suit, as in "the week of November". */
    private static @Nullable Term from(Match match, Unit unit, Function<Period, Stream<Period>> measure) {
        PeriodPhrase base = match.term("base").period();
        PeriodPhrase.Dates dates =
                (basis, year) -> base.on(basis, year).stream().flatMap(measure).toList();
        PeriodPhrase phrase =
                PeriodPhrase.of(unit, base.basis(), base.kind(), dates).doubting(base.doubt());
        boolean suits = !phrase.on(Basis.CALENDAR).isEmpty();
        return suits ? match.as(Tag.PERIOD, phrase) : null;
    }

    private static boolean isDay(Period period) {
        return PeriodOverlap.days(period) == 1;
    }
}
