package dev.tieout.review.chart;

import dev.tieout.Analysis;
import dev.tieout.Answer;
import dev.tieout.Reading;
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
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Chooses the chart of an analysis. */
public final class AnalysisChart {
    private static final int MOST_STEPS = 5;
    private static final int MOST_SERIES = 4;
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
                        split.contributors(),
                        Analysis.Movement::change,
                        group -> Phrases.signed(group.change(), metric)));
                notes.add("The groups' changes do not add up to the whole.");
                notes.addAll(first(split.contributors().size()));
            }
        }
        if (ways.isEmpty()) {
            ways.put("", List.of(step("Change", whole.change(), metric)));
        }
        ways.replaceAll((title, steps) -> Stream.of(
                        List.of(total(explanation.versus(), whole.before(), metric)),
                        steps,
                        List.of(total(explanation.period(), whole.after(), metric)))
                .flatMap(List::stream)
                .toList());
        double floor = floor(ways.values());
        if (floor > 0) {
            notes.add("The blue bars are cut short, and do not start at zero.");
        }
        panels.addAll(
                0,
                ways.entrySet().stream()
                        .map(way -> new Waterfall(way.getKey(), way.getValue(), floor))
                        .toList());
        String title = Phrases.name(metric) + ": " + Phrases.signed(whole.change(), metric);
        return new Drawing(
                Heading.of(finding, title, Heading.when(explanation.period(), explanation.versus())), panels, notes);
    }

    /** Steps that are small beside the totals would be slivers on a scale from zero. */
    private static double floor(Collection<List<Waterfall.Step>> ways) {
        DoubleSummaryStatistics levels = ways.stream()
                .flatMapToDouble(steps -> Arrays.stream(Waterfall.levels(steps)))
                .summaryStatistics();
        double range = levels.getMax() - levels.getMin();
        return range > 0 && levels.getMin() > 2 * range ? levels.getMin() - range / 2 : 0;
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

    private static Waterfall.Step total(Period period, @Nullable BigDecimal figure, Metric metric) {
        return new Waterfall.Step(
                TimeAxis.name(period),
                Objects.requireNonNullElse(figure, BigDecimal.ZERO),
                Figures.inTable(figure, metric));
    }

    private static Drawing growth(Analysis analysis) {
        Reading reading = analysis.finding().reading();
        List<Analysis.Movement> groups = analysis.movements();
        String title = "Growth of " + Phrases.name(groups.get(0).metric()) + " by "
                + Prose.name(String.join(
                        " and ", Objects.requireNonNull(reading.binding()).by()));
        Bars bars = Bars.ofChanges("", groups, group -> group.percent().orElseThrow(), Phrases::percent);
        return new Drawing(
                Heading.of(analysis.finding(), title, Heading.when(reading.period(), reading.versus())),
                List.of(bars),
                first(groups.size()));
    }

    static List<String> first(int groups) {
        return groups > Bars.MOST
                ? List.of(String.format(Locale.US, "The first %d of %,d.", Bars.MOST, groups))
                : List.of();
    }

    private static Optional<Drawing> bands(Analysis analysis) {
        List<Analysis.Series> chosen = (analysis.kind() == Analysis.Kind.BRIEFING
                        ? analysis.series()
                        : FlaggedSeries.seriesOf(analysis))
                .stream().filter(AnalysisChart::isDrawable).toList();
        if (chosen.size() < 2) {
            return chosen.stream().findFirst().map(series -> band(analysis.finding(), series, 260, List.of(BAND)));
        }
        List<Panel> panels = chosen.stream()
                .limit(MOST_SERIES)
                .<Panel>map(series -> Lines.of(series, name(series), 150))
                .toList();
        List<String> notes = chosen.size() > MOST_SERIES
                ? List.of(BAND, "Only the first " + MOST_SERIES + " series are drawn.")
                : List.of(BAND);
        String title = "Each " + unit(chosen.get(0)) + " against the usual range";
        return Optional.of(new Drawing(Heading.of(analysis.finding(), title, span(chosen)), panels, notes));
    }

    public static boolean isDrawable(Analysis.Series series) {
        return series.points().stream().filter(point -> point.value() != null).count() > 1;
    }

    public static Drawing band(Answer finding, Analysis.Series series, int height, List<String> notes) {
        return new Drawing(
                Heading.of(finding, name(series) + " by " + unit(series), span(List.of(series))),
                List.of(Lines.of(series, "", height)),
                notes);
    }

    private static String name(Analysis.Series series) {
        return Prose.capitalised(Phrases.name(series.metric()))
                + (series.slice().isEmpty() ? "" : " (" + series.slice() + ")");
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
