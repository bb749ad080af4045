package dev.tieout.internal.question.route;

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
record Frame(
        @Nullable Period period,
        @Nullable Period versus,
        @Nullable Basis basis,
        String doubt,
        @Nullable Timing awaiting) {

    static Frame of(@Nullable Period period, @Nullable Period versus) {
        return new Frame(period, versus, null, "", null);
    }

    /** The later period is the frame's own. Periods that overlap cannot be compared. */
    static Stream<Frame> comparing(Period one, Period other) {
        if (Periods.overlap(one, other)) {
            return Stream.empty();
        }
        return Stream.of(one.start().isAfter(other.start()) ? of(one, other) : of(other, one));
    }

    Frame on(Basis said) {
        return new Frame(period, versus, said, doubt, awaiting);
    }

    Frame doubting(String why) {
        return new Frame(period, versus, basis, why, awaiting);
    }

    List<Period> periods() {
        return Stream.of(period, versus).filter(Objects::nonNull).toList();
    }

    String inWords() {
        return (period == null ? "" : ", " + period.inWords())
                + (versus == null ? "" : " against " + versus.inWords())
                + (basis == null ? "" : " (" + basis.name().toLowerCase(Locale.ROOT) + ")");
    }
}
