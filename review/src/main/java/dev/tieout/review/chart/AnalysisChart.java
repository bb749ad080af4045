package dev.tieout.review.chart;

import dev.tieout.Analysis;
import dev.tieout.Answer;
import dev.tieout.Binding;
import dev.tieout.Calculation;
import dev.tieout.Layout;
import dev.tieout.Reading;
import dev.tieout.periods.PeriodOverlap;
import dev.tieout.registry.Metric;
import dev.tieout.registry.Period;
import dev.tieout.results.FlaggedSeries;
import dev.tieout.text.Figures;
import dev.tieout.text.Phrases;
import dev.tieout.text.Prose;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Chooses the chart of an analysis. */
public final class AnalysisChart {
    private static final int MOST_STEPS = 5;
    private static final int MOST_SERIES = 4;
    private static final int FEWEST_POINTS = 3;
    private static final int LEAD_UP = 7;
    public static final String BAND = "The band is the usual range, and a red dot is unusual.";

    private AnalysisChart() {}

    public static Optional<Drawing> of(Analysis analysis) {
        if (!analysis.finding().label().passed()) {
            return Optional.empty();
        }
        return switch (analysis.kind()) {
            case EXPLANATION ->
                Optional.ofNullable(analysis.explanation()).map(explanation -> of(analysis.finding(), explanation));
            case GROWTH -> analysis.movements().isEmpty() ? Optional.empty() : Optional.of(growth(analysis));
            case ANOMALIES, BRIEFING -> bands(analysis);
        };
    }

    /** The change by volume, mix and rate, and by the groups of the most telling dimension. */
    public static Drawing of(Answer finding, Analysis.Explanation explanation) {
        Analysis.Movement whole = explanation.whole();
        Metric metric = whole.metric();
        String plan = explanation.plan();
        Map<String, List<Waterfall.Step>> ways = new LinkedHashMap<>();
        List<Panel> panels = new ArrayList<>();
        List<String> notes = new ArrayList<>();
        for (Analysis.Split split : explanation.splits().stream().limit(1).toList()) {
            String by = "By " + Prose.name(split.dimension());
            if (split.mix() != null) {
                ways.put(split.volume() == null ? "By mix and rate" : "By volume, mix and rate", parts(split, metric));
            }
            if (addsUp(split, whole)) {
                ways.put(by, groups(split, whole));
            } else {
                panels.add(Bars.ofChanges(
                        by,
                        metric,
                        split.contributors(),
                        Analysis.Movement::change,
                        group -> Phrases.signed(group.change(), metric)));
                notes.add("The groups' changes do not add up to the whole.");
                notes.addAll(Bars.extent(split.contributors().size()));
            }
        }
        if (ways.isEmpty()) {
            ways.put("", List.of(step("Change", whole.change(), metric)));
        }
        ways.replaceAll((title, steps) -> Stream.of(
                        List.of(total(
                                plan == null ? TimeAxis.name(explanation.versus()) : Prose.capitalised(plan),
                                whole.before(),
                                metric)),
                        steps,
                        List.of(total(
                                plan == null ? TimeAxis.name(explanation.period()) : "Actual", whole.after(), metric)))
                .flatMap(List::stream)
                .toList());
        double floor = floor(ways.values());
        if (floor != 0) {
            notes.add("The blue bars are cut short, and do not start at zero.");
        }
        panels.addAll(
                0,
                ways.entrySet().stream()
                        .map(way -> new Waterfall(
                                way.getKey(), way.getValue(), floor, metric.better() == Metric.Better.LOWER))
                        .toList());
        String when = Heading.when(explanation.period(), plan == null ? explanation.versus() : null);
        return new Drawing(Heading.of(finding, Layout.Unit.of(metric), title(whole, plan), when), panels, notes);
    }

    private static String title(Analysis.Movement whole, @Nullable String plan) {
        String name = Phrases.name(whole.metric());
        String size = Phrases.size(whole.change(), whole.metric());
        int direction = Figures.rounded(whole.change(), whole.metric()).signum();
        if (plan != null) {
            return name + ": " + (direction == 0 ? "on " : size + (direction < 0 ? " below " : " above ")) + plan;
        }
        return name + (direction == 0 ? " did not change" : (direction < 0 ? " fell by " : " rose by ") + size);
    }

    /** Steps that are small beside the totals would be slivers on a scale from zero. */
    private static double floor(Collection<List<Waterfall.Step>> ways) {
        DoubleSummaryStatistics levels = ways.stream()
                .flatMapToDouble(steps -> Arrays.stream(Waterfall.levels(steps)))
                .summaryStatistics();
        double range = levels.getMax() - levels.getMin();
        if (range > 0 && levels.getMin() > 2 * range) {
            return levels.getMin() - range / 2;
        }
        return range > 0 && levels.getMax() < -2 * range ? levels.getMax() + range / 2 : 0;
    }

    private static boolean addsUp(Analysis.Split split, Analysis.Movement whole) {
        double sum = split.contributors().stream()
                .mapToDouble(group -> group.change().doubleValue())
                .sum();
        double gross = split.contributors().stream()
                .mapToDouble(group -> group.change().abs().doubleValue())
                .sum();
        // A control that rounds to the cent can leave each change a cent off.
        double rounding = whole.metric().currency().isPresent()
                ? 0.01 * (split.contributors().size() + 1)
                : 0;
        return Math.abs(sum - whole.change().doubleValue()) <= Math.max(rounding, 1e-6 * gross);
    }

    private static List<Waterfall.Step> parts(Analysis.Split split, Metric metric) {
        Map<String, @Nullable BigDecimal> parts = new LinkedHashMap<>();
        parts.put("Volume", split.volume());
        parts.put("Mix", split.mix());
        parts.put("Rate", split.rate());
        return parts.entrySet().stream()
                .flatMap(part -> Stream.ofNullable(part.getValue()).map(amount -> step(part.getKey(), amount, metric)))
                .toList();
    }

    private static List<Waterfall.Step> groups(Analysis.Split split, Analysis.Movement whole) {
        int all = split.contributors().size();
        int named = all <= MOST_STEPS + 1 ? all : MOST_STEPS;
        List<Waterfall.Step> steps = new ArrayList<>();
        BigDecimal rest = Figures.rounded(whole.change(), whole.metric());
        for (Analysis.Movement group : split.contributors().subList(0, named)) {
            steps.add(step(group.slice(), group.change(), whole.metric()));
            rest = rest.subtract(Figures.rounded(group.change(), whole.metric()));
        }
        if (named < all) {
            steps.add(step((all - named) + " others", rest, whole.metric()));
        }
        return steps;
    }

    private static Waterfall.Step step(String name, BigDecimal amount, Metric metric) {
        return new Waterfall.Step(name, amount, Phrases.signed(amount, metric));
    }

    private static Waterfall.Step total(String name, @Nullable BigDecimal figure, Metric metric) {
        return new Waterfall.Step(
                name, Objects.requireNonNullElse(figure, BigDecimal.ZERO), Figures.inTable(figure, metric));
    }

    private static Drawing growth(Analysis analysis) {
        Reading reading = analysis.finding().reading();
        List<Analysis.Movement> groups = analysis.movements();
        String title = "Growth of " + Phrases.name(groups.get(0).metric()) + " by "
                + Prose.name(String.join(
                        " and ", Objects.requireNonNull(reading.binding()).by()));
        Bars bars = Bars.ofChanges(
                "", groups.get(0).metric(), groups, group -> group.percent().orElseThrow(), Phrases::percent);
        return new Drawing(
                Heading.of(analysis.finding(), null, title, Heading.when(reading.period(), reading.versus())),
                List.of(bars),
                Bars.extent(groups.size()));
    }

    private static Optional<Drawing> bands(Analysis analysis) {
        boolean briefing = analysis.kind() == Analysis.Kind.BRIEFING;
        List<Analysis.Series> chosen = (briefing ? analysis.series() : FlaggedSeries.seriesOf(analysis))
                .stream()
                        .map(series -> briefing ? series : asked(series, analysis))
                        .filter(AnalysisChart::isDrawable)
                        .toList();
        if (chosen.size() < 2) {
            return chosen.stream().findFirst().map(series -> band(analysis.finding(), series, 260, List.of(BAND)));
        }
        List<LinePlot> panels = chosen.stream()
                .limit(MOST_SERIES)
                .map(series -> LinePlot.of(series, name(series, analysis.finding()) + nounUnit(series.metric()), 150))
                .toList();
        List<String> notes = withLabelNote(List.of(BAND), panels);
        if (chosen.size() > MOST_SERIES) {
            notes.add("Only the first " + MOST_SERIES + " series are drawn.");
        }
        String title = "Each " + unit(chosen.get(0)) + " against the usual range";
        return Optional.of(
                new Drawing(Heading.of(analysis.finding(), null, title, span(chosen)), List.copyOf(panels), notes));
    }

    /** The period that was asked about. One too short for a line is led up to, and only its own points are marked. */
    private static Analysis.Series asked(Analysis.Series series, Analysis analysis) {
        Period asked = analysis.period();
        if (asked == null) {
            return series;
        }
        List<Analysis.Point> upTo = series.points().stream()
                .filter(point -> point.period().start().isBefore(asked.end()))
                .toList();
        int inside = (int) upTo.stream()
                .filter(point -> !PeriodOverlap.isOutside(point.period(), asked))
                .count();
        List<Analysis.Point> points =
                upTo
                        .subList(Math.max(0, upTo.size() - (inside < FEWEST_POINTS ? LEAD_UP : inside)), upTo.size())
                        .stream()
                        .map(point -> new Analysis.Point(
                                point.period(),
                                point.value(),
                                point.expected(),
                                point.margin(),
                                point.unusual() && !PeriodOverlap.isOutside(point.period(), asked)))
                        .toList();
        return new Analysis.Series(series.metric(), series.slice(), points);
    }

    private static List<String> withLabelNote(List<String> given, List<LinePlot> panels) {
        List<String> notes = new ArrayList<>(given);
        if (panels.stream().anyMatch(panel -> panel.labels().size() > DotLabels.SURE_TO_FIT)) {
            notes.add("Red dots are labelled where there is room.");
        }
        return notes;
    }

    private static String nounUnit(Metric metric) {
        return Heading.unit(Layout.Unit.of(metric)).map(unit -> ", " + unit).orElse("");
    }

    public static boolean isDrawable(Analysis.Series series) {
        return series.points().stream().filter(point -> point.value() != null).count() > 1;
    }

    public static Drawing band(Answer finding, Analysis.Series series, int height, List<String> notes) {
        LinePlot lines = LinePlot.of(series, "", height);
        return new Drawing(
                Heading.of(
                        finding,
                        Layout.Unit.of(series.metric()),
                        name(series, finding) + " by " + unit(series),
                        span(List.of(series))),
                List.of(lines),
                withLabelNote(notes, List.of(lines)));
    }

    private static String name(Analysis.Series series, Answer finding) {
        Binding binding = finding.reading().binding();
        Calculation.Plan plan = binding == null ? null : binding.calculation().plan();
        return Prose.capitalised(Phrases.name(series.metric()))
                + (series.slice().isEmpty() ? "" : " (" + series.slice() + ")")
                + (plan == null ? "" : " less " + plan.name());
    }

    private static String unit(Analysis.Series series) {
        Period period = series.points().get(0).period();
        return period.start().plusWeeks(1).isBefore(period.end()) ? "month" : "week";
    }

    private static String span(List<Analysis.Series> series) {
        List<Period> periods = series.stream()
                .flatMap(each -> each.points().stream())
                .map(Analysis.Point::period)
                .sorted(Comparator.comparing(Period::start))
                .toList();
        return new Period(
                        periods.get(0).start(), periods.get(periods.size() - 1).end())
                .inWords();
    }
}
