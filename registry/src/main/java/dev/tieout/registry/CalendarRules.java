package dev.tieout.registry;

import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.Month;
import java.time.YearMonth;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.TemporalAdjusters;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The registry's {@code calendar} section.
 *
 * @param closedThrough the last day of the closed books; a later period is provisional
 * @param weeks the weeks in each month of a quarter, such as 4, 4 and 5; empty where months are the usual ones
 */
public record CalendarRules(
        Month fiscalYearStarts,
        boolean fiscalYearNamedByEnd,
        DayOfWeek weekStarts,
        ZoneId timezone,
        @Nullable LocalDate closedThrough,
        List<Integer> weeks) {

    public CalendarRules {
        weeks = List.copyOf(weeks);
    }

    /** The rules of a calendar whose months are the usual ones. */
    public CalendarRules(
            Month fiscalYearStarts,
            boolean fiscalYearNamedByEnd,
            DayOfWeek weekStarts,
            ZoneId timezone,
            @Nullable LocalDate closedThrough) {
        this(fiscalYearStarts, fiscalYearNamedByEnd, weekStarts, timezone, closedThrough, List.of());
    }

    /** Whether fiscal years differ from calendar years. */
    public boolean hasFiscalYear() {
        return fiscalYearStarts != Month.JANUARY || !weeks.isEmpty();
    }

    /** The first month of the fiscal year that bears the number. */
    public YearMonth firstMonthOf(int fiscalYear) {
        boolean startsEarlier = fiscalYearNamedByEnd && fiscalYearStarts != Month.JANUARY;
        return YearMonth.of(startsEarlier ? fiscalYear - 1 : fiscalYear, fiscalYearStarts);
    }

    /** The number of the fiscal year that holds the day. */
    public int fiscalYearOf(LocalDate day) {
        YearMonth month = monthOf(day);
        return month.minusMonths(intoYear(month))
                .plusMonths(fiscalYearNamedByEnd ? 11 : 0)
                .getYear();
    }

    /** How many months of its fiscal year lie before the month. */
    public int intoYear(YearMonth month) {
        return Math.floorMod(month.getMonthValue() - fiscalYearStarts.getValue(), 12);
    }

    /** The days of so many fiscal months. In a calendar of weeks, each bears the name of the month it stands for. */
    public Period months(YearMonth first, int count) {
        return new Period(startOf(first), startOf(first.plusMonths(count)));
    }

    /** The fiscal month that holds the day. */
    public YearMonth monthOf(LocalDate day) {
        YearMonth month = YearMonth.from(day).plusMonths(1);
        while (startOf(month).isAfter(day)) {
            month = month.minusMonths(1);
        }
        return month;
    }

    /** A year of weeks starts nearest to the first of its first month, so a 53rd week falls to its last month. */
    private LocalDate startOf(YearMonth month) {
        if (weeks.isEmpty()) {
            return month.atDay(1);
        }
        int before = intoYear(month);
        return month.minusMonths(before)
                .atDay(1)
                .minusDays(3)
                .with(TemporalAdjusters.nextOrSame(weekStarts))
                .plusWeeks(IntStream.range(0, before)
                        .map(index -> weeks.get(index % 3))
                        .sum());
    }

    /** The rules of a registry with no {@code calendar} section. */
    public static CalendarRules standard() {
        return new CalendarRules(Month.JANUARY, true, DayOfWeek.MONDAY, ZoneOffset.UTC, null);
    }
}
