package dev.tieout;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What is worked out from a metric's figures. Start from {@link #NONE} and add to it. The parts combine, and apply in
 * the order that they are listed: the first four make the figure, and the last three compare it with another.
 *
 * @param balance null for a flow, and for a balance at the period's end
 * @param averagePer day, week, month, quarter or year
 * @param percentOf the name of the metric that the figure is a percentage of
 * @param shareOf dimensions or a unit of time, from the binding's {@code by}, {@code where} or {@code excluding}: the
 *     figure is a percentage of the total over all their values, or with {@code percentOf} of that metric's total
 * @param contrast a dimension with two values in the binding's {@code where}: the first is set against the second
 * @param whole values that the divisor of a share or a percentage is kept to, in place of the binding's own
 * @param less the name of a metric that is taken from the binding's, before any other part applies
 */
public record Calculation(
        @Nullable Balance balance,
        @Nullable String averagePer,
        @Nullable String percentOf,
        List<String> shareOf,
        @Nullable Plan plan,
        @Nullable Growth growth,
        @Nullable String contrast,
        Map<String, List<String>> whole,
        @Nullable String less) {

    /** The metric's figures as they are. */
    public static final Calculation NONE =
            new Calculation(null, null, null, List.of(), null, null, null, Map.of(), null);

    /** A balance before the period's first day, or its change over the period, shown with the opening and closing. */
    public enum Balance {
        OPENING,
        CHANGE
    }

    /**
     * A budget or forecast.
     *
     * @param name a key of the metric's {@code plans}, or of its inputs'
     * @param alone whether only the plan is asked for, and not the actual and the variance
     * @param against another plan to compare with: a forecast alone against the budget, or the actual against both
     */
    public record Plan(String name, boolean alone, @Nullable String against) {
        /** One plan. */
        public Plan(String name, boolean alone) {
            this(name, alone, null);
        }

        /** The plans that a variance is taken from. */
        public List<String> bases() {
            return Stream.concat(alone ? Stream.empty() : Stream.of(name), Stream.ofNullable(against))
                    .toList();
        }
    }

    /** What each row's figure is compared with: the binding's {@code versus}, the period before, or a year earlier. */
    public enum Growth {
        VERSUS,
        PREVIOUS_PERIOD,
        PREVIOUS_YEAR
    }

    /** Takes a balance's opening or change. */
    public Calculation withBalance(@Nullable Balance part) {
        return new Calculation(part, averagePer, percentOf, shareOf, plan, growth, contrast, whole, less);
    }

    /** Takes the average for each of these units of time. */
    public Calculation withAveragePer(@Nullable String unit) {
        return new Calculation(balance, unit, percentOf, shareOf, plan, growth, contrast, whole, less);
    }

    /** Takes the figure as a percentage of another metric's. */
    public Calculation withPercentOf(@Nullable String metric) {
        return new Calculation(balance, averagePer, metric, shareOf, plan, growth, contrast, whole, less);
    }

    /** Takes the figure as a percentage of the total over these dimensions. */
    public Calculation withShareOf(List<String> dimensions) {
        return new Calculation(balance, averagePer, percentOf, dimensions, plan, growth, contrast, whole, less);
    }

    /** Keeps the divisor of a share or a percentage to these values. */
    public Calculation withWhole(Map<String, List<String>> values) {
        return new Calculation(
                balance, averagePer, percentOf, shareOf, plan, growth, contrast, Map.copyOf(values), less);
    }

    /** Takes another metric's figure from this one's. */
    public Calculation withLess(@Nullable String metric) {
        return new Calculation(balance, averagePer, percentOf, shareOf, plan, growth, contrast, whole, metric);
    }

    /** Compares with a plan, or takes the plan alone. */
    public Calculation withPlan(@Nullable Plan other) {
        return new Calculation(balance, averagePer, percentOf, shareOf, other, growth, contrast, whole, less);
    }

    /** Compares with an earlier period. */
    public Calculation withGrowth(@Nullable Growth since) {
        return new Calculation(balance, averagePer, percentOf, shareOf, plan, since, contrast, whole, less);
    }

    /** Compares one value of this dimension with another. */
    public Calculation withContrast(@Nullable String dimension) {
        return new Calculation(balance, averagePer, percentOf, shareOf, plan, growth, dimension, whole, less);
    }
}
