package dev.tieout.transcripts.format;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tieout.Analysis;
import dev.tieout.registry.Metric;
import dev.tieout.results.FlaggedSeries;
import dev.tieout.text.Prose;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Writes what an analysis found, beside its finding, so that a page can draw it. {@link AnalysisDecoder} reads it back. */
final class AnalysisEncoder {
    private static final int SERIES_KEPT = 12;
    private static final MathContext DIGITS = new MathContext(14);

    private final Map<String, Metric> metrics = new LinkedHashMap<>();

    private AnalysisEncoder() {}

    static ObjectNode encode(Analysis analysis) {
        return new AnalysisEncoder().analysis(analysis);
    }

    private ObjectNode analysis(Analysis analysis) {
        ObjectNode node = Json.object().put("kind", Prose.word(analysis.kind()));
        if (analysis.period() != null) {
            node.set("period", VerdictJson.period(analysis.period()));
        }
        Analysis.Explanation explanation = analysis.explanation();
        if (explanation == null) {
            node.putNull("explanation");
        } else {
            ObjectNode own = node.putObject("explanation");
            own.set("period", VerdictJson.period(explanation.period()));
            own.set("versus", VerdictJson.period(explanation.versus()));
            if (explanation.plan() != null) {
                own.put("plan", explanation.plan());
            }
            movement(own.putObject("whole"), explanation.whole());
            list(own, "splits", explanation.splits(), this::split);
        }
        list(node, "movements", analysis.movements(), this::movement);
        list(node, "anomalies", analysis.anomalies(), this::anomaly);
        list(
                node,
                "series",
                kept(analysis),
                (own, series) -> list(
                        named(own, series.metric(), series.slice()),
                        "points",
                        series.points(),
                        AnalysisEncoder::point));
        list(node, "metrics", metrics.values(), (own, metric) -> own.setAll(QuestionEncoder.metric(metric)));
        return node;
    }

    private static List<Analysis.Series> kept(Analysis analysis) {
        return (analysis.kind() == Analysis.Kind.BRIEFING ? analysis.series() : FlaggedSeries.seriesOf(analysis))
                .stream().limit(SERIES_KEPT).toList();
    }

    private void split(ObjectNode node, Analysis.Split split) {
        node.put("dimension", split.dimension())
                .put("volume", split.volume())
                .put("mix", split.mix())
                .put("rate", split.rate());
        list(node, "contributors", split.contributors(), this::movement);
    }

    private void movement(ObjectNode node, Analysis.Movement movement) {
        named(node, movement.metric(), movement.slice())
                .put("before", kept(movement.before()))
                .put("after", kept(movement.after()))
                .put("change", kept(movement.change()))
                .put("average", kept(movement.average()));
    }

    private void anomaly(ObjectNode node, Analysis.Anomaly anomaly) {
        point(named(node, anomaly.metric(), anomaly.slice()), anomaly.point());
        node.put("score", anomaly.score()).put("sentence", anomaly.sentence()).putNull("cause");
        if (anomaly.cause() != null) {
            split(node.putObject("cause"), anomaly.cause());
        }
    }

    private static void point(ObjectNode node, Analysis.Point point) {
        node.put("start", point.period().start().toString())
                .put("end", point.period().end().toString())
                .put("value", kept(point.value()))
                .put("expected", kept(point.expected()))
                .put("margin", kept(point.margin()))
                .put("unusual", point.unusual());
    }

    private ObjectNode named(ObjectNode node, Metric metric, String slice) {
        metrics.putIfAbsent(metric.name(), metric);
        return node.put("metric", metric.name()).put("slice", slice);
    }

    private static @Nullable BigDecimal kept(@Nullable BigDecimal figure) {
        return figure == null || figure.scale() <= 4 ? figure : figure.round(DIGITS);
    }

    private static <T> void list(ObjectNode node, String name, Collection<T> items, BiConsumer<ObjectNode, T> writer) {
        ArrayNode list = node.putArray(name);
        items.forEach(item -> writer.accept(list.addObject(), item));
    }
}
