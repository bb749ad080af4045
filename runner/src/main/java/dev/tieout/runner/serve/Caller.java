package dev.tieout.runner.serve;

import dev.tieout.registry.BadInputException;
import dev.tieout.transcripts.format.User;
import org.jspecify.annotations.Nullable;

/** Who sent a request, and in which conversation. Either may be unknown. */
record Caller(@Nullable User user, @Nullable String conversation) {
    private static final int LONGEST_NAME = 100;

    Caller {
        if (conversation != null && conversation.length() > LONGEST_NAME) {
            throw new BadInputException("A conversation's name may have " + LONGEST_NAME + " characters.");
        }
        if (user != null && user.name().length() > LONGEST_NAME) {
            throw new BadInputException("A user's name may have " + LONGEST_NAME + " characters.");
        }
    }
}
