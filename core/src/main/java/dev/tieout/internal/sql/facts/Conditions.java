package dev.tieout.internal.sql.facts;

import dev.tieout.Span;
import dev.tieout.internal.sql.model.Block;
import dev.tieout.internal.sql.model.Compound;
import dev.tieout.internal.sql.model.Expr;
import dev.tieout.internal.sql.model.Query;
import dev.tieout.internal.sql.model.Rewrite;
import dev.tieout.internal.sql.model.Source;
import dev.tieout.internal.sql.model.Walk;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Flattens what is true of a joined row into conditions on tables' own columns. A subquery that the row is joined to,
 * or that it must be found in, adds its own conditions, so that a filter counts wherever it was written.
 *
 * @param isLeaf the sources that are taken as tables, and not opened
 */
record Conditions(Predicate<Source> isLeaf) {

    /** @param followed the source whose rows are being followed, which is left for the caller to open */
    List<Expr> of(Block block, @Nullable Source followed, List<Expr> given) {
        JoinFacts facts = JoinFacts.of(block, followed == null ? Set.of() : Set.of(followed), given);
        List<Expr> conditions = new ArrayList<>();
        facts.conjuncts().forEach(conjunct -> conditions.addAll(semiJoined(conjunct)));
        for (Block.Join join : facts.optional()) {
            // A lookup by one equality finds the same row whether or not the join is outer.
            if (join.on() != null
                    && join.on().is("=")
                    && Walk.columns(join.on()).size() == 2) {
                conditions.add(join.on());
            }
        }
        List<Expr> result = conditions;
        for (Source source : block.sources()) {
            if (!source.equals(followed) && facts.real().contains(source)) {
                result = opened(source, result);
            }
        }
        return result;
    }

    private List<Expr> opened(Source source, List<Expr> conditions) {
        if (isLeaf.test(source) || source.recursion() != null || !(source.query() instanceof Block inner)) {
            return conditions;
        }
        if (inner.aggregates() && inner.groupBy().isEmpty()) {
            return Rewrite.inline(
                    conditions,
                    source,
                    index -> Walk.columns(inner.output(index)).isEmpty()
                            ? inner.output(index)
                            : new Expr.Subquery(inner.withOutputs(List.of(inner.output(index))), source.span()));
        }
        return within(inner, Rewrite.inline(conditions, source, inner::output));
    }

    private List<Expr> within(Block inner, List<Expr> given) {
        return of(
                inner,
                null,
                Stream.concat(given.stream(), Walk.conjuncts(inner.having()).stream())
                        .toList());
    }

    private List<Expr> semiJoined(Expr conjunct) {
        if (conjunct.is("AND")) {
            return conjunct.operands().stream()
                    .flatMap(part -> semiJoined(part).stream())
                    .toList();
        }
        for (Expr operand : conjunct.operands()) {
            if (operand instanceof Expr.Subquery subquery
                    && subquery.query() instanceof Block inner
                    && !(inner.aggregates() && inner.groupBy().isEmpty())) {
                if (conjunct.is("EXISTS")) {
                    return within(inner, List.of());
                } else if (conjunct.is("IN") && conjunct.operands().indexOf(operand) == 1 && !inner.isLimited()) {
                    return within(inner, matches(conjunct.operand(0), inner));
                } else if (Values.isComparison(conjunct)
                        && !Walk.outerColumns(inner).isEmpty()
                        && !conjunct.is("NOT IN")) {
                    return within(
                            inner,
                            List.of(Rewrite.leaves(conjunct, leaf -> leaf.equals(operand) ? inner.output(0) : leaf)));
                }
            }
        }
        return List.of(conjunct);
    }

    /** That a branch's row is in none of the later branches that EXCEPT takes away. */
    static List<Expr> notExcepted(Query query, int branch) {
        if (!(query instanceof Compound compound) || compound.subtracts(branch)) {
            return List.of();
        }
        List<Expr> outputs = compound.branches().get(branch).outputs();
        Span span = outputs.get(0).span();
        Expr row = new Expr.Operation(
                "ROW", outputs, Expr.Operation.infix(",", outputs, span).pieces(), span);
        return IntStream.range(branch + 1, compound.branches().size())
                .filter(compound::subtracts)
                .<Expr>mapToObj(later -> Expr.Operation.infix(
                        "NOT IN",
                        List.of(row, new Expr.Subquery(compound.branches().get(later), span)),
                        span))
                .toList();
    }

    /** The equalities between the left of an IN and what its subquery gives. */
    static List<Expr> matches(Expr left, Block inner) {
        List<Expr> values = left.is("ROW") ? left.operands() : List.of(left);
        return IntStream.range(0, Math.min(values.size(), inner.outputs().size()))
                .mapToObj(index -> Rewrite.equal(values.get(index), inner.output(index)))
                .toList();
    }

    /** A NOT EXISTS that is correlated by one key, as the NOT IN that it amounts to. Any other condition stays as it is. */
    static Expr asNotIn(Expr condition) {
        if (!(condition.is("NOT")
                && condition.operand(0).is("EXISTS")
                && condition.operand(0).operand(0) instanceof Expr.Subquery subquery
                && subquery.query() instanceof Block inner
                && !inner.aggregates()
                && Walk.outerColumns(inner).size() == 1)) {
            return condition;
        }
        Expr.Column outer = Walk.outerColumns(inner).get(0);
        return Walk.conjuncts(inner.where()).stream()
                .filter(test -> test.is("=") && test.operands().contains(outer))
                .findFirst()
                .<Expr>map(tie -> {
                    Block keys = RowQueries.without(inner, tie::equals)
                            .withOutputs(List.of(tie.operand(tie.operand(0).equals(outer) ? 1 : 0)));
                    return Expr.Operation.infix(
                            "NOT IN", List.of(outer, new Expr.Subquery(keys, subquery.span())), condition.span());
                })
                .orElse(condition);
    }
}
