package dev.tieout.internal.question.route;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The parts of a binding that the asker gives outright, as typed.
 *
 * @param period in a form that {@link Period#parse} reads
 */
public record Flags(
        @Nullable String metric, @Nullable String period, List<String> by, Map<String, List<String>> where) {
    public static final Flags NONE = new Flags(null, null, List.of(), Map.of());
}
