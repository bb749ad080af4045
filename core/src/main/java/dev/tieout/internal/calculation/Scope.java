package dev.tieout.internal.calculation;

import dev.tieout.Binding;
import dev.tieout.registry.Metric;
import dev.tieout.registry.Period;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The rows that count, and the dimensions that they are grouped by. */
record Scope(List<String> by, Map<String, List<String>> where, Map<String, List<String>> excluding) {
    /** The same over all values of these dimensions. */
    Scope over(Collection<String> dimensions) {
        return new Scope(
                by.stream().filter(name -> !dimensions.contains(name)).toList(),
                without(where, dimensions),
                without(excluding, dimensions));
    }

    private static Map<String, List<String>> without(Map<String, List<String>> values, Collection<String> dimensions) {
        Map<String, List<String>> rest = new TreeMap<>(values);
        rest.keySet().removeAll(dimensions);
        return rest;
    }

    Scope withBy(List<String> dimensions) {
        return new Scope(dimensions, where, excluding);
    }

    Scope keeping(String dimension, List<String> values) {
        Map<String, List<String>> kept = new TreeMap<>(where);
        kept.put(dimension, values);
        return new Scope(by, kept, excluding);
    }

    Scope leavingOut(Map<String, List<String>> values) {
        Map<String, List<String>> all = new TreeMap<>(excluding);
        all.putAll(values);
        return new Scope(by, where, all);
    }

    List<String> dimensions() {
        return Stream.of(by, where.keySet(), excluding.keySet())
                .flatMap(Collection::stream)
                .distinct()
                .toList();
    }

    Binding binding(Metric metric, @Nullable Period period) {
        return Binding.of(metric.name(), period).withBy(by).withWhere(where).withExcluding(excluding);
    }
}
