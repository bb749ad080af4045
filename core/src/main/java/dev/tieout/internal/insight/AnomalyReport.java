package dev.tieout.internal.insight;

import dev.tieout.Analysis;
import dev.tieout.Analysis.Anomaly;
import dev.tieout.Analysis.Kind;
import dev.tieout.Analysis.Series;
import dev.tieout.Answer;
import dev.tieout.Binding;
import dev.tieout.Calculation;
import dev.tieout.Reading;
import dev.tieout.internal.calculation.CalculationLimits;
import dev.tieout.periods.PeriodName;
import dev.tieout.periods.PeriodOverlap;
import dev.tieout.periods.TimeBucket;
import dev.tieout.registry.BadInputException;
import dev.tieout.registry.Metric;
import dev.tieout.registry.Period;
import dev.tieout.text.BindingWords;
import dev.tieout.text.Phrases;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reports the unusual periods of one metric, or of all. */
public final class AnomalyReport {
    private static final int MOST_CAUSES = 12;
    static final int FEW_VALUES = 12;
    private static final int SURVEYED_PERIODS = 24;
    private static final int MONTHS_TO_JUDGE = 8;
    private static final int TOLD = 3;

    private final AnalysisFigures figures;

    public AnomalyReport(AnalysisFigures figures) {
        this.figures = figures;
    }

    public Analysis ofMetric(Reading reading, @Nullable String every) {
        return report(reading, every, false);
    }

    /** Every metric as a whole, and the first by each dimension with few values. */
    Analysis ofAll(Reading reading) {
        return report(reading, null, true);
    }

    /** Whether a binding is of one metric's own figures, or of their variance from a plan. */
    static boolean canFollow(Binding binding) {
        Calculation.Plan plan = binding.calculation().plan();
        boolean isVariance = plan != null && !plan.alone() && plan.against() == null && binding.versus() == null;
        return !CalculationLimits.isCalculated(
                isVariance ? binding.withCalculation(binding.calculation().withPlan(null)) : binding);
    }

    private Analysis report(Reading reading, @Nullable String given, boolean survey) {
        Binding asked = reading.binding();
        if (asked == null || asked.period() == null || reading.label() != null) {
            return figures.stopped(Kind.ANOMALIES, reading);
        }
        reading.notes().forEach(figures::caveat);
        if (!canFollow(asked)) {
            throw new BadInputException(
                    "Unusual periods are looked for in one metric's own figures, or in its variance from a plan. Leave out the rest of the calculation.");
        }
        Metric first = figures.metric(asked);
        Binding kept = Binding.of(first.name(), null)
                .withWhere(asked.where())
                .withExcluding(asked.excluding())
                .withCalculation(asked.calculation());
        Calculation.Plan plan = asked.calculation().plan();
        Period span = figures.span(kept)
                .orElseThrow(() -> new BadInputException(first.name() + " has no rows with dates"
                        + (plan == null ? "" : " that its " + plan.name() + " covers")
                        + ", so it cannot be followed over time."));
        List<String> dimensions = asked.by().stream()
                .filter(name -> TimeBucket.named(name).isEmpty())
                .toList();
        String unit = given != null ? given : unitNamedIn(asked);
        TimeBucket every = unit == null && plan != null ? TimeBucket.MONTH : bucket(unit, asked.period(), span);
        if (dimensions.size() > 1) {
            throw new BadInputException("Unusual periods are looked for by one dimension at a time.");
        }
        Period history = survey ? recent(asked.period(), every, span) : span;
        List<Binding> followed = new ArrayList<>();
        for (Metric metric : survey ? figures.datedMetrics() : List.of(first)) {
            Set<String> needed = Stream.of(
                            dimensions,
                            asked.where().keySet(),
                            asked.excluding().keySet())
                    .flatMap(Collection::stream)
                    .collect(Collectors.toSet());
            if (metric.equals(first)
                    || (figures.canCompare(metric, asked)
                            && figures.dimensions(metric, Map.of(), Integer.MAX_VALUE)
                                    .containsAll(needed))) {
                followed.add(MetricSeries.binding(
                        figures,
                        kept.withMetric(metric.name()),
                        dimensions.isEmpty() ? null : dimensions.get(0),
                        every,
                        history));
            }
        }
        if (survey && dimensions.isEmpty()) {
            figures.caveat("Each metric was followed as a whole, and " + Phrases.name(first)
                    + " also by each dimension with at most " + FEW_VALUES + " values.");
            figures.dimensions(first, asked.where(), FEW_VALUES)
                    .forEach(dimension -> followed.add(MetricSeries.binding(figures, kept, dimension, every, history)));
        }
        Period period = asked.period();
        String subject = survey
                ? null
                : BindingWords.subject(kept.withBy(dimensions).withCalculation(Calculation.NONE), first.name())
                        + (plan == null ? "" : " against " + plan.name());
        return figures.together(followed, () -> finding(MetricSeries.of(figures, followed), period, every, subject));
    }

    /** @param subject the figure that was followed, in words; null for a survey of all */
    private Analysis finding(List<MetricSeries> allSeries, Period period, TimeBucket every, @Nullable String subject) {
        List<Series> series = allSeries.stream()
                .flatMap(metricSeries -> metricSeries.series().stream())
                .toList();
        List<Anomaly> anomalies = anomalies(allSeries, period);
        Answer basis = allSeries.get(0).slice();
        if (!basis.label().passed()) {
            return figures.stopped(Kind.ANOMALIES, basis);
        }
        String unit = every.name().toLowerCase(Locale.ROOT);
        if (series.isEmpty() && allSeries.get(0).isVariance()) {
            return figures.lacking(
                    Kind.ANOMALIES,
                    basis,
                    "No " + unit + " has both a figure and a plan" + (subject == null ? "" : " for " + subject) + ".");
        }
        Optional<Period> judged = judged(series, period);
        if (anomalies.isEmpty() && judged.isEmpty()) {
            return figures.lacking(
                    Kind.ANOMALIES,
                    basis,
                    "There are too few periods to tell: a whole " + unit + " is judged against at least "
                            + Baseline.FEWEST + (allSeries.get(0).isVariance() ? " with rows and a plan" : " with rows")
                            + " before it, and "
                            + period.inWords() + " holds no such " + unit + ".");
        }
        Period told = anomalies.isEmpty() ? judged.orElseThrow() : period;
        judged.filter(part -> !part.equals(period))
                .ifPresent(part -> figures.caveat("Only " + part.inWords() + " could be judged: that takes a whole "
                        + unit + " with at least " + Baseline.FEWEST + " before it."));
        Answer finding = figures.finding(basis, sentence(anomalies, told, unit, subject));
        return new Analysis(
                Kind.ANOMALIES, finding, figures.slicesBut(basis), null, List.of(), series, anomalies, period);
    }

    private static @Nullable String unitNamedIn(Binding asked) {
        return asked.by().stream()
                .filter(name -> TimeBucket.named(name).isPresent())
                .findFirst()
                .orElse(null);
    }

    /** The periods leading up to the one asked about, and all after it, which show whether a stop lasted. */
    private Period recent(Period period, TimeBucket every, Period span) {
        LocalDate start =
                every.around(period.start(), figures.registry().calendar()).start();
        return new Period(
                every == TimeBucket.WEEK ? start.minusWeeks(SURVEYED_PERIODS) : start.minusMonths(SURVEYED_PERIODS),
                span.end());
    }

    /** Months where the period is whole months with enough before it, and else weeks. */
    private static TimeBucket bucket(@Nullable String name, Period period, Period span) {
        if (name != null) {
            return TimeBucket.named(name)
                    .filter(bucket -> bucket == TimeBucket.WEEK || bucket == TimeBucket.MONTH)
                    .orElseThrow(() -> new BadInputException(
                            "Unusual periods are looked for by week or by month, and not by " + name + "."));
        }
        boolean months = period.equals(span)
                ? ChronoUnit.MONTHS.between(span.start(), span.end()) >= SURVEYED_PERIODS
                : period.start().getDayOfMonth() == 1
                        && period.end().getDayOfMonth() == 1
                        && ChronoUnit.MONTHS.between(span.start(), period.start()) >= MONTHS_TO_JUDGE;
        return months ? TimeBucket.MONTH : TimeBucket.WEEK;
    }

    /** Those that overlap the period: the most money at stake first. */
    List<Anomaly> anomalies(List<MetricSeries> allSeries, Period period) {
        List<Flag> flags = flags(allSeries, period);
        // Each metric's first is traced, so that a ratio is not left without a cause for ranking last.
        Set<Metric> seen = new HashSet<>();
        List<Flag> firsts =
                flags.stream().filter(flag -> seen.add(flag.metric())).toList();
        Set<Flag> traced = Stream.concat(firsts.stream(), flags.stream())
                .distinct()
                .limit(MOST_CAUSES)
                .collect(Collectors.toSet());
        if (flags.size() > MOST_CAUSES) {
            figures.caveat("Causes are given for " + MOST_CAUSES + " of them.");
        }
        return Flag.anomalies(figures, flags, traced);
    }

    /** With no cause, which takes queries of its own. */
    static Optional<Anomaly> strongest(MetricSeries metricSeries, Period period) {
        return flags(List.of(metricSeries), period).stream().findFirst().map(flag -> flag.anomaly(false));
    }

    private static List<Flag> flags(List<MetricSeries> allSeries, Period period) {
        return allSeries.stream()
                .flatMap(each -> each.flagsIn(period).stream())
                .sorted(Flag.MOST_AT_STAKE_FIRST)
                .toList();
    }

    /** The part of a period from its first judged day to its last. */
    private static Optional<Period> judged(List<Series> series, Period period) {
        List<Period> parts = series.stream()
                .flatMap(each -> each.points().stream())
                .filter(point -> point.expected() != null && !PeriodOverlap.isOutside(point.period(), period))
                .map(point -> PeriodOverlap.part(period, point.period()).orElse(period))
                .sorted(Comparator.comparing(Period::start))
                .toList();
        return parts.stream()
                .findFirst()
                .map(first ->
                        new Period(first.start(), parts.get(parts.size() - 1).end()));
    }

    /** Tells the first of each metric in a survey, and else of each slice. */
    private String sentence(List<Anomaly> anomalies, Period period, String unit, @Nullable String subject) {
        if (anomalies.isEmpty()) {
            return "No " + unit + " in "
                    + PeriodName.of(period, figures.registry().calendar()) + " is unusual"
                    + (subject == null ? "" : " for " + subject) + ".";
        }
        Set<String> told = new HashSet<>();
        return anomalies.size() + (anomalies.size() == 1 ? " figure is" : " figures are") + " unusual in "
                + PeriodName.of(period, figures.registry().calendar()) + ". "
                + anomalies.stream()
                        .filter(anomaly ->
                                told.add(subject == null ? anomaly.metric().name() : anomaly.slice()))
                        .limit(TOLD)
                        .map(Anomaly::sentence)
                        .collect(Collectors.joining(" "));
    }
}
