package dev.tieout.internal.control;

import dev.tieout.internal.sql.model.Expr;
import java.util.List;
import java.util.function.BinaryOperator;

/**
 * Something that must be true of no row of a control. All such tests are counted in one pass.
 *
 * @param values what shows a row that fails, under {@code names}
 * @param message made from the count of such rows in words, such as "2 rows of sales", and from some examples
 */
record RowTest(Expr fails, List<Expr> values, List<String> names, BinaryOperator<String> message) {
    /** A row that fails is shown by some of its columns. */
    RowTest(Expr fails, List<Expr.Column> shown, BinaryOperator<String> message) {
        this(fails, List.copyOf(shown), shown.stream().map(Expr.Column::name).toList(), message);
    }
}
