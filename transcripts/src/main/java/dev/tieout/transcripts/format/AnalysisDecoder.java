package dev.tieout.transcripts.format;

import dev.tieout.Analysis;
import dev.tieout.Answer;
import dev.tieout.registry.Metric;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads a recorded analysis. Its slices are questions of their own, so it comes without them. */
final class AnalysisDecoder {
    private final Map<String, Metric> metrics = new HashMap<>();

    private AnalysisDecoder() {}

    static Analysis decode(Fields analysis, Answer finding) {
        AnalysisDecoder decoder = new AnalysisDecoder();
        analysis.at("metrics")
                .list(QuestionDecoder::metric)
                .forEach(metric -> decoder.metrics.put(metric.name(), metric));
        return new Analysis(
                analysis.at("kind").oneOf(Analysis.Kind.class),
                finding,
                List.of(),
                analysis.at("explanation").orNull(decoder::explanation),
                analysis.at("movements").list(decoder::movement),
                analysis.at("series").list(decoder::series),
                analysis.at("anomalies").list(decoder::anomaly),
                analysis.at("period").orNull(QuestionDecoder::period));
    }

    private Analysis.Explanation explanation(Fields fields) {
        return new Analysis.Explanation(
                QuestionDecoder.period(fields.at("period")),
                QuestionDecoder.period(fields.at("versus")),
                movement(fields.at("whole")),
                fields.at("splits").list(this::split),
                fields.at("plan").orNull(Fields::text));
    }

    private Analysis.Split split(Fields fields) {
        return new Analysis.Split(
                fields.at("dimension").text(),
                figure(fields, "volume"),
                figure(fields, "mix"),
                figure(fields, "rate"),
                fields.at("contributors").list(this::movement));
    }

    private Analysis.Movement movement(Fields fields) {
        return new Analysis.Movement(
                metric(fields),
                fields.at("slice").text(),
                figure(fields, "before"),
                figure(fields, "after"),
                fields.at("change").decimal(),
                figure(fields, "average"));
    }

    private Analysis.Series series(Fields fields) {
        return new Analysis.Series(
                metric(fields), fields.at("slice").text(), fields.at("points").list(AnalysisDecoder::point));
    }

    private Analysis.Anomaly anomaly(Fields fields) {
        return new Analysis.Anomaly(
                metric(fields),
                fields.at("slice").text(),
                point(fields),
                figure(fields, "score"),
                fields.at("sentence").text(),
                fields.at("cause").orNull(this::split));
    }

    private static Analysis.Point point(Fields fields) {
        return new Analysis.Point(
                QuestionDecoder.period(fields),
                figure(fields, "value"),
                figure(fields, "expected"),
                figure(fields, "margin"),
                fields.at("unusual").flag());
    }

    private Metric metric(Fields holder) {
        Metric metric = metrics.get(holder.at("metric").text());
        if (metric == null) {
            throw holder.at("metric").wrong("one of the analysis's metrics");
        }
        return metric;
    }

    private static @Nullable BigDecimal figure(Fields holder, String name) {
        return holder.at(name).orNull(Fields::decimal);
    }
}
