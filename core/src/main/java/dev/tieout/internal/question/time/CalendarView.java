package dev.tieout.internal.question.time;

import dev.tieout.internal.question.terms.Unit;
import dev.tieout.internal.question.terms.Basis;
import dev.tieout.registry.CalendarRules;
import dev.tieout.registry.Period;
import java.time.LocalDate;
import java.time.Month;
import java.time.temporal.TemporalAdjusters;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** A registry's calendar, as seen on one day. */
public record CalendarView(CalendarRules rules, Supplier<Today> clock) {
    public LocalDate today() {
        return clock.get().day();
    }

    public boolean hasFiscalYear() {
        return rules.fiscalYearStarts() != Month.JANUARY;
    }

    /** The year that bears the number. */
    public Period year(int name, Basis basis) {
        boolean startsEarlier = basis == Basis.FISCAL && hasFiscalYear() && rules.fiscalYearNamedByEnd();
        return Unit.YEAR.from(LocalDate.of(startsEarlier ? name - 1 : name, firstMonth(basis), 1));
    }

    public int yearOf(LocalDate day, Basis basis) {
        return IntStream.rangeClosed(day.getYear() - 1, day.getYear() + 1)
                .filter(name -> year(name, basis).contains(day))
                .findFirst()
                .orElseThrow();
    }

    /** The week, month or other unit that holds the day. */
    public Period around(LocalDate day, Unit unit, Basis basis) {
        if (unit.months() == 0) {
            return unit.from(unit == Unit.DAY ? day : day.with(TemporalAdjusters.previousOrSame(rules.weekStarts())));
        }
        int monthsIn = Math.floorMod(day.getMonthValue() - firstMonth(basis).getValue(), unit.months());
        return unit.from(day.withDayOfMonth(1).minusMonths(monthsIn));
    }

    /** The unit that is so many after today's. */
    public Period relative(int offset, Unit unit, Basis basis) {
        return unit.from(unit.add(around(today(), unit, basis).start(), offset));
    }

    /** Two digits are a year of this century, unless that is over twenty years ahead. */
    public int fullYear(int written) {
        if (written >= 100) {
            return written;
        }
        return 2000 + written > today().getYear() + 20 ? 1900 + written : 2000 + written;
    }

    private Month firstMonth(Basis basis) {
        return basis == Basis.FISCAL ? rules.fiscalYearStarts() : Month.JANUARY;
    }
}
