package dev.tieout.periods;

import dev.tieout.registry.CalendarRules;
import dev.tieout.registry.Period;
import java.time.LocalDate;
import java.time.YearMonth;
import java.time.temporal.ChronoUnit;
import java.util.Optional;
import java.util.function.IntUnaryOperator;
import java.util.stream.Stream;

/** Finds the period that another is compared with. Whole months go with whole months, in leap years too. */
public final class PeriodShift {
    private PeriodShift() {}

    /** The same period so many years later, or earlier for a negative number. */
    public static Period years(Period period, int years, CalendarRules calendar) {
        return inMonths(period, calendar, months -> 12 * years).orElseGet(() -> {
            LocalDate start = period.start().plusYears(years);
            if (!calendar.weeks().isEmpty() && period.start().getDayOfWeek() == calendar.weekStarts()) {
                // Weeks go with the same weeks of the other fiscal year.
                int year = calendar.fiscalYearOf(period.start());
                long days = ChronoUnit.DAYS.between(
                        calendar.months(calendar.firstMonthOf(year), 1).start(),
                        calendar.months(calendar.firstMonthOf(year + years), 1).start());
                return new Period(period.start().plusDays(days), period.end().plusDays(days));
            }
            // A year with no 29 February has 28 February in its place only for that day alone.
            boolean lostItsDay =
                    start.getDayOfMonth() != period.start().getDayOfMonth() && PeriodOverlap.days(period) > 1;
            return new Period(
                    lostItsDay ? start.plusDays(1) : start,
                    period.lastDay().plusYears(years).plusDays(1));
        });
    }

    /** The period of the same length just before: in months where it is whole months, else in days. */
    public static Period before(Period period, CalendarRules calendar) {
        return inMonths(period, calendar, months -> -months)
                .orElseGet(() -> new Period(period.start().minusDays(PeriodOverlap.days(period)), period.start()));
    }

    /** How many fiscal or usual months the period is made of; 0 unless they are whole. */
    public static int wholeMonths(Period period, CalendarRules calendar) {
        return Math.max(months(period, calendar), months(period, CalendarRules.standard()));
    }

    private static Optional<Period> inMonths(Period period, CalendarRules calendar, IntUnaryOperator shift) {
        return Stream.of(calendar, CalendarRules.standard())
                .filter(rules -> months(period, rules) > 0)
                .findFirst()
                .map(rules -> rules.months(
                        rules.monthOf(period.start()).plusMonths(shift.applyAsInt(months(period, rules))),
                        months(period, rules)));
    }

    private static int months(Period period, CalendarRules rules) {
        YearMonth first = rules.monthOf(period.start());
        int count = (int) first.until(rules.monthOf(period.lastDay()), ChronoUnit.MONTHS) + 1;
        return rules.months(first, count).equals(period) ? count : 0;
    }
}
