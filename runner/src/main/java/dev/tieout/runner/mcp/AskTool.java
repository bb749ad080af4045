package dev.tieout.runner.mcp;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tieout.Answer;
import dev.tieout.Conversation;
import dev.tieout.Gate;
import dev.tieout.Harness;
import dev.tieout.runner.input.Case;
import dev.tieout.transcripts.format.Json;
import dev.tieout.transcripts.format.TranscriptWriter;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/** Answers a client's question from the controls alone, and records the answer before the client hears of it. */
final class AskTool {
    static final String DESCRIPTION = "Answers a question from the finance team's controls, with no SQL: a metric, a"
            + " statement such as the P&L, a variance from budget, a growth, a share, or why a figure moved. A question"
            + " may follow on from the last, or give the number of a reading that was offered. If no control fits, write"
            + " a query for check_query.";

    static final String ARGUMENTS = """
            {"type": "object", "required": ["question"], "additionalProperties": false, "properties": {
              "question": {"type": "string", "description": "The question, in the user's words."}}}""";

    private static final int MOST_REPLIES = 30;

    private final @Nullable Path transcript;
    private final Deque<Conversation.Reply> replies = new ArrayDeque<>();

    AskTool(@Nullable Path transcript) {
        this.transcript = transcript;
    }

    /** The gate may be another than the last question's, since it follows the registry. */
    JsonNode ask(Gate gate, JsonNode arguments) {
        Conversation conversation = Harness.withoutModel(gate).conversation();
        replies.forEach(conversation::resume);
        ObjectNode result = Json.object();
        ArrayNode answers = result.putArray("answers");
        Harness.Listener recorder = new Harness.Listener() {
            @Override
            public void onUnfinished(Answer answer) {
                record(new Conversation.Reply(answer, null));
            }
        };
        conversation.ask(new Case(arguments).question(), recorder, reply -> {
            record(reply);
            replies.add(reply);
            if (replies.size() > MOST_REPLIES) {
                replies.remove();
            }
            answers.add(ClientView.reply(reply));
        });
        return result;
    }

    private void record(Conversation.Reply reply) {
        if (transcript != null) {
            TranscriptWriter.append(transcript, null, reply);
        }
    }
}
