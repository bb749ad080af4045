package dev.tieout.runner.serve;

import dev.tieout.Analysis;
import dev.tieout.registry.BadInputException;
import dev.tieout.registry.Metric;
import dev.tieout.review.chart.AnalysisChart;
import dev.tieout.review.chart.Drawing;
import dev.tieout.review.chart.Svg;
import dev.tieout.review.page.Html;
import dev.tieout.text.Figures;
import dev.tieout.text.Phrases;
import dev.tieout.text.Prose;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The charts and tables under an answer. */
final class AnswerCharts {
    private static final int MOST_ROWS = 12;
    private static final int WIDTH = 620;

    private AnswerCharts() {}

    static Html of(Analysis analysis) {
        Html tables = Html.of("div.tables");
        if (!analysis.movements().isEmpty()) {
            tables.add(movements("", analysis.movements()));
        }
        Analysis.Explanation explanation = analysis.explanation();
        if (explanation != null && analysis.kind() == Analysis.Kind.EXPLANATION) {
            explanation.splits().stream()
                    .limit(1)
                    .forEach(split -> tables.add(
                            movements(Prose.capitalised(Prose.name(split.dimension())), split.contributors())));
        }
        if (!analysis.anomalies().isEmpty()) {
            Html list = Html.of("ul.anomalies");
            analysis.anomalies().stream()
                    .limit(MOST_ROWS)
                    .forEach(anomaly -> list.add(Html.of("li", anomaly.sentence())));
            tables.add(Html.of("div")
                    .add(Html.of("h5", "Unusual"))
                    .add(list)
                    .add(extent(analysis.anomalies().size())));
        }
        return Html.of("div.figures.analysis")
                .add(chart(() -> AnalysisChart.of(analysis)))
                .add(tables);
    }

    /** Drawn twice, since a wide chart that is shrunk to a phone cannot be read. */
    static @Nullable Html chart(Supplier<Optional<Drawing>> drawing) {
        try {
            return drawing.get()
                    .map(chart -> Html.of("picture.chart")
                            .add(Html.of("source")
                                    .with("media", "(max-width: 600px)")
                                    .with("srcset", inline("image/svg+xml", Svg.of(chart, Drawing.NARROW))))
                            .add(Html.of("img")
                                    .with("alt", chart.description())
                                    .with("src", inline("image/svg+xml", Svg.of(chart, WIDTH)))))
                    .orElse(null);
        } catch (BadInputException undrawable) {
            return Html.of("p.note", String.valueOf(undrawable.getMessage()));
        }
    }

    private static String inline(String type, String text) {
        return "data:" + type + ";base64," + Base64.getEncoder().encodeToString(text.getBytes(StandardCharsets.UTF_8));
    }

    private static Html movements(String heading, List<Analysis.Movement> movements) {
        int columns = movements.stream().anyMatch(movement -> movement.average() != null) ? 5 : 4;
        Html head = Html.of("tr").add(Html.of("th", heading));
        Stream.of("Before", "After", "Change", "%", "Four-week average")
                .limit(columns)
                .forEach(name -> head.add(Html.of("th.figure", name)));
        Html body = Html.of("tbody");
        for (Analysis.Movement movement : movements.stream().limit(MOST_ROWS).toList()) {
            Metric metric = movement.metric();
            Html row = Html.of("tr")
                    .add(Html.of(
                            "td",
                            movement.slice().isEmpty() ? Prose.capitalised(Phrases.name(metric)) : movement.slice()));
            Stream.of(
                            Figures.inTable(movement.before(), metric),
                            Figures.inTable(movement.after(), metric),
                            Phrases.signed(movement.change(), metric),
                            Phrases.percent(movement),
                            Figures.inTable(movement.average(), metric))
                    .limit(columns)
                    .forEach(figure -> row.add(Html.of("td.figure", figure)));
            body.add(row);
        }
        return Html.of("div.rows")
                .add(Html.of("table").add(Html.of("thead").add(head)).add(body))
                .add(extent(movements.size()));
    }

    private static @Nullable Html extent(int total) {
        return total > MOST_ROWS ? Html.of("p.note", "The first " + MOST_ROWS + " of " + total + ".") : null;
    }
}
