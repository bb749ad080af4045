package dev.tieout.internal.question.route;

import dev.tieout.registry.Dimension;
import dev.tieout.registry.Metric;
import dev.tieout.registry.Registry;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Which metrics have rows under a reading's filters. */
record MetricRows(Registry registry, Vocabulary vocabulary) {
    boolean hasRows(Candidate reading) {
        return hasRows(reading, any -> true);
    }

    /** Each value on its own: opex for "rent and hosting" would be the rent alone. */
    boolean hasRows(Candidate reading, Predicate<Dimension> tested) {
        Map<String, List<String>> where = kept(reading.slice(), tested);
        return reading.metrics().stream()
                .allMatch(name -> separately(where)
                        .allMatch(one ->
                                MetricKinds.named(registry, List.of(name)).anyMatch(metric -> hasRows(metric, one))));
    }

    boolean hasRows(Metric metric, Map<String, List<String>> where) {
        return vocabulary.reaches(metric, where) && !isOneSided(metric, where);
    }

    /** Whether the metric has rows under some value of each of the dimensions, as revenue may have no department. */
    boolean isSpreadOver(Metric metric, List<String> dimensions) {
        return dimensions.stream().allMatch(name -> {
            List<String> values = vocabulary.values(dimension(name));
            return values.isEmpty()
                    || Nodes.hasNodes(dimension(name))
                    || vocabulary.reaches(metric, Map.of(name, values));
        });
    }

    /** Under a revenue account there are no costs, so a profit would be that revenue and a margin 100%. */
    private boolean isOneSided(Metric metric, Map<String, List<String>> where) {
        List<Metric> all = registry.withInputs(metric);
        List<Metric> inputs =
                all.stream().filter(input -> input.formula() == null).toList();
        return inputs.size() > 1
                && where.keySet().stream().map(this::dimension).anyMatch(Nodes::isAccount)
                && all.stream()
                        .anyMatch(input -> String.valueOf(input.formula()).matches(".* [-/] .*"))
                && inputs.stream()
                                .filter(input -> vocabulary.hasRows(input, where))
                                .limit(2)
                                .count()
                        < 2;
    }

    Stream<Map<String, List<String>>> separately(Map<String, List<String>> where) {
        List<String> listed = where.keySet().stream()
                .filter(name -> Nodes.hasNodes(dimension(name)))
                .toList();
        return listed.isEmpty()
                ? Stream.of(where)
                : listed.stream()
                        .flatMap(name -> Nodes.branches(
                                        where.getOrDefault(name, List.of()), dimension(name), vocabulary)
                                .map(branch -> {
                                    Map<String, List<String>> one = new LinkedHashMap<>(where);
                                    one.put(name, branch);
                                    return one;
                                }));
    }

    Map<String, List<String>> kept(Slice slice, Predicate<Dimension> wanted) {
        Map<String, List<String>> where = new LinkedHashMap<>(slice.where());
        where.keySet().removeIf(name -> !wanted.test(dimension(name)));
        return where;
    }

    Dimension dimension(String name) {
        return NestedDimensions.dimension(registry, name);
    }
}
