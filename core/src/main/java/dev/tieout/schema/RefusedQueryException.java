package dev.tieout.schema;

/** The engine refused a query or ran out of time. The warehouse can still be read. */
public final class RefusedQueryException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public RefusedQueryException(String message) {
        super(message);
    }
}
