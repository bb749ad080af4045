package dev.tieout.transcripts.format;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tieout.Analysis;
import dev.tieout.Answer;
import dev.tieout.Attempt;
import dev.tieout.Control;
import dev.tieout.Exchange;
import dev.tieout.Label;
import dev.tieout.Model;
import dev.tieout.Provenance;
import dev.tieout.Question;
import dev.tieout.Reading;
import dev.tieout.Rows;
import dev.tieout.Verdict;
import dev.tieout.registry.Metric;
import dev.tieout.text.Prose;
import java.util.List;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Writes an answer as one question of format 1, all but its id and hashes. {@link QuestionDecoder} reads it back. */
final class QuestionEncoder {
    static final int ROWS_KEPT = 100;

    private static final Pattern SECRET_SETTING =
            Pattern.compile("(?i).*(key|token|password|secret|authorization|credentials?)");
    private static final Pattern LOGIN_OR_QUERY_OF_URL = Pattern.compile("(?<=://)[^/?\\s]*@|\\?.*");

    private QuestionEncoder() {}

    static ObjectNode encode(Answer answer, @Nullable Analysis analysis, @Nullable User askedBy, int rowsKept) {
        ObjectNode node = encode(answer, rowsKept);
        if (askedBy != null) {
            node.set("asked_by", askedBy.json());
        }
        return analysis == null ? node : node.set("analysis", AnalysisEncoder.encode(analysis));
    }

    static ObjectNode encode(Answer answer) {
        return encode(answer, ROWS_KEPT);
    }

    private static ObjectNode encode(Answer answer, int rowsKept) {
        Reading reading = answer.reading();
        Question question = reading.question();
        ObjectNode node = Json.object()
                .put("question", question.text())
                .put("asked_at", answer.askedAt().toString())
                .put("label", answer.label().name())
                .put("answer", answer.sentence());
        ObjectNode given = node.putObject("given")
                .put("metric", question.metric())
                .put("period", question.period())
                .put("control_sql", question.controlSql());
        given.set("by", VerdictJson.texts(question.by()));
        ObjectNode where = given.putObject("where");
        new TreeMap<>(question.where()).forEach((dimension, values) -> where.set(dimension, VerdictJson.texts(values)));
        if (!question.excluding().isEmpty()) {
            given.set("excluding", BindingJson.values(question.excluding()));
        }
        if (question.versus() != null) {
            given.put("versus", question.versus());
        }
        BindingJson.putCalculation(given, question.calculation());
        node.set("binding", BindingJson.write(reading.binding()));
        VerdictJson.putReading(node, reading);
        Label stopped = reading.label();
        node.set(
                "stopped",
                stopped == null
                        ? null
                        : Json.object().put("label", stopped.name()).put("reason", reading.reason()));
        node.set("control", control(reading.control()));
        VerdictJson.putRows(node, "", answer.rows(), rowsKept);
        putWhole(node, "", answer.rows());
        node.set("assumptions", VerdictJson.texts(answer.assumptions()));
        node.set("caveats", VerdictJson.texts(answer.caveats()));
        node.put("provisional", answer.provisional());
        node.set("provenance", provenance(answer.provenance()));
        node.set("model", model(answer));
        ArrayNode attempts = node.putArray("attempts");
        answer.attempts().forEach(attempt -> attempts.add(attempt(attempt, rowsKept)));
        node.put("phrased_by", VerdictJson.phraser(answer));
        Exchange phrasing = answer.phrasing().exchange();
        node.set("phrasing", phrasing == null ? null : exchange(phrasing));
        return node.put("phrasing_refusal", answer.phrasing().refusal());
    }

    private static @Nullable ObjectNode control(@Nullable Control control) {
        if (control == null) {
            return null;
        }
        Metric metric = control.metric();
        ObjectNode node = VerdictJson.withSigner(Json.object(), control)
                .put("state", Prose.word(control.state()))
                .put("digest", control.digest())
                .put("sql", control.sql())
                .set("metric", metric == null ? null : metric(metric));
        control.parts().forEach(part -> node.withArrayProperty("parts").add(control(part)));
        return node;
    }

    static ObjectNode metric(Metric metric) {
        ObjectNode node = Json.object()
                .put("name", metric.name())
                .put("owner", metric.owner())
                .put("definition", metric.definition())
                .put("trap", metric.trap())
                .put("unit", metric.unit())
                .put("grain", metric.grain())
                .put("kind", Prose.word(metric.kind()))
                .put("control_sql", metric.controlSql())
                .put("requires_status_filter", metric.requiresStatusFilter())
                .put("decimals", metric.decimals())
                .put("tolerance_pct", metric.tolerancePct())
                .put("volume", metric.volume());
        Optional.ofNullable(metric.better()).ifPresent(better -> node.put("better", Prose.word(better)));
        node.set("aliases", VerdictJson.texts(metric.aliases()));
        List<String> dimensions = metric.dimensions();
        node.set("dimensions", dimensions == null ? null : VerdictJson.texts(dimensions));
        node.set("window", VerdictJson.period(metric.window()));
        Metric.Signature signed = metric.signed();
        return node.set(
                "signed",
                signed == null
                        ? null
                        : Json.object()
                                .put("by", signed.by())
                                .put("on", signed.on().toString())
                                .put("digest", signed.digest()));
    }

    private static ObjectNode provenance(Provenance provenance) {
        return Json.object()
                .put("product", provenance.product())
                .put("engine", provenance.engine())
                .put("registry_digest", provenance.registryDigest())
                .put("data_fingerprint", provenance.dataFingerprint())
                // As text, since tools that read numbers as doubles would round a 64-bit seed.
                .put("probe_seed", Long.toString(provenance.probeSeed()))
                .put("today", provenance.today().toString());
    }

    private static @Nullable ObjectNode model(Answer answer) {
        if (answer.model() == null) {
            return null;
        }
        ObjectNode node = Json.object().put("name", answer.model());
        ObjectNode settings = node.putObject("settings");
        // A model of the user's own making may list its key among its settings.
        new TreeMap<>(answer.modelSettings()).forEach((name, value) -> {
            if (!SECRET_SETTING.matcher(name).matches()) {
                settings.put(
                        name,
                        value.contains("://")
                                ? LOGIN_OR_QUERY_OF_URL.matcher(value).replaceAll("")
                                : value);
            }
        });
        return node;
    }

    private static ObjectNode attempt(Attempt attempt, int rowsKept) {
        Verdict verdict = attempt.verdict();
        ObjectNode node = Json.object().put("number", attempt.number());
        node.setAll(VerdictJson.verdict(verdict, rowsKept));
        putWhole(node, "", verdict.rows());
        putWhole(node, "control_", verdict.controlRows());
        node.put("gate_ms", attempt.gateTook().toMillis());
        return node.setAll(exchange(attempt.exchange()));
    }

    private static void putWhole(ObjectNode node, String prefix, @Nullable Rows rows) {
        if (rows == null) {
            node.putNull(prefix + "row_count").putNull(prefix + "rows_digest");
            return;
        }
        ResultDigest whole = ResultDigest.of(rows);
        node.put(prefix + "row_count", whole.rowCount()).put(prefix + "rows_digest", whole.digest());
    }

    private static ObjectNode exchange(Exchange exchange) {
        ObjectNode node = Json.object();
        ArrayNode messages = node.putArray("messages");
        for (Model.Message message : exchange.messages()) {
            messages.addObject().put("role", Prose.word(message.role())).put("text", message.text());
        }
        Model.Reply reply = exchange.reply();
        return node.put("reply", reply.text())
                .put("reply_cut", reply.cut())
                .put("input_tokens", reply.inputTokens())
                .put("output_tokens", reply.outputTokens())
                .put("model_ms", exchange.took().toMillis());
    }
}
