package dev.tieout.internal.check;

import dev.tieout.internal.analysis.DataFacts;
import dev.tieout.internal.analysis.JoinFacts;
import dev.tieout.internal.query.Block;
import dev.tieout.internal.query.Expr;
import dev.tieout.internal.query.Source;
import dev.tieout.internal.query.SqlWriter;
import dev.tieout.internal.query.Walk;
import dev.tieout.internal.sql.Fault;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The places where a NULL silently takes rows out of a figure. */
final class NullTraps {
    private NullTraps() {}

    /** A test that a NULL keeps from ever being true. */
    static Optional<Fault> find(Subject subject) {
        return Walk.blocks(subject.query()).stream()
                .flatMap(block -> block.expressions()
                        .flatMap(Walk::nodes)
                        .filter(test -> isNeverTrue(test, subject.data()))
                        .filter(test -> !UnknownValue.isInsideView(block, subject.query())))
                .findFirst()
                .map(test -> test.is("NOT IN")
                        ? new Fault(
                                "schema/null-comparison",
                                "The list holds a NULL, so NOT IN is true of no row.",
                                "Use NOT EXISTS, or keep NULL out of the list with IS NOT NULL.",
                                test.span())
                        : new Fault(
                                "schema/null-comparison",
                                "A comparison with NULL is true of no row.",
                                "Use IS NULL or IS NOT NULL.",
                                test.span()));
    }

    private static boolean isNeverTrue(Expr test, DataFacts data) {
        if (!test.is("=", "<>", "NOT IN")) {
            return false;
        }
        if (test.operands().stream().anyMatch(side -> side instanceof Expr.Literal literal && literal.isNull())) {
            return true;
        }
        return test.is("NOT IN")
                && test.operands().size() == 2
                && test.operand(1) instanceof Expr.Subquery list
                && list.query() instanceof Block block
                && block.outputs().size() == 1
                && !block.isLimited()
                && Walk.standsAlone(block)
                && data.holdsInResult(block, isNull(block.output(0)));
    }

    /** In {@code SUM(price - discount)}, a row with no discount loses its price too. That may be meant, so it is a caveat. */
    static Optional<String> lostAmounts(Subject subject) {
        for (Block block : Walk.blocks(subject.query())) {
            List<Expr> sums = block.outputs().stream()
                    .flatMap(Walk::aggregates)
                    .filter(aggregate -> aggregate.isSum() && aggregate.window() == null)
                    .flatMap(aggregate -> aggregate.arguments().stream())
                    .flatMap(NullTraps::additions)
                    .toList();
            for (Expr sum : sums) {
                for (Expr term : sum.operands()) {
                    if (term instanceof Expr.Column column && losesRows(column, block, subject.data())) {
                        return Optional.of("Where " + column.name()
                                + " is NULL, the row's whole amount is left out of the sum, and not only that part.");
                    }
                }
            }
        }
        return Optional.empty();
    }

    private static Stream<Expr> additions(Expr value) {
        return value.is("+", "-", "*", "/")
                ? Stream.concat(
                        Stream.of(value).filter(sum -> sum.is("+", "-")),
                        value.operands().stream().flatMap(NullTraps::additions))
                : Stream.empty();
    }

    private static boolean losesRows(Expr.Column column, Block block, DataFacts data) {
        boolean padded = !JoinFacts.of(block, Set.of(), List.of()).real().contains(column.source());
        if (!padded && column.source().isScan()) {
            Source scan = DataFacts.scan(column.source().requireTable());
            if (!data.exists("SELECT 1 FROM " + SqlWriter.of(scan) + " WHERE " + isNull(scan.column(column.index())))) {
                return false;
            }
        }
        return Walk.standsAlone(block) && data.holdsForARow(block, isNull(column));
    }

    private static String isNull(Expr value) {
        return SqlWriter.of(value.parenthesized()) + " IS NULL";
    }
}
