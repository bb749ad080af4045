package dev.tieout.internal.question.cues;

import dev.tieout.registry.Metric;
import dev.tieout.text.Words;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * A metric's name or alias in a question, from word {@code start} up to word {@code end}.
 *
 * @param metrics more than one where the words are an alias of several
 */
public record MetricMention(List<Metric> metrics, int start, int end) {

    /** Every mention, from left to right. The longest wins, so "average order value" is not "orders". */
    public static List<MetricMention> in(Words question, List<Metric> metrics) {
        List<MetricMention> found = new ArrayList<>();
        for (Metric metric : metrics) {
            List<Words> names = Stream.concat(Stream.of(metric.name()), metric.aliases().stream())
                    .map(Words::of)
                    .toList();
            for (int start = 0; start < question.size(); start++) {
                for (Words name : names) {
                    if (question.has(name, start)) {
                        found.add(new MetricMention(List.of(metric), start, start + name.size()));
                    }
                }
            }
        }
        found.sort(Comparator.comparingInt(mention -> mention.start() - mention.end()));
        SortedMap<Integer, MetricMention> kept = new TreeMap<>();
        for (MetricMention mention : found) {
            MetricMention same = kept.get(mention.start());
            if (same != null && same.end() == mention.end()) {
                kept.put(mention.start(), same.and(mention));
            } else if (kept.values().stream().noneMatch(mention::overlaps)) {
                kept.put(mention.start(), mention);
            }
        }
        return List.copyOf(kept.values());
    }

    private boolean overlaps(MetricMention other) {
        return start < other.end() && other.start() < end;
    }

    private MetricMention and(MetricMention other) {
        return new MetricMention(
                Stream.concat(metrics.stream(), other.metrics().stream())
                        .distinct()
                        .toList(),
                start,
                end);
    }
}
