package dev.tieout.documents.internal.claim;

import dev.tieout.documents.internal.words.Printed;
import java.math.BigDecimal;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** Finds the figure of a sentence that a comparative belongs to, by its unit and its size. */
final class LikeFigures {
    private static final int MOST_POWERS_APART = 4;

    /** The subjects of each figure so far that is outside brackets and no comparative. */
    private final Map<Printed, List<Subject>> byFigure = new LinkedHashMap<>();

    void add(Printed figure, List<Subject> subjects) {
        byFigure.put(figure, subjects);
    }

    /** In "92% across 434 beds, against 91%", the comparative passes over a figure of another kind. */
    Optional<List<Subject>> comparedBy(Assertion assertion) {
        Printed figure = Objects.requireNonNull(assertion.clause.figure());
        List<Printed> earlier = List.copyOf(byFigure.keySet());
        if (assertion.role != Role.EARLIER
                || assertion.terms.hasName()
                || assertion.clause.inBrackets()
                || earlier.isEmpty()
                || isLike(figure, earlier.get(earlier.size() - 1))) {
            return Optional.empty();
        }
        return earlier.stream()
                .filter(other -> isLike(figure, other))
                .reduce((farther, nearer) -> nearer)
                .map(byFigure::get);
    }

    private static boolean isLike(Printed one, Printed other) {
        return one.unit().equals(other.unit())
                && one.amount() != null
                && other.amount() != null
                && Math.abs(magnitude(one.amount().value())
                                - magnitude(other.amount().value()))
                        <= MOST_POWERS_APART;
    }

    private static int magnitude(BigDecimal value) {
        return value.precision() - value.scale();
    }
}
