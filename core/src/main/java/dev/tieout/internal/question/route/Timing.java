package dev.tieout.internal.question.route;

import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a question says about time: nothing, a period, or a comparison.
 *
 * @param first null where none is named, as in "year over year" alone
 * @param second what the first is compared with
 * @param directed whether the words put the first before the second, as "from ... to ..." does
 */
record Timing(@Nullable Moment first, @Nullable Moment second, boolean directed) {
    static final Timing NONE = new Timing(null, null, false);

    Stream<Moment> moments() {
        return Stream.of(first, second).filter(Objects::nonNull);
    }

    boolean isEmpty() {
        return first == null && second == null;
    }
}
