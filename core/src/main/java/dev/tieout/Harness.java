package dev.tieout;

/** Puts a question to a model, and its SQL through a gate. Immutable; the caller closes the gate. */
@SuppressWarnings("DoNotCallSuggester")
public final class Harness {
    private Harness() {}

    /** Hears of each step as it happens, on the thread that asks. */
    public interface Listener {
        default void onReading(Reading reading) {}

        default void onAttempt(Attempt attempt) {}

        /**
         * The model or the warehouse was lost after one or more attempts. This is their record, labelled REJECTED;
         * {@code ask} throws {@link UnreachableException} next.
         */
        default void onUnfinished(Answer answer) {}
    }

    public static Harness of(Gate gate, Model model) {
        throw new UnsupportedOperationException();
    }

    public static Harness withoutModel(Gate gate) {
        throw new UnsupportedOperationException();
    }

    public Harness withRetries(int retries) {
        throw new UnsupportedOperationException();
    }

    public Harness withListener(Listener listener) {
        throw new UnsupportedOperationException();
    }

    public Answer ask(Question question) {
        throw new UnsupportedOperationException();
    }

    public Answer ask(Reading reading) {
        throw new UnsupportedOperationException();
    }
}
