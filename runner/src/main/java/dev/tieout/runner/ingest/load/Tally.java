package dev.tieout.runner.ingest.load;

import dev.tieout.documents.sheet.Cells;
import dev.tieout.documents.sheet.Origin;
import java.util.List;

/** How many cells were of some kind, and the first of them. */
final class Tally {
    private long count;
    private long line = Long.MAX_VALUE;
    private String text = "";

    void add(long at, String cell) {
        if (count++ == 0) {
            line = at;
            text = cell;
        }
    }

    /** The cells of all of these kinds. */
    static Tally of(List<Tally> kinds) {
        Tally all = new Tally();
        for (Tally kind : kinds) {
            all.count += kind.count;
            if (kind.line < all.line) {
                all.line = kind.line;
                all.text = kind.text;
            }
        }
        return all;
    }

    boolean any() {
        return count > 0;
    }

    long count() {
        return count;
    }

    long line() {
        return line;
    }

    String text() {
        return text;
    }

    /** Such as "'n/a' on line 12". */
    String first(Origin origin) {
        return Cells.quote(text) + " on " + origin.at(line);
    }
}
