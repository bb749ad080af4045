package dev.tieout.registry;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Something that a metric can be sliced by.
 *
 * @param parent for a tree, the column of the same table that points at a row's parent
 */
public record Dimension(
        String name,
        ColumnName column,
        List<String> aliases,
        int line,
        @Nullable String parent) {
    /** A dimension that is no tree. */
    public Dimension(String name, ColumnName column, List<String> aliases, int line) {
        this(name, column, aliases, line, null);
    }
}
