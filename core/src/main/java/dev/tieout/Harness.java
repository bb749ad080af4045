package dev.tieout;

import dev.tieout.internal.harness.AnswerLoop;
import dev.tieout.registry.BadInputException;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Puts a question to a model, and its SQL through a gate. Immutable; the caller closes the gate. */
public final class Harness {
    private static final int STANDARD_RETRIES = 3;
    private static final Listener NO_LISTENER = new Listener() {};

    private final Gate gate;
    private final @Nullable Model model;
    private final int retries;
    private final Listener listener;

    private Harness(Gate gate, @Nullable Model model, int retries, Listener listener) {
        this.gate = Objects.requireNonNull(gate, "gate");
        this.model = model;
        this.retries = retries;
        this.listener = Objects.requireNonNull(listener, "listener");
    }

    /** Hears of each step as it happens, on the thread that asks. */
    public interface Listener {
        /** The question has been read, and no model has been asked yet. */
        default void onReading(Reading reading) {}

        /** An attempt has its verdict. */
        default void onAttempt(Attempt attempt) {}

        /**
         * The record of a question that gets no answer; {@code ask} throws next. It is REJECTED where the model or the
         * warehouse failed after an attempt, and NEEDS_CLARIFICATION where no control fits and there is no model.
         */
        default void onUnfinished(Answer answer) {}
    }

    /** A harness that gives the model three retries, so four attempts. */
    public static Harness of(Gate gate, Model model) {
        return new Harness(gate, Objects.requireNonNull(model, "model"), STANDARD_RETRIES, NO_LISTENER);
    }

    /** A harness that answers from the controls alone, and so only the questions that one of them fits. */
    public static Harness withoutModel(Gate gate) {
        return new Harness(gate, null, STANDARD_RETRIES, NO_LISTENER);
    }

    /** How often the model may try again after its first attempt. */
    public Harness withRetries(int count) {
        if (count < 0) {
            throw new BadInputException("The number of retries is " + count + ". Give 0 or more.");
        }
        return new Harness(gate, model, count, listener);
    }

    /** Starts a run of questions, each of which may ask for an analysis or follow on from the last. */
    public Conversation conversation() {
        return new Conversation(gate, this);
    }

    /** Replaces the listener. */
    public Harness withListener(Listener newListener) {
        return new Harness(gate, model, retries, newListener);
    }

    /**
     * Answers a question. A query that fails a check is a REJECTED answer, not an exception.
     *
     * @throws BadInputException if the question is empty, or needs a model and there is none
     * @throws UnreachableException if the model or the warehouse is down
     */
    public Answer ask(Question question) {
        return onOneSnapshot(() -> ask(gate.read(question)));
    }

    /** As {@link #ask(Question)}, for a question that the gate has already read. */
    public Answer ask(Reading reading) {
        listener.onReading(reading);
        return onOneSnapshot(() -> new AnswerLoop(gate, reading, listener).answer(model, retries));
    }

    /** With a model each verdict has its own, since a snapshot can keep writers waiting for as long as a reply takes. */
    <T> T onOneSnapshot(Supplier<T> work) {
        return model == null ? gate.inOneSnapshot(work) : work.get();
    }
}
