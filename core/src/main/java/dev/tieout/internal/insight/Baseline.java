package dev.tieout.internal.insight;

import dev.tieout.Analysis.Point;
import dev.tieout.registry.Period;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Scores each period of a series against the usual periods before it. */
public final class Baseline {
    static final double THRESHOLD = 2.5;
    static final int FEWEST = 4;
    private static final int WINDOW = 8;
    private static final int NEW_LEVEL = 3;
    private static final double MAD_TO_DEVIATION = 1.4826;
    private static final double LEAST_SHARE = 0.02;
    private static final double BINARY_NOISE = 1e-9;

    private Baseline() {}

    /** One value for each period; null where a ratio has no rows, which is unusual once it has had some. */
    public static List<Point> score(List<Period> periods, List<@Nullable BigDecimal> values) {
        return score(periods, values, 0);
    }

    private static List<Point> score(List<Period> periods, List<@Nullable BigDecimal> values, double leastDeviation) {
        double floor = Math.max(
                leastDeviation,
                floor(values.stream()
                        .filter(Objects::nonNull)
                        .map(BigDecimal::doubleValue)
                        .toList()));
        List<Double> usual = new ArrayList<>();
        List<Double> run = new ArrayList<>();
        List<Point> points = new ArrayList<>();
        boolean hasNewLevel = false;
        for (int index = 0; index < periods.size(); index++) {
            BigDecimal value = values.get(index);
            List<Double> window = usual.subList(Math.max(0, usual.size() - WINDOW), usual.size());
            // A new level has only three periods, but to skip the next would let any fault in it pass.
            Point point = window.size() < (hasNewLevel ? NEW_LEVEL : FEWEST)
                    ? new Point(periods.get(index), value, null, null, false)
                    : against(periods.get(index), value, mean(window), THRESHOLD * Math.max(floor, deviation(window)));
            points.add(point);
            if (value != null && point.unusual()) {
                run.add(value.doubleValue());
            } else if (value != null) {
                usual.add(value.doubleValue());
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

    /** A balance carries all its past, so it is its steps that are scored: what is expected is the last close and a usual step. */
    static List<Point> scoreSteps(List<Period> periods, List<BigDecimal> closes) {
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
        for (Point step : score(periods.subList(1, periods.size()), steps, noise)) {
            BigDecimal opening = closes.get(points.size() - 1);
            BigDecimal expected = step.expected() == null ? null : opening.add(step.expected());
            points.add(new Point(step.period(), closes.get(points.size()), expected, step.margin(), step.unusual()));
        }
        return points;
    }

    private static Point against(Period period, @Nullable BigDecimal value, double mean, double margin) {
        // A flat series has no spread, and its last binary digits are no anomaly.
        boolean unusual =
                value == null || Math.abs(value.doubleValue() - mean) > Math.max(margin, BINARY_NOISE * Math.abs(mean));
        return new Point(period, value, BigDecimal.valueOf(mean), BigDecimal.valueOf(margin), unusual);
    }

    /** A few calm periods must not make ordinary noise look unusual, so the whole series sets a least spread. */
    private static double floor(List<Double> series) {
        if (series.size() < 2) {
            return 0;
        }
        List<Double> steps = IntStream.range(1, series.size())
                .mapToObj(index -> series.get(index) - series.get(index - 1))
                .toList();
        double middle = median(steps);
        double noise = MAD_TO_DEVIATION
                * median(steps.stream().map(step -> Math.abs(step - middle)).toList())
                / Math.sqrt(2);
        return Math.max(noise, LEAST_SHARE * deviation(series));
    }

    private static double mean(List<Double> values) {
        return values.stream().mapToDouble(Double::doubleValue).average().orElseThrow();
    }

    private static double deviation(List<Double> values) {
        double mean = mean(values);
        return Math.sqrt(values.stream()
                        .mapToDouble(value -> (value - mean) * (value - mean))
                        .sum()
                / (values.size() - 1));
    }

    private static double median(List<Double> values) {
        List<Double> sorted = values.stream().sorted().toList();
        return (sorted.get((sorted.size() - 1) / 2) + sorted.get(sorted.size() / 2)) / 2;
    }
}
