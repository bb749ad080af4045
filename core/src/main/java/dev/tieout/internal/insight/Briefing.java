package dev.tieout.internal.insight;

import dev.tieout.Analysis;
import dev.tieout.Analysis.Kind;
import dev.tieout.Analysis.Movement;
import dev.tieout.Analysis.Point;
import dev.tieout.Answer;
import dev.tieout.Binding;
import dev.tieout.Calculation;
import dev.tieout.Label;
import dev.tieout.periods.PeriodOverlap;
import dev.tieout.periods.PeriodShift;
import dev.tieout.periods.TimeBucket;
import dev.tieout.registry.CalendarRules;
import dev.tieout.registry.Metric;
import dev.tieout.registry.Period;
import dev.tieout.text.Figures;
import dev.tieout.text.Phrases;
import java.math.BigDecimal;
import java.math.MathContext;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One week: each metric against the week before and the four before it, the largest movers, and what is unusual. */
public final class Briefing {
    private static final int WEEKS_SHOWN = 26;
    private static final int WEEKS_AVERAGED = 4;

    private final AnalysisFigures figures;

    public Briefing(AnalysisFigures figures) {
        this.figures = figures;
    }

    public Analysis of(@Nullable LocalDate day) {
        List<Metric> metrics = figures.datedMetrics();
        Metric first = metrics.get(0);
        Period span = figures.span(first).orElseThrow();
        CalendarRules calendar = figures.registry().calendar();
        Period week = day != null
                ? TimeBucket.WEEK.around(day, calendar)
                : PeriodShift.before(TimeBucket.WEEK.around(span.end(), calendar), calendar);
        Answer basis = figures.slice(Binding.of(first.name(), week));
        if (basis.label() != Label.REJECTED && PeriodOverlap.share(week, span) < PeriodOverlap.NEARLY_WHOLE) {
            return figures.lacking(
                    Kind.BRIEFING,
                    basis,
                    "A briefing takes a whole week, and the data lacks all or part of " + week.inWords()
                            + ". It covers " + span.inWords() + ".");
        }
        if (!basis.label().passed()) {
            return figures.stopped(Kind.BRIEFING, basis);
        }
        Period history = new Period(week.start().minusWeeks(WEEKS_SHOWN - 1), week.end());
        Binding whole = Binding.of(first.name(), week).withVersus(PeriodShift.before(week, calendar));
        List<Binding> wholes = metrics.stream()
                .filter(metric ->
                        PeriodOverlap.share(week, figures.span(metric).orElse(null)) >= PeriodOverlap.NEARLY_WHOLE)
                .map(metric -> weekly(metric, null, history))
                .toList();
        List<Binding> groups = figures.dimensions(first, Map.of(), AnomalyReport.FEW_VALUES).stream()
                .map(dimension -> weekly(first, dimension, history))
                .toList();
        return figures.together(
                Stream.of(wholes, groups, new ChangeSplitter(figures, whole).slices(List.of()))
                        .flatMap(List::stream)
                        .toList(),
                () -> brief(basis, whole, MetricSeries.of(figures, wholes), MetricSeries.of(figures, groups)));
    }

    private Binding weekly(Metric metric, @Nullable String dimension, Period history) {
        return MetricSeries.binding(figures, Binding.of(metric.name(), null), dimension, TimeBucket.WEEK, history);
    }

    /** @param whole the first metric's week against the one before */
    private Analysis brief(Answer basis, Binding whole, List<MetricSeries> allSeries, List<MetricSeries> groups) {
        List<Metric> metrics = figures.datedMetrics();
        Period week = Objects.requireNonNull(whole.period());
        List<Analysis.Series> series = allSeries.stream()
                .flatMap(metricSeries -> metricSeries.series().stream())
                .filter(each -> !each.points().isEmpty())
                .toList();
        List<Movement> movements = series.stream().map(Briefing::movement).toList();
        metrics.stream()
                .filter(metric -> movements.stream()
                        .noneMatch(movement -> movement.metric().equals(metric)))
                .forEach(metric -> figures.caveat(
                        "The data has no whole week of " + Phrases.name(metric) + " here, so it is left out."));
        List<Analysis.Anomaly> anomalies = new ArrayList<>(new AnomalyReport(figures).anomalies(allSeries, week));
        anomalies.addAll(lately(allSeries, groups, week));
        boolean comparable = !movements.isEmpty()
                && movements.get(0).before() != null
                && movements.get(0).after() != null
                && figures.slice(whole).label().passed();
        Analysis.Explanation movers = comparable
                ? new ChangeExplanation(figures).explanation(new ChangeSplitter(figures, whole), whole, List.of())
                : null;
        String plans = againstPlans(metrics, week);
        String listed = movements.stream()
                .map(movement ->
                        Phrases.name(movement.metric()) + " " + Figures.inTable(movement.after(), movement.metric()))
                .collect(Collectors.joining("; "));
        Answer finding = figures.finding(
                basis,
                "The week of " + week.inWords() + ": " + (listed.isEmpty() ? "no rows count" : listed) + "." + plans);
        return new Analysis(Kind.BRIEFING, finding, figures.slicesBut(basis), movers, movements, series, anomalies);
    }

    /**
     * What a reader must know to judge the comparisons, though the week itself may look usual by now: the groups that
     * stopped lately, and each metric's strongest anomaly in the averaged weeks.
     */
    private List<Analysis.Anomaly> lately(List<MetricSeries> allSeries, List<MetricSeries> groups, Period week) {
        Period averaged = new Period(week.start().minusWeeks(WEEKS_AVERAGED), week.start());
        List<Flag> stops = groups.stream()
                .flatMap(metricSeries -> metricSeries.stopsIn(PeriodOverlap.hull(averaged, week)).stream())
                .toList();
        return Stream.concat(
                        Flag.anomalies(figures, stops, stops).stream(),
                        allSeries.stream()
                                .flatMap(metricSeries -> AnomalyReport.strongest(metricSeries, averaged).stream()))
                .toList();
    }

    /** Plans are made by the month, so each metric that has one is set against it for the last whole month. */
    private String againstPlans(List<Metric> metrics, Period week) {
        CalendarRules calendar = figures.registry().calendar();
        Period month = PeriodShift.before(TimeBucket.MONTH.around(week.end(), calendar), calendar);
        return metrics.stream()
                .flatMap(metric -> figures.registry().plans(metric).keySet().stream()
                        .limit(1)
                        .map(plan -> Binding.of(metric.name(), month)
                                .withCalculation(Calculation.NONE.withPlan(new Calculation.Plan(plan, false)))))
                .map(figures::slice)
                .filter(variance -> variance.label().passed())
                .map(variance -> " " + variance.sentence())
                .collect(Collectors.joining());
    }

    private static Movement movement(Analysis.Series series) {
        List<Point> points = series.points();
        int last = points.size() - 1;
        BigDecimal after = points.get(last).value();
        BigDecimal before = last > 0 ? points.get(last - 1).value() : null;
        List<BigDecimal> earlier = points.subList(Math.max(0, last - WEEKS_AVERAGED), last).stream()
                .flatMap(point -> Stream.ofNullable(point.value()))
                .toList();
        BigDecimal average = earlier.size() < WEEKS_AVERAGED
                ? null
                : earlier.stream()
                        .reduce(BigDecimal.ZERO, BigDecimal::add)
                        .divide(BigDecimal.valueOf(WEEKS_AVERAGED), MathContext.DECIMAL64);
        return new Movement(
                series.metric(),
                GroupChanges.WHOLE,
                before,
                after,
                after == null || before == null ? BigDecimal.ZERO : after.subtract(before),
                average);
    }
}
