package dev.tieout.runner.cli;

import dev.tieout.registry.BadInputException;
import dev.tieout.transcripts.format.AtomicFile;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Objects;

/** A report that a flag asks for. It is checked before the work starts, and written whole or not at all. */
record ReportFile(Path file, String ending, String start) {

    /** A slip of the hand must not put a report where a transcript or a warehouse was. */
    void requireReplaceable() {
        try {
            Files.createDirectories(
                    Objects.requireNonNullElse(file.toAbsolutePath().getParent(), file));
            Path target = AtomicFile.target(file);
            if (Files.exists(target) && Files.size(target) > 0 && !isReport(target)) {
                throw new BadInputException(
                        file + " exists and is not such a report, so it was left alone. Name a file such as replay"
                                + ending + ".");
            }
        } catch (IOException e) {
            throw AtomicFile.unwritten("report", file, e);
        }
    }

    void write(String text) {
        AtomicFile.write("report", file, out -> out.write(text.getBytes(StandardCharsets.UTF_8)));
    }

    private boolean isReport(Path target) throws IOException {
        try (InputStream old = Files.newInputStream(target)) {
            return target.toString().toLowerCase(Locale.ROOT).endsWith(ending)
                    || new String(old.readNBytes(start.length()), StandardCharsets.UTF_8).equals(start);
        }
    }
}
