package dev.tieout.internal.question.time;

import dev.tieout.internal.question.terms.Basis;
import dev.tieout.internal.question.terms.PeriodPhrase;
import dev.tieout.periods.PeriodOverlap;
import dev.tieout.registry.Period;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One reading of a question's time.
 *
 * @param basis set where only the choice of calendar tells this reading from another
 * @param doubt why the asker must confirm or restate it; else empty
 * @param awaiting a comparison, such as "year over year", that still lacks its own period
 * @param list several periods, of which {@code period} is the hull; else empty
 * @param each a step back, such as "month over month", that is shorter than the period and so compares each part of it
 */
public record TimeReading(
        @Nullable Period period,
        @Nullable Period versus,
        @Nullable Basis basis,
        String doubt,
        @Nullable Timing awaiting,
        List<Period> list,
        @Nullable PeriodPhrase each) {

    public static TimeReading of(@Nullable Period period, @Nullable Period versus) {
        return new TimeReading(period, versus, null, "", null, List.of(), null);
    }

    public TimeReading listing(List<Period> periods) {
        return new TimeReading(period, versus, basis, doubt, awaiting, periods, each);
    }

    public TimeReading against(@Nullable Period earlier) {
        return new TimeReading(period, earlier, basis, doubt, null, list, null);
    }

    TimeReading comparingEach(PeriodPhrase step) {
        return new TimeReading(period, null, basis, doubt, null, list, step);
    }

    public boolean compares() {
        return versus != null || awaiting != null || each != null;
    }

    /** The later period is the time's own. Periods that overlap cannot be compared. */
    public static Stream<TimeReading> comparing(Period one, Period other) {
        if (PeriodOverlap.overlap(one, other)) {
            return Stream.empty();
        }
        return Stream.of(one.start().isAfter(other.start()) ? of(one, other) : of(other, one));
    }

    public TimeReading on(Basis said) {
        return new TimeReading(period, versus, said, doubt, awaiting, list, each);
    }

    public TimeReading doubting(String why) {
        return new TimeReading(period, versus, basis, why, awaiting, list, each);
    }

    public List<Period> periods() {
        return Stream.of(period, versus).filter(Objects::nonNull).toList();
    }

    public String inWords() {
        List<Period> own = list.isEmpty() ? Stream.ofNullable(period).toList() : list;
        return (own.isEmpty() ? "" : ", " + own.stream().map(Period::inWords).collect(Collectors.joining(" and ")))
                + (versus == null ? "" : " against " + versus.inWords())
                + (basis == null ? "" : " (" + basis.name().toLowerCase(Locale.ROOT) + ")");
    }
}
