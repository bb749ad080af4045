package dev.tieout.internal.check.schema;

import dev.tieout.internal.check.CheckInput;
import dev.tieout.internal.fault.Fault;
import dev.tieout.internal.fault.FaultCode;
import dev.tieout.internal.question.cues.Cue;
import dev.tieout.internal.question.cues.Cues;
import dev.tieout.internal.sql.facts.DataFacts;
import dev.tieout.internal.sql.facts.Values;
import dev.tieout.internal.sql.model.Block;
import dev.tieout.internal.sql.model.Choice;
import dev.tieout.internal.sql.model.Expr;
import dev.tieout.internal.sql.model.Rewrite;
import dev.tieout.internal.sql.model.SqlWriter;
import dev.tieout.internal.sql.model.Walk;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** A figure that is one whole number divided by another, where the engine drops the remainder. */
final class IntegerDivision {
    private final DataFacts data;
    private final Set<Expr> seen = Collections.newSetFromMap(new IdentityHashMap<>());
    private final List<Expr> found = new ArrayList<>();

    private IntegerDivision(DataFacts data) {
        this.data = data;
    }

    static Optional<Fault> find(CheckInput input) {
        IntegerDivision search = new IntegerDivision(input.data());
        for (Block branch : input.query().branches()) {
            // A remainder beside it, as in hours and minutes, shows that it is meant.
            if (!Walk.nodes(branch.outputs()).stream().anyMatch(node -> node.is("%"))) {
                branch.outputs().forEach(output -> search.visit(output, branch, false));
                branch.ordering().values().forEach(key -> search.visit(key, branch, false));
            }
        }
        return search.found.stream()
                .filter(division -> !isMeant(division, input.cues()))
                .findFirst()
                .map(division -> new Fault(
                        FaultCode.SCHEMA_INTEGER_DIVISION,
                        "Both sides are whole numbers, so the division drops its remainder.",
                        "Multiply the left side by 1.0 before dividing.",
                        division.span()));
    }

    /** The engine cannot be asked about a division in a correlated subquery. */
    static boolean isUnchecked(CheckInput input) {
        return input.ownBlocks().stream()
                .filter(block -> !Walk.standsAlone(block))
                .flatMap(block -> Walk.nodes(block.outputs()).stream())
                .anyMatch(
                        node -> node.is("/") && isTotal(node) && isWhole(node.operand(0)) && isWhole(node.operand(1)));
    }

    /** "How many full boxes" divides by a box's size. A division by a count or a total is an average or a share. */
    private static boolean isMeant(Expr division, Cues cues) {
        return cues.has(Cue.ROUNDED)
                || (cues.has(Cue.WHOLE_THINGS)
                        && Walk.aggregates(Rewrite.expand(division.operand(1)))
                                .noneMatch(part -> part.isSum() || part.is("count")));
    }

    /** Follows a figure to the divisions that give its value. One that makes a group's label is meant to round. */
    private void visit(Expr value, Block block, boolean inAggregate) {
        if (!seen.add(value)
                || Values.isTest(value)
                || value.is("floor")
                || block.groupBy().contains(value)) {
            return;
        }
        if (value instanceof Expr.Aggregate aggregate) {
            if (aggregate.isSum() || aggregate.is("avg")) {
                aggregate.arguments().forEach(argument -> visit(argument, block, aggregate.window() == null));
            }
            return;
        }
        Values.origins(value).forEach(origin -> visit(origin.value(), origin.block(), false));
        if (value.is("/") && (inAggregate || isTotal(value)) && truncates(value, block, inAggregate)) {
            found.add(value);
        }
        Choice.valuesOrOperands(value).forEach(part -> visit(part, block, inAggregate));
    }

    private static boolean isTotal(Expr value) {
        return Walk.holds(
                value,
                node -> node.is("sum", "count")
                        || Values.origins(node).stream().anyMatch(origin -> isTotal(origin.value())));
    }

    private boolean truncates(Expr division, Block block, boolean inAggregate) {
        List<Expr> parts = division.operands();
        int whole = (int) parts.stream().takeWhile(IntegerDivision::isWhole).count();
        if (whole < 2 || !Walk.standsAlone(block)) {
            return false;
        }
        String dividend = SqlWriter.of(parts.get(0).parenthesized());
        List<String> divisors = parts.subList(1, whole).stream()
                .map(part -> "NULLIF(" + SqlWriter.of(part) + ", 0)")
                .toList();
        String hasRemainder = "ABS(" + dividend + " / " + String.join(" / ", divisors) + " * "
                + String.join(" * ", divisors) + " - " + dividend + ") >= 0.5";
        return inAggregate ? data.holdsForARow(block, hasRemainder) : data.holdsInResult(block, hasRemainder);
    }

    /** Whether its type may be an integer. The engine is asked only about those. */
    private static boolean isWhole(Expr value) {
        if (value instanceof Expr.Literal literal) {
            return literal.isNull() || literal.sql().matches("\\d+");
        } else if (value instanceof Expr.Column column && column.source().isScan()) {
            return column.source().requireTable().fields().get(column.index()).isInteger();
        } else if (value instanceof Expr.Aggregate aggregate) {
            return aggregate.is("count")
                    || (aggregate.is("sum", "min", "max", "lag", "lead")
                            && aggregate.arguments().stream().allMatch(IntegerDivision::isWhole));
        } else if (value instanceof Expr.Operation) {
            return Values.isTest(value)
                    || ((value.is("+", "-", "*", "/", "SIGN", "abs", "coalesce", "ifnull", "nullif")
                                    || Choice.of(value).isPresent())
                            && Choice.valuesOrOperands(value).stream().allMatch(IntegerDivision::isWhole));
        }
        List<Values.Origin> origins = Values.origins(value);
        return !origins.isEmpty() && origins.stream().allMatch(origin -> isWhole(origin.value()));
    }
}
