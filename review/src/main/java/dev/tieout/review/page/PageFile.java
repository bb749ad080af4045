package dev.tieout.review.page;

import dev.tieout.registry.BadInputException;
import dev.tieout.transcripts.format.AtomicFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the pages share as files: how one starts, and how it takes an earlier one's place. */
public final class PageFile {

    private PageFile() {}

    /** All before the body's content. The policy lets the page load nothing, and run only this script. */
    public static String head(String title, String styles, @Nullable String script) {
        return "<!doctype html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
                + "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
                + "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; base-uri 'none'; form-action 'none'; img-src data:; style-src "
                + Assets.hashSource(styles) + (script == null ? "" : "; script-src " + Assets.hashSource(script))
                + "\">\n"
                + Html.of("title", title) + "\n<style>" + styles + "</style>\n"
                + (script == null ? "" : "<script>" + script + "</script>\n") + "</head>\n<body>\n";
    }

    /**
     * A slip of the hand must not put a page where a transcript or a warehouse was.
     *
     * @param sources the files that the page is made from
     * @param example a name to suggest
     */
    public static void requireReplaceable(Path out, List<Path> sources, String example) {
        try {
            if (!Files.exists(AtomicFile.target(out)) || Files.size(out) == 0) {
                return;
            }
            boolean isPage = out.toString().matches("(?is).*\\.html?");
            for (Path source : sources) {
                isPage &= !(Files.exists(source) && Files.isSameFile(source, out));
            }
            if (!isPage) {
                throw new BadInputException(
                        out + " exists and is not a page, so it was left alone. Name a file such as " + example + ".");
            }
        } catch (IOException e) {
            throw AtomicFile.unwritten("page", out, e);
        }
    }
}
