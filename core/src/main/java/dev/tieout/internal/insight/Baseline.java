package dev.tieout.internal.insight;

import dev.tieout.Analysis.Point;
import dev.tieout.registry.CalendarRules;
import dev.tieout.registry.Period;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Scores each period of a series against the usual periods before it, allowing for its trend and its seasons. */
public final class Baseline {
    static final double THRESHOLD = 3;
    static final int FEWEST = 4;
    private static final int WINDOW = 8;
    private static final int NEW_LEVEL = 3;
    private static final int FEWEST_FOR_A_TREND = 6;
    private static final double STEADY_TREND = 0.8;
    private static final double MAD_TO_DEVIATION = 1.4826;
    private static final double LEAST_SHARE = 0.02;
    private static final double SPORADIC = 0.25;
    private static final double BINARY_NOISE = 1e-9;

    /** A usual period's figure, without its season. */
    private record Usual(int index, double value) {}

    private Baseline() {}

    /** One value for each period; null where a ratio has no rows, which is unusual once it has had some. */
    public static List<Point> score(List<Period> periods, List<@Nullable BigDecimal> values, CalendarRules calendar) {
        return score(periods, values, calendar, 0);
    }

    private static List<Point> score(
            List<Period> periods, List<@Nullable BigDecimal> values, CalendarRules calendar, double leastDeviation) {
        double[] raw = values.stream()
                .mapToDouble(value -> value == null ? Double.NaN : value.doubleValue())
                .toArray();
        Seasons seasons = new Seasons(periods, raw, calendar);
        double floor = Math.max(leastDeviation, floor(raw, seasons));
        List<Usual> usual = new ArrayList<>();
        List<Usual> run = new ArrayList<>();
        List<Point> points = new ArrayList<>();
        boolean hasNewLevel = false;
        for (int index = 0; index < periods.size(); index++) {
            List<Usual> window = usual.subList(Math.max(0, usual.size() - WINDOW), usual.size());
            double plain = raw[index] - seasons.effect(index);
            Point point = new Point(periods.get(index), values.get(index), null, null, false);
            // A new level has only three periods, but to skip the next would let any fault in it pass.
            if (window.size() >= (hasNewLevel ? NEW_LEVEL : FEWEST)) {
                double[] carried = carriedTo(index, window, seasons.drift(index));
                double mean = DoubleStream.of(carried).average().orElseThrow();
                point = against(
                        point,
                        mean + seasons.effect(index),
                        THRESHOLD * seasons.gain(index) * Math.max(floor * seasons.growth(index), deviation(carried)));
                plain = mean + (plain - mean) / seasons.gain(index);
            }
            points.add(point);
            if (point.value() != null && point.unusual()) {
                run.add(new Usual(index, plain));
            } else if (point.value() != null) {
                usual.add(new Usual(index, plain));
                run.clear();
            }
            if (run.size() == NEW_LEVEL) {
                usual = new ArrayList<>(run);
                hasNewLevel = true;
                run.clear();
            }
        }
        return points;
    }

    /** The window's figures, each moved on to the period along their own trend if it is steady, and else the series'. */
    private static double[] carriedTo(int index, List<Usual> window, double drift) {
        double[] slopes = window.stream()
                .flatMapToDouble(one -> window.stream()
                        .filter(other -> other.index > one.index)
                        .mapToDouble(other -> (other.value - one.value) / (other.index - one.index)))
                .toArray();
        boolean isSteady = window.size() >= FEWEST_FOR_A_TREND
                && Math.abs(DoubleStream.of(slopes).map(Math::signum).sum()) >= STEADY_TREND * slopes.length;
        double slope = isSteady ? median(DoubleStream.of(slopes)) : drift;
        return window.stream()
                .mapToDouble(one -> one.value + slope * (index - one.index))
                .toArray();
    }

    /** A balance carries all its past, so it is its steps that are scored: what is expected is the last close and a usual step. */
    static List<Point> scoreSteps(List<Period> periods, List<BigDecimal> closes, CalendarRules calendar) {
        if (closes.isEmpty()) {
            return List.of();
        }
        List<@Nullable BigDecimal> steps = new ArrayList<>();
        IntStream.range(1, closes.size())
                .forEach(index -> steps.add(closes.get(index).subtract(closes.get(index - 1))));
        // Equal steps between large closes differ in their last binary digits.
        double noise = BINARY_NOISE
                * closes.stream()
                        .mapToDouble(close -> close.abs().doubleValue())
                        .max()
                        .orElseThrow();
        List<Point> points = new ArrayList<>(List.of(new Point(periods.get(0), closes.get(0), null, null, false)));
        for (Point step : score(periods.subList(1, periods.size()), steps, calendar, noise)) {
            BigDecimal opening = closes.get(points.size() - 1);
            BigDecimal expected = step.expected() == null ? null : opening.add(step.expected());
            points.add(new Point(step.period(), closes.get(points.size()), expected, step.margin(), step.unusual()));
        }
        return points;
    }

    private static Point against(Point point, double expected, double margin) {
        // A flat series has no spread, and its last binary digits are no anomaly.
        boolean unusual = point.value() == null
                || Math.abs(point.value().doubleValue() - expected)
                        > Math.max(margin, BINARY_NOISE * Math.abs(expected));
        return new Point(
                point.period(), point.value(), BigDecimal.valueOf(expected), BigDecimal.valueOf(margin), unusual);
    }

    /**
     * A few calm periods must not make ordinary noise look unusual, so the whole series sets a least spread. Where many
     * periods have nothing, an ordinary amount in the next is no surprise.
     */
    private static double floor(double[] raw, Seasons seasons) {
        double[] plain = IntStream.range(0, raw.length)
                .mapToDouble(index -> raw[index] - seasons.effect(index))
                .filter(value -> !Double.isNaN(value))
                .toArray();
        if (plain.length < 2) {
            return 0;
        }
        long returns = IntStream.range(1, raw.length)
                .filter(index -> raw[index - 1] == 0 && raw[index] != 0 && seasons.effect(index) == 0)
                .count();
        boolean isSporadic = returns >= NEW_LEVEL
                && DoubleStream.of(raw).filter(value -> value == 0).count() >= SPORADIC * raw.length;
        double ordinary = isSporadic
                ? median(DoubleStream.of(plain).filter(value -> value != 0).map(Math::abs))
                : 0;
        return Math.max(
                Math.max(Math.max(noise(plain), seasons.noise()), ordinary),
                (isSporadic ? 1 : LEAST_SHARE) * deviation(plain));
    }

    /** A series' deviation as its steps show it, which a trend or a few faults do not widen. */
    static double noise(double[] series) {
        return spread(IntStream.range(1, series.length)
                        .mapToDouble(index -> series[index] - series[index - 1])
                        .toArray())
                / Math.sqrt(2);
    }

    static double spread(double[] values) {
        double middle = median(DoubleStream.of(values));
        return MAD_TO_DEVIATION * median(DoubleStream.of(values).map(value -> Math.abs(value - middle)));
    }

    private static double deviation(double[] values) {
        double mean = DoubleStream.of(values).average().orElseThrow();
        return Math.sqrt(DoubleStream.of(values)
                        .map(value -> (value - mean) * (value - mean))
                        .sum()
                / (values.length - 1));
    }

    /** Zero for no values. */
    static double median(DoubleStream values) {
        double[] sorted = values.sorted().toArray();
        return sorted.length == 0 ? 0 : (sorted[(sorted.length - 1) / 2] + sorted[sorted.length / 2]) / 2;
    }
}
