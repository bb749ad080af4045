package dev.tieout.internal.control;

import dev.tieout.internal.sql.model.Block;
import dev.tieout.internal.sql.model.Compound;
import dev.tieout.internal.sql.model.Expr;
import dev.tieout.internal.sql.model.Query;
import dev.tieout.internal.sql.model.Source;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Replaces expressions at any depth, also inside aggregates and subqueries.
 *
 * @param replace gives back an expression that is to stay
 */
record Substitution(UnaryOperator<Expr> replace) {
    /** Puts other values in the place of a source's columns. */
    static Substitution ofColumns(Source source, IntFunction<Expr> values) {
        return new Substitution(
                expr -> expr instanceof Expr.Column column && column.source().equals(source)
                        ? values.apply(column.index())
                        : expr);
    }

    /** Puts other values in the place of :start and :end. */
    static Substitution ofPeriod(Expr start, Expr end) {
        return new Substitution(expr -> PeriodFilter.isStart(expr) ? start : PeriodFilter.isEnd(expr) ? end : expr);
    }

    Expr in(Expr expr) {
        Expr other = replace.apply(expr);
        if (!other.equals(expr)) {
            return other.parenthesized();
        } else if (expr instanceof Expr.Operation operation) {
            return operation.withOperands(in(operation.operands()));
        } else if (expr instanceof Expr.Subquery subquery) {
            return new Expr.Subquery(in(subquery.query()), subquery.span());
        } else if (expr instanceof Expr.Aggregate call) {
            return call.mapParts(this::in);
        }
        return expr;
    }

    List<Expr> in(List<Expr> all) {
        return all.stream().map(this::in).toList();
    }

    Query in(Query query) {
        return query instanceof Compound compound
                ? new Compound(compound.branches().stream().map(this::in).toList(), compound.operators())
                : in((Block) query);
    }

    Block in(Block block) {
        return new Block(
                block.joins().stream()
                        .map(join -> new Block.Join(join.kind(), in(join.source()), inOptional(join.on())))
                        .toList(),
                inOptional(block.where()),
                in(block.groupBy()),
                inOptional(block.having()),
                in(block.outputs()),
                block.names(),
                block.distinct(),
                block.ordering().withValues(this::in));
    }

    private Source in(Source source) {
        Query query = source.query();
        return new Source(
                source.id(),
                source.label(),
                source.columns(),
                source.span(),
                source.table(),
                query == null ? null : in(query),
                inOptional(source.call()),
                source.recursion());
    }

    private @Nullable Expr inOptional(@Nullable Expr expr) {
        return expr == null ? null : in(expr);
    }
}
