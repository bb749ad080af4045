package dev.tieout.runner.serve;

import dev.tieout.Analysis;
import dev.tieout.Rows;
import dev.tieout.registry.Metric;
import dev.tieout.results.Contributors;
import dev.tieout.review.page.AnalysisView;
import dev.tieout.review.page.Html;
import dev.tieout.review.page.RowsView;
import dev.tieout.text.Figures;
import dev.tieout.text.Phrases;
import dev.tieout.text.Prose;
import dev.tieout.transcripts.format.AnalysisJson;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The tables under an analysis. */
final class AnalysisTables {
    private static final int MOST_ROWS = 12;

    private AnalysisTables() {}

    static Html of(Analysis analysis) {
        List<String> headings = headings(analysis);
        Html tables = Html.of("div.tables");
        if (!analysis.movements().isEmpty()) {
            tables.add(movements("", headings, analysis.movements()));
        }
        Analysis.Explanation explanation = analysis.explanation();
        if (explanation != null && analysis.kind() == Analysis.Kind.EXPLANATION) {
            explanation.splits().stream()
                    .limit(1)
                    .forEach(split -> tables.add(
                            movements(Prose.heading(split.dimension()), headings, Contributors.top(split, MOST_ROWS))));
        }
        if (!analysis.anomalies().isEmpty()) {
            tables.add(Html.of("div").add(Html.of("h5", "Unusual")).add(AnalysisView.anomalies(analysis.anomalies())));
        }
        return tables;
    }

    /** For a file, with every row and every split. */
    static List<Rows> asRows(Analysis analysis) {
        List<String> headings = headings(analysis);
        List<Rows> tables = new ArrayList<>(List.of(rows("", headings, analysis.movements())));
        Analysis.Explanation explanation = analysis.explanation();
        if (explanation != null) {
            tables.add(rows("", headings, List.of(explanation.whole())));
            explanation
                    .splits()
                    .forEach(split ->
                            tables.add(rows(Prose.heading(split.dimension()), headings, split.contributors())));
        }
        tables.add(new Rows(
                List.of("Unusual", "Of", "From", "Figure", "Expected"),
                analysis.anomalies().stream()
                        .map(anomaly -> Arrays.<@Nullable Object>asList(
                                Phrases.name(anomaly.metric()),
                                anomaly.slice(),
                                anomaly.point().period().start(),
                                AnalysisJson.shown(anomaly.point().value(), anomaly.metric()),
                                AnalysisJson.shown(anomaly.point().expected(), anomaly.metric())))
                        .toList(),
                false));
        return tables;
    }

    private static List<String> headings(Analysis analysis) {
        String plan =
                analysis.explanation() == null ? null : analysis.explanation().plan();
        return plan == null
                ? List.of("Before", "After", "Change", "%", "Four-week average")
                : List.of(Prose.heading(plan), "Actual", "Variance", "%");
    }

    private static Rows rows(String heading, List<String> headings, List<Analysis.Movement> movements) {
        return new Rows(
                Stream.concat(Stream.of(heading), headings.stream().limit(3)).toList(),
                movements.stream()
                        .map(movement -> Arrays.<@Nullable Object>asList(
                                name(movement),
                                AnalysisJson.shown(movement.before(), movement.metric()),
                                AnalysisJson.shown(movement.after(), movement.metric()),
                                AnalysisJson.shown(movement.change(), movement.metric())))
                        .toList(),
                false);
    }

    private static String name(Analysis.Movement movement) {
        return movement.slice().isEmpty() ? Prose.capitalised(Phrases.name(movement.metric())) : movement.slice();
    }

    private static Html movements(String heading, List<String> headings, List<Analysis.Movement> movements) {
        int columns = movements.stream().anyMatch(movement -> movement.average() != null) ? 5 : 4;
        Html head = Html.of("tr").add(Html.of("th", heading));
        headings.stream().limit(columns).forEach(name -> head.add(Html.of("th.figure", name)));
        List<Html> rows = new ArrayList<>();
        for (Analysis.Movement movement : movements) {
            Metric metric = movement.metric();
            Html row = Html.of("tr").add(Html.of("td", name(movement)));
            Stream.of(
                            Figures.inTable(movement.before(), metric),
                            Figures.inTable(movement.after(), metric),
                            Phrases.signed(movement.change(), metric),
                            Phrases.percent(movement),
                            Figures.inTable(movement.average(), metric))
                    .limit(columns)
                    .forEach(figure -> row.add(Html.of("td.figure", figure)));
            rows.add(row);
        }
        return RowsView.table(null, head, rows);
    }
}
