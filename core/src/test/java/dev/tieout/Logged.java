package dev.tieout;

import java.util.ArrayList;
import java.util.List;
import java.util.logging.Handler;
import java.util.logging.Level;
import java.util.logging.LogRecord;
import java.util.logging.Logger;

/** Catches what the library logs. */
public final class Logged {
    private Logged() {}

    public static List<String> queries(Runnable work) {
        return during("dev.tieout.queries", work);
    }

    /** The messages that this thread gives a logger during some work. */
    public static List<String> during(String logger, Runnable work) {
        List<String> messages = new ArrayList<>();
        long thread = Thread.currentThread().getId();
        Handler handler = new Handler() {
            @Override
            public void publish(LogRecord entry) {
                if (entry.getLongThreadID() == thread) {
                    messages.add(entry.getMessage());
                }
            }

            @Override
            public void flush() {}

            @Override
            public void close() {}
        };
        Logger log = Logger.getLogger(logger);
        log.setLevel(Level.FINE);
        log.addHandler(handler);
        try {
            work.run();
            return messages;
        } finally {
            log.removeHandler(handler);
            log.setLevel(null);
        }
    }
}
