package dev.tieout.runner.pack;

import dev.tieout.registry.BadInputException;
import dev.tieout.transcripts.format.AtomicFile;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Writes a file whole or not at all, and leaves no draft behind. */
final class WholeFile {
    private WholeFile() {}

    /** A signal removes the draft. SIGKILL cannot, so the next write to the same file does. */
    static void write(Path file, byte[] bytes) {
        try {
            Path target = AtomicFile.target(file);
            removeAbandonedDrafts(target);
            AtomicFile.beside(target, ProcessHandle.current().pid() + ".tmp")
                    .toFile()
                    .deleteOnExit();
            AtomicFile.replace(target, ByteBuffer.wrap(bytes));
        } catch (IOException e) {
            throw new BadInputException(file + " cannot be written: " + AtomicFile.reason(e) + ".", e);
        }
    }

    private static void removeAbandonedDrafts(Path target) throws IOException {
        Pattern draft = Pattern.compile(Pattern.quote("." + target.getFileName() + ".") + "(\\d{1,18})\\.tmp");
        try (DirectoryStream<Path> beside = Files.newDirectoryStream(Objects.requireNonNull(target.getParent()))) {
            for (Path other : beside) {
                Matcher name = draft.matcher(String.valueOf(other.getFileName()));
                if (name.matches()
                        && ProcessHandle.of(Long.parseLong(name.group(1))).isEmpty()) {
                    Files.deleteIfExists(other);
                }
            }
        }
    }
}
