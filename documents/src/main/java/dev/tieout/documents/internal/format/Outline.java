package dev.tieout.documents.internal.format;

import dev.tieout.documents.internal.content.Block;
import dev.tieout.documents.internal.content.Text;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;

/** Follows which items of a list, and which bold lines, each paragraph is set under. */
final class Outline {
    private static final int LONGEST_BOLD_LINE = 60;
    private static final int LONGEST_HEADING = 100;
    private static final int UNSTYLED_HEADING = 9;

    private final NavigableMap<Integer, Text> open = new TreeMap<>();

    /**
     * The paragraphs that the next one is set under, the farthest first.
     *
     * @param depth 0 outside a list
     * @param bold a short bold line also heads the paragraphs of its own depth
     */
    List<Text> next(Text text, int depth, boolean bold) {
        int rank = 2 * depth - (bold && text.words().length() < LONGEST_BOLD_LINE ? 1 : 0);
        open.tailMap(rank, true).clear();
        List<Text> under = List.copyOf(open.values());
        open.put(rank, text);
        return under;
    }

    /** The next paragraph of a document. Outside a list, a short bold line that is no sentence is a heading. */
    Block block(Text text, int depth, boolean bold) {
        String words = text.words().strip();
        if (bold && depth == 0 && words.length() < LONGEST_HEADING && !words.endsWith(".")) {
            clear();
            return new Block.Heading(UNSTYLED_HEADING, text);
        }
        return new Block.Passage(text, "", next(text, depth, bold));
    }

    void clear() {
        open.clear();
    }
}
