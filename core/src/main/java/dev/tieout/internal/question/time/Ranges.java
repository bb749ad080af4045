package dev.tieout.internal.question.time;

import dev.tieout.internal.question.terms.Basis;
import dev.tieout.internal.question.terms.PeriodPhrase;
import dev.tieout.internal.question.terms.Quote;
import dev.tieout.internal.question.terms.Unit;
import dev.tieout.periods.PeriodOverlap;
import dev.tieout.registry.Period;
import java.time.LocalDate;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Joins two phrases into one that includes both ends. An end with no year takes it from the other. */
final class Ranges {
    private static final int MONTHS_OF_A_PLAIN_WRAP = 6;

    private Ranges() {}

    record Ends(Period first, Period last) {}

    static PeriodPhrase join(PeriodPhrase from, PeriodPhrase to, String typed, Supplier<Optional<Period>> data) {
        PeriodPhrase.Dates dates = (basis, year) -> {
            List<Period> starts = from.on(basis, year);
            Stream<Ends> ends = from.yearless() && to.yearless()
                    ? starts.stream().flatMap(start -> after(start, to, basis))
                    : ends(from, to, basis);
            return ends.filter(pair -> inOrder(pair, from.yearless() || to.yearless(), data))
                    // "2026 through March" is the year's start. "H1 to March" is no range.
                    .filter(pair -> from.unit() == Unit.YEAR
                            || !pair.last().end().isBefore(pair.first().end()))
                    .map(pair -> new Period(pair.first().start(), pair.last().end()))
                    .distinct()
                    .toList();
        };
        PeriodPhrase dated = from.yearless() ? to : from;
        PeriodPhrase.Kind kind = to.fromToday() ? to.kind() : dated.kind();
        String doubt = Stream.of(from, to)
                .filter(end -> end.on(Basis.CALENDAR).isEmpty() || end.kind() == PeriodPhrase.Kind.DOUBTFUL)
                .map(PeriodPhrase::doubt)
                .findFirst()
                .orElse("The period " + Quote.of(typed) + " runs backwards. Put the earlier date first.");
        Unit unit = from.unit() == Unit.YEAR ? Unit.MONTH : from.unit();
        return PeriodPhrase.of(unit, from.basis() == null ? to.basis() : from.basis(), kind, dates)
                .doubting(doubt);
    }

    /** Whether it is one day, week, month or other unit, and not a run of them such as "the last 30 days". */
    static boolean isOneUnit(PeriodPhrase phrase) {
        Unit unit = phrase.unit();
        return unit.months() > 0
                || phrase.on(Basis.CALENDAR).stream()
                        .allMatch(period -> unit.from(period.start()).equals(period));
    }

    static boolean areAlike(List<PeriodPhrase> phrases) {
        return phrases.stream().map(PeriodPhrase::unit).distinct().count() == 1
                && phrases.stream().map(Ranges::isOneUnit).distinct().count() == 1;
    }

    /** The two ends, where at least one has its year. */
    static Stream<Ends> ends(PeriodPhrase from, PeriodPhrase to, Basis basis) {
        if (from.yearless()) {
            return to.on(basis).stream()
                    .flatMap(last -> from.around(last, basis).stream()
                            .filter(first -> first.start().isBefore(last.end()))
                            .max(Comparator.comparing(Period::start))
                            .map(first -> new Ends(first, last))
                            .stream());
        }
        return from.on(basis).stream()
                .flatMap(first -> to.yearless()
                        ? after(first, to, basis)
                        : to.on(basis).stream().map(last -> new Ends(first, last)));
    }

    static Stream<Ends> after(Period first, PeriodPhrase to, Basis basis) {
        return to.around(first, basis).stream()
                .filter(last -> last.end().isAfter(first.start()))
                .min(Comparator.comparing(Period::start))
                .map(last -> new Ends(first, last))
                .stream();
    }

    /** "November to February" wraps round the year. "December to October" does only if the data holds both ends. */
    private static boolean inOrder(Ends ends, boolean inferred, Supplier<Optional<Period>> data) {
        LocalDate start = ends.first().start();
        LocalDate last = ends.last().start();
        if (!start.isBefore(ends.last().end())) {
            return false;
        }
        boolean wraps = inferred && last.getYear() > start.getYear();
        if (!wraps || !start.plusMonths(MONTHS_OF_A_PLAIN_WRAP).isBefore(last)) {
            return true;
        }
        return start.getMonth() != last.getMonth()
                && data.get()
                        .filter(span ->
                                PeriodOverlap.overlap(span, ends.first()) && PeriodOverlap.overlap(span, ends.last()))
                        .isPresent();
    }
}
