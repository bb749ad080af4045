package dev.tieout.internal.question.time;

import dev.tieout.internal.question.terms.Basis;
import dev.tieout.internal.question.terms.PeriodPhrase;
import dev.tieout.internal.question.terms.Unit;
import dev.tieout.periods.PeriodOverlap;
import dev.tieout.periods.PeriodShift;
import dev.tieout.periods.TimeBucket;
import dev.tieout.registry.CalendarRules;
import dev.tieout.registry.Period;
import java.time.LocalDate;
import java.time.YearMonth;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A registry's calendar, as seen on one day.
 *
 * @param isLedger whether the books are a ledger, whose year to date and whose plans follow the fiscal year
 * @param byWholeMonths whether a period that runs up to today stops at the last month end
 */
public record CalendarView(
        CalendarRules rules, Supplier<Today> clock, boolean isLedger, BooleanSupplier byWholeMonths) {
    public CalendarView(CalendarRules rules, Supplier<Today> clock) {
        this(rules, clock, false, () -> false);
    }

    public CalendarView ofALedger(BooleanSupplier wholeMonths) {
        return new CalendarView(rules, clock, true, wholeMonths);
    }

    /** From the day up to yesterday or, by whole months, up to the last month end after it. */
    Period soFar(LocalDate start, Basis basis) {
        LocalDate end = present(basis);
        return new Period(start, start.isBefore(end) ? end : today());
    }

    /** The first day that a period up to today leaves out. */
    LocalDate present(Basis basis) {
        LocalDate month = around(today(), Unit.MONTH, basis).start();
        return month.isBefore(today()) && byWholeMonths.getAsBoolean() ? month : today();
    }

    /** The basis that the words say, else the fiscal one where a ledger leaves no doubt. */
    @Nullable
    Basis basis(List<String> words, boolean isFiscalInALedger) {
        Basis said = Basis.in(words);
        return said == null && isFiscalInALedger && isLedger && hasFiscalYear() ? Basis.FISCAL : said;
    }

    public LocalDate today() {
        return clock.get().day();
    }

    public boolean hasFiscalYear() {
        return rules.hasFiscalYear();
    }

    /** The year that bears the number. */
    public Period year(int name, Basis basis) {
        return months(name, 0, 12, basis);
    }

    /** So many months of the year that bears the number, after skipping some. */
    Period months(int year, int skipped, int count, Basis basis) {
        return on(basis).months(on(basis).firstMonthOf(year).plusMonths(skipped), count);
    }

    Period month(YearMonth month, Basis basis) {
        return on(basis).months(month, 1);
    }

    int yearOf(LocalDate day, Basis basis) {
        return on(basis).fiscalYearOf(day);
    }

    /** The week, month or other unit that holds the day. */
    public Period around(LocalDate day, Unit unit, Basis basis) {
        return after(day, 0, unit, basis);
    }

    /** The unit that is so many after today's. */
    Period relative(int offset, Unit unit, Basis basis) {
        return after(today(), offset, unit, basis);
    }

    Period after(LocalDate day, int offset, Unit unit, Basis basis) {
        if (unit.months() == 0) {
            return unit.from(unit.add(
                    unit == Unit.DAY ? day : TimeBucket.WEEK.around(day, rules).start(), offset));
        }
        YearMonth month = on(basis).monthOf(day);
        long shift = (long) offset * unit.months() - on(basis).intoYear(month) % unit.months();
        return on(basis).months(month.plusMonths(shift), unit.months());
    }

    /** The day after the books' close, or the given day if that is earlier. */
    LocalDate closedBy(LocalDate day) {
        LocalDate closed = rules.closedThrough();
        return closed != null && closed.isBefore(day) ? closed.plusDays(1) : day;
    }

    /** So many units that end with the period: whole months, where it ends with a month. */
    Period endingWith(Period last, int count, Unit unit, Basis basis) {
        int months = count * unit.months();
        for (Basis own : List.of(basis, basis == Basis.FISCAL ? Basis.CALENDAR : Basis.FISCAL)) {
            YearMonth month = on(own).monthOf(last.lastDay());
            if (months > 0 && month(month, own).end().equals(last.end())) {
                return on(own).months(month.minusMonths(months - 1L), months);
            }
        }
        return new Period(unit.add(last.end(), -count), last.end());
    }

    /**
     * The month, quarter or year that holds the period.
     *
     * @param orUpTo whether as long a stretch that ends with the period may be meant
     */
    public Stream<Period> holding(Period period, Unit unit, @Nullable Basis said, boolean orUpTo) {
        return Stream.of(Basis.values())
                .filter(basis -> said == null || basis == said)
                .flatMap(basis -> Stream.of(around(period.start(), unit, basis), endingWith(period, 1, unit, basis))
                        .limit(orUpTo ? 2 : 1))
                .filter(whole -> PeriodOverlap.within(period, whole))
                .distinct();
    }

    public Period plusYears(Period period, int years) {
        return PeriodShift.years(period, years, rules);
    }

    public Period before(Period period) {
        return PeriodShift.before(period, rules);
    }

    /** Empty where the step is not as long as the period, as with "the previous month" of a quarter. */
    public Optional<Period> back(PeriodPhrase.Step step, Period period) {
        Unit unit = step.unit();
        if (unit == Unit.YEAR && Math.abs(step.count()) == 1) {
            return Optional.of(plusYears(period, -step.count()));
        }
        if (unit != null && step.count() < 0) {
            return Stream.of(Basis.values())
                    .filter(basis -> around(period.start(), unit, basis).equals(period))
                    .map(basis -> after(period.start(), 1, unit, basis))
                    .findFirst();
        }
        if (unit == null
                || (unit.months() > 0
                        && lasts(period, step.count(), unit)
                        && PeriodShift.wholeMonths(period, rules) > 0)) {
            return Optional.of(before(period));
        }
        return lasts(period, step.count(), unit)
                ? Optional.of(new Period(unit.add(period.start(), -step.count()), period.start()))
                : Optional.empty();
    }

    public boolean lasts(Period period, int count, Unit unit) {
        return unit.add(period.start(), count).equals(period.end())
                || (unit.months() > 0 && PeriodShift.wholeMonths(period, rules) == count * unit.months());
    }

    public boolean shorterThan(Period period, Unit unit) {
        return unit.add(period.start(), 1).isAfter(period.end()) && !lasts(period, 1, unit);
    }

    /** Two digits are a year of this century, unless that is over twenty years ahead. */
    public int fullYear(int written) {
        if (written >= 100) {
            return written;
        }
        return 2000 + written > today().getYear() + 20 ? 1900 + written : 2000 + written;
    }

    private CalendarRules on(Basis basis) {
        return basis == Basis.FISCAL ? rules : CalendarRules.standard();
    }
}
