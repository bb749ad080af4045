package dev.tieout.internal.calculation;

import dev.tieout.Binding;
import dev.tieout.Verdict;
import dev.tieout.internal.control.Allocation;
import dev.tieout.internal.control.PeriodLabel;
import dev.tieout.periods.PeriodOverlap;
import dev.tieout.periods.TimeBucket;
import dev.tieout.registry.BadInputException;
import dev.tieout.registry.CalendarRules;
import dev.tieout.registry.Formula;
import dev.tieout.registry.Metric;
import dev.tieout.registry.Period;
import dev.tieout.text.Prose;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Fetches the figures that one calculation is made from, and keeps the verdict on each. */
final class PlainFigures {
    private static final int SHORTEST_MONTH = 28;

    private final Controls controls;
    private final Map<Binding, Verdict> verdicts = new LinkedHashMap<>();
    private final Set<String> gaps = new LinkedHashSet<>();
    private final Map<List<Object>, Allocation> allocations = new LinkedHashMap<>();

    PlainFigures(Controls controls) {
        this.controls = controls;
    }

    /** Those whose figures were used. */
    List<Verdict> verdicts() {
        return verdicts.values().stream()
                .filter(verdict -> verdict.label().passed())
                .toList();
    }

    /** Why some figures are missing. */
    Set<String> gaps() {
        return gaps;
    }

    List<Allocation> allocations() {
        return List.copyOf(allocations.values());
    }

    /** Takes note of arithmetic on figures that were fetched, to see whether each input lies under the values that slice it. */
    void joined(Formula formula, Metric metric) {
        verdicts.keySet().stream()
                .filter(own -> formula.inputs().get(0).equals(own.metric())
                        && formula.inputs().stream()
                                .map(name -> verdicts.get(own.withMetric(name)))
                                .allMatch(verdict ->
                                        verdict != null && verdict.label().passed()))
                .forEach(own -> allocations.computeIfAbsent(
                        List.of(formula, own), any -> controls.allocation(formula, metric, own)));
    }

    Grid of(Metric metric, Scope scope, List<Slot> slots) {
        for (String dimension : scope.dimensions()) {
            if (!controls.canSlice(metric, dimension)) {
                gaps.add(Prose.heading(metric.name()) + " cannot be sliced by " + dimension + ".");
                return Grid.blank(slots.size());
            }
        }
        Map<Period, Map<List<@Nullable Object>, @Nullable BigDecimal>> series = series(metric, scope, slots);
        if (series.isEmpty() && slots.size() > 1) {
            List<Binding> each = slots.stream()
                    .map(slot -> scope.binding(metric, slot.period()))
                    .toList();
            controls.together(each, () -> each.stream().map(this::verdict).toList());
        }
        List<@Nullable Map<List<@Nullable Object>, @Nullable BigDecimal>> figures = new ArrayList<>();
        List<Set<List<@Nullable Object>>> groups = new ArrayList<>();
        for (Slot slot : slots) {
            Map<List<@Nullable Object>, @Nullable BigDecimal> own = series.isEmpty()
                    ? rows(metric, scope.binding(metric, slot.period()))
                            .map(rows -> byGroup(rows, 0, scope))
                            .orElse(null)
                    : holds(metric, slot.days()) ? series.get(slot.days()) : null;
            figures.add(own);
            groups.add(own == null ? Set.of() : own.keySet());
        }
        BigDecimal ofNoRows = controls.shape(metric).ofNoRows();
        return new Grid(groups, (slot, group) -> {
            Map<List<@Nullable Object>, @Nullable BigDecimal> own = figures.get(slot);
            return own == null ? null : own.containsKey(group) ? own.get(group) : ofNoRows;
        });
    }

    /** Consecutive days, weeks, months, quarters or years come from one breakdown by time. Else there are none. */
    private Map<Period, Map<List<@Nullable Object>, @Nullable BigDecimal>> series(
            Metric metric, Scope scope, List<Slot> slots) {
        CalendarRules calendar = controls.registry().calendar();
        List<Period> periods = slots.stream()
                .flatMap(slot -> Stream.ofNullable(slot.period()))
                .distinct()
                .toList();
        Map<Period, Map<List<@Nullable Object>, @Nullable BigDecimal>> series = new HashMap<>();
        if (periods.size() < 2) {
            return series;
        }
        Period all = periods.stream().reduce(periods.get(0), PeriodOverlap::hull);
        Stream.of(TimeBucket.values())
                .sorted(Comparator.reverseOrder())
                .filter(bucket ->
                        TimeBucket.in(bucket.word(), controls.registry()).isPresent())
                .filter(bucket -> bucket.within(all, calendar).equals(periods))
                .findFirst()
                .map(bucket -> Stream.concat(Stream.of(bucket.word()), scope.by().stream())
                        .toList())
                .map(by -> verdict(scope.withBy(by).binding(metric, all)))
                .filter(verdict -> verdict.label().passed())
                .ifPresent(verdict -> {
                    Map<String, List<List<@Nullable Object>>> rows = verdict.rows().values().stream()
                            .collect(Collectors.groupingBy(row -> String.valueOf(row.get(0))));
                    periods.forEach(period -> series.put(
                            period, byGroup(rows.getOrDefault(PeriodLabel.of(period, calendar), List.of()), 1, scope)));
                });
        return series;
    }

    /** A day or a week with no rows has a figure, but a month with none was never loaded. */
    private boolean holds(Metric metric, Period period) {
        if (PeriodOverlap.days(period) < SHORTEST_MONTH && share(metric, period) > 0) {
            return true;
        }
        Optional<String> gap = controls.whyNoFigure(metric, period);
        gap.ifPresent(reason -> gaps.add(lacks(metric, reason)));
        return gap.isEmpty();
    }

    private Optional<List<List<@Nullable Object>>> rows(Metric metric, Binding binding) {
        Verdict verdict = verdict(binding);
        if (!verdict.label().passed()) {
            gaps.add(lacks(metric, verdict.feedback()));
            return Optional.empty();
        }
        if (binding.by().isEmpty()
                && verdict.figure().isEmpty()
                && verdict.rows().values().stream().flatMap(List::stream).anyMatch(Objects::nonNull)) {
            throw new BadInputException("The control of " + metric.name()
                    + " does not give one figure, so nothing can be worked out from it.");
        }
        return Optional.of(verdict.rows().values());
    }

    private static String lacks(Metric metric, String reason) {
        return reason.replaceFirst(
                "^The data covers", Matcher.quoteReplacement("The data of " + Prose.name(metric.name()) + " covers"));
    }

    private Verdict verdict(Binding binding) {
        return verdicts.computeIfAbsent(binding, controls::verdict);
    }

    private static Map<List<@Nullable Object>, @Nullable BigDecimal> byGroup(
            List<List<@Nullable Object>> rows, int from, Scope scope) {
        Map<List<@Nullable Object>, @Nullable BigDecimal> figures = new LinkedHashMap<>();
        for (List<@Nullable Object> row : rows) {
            figures.put(
                    new ArrayList<>(row.subList(from, from + scope.by().size())),
                    row.get(row.size() - 1) instanceof BigDecimal figure ? figure : null);
        }
        return figures;
    }

    /** The least share of a period's days that any control beneath the metric has data for. */
    double share(Metric metric, Period period) {
        return controls.registry().withInputs(metric).stream()
                .mapToDouble(input ->
                        PeriodOverlap.share(period, controls.span(input).orElse(null)))
                .min()
                .orElseThrow();
    }
}
