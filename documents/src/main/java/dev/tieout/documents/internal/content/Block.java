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
     */
    record Passage(Text text, String label) implements Block {}

    /** Rows of cells, which may hold titles, notes and several tables. An empty row is a gap. */
    record Grid(List<List<Cell>> rows) implements Block {}
}
