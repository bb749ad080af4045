package dev.tieout.runner.cli;

import dev.tieout.Conversation;
import dev.tieout.review.Chart;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Writes a chart of what a command found. */
final class ChartOption {
    @Option(
            names = "--chart",
            paramLabel = "FILE",
            description = "Also write a chart of the figures, to an .svg or .png file.")
    @Nullable
    Path file;

    /** Checked before the work, so that none is done in vain. */
    void requireWritable() {
        if (file != null) {
            Chart.requireWritable(file);
        }
    }

    void write(Conversation.Reply reply, ProcessContext process) {
        if (file == null) {
            return;
        }
        Optional<Chart> chart = reply.analysis() == null ? Chart.of(reply.answer()) : Chart.of(reply.analysis());
        if (chart.isPresent()) {
            chart.get().write(file);
            process.err().lines("Wrote " + file + ".");
            return;
        }
        String unfit = reply.analysis() == null
                ? "a chart takes a breakdown or a comparison, with one figure in each row"
                : "there are too few figures to draw";
        String reason = reply.answer().label().passed() ? unfit : "only figures that passed are drawn";
        String older = removeOlder(file) ? " The older file of that name was removed." : "";
        process.err().lines("No chart was written to " + file + ": " + reason + "." + older);
    }

    /** It would be taken for a chart of this answer. */
    private static boolean removeOlder(Path target) {
        return Files.isRegularFile(target) && target.toFile().delete();
    }
}
