package dev.tieout.runner.demo;

import dev.tieout.UnreachableException;
import dev.tieout.registry.BadInputException;
import dev.tieout.transcripts.format.AtomicFile;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.security.DigestInputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.List;

/** The demo's output folder. It keeps a digest of each file that it makes, and replaces no file that lacks one. */
public final class DemoFolder implements AutoCloseable {
    public static final String WAREHOUSE = "everrest.db";
    public static final String LEDGER = "ledger.db";
    public static final String REGISTRY = "registry.yaml";
    public static final String TRANSCRIPT = "transcript.json";
    public static final String PAGE = "review.html";

    private static final List<String> NAMES = List.of(WAREHOUSE, LEDGER, REGISTRY, TRANSCRIPT, PAGE);
    private static final String DRAFTS = ".tieout-demo";
    private static final String DIGESTS = "digests";

    /** Writes one new file. */
    public interface Maker {
        void write(Path file) throws IOException;
    }

    private final Path folder;
    private final FileChannel lock;

    private DemoFolder(Path folder, FileChannel lock) {
        this.folder = folder;
        this.lock = lock;
    }

    /** Takes the folder for one run, or refuses it with all that it holds untouched. */
    public static DemoFolder claim(Path folder) {
        if (Files.exists(folder) && !Files.isDirectory(folder)) {
            throw new BadInputException(folder + " is a file. Give --out a folder.");
        }
        try {
            requireOnlyOwnFiles(folder);
            Path drafts = Files.createDirectories(folder.resolve(DRAFTS));
            FileChannel lock =
                    FileChannel.open(drafts.resolve("lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
            if (lock.tryLock() == null) {
                lock.close();
                throw new BadInputException(
                        "Another demo is running in " + folder + ". Wait, or give --out another folder.");
            }
            return new DemoFolder(folder, lock);
        } catch (IOException failure) {
            throw unwritable(folder, failure);
        }
    }

    /** Drafts a file aside and then moves it into place, so that a kill leaves none that the next run would disown. */
    public Path make(String name, Maker maker) {
        Path draft = folder.resolve(DRAFTS).resolve(name);
        try {
            Files.deleteIfExists(draft);
            try {
                maker.write(draft);
            } catch (UnreachableException lost) {
                // What was asked before the model went away is still worth keeping.
                publish(draft, name);
                throw lost;
            }
            publish(draft, name);
            return folder.resolve(name);
        } catch (IOException failure) {
            throw unwritable(folder, failure);
        }
    }

    private void publish(Path draft, String name) throws IOException {
        if (Files.exists(draft)) {
            Path digests = draft.resolveSibling(DIGESTS);
            Files.write(digests, List.of(digest(draft)), StandardOpenOption.CREATE, StandardOpenOption.APPEND);
            Files.move(draft, folder.resolve(name), StandardCopyOption.ATOMIC_MOVE);
        }
    }

    private static void requireOnlyOwnFiles(Path folder) throws IOException {
        Path digests = folder.resolve(DRAFTS).resolve(DIGESTS);
        List<String> made = Files.exists(digests) ? Files.readAllLines(digests) : List.of();
        for (String name : NAMES) {
            Path file = folder.resolve(name);
            boolean own = !made.isEmpty()
                    && Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS)
                    && made.contains(digest(file));
            if (!own && Files.exists(file, LinkOption.NOFOLLOW_LINKS)) {
                throw new BadInputException("The demo did not make " + file
                        + ", or it has changed since, so it is left alone. Move it, or give --out another folder.");
            }
        }
    }

    private static String digest(Path file) throws IOException {
        try (DigestInputStream content =
                new DigestInputStream(Files.newInputStream(file), MessageDigest.getInstance("SHA-256"))) {
            content.transferTo(OutputStream.nullOutputStream());
            return HexFormat.of().formatHex(content.getMessageDigest().digest());
        } catch (NoSuchAlgorithmException impossible) {
            throw new IllegalStateException(impossible);
        }
    }

    private static BadInputException unwritable(Path folder, IOException failure) {
        return new BadInputException(
                "The demo cannot write to " + folder + ": " + AtomicFile.reason(failure)
                        + ". Give --out another folder.",
                failure);
    }

    @Override
    public void close() {
        try {
            lock.close();
        } catch (IOException failure) {
            throw unwritable(folder, failure);
        }
    }
}
