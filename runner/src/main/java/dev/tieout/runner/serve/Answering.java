package dev.tieout.runner.serve;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tieout.Analysis;
import dev.tieout.Answer;
import dev.tieout.Attempt;
import dev.tieout.Label;
import dev.tieout.Provenance;
import dev.tieout.Question;
import dev.tieout.Reading;
import dev.tieout.Rows;
import dev.tieout.UnreachableException;
import dev.tieout.registry.BadInputException;
import dev.tieout.review.page.Html;
import dev.tieout.runner.answer.GivenQuery;
import dev.tieout.runner.answer.PictureConversation;
import dev.tieout.runner.dashboard.PictureReading;
import dev.tieout.runner.model.Picture;
import dev.tieout.text.Inputs;
import dev.tieout.transcripts.format.AnalysisJson;
import dev.tieout.transcripts.format.VerdictJson;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Answers the server's questions, and records each before anything reports it. */
final class Answering {
    private static final int MOST_CONVERSATIONS = 1_000;
    private static final int LONGEST_NAME = 100;

    private final Backend backend;
    private final TranscriptFolder transcripts;
    private final Cards cards;
    private final Provenance atStart;
    private final Recent<PictureConversation> conversations = new Recent<>(MOST_CONVERSATIONS);

    /** Takes each event as scripts read it, and as the page shows it. */
    interface Events {
        void send(ObjectNode json, Supplier<Html> html);
    }

    Answering(Backend backend, TranscriptFolder transcripts, Cards cards) {
        this.backend = backend;
        this.transcripts = transcripts;
        this.cards = cards;
        this.atStart = backend.gate().provenance();
    }

    void ask(Question question, @Nullable String conversation, List<Picture> pictures, Events events) {
        if (conversation != null && conversation.length() > LONGEST_NAME) {
            throw new BadInputException("A conversation's name may have " + LONGEST_NAME + " characters.");
        }
        Supplier<PictureConversation> fresh =
                () -> new PictureConversation(backend.gate(), backend.harness(), backend.vision());
        Caller caller = new Caller(events);
        try {
            (conversation == null ? fresh.get() : conversations.keep(conversation, fresh))
                    .ask(question, pictures, caller);
        } catch (BadInputException | UnreachableException failure) {
            boolean isQuestion = !question.text().isBlank() && question.text().length() <= Inputs.LONGEST_QUESTION;
            if (!caller.failureRecorded && (isQuestion || question.metric() != null)) {
                transcripts.add(unanswered(question, "This was not answered. " + failure.getMessage()), List.of());
            }
            throw failure;
        }
    }

    ObjectNode check(Reading reading, String sql) {
        Answer answer = GivenQuery.check(
                backend.gate(),
                reading,
                sql,
                "a person",
                "This query was written by a person, and put through the gate.");
        TranscriptFolder.Place place = transcripts.add(answer, List.of());
        return event("answer", VerdictJson.of(place.id(), answer), place);
    }

    private Answer unanswered(Question question, String why) {
        Provenance provenance;
        try {
            provenance = backend.gate().provenance();
        } catch (BadInputException | UnreachableException warehouseIsDown) {
            provenance = atStart;
        }
        Reading stopped =
                new Reading(question, null, null, null, null, null, Label.REJECTED, why, List.of(), List.of());
        return new Answer(
                stopped,
                Label.REJECTED,
                why,
                new Answer.Phrasing(false, null, null),
                Rows.none(),
                List.of(),
                List.of(),
                false,
                List.of(),
                null,
                Map.of(),
                provenance,
                Instant.now());
    }

    private static ObjectNode event(String kind, ObjectNode json, TranscriptFolder.Place place) {
        return json.put("event", kind).put("place", place.toString());
    }

    private final class Caller implements PictureConversation.Output {
        private final Events events;
        private boolean failureRecorded;

        Caller(Events events) {
            this.events = events;
        }

        @Override
        public void onReading(Reading reading) {
            if (backend.writer() == null && reading.control() == null && reading.label() == null) {
                throw new BadInputException(
                        "No control fits this question, and the server has no model to write SQL. Ask for a metric of the registry and a period, or start the server with --model.");
            }
        }

        @Override
        public void onAttempt(Attempt attempt) {
            events.send(
                    VerdictJson.of(null, attempt.verdict())
                            .put("event", "attempt")
                            .put("number", attempt.number()),
                    () -> Cards.attempt(attempt));
        }

        @Override
        public void onUnfinished(Answer unfinished) {
            transcripts.add(unfinished, List.of());
            failureRecorded = true;
        }

        @Override
        public String onRestated(PictureReading pictureReading) {
            TranscriptFolder.Place place = transcripts.add(pictureReading.entry(), pictureReading.controls());
            events.send(
                    event("restated", pictureReading.json(place.id()), place), () -> Cards.restated(pictureReading));
            return place.toString();
        }

        @Override
        public void onAnalysis(Analysis analysis) {
            TranscriptFolder.Place place = transcripts.add(analysis);
            events.send(
                    event("answer", AnalysisJson.of(place.id(), analysis), place),
                    () -> cards.analysis(place, analysis));
        }

        @Override
        public void onAnswer(Answer answer) {
            TranscriptFolder.Place place = transcripts.add(answer, List.of());
            events.send(event("answer", VerdictJson.of(place.id(), answer), place), () -> cards.answer(place, answer));
        }
    }
}
