package dev.tieout.periods;

import dev.tieout.registry.CalendarRules;
import dev.tieout.registry.Period;
import dev.tieout.registry.Registry;
import java.time.LocalDate;
import java.time.YearMonth;
import java.time.temporal.TemporalAdjusters;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** A unit of time that a figure is broken down by. Months, quarters and years are the fiscal ones. */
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

    /** The unit that a breakdown names, unless the registry has a dimension of that name. */
    public static Optional<TimeBucket> in(String name, Registry registry) {
        return named(name)
                .filter(unit -> registry.dimensions().stream()
                        .noneMatch(dimension -> dimension.name().equals(name)));
    }

    public String word() {
        return name().toLowerCase(Locale.ROOT);
    }

    /** The whole bucket that a day falls in. */
    public Period around(LocalDate day, CalendarRules calendar) {
        YearMonth month = calendar.monthOf(day);
        LocalDate week = day.with(TemporalAdjusters.previousOrSame(calendar.weekStarts()));
        return switch (this) {
            case DAY -> new Period(day, day.plusDays(1));
            case WEEK -> new Period(week, week.plusWeeks(1));
            case MONTH -> calendar.months(month, 1);
            case QUARTER -> calendar.months(month.minusMonths(calendar.intoYear(month) % 3), 3);
            case YEAR -> calendar.months(month.minusMonths(calendar.intoYear(month)), 12);
        };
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
