package dev.tieout.runner.serve;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tieout.Analysis;
import dev.tieout.Answer;
import dev.tieout.Attempt;
import dev.tieout.Binding;
import dev.tieout.Conversation;
import dev.tieout.Gate;
import dev.tieout.Harness;
import dev.tieout.Label;
import dev.tieout.Provenance;
import dev.tieout.Question;
import dev.tieout.Reading;
import dev.tieout.Rows;
import dev.tieout.UnreachableException;
import dev.tieout.registry.BadInputException;
import dev.tieout.registry.Period;
import dev.tieout.registry.yaml.ControlText;
import dev.tieout.review.page.Html;
import dev.tieout.runner.answer.GivenQuery;
import dev.tieout.runner.answer.LiveGate;
import dev.tieout.runner.answer.PictureConversation;
import dev.tieout.runner.dashboard.PictureReading;
import dev.tieout.runner.model.Picture;
import dev.tieout.text.Inputs;
import dev.tieout.transcripts.format.AnalysisJson;
import dev.tieout.transcripts.format.VerdictJson;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Answers the server's questions, and records each before anything reports it. */
final class Answering {
    private static final int MOST_CONVERSATIONS = 1_000;
    private static final String PERSON = "a person";

    private final Backend backend;
    private final TranscriptFolder transcripts;
    private final Cards cards;
    private final Provenance atStart;
    private final Recent<Turns> conversations = new Recent<>(MOST_CONVERSATIONS);

    /** Takes each event as scripts read it, and as the page shows it. */
    interface Events {
        void send(ObjectNode json, Supplier<Html> html);
    }

    /** A conversation, with the gate that it was opened on. Its questions take turns. */
    private static final class Turns {
        @Nullable
        Gate gate;

        @Nullable
        PictureConversation conversation;
    }

    Answering(Backend backend, TranscriptFolder transcripts, Cards cards) {
        this.backend = backend;
        this.transcripts = transcripts;
        this.cards = cards;
        this.atStart = backend.gate().with(Gate::provenance);
    }

    void ask(Question question, List<Picture> pictures, Caller caller, InFlight.Work work, Events events) {
        String name = caller.conversation();
        Turns turns = name == null ? new Turns() : conversations.keep(name, Turns::new);
        AtomicBoolean failureRecorded = new AtomicBoolean();
        synchronized (turns) {
            try {
                backend.gate().with(gate -> {
                    Output output = new Output(caller, work, events, new Suggestions(gate), failureRecorded);
                    on(gate, turns, name).ask(question, pictures, output);
                    return output;
                });
            } catch (BadInputException
                    | UnreachableException
                    | LiveGate.UnloadedException
                    | CancellationException failure) {
                boolean isQuestion =
                        !question.text().isBlank() && question.text().length() <= Inputs.LONGEST_QUESTION;
                if (!failureRecorded.get() && (isQuestion || question.metric() != null)) {
                    String why = work.cancelled().orElse(String.valueOf(failure.getMessage()));
                    Answer none = unanswered(
                            question,
                            "This was not answered. " + why,
                            work.cancelled().isEmpty());
                    record(none, new Caller(caller.user(), null), work);
                }
                throw failure;
            }
        }
    }

    /** After a restart, or a change to the registry, it carries on from its answers on record. */
    @SuppressWarnings("ReferenceEquality") // Two gates are the same only if they are one.
    private PictureConversation on(Gate gate, Turns turns, @Nullable String name) {
        if (turns.conversation != null && turns.gate == gate) {
            return turns.conversation;
        }
        PictureConversation fresh =
                new PictureConversation(gate, backend.harness().apply(gate), backend.vision());
        if (name != null) {
            new ArrayDeque<>(transcripts.conversation(name, Integer.MAX_VALUE).values())
                    .descendingIterator()
                    .forEachRemaining(recorded -> {
                        // A person's own query does not move a conversation on.
                        if (!recorded.edited()
                                && !PERSON.equals(recorded.answer().model())) {
                            fresh.resume(new Conversation.Reply(recorded.answer(), recorded.analysis()));
                        }
                    });
        }
        turns.gate = gate;
        turns.conversation = fresh;
        return fresh;
    }

    /** Puts a person's query through the gate, against the control as it stands today. */
    ObjectNode check(Function<Gate, Reading> reader, String sql, Caller caller, InFlight.Work work) {
        Answer answer = backend.gate().with(gate -> {
            Reading reading = reader.apply(gate);
            Period period = reading.period();
            return GivenQuery.check(
                    gate,
                    reading,
                    period == null ? sql : ControlText.withDates(sql, period),
                    PERSON,
                    "This query was written by a person, and put through the gate.");
        });
        Place place = record(answer, caller, work).place();
        return event("answer", VerdictJson.of(place.id(), answer), place, answer);
    }

    /** The control's own figures for a binding, as when a figure is opened. */
    Html figures(Binding binding, Caller caller, InFlight.Work work) {
        Answer answer = backend.gate()
                .with(gate ->
                        Harness.withoutModel(gate).ask(gate.read(Question.of(FigureView.words(binding)), binding)));
        TranscriptFolder.Added added = record(answer, caller, work);
        return work.undisturbed(() -> cards.answer(added.place(), added.recorded(), List.of()));
    }

    private TranscriptFolder.Added record(Answer answer, Caller caller, InFlight.Work work) {
        return work.undisturbed(() -> transcripts.add(answer, null, List.of(), caller));
    }

    private Answer unanswered(Question question, String why, boolean mayQuery) {
        Provenance provenance;
        try {
            provenance = mayQuery ? backend.gate().with(Gate::provenance) : atStart;
        } catch (BadInputException | UnreachableException | LiveGate.UnloadedException | CancellationException down) {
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

    private static ObjectNode event(String kind, ObjectNode json, Place place, Answer answer) {
        return json.put("event", kind).put("place", place.toString()).put("link", place.link(answer));
    }

    private final class Output implements PictureConversation.Output {
        private final Caller caller;
        private final InFlight.Work work;
        private final Events events;
        private final Suggestions suggestions;
        private final AtomicBoolean failureRecorded;

        Output(
                Caller caller,
                InFlight.Work work,
                Events events,
                Suggestions suggestions,
                AtomicBoolean failureRecorded) {
            this.caller = caller;
            this.work = work;
            this.events = events;
            this.suggestions = suggestions;
            this.failureRecorded = failureRecorded;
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
            record(unfinished, caller, work);
            failureRecorded.set(true);
        }

        @Override
        public String onRestated(PictureReading pictureReading) {
            Place place = work.undisturbed(() -> transcripts.add(
                            pictureReading.entry(), null, pictureReading.controls(), new Caller(caller.user(), null)))
                    .place();
            events.send(
                    event("restated", pictureReading.json(place.id()), place, pictureReading.entry()),
                    () -> Cards.restated(pictureReading));
            return place.toString();
        }

        @Override
        public void onReply(Conversation.Reply reply) {
            Answer answer = reply.answer();
            Analysis analysis = reply.analysis();
            TranscriptFolder.Added added = work.undisturbed(
                    () -> transcripts.add(answer, analysis, analysis == null ? List.of() : analysis.slices(), caller));
            Place place = added.place();
            events.send(event("answer", AnalysisJson.of(place.id(), reply), place, answer), () -> {
                List<Suggestions.Suggestion> further = analysis == null ? suggestions.after(answer) : List.of();
                return work.undisturbed(() -> cards.answer(place, added.recorded(), further));
            });
        }
    }
}
