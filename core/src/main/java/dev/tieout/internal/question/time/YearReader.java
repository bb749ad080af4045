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
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads years, and gives a month, day or quarter the year that is written beside it. */
record YearReader(CalendarView calendar) {
    static final String BASIS = "(fiscal|financial|calendar)";

    private static final Rule SPLIT_YEAR = Rule.of("(fy|(fiscal|financial) year?) ((first: FOUR_DIGITS|TWO_DIGITS)"
            + " (/|-) (second: FOUR_DIGITS|TWO_DIGITS)) | (fy|(fiscal|financial) year?)? (both: NUMERIC_MONTH)");
    private static final Rule TWO_YEARS =
            Rule.of("(?<!MONTH|DAY|SHORT_YEAR|,|calendar|cy) (first: FOUR_DIGITS) - (second: FOUR_DIGITS)");
    private static final Rule NAMED = Rule.of("(fy|cy|" + BASIS + " year?) -? (year: FOUR_DIGITS|TWO_DIGITS|SHORT_YEAR)"
            + " | (?<!by|per|each|last|this|next) (full|whole|entire)? year of? (plain: FOUR_DIGITS)"
            + " | (before: FOUR_DIGITS) " + BASIS + " year (?! to date)");
    private static final Rule RELATIVE = Rule.of("(?<!the) (which: last) " + BASIS + "? (year|fy)"
            + " | (other: this|current|next) " + BASIS + "? (year|fy) | (said: last) (" + BASIS + " year|fy)");

    /** Tags as YEAR those that cannot be mistaken for a number. */
    void read(Parse parse) {
        parse.replace(SPLIT_YEAR, this::splitYear);
        parse.replace(TWO_YEARS, this::twoYears);
        parse.replace(NAMED, match -> {
            String group = match.either("year", "plain", "before");
            return match.as(Tag.YEAR, named(match.number(group), Basis.in(match.words())));
        });
        parse.replace(RELATIVE, match -> {
            int offset = match.has("other") ? (match.word("other").equals("next") ? 1 : 0) : -1;
            PeriodPhrase year = PeriodPhrase.of(
                    Unit.YEAR,
                    Basis.in(match.words()),
                    PeriodPhrase.Kind.FROM_TODAY,
                    (basis, any) -> List.of(calendar.relative(offset, Unit.YEAR, basis)));
            return match.as(Tag.YEAR, offset < 0 ? year.stepping(new PeriodPhrase.Step(Unit.YEAR, 1, true)) : year);
        });
    }

    /** A number alone is the calendar year. */
    PeriodPhrase named(int written, @Nullable Basis said) {
        Period year = calendar.year(calendar.fullYear(written), said == null ? Basis.CALENDAR : said);
        return PeriodPhrase.of(Unit.YEAR, said, PeriodPhrase.Kind.DATED, (basis, any) -> List.of(year));
    }

    /** The yearless phrase within the match's group "year", if it has one. */
    Term place(PeriodPhrase part, Match match) {
        String fault = "There is no " + Quote.of(match.typed()) + ".";
        if (!match.has("year")) {
            return match.as(Tag.PERIOD, part.doubting(fault));
        }
        PeriodPhrase year = year(match, part);
        boolean followsBasis = part.unit() == Unit.QUARTER || part.unit() == Unit.HALF;
        PeriodPhrase.Dates dates = (basis, any) -> year.on(followsBasis ? basis : Basis.CALENDAR).stream()
                .flatMap(whole -> part.around(whole, basis).stream()
                        .filter(period -> whole.contains(period.start().plusDays(PeriodOverlap.days(period) / 2))))
                .toList();
        Basis basis = year.basis() == null ? part.basis() : year.basis();
        return match.as(
                Tag.PERIOD,
                PeriodPhrase.of(part.unit(), basis, year.kind(), dates).doubting(fault));
    }

    private PeriodPhrase year(Match match, PeriodPhrase part) {
        if (match.term("year").is(Tag.YEAR)) {
            PeriodPhrase year = match.term("year").period();
            if (year.basis() != null || year.fromToday()) {
                return year;
            }
            return numbered(year.on(Basis.CALENDAR).get(0).start().getYear(), part);
        }
        return numbered(calendar.fullYear(match.number("year")), part);
    }

    private PeriodPhrase numbered(int name, PeriodPhrase part) {
        return PeriodPhrase.of(
                Unit.YEAR, part.basis(), PeriodPhrase.Kind.DATED, (basis, any) -> List.of(calendar.year(name, basis)));
    }

    /** Beside a fiscal year, "2023-2024" is that year or two calendar years. */
    private @Nullable Term twoYears(Match match) {
        int first = match.number("first");
        if (!calendar.hasFiscalYear() || match.number("second") != first + 1) {
            return null;
        }
        Period both =
                PeriodOverlap.hull(calendar.year(first, Basis.CALENDAR), calendar.year(first + 1, Basis.CALENDAR));
        Period fiscal = calendar.around(both.start().plusYears(1), Unit.YEAR, Basis.FISCAL);
        PeriodPhrase.Dates dates = (basis, any) -> List.of(basis == Basis.FISCAL ? fiscal : both);
        return match.as(Tag.PERIOD, PeriodPhrase.of(Unit.MONTH, null, PeriodPhrase.Kind.DATED, dates));
    }

    /** "FY25/26" and "2025-26" are the fiscal year that spans both. "2011-12" alone stays a month. */
    private @Nullable Term splitYear(Match match) {
        List<Integer> years = match.has("both")
                ? PeriodReader.numbers(match.word("both"))
                : List.of(match.number("first"), match.number("second"));
        int first = calendar.fullYear(years.get(0));
        boolean month = match.terms().size() == 1 && Collections.min(years) <= 12;
        if (month || !calendar.hasFiscalYear() || calendar.fullYear(years.get(1)) != first + 1) {
            return null;
        }
        return match.as(Tag.YEAR, named(calendar.rules().fiscalYearNamedByEnd() ? first + 1 : first, Basis.FISCAL));
    }
}
