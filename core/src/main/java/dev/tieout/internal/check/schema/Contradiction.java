package dev.tieout.internal.check.schema;

import dev.tieout.internal.check.CheckInput;
import dev.tieout.internal.fault.Fault;
import dev.tieout.internal.fault.FaultCode;
import dev.tieout.internal.sql.facts.JoinFacts;
import dev.tieout.internal.sql.facts.Values;
import dev.tieout.internal.sql.model.Block;
import dev.tieout.internal.sql.model.Expr;
import dev.tieout.internal.sql.model.SqlWriter;
import dev.tieout.internal.sql.model.Walk;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Two conditions that no row can meet together, so that the figure is 0 whatever the data. */
final class Contradiction {
    private static final FaultCode CODE = FaultCode.SCHEMA_CONTRADICTION;

    private Contradiction() {}

    static Optional<Fault> find(CheckInput input) {
        return input.ownBlocks().stream()
                .map(Contradiction::in)
                .flatMap(Optional::stream)
                .findFirst();
    }

    private static Optional<Fault> in(Block block) {
        List<Expr> tests = JoinFacts.of(block, Set.of(), List.of()).conjuncts();
        for (Expr test : tests) {
            if (!(test.is("=", "IS")
                    && test.operand(0) instanceof Expr.Column column
                    && test.operand(1) instanceof Expr.Literal value)) {
                continue;
            }
            for (Expr other : tests) {
                if (value.isNull() && needsAMatch(other, column, block)) {
                    return Optional.of(new Fault(
                            CODE,
                            "This keeps only matched rows, and the IS NULL keeps only the others.",
                            "Move it into the outer join's ON, or use NOT EXISTS.",
                            other.span(),
                            test.span()));
                }
                if (wantsAnother(other, column, value)) {
                    return Optional.of(new Fault(
                            CODE,
                            "No row has two values of " + column.name() + ".",
                            "For either value, use IN. For both, test each in an EXISTS of its own.",
                            other.span(),
                            test.span()));
                }
            }
        }
        return Optional.empty();
    }

    /** A WHERE on an outer-joined table, whose key or join column is asked to be NULL. */
    private static boolean needsAMatch(Expr test, Expr.Column column, Block block) {
        return Values.isComparison(test)
                && test.operand(0) instanceof Expr.Column tested
                && tested.source().equals(column.source())
                && Walk.conjuncts(block.where()).contains(test)
                && block.joins().stream()
                        .filter(join ->
                                join.kind() == Block.Kind.LEFT && join.source().equals(column.source()))
                        .anyMatch(join -> (column.source().isScan()
                                        && column.source().requireTable().isKey(column.index()))
                                || Walk.conjuncts(join.on()).stream()
                                        .filter(on -> on.is("="))
                                        .flatMap(on -> on.operands().stream())
                                        .anyMatch(side -> same(side, column)));
    }

    /** Texts that differ only in case are equal under some collations. */
    private static boolean wantsAnother(Expr test, Expr.Column column, Expr.Literal value) {
        return test.is("=")
                && value.value() instanceof String one
                && test.operand(1) instanceof Expr.Literal literal
                && literal.value() instanceof String two
                && !one.strip().equalsIgnoreCase(two.strip())
                && same(test.operand(0), column);
    }

    private static boolean same(Expr one, Expr other) {
        return SqlWriter.of(one).equals(SqlWriter.of(other));
    }
}
