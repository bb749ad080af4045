package dev.tieout;

import org.jspecify.annotations.Nullable;

/**
 * What is asked, and any binding that the asker gives it. Start from {@link #of} and add to it.
 *
 * @param text the question in words; may be empty where a binding says it all
 * @param period such as 2025, 2026-Q1, 2025-11 or 2025-11-01..2025-11-15
 * @param controlSql a control that stands in for a metric
 */
public record Question(
        String text,
        @Nullable String metric,
        @Nullable String period,
        @Nullable String controlSql) {

    public static Question of(String text) {
        return new Question(text, null, null, null);
    }

    public Question withMetric(@Nullable String name) {
        return new Question(text, name, period, controlSql);
    }

    public Question withPeriod(@Nullable String when) {
        return new Question(text, metric, when, controlSql);
    }

    public Question withControlSql(@Nullable String sql) {
        return new Question(text, metric, period, sql);
    }
}
