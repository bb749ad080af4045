package dev.tieout.runner;

import java.util.logging.ConsoleHandler;
import java.util.logging.Level;
import java.util.logging.Logger;

/** The library's debug log, which holds the stack trace of a check that crashed. */
final class DebugLog {
    // A logger that nothing holds is collected, with its settings.
    private static final Logger LIBRARY = Logger.getLogger("dev.tieout");

    private DebugLog() {}

    static void print() {
        ConsoleHandler standardError = new ConsoleHandler();
        standardError.setLevel(Level.FINE);
        LIBRARY.setLevel(Level.FINE);
        LIBRARY.addHandler(standardError);
    }
}
