package dev.tieout.runner.serve;

import dev.tieout.Gate;
import dev.tieout.documents.TieOut;
import dev.tieout.registry.BadInputException;
import dev.tieout.transcripts.format.AtomicFile;
import io.javalin.http.UploadedFile;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.ConcurrentLinkedDeque;
import org.apache.commons.io.FileUtils;
import org.jspecify.annotations.Nullable;

/** The packs that were dropped on the page. The last few are kept in a temporary folder, for their marked-up copies. */
final class Packs implements AutoCloseable {
    static final int LARGEST_MB = 60;
    private static final int MOST_FILES = 20;
    private static final int MOST_KEPT = 8;

    record Pack(String id, Path folder, List<Path> files, TieOut tieOut) {
        void delete() {
            FileUtils.deleteQuietly(folder.toFile());
        }
    }

    private final Deque<Pack> kept = new ConcurrentLinkedDeque<>();

    /** One at a time, since reading a pack can take most of a small heap. A YAML file among them is the map. */
    synchronized Pack tieOut(Gate gate, List<UploadedFile> uploads, @Nullable String period) {
        if (uploads.isEmpty() || uploads.size() > MOST_FILES) {
            throw new BadInputException("A pack has from 1 to " + MOST_FILES + " files.");
        }
        Path folder = null;
        try {
            folder = Files.createTempDirectory("tieout-pack");
            List<Path> files = save(uploads, folder);
            Path map = files.stream()
                    .filter(file -> file.toString().matches("(?is).*\\.ya?ml"))
                    .findFirst()
                    .orElse(null);
            files.remove(map);
            TieOut tieOut = TieOut.of(
                    gate, files, TieOut.Options.standard().withPeriod(period).withMap(map));
            kept.addFirst(new Pack(UUID.randomUUID().toString(), folder, files, tieOut));
            folder = null;
        } catch (IOException e) {
            throw Refusal.unstored("The files could not be stored: " + AtomicFile.reason(e) + ".");
        } catch (BadInputException unread) {
            throw new BadInputException(
                    String.valueOf(unread.getMessage()).replace(folder + File.separator, ""), unread);
        } finally {
            Optional.ofNullable(folder).map(Path::toFile).ifPresent(FileUtils::deleteQuietly);
        }
        if (kept.size() > MOST_KEPT) {
            kept.removeLast().delete();
        }
        return kept.getFirst();
    }

    private static List<Path> save(List<UploadedFile> uploads, Path folder) throws IOException {
        List<Path> files = new ArrayList<>();
        for (UploadedFile upload : uploads) {
            // The name is the caller's text, and never a path.
            Path file = folder.resolve(upload.filename().replaceAll("^\\.*$|[/\\\\:\\p{C}]", "_"));
            if (files.contains(file)) {
                throw new BadInputException("Two of the files are called " + upload.filename() + ". Rename one.");
            }
            try (InputStream content = upload.content()) {
                Files.copy(content, file);
            }
            files.add(file);
        }
        return files;
    }

    Pack find(String id) {
        return kept.stream()
                .filter(pack -> pack.id().equals(id))
                .findFirst()
                .orElseThrow(() -> new Refusal(404, "The server no longer holds that pack. Drop its files in again."));
    }

    @Override
    public void close() {
        kept.forEach(Pack::delete);
    }
}
