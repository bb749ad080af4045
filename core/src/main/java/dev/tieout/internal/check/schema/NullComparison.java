package dev.tieout.internal.check.schema;

import dev.tieout.internal.check.CheckInput;
import dev.tieout.internal.fault.Fault;
import dev.tieout.internal.fault.FaultCode;
import dev.tieout.internal.sql.facts.DataFacts;
import dev.tieout.internal.sql.model.Block;
import dev.tieout.internal.sql.model.Expr;
import dev.tieout.internal.sql.model.Walk;
import java.util.Optional;

/** A test that a NULL keeps from ever being true. */
final class NullComparison {
    private NullComparison() {}

    static Optional<Fault> find(CheckInput input) {
        return input.ownNodes().stream()
                .filter(test -> isNeverTrue(test, input.data()))
                .findFirst()
                .map(test -> test.is("NOT IN")
                        ? new Fault(
                                FaultCode.SCHEMA_NULL_COMPARISON,
                                "The list holds a NULL, so NOT IN is true of no row.",
                                "Use NOT EXISTS, or keep NULL out of the list with IS NOT NULL.",
                                test.span())
                        : new Fault(
                                FaultCode.SCHEMA_NULL_COMPARISON,
                                "A comparison with NULL is true of no row.",
                                "Use IS NULL or IS NOT NULL.",
                                test.span()));
    }

    private static boolean isNeverTrue(Expr test, DataFacts data) {
        if (!test.is("=", "<>", "NOT IN")) {
            return false;
        }
        if (test.operands().stream().anyMatch(Expr::isNull)) {
            return true;
        }
        return test.is("NOT IN")
                && test.operands().size() == 2
                && test.operand(1) instanceof Expr.Subquery list
                && list.query() instanceof Block block
                && block.outputs().size() == 1
                && !block.isLimited()
                && Walk.standsAlone(block)
                && data.holdsInResult(block, DataFacts.isNull(block.output(0)));
    }
}
