package dev.tieout.internal.question.terms;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The meaning of a VALUE or FILTER term.
 *
 * @param options the dimension and stored values of each way to read it
 * @param caution what must stand beside the words before they count as a filter
 */
public record Filter(List<Option> options, Caution caution) {

    public record Option(String dimension, List<String> values) {}

    public enum Caution {
        NONE,
        /** A stored plural in the singular. "Book" is Books in "book revenue", but not in "did we book". */
        SINGULAR,
        /** A word with another job in a question, such as "plus" or "monthly". */
        COMMON_WORD
    }

    /** The readings that lie in one of the dimensions. */
    public Optional<Filter> within(List<String> dimensions) {
        List<Option> kept = options.stream()
                .filter(option -> dimensions.contains(option.dimension()))
                .toList();
        return kept.isEmpty() ? Optional.empty() : Optional.of(new Filter(kept, Caution.NONE));
    }

    /** Both lists of values as one, in each dimension that has both. */
    public Optional<Filter> or(Filter other) {
        List<Option> joined = options.stream()
                .flatMap(left -> other.options().stream()
                        .filter(right -> right.dimension().equals(left.dimension()))
                        .map(right -> new Option(
                                left.dimension(),
                                Stream.concat(left.values().stream(), right.values().stream())
                                        .distinct()
                                        .toList())))
                .distinct()
                .toList();
        boolean readable = !joined.isEmpty() && joined.size() <= Choices.MOST;
        return readable ? Optional.of(new Filter(joined, Caution.NONE)) : Optional.empty();
    }
}
