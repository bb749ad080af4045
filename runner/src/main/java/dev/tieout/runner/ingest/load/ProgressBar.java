package dev.tieout.runner.ingest.load;

import dev.tieout.text.Prose;
import java.io.PrintStream;

/** One line of a terminal that is drawn over as a load goes on. It never holds any of the file's text. */
public final class ProgressBar implements Loader.Watcher {
    private static final int WIDTH = 16;
    private static final long NANOS_BETWEEN_DRAWINGS = 100_000_000;

    private final PrintStream terminal;
    private long drawnAt;
    private int drawnLength;

    public ProgressBar(PrintStream terminal) {
        this.terminal = terminal;
    }

    @Override
    public void reached(long rows, double share) {
        long now = System.nanoTime();
        if (drawnLength > 0 && now - drawnAt < NANOS_BETWEEN_DRAWINGS) {
            return;
        }
        drawnAt = now;
        String line = Prose.count(rows, "row");
        if (!Double.isNaN(share)) {
            int percent = (int) Math.min(100, share * 100);
            int done = percent * WIDTH / 100;
            line = "[" + "#".repeat(done) + "-".repeat(WIDTH - done) + "] " + percent + "% " + line;
        }
        draw(line);
    }

    public void erase() {
        if (drawnLength > 0) {
            draw("");
        }
    }

    private void draw(String line) {
        terminal.print(line + " ".repeat(Math.max(0, drawnLength - line.length())) + "\r");
        terminal.flush();
        drawnLength = line.length();
    }
}
