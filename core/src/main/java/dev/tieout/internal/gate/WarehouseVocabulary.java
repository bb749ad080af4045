package dev.tieout.internal.gate;

import dev.tieout.Binding;
import dev.tieout.internal.control.ControlQuery;
import dev.tieout.internal.control.ControlRun;
import dev.tieout.internal.control.DimensionTree;
import dev.tieout.internal.control.Slicer;
import dev.tieout.internal.control.UndeclaredTree;
import dev.tieout.internal.question.route.Vocabulary;
import dev.tieout.internal.sql.facts.DataFacts;
import dev.tieout.internal.sql.model.Walk;
import dev.tieout.internal.sql.syntax.Dialect;
import dev.tieout.internal.warehouse.Table;
import dev.tieout.periods.PeriodOverlap;
import dev.tieout.periods.TimeBucket;
import dev.tieout.registry.Dimension;
import dev.tieout.registry.Metric;
import dev.tieout.registry.Period;
import dev.tieout.registry.TableRules;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Answers the router's questions from one snapshot of the warehouse. */
final class WarehouseVocabulary implements Vocabulary {
    private final Snapshot snapshot;
    private final Map<String, List<Dimension>> dimensions = new HashMap<>();
    private final Map<Optional<String>, Optional<Period>> spans = new HashMap<>();
    private String question = "";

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
    public List<String> find(Dimension dimension, List<String> phrases) {
        Table table = snapshot.catalog().find(dimension.column().table()).orElse(null);
        int column = table == null ? -1 : table.indexOf(dimension.column().column());
        if (table == null || column < 0 || table.isSensitive(column) || phrases.isEmpty()) {
            return List.of();
        }
        Map<String, String> parameters = new LinkedHashMap<>();
        // SQLite's LOWER knows only ASCII, so each phrase is tried in the cases that names are stored in.
        phrases.stream()
                .flatMap(phrase -> Stream.of(phrase, phrase.toLowerCase(Locale.ROOT), phrase.toUpperCase(Locale.ROOT)))
                .distinct()
                .forEach(phrase -> parameters.put("phrase" + parameters.size(), phrase));
        String list =
                parameters.keySet().stream().map(name -> "LOWER(:" + name + ")").collect(Collectors.joining(", "));
        return new DataFacts(snapshot.catalog(), parameters)
                        .rows("SELECT DISTINCT " + table.sql(column) + " FROM " + table.sqlName() + " WHERE LOWER(CAST("
                                + table.sql(column) + " AS VARCHAR)) IN (" + list + ") ORDER BY 1")
                        .values()
                        .stream()
                        .map(row -> DataFacts.text(row.get(0)))
                        .toList();
    }

    @Override
    public Map<String, List<String>> paths(Dimension dimension) {
        Map<String, List<String>> paths = new LinkedHashMap<>();
        boolean sensitive = snapshot.catalog()
                .find(dimension.column().table())
                .filter(table ->
                        table.isSensitive(table.indexOf(dimension.column().column())))
                .isPresent();
        if (!sensitive) {
            DimensionTree.of(dimension, snapshot.data())
                    .or(() -> UndeclaredTree.of(dimension, snapshot.data()))
                    .stream()
                    .flatMap(tree -> tree.nodes().stream())
                    // A name that is itself a path already holds those above it.
                    .forEach(node -> paths.put(
                            node.label(), List.of((node.name().contains(":") ? node.name() : node.path()).split(":"))));
        }
        return paths;
    }

    /** The latest months are tried first, since most rows that there ever are recur in them. */
    @Override
    public boolean hasRows(Metric metric, Map<String, List<String>> where) {
        Optional<Period> all = takesPeriod(metric) ? span(metric) : Optional.empty();
        if (all.isEmpty()) {
            return takesPeriod(metric) || hasRows(metric, where, null);
        }
        Period span = all.get();
        Period latest = new Period(span.lastDay().withDayOfMonth(1), span.end());
        return hasRows(metric, where, latest) || hasRows(metric, where, span);
    }

    private boolean hasRows(Metric metric, Map<String, List<String>> where, @Nullable Period period) {
        return snapshot.controls(metric).stream().anyMatch(control -> {
            Metric own = Objects.requireNonNull(control.metric());
            Binding binding = Binding.of(own.name(), period).withWhere(where);
            return !snapshot.asControl(
                    own, new ControlRun(control, binding, snapshot.registry(), snapshot.data())::foundNothing);
        });
    }

    @Override
    public boolean agree(Metric one, Metric other, Map<String, List<String>> where) {
        Optional<Period> both = span(one).flatMap(own -> span(other).map(days -> PeriodOverlap.hull(own, days)));
        return both.isPresent()
                && one.kind() == other.kind()
                && Objects.equals(one.unit(), other.unit())
                && Stream.of(one, other).allMatch(metric -> metric.formula() == null && takesPeriod(metric))
                && byMonth(one, where, both.get()).equals(byMonth(other, where, both.get()));
    }

    private List<List<@Nullable Object>> byMonth(Metric metric, Map<String, List<String>> where, Period period) {
        Binding binding = Binding.of(metric.name(), period).withWhere(where).withBy(List.of(TimeBucket.MONTH.word()));
        ControlRun run = new ControlRun(snapshot.control(metric), binding, snapshot.registry(), snapshot.data());
        return snapshot.asControl(metric, run::shown).values();
    }

    /** The days of the metrics that questions have been about so far. */
    Optional<Period> knownSpan() {
        return spans.values().stream().flatMap(Optional::stream).reduce(PeriodOverlap::hull);
    }

    @Override
    public Map<String, String> parents(Dimension inner, Dimension outer) {
        Optional<Table> shared = snapshot.catalog().find(inner.column().table());
        if (!shared.equals(snapshot.catalog().find(outer.column().table()))
                || values(inner).isEmpty()
                || values(outer).isEmpty()) {
            return Map.of();
        }
        Table table = shared.orElseThrow();
        String child = table.sql(table.indexOf(inner.column().column()));
        String parent = table.sql(table.indexOf(outer.column().column()));
        Map<String, String> parents = new HashMap<>();
        for (List<@Nullable Object> pair : snapshot.data()
                .rows("SELECT DISTINCT " + child + ", " + parent + " FROM " + table.sqlName() + " WHERE " + child
                        + " IS NOT NULL")
                .values()) {
            if (parents.put(DataFacts.text(pair.get(0)), DataFacts.text(pair.get(1))) != null) {
                return Map.of();
            }
        }
        // A column that holds one value throughout is no level above another.
        return Set.copyOf(parents.values()).size() > 1 ? parents : Map.of();
    }

    @Override
    public List<Dimension> dimensionsOf(Metric metric) {
        return dimensions.computeIfAbsent(
                metric.name(),
                name -> snapshot.registry().dimensions().stream()
                        .filter(dimension -> snapshot.registry().withInputs(metric).stream()
                                        .allMatch(input -> input.dimensions() == null
                                                || input.dimensions().contains(dimension.name()))
                                && snapshot.controls(metric).stream()
                                        .allMatch(control -> Slicer.of(control, dimension, snapshot.data())
                                                .isPresent()))
                        .toList());
    }

    @Override
    public Optional<Period> span(@Nullable Metric metric) {
        return metric != null || !snapshot.hasManyTables()
                ? ownSpan(metric)
                : snapshot.span(QuestionTables.namedIn(
                                question, snapshot.catalog().described(), snapshot))
                        .or(() -> ownSpan(null));
    }

    /** Among many tables, the data's span is that of the tables that this question names. */
    void reading(String text) {
        question = text;
    }

    /** A metric's days, or with null those of all tables. */
    Optional<Period> ownSpan(@Nullable Metric metric) {
        return spans.computeIfAbsent(
                Optional.ofNullable(metric).map(Metric::name),
                name -> metric == null ? snapshot.factSpan() : Coverage.span(snapshot.timelines(metric)));
    }

    /** Only where the control keeps to them: a metric of refunds is not "delivered refunds". */
    @Override
    public List<String> countedStatuses(Metric metric) {
        if (metric.formula() != null || Boolean.FALSE.equals(metric.requiresStatusFilter())) {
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
        return snapshot.controls(metric).stream().anyMatch(ControlQuery::takesPeriod);
    }

    @Override
    public boolean readsOneDate(Metric metric) {
        return snapshot.controls(metric).stream().allMatch(control -> control.readsOneDate(snapshot.data()));
    }

    @Override
    public boolean isCount(Metric metric) {
        return (metric.formula() == null && snapshot.control(metric).isCount())
                || (metric.currency().isEmpty()
                        && metric.unit() != null
                        && !metric.unit().equals("percent"));
    }
}
