package dev.tieout.internal;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;

/**
 * One step of a stream, as a loop. The checks take thousands of such steps for each query, on lists of two or three
 * items, where setting up a stream costs many times the work.
 */
public final class Lists {
    private Lists() {}

    public static <T, R> List<R> map(List<T> items, Function<? super T, ? extends R> change) {
        List<R> results = new ArrayList<>(items.size());
        for (int index = 0; index < items.size(); index++) {
            results.add(change.apply(items.get(index)));
        }
        return results;
    }

    public static <T, R> List<R> flat(List<T> items, Function<? super T, ? extends Collection<? extends R>> parts) {
        List<R> results = new ArrayList<>();
        for (int index = 0; index < items.size(); index++) {
            results.addAll(parts.apply(items.get(index)));
        }
        return results;
    }

    public static <T> List<T> filter(List<T> items, Predicate<? super T> test) {
        List<T> kept = new ArrayList<>();
        for (int index = 0; index < items.size(); index++) {
            if (test.test(items.get(index))) {
                kept.add(items.get(index));
            }
        }
        return kept;
    }

    public static <T> boolean any(List<T> items, Predicate<? super T> test) {
        for (int index = 0; index < items.size(); index++) {
            if (test.test(items.get(index))) {
                return true;
            }
        }
        return false;
    }

    public static <T> boolean all(List<T> items, Predicate<? super T> test) {
        return !any(items, item -> !test.test(item));
    }

    /** The first thing that a search finds in any of the items. */
    public static <T, R> Optional<R> first(List<T> items, Function<? super T, Optional<R>> search) {
        for (int index = 0; index < items.size(); index++) {
            Optional<R> found = search.apply(items.get(index));
            if (found.isPresent()) {
                return found;
            }
        }
        return Optional.empty();
    }

    public static <T> List<T> concat(List<? extends T> first, List<? extends T> second) {
        List<T> both = new ArrayList<>(first.size() + second.size());
        both.addAll(first);
        both.addAll(second);
        return both;
    }
}
