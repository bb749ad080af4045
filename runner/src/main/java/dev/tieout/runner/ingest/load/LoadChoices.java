package dev.tieout.runner.ingest.load;

import dev.tieout.documents.sheet.DateOrder;
import dev.tieout.documents.sheet.DecimalMark;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The user's answers to what a file leaves open. Null means that there is none.
 *
 * @param decimal {@code --decimal}
 * @param dates {@code --dates}
 * @param yearsFrom {@code --years-from}
 * @param totals {@code --totals}
 * @param types {@code --type}, by a column's name or heading
 * @param nulls {@code --null}
 * @param overlap {@code --overlap}
 */
public record LoadChoices(
        @Nullable DecimalMark decimal,
        @Nullable DateOrder dates,
        @Nullable Integer yearsFrom,
        @Nullable Repeats totals,
        Map<String, Type> types,
        Set<String> nulls,
        Report report,
        @Nullable Repeats overlap) {

    /**
     * How to make a table of a report.
     *
     * @param groups {@code --groups}
     * @param unpivot {@code --unpivot}
     * @param fillDown {@code --fill-down}
     * @param year {@code --year}
     * @param asIs {@code --as-is}
     */
    public record Report(
            @Nullable String groups,
            boolean unpivot,
            boolean fillDown,
            @Nullable Integer year,
            boolean asIs) {}

    /** What to do with rows that would be counted twice. */
    public enum Repeats {
        SKIP,
        KEEP
    }

    /** What a user can say that a column is. */
    public enum Type {
        TEXT,
        INTEGER,
        DECIMAL,
        DATE
    }

    /** Until the user has said, any century will do to tell which dates are real. */
    int firstYear() {
        return yearsFrom == null ? 2000 : yearsFrom;
    }
}
