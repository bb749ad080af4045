package dev.tieout.review.page;

import dev.tieout.Analysis;
import dev.tieout.Answer;
import dev.tieout.Control;
import dev.tieout.Provenance;
import dev.tieout.registry.Metric;
import dev.tieout.registry.Period;
import dev.tieout.results.Contributors;
import dev.tieout.review.chart.AnalysisChart;
import dev.tieout.review.chart.Drawing;
import dev.tieout.text.Figures;
import dev.tieout.text.Phrases;
import dev.tieout.text.Prose;
import java.math.BigDecimal;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Lays out a week: the figures, what stands out, the largest movers, the trend, and what it all rests on. */
public final class BriefingView {
    private static final int MOST_DIMENSIONS = 4;
    private static final int MOST_MOVERS = 5;
    private static final int TREND_HEIGHT = 150;

    private final Analysis briefing;
    private final Answer finding;
    private final ChartView charts = new ChartView();

    public BriefingView(Analysis briefing) {
        this.briefing = briefing;
        this.finding = briefing.finding();
    }

    public String page() {
        Period week = finding.reading().period();
        String title = week == null ? "Weekly briefing" : "The week of " + week.inWords();
        Html tags = Html.of("p.tags").add(QuestionView.badge(finding.label()));
        if (finding.provisional()) {
            tags.add(Html.of("span.badge.provisional", "Provisional"));
        }
        Html main = Html.of("main")
                .add(Html.of("header")
                        .add(Html.of("p.brand", "Tieout briefing"))
                        .add(Html.of("h1", title))
                        .add(tags));
        if (briefing.movements().isEmpty()) {
            main.add(Html.of("p.notice", finding.sentence()));
        } else {
            Html figures = Html.of("ul.figures");
            briefing.movements().forEach(movement -> figures.add(figure(movement)));
            main.add(figures).add(unusual()).add(movers()).add(trends());
        }
        return PageFile.head(title, Assets.read("base.css") + Assets.read("briefing.css"), null) + main.add(basis())
                + "\n</body>\n</html>\n";
    }

    private Html figure(Analysis.Movement movement) {
        Metric metric = movement.metric();
        Html name = Html.of("h2", Prose.capitalised(Phrases.name(metric)));
        if (anomalies(true).stream()
                .anyMatch(anomaly ->
                        anomaly.metric().equals(metric) && anomaly.slice().isEmpty())) {
            name.text(" ").add(Html.of("span.badge.provisional", "Unusual"));
        }
        return Html.of("li")
                .add(name)
                .add(Html.of(
                        "p.amount", movement.after() == null ? "No rows" : Figures.inTable(movement.after(), metric)))
                .add(against("Week before", movement.before(), movement))
                .add(against("Four-week average", movement.average(), movement));
    }

    private static Html against(String name, @Nullable BigDecimal base, Analysis.Movement week) {
        Metric metric = week.metric();
        Html line = Html.of("p.against");
        if (base != null && week.after() != null) {
            Analysis.Movement movement = new Analysis.Movement(
                    metric, "", base, week.after(), week.after().subtract(base), null);
            String percent = Phrases.percent(movement);
            line.add(Html.of(
                    "b",
                    percent.isEmpty() || Figures.isPercent(metric)
                            ? Phrases.signed(movement.change(), metric)
                            : percent));
        }
        return line.add(Html.of("span.note", name + ": " + (base == null ? "none" : Figures.inTable(base, metric))));
    }

    private List<Analysis.Anomaly> anomalies(boolean ofThisWeek) {
        Period week = Objects.requireNonNull(finding.reading().period());
        return briefing.anomalies().stream()
                .filter(anomaly -> anomaly.point().period().end().isAfter(week.start()) == ofThisWeek)
                .toList();
    }

    private Html unusual() {
        List<String> unjudged = briefing.series().stream()
                .filter(series ->
                        series.points().get(series.points().size() - 1).expected() == null)
                .map(series -> Phrases.name(series.metric()))
                .toList();
        Html section = section("What stands out").add(AnalysisView.anomalies(anomalies(true)));
        if (!anomalies(false).isEmpty()) {
            section.add(Html.of("p", "In the four weeks before, which the comparisons rest on:"))
                    .add(AnalysisView.anomalies(anomalies(false)));
        }
        if (!unjudged.isEmpty()) {
            return section.add(Html.of(
                    "p",
                    "There are too few weeks at the present level to judge this week's " + Prose.list(unjudged, "or")
                            + "."));
        }
        return anomalies(true).isEmpty()
                ? section.add(Html.of("p", "No figure of this week is outside its usual range."))
                : section;
    }

    private @Nullable Html movers() {
        Analysis.Explanation explanation = briefing.explanation();
        if (explanation == null || explanation.splits().isEmpty()) {
            return null;
        }
        Html tables = Html.of("div.tables");
        explanation.splits().stream()
                .filter(split -> split.contributors().size() > 1)
                .limit(MOST_DIMENSIONS)
                .forEach(split -> tables.add(movers(split)));
        return section("The largest movers of "
                        + Phrases.name(explanation.whole().metric()))
                .add(Html.of("div.movers")
                        .add(charts.of(AnalysisChart.of(finding, explanation), Drawing.WIDE))
                        .add(tables));
    }

    private static Html movers(Analysis.Split split) {
        List<Html> lines = Contributors.top(split, MOST_MOVERS).stream()
                .map(group -> Html.of("tr")
                        .add(Html.of("td", group.slice()))
                        .add(Html.of("td.figure", Figures.inTable(group.after(), group.metric())))
                        .add(Html.of("td.figure", Phrases.signed(group.change(), group.metric()))))
                .toList();
        Html heading = Html.of("tr")
                .add(Html.column(Prose.heading(split.dimension()), false))
                .add(Html.column("This week", true))
                .add(Html.column("Change", true));
        return RowsView.table(null, heading, lines);
    }

    private @Nullable Html trends() {
        List<Analysis.Series> drawable =
                briefing.series().stream().filter(AnalysisChart::isDrawable).toList();
        Html grid = Html.of("div.trends");
        drawable.forEach(series ->
                grid.add(charts.of(AnalysisChart.band(finding, series, TREND_HEIGHT, List.of()), Drawing.NARROW)));
        return drawable.isEmpty()
                ? null
                : section("The weeks before")
                        .add(Html.of("p.note", AnalysisChart.BAND))
                        .add(grid);
    }

    private Html basis() {
        Map<String, Control> controls = new LinkedHashMap<>();
        Stream.concat(Stream.of(finding), briefing.slices().stream())
                .flatMap(slice -> Stream.ofNullable(slice.reading().control()))
                .forEach(control -> controls.putIfAbsent(control.digest(), control));
        Html facts = Html.of("dl.facts");
        for (Control control : controls.values()) {
            Metric metric = Objects.requireNonNull(control.metric());
            facts.add(Html.of("dt", Prose.capitalised(Phrases.name(metric))))
                    .add(Html.of("dd", QuestionView.definition(control, metric)));
        }
        finding.caveats().forEach(caveat -> facts.add(Html.of("dt", "Caveat")).add(Html.of("dd", caveat)));
        Provenance made = finding.provenance();
        return section("What this rests on")
                .add(facts)
                .add(AnalysisView.slices(
                        briefing.slices(),
                        briefing.slices().stream()
                                .map(slice -> slice.rows().values().size())
                                .toList()))
                .add(Html.of(
                        "p.note",
                        "Made on " + PageWords.moment(finding.askedAt()) + " by Tieout " + made.product() + " on "
                                + made.engine() + "."));
    }

    private static Html section(String title) {
        return Html.of("section").add(Html.of("h2", title));
    }
}
