package dev.tieout.text;

import dev.tieout.Analysis.Movement;
import dev.tieout.registry.Metric;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** The words and figures that findings are made of. */
public final class Phrases {
    private Phrases() {}

    public static String name(Metric metric) {
        return Prose.name(metric.name());
    }

    /** The metric with its filters, to start a sentence. */
    public static String subject(Metric metric, Map<String, List<String>> where) {
        String slice = new TreeMap<>(where)
                .entrySet().stream()
                        .map(filter -> Prose.name(filter.getKey()) + " " + Prose.list(filter.getValue(), "or"))
                        .collect(Collectors.joining("; "));
        return Prose.capitalised(name(metric)) + (slice.isEmpty() ? "" : " (" + slice + ")");
    }

    /** A ratio has no figure in either case, and its result does not tell which. */
    public static String hasNoRows(boolean isRatio) {
        return " has no rows" + (isRatio ? ", or divides by zero," : "");
    }

    public static BigDecimal rounded(BigDecimal value, Metric metric) {
        return Figures.rounded(value, metric);
    }

    /** A group that came or went still moves a ratio, but a whole with no figure in one period has no change. */
    public static boolean hasChange(Movement movement) {
        return !movement.slice().isEmpty() || (movement.before() != null && movement.after() != null);
    }

    /** A change with its sign. That of a percentage is in points. */
    public static String signed(BigDecimal change, Metric metric) {
        return (rounded(change, metric).signum() < 0 ? "-" : "+") + size(change, metric);
    }

    public static String size(BigDecimal change, Metric metric) {
        return Figures.inTable(rounded(change, metric).abs(), metric).replace("%", " points");
    }

    public static String percent(Movement movement) {
        return movement.percent()
                .map(percent -> percent.setScale(1, RoundingMode.HALF_UP))
                .map(percent -> (percent.signum() < 0 ? "-" : "+") + Figures.percent(percent.abs()))
                .orElse("");
    }
}
