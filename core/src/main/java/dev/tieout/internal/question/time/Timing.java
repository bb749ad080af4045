package dev.tieout.internal.question.time;

import dev.tieout.internal.question.terms.PeriodPhrase;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a question says about time: nothing, a period, or a comparison.
 *
 * @param first null where none is named, as in "year over year" alone
 * @param second what the first is compared with
 * @param directed whether the words put the first before the second, as "from ... to ..." does
 * @param list every period of a list, from the first on; else empty
 * @param added whether the list's periods are asked for as one
 */
public record Timing(
        @Nullable PeriodPhrase first,
        @Nullable PeriodPhrase second,
        boolean directed,
        List<PeriodPhrase> list,
        boolean added) {
    public static final Timing NONE = new Timing(null, null, false);

    public Timing(@Nullable PeriodPhrase first, @Nullable PeriodPhrase second, boolean directed) {
        this(first, second, directed, List.of(), false);
    }

    public Timing against(@Nullable PeriodPhrase other) {
        return new Timing(first, other, false, list, added);
    }

    public Stream<PeriodPhrase> phrases() {
        return Stream.concat(Stream.of(first, second).filter(Objects::nonNull), list.stream());
    }

    public boolean isEmpty() {
        return first == null && second == null;
    }
}
