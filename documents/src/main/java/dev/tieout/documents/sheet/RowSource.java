package dev.tieout.documents.sheet;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Every row of a file in one format, the titles and the empty ones too. */
interface RowSource extends AutoCloseable {
    /** The next row, or null after the last. */
    @Nullable
    Row next();

    Origin origin();

    /** What was passed over in opening the file. */
    default List<String> notes() {
        return List.of();
    }

    /** Whether empty cells at a row's end are written out, so that a row of another length is damaged. */
    boolean writesEveryCell();

    /** The share of the file that has been read, or NaN where that is not known. */
    double progress();

    @Override
    void close();
}
