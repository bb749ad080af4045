package dev.tieout.internal.insight;

import dev.tieout.Analysis.Point;
import dev.tieout.Analysis.Series;
import dev.tieout.Answer;
import dev.tieout.Binding;
import dev.tieout.Layout;
import dev.tieout.internal.control.PeriodLabel;
import dev.tieout.periods.PeriodOverlap;
import dev.tieout.periods.TimeBucket;
import dev.tieout.registry.CalendarRules;
import dev.tieout.registry.Metric;
import dev.tieout.registry.Period;
import dev.tieout.results.ResultRows;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One metric or its variance from a plan over time, whole or by one dimension, with its unusual periods. */
final class MetricSeries {
    private static final int STEADY = 4;
    private static final double WEIGHTY = 0.05;
    /** A group's gap from the usual must be at least this share of all the groups together. */
    private static final double MATERIAL = 0.01;

    private final AnalysisFigures figures;
    private final Metric metric;
    private final @Nullable String dimension;
    private final Binding kept;
    private final CalendarRules calendar;
    private @Nullable List<Series> scored;
    private final Answer slice;
    private final List<Period> periods = new ArrayList<>();
    private final Map<String, Map<String, BigDecimal>> actuals;
    /** What is judged, by group and period. */
    private final Map<String, Map<String, BigDecimal>> values;

    /** @param binding as {@link #binding} gives it */
    private MetricSeries(AnalysisFigures figures, Binding binding) {
        List<String> by = binding.by();
        TimeBucket every = TimeBucket.named(by.get(0)).orElseThrow();
        Period covered = Objects.requireNonNull(binding.period());
        this.figures = figures;
        this.metric = figures.metric(binding);
        this.dimension = by.size() > 1 ? by.get(1) : null;
        this.kept = binding.withPeriod(null).withBy(List.of());
        this.calendar = figures.registry().calendar();
        this.slice = figures.slice(binding);
        for (Period part : every.within(covered, calendar)) {
            if (PeriodOverlap.share(every.around(part.start(), calendar), part) >= PeriodOverlap.NEARLY_WHOLE) {
                periods.add(part);
            } else {
                figures.caveat("The " + by.get(0) + " of " + part.inWords()
                        + " is left out, since the data covers only that part of it.");
            }
        }
        this.actuals = byGroup(Layout.Role.FIGURE);
        this.values = isVariance() ? byGroup(Layout.Role.CHANGE) : actuals;
        if (isVariance()) {
            // A period that was never planned, or never loaded, is not on plan.
            periods.removeIf(period -> values.keySet().stream().noneMatch(group -> hasRows(group, period)));
        }
    }

    private Map<String, Map<String, BigDecimal>> byGroup(Layout.Role role) {
        Map<String, Map<String, BigDecimal>> found = new LinkedHashMap<>();
        for (List<@Nullable Object> row : ResultRows.bare(slice.rows(), role).values()) {
            if (row.get(row.size() - 1) instanceof BigDecimal value) {
                found.computeIfAbsent(
                                dimension == null ? GroupChanges.WHOLE : GroupChanges.group(row.get(1)),
                                group -> new HashMap<>())
                        .put(String.valueOf(row.get(0)), GroupChanges.clean(value));
            }
        }
        return found;
    }

    static List<MetricSeries> of(AnalysisFigures figures, List<Binding> bindings) {
        return bindings.stream()
                .map(binding -> new MetricSeries(figures, binding))
                .toList();
    }

    /**
     * The slice that a series is read from.
     *
     * @param kept the metric, with the values to keep and to leave out
     * @param history the days to read, which are cut to the data's
     */
    static Binding binding(
            AnalysisFigures figures, Binding kept, @Nullable String dimension, TimeBucket every, Period history) {
        Period covered =
                PeriodOverlap.part(history, figures.span(kept).orElse(null)).orElse(history);
        return kept.withPeriod(kept.calculation().plan() == null ? covered : inWhole(every, covered, figures))
                .withBy(Stream.concat(Stream.of(every.word()), Stream.ofNullable(dimension))
                        .toList());
    }

    /** A plan is made for whole months, so a month that has only begun is left out, and one that nearly ended is whole. */
    private static Period inWhole(TimeBucket every, Period covered, AnalysisFigures figures) {
        CalendarRules calendar = figures.registry().calendar();
        return every.within(covered, calendar).stream()
                .map(part -> every.around(part.start(), calendar))
                .filter(whole -> PeriodOverlap.share(whole, covered) >= PeriodOverlap.NEARLY_WHOLE)
                .reduce(PeriodOverlap::hull)
                .orElse(covered);
    }

    boolean isVariance() {
        return kept.calculation().plan() != null;
    }

    Answer slice() {
        return slice;
    }

    /** Each group from its first period with rows on. After that, no rows make 0 of a sum and nothing of a ratio. */
    List<Series> series() {
        if (scored == null) {
            scored = score();
        }
        return scored;
    }

    private List<Series> score() {
        BigDecimal nothing = figures.shape(metric).ofNoRows();
        List<Series> all = new ArrayList<>();
        values.forEach((group, own) -> {
            List<Period> since = periods.stream()
                    .dropWhile(period -> !own.containsKey(label(period)))
                    .filter(period -> !isVariance() || nothing != null || own.containsKey(label(period)))
                    .toList();
            if (isRunningTotal()) {
                List<BigDecimal> closes = since.stream()
                        .map(period -> own.getOrDefault(label(period), BigDecimal.ZERO))
                        .toList();
                all.add(new Series(metric, group, Baseline.scoreSteps(since, closes, calendar)));
                return;
            }
            List<@Nullable BigDecimal> filled = new ArrayList<>();
            since.forEach(period -> filled.add(own.getOrDefault(label(period), nothing)));
            List<Point> points = new ArrayList<>(Baseline.score(since, filled, calendar));
            stopIn(group, since).ifPresent(at -> points.set(at, unusual(points.get(at))));
            all.add(new Series(metric, group, points));
        });
        return all;
    }

    boolean isRunningTotal() {
        return metric.kind() == Metric.Kind.BALANCE && !figures.shape(metric).isRatio() && !isVariance();
    }

    /** The groups that carried some weight, and have had no rows since some time in a period. */
    List<Flag> stopsIn(Period period) {
        double all = values.keySet().stream().mapToDouble(this::size).sum();
        return series().stream()
                .filter(series -> size(series.slice()) >= WEIGHTY * all)
                .flatMap(series -> stopIn(series).stream()
                        .filter(at ->
                                !PeriodOverlap.isOutside(series.points().get(at).period(), period))
                        .mapToObj(at -> new Flag(figures, this, series, at)))
                .toList();
    }

    /** The unusual points in a period that are large enough to tell of. */
    List<Flag> flagsIn(Period period) {
        double least = isAmount() ? MATERIAL * usualWhole() : 0;
        return series().stream()
                .flatMap(series -> IntStream.range(0, series.points().size())
                        .filter(index -> series.points().get(index).unusual()
                                && !PeriodOverlap.isOutside(
                                        series.points().get(index).period(), period))
                        .mapToObj(index -> new Flag(figures, this, series, index)))
                .filter(flag -> flag.atStake() >= least)
                .toList();
    }

    private double size(String group) {
        return values.getOrDefault(group, Map.of()).values().stream()
                .mapToDouble(value -> value.abs().doubleValue())
                .sum();
    }

    private static Point unusual(Point point) {
        return new Point(point.period(), point.value(), point.expected(), point.margin(), true);
    }

    /** Where a group that had rows period after period has none to the end. A noisy series would hide that in its band. */
    private OptionalInt stopIn(String group, List<Period> since) {
        Map<String, BigDecimal> own = values.getOrDefault(group, Map.of());
        int stop = since.size();
        while (stop > 0 && !own.containsKey(label(since.get(stop - 1)))) {
            stop--;
        }
        boolean steady = stop >= STEADY
                && since.subList(stop - STEADY, stop).stream().allMatch(period -> own.containsKey(label(period)));
        return steady && !isRunningTotal() && !isVariance() && stop < since.size()
                ? OptionalInt.of(stop)
                : OptionalInt.empty();
    }

    private String label(Period period) {
        return PeriodLabel.of(period, calendar);
    }

    OptionalInt stopIn(Series series) {
        return stopIn(
                series.slice(), series.points().stream().map(Point::period).toList());
    }

    boolean hasRows(String group, Period period) {
        return values.getOrDefault(group, Map.of()).containsKey(label(period));
    }

    /** The metric with the filters that give one of its groups. */
    Binding kept(String group) {
        Map<String, List<String>> where = new TreeMap<>(kept.where());
        if (dimension != null) {
            where.put(dimension, List.of(group));
        }
        return kept.withWhere(where);
    }

    /** Whether its figures are amounts that add up, so that a gap from the usual is that much more or less in all. */
    boolean isAmount() {
        return !figures.shape(metric).isRatio();
    }

    /** The size of all the groups together in an ordinary period. */
    private double usualWhole() {
        return isRunningTotal() || (dimension == null && !isVariance())
                ? 0
                : Baseline.median(periods.stream()
                        .map(this::label)
                        .mapToDouble(label -> actuals.values().stream()
                                .mapToDouble(own -> own.getOrDefault(label, BigDecimal.ZERO)
                                        .abs()
                                        .doubleValue())
                                .sum()));
    }
}
