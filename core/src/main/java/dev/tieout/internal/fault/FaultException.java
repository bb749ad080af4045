package dev.tieout.internal.fault;

import dev.tieout.Span;
import org.jspecify.annotations.Nullable;

/** Ends the reading or running of a query that cannot go on. */
public final class FaultException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final transient Fault fault;

    public FaultException(FaultCode code, String message, String hint, @Nullable Span span) {
        super(message, null, false, false);
        this.fault = new Fault(code, message, hint, span);
    }

    public Fault fault() {
        return fault;
    }
}
