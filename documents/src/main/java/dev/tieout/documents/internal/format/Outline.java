package dev.tieout.documents.internal.format;

import dev.tieout.documents.internal.content.Text;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;

/** Follows which items of a list, and which bold lines, each paragraph is set under. */
final class Outline {
    private static final int LONGEST_BOLD_LINE = 60;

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

    void clear() {
        open.clear();
    }
}
