package dev.tieout.runner.serve;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tieout.Analysis;
import dev.tieout.Analyst;
import dev.tieout.Answer;
import dev.tieout.Attempt;
import dev.tieout.Dialogue;
import dev.tieout.Gate;
import dev.tieout.Harness;
import dev.tieout.Question;
import dev.tieout.Reading;
import dev.tieout.registry.BadInputException;
import dev.tieout.runner.GivenQuery;
import dev.tieout.transcripts.internal.AnalysisJson;
import dev.tieout.transcripts.internal.VerdictJson;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Answers the server's questions, and records each before anything reports it. */
final class Answering {
    private static final int MOST_CONVERSATIONS = 1_000;
    private static final int LONGEST_NAME = 100;

    private final Gate gate;
    private final Harness harness;
    private final Journal journal;
    private final Map<String, Dialogue> conversations = new LinkedHashMap<>(16, 0.75f, true);

    Answering(Gate gate, Harness harness, Journal journal) {
        this.gate = gate;
        this.harness = harness;
        this.journal = journal;
    }

    /** Tells of each attempt as it is judged, and then of each answer. */
    void ask(Question question, @Nullable String conversation, Consumer<ObjectNode> events) {
        Optional<Analysis> analysis = Analyst.of(gate).ask(question);
        if (analysis.isPresent()) {
            Journal.Place place =
                    journal.add(analysis.get().finding(), analysis.get().slices());
            events.accept(answered(AnalysisJson.of(place.id(), analysis.get()), place));
            return;
        }
        Harness.Listener listener = new Harness.Listener() {
            @Override
            public void onAttempt(Attempt attempt) {
                events.accept(VerdictJson.of(null, attempt.verdict())
                        .put("event", "attempt")
                        .put("number", attempt.number()));
            }

            @Override
            public void onUnfinished(Answer unfinished) {
                journal.add(unfinished, List.of());
            }
        };
        for (Reading reading : read(question, conversation)) {
            events.accept(record(harness.withListener(listener).ask(reading)));
        }
    }

    ObjectNode check(Reading reading, String sql) {
        return record(GivenQuery.check(
                gate, reading, sql, "a person", "This query was written by a person, and put through the gate."));
    }

    private ObjectNode record(Answer answer) {
        Journal.Place place = journal.add(answer, List.of());
        return answered(VerdictJson.of(place.id(), answer), place);
    }

    private static ObjectNode answered(ObjectNode answer, Journal.Place place) {
        return answer.put("event", "answer").put("place", place.toString());
    }

    private synchronized List<Reading> read(Question question, @Nullable String conversation) {
        if (conversation == null) {
            return gate.dialogue().read(question);
        }
        if (conversation.length() > LONGEST_NAME) {
            throw new BadInputException("A conversation's name may have " + LONGEST_NAME + " characters.");
        }
        Dialogue dialogue = conversations.computeIfAbsent(conversation, name -> gate.dialogue());
        if (conversations.size() > MOST_CONVERSATIONS) {
            conversations.remove(conversations.keySet().iterator().next());
        }
        return dialogue.read(question);
    }
}
