package dev.tieout;

import dev.tieout.registry.Period;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Which figure of the registry a question asks for.
 *
 * @param metric the metric's name; null for a control given with the query
 * @param by dimensions, or one of day, week, month, quarter and year
 * @param where dimension to its values, as stored
 * @param versus the earlier period of a comparison
 */
public record Binding(
        @Nullable String metric,
        @Nullable Period period,
        List<String> by,
        Map<String, List<String>> where,
        @Nullable Ranking ranking,
        @Nullable Period versus) {

    /** The {@code top} highest or lowest rows of a breakdown. */
    public record Ranking(int top, boolean descending) {}

    /** A metric's one figure for a period. */
    public static Binding of(@Nullable String metric, @Nullable Period period) {
        return new Binding(metric, period, List.of(), Map.of(), null, null);
    }
}
