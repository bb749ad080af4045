package dev.tieout;

import org.jspecify.annotations.Nullable;

/** The model or the warehouse could not be reached. The message names the cause and the cure. */
public final class UnreachableException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    /** The message is shown to the user, so it names the cause and the cure. */
    public UnreachableException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }
}
