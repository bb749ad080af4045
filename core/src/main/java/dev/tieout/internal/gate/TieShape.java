package dev.tieout.internal.gate;

import dev.tieout.internal.sql.facts.DataFacts;
import dev.tieout.internal.sql.facts.DependencyClosure;
import dev.tieout.internal.sql.model.Block;
import dev.tieout.internal.sql.model.Expr;
import dev.tieout.internal.sql.model.Query;
import dev.tieout.internal.sql.model.Source;
import dev.tieout.internal.sql.model.Walk;
import java.util.List;
import java.util.Set;

/** Tells whether a tie's query, if it gives no rows for a period, can give none for any part of it. */
final class TieShape {
    private TieShape() {}

    /**
     * That is so where the bounds only keep or drop whole rows of the result. It is not where rows of several days are
     * added up, since the faults of two months can cancel.
     *
     * @param data with the bounds of the whole period as its parameters
     */
    static boolean holdsInParts(Query query, DataFacts data) {
        if (!(query instanceof Block block)
                || !block.sources().stream().allMatch(Source::isScan)
                || (block.aggregates() && block.joins().stream().anyMatch(join -> join.kind() != Block.Kind.INNER))) {
            return false;
        }
        List<Expr> nodes = Walk.nodes(block.expressions());
        List<Expr> bounds =
                Walk.conjuncts(block.where()).stream().filter(TieShape::isBound).toList();
        if (block.hasWindow()
                || nodes.stream().anyMatch(Expr.Subquery.class::isInstance)
                || nodes.stream()
                                .filter(node -> is(node, ":start") || is(node, ":end"))
                                .count()
                        != bounds.size()) {
            return false;
        }
        return !block.aggregates()
                || (!block.groupBy().isEmpty()
                        && new DependencyClosure(block, Set.copyOf(block.sources()), List.of(), data)
                                .fix(block.groupBy(), List.of())
                                .fixes(
                                        bounds.stream()
                                                .map(test -> test.operand(0))
                                                .toList(),
                                        List.of()));
    }

    private static boolean isBound(Expr test) {
        return (test.is(">=") && is(test.operand(1), ":start")) || (test.is("<") && is(test.operand(1), ":end"));
    }

    private static boolean is(Expr value, String parameter) {
        return value instanceof Expr.Literal literal && literal.sql().equals(parameter);
    }
}
