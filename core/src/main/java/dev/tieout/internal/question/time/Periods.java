package dev.tieout.internal.question.time;

import dev.tieout.internal.question.terms.Unit;
import dev.tieout.registry.Period;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.Collections;
import java.util.List;

/** Arithmetic on periods. */
public final class Periods {
    private Periods() {}

    public static boolean overlap(Period one, Period other) {
        return one.start().isBefore(other.end()) && other.start().isBefore(one.end());
    }

    public static boolean within(Period inner, Period outer) {
        return !inner.start().isBefore(outer.start()) && !inner.end().isAfter(outer.end());
    }

    public static Period hull(Period one, Period other) {
        return new Period(
                Collections.min(List.of(one.start(), other.start())), Collections.max(List.of(one.end(), other.end())));
    }

    /** The days between two periods; 0 where they touch or overlap. */
    public static long gap(Period one, Period other) {
        return Math.max(0, days(hull(one, other)) - days(one) - days(other));
    }

    public static boolean lasts(Period period, int count, Unit unit) {
        return unit.add(period.start(), count).equals(period.end());
    }

    public static boolean shorterThan(Period period, Unit unit) {
        return unit.add(period.start(), 1).isAfter(period.end());
    }

    public static Period plusYears(Period period, int years) {
        LocalDate start = period.start().plusYears(years);
        LocalDate end = period.end().plusYears(years);
        // Around a leap day, one day would become two or none.
        return days(period) == 1 || !start.isBefore(end) ? Unit.DAY.from(start) : new Period(start, end);
    }

    /** The period of the same length just before: in months where it is whole months, else in days. */
    public static Period before(Period period) {
        LocalDate start = period.start();
        boolean wholeMonths = start.getDayOfMonth() == 1 && period.end().getDayOfMonth() == 1;
        ChronoUnit unit = wholeMonths ? ChronoUnit.MONTHS : ChronoUnit.DAYS;
        return new Period(start.minus(unit.between(start, period.end()), unit), start);
    }

    private static long days(Period period) {
        return ChronoUnit.DAYS.between(period.start(), period.end());
    }
}
