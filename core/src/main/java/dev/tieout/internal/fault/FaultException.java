package dev.tieout.internal.fault;

import dev.tieout.Span;
import org.jspecify.annotations.Nullable;

/** Ends the reading or running of a query that cannot go on. */
public final class FaultException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private static final int MOST_QUERY_CHARACTERS = 400;

    private final transient Fault fault;
    private @Nullable String query;

    public FaultException(FaultCode code, String message, String hint, @Nullable Span span) {
        super(message, null, false, false);
        this.fault = new Fault(code, message, hint, span);
    }

    /** Notes the query that hit the time limit. It may be a control, so only {@link #forOwner} shows it. */
    public FaultException inQuery(@Nullable String sql) {
        query = sql;
        return this;
    }

    /** The fault in words for the registry's owner, and never for a model. */
    public String forOwner() {
        String words = fault.message() + " " + fault.hint();
        if (query == null) {
            return words;
        }
        String line = query.strip().replaceAll("\\s+", " ");
        return words + " The query was: "
                + (line.length() > MOST_QUERY_CHARACTERS ? line.substring(0, MOST_QUERY_CHARACTERS) + " ..." : line);
    }

    public Fault fault() {
        return fault;
    }
}
