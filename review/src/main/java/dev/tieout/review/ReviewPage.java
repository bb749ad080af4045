package dev.tieout.review;

import dev.tieout.Answer;
import dev.tieout.registry.BadInputException;
import dev.tieout.review.page.AuditPage;
import dev.tieout.review.page.PageFile;
import dev.tieout.transcripts.format.AtomicFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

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
        write(transcripts, out, answer -> true);
    }

    /** As {@link #write(List, Path)}, for only some of the questions. The page says how many it leaves out. */
    public static void write(List<Path> transcripts, Path out, Predicate<Answer> wanted) {
        if (transcripts.isEmpty()) {
            throw new BadInputException("There is nothing to review. Name at least one transcript.");
        }
        PageFile.requireReplaceable(out, transcripts, "review.html");
        AtomicFile.write("page", out, stream -> {
            AuditPage page = new AuditPage(wanted);
            Set<Path> seen = new HashSet<>();
            for (Path transcript : transcripts) {
                if (!Files.exists(transcript) || seen.add(transcript.toRealPath())) {
                    page.add(transcript);
                }
            }
            page.writeTo(stream);
        });
    }
}
