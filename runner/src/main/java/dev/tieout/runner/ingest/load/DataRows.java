package dev.tieout.runner.ingest.load;

import dev.tieout.documents.sheet.Row;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The rows of data in a file, whatever its layout. */
interface DataRows {
    List<String> headings();

    /** The next row, or null after the last. */
    @Nullable
    Row next();

    /** What has been left out or checked so far. */
    List<String> notes();

    /** The opening balances that were met so far, under the same headings. */
    List<Row> openings();
}
