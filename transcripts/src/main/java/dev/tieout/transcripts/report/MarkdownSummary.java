package dev.tieout.transcripts.report;

import dev.tieout.text.Prose;
import dev.tieout.transcripts.Replay;
import java.util.Objects;
import java.util.regex.Pattern;

/** A replay as a comment for a pull request. */
public final class MarkdownSummary {
    public static final String START = "## Tieout replay";

    /** GitHub refuses a comment of over 65,536 characters. */
    private static final int ROOM = 50_000;

    private static final int LONGEST_CELL = 500;
    private static final Pattern MARKUP = Pattern.compile("[\\\\`*_\\[\\]|~$#]|:(?=\\S)|(?<=(?i:www))\\.");

    private MarkdownSummary() {}

    public static String of(Replay replay, String transcript, Replay.Compare compare, boolean updated) {
        int count = replay.differences().size();
        String outcome = count == 0 ? "passed" : "failed";
        StringBuilder page = new StringBuilder(START + ": " + (updated ? "updated" : outcome) + "\n\n");
        page.append(ReplayWords.summary(replay) + ". Compared the " + Prose.word(compare) + " in " + text(transcript)
                + ".\n");
        if (count > 0) {
            page.append("\n| Question | Attempt | Cause | Difference |\n|---|---|---|---|\n");
        }
        int listed = 0;
        for (Replay.Item item : replay.items()) {
            for (Replay.Difference difference : item.differences()) {
                if (page.length() < ROOM) {
                    page.append("| " + text(ReplayWords.name(item)) + " | " + Objects.toString(difference.attempt(), "")
                            + " | **" + Prose.word(difference.cause()) + "** | " + text(difference.message())
                            + " |\n");
                    listed++;
                }
            }
        }
        if (listed < count) {
            page.append("\nNot listed: " + Prose.count(count - listed, "difference") + ". `--json` gives them all.\n");
        }
        return page.toString();
    }

    /** A mention or a reference survives a backslash, so a space of no width breaks those up. */
    private static String text(String raw) {
        return MARKUP.matcher(ReplayWords.oneLine(raw, LONGEST_CELL))
                .replaceAll("\\\\$0")
                .replace("&", "&amp;")
                .replace("<", "&lt;")
                .replace(">", "&gt;")
                .replaceAll("[@#]", "$0&#8203;");
    }
}
