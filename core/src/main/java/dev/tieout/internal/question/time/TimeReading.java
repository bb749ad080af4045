package dev.tieout.internal.question.time;

import dev.tieout.internal.question.terms.Basis;
import dev.tieout.periods.PeriodOverlap;
import dev.tieout.registry.Period;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One reading of a question's time.
 *
 * @param basis set where only the choice of calendar tells this reading from another
 * @param doubt why the asker must confirm or restate it; else empty
 * @param awaiting a comparison, such as "year over year", that still lacks its own period
 */
public record TimeReading(
        @Nullable Period period,
        @Nullable Period versus,
        @Nullable Basis basis,
        String doubt,
        @Nullable Timing awaiting) {

    public static TimeReading of(@Nullable Period period, @Nullable Period versus) {
        return new TimeReading(period, versus, null, "", null);
    }

    /** The later period is the time's own. Periods that overlap cannot be compared. */
    public static Stream<TimeReading> comparing(Period one, Period other) {
        if (PeriodOverlap.overlap(one, other)) {
            return Stream.empty();
        }
        return Stream.of(one.start().isAfter(other.start()) ? of(one, other) : of(other, one));
    }

    public TimeReading on(Basis said) {
        return new TimeReading(period, versus, said, doubt, awaiting);
    }

    public TimeReading doubting(String why) {
        return new TimeReading(period, versus, basis, why, awaiting);
    }

    public List<Period> periods() {
        return Stream.of(period, versus).filter(Objects::nonNull).toList();
    }

    public String inWords() {
        return (period == null ? "" : ", " + period.inWords())
                + (versus == null ? "" : " against " + versus.inWords())
                + (basis == null ? "" : " (" + basis.name().toLowerCase(Locale.ROOT) + ")");
    }
}
