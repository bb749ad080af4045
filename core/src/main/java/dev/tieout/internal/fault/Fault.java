package dev.tieout.internal.fault;

import dev.tieout.Check;
import dev.tieout.Span;
import org.jspecify.annotations.Nullable;

/**
 * Why a query is refused.
 *
 * @param code the check's name, a slash, and the name of the mistake
 * @param related a second piece of SQL that explains the first
 */
public record Fault(
        String code,
        String message,
        String hint,
        @Nullable Span span,
        @Nullable Span related) {
    public Fault(String code, String message, String hint, @Nullable Span span) {
        this(code, message, hint, span, null);
    }

    public Check toCheck() {
        return new Check(code.substring(0, code.indexOf('/')), Check.Outcome.FAIL, code, message, hint, span, related);
    }
}
