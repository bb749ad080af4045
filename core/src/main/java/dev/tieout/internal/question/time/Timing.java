package dev.tieout.internal.question.time;

import dev.tieout.internal.question.terms.PeriodPhrase;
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
public record Timing(@Nullable PeriodPhrase first, @Nullable PeriodPhrase second, boolean directed) {
    public static final Timing NONE = new Timing(null, null, false);

    public Stream<PeriodPhrase> phrases() {
        return Stream.of(first, second).filter(Objects::nonNull);
    }

    public boolean isEmpty() {
        return first == null && second == null;
    }
}
