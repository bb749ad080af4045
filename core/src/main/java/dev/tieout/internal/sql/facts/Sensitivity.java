package dev.tieout.internal.sql.facts;

import dev.tieout.Rows;
import dev.tieout.internal.sql.model.Expr;
import dev.tieout.internal.sql.model.Query;
import dev.tieout.internal.sql.model.Source;
import dev.tieout.internal.sql.model.Walk;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Masks the cells of a result that show a sensitive column's values. */
public final class Sensitivity {
    public static final String MASK = "[sensitive]";

    private Sensitivity() {}

    public static Rows mask(Rows rows, Query query) {
        List<Boolean> masked = IntStream.range(0, query.names().size())
                .mapToObj(index -> reveals(query, index))
                .toList();
        if (!masked.contains(true)) {
            return rows;
        }
        List<List<@Nullable Object>> values = new ArrayList<>();
        for (List<@Nullable Object> row : rows.values()) {
            List<@Nullable Object> shown = new ArrayList<>(row);
            IntStream.range(0, row.size())
                    .filter(index -> index >= masked.size() || masked.get(index))
                    .forEach(index -> shown.set(index, MASK));
            values.add(Collections.unmodifiableList(shown));
        }
        return new Rows(rows.columns(), Collections.unmodifiableList(values), rows.cut());
    }

    /** Whether a query names a sensitive column anywhere, so that an engine's error may quote its values. */
    public static boolean isTouchedBy(Query query) {
        return Walk.blocks(query).stream()
                .flatMap(block -> block.expressions().stream())
                .flatMap(Walk::nodes)
                .anyMatch(Sensitivity::isSensitive);
    }

    private static boolean reveals(Query query, int index) {
        return query.branches().stream().anyMatch(branch -> reveals(branch.output(index)));
    }

    /** A count, sum or average over rows is a figure, and not one of the values. */
    private static boolean reveals(Expr value) {
        if (isSensitive(value)) {
            return true;
        } else if (value instanceof Expr.Column column) {
            Source source = column.source();
            if (source.query() != null) {
                return source.recursion() == null
                        ? reveals(source.query(), column.index())
                        : isTouchedBy(source.query());
            }
            return source.call() != null && reveals(source.call());
        } else if (value instanceof Expr.Subquery subquery) {
            return reveals(subquery.query(), 0);
        }
        boolean figure = value instanceof Expr.Aggregate aggregate && aggregate.is("count", "sum", "total", "avg");
        return !figure && value.operands().stream().anyMatch(Sensitivity::reveals);
    }

    private static boolean isSensitive(Expr value) {
        return value instanceof Expr.Column column
                && column.source().table() != null
                && column.source().table().isSensitive(column.index());
    }
}
