package dev.tieout.review;

import dev.tieout.Analysis;
import dev.tieout.review.page.BriefingView;
import dev.tieout.review.page.PageFile;
import dev.tieout.transcripts.format.AtomicFile;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;

/** The weekly briefing as one HTML file, which needs no network and runs no script. */
public final class BriefingPage {
    private BriefingPage() {}

    /**
     * The whole page, for what {@link Analyst#briefing} gave. Where the data lacks the week, the page says so. Its
     * styles are inline and its charts are {@code data:} images, and it carries a security policy that allows only those.
     */
    public static String html(Analysis briefing) {
        if (briefing.kind() != Analysis.Kind.BRIEFING) {
            throw new IllegalArgumentException("Not a briefing: " + briefing.kind());
        }
        return new BriefingView(briefing).page();
    }

    /**
     * Writes the page, in place of any earlier one.
     *
     * @throws BadInputException if it cannot be written, or another kind of file is there; {@code out} is then as it was
     */
    public static void write(Analysis briefing, Path out) {
        requireWritable(out);
        AtomicFile.write("page", out, stream -> stream.write(html(briefing).getBytes(StandardCharsets.UTF_8)));
    }

    /** Refuses now what {@link #write} would refuse later. */
    public static void requireWritable(Path out) {
        PageFile.requireReplaceable(out, List.of(), "briefing.html");
    }
}
