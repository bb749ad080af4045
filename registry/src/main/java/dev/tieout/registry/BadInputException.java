package dev.tieout.registry;

/** A file, flag or argument is wrong. The message names the cause and the cure, and is fit to show to a user. */
public final class BadInputException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    /** The message is shown to the user, so it names the cause and the cure. */
    public BadInputException(String message) {
        super(message);
    }

    /** As {@link #BadInputException(String)}, with the failure behind it. */
    public BadInputException(String message, Throwable cause) {
        super(message, cause);
    }
}
