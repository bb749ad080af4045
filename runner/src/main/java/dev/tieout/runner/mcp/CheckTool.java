package dev.tieout.runner.mcp;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tieout.Answer;
import dev.tieout.Gate;
import dev.tieout.Reading;
import dev.tieout.runner.answer.GivenQuery;
import dev.tieout.runner.input.Case;
import dev.tieout.transcripts.Transcript;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Puts a client's query through the gate, and records it before the client hears of it. */
record CheckTool(Gate gate, @Nullable Path transcript) {
    static final String DESCRIPTION = "Runs one read-only query through six checks, and compares it with the finance"
            + " team's control where one fits. VERIFIED: it equals the control. CHECKED: no control vouches for it, and"
            + " no check failed. Both come with the rows. REJECTED comes with feedback and no rows. NEEDS_CLARIFICATION"
            + " and NOT_IN_DATA are about the question.";

    /** The SDK holds each call to this, so a control of the caller's own is refused. */
    static final String ARGUMENTS = """
            {"type": "object", "required": ["sql"], "additionalProperties": false, "properties": {
              "sql": {"type": "string",
                "description": "One query, with dates as literals. Return only the labels and the figure asked for."},
              "question": {"type": "string", "description": "What the query is meant to answer, in the user's words."},
              "metric": {"type": "string", "description": "A name from list_metrics. Without it, the question decides."},
              "period": {"type": "string",
                "description": "2025, 2026-Q1, 2025-11, 2025-11-03, FY2026, or 2025-11-01..2025-11-15 with both days."},
              "by": {"type": "array", "items": {"type": "string"},
                "description": "Dimensions to break the metric down by, or day, week, month, quarter or year."},
              "where": {"type": "object",
                "additionalProperties": {"type": ["string", "array"], "items": {"type": "string"}, "minItems": 1},
                "description": "For each dimension, the value to keep, or a list of values."}}}""";

    JsonNode check(String client, JsonNode arguments) {
        Reading reading = gate.read(new Case(arguments).question());
        Answer answer = GivenQuery.check(
                gate,
                reading,
                arguments.path("sql").asText(),
                "mcp:" + client,
                "An MCP client sent this query to be checked. What it then told its user is not recorded.");
        if (transcript != null) {
            Transcript.append(transcript, null, answer);
        }
        return ClientView.verdict(reading, answer.verdict().orElseThrow());
    }
}
