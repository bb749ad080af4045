package dev.tieout.transcripts.format;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tieout.Analysis;
import dev.tieout.Conversation;
import dev.tieout.registry.Metric;
import dev.tieout.text.Figures;
import dev.tieout.text.Phrases;
import dev.tieout.text.Prose;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An analysis as scripts read it: its finding's fields, and its own beside them. */
public final class AnalysisJson {
    private AnalysisJson() {}

    /** A plain answer has only the first. */
    public static ObjectNode of(@Nullable String id, Conversation.Reply reply) {
        ObjectNode node = VerdictJson.of(id, reply.answer());
        Analysis analysis = reply.analysis();
        if (analysis == null) {
            return node;
        }
        node.put("analysis", Prose.word(analysis.kind()));
        Analysis.Explanation explanation = analysis.explanation();
        if (explanation != null) {
            figures(node, explanation.whole());
            if (explanation.plan() != null) {
                node.put("plan", explanation.plan());
            }
            explanation.splits().stream().limit(1).forEach(split -> split(node, split));
            ArrayNode splits = node.putArray("splits");
            explanation.splits().forEach(split -> split(splits.addObject(), split));
        }
        movements(node.putArray("movements"), analysis.movements());
        ArrayNode anomalies = node.putArray("anomalies");
        analysis.anomalies().forEach(anomaly -> anomaly(anomalies.addObject(), anomaly));
        ArrayNode slices = node.putArray("slices");
        analysis.slices()
                .forEach(slice -> slices.add(BindingJson.write(slice.reading().binding())));
        return node;
    }

    private static void split(ObjectNode node, Analysis.Split split) {
        node.put("dimension", split.dimension())
                .put("volume", split.volume())
                .put("mix", split.mix())
                .put("rate", split.rate());
        movements(node.putArray("contributors"), split.contributors());
    }

    private static void movements(ArrayNode list, List<Analysis.Movement> movements) {
        for (Analysis.Movement movement : movements) {
            ObjectNode node =
                    list.addObject().put("metric", movement.metric().name()).put("slice", movement.slice());
            figures(node, movement).put("average", shown(movement.average(), movement.metric()));
        }
    }

    private static ObjectNode figures(ObjectNode node, Analysis.Movement movement) {
        Metric metric = movement.metric();
        return node.put("before", shown(movement.before(), metric))
                .put("after", shown(movement.after(), metric))
                .put("change", Phrases.hasChange(movement) ? shown(movement.change(), metric) : null)
                .put(
                        "percent",
                        movement.percent()
                                .map(percent -> percent.setScale(2, RoundingMode.HALF_UP))
                                .orElse(null));
    }

    private static void anomaly(ObjectNode node, Analysis.Anomaly anomaly) {
        Analysis.Point point = anomaly.point();
        node.put("metric", anomaly.metric().name())
                .put("start", point.period().start().toString())
                .put("end", point.period().end().toString())
                .put("slice", anomaly.slice().isEmpty() ? null : anomaly.slice())
                .put("value", shown(point.value(), anomaly.metric()))
                .put("expected", shown(point.expected(), anomaly.metric()))
                .put("score", anomaly.score())
                .put("sentence", anomaly.sentence());
        if (anomaly.cause() != null) {
            split(node.putObject("cause"), anomaly.cause());
        }
    }

    public static @Nullable BigDecimal shown(@Nullable BigDecimal figure, Metric metric) {
        return figure == null ? null : Figures.rounded(figure, metric);
    }
}
