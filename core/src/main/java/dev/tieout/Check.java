package dev.tieout;

import org.jspecify.annotations.Nullable;

/**
 * How one of the six checks ended.
 *
 * @param name read_only, schema, grain, status, period or reconciliation
 * @param code the stable name of a failure, such as {@code grain/fan-out}
 * @param message one sentence, which never holds a control's SQL, value or gap
 * @param hint how to mend a failure
 * @param span the piece of SQL at fault
 * @param related a second piece that explains the first, such as the join that repeats a sum
 */
public record Check(
        String name,
        Outcome outcome,
        @Nullable String code,
        String message,
        @Nullable String hint,
        @Nullable Span span,
        @Nullable Span related) {

    /** A check with nothing to judge is {@code NOT_APPLICABLE}, and one that cannot tell is {@code UNDECIDED}. */
    public enum Outcome {
        PASS,
        FAIL,
        NOT_APPLICABLE,
        UNDECIDED,
        SKIPPED
    }

    /** Whether the outcome is FAIL. */
    public boolean failed() {
        return outcome == Outcome.FAIL;
    }
}
