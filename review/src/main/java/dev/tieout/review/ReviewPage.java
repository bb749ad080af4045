package dev.tieout.review;

import dev.tieout.registry.BadInputException;
import dev.tieout.review.internal.AuditPage;
import dev.tieout.transcripts.internal.AtomicFile;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.UUID;

/** The audit page: one HTML file that needs no network. */
public final class ReviewPage {
    private ReviewPage() {}

    /**
     * Writes the page for these transcripts. One that was edited is shown, under a warning.
     *
     * @throws BadInputException if a transcript cannot be read or the page cannot be written; {@code out} is then as it
     *     was
     */
    public static void write(List<Path> transcripts, Path out) {
        if (transcripts.isEmpty()) {
            throw new BadInputException("There is nothing to review. Name at least one transcript.");
        }
        try {
            Path target = AtomicFile.target(out);
            requireReplaceable(out, transcripts);
            AuditPage page = new AuditPage();
            Set<Path> seen = new HashSet<>();
            for (Path transcript : transcripts) {
                if (!Files.exists(transcript) || seen.add(transcript.toRealPath())) {
                    page.add(transcript);
                }
            }
            AtomicFile.replace(target, AtomicFile.beside(target, UUID.randomUUID() + ".draft"), channel -> {
                OutputStream stream = new BufferedOutputStream(Channels.newOutputStream(channel));
                page.writeTo(stream);
                stream.flush();
            });
        } catch (IOException e) {
            throw new BadInputException(
                    "The page " + out + " could not be written: " + AtomicFile.reason(e)
                            + ". Mend that, or name another file.",
                    e);
        }
    }

    /** A slip of the hand must not put a page where a transcript or a warehouse was. */
    private static void requireReplaceable(Path out, List<Path> transcripts) throws IOException {
        if (!Files.exists(out) || Files.size(out) == 0) {
            return;
        }
        boolean isPage = out.toString().matches("(?is).*\\.html?");
        for (Path transcript : transcripts) {
            isPage &= !(Files.exists(transcript) && Files.isSameFile(transcript, out));
        }
        if (!isPage) {
            throw new BadInputException(
                    out + " exists and is not a page, so it was left alone. Name a file such as review.html.");
        }
    }
}
