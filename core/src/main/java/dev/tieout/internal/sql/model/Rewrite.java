package dev.tieout.internal.sql.model;

import dev.tieout.Span;
import dev.tieout.internal.sql.model.Expr.Column;
import dev.tieout.internal.sql.model.Expr.Operation;
import java.math.BigDecimal;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;

/** Builds expressions from others. Aggregates and subqueries are never opened. */
public final class Rewrite {
    public static final Span NOWHERE = new Span(0, 0);
    public static final Expr TRUE = new Expr.Literal("(1 = 1)", BigDecimal.ONE, NOWHERE);
    public static final Expr FALSE = new Expr.Literal("(1 = 0)", BigDecimal.ZERO, NOWHERE);

    private Rewrite() {}

    /** Replaces each leaf: all that is not an operation. */
    public static Expr leaves(Expr expr, UnaryOperator<Expr> replace) {
        if (expr instanceof Operation operation) {
            return operation.mapOperands(operand -> leaves(operand, replace));
        }
        return replace.apply(expr).parenthesized();
    }

    /** Follows a column through CTEs and subqueries, as far as a table or view. */
    public static Expr toTable(Expr expr) {
        return leaves(
                expr,
                leaf -> leaf instanceof Column column && column.source().table() == null
                        ? column.definition().map(Rewrite::toTable).orElse(leaf)
                        : leaf);
    }

    /** Puts what a source's columns stand for in their place. */
    public static List<Expr> inline(List<Expr> exprs, Source source, IntFunction<Expr> definition) {
        return exprs.stream()
                .map(expr -> leaves(
                        expr,
                        leaf -> leaf instanceof Column column && column.source().equals(source)
                                ? definition.apply(column.index())
                                : leaf))
                .toList();
    }

    /** Follows columns through views, CTEs and subqueries as far as they have one definition. */
    public static Expr expand(Expr expr) {
        return leaves(
                expr,
                leaf -> leaf instanceof Column column
                        ? column.definition().map(Rewrite::expand).orElse(leaf)
                        : leaf);
    }

    public static Expr equal(Expr left, Expr right) {
        return Operation.infix("=", List.of(left, right), left.span());
    }

    public static Expr notTrue(Expr test) {
        return new Operation(
                "NOT TRUE", List.of(test.parenthesized()), List.of("( NOT COALESCE (", ", 1 = 0 ) )"), test.span());
    }

    public static Expr all(List<Expr> parts) {
        return combine("AND", parts, TRUE, FALSE);
    }

    public static Expr any(List<Expr> parts) {
        return combine("OR", parts, FALSE, TRUE);
    }

    private static Expr combine(String operator, List<Expr> parts, Expr neutral, Expr decisive) {
        List<Expr> kept = parts.stream().filter(part -> !part.equals(neutral)).toList();
        if (kept.contains(decisive)) {
            return decisive;
        }
        return switch (kept.size()) {
            case 0 -> neutral;
            case 1 -> kept.get(0);
            default -> Operation.infix(operator, kept, kept.get(0).span());
        };
    }
}
