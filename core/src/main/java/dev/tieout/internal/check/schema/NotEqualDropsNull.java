package dev.tieout.internal.check.schema;

import dev.tieout.internal.check.CheckInput;
import dev.tieout.internal.sql.model.Block;
import dev.tieout.internal.sql.model.Expr;
import dev.tieout.internal.sql.model.Walk;
import java.util.Optional;

/** A filter that leaves out a value, and with it the rows that have none. */
final class NotEqualDropsNull {
    private NotEqualDropsNull() {}

    static Optional<String> find(CheckInput input) {
        for (Block block : input.ownBlocks()) {
            for (Expr test : Walk.conjuncts(block.where())) {
                if (test.is("<>", "NOT IN", "NOT LIKE")
                        && test.operand(0) instanceof Expr.Column column
                        && test.operand(1) instanceof Expr.Literal literal
                        && !"".equals(literal.value())
                        && column.source().isScan()
                        && column.index() != column.source().requireTable().statusColumn()
                        && input.data().holdsNull(column)) {
                    return Optional.of(
                            "The filter on " + column.name() + " also leaves out the rows where it is NULL.");
                }
            }
        }
        return Optional.empty();
    }
}
