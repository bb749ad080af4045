package dev.tieout.runner.input;

import dev.tieout.registry.yaml.Nearest;
import java.util.Collection;

/** Ends a message about a mistyped word. */
public final class Suggestion {
    private static final double NEAR = 0.5;

    private Suggestion() {}

    /** A question that names the nearest real word, after a space; empty where none is near. */
    public static String of(String typed, Collection<String> words) {
        return Nearest.to(typed, words).stream()
                .filter(word -> Nearest.distance(typed, word) <= NEAR)
                .findFirst()
                .map(word -> " Did you mean " + word + "?")
                .orElse("");
    }
}
