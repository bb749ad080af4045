package dev.tieout.transcripts.format;

import dev.tieout.registry.BadInputException;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.Objects;
import java.util.UUID;

/** Replaces a file so that a kill, a full disk or a power cut leaves the old one or the new one, whole. */
public final class AtomicFile {
    /** Writes the new file. */
    public interface Content {
        void writeTo(FileChannel out) throws IOException;
    }

    /** Writes the new file as a stream. */
    public interface StreamContent {
        void writeTo(OutputStream out) throws IOException;
    }

    private AtomicFile() {}

    /** Replaces a file that the user asked for, which a message calls by the noun. */
    public static void write(String noun, Path file, StreamContent content) {
        try {
            Path target = target(file);
            replace(target, beside(target, UUID.randomUUID() + ".draft"), channel -> {
                OutputStream stream = new BufferedOutputStream(Channels.newOutputStream(channel));
                content.writeTo(stream);
                stream.flush();
            });
        } catch (IOException e) {
            throw unwritten(noun, file, e);
        }
    }

    public static BadInputException unwritten(String noun, Path file, IOException cause) {
        return new BadInputException(
                "The " + noun + " " + file + " could not be written: " + reason(cause)
                        + ". Mend that, or name another file.",
                cause);
    }

    /** Where a file is to be written: past any link, so that the link stays one. Refuses a place that cannot be. */
    public static Path target(Path file) throws IOException {
        if (Files.exists(file)) {
            if (!Files.isRegularFile(file)) {
                throw new BadInputException(file + " is a folder or a device. Name a file.");
            }
            if (!Files.isWritable(file)) {
                throw new AccessDeniedException(file.toString());
            }
            return file.toRealPath();
        }
        Path folder = folderOf(file.toAbsolutePath());
        if (!Files.isDirectory(folder)) {
            throw new BadInputException(
                    "There is no folder " + folder + " for " + file + ". Make it, or name another file.");
        }
        return folder.toRealPath().resolve(file.getFileName());
    }

    /** A hidden file beside the target. */
    public static Path beside(Path target, String suffix) {
        return target.resolveSibling("." + target.getFileName() + "." + suffix);
    }

    /** Replaces the target with some bytes, by way of a draft that is this process's own. */
    public static void replace(Path target, ByteBuffer bytes) throws IOException {
        replace(target, beside(target, ProcessHandle.current().pid() + ".tmp"), out -> {
            while (bytes.hasRemaining()) {
                out.write(bytes);
            }
        });
    }

    /** Writes the draft, which no one else may be using, and moves it over the target. */
    public static void replace(Path target, Path draft, Content content) throws IOException {
        boolean posix = target.getFileSystem().supportedFileAttributeViews().contains("posix");
        Files.deleteIfExists(draft);
        try {
            try (FileChannel out = FileChannel.open(draft, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE)) {
                if (posix && Files.exists(target)) {
                    Files.setPosixFilePermissions(draft, Files.getPosixFilePermissions(target));
                }
                content.writeTo(out);
                out.force(true);
            }
            Files.move(draft, target, StandardCopyOption.ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(draft);
        }
        if (posix) {
            // The new name is only safe once the folder is on disk too.
            try (FileChannel folder = FileChannel.open(folderOf(target))) {
                folder.force(true);
            }
        }
    }

    /** The cause of a failure in words, where the JDK's message would be a bare path. */
    public static String reason(IOException failure) {
        if (failure instanceof AccessDeniedException) {
            return "permission denied";
        }
        if (failure instanceof NoSuchFileException) {
            return "no such file or folder";
        }
        String reason = failure instanceof FileSystemException system ? system.getReason() : failure.getMessage();
        return reason == null ? failure.getClass().getSimpleName() : reason;
    }

    private static Path folderOf(Path absolute) {
        return Objects.requireNonNull(absolute.getParent());
    }
}
