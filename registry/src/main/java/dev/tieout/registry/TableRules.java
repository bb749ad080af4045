package dev.tieout.registry;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What the registry says about one table or view.
 *
 * @param entities entity name to column
 * @param repeated column to the entity on whose rows it is written again
 * @param references column to the column that it points at, many to one
 * @param line where the table starts in the registry file
 * @param timeGrain null where a row can be of any day
 * @param valid null for a table that keeps no versions
 * @param countedWhen a SQL condition on the table's own columns, which rows must meet beside their status
 * @param levels columns that are never summed over time
 * @param compositeReferences the references that span several columns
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
        int line,
        @Nullable TimeGrain timeGrain,
        @Nullable Valid valid,
        @Nullable String countedWhen,
        List<String> levels,
        List<Reference> compositeReferences) {

    /** A table with only the keys of format 1. */
    public TableRules(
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
        this(
                name,
                grain,
                key,
                time,
                calendar,
                status,
                entities,
                repeated,
                references,
                currency,
                sensitive,
                line,
                null,
                null,
                null,
                List.of(),
                List.of());
    }

    /** Every reference, of one column or of several. */
    public List<Reference> allReferences() {
        return Stream.concat(
                        references.entrySet().stream()
                                .map(entry -> new Reference(
                                        List.of(entry.getKey()),
                                        entry.getValue().table(),
                                        List.of(entry.getValue().column()))),
                        compositeReferences.stream())
                .toList();
    }

    /** The span that one row stands for. Only whole ones have figures. */
    public enum TimeGrain {
        MONTH,
        QUARTER,
        YEAR
    }

    /**
     * When each version of a row is in force.
     *
     * @param of the columns that all versions of one thing share
     * @param from the column with a version's first day
     * @param until the column with its end, which is NULL while it is in force
     * @param inclusive whether that end is its last day ({@code through}) or the day after ({@code before})
     */
    public record Valid(List<String> of, String from, String until, boolean inclusive) {}

    /** Many rows of this table point at one row of another. */
    public record Reference(List<String> columns, String table, List<String> targetColumns) {}

    /** The column that holds a row's status, and the values that count. */
    public record Status(String column, List<String> counted) {}
}
