package dev.tieout.internal.fault;

import dev.tieout.Check;
import dev.tieout.Span;
import org.jspecify.annotations.Nullable;

/**
 * Why a query is refused.
 *
 *
 * @param related a second piece of SQL that explains the first
 */
public record Fault(
        FaultCode code,
        String message,
        String hint,
        @Nullable Span span,
        @Nullable Span related) {
    public Fault(FaultCode code, String message, String hint, @Nullable Span span) {
        this(code, message, hint, span, null);
    }

    public Check toCheck() {
        return new Check(code.checkName(), Check.Outcome.FAIL, code.toString(), message, hint, span, related);
    }
}
