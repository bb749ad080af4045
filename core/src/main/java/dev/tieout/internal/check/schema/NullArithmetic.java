package dev.tieout.internal.check.schema;

import dev.tieout.internal.check.CheckInput;
import dev.tieout.internal.sql.facts.DataFacts;
import dev.tieout.internal.sql.facts.JoinFacts;
import dev.tieout.internal.sql.model.Block;
import dev.tieout.internal.sql.model.Expr;
import dev.tieout.internal.sql.model.Walk;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** A sum that loses rows to a NULL. */
final class NullArithmetic {
    private NullArithmetic() {}

    /** In {@code SUM(price - discount)}, a row with no discount loses its price too. That may be meant, so it is a caveat. */
    static Optional<String> find(CheckInput input) {
        for (Block block : Walk.blocks(input.query())) {
            List<Expr> sums = Walk.aggregates(block.outputs()).stream()
                    .filter(aggregate -> aggregate.isSum() && aggregate.window() == null)
                    .flatMap(aggregate -> aggregate.arguments().stream())
                    .flatMap(value -> additions(value).stream())
                    .toList();
            for (Expr sum : sums) {
                for (Expr term : sum.operands()) {
                    if (term instanceof Expr.Column column && losesRows(column, block, input.data())) {
                        return Optional.of("Where " + column.name()
                                + " is NULL, the row's whole amount is left out of the sum, and not only that part.");
                    }
                }
            }
        }
        return Optional.empty();
    }

    private static List<Expr> additions(Expr value) {
        return value.is("+", "-", "*", "/")
                ? Stream.concat(
                                Stream.of(value).filter(sum -> sum.is("+", "-")),
                                value.operands().stream()
                                        .map(NullArithmetic::additions)
                                        .flatMap(List::stream))
                        .toList()
                : List.of();
    }

    private static boolean losesRows(Expr.Column column, Block block, DataFacts data) {
        boolean padded = !JoinFacts.of(block, Set.of(), List.of()).real().contains(column.source());
        return (padded || !column.source().isScan() || data.holdsNull(column))
                && Walk.standsAlone(block)
                && data.holdsForARow(block, DataFacts.isNull(column));
    }
}
