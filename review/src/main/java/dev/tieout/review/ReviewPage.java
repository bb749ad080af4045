package dev.tieout.review;

import dev.tieout.registry.BadInputException;
import dev.tieout.transcripts.Transcript;
import dev.tieout.transcripts.internal.AtomicFile;
import dev.tieout.transcripts.internal.Json;
import dev.tieout.transcripts.internal.VerdictJson;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** The audit page: one HTML file that needs no network. */
public final class ReviewPage {
    private ReviewPage() {}

    /** Writes the page for these transcripts. */
    public static void write(List<Path> transcripts, Path out) {
        StringBuilder page = new StringBuilder("<!doctype html><meta charset=\"utf-8\"><title>Tieout review</title>");
        for (Path transcript : transcripts) {
            for (Transcript.Entry entry : Transcript.read(transcript).entries()) {
                String json = Json.indented(VerdictJson.of(entry.id(), entry.answer()));
                page.append("<pre>")
                        .append(json.replace("&", "&amp;").replace("<", "&lt;"))
                        .append("</pre>");
            }
        }
        try {
            Files.writeString(out, page);
        } catch (IOException e) {
            throw new BadInputException("The page " + out + " could not be written: " + AtomicFile.reason(e) + ".", e);
        }
    }
}
