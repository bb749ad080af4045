package dev.tieout.runner.ingest.load;

import dev.tieout.registry.BadInputException;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The file beside a database in which a table is built, so that the database is not touched until it is whole. */
final class Scratch implements AutoCloseable {
    private static final String PREFIX = ".tieout-load-";
    private static final Pattern NAME = Pattern.compile(Pattern.quote(PREFIX) + "(\\d{1,18})-\\d+\\.tmp");

    private final Path file;
    private final Thread onInterrupt = new Thread(this::remove);

    Scratch(Path database) {
        Path folder = database.toAbsolutePath().resolveSibling("");
        if (Files.isDirectory(database) || !Files.isDirectory(folder)) {
            throw new BadInputException(database + " is a folder, or is in one that does not exist."
                    + " Give --db a file in an existing folder.");
        }
        removeAbandoned(folder);
        file = folder.resolve(PREFIX + ProcessHandle.current().pid() + "-" + (System.nanoTime() >>> 1) + ".tmp");
        Runtime.getRuntime().addShutdownHook(onInterrupt);
    }

    Path file() {
        return file;
    }

    /** Ctrl-C waits for this step, so that it leaves no half-written transaction for the next reader to undo. */
    synchronized <T> T uninterrupted(Supplier<T> step) {
        return step.get();
    }

    synchronized void remove() {
        delete(file);
    }

    @Override
    public void close() {
        remove();
        try {
            Runtime.getRuntime().removeShutdownHook(onInterrupt);
        } catch (IllegalStateException alreadyExiting) {
            // The hook is running, and finds nothing left to do.
        }
    }

    private static void removeAbandoned(Path folder) {
        try (DirectoryStream<Path> files = Files.newDirectoryStream(folder, PREFIX + "*")) {
            for (Path file : files) {
                Matcher name = NAME.matcher(String.valueOf(file.getFileName()));
                if (name.matches()
                        && ProcessHandle.of(Long.parseLong(name.group(1))).isEmpty()) {
                    delete(file);
                }
            }
        } catch (IOException unlisted) {
            // A folder can be writable and yet not be listed.
        }
    }

    private static void delete(Path file) {
        try {
            Files.deleteIfExists(file);
        } catch (IOException kept) {
            // It only takes up room, and the next load tries again.
        }
    }
}
