package dev.tieout.documents.sheet;

import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;

/**
 * What a user has said about a file. Messages name each of these by its flag.
 *
 * @param encoding {@code --encoding}
 * @param delimiter {@code --delimiter}, or null to find it
 * @param sheet {@code --sheet}, or null for the only one that holds a table
 * @param headerLine {@code --header-line}: null to find it, and 0 for a file that has none
 * @param skipped {@code --skip-lines}
 * @param padRows {@code --pad-rows}: a line may leave out its last fields
 */
public record SheetOptions(
        Charset encoding,
        @Nullable Character delimiter,
        @Nullable String sheet,
        @Nullable Integer headerLine,
        Lines skipped,
        boolean padRows) {

    public static SheetOptions standard() {
        return new SheetOptions(StandardCharsets.UTF_8, null, null, null, Lines.NONE, false);
    }

    public SheetOptions withSheet(String name) {
        return new SheetOptions(encoding, delimiter, name, headerLine, skipped, padRows);
    }
}
