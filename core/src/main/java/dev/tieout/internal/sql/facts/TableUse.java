package dev.tieout.internal.sql.facts;

import dev.tieout.internal.sql.model.Expr;
import dev.tieout.internal.sql.model.Source;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One way in which a table's rows affect the result.
 *
 * @param conditions all that is true of a row that does
 * @param aggregate the nearest aggregate that the rows feed; null where they reach the result as they are
 */
public record TableUse(Source source, List<Expr> conditions, Role role, Expr.@Nullable Aggregate aggregate) {
    /** What the rows do. */
    public enum Role {
        /** They give the result's values. */
        MEASURED,
        /** They decide which other rows count. */
        FILTER,
        /** They rule other rows out. */
        EXCLUSION
    }
}
