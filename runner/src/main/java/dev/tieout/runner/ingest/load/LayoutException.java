package dev.tieout.runner.ingest.load;

/** A file is a report, and needs more flags to be loaded as a table. */
public final class LayoutException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final String flags;

    LayoutException(String message, String flags) {
        super(message);
        this.flags = flags;
    }

    /** What to add to the command. */
    public String flags() {
        return flags;
    }
}
