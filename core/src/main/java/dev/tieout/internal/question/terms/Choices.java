package dev.tieout.internal.question.terms;

import java.util.List;
import java.util.stream.Stream;

/** Combines the readings of a question's parts. */
public final class Choices {
    /** More readings than this are not worth listing. */
    public static final int MOST = 24;

    private Choices() {}

    /** Every way to take one from each list; none if there would be too many. */
    public static <T> List<List<T>> combinations(List<List<T>> lists) {
        List<List<T>> found = List.of(List.of());
        for (List<T> choices : lists) {
            if (found.size() * choices.size() > MOST) {
                return List.of();
            }
            found = found.stream()
                    .flatMap(head -> choices.stream()
                            .map(choice -> Stream.concat(head.stream(), Stream.of(choice))
                                    .toList()))
                    .toList();
        }
        return found;
    }
}
