package dev.tieout.registry.internal;

import dev.tieout.registry.BadInputException;
import dev.tieout.registry.Metric;
import dev.tieout.registry.yaml.Mistakes;
import dev.tieout.registry.yaml.NameKeys;
import dev.tieout.registry.yaml.Nearest;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds a metric by what a user typed. */
public final class MetricLookup {
    private MetricLookup() {}

    /** A name wins over another metric's alias, so that every metric can be asked for. */
    public static Metric find(List<Metric> metrics, String typed) {
        String word = typed.strip();
        String key = NameKeys.key(word);
        List<Metric> found = metrics.stream()
                .filter(metric -> NameKeys.key(metric.name()).equals(key))
                .toList();
        if (found.isEmpty()) {
            found = metrics.stream()
                    .filter(metric ->
                            metric.aliases().stream().map(NameKeys::key).anyMatch(key::equals))
                    .toList();
        }
        if (found.isEmpty()) {
            // A sheet or a person writes a space where the name has an underscore.
            found = metrics.stream()
                    .filter(metric ->
                            NameKeys.key(metric.name().replace('_', ' ')).equals(key))
                    .toList();
        }
        if (found.size() == 1) {
            return found.get(0);
        }
        if (found.size() > 1) {
            throw new BadInputException(Mistakes.quote(word) + " is ambiguous: it is an alias of "
                    + names(found.stream(), " and ") + ". Use the name of the one that you mean.");
        }
        Stream<Metric> nearest = metrics.stream()
                .sorted(Comparator.comparingDouble(metric -> distance(word, metric)))
                .limit(3);
        throw new BadInputException("The registry has no metric named " + Mistakes.quote(word) + ". "
                + (metrics.isEmpty() ? "It has no metrics at all." : "Did you mean " + names(nearest, " or ") + "?"));
    }

    private static double distance(String typed, Metric metric) {
        return metric.aliases().stream()
                .mapToDouble(alias -> Nearest.distance(typed, alias))
                .reduce(Nearest.distance(typed, metric.name()), Math::min);
    }

    private static String names(Stream<Metric> metrics, String separator) {
        return metrics.map(metric -> Mistakes.quote(metric.name())).collect(Collectors.joining(separator));
    }
}
