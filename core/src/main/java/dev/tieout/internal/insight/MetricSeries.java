package dev.tieout.internal.insight;

import dev.tieout.Analysis;
import dev.tieout.Analysis.Anomaly;
import dev.tieout.Analysis.Point;
import dev.tieout.Analysis.Series;
import dev.tieout.Answer;
import dev.tieout.Binding;
import dev.tieout.internal.control.PeriodLabel;
import dev.tieout.internal.sql.facts.Timeline;
import dev.tieout.periods.PeriodName;
import dev.tieout.periods.PeriodOverlap;
import dev.tieout.periods.TimeBucket;
import dev.tieout.registry.CalendarRules;
import dev.tieout.registry.Metric;
import dev.tieout.registry.Period;
import dev.tieout.results.ResultRows;
import dev.tieout.text.Figures;
import dev.tieout.text.Phrases;
import dev.tieout.text.Prose;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One metric over time, whole or by one dimension, with its unusual periods. */
final class MetricSeries {
    private static final int STEADY = 4;
    private static final double WEIGHTY = 0.05;

    private final AnalysisFigures figures;
    private final Metric metric;
    private final @Nullable String dimension;
    private final Binding kept;
    private final CalendarRules calendar;
    private @Nullable List<Series> scored;
    private final Answer slice;
    private final List<Period> periods = new ArrayList<>();
    private final Map<String, Map<String, BigDecimal>> values = new LinkedHashMap<>();

    /**
     * @param kept the metric, with the values to keep and to leave out
     * @param history the days to read, which are cut to the data's
     */
    MetricSeries(AnalysisFigures figures, Binding kept, @Nullable String dimension, TimeBucket every, Period history) {
        this.figures = figures;
        this.metric = figures.metric(kept);
        this.dimension = dimension;
        this.kept = kept;
        this.calendar = figures.registry().calendar();
        Period covered =
                PeriodOverlap.part(history, figures.span(metric).orElse(null)).orElse(history);
        List<String> by = Stream.concat(Stream.of(every.name().toLowerCase(Locale.ROOT)), Stream.ofNullable(dimension))
                .toList();
        this.slice = figures.slice(kept.withPeriod(covered).withBy(by));
        for (Period part : every.within(covered, calendar)) {
            if (PeriodOverlap.share(every.around(part.start(), calendar), part) >= PeriodOverlap.NEARLY_WHOLE) {
                periods.add(part);
            } else {
                figures.caveat("The " + by.get(0) + " of " + part.inWords()
                        + " is left out, since the data covers only that part of it.");
            }
        }
        for (List<@Nullable Object> row : ResultRows.bare(slice.rows()).values()) {
            if (row.get(row.size() - 1) instanceof BigDecimal value) {
                values.computeIfAbsent(
                                dimension == null ? GroupChanges.WHOLE : GroupChanges.group(row.get(1)),
                                group -> new HashMap<>())
                        .put(String.valueOf(row.get(0)), GroupChanges.clean(value));
            }
        }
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

    private boolean isRunningTotal() {
        return metric.kind() == Metric.Kind.BALANCE && !figures.shape(metric).isRatio();
    }

    /** The groups that carried some weight, and have had no rows since some time in a period. */
    List<Anomaly> stopsIn(Period period) {
        double all = values.keySet().stream().mapToDouble(this::size).sum();
        return series().stream()
                .filter(series -> size(series.slice()) >= WEIGHTY * all)
                .flatMap(series -> stopIn(
                                series.slice(),
                                series.points().stream().map(Point::period).toList())
                        .stream()
                        .filter(at ->
                                !PeriodOverlap.isOutside(series.points().get(at).period(), period))
                        .mapToObj(at -> anomaly(series, at, true)))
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
        return steady && !isRunningTotal() && stop < since.size() ? OptionalInt.of(stop) : OptionalInt.empty();
    }

    private String label(Period period) {
        return PeriodLabel.of(period, calendar);
    }

    /** @param withCause whether to spend the queries that find what drove it */
    Anomaly anomaly(Series series, int index, boolean withCause) {
        Point point = series.points().get(index);
        Map<String, List<String>> where = new TreeMap<>(kept.where());
        if (dimension != null) {
            where.put(dimension, List.of(series.slice()));
        }
        Binding own = kept.withWhere(where);
        boolean nameable = dimension == null || !GroupChanges.isNameless(series.slice());
        List<Period> since = series.points().stream().map(Point::period).toList();
        String subject = Phrases.subject(metric, own);
        if (!isRunningTotal() && !values.getOrDefault(series.slice(), Map.of()).containsKey(label(point.period()))) {
            String lacks = subject + Phrases.hasNoRows(figures.shape(metric).isRatio());
            String sentence = nameable && stopIn(series.slice(), since).equals(OptionalInt.of(index))
                    ? lacks + " after "
                            + (withCause
                                    ? lastDay(own, since.get(index - 1))
                                    : PeriodName.day(since.get(index - 1).lastDay()))
                            + "."
                    : lacks + " " + PeriodName.during(point.period(), calendar) + ".";
            return new Anomaly(metric, series.slice(), point, score(point), sentence, null);
        }
        BigDecimal expected = Objects.requireNonNull(point.expected());
        BigDecimal usual = expected.setScale(decimals(series), RoundingMode.HALF_UP);
        int compared = lastUsual(series, index);
        Analysis.Split cause = withCause && nameable ? cause(since, index, compared, own) : null;
        int direction = Objects.requireNonNull(point.value()).compareTo(expected);
        String side = direction > 0 ? ", above" : ", below";
        String sentence = subject
                + (isRunningTotal()
                        ? step(series, index, usual, side)
                        : Prose.verb(metric.name(), " was ", " were ") + Figures.inTable(point.value(), metric) + " "
                                + Phrases.when(point.period(), metric, calendar) + side + " the usual "
                                + Figures.inTable(usual, metric) + ".")
                + (cause == null
                        ? ""
                        : " Against " + (isRunningTotal() ? "the move in " : "")
                                + PeriodName.of(since.get(compared), calendar) + ", "
                                + figures.causes(metric)
                                        .sentence(
                                                cause,
                                                direction,
                                                scored(series, index).subtract(scored(series, compared))));
        return new Anomaly(metric, series.slice(), point, score(point), sentence, cause);
    }

    /** A mean is given no finer than the figures that it comes from. */
    private int decimals(Series series) {
        return series.points().stream()
                .flatMap(point -> Stream.ofNullable(point.value()))
                .mapToInt(value -> Phrases.rounded(value, metric).scale())
                .reduce(0, Math::max);
    }

    private String step(Series series, int index, BigDecimal expected, String side) {
        Point point = series.points().get(index);
        BigDecimal opening =
                Objects.requireNonNull(series.points().get(index - 1).value());
        return " moved by "
                + Phrases.signed(scored(series, index), metric) + " " + PeriodName.during(point.period(), calendar)
                + side + " the usual " + Phrases.signed(expected.subtract(opening), metric)
                + ", and closed at " + Figures.inTable(point.value(), metric) + ".";
    }

    /** The figure that was judged: for a balance, its step. */
    private BigDecimal scored(Series series, int index) {
        BigDecimal value = Objects.requireNonNull(series.points().get(index).value());
        return isRunningTotal()
                ? value.subtract(
                        Objects.requireNonNull(series.points().get(index - 1).value()))
                : value;
    }

    private static int lastUsual(Series series, int index) {
        int usual = index - 1;
        while (series.points().get(usual).unusual()
                || series.points().get(usual).value() == null) {
            usual--;
        }
        return usual;
    }

    private Analysis.@Nullable Split cause(List<Period> since, int index, int usual, Binding own) {
        BiFunction<Integer, Integer, ChangeSplitter> between = (earlier, later) ->
                new ChangeSplitter(figures, own.withPeriod(since.get(later)).withVersus(since.get(earlier)));
        List<Analysis.Split> splits = isRunningTotal()
                ? between.apply(index - 1, index).stepsAgainst(between.apply(usual - 1, usual))
                : between.apply(usual, index).splits(List.of());
        return splits.stream().findFirst().orElse(null);
    }

    private String lastDay(Binding own, Period last) {
        List<List<@Nullable Object>> days = figures.slice(own.withPeriod(last).withBy(List.of("day")))
                .rows()
                .values();
        LocalDate day = days.isEmpty()
                ? last.lastDay()
                : Timeline.date(days.get(days.size() - 1).get(0)).orElse(last.lastDay());
        return new Period(day, day.plusDays(1)).inWords();
    }

    /** How far a figure lies from what was expected; for a slice that stopped, over all the periods since. */
    double atStake(Series series, int index) {
        Point point = series.points().get(index);
        if (point.value() == null) {
            return 0;
        }
        boolean stops = stopIn(
                        series.slice(),
                        series.points().stream().map(Point::period).toList())
                .equals(OptionalInt.of(index));
        double expected = point.expected() == null ? 0 : point.expected().doubleValue();
        return Math.abs(point.value().doubleValue() - expected)
                * (stops ? series.points().size() - index : 1);
    }

    /** Whether its figures are amounts that add up, so that a gap from the usual is that much more or less in all. */
    boolean isAmount() {
        return !figures.shape(metric).isRatio();
    }

    /** The size of all the groups together in an ordinary period. */
    double usualWhole() {
        return isRunningTotal() || dimension == null
                ? 0
                : Baseline.median(periods.stream()
                        .map(this::label)
                        .mapToDouble(label -> values.values().stream()
                                .mapToDouble(own -> own.getOrDefault(label, BigDecimal.ZERO)
                                        .abs()
                                        .doubleValue())
                                .sum()));
    }

    static @Nullable BigDecimal score(Point point) {
        if (point.value() == null
                || point.expected() == null
                || point.margin() == null
                || point.margin().signum() == 0) {
            return null;
        }
        return point.value()
                .subtract(point.expected())
                .multiply(BigDecimal.valueOf(Baseline.THRESHOLD))
                .divide(point.margin(), 2, RoundingMode.HALF_UP);
    }
}
