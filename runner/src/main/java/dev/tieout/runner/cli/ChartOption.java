package dev.tieout.runner.cli;

import dev.tieout.Analysis;
import dev.tieout.Answer;
import dev.tieout.review.Chart;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Supplier;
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

    void write(Answer answer, ProcessContext process) {
        write(
                () -> Chart.of(answer),
                answer,
                "a chart takes a breakdown or a comparison, with one figure in each row",
                process);
    }

    void write(Analysis analysis, ProcessContext process) {
        write(() -> Chart.of(analysis), analysis.finding(), "there are too few figures to draw", process);
    }

    private void write(Supplier<Optional<Chart>> chart, Answer answer, String unfit, ProcessContext process) {
        Path target = file;
        if (target != null) {
            String reason = answer.label().passed() ? unfit : "only figures that passed are drawn";
            chart.get()
                    .ifPresentOrElse(
                            found -> {
                                found.write(target);
                                process.err().lines("Wrote " + target + ".");
                            },
                            () -> process.err()
                                    .lines("No chart was written to " + target + ": " + reason + "."
                                            + (removeOlder(target)
                                                    ? " The older file of that name was removed."
                                                    : "")));
        }
    }

    /** It would be taken for a chart of this answer. */
    private static boolean removeOlder(Path target) {
        return Files.isRegularFile(target) && target.toFile().delete();
    }
}
