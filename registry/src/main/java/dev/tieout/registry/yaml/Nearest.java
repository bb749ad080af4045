package dev.tieout.registry.yaml;

import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** Finds the real names that a mistyped one was most likely meant as. */
public final class Nearest {
    private static final int MOST = 3;

    private Nearest() {}

    /** Up to three of the candidates, nearest first. */
    public static List<String> to(String typed, Collection<String> candidates) {
        return candidates.stream()
                .distinct()
                .sorted(Comparator.comparingDouble(candidate -> distance(typed, candidate)))
                .limit(MOST)
                .toList();
    }

    /** From 0 for the same word in another case to 1 for nothing in common. Holding the other word halves it. */
    public static double distance(String typed, String candidate) {
        String left = typed.toLowerCase(Locale.ROOT);
        String right = candidate.toLowerCase(Locale.ROOT);
        double edits = LevenshteinDistance.getDefaultInstance().apply(left, right);
        double share = edits / Math.max(1, Math.max(left.length(), right.length()));
        return left.contains(right) || right.contains(left) ? share / 2 : share;
    }
}
