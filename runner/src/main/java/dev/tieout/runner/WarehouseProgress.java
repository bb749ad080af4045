package dev.tieout.runner;

import dev.tieout.runner.terminal.Progress;
import dev.tieout.runner.terminal.Screen;
import java.util.logging.Handler;
import java.util.logging.Level;
import java.util.logging.LogRecord;
import java.util.logging.Logger;

/** Shows what the library logs about slow work on the warehouse. */
final class WarehouseProgress extends Handler {
    // A logger that nothing holds is collected, with its settings.
    private static final Logger LIBRARY = Logger.getLogger("dev.tieout.progress");

    private final Progress progress;

    private WarehouseProgress(Progress progress) {
        this.progress = progress;
    }

    static void showOn(Screen terminal) {
        LIBRARY.setLevel(Level.FINE);
        LIBRARY.setUseParentHandlers(false);
        LIBRARY.addHandler(new WarehouseProgress(Progress.on(terminal, false)));
    }

    @Override
    public void publish(LogRecord entry) {
        progress.note(entry.getMessage());
    }

    @Override
    public void flush() {}

    @Override
    public void close() {}
}
