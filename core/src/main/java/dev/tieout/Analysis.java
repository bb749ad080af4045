package dev.tieout;

import dev.tieout.registry.Metric;
import dev.tieout.registry.Period;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Arithmetic over slices of controls. No model takes part, so it carries the controls' label.
 *
 * @param finding the label, the finding in words and its caveats, over the slice that it chiefly rests on
 * @param slices every other slice that was used; record these with the finding, and the analysis replays
 * @param explanation why a metric moved; in a briefing, the first metric
 * @param movements each group's growth, fastest first; in a briefing, each metric's week
 * @param period for anomalies, the period that was asked about; the series reach further
 */
public record Analysis(
        Kind kind,
        Answer finding,
        List<Answer> slices,
        @Nullable Explanation explanation,
        List<Movement> movements,
        List<Series> series,
        List<Anomaly> anomalies,
        @Nullable Period period) {

    /** An analysis that names no period of its own. */
    public Analysis(
            Kind kind,
            Answer finding,
            List<Answer> slices,
            @Nullable Explanation explanation,
            List<Movement> movements,
            List<Series> series,
            List<Anomaly> anomalies) {
        this(kind, finding, slices, explanation, movements, series, anomalies, null);
    }

    /** The same analysis, with another answer as its finding. */
    public Analysis withFinding(Answer other) {
        return new Analysis(kind, other, slices, explanation, movements, series, anomalies, period);
    }

    /** What was asked for. */
    public enum Kind {
        EXPLANATION,
        ANOMALIES,
        GROWTH,
        BRIEFING
    }

    /**
     * A metric in two periods.
     *
     * @param splits the change by each dimension, the one whose few groups explain most first
     * @param plan for a variance, the plan that stands as each figure before; {@code versus} is then the period itself
     */
    public record Explanation(
            Period period,
            Period versus,
            Movement whole,
            List<Split> splits,
            @Nullable String plan) {
        /** A change between two periods. */
        public Explanation(Period period, Period versus, Movement whole, List<Split> splits) {
            this(period, versus, whole, splits, null);
        }
    }

    /**
     * A change by one dimension. Volume, mix and rate add up to it, and are null where they cannot be told.
     *
     * @param contributors largest first
     */
    public record Split(
            String dimension,
            @Nullable BigDecimal volume,
            @Nullable BigDecimal mix,
            @Nullable BigDecimal rate,
            List<Movement> contributors) {}

    /**
     * A figure before and after.
     *
     * @param slice a group's name; empty for the whole
     * @param change for a group of a ratio, its share of the whole's change; else after less before
     * @param average in a briefing, the mean of the four weeks before
     */
    public record Movement(
            Metric metric,
            String slice,
            @Nullable BigDecimal before,
            @Nullable BigDecimal after,
            BigDecimal change,
            @Nullable BigDecimal average) {
        /** The change as a percentage, which only a positive base has. */
        public Optional<BigDecimal> percent() {
            return before == null || after == null || before.signum() <= 0
                    ? Optional.empty()
                    : Optional.of(after.subtract(before).movePointRight(2).divide(before, MathContext.DECIMAL64));
        }
    }

    /** One slice of a metric over time. */
    public record Series(Metric metric, String slice, List<Point> points) {}

    /**
     * One period of a series.
     *
     * @param value null for a ratio with no rows
     * @param expected null until four periods have gone before
     * @param margin how far from the expected value is still usual
     */
    public record Point(
            Period period,
            @Nullable BigDecimal value,
            @Nullable BigDecimal expected,
            @Nullable BigDecimal margin,
            boolean unusual) {}

    /**
     * An unusual period.
     *
     * @param score how many deviations it lies from what was expected; null where it has no value
     * @param cause the split that best accounts for its change from the last usual period
     */
    public record Anomaly(
            Metric metric,
            String slice,
            Point point,
            @Nullable BigDecimal score,
            String sentence,
            @Nullable Split cause) {}
}
