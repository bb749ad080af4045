package dev.tieout.runner.cli;

import dev.tieout.UnreachableException;
import dev.tieout.registry.BadInputException;
import dev.tieout.runner.terminal.Screen;

/** Whatever was thrown, as one message and an exit code. */
record Failure(Exit exit, String message) {

    static Failure of(Throwable thrown) {
        String message = String.valueOf(thrown.getMessage());
        if (thrown instanceof BadInputException || thrown instanceof Screen.ClosedException) {
            return new Failure(Exit.BAD_INPUT, message);
        }
        if (thrown instanceof UnreachableException) {
            return new Failure(Exit.UNREACHABLE, message);
        }
        if (thrown instanceof OutOfMemoryError) {
            return new Failure(
                    Exit.FAULT, "Java ran out of memory. Lower --row-limit, or give it more: TIEOUT_JAVA_OPTS=-Xmx4g.");
        }
        String cause = thrown.toString().lines().findFirst().orElse("");
        return new Failure(
                Exit.FAULT,
                "A fault in Tieout itself stopped this (" + cause + "). TIEOUT_DEBUG=1 shows the details to report.");
    }
}
