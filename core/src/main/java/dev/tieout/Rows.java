package dev.tieout;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A query's result. A cell is null, a {@link String}, a {@link Boolean} or a {@link java.math.BigDecimal}. Cells that
 * come from a sensitive column are masked.
 *
 * @param cut whether the row limit cut the result short
 * @param layout for a formula, a calculation or a statement; null for a query's rows and a control's own
 */
public record Rows(
        List<String> columns,
        List<List<@Nullable Object>> values,
        boolean cut,
        @Nullable Layout layout) {
    /** Rows with no layout. */
    public Rows(List<String> columns, List<List<@Nullable Object>> values, boolean cut) {
        this(columns, values, cut, null);
    }

    /** No columns and no rows, as for a query that never ran. */
    public static Rows none() {
        return new Rows(List.of(), List.of(), false);
    }
}
