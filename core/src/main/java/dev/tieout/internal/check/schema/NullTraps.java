package dev.tieout.internal.check.schema;

import dev.tieout.internal.check.CheckInput;
import dev.tieout.internal.fault.Fault;
import dev.tieout.internal.fault.FaultCode;
import dev.tieout.internal.sql.facts.DataFacts;
import dev.tieout.internal.sql.facts.JoinFacts;
import dev.tieout.internal.sql.model.Block;
import dev.tieout.internal.sql.model.Expr;
import dev.tieout.internal.sql.model.Source;
import dev.tieout.internal.sql.model.SqlWriter;
import dev.tieout.internal.sql.model.Walk;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The places where a NULL silently takes rows out of a figure. */
final class NullTraps {
    private NullTraps() {}

    /** A test that a NULL keeps from ever being true. */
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
    static Optional<String> lostAmounts(CheckInput input) {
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

    /** "Other than theft" may well take in the rows with no cause, which {@code <>} drops. */
    static Optional<String> lostBlanks(CheckInput input) {
        for (Block block : input.ownBlocks()) {
            for (Expr test : Walk.conjuncts(block.where())) {
                if (test.is("<>", "NOT IN", "NOT LIKE")
                        && test.operand(0) instanceof Expr.Column column
                        && test.operand(1) instanceof Expr.Literal literal
                        && !"".equals(literal.value())
                        && column.source().isScan()
                        && column.index() != column.source().requireTable().statusColumn()
                        && holdsNull(column, input.data())) {
                    return Optional.of(
                            "The filter on " + column.name() + " also leaves out the rows where it is NULL.");
                }
            }
        }
        return Optional.empty();
    }

    private static boolean holdsNull(Expr.Column column, DataFacts data) {
        Source scan = DataFacts.scan(column.source().requireTable());
        return data.exists("SELECT 1 FROM " + SqlWriter.of(scan) + " WHERE " + isNull(scan.column(column.index())));
    }

    private static List<Expr> additions(Expr value) {
        return value.is("+", "-", "*", "/")
                ? Stream.concat(
                                Stream.of(value).filter(sum -> sum.is("+", "-")),
                                value.operands().stream()
                                        .map(NullTraps::additions)
                                        .flatMap(List::stream))
                        .toList()
                : List.of();
    }

    private static boolean losesRows(Expr.Column column, Block block, DataFacts data) {
        boolean padded = !JoinFacts.of(block, Set.of(), List.of()).real().contains(column.source());
        return (padded || !column.source().isScan() || holdsNull(column, data))
                && Walk.standsAlone(block)
                && data.holdsForARow(block, isNull(column));
    }

    private static String isNull(Expr value) {
        return SqlWriter.of(value.parenthesized()) + " IS NULL";
    }
}
