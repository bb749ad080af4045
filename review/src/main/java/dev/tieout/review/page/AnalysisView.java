package dev.tieout.review.page;

import dev.tieout.Analysis;
import dev.tieout.Answer;
import dev.tieout.Reading;
import dev.tieout.registry.Metric;
import dev.tieout.text.Prose;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The parts of an analysis that the audit page and the briefing share. */
public final class AnalysisView {
    private static final int MOST_ANOMALIES = 12;

    private AnalysisView() {}

    public static @Nullable Html anomalies(List<Analysis.Anomaly> anomalies) {
        Html list = Html.of("ul.anomalies");
        anomalies.stream().limit(MOST_ANOMALIES).forEach(anomaly -> list.add(Html.of("li", anomaly.sentence())));
        if (anomalies.size() > MOST_ANOMALIES) {
            Html rest = Html.of("ul.anomalies");
            anomalies.stream().skip(MOST_ANOMALIES).forEach(anomaly -> rest.add(Html.of("li", anomaly.sentence())));
            list.add(Html.of("li")
                    .add(Html.folded("details.more", "And " + Prose.number(anomalies.size() - MOST_ANOMALIES) + " more")
                            .add(rest)));
        }
        return anomalies.isEmpty() ? null : list;
    }

    /** @param rowCounts the rows of each whole slice, of which a transcript keeps only the first */
    static @Nullable Html slices(List<Answer> slices, List<Integer> rowCounts) {
        Html all = Html.folded(
                "details.more.slices", "The " + Prose.count(slices.size(), "further slice") + " that this rests on");
        for (int index = 0; index < slices.size(); index++) {
            Answer slice = slices.get(index);
            Reading reading = slice.reading();
            Metric metric = reading.control() == null ? null : reading.control().metric();
            String name = (reading.binding() == null
                            ? ""
                            : QuestionView.binding(reading.binding(), metric == null ? "" : metric.name()) + ", ")
                    + Objects.toString(QuestionView.period(reading), "");
            all.add(Html.of("details.more")
                    .add(Html.of("summary")
                            .add(QuestionView.badge(slice.label()))
                            .text(" " + name))
                    .add(new RowsView(slice.rows(), rowCounts.get(index), metric).table("The control returned")));
        }
        return slices.isEmpty() ? null : all;
    }
}
