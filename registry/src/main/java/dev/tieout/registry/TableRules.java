package dev.tieout.registry;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What the registry says about one table or view.
 *
 * @param entities entity name to column
 * @param repeated column to the entity on whose rows it is written again
 * @param references column to the column that it points at, many to one
 * @param line where the table starts in the registry file
 */
public record TableRules(
        String name,
        @Nullable String grain,
        List<String> key,
        @Nullable String time,
        @Nullable String calendar,
        @Nullable Status status,
        Map<String, String> entities,
        Map<String, String> repeated,
        Map<String, ColumnName> references,
        @Nullable String currency,
        List<String> sensitive,
        int line) {

    /** The column that holds a row's status, and the values that count. */
    public record Status(String column, List<String> counted) {}
}
