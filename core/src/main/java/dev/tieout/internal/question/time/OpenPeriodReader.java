package dev.tieout.internal.question.time;

import dev.tieout.internal.question.terms.Basis;
import dev.tieout.internal.question.terms.Match;
import dev.tieout.internal.question.terms.Parse;
import dev.tieout.internal.question.terms.PeriodPhrase;
import dev.tieout.internal.question.terms.Quote;
import dev.tieout.internal.question.terms.Rule;
import dev.tieout.internal.question.terms.Tag;
import dev.tieout.internal.question.terms.Term;
import dev.tieout.internal.question.terms.Unit;
import dev.tieout.periods.PeriodOverlap;
import dev.tieout.registry.Period;
import java.time.LocalDate;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads periods that name only their start, such as "since March". They end yesterday, and "the rest of the year" starts today. */
final class OpenPeriodReader {
    private static final String EDGE = "the? ((start: start|beginning) of the? | (end: end|close) of the?)?";
    private static final Rule SINCE = Rule.of("(since: since) " + EDGE + " (base: PERIOD) (to date|so far)?"
            + " (?! (to|through|until|till|-) the? (PERIOD|end))");
    private static final Rule ONWARDS = Rule.of("(from|starting (in|from|on)?) " + EDGE + " (base: PERIOD)"
            + " (onward|onwards|on $|(to|until|till|through|up to) (date|now)|to the? present)");
    private static final Rule REST =
            Rule.of("(rest|remainder|remaining months) of (the " + YearReader.BASIS + "? year | the? (base: PERIOD))");
    private static final Rule CHANGE = Rule.of(TimingReader.CHANGE);

    private OpenPeriodReader() {}

    static void read(Parse parse, CalendarView calendar) {
        boolean changes = parse.has(CHANGE);
        parse.replace(SINCE, match -> since(match, changes, calendar));
        parse.replace(ONWARDS, match -> since(match, false, calendar));
        // Beside another period, "the rest of the year" is what that one leaves.
        if (!parse.tagged(Tag.PLAN).isEmpty()) {
            parse.replace(
                    REST,
                    match -> parse.tagged(Tag.PERIOD).size()
                                    == match.terms("base").size()
                            ? rest(match, calendar)
                            : null);
        }
    }

    private static @Nullable Term rest(Match match, CalendarView calendar) {
        LocalDate today = calendar.today();
        PeriodPhrase year = match.has("base")
                ? match.term("base").period()
                : PeriodPhrase.of(
                        Unit.YEAR,
                        calendar.basis(match.words(), true),
                        PeriodPhrase.Kind.FROM_TODAY,
                        (basis, any) -> List.of(calendar.around(today, Unit.YEAR, basis)));
        PeriodPhrase.Dates dates = (basis, any) -> year.on(basis).stream()
                .filter(whole -> whole.contains(today))
                .map(whole -> new Period(calendar.present(basis), whole.end()))
                .toList();
        PeriodPhrase rest = PeriodPhrase.of(Unit.DAY, year.basis(), PeriodPhrase.Kind.FROM_TODAY, dates);
        return year.unit() != Unit.YEAR || rest.on(Basis.CALENDAR).isEmpty() ? null : match.as(Tag.PERIOD, rest);
    }

    /** A change "since December" may be counted from its start or from its end. */
    private static @Nullable Term since(Match match, boolean changes, CalendarView calendar) {
        PeriodPhrase base = match.term("base").period();
        PeriodPhrase.Step step = base.step();
        if (!Ranges.isOneUnit(base) || (step != null && !step.orToday())) {
            return null;
        }
        LocalDate today = calendar.today();
        PeriodPhrase.Dates dates = (basis, year) -> latest(base, basis, today).stream()
                .flatMap(first -> edges(first, match, changes))
                .filter(today::isAfter)
                .map(start -> base.unit().months() > 0 || match.has("end")
                        ? calendar.soFar(start, basis)
                        : new Period(start, today))
                .toList();
        String doubt = base.on(Basis.CALENDAR).isEmpty() || base.kind() == PeriodPhrase.Kind.DOUBTFUL
                ? base.doubt()
                : "No day is over yet of " + Quote.of(match.typed()) + ".";
        PeriodPhrase.Kind kind = base.kind() == PeriodPhrase.Kind.DOUBTFUL ? base.kind() : PeriodPhrase.Kind.FROM_TODAY;
        return match.as(
                Tag.PERIOD, PeriodPhrase.of(Unit.DAY, base.basis(), kind, dates).doubting(doubt));
    }

    private static Stream<LocalDate> edges(Period first, Match match, boolean changes) {
        boolean isDay = PeriodOverlap.days(first) == 1;
        if (match.has("end") || (changes && isDay && first.end().getDayOfMonth() == 1)) {
            return Stream.of(first.end());
        }
        return !changes || match.has("start") || (isDay && first.start().getDayOfMonth() == 1)
                ? Stream.of(first.start())
                : Stream.of(first.start(), first.end());
    }

    /** With no year, the last that has begun. */
    static List<Period> latest(PeriodPhrase base, Basis basis, LocalDate today) {
        if (!base.yearless()) {
            return base.on(basis);
        }
        return base.around(Unit.DAY.from(today), basis).stream()
                .filter(period -> period.start().isBefore(today))
                .max(Comparator.comparing(Period::start))
                .stream()
                .toList();
    }
}
