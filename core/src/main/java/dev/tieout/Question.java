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
 * @param metric the name or alias of a metric or a statement
 * @param period such as 2025, 2026-Q1, 2025-11 or 2025-11-01..2025-11-15; with a metric, also several with commas between
 * @param by dimensions, or one of day, week, month, quarter and year
 * @param where dimension to the values to keep
 * @param controlSql a control that stands in for a metric
 * @param excluding dimension to the values to leave out
 * @param calculation what to work out from the figures
 * @param versus a period to give the growth from
 */
public record Question(
        String text,
        @Nullable String metric,
        @Nullable String period,
        List<String> by,
        Map<String, List<String>> where,
        @Nullable String controlSql,
        Map<String, List<String>> excluding,
        Calculation calculation,
        @Nullable String versus) {

    /** A question that leaves nothing out, and asks for no calculation. */
    public Question(
            String text,
            @Nullable String metric,
            @Nullable String period,
            List<String> by,
            Map<String, List<String>> where,
            @Nullable String controlSql) {
        this(text, metric, period, by, where, controlSql, Map.of(), Calculation.NONE, null);
    }

    /** A question that nothing binds but its words. */
    public static Question of(String text) {
        return new Question(text, null, null, List.of(), Map.of(), null);
    }

    /** The same binding, with other words. */
    public Question withText(String words) {
        return new Question(words, metric, period, by, where, controlSql, excluding, calculation, versus);
    }

    /** Binds it to the metric or statement with this name or alias, whatever its words say. */
    public Question withMetric(@Nullable String name) {
        return new Question(text, name, period, by, where, controlSql, excluding, calculation, versus);
    }

    /** Binds it to a period, in a form that {@link dev.tieout.registry.Period#parse} reads. */
    public Question withPeriod(@Nullable String when) {
        return new Question(text, metric, when, by, where, controlSql, excluding, calculation, versus);
    }

    /** Breaks the figure down by one more dimension or unit of time. */
    public Question by(String dimension) {
        return new Question(
                text, metric, period, plus(by, dimension), where, controlSql, excluding, calculation, versus);
    }

    /** Keeps the rows with this value. Several values of one dimension are alternatives. */
    public Question where(String dimension, String value) {
        return new Question(
                text, metric, period, by, plus(where, dimension, value), controlSql, excluding, calculation, versus);
    }

    /** Leaves out the rows with this value. */
    public Question excluding(String dimension, String value) {
        return new Question(
                text, metric, period, by, where, controlSql, plus(excluding, dimension, value), calculation, versus);
    }

    /** Asks for a comparison with a plan, a growth, a share or another calculation. */
    public Question withCalculation(Calculation other) {
        return new Question(text, metric, period, by, where, controlSql, excluding, other, versus);
    }

    /** Asks for the growth from another period, in a form that {@link #withPeriod} takes. */
    public Question withVersus(@Nullable String earlier) {
        return new Question(text, metric, period, by, where, controlSql, excluding, calculation, earlier);
    }

    /** Binds it to a control of your own, in place of a metric's. */
    public Question withControlSql(@Nullable String sql) {
        return new Question(text, metric, period, by, where, sql, excluding, calculation, versus);
    }

    private static Map<String, List<String>> plus(Map<String, List<String>> values, String dimension, String value) {
        Map<String, List<String>> more = new TreeMap<>(values);
        more.put(dimension, plus(values.getOrDefault(dimension, List.of()), value));
        return Collections.unmodifiableMap(more);
    }

    private static List<String> plus(List<String> list, String item) {
        return Stream.concat(list.stream(), Stream.of(item)).distinct().toList();
    }
}
