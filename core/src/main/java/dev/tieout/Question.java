package dev.tieout;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What is asked, and any binding that the asker gives it. Start from {@link #of} and add to it.
 *
 * @param text the question in words; may be empty where a binding says it all
 * @param period such as 2025, 2026-Q1, 2025-11 or 2025-11-01..2025-11-15
 * @param by dimensions, or one of day, week, month, quarter and year
 * @param where dimension to the values to keep
 * @param controlSql a control that stands in for a metric
 */
public record Question(
        String text,
        @Nullable String metric,
        @Nullable String period,
        List<String> by,
        Map<String, List<String>> where,
        @Nullable String controlSql) {

    /** A question that nothing binds but its words. */
    public static Question of(String text) {
        return new Question(text, null, null, List.of(), Map.of(), null);
    }

    /** Binds it to the metric with this name or alias, whatever its words say. */
    public Question withMetric(@Nullable String name) {
        return new Question(text, name, period, by, where, controlSql);
    }

    /** Binds it to a period, in a form that {@link dev.tieout.registry.Period#parse} reads. */
    public Question withPeriod(@Nullable String when) {
        return new Question(text, metric, when, by, where, controlSql);
    }

    /** Breaks the figure down by one more dimension or unit of time. */
    public Question by(String dimension) {
        return new Question(text, metric, period, plus(by, dimension), where, controlSql);
    }

    /** Keeps the rows with this value. Several values of one dimension are alternatives. */
    public Question where(String dimension, String value) {
        Map<String, List<String>> more = new TreeMap<>(where);
        more.put(dimension, plus(where.getOrDefault(dimension, List.of()), value));
        return new Question(text, metric, period, by, Collections.unmodifiableMap(more), controlSql);
    }

    /** Binds it to a control of your own, in place of a metric's. */
    public Question withControlSql(@Nullable String sql) {
        return new Question(text, metric, period, by, where, sql);
    }

    private static List<String> plus(List<String> list, String item) {
        return Stream.concat(list.stream(), Stream.of(item)).distinct().toList();
    }
}
