package dev.tieout.documents.internal.claim;

import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** A value, and the choices that lead to it. */
record Option<T>(T value, List<Choice> choices) {
    static <T> List<Option<T>> only(T value) {
        return List.of(new Option<>(value, List.of()));
    }

    static <T> Option<T> of(T value, String question, Choice.Weight weight) {
        return new Option<>(value, List.of(new Choice(question, String.valueOf(value), weight)));
    }

    /** Each value as a usual answer to the question. */
    static <T> List<Option<T>> any(List<T> values, String question) {
        return values.size() == 1
                ? only(values.get(0))
                : values.stream()
                        .map(value -> of(value, question, Choice.Weight.USUAL))
                        .toList();
    }

    static <T, R> List<Option<R>> then(List<Option<T>> options, Function<T, List<Option<R>>> next) {
        return options.stream()
                .flatMap(option -> next.apply(option.value).stream().map(result -> result.after(option.choices)))
                .toList();
    }

    static <T> List<Option<T>> answering(
            List<Option<T>> options, String question, String answer, Choice.Weight weight) {
        List<Choice> choice = List.of(new Choice(question, answer, weight));
        return options.stream().map(option -> option.after(choice)).toList();
    }

    static <T> List<T> both(List<T> first, List<T> second) {
        return second.isEmpty()
                ? first
                : Stream.concat(first.stream(), second.stream()).toList();
    }

    /** Whether it gives no question two answers. */
    boolean isConsistent() {
        return choices.stream()
                .noneMatch(one -> choices.stream()
                        .anyMatch(other -> one.question().equals(other.question())
                                && !one.answer().equals(other.answer())));
    }

    Option<T> after(List<Choice> earlier) {
        return earlier.isEmpty() ? this : new Option<>(value, both(earlier, choices));
    }
}
