package dev.tieout.runner.cli;

import dev.tieout.transcripts.Transcript;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Where the questions of a command are recorded. */
final class TranscriptOption {
    @Configurable
    @Option(
            names = "--transcript",
            paramLabel = "FILE",
            description = "The record to add to. Default: transcript.json.")
    @Nullable
    Path file;

    /** Checked now, so that no model is asked for an answer that could not be recorded. */
    Path writable(ProcessContext process) {
        Path chosen = file == null ? process.directory().resolve("transcript.json") : file;
        Transcript.requireWritable(chosen);
        return chosen;
    }
}
