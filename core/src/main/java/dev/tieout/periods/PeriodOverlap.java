package dev.tieout.periods;

import dev.tieout.registry.Period;
import java.time.YearMonth;
import java.time.temporal.ChronoUnit;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** How much of a period lies within the span of the data. */
public final class PeriodOverlap {
    /** The share of a period that the data must cover for it to be compared with another. */
    public static final double NEARLY_WHOLE = 0.9;

    private PeriodOverlap() {}

    public static boolean overlap(Period one, Period other) {
        return one.start().isBefore(other.end()) && other.start().isBefore(one.end());
    }

    public static boolean isOutside(Period period, Period span) {
        return !overlap(period, span);
    }

    public static boolean within(Period inner, Period outer) {
        return !inner.start().isBefore(outer.start()) && !inner.end().isAfter(outer.end());
    }

    public static long days(Period period) {
        return ChronoUnit.DAYS.between(period.start(), period.end());
    }

    /** The days between two periods; 0 where they touch or overlap. */
    public static long gap(Period one, Period other) {
        return Math.max(0, days(hull(one, other)) - days(one) - days(other));
    }

    /** Whether periods that do not overlap leave no day between them. */
    public static boolean adjoin(List<Period> periods) {
        return periods.stream()
                        .reduce(PeriodOverlap::hull)
                        .map(PeriodOverlap::days)
                        .orElse(0L)
                == periods.stream().mapToLong(PeriodOverlap::days).sum();
    }

    /** The part of a period that the data covers, where that is some of it and not all. */
    public static Optional<Period> part(Period period, @Nullable Period span) {
        if (span == null || isOutside(period, span)) {
            return Optional.empty();
        }
        Period part = new Period(
                Collections.max(List.of(period.start(), span.start())),
                Collections.min(List.of(period.end(), span.end())));
        return part.equals(period) ? Optional.empty() : Optional.of(part);
    }

    /** The share of a period's days that lie within the data's span; all of them where that is not known. */
    public static double share(Period period, @Nullable Period span) {
        if (span != null && isOutside(period, span)) {
            return 0;
        }
        Period part = part(period, span).orElse(period);
        return (double) days(part) / days(period);
    }

    /** From the start of the earlier period to the end of the later. */
    public static Period hull(Period one, Period other) {
        return new Period(
                Collections.min(List.of(one.start(), other.start())), Collections.max(List.of(one.end(), other.end())));
    }

    /** Those of the periods that are given. */
    public static List<Period> present(@Nullable Period one, @Nullable Period other) {
        return Stream.of(one, other).filter(Objects::nonNull).toList();
    }

    /**
     * Whether the data covers enough of a period to set it against a whole one. It must reach into the period's first
     * and last months, since a month's postings may all bear one date.
     */
    public static boolean isNearlyWhole(Period period, @Nullable Period span) {
        Period part = part(period, span).orElse(period);
        return share(period, span) >= NEARLY_WHOLE
                && YearMonth.from(part.start()).equals(YearMonth.from(period.start()))
                && YearMonth.from(part.lastDay()).equals(YearMonth.from(period.lastDay()));
    }
}
