package dev.tieout.periods;

import dev.tieout.registry.CalendarRules;
import dev.tieout.registry.Period;
import java.time.LocalDate;
import java.time.temporal.TemporalAdjusters;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A unit of time that a figure is broken down by. Quarters and years follow the fiscal year. */
public enum TimeBucket {
    DAY,
    WEEK,
    MONTH,
    QUARTER,
    YEAR;

    public static Optional<TimeBucket> named(String name) {
        return Stream.of(values())
                .filter(bucket -> bucket.name().equalsIgnoreCase(name))
                .findFirst();
    }

    /** The whole bucket that a day falls in. */
    public Period around(LocalDate day, CalendarRules calendar) {
        int intoYear =
                Math.floorMod(day.getMonthValue() - calendar.fiscalYearStarts().getValue(), 12);
        LocalDate month = day.withDayOfMonth(1);
        LocalDate start = switch (this) {
            case DAY -> day;
            case WEEK -> day.with(TemporalAdjusters.previousOrSame(calendar.weekStarts()));
            case MONTH -> month;
            case QUARTER -> month.minusMonths(intoYear % 3);
            case YEAR -> month.minusMonths(intoYear);
        };
        LocalDate end = switch (this) {
            case DAY -> start.plusDays(1);
            case WEEK -> start.plusWeeks(1);
            case MONTH -> start.plusMonths(1);
            case QUARTER -> start.plusMonths(3);
            case YEAR -> start.plusYears(1);
        };
        return new Period(start, end);
    }

    /** The buckets of a period, clipped to it. */
    public List<Period> within(Period period, CalendarRules calendar) {
        List<Period> buckets = new ArrayList<>();
        LocalDate start = period.start();
        while (start.isBefore(period.end())) {
            LocalDate end = Collections.min(List.of(around(start, calendar).end(), period.end()));
            buckets.add(new Period(start, end));
            start = end;
        }
        return buckets;
    }
}
