package dev.tieout.documents.internal.content;

import java.util.List;

/** What every format is read into: headings, passages and tables, in reading order. */
public sealed interface Block {
    /** It holds until the next heading of its level or a lower one. A sheet's name and a slide's title are headings. */
    record Heading(int level, Text text) implements Block {}

    /**
     * Running text.
     *
     * @param label the words beside a figure that stands alone, as on a slide; else empty
     * @param under the items of a list and the lines that it is set under, the farthest first
     */
    record Passage(Text text, String label, List<Text> under) implements Block {
        public Passage(Text text, String label) {
            this(text, label, List.of());
        }
    }

    /** Rows of cells, which may hold titles, notes and several tables. An empty row is a gap. */
    record Grid(List<List<Cell>> rows) implements Block {}
}
