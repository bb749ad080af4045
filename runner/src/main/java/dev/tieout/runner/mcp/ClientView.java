package dev.tieout.runner.mcp;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tieout.Conversation;
import dev.tieout.Gate;
import dev.tieout.Reading;
import dev.tieout.Verdict;
import dev.tieout.registry.Metric;
import dev.tieout.registry.Registry;
import dev.tieout.transcripts.format.AnalysisJson;
import dev.tieout.transcripts.format.Json;
import dev.tieout.transcripts.format.VerdictJson;
import java.util.List;

/** All that a client may see. Fields are let in by name, so one that is added elsewhere stays out. */
final class ClientView {
    private static final List<String> OF_ANY_VERDICT = List.of(
            "label",
            "control",
            "signer",
            "binding",
            "period",
            "checks",
            "feedback",
            "assumptions",
            "caveats",
            "provisional");
    private static final List<String> OF_A_PASS = List.of("columns", "rows", "rows_cut");

    private static final List<String> OF_A_REPLY = List.of(
            "label",
            "answer",
            "control",
            "signer",
            "binding",
            "period",
            "columns",
            "rows",
            "rows_cut",
            "layout",
            "assumptions",
            "caveats",
            "provisional",
            "readings",
            "analysis",
            "splits",
            "movements",
            "anomalies");
    private static final String DIFFERS = "The result differs from the control's.";

    private ClientView() {}

    static ObjectNode metrics(Registry registry) {
        ObjectNode result = Json.object();
        ArrayNode metrics = result.putArray("metrics");
        for (Metric metric : registry.metrics()) {
            ObjectNode node = metrics.addObject()
                    .put("name", metric.name())
                    .put("definition", metric.definition().strip())
                    .put("unit", metric.unit())
                    .put("grain", metric.grain())
                    .put("owner", metric.owner());
            metric.aliases().forEach(node.putArray("aliases")::add);
            registry.plans(metric)
                    .keySet()
                    .forEach(plan -> node.withArrayProperty("plans").add(plan));
            if (metric.dimensions() != null) {
                metric.dimensions().forEach(node.putArray("only_dimensions")::add);
            }
            if (metric.window() != null) {
                node.put(
                        "only_period",
                        metric.window().start() + ".." + metric.window().lastDay());
            }
        }
        registry.statements()
                .forEach(statement -> statement
                        .lines()
                        .forEach(result.withArrayProperty("statements")
                                .addObject()
                                .put("name", statement.name())
                                .putArray("lines")::add));
        ArrayNode dimensions = result.putArray("dimensions");
        registry.dimensions()
                .forEach(dimension -> dimensions
                        .addObject()
                        .put("name", dimension.name())
                        .put("column", dimension.column().toString()));
        return result;
    }

    static ObjectNode reply(Conversation.Reply reply) {
        return AnalysisJson.of(null, reply).retain(OF_A_REPLY);
    }

    static ObjectNode schema(Gate gate) {
        return Json.object()
                .put("dialect", gate.dialect())
                .put("today", gate.provenance().today().toString())
                .put("schema", gate.describeSchema());
    }

    static ObjectNode verdict(Reading reading, Verdict verdict) {
        ObjectNode whole = VerdictJson.of(null, verdict);
        ObjectNode result = whole.objectNode();
        OF_ANY_VERDICT.forEach(field -> result.set(field, whole.get(field)));
        withholdDirection(result);
        if (!reading.options().isEmpty()) {
            result.set("readings", VerdictJson.of(null, reading).get("readings"));
        }
        if (verdict.label().passed()) {
            OF_A_PASS.forEach(field -> result.set(field, whole.get(field)));
        }
        return result;
    }

    /** A client has no limit on its attempts, so "too high" and "too low" would lead it to the control's value. */
    private static void withholdDirection(ObjectNode verdict) {
        for (JsonNode check : verdict.path("checks")) {
            if (check.path("code").asText().equals("reconciliation/mismatch")) {
                String message = check.path("message").asText();
                verdict.put("feedback", verdict.path("feedback").asText().replace(message, DIFFERS));
                ((ObjectNode) check).put("message", DIFFERS);
            }
        }
    }
}
