package dev.tieout.internal.gate;

import dev.tieout.internal.analysis.DataFacts;
import dev.tieout.internal.analysis.Timeline;
import dev.tieout.internal.control.Slicer;
import dev.tieout.internal.query.Walk;
import dev.tieout.internal.routing.Vocabulary;
import dev.tieout.internal.sql.Dialect;
import dev.tieout.registry.Dimension;
import dev.tieout.registry.Metric;
import dev.tieout.registry.Period;
import dev.tieout.registry.TableRules;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Answers the router's questions from one snapshot of the warehouse. */
final class WarehouseVocabulary implements Vocabulary {
    private final Snapshot snapshot;
    private final Map<String, List<Dimension>> dimensions = new HashMap<>();
    private final Map<Optional<String>, Optional<Period>> spans = new HashMap<>();

    WarehouseVocabulary(Snapshot snapshot) {
        this.snapshot = snapshot;
    }

    @Override
    public List<String> values(Dimension dimension) {
        return Slicer.valuesOf(dimension, snapshot.data()).orElse(List.of()).stream()
                .map(DataFacts::text)
                .toList();
    }

    @Override
    public List<Dimension> dimensionsOf(Metric metric) {
        return dimensions.computeIfAbsent(
                metric.name(),
                name -> snapshot.registry().dimensions().stream()
                        .filter(dimension -> Slicer.of(snapshot.control(metric), dimension, snapshot.data())
                                .isPresent())
                        .toList());
    }

    @Override
    public Optional<Period> span(@Nullable Metric metric) {
        return spans.computeIfAbsent(
                Optional.ofNullable(metric).map(Metric::name),
                name -> metric == null
                        ? snapshot.factSpan()
                        : snapshot.control(metric).timeline(snapshot.data()).flatMap(Timeline::span));
    }

    /** Only where the control keeps to them: a metric of refunds is not "delivered refunds". */
    @Override
    public List<String> countedStatuses(Metric metric) {
        if (Boolean.FALSE.equals(metric.requiresStatusFilter())) {
            return List.of();
        }
        return Walk.tables(snapshot.control(metric).query()).stream()
                .flatMap(table -> Stream.ofNullable(table.rules().status()))
                .map(TableRules.Status::counted)
                .filter(counted ->
                        counted.stream().allMatch(status -> metric.controlSql().contains(Dialect.quoteText(status))))
                .findFirst()
                .orElse(List.of());
    }

    @Override
    public boolean takesPeriod(Metric metric) {
        return snapshot.control(metric).takesPeriod();
    }

    @Override
    public boolean isCount(Metric metric) {
        return snapshot.control(metric).isCount()
                || (metric.currency().isEmpty()
                        && metric.unit() != null
                        && !metric.unit().equals("percent"));
    }
}
