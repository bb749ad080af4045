package dev.tieout.internal.control;

import dev.tieout.internal.sql.facts.Values;
import dev.tieout.internal.sql.model.Block;
import dev.tieout.internal.sql.model.Expr;
import dev.tieout.internal.sql.model.Rewrite;
import dev.tieout.internal.sql.model.Source;
import dev.tieout.internal.sql.model.Walk;
import dev.tieout.internal.warehouse.Catalog;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Writes the subqueries that look something up as joins, so that the checks on joins hold for them too. */
final class Subqueries {
    private Subqueries() {}

    /** A subquery that gives each row a value, such as its rate, becomes a LEFT JOIN. */
    static Block valuesJoined(Block block) {
        Block result = block;
        for (Expr.Subquery value : Walk.aggregates(block.outputs()).stream()
                .flatMap(call -> call.arguments().stream())
                .flatMap(argument -> Values.leaves(argument).stream())
                .flatMap(Walk::subqueries)
                .toList()) {
            if (value.query() instanceof Block inner
                    && isOfOneSource(inner)
                    && !Walk.standsAlone(inner)
                    && !result.sources().contains(inner.sources().get(0))) {
                List<Block.Join> joins = new ArrayList<>(result.joins());
                joins.add(new Block.Join(Block.Kind.LEFT, inner.sources().get(0), inner.where()));
                Substitution joined = new Substitution(expr -> expr.equals(value) ? inner.output(0) : expr);
                result = result.withJoins(joins).withOutputs(joined.in(result.outputs()));
            }
        }
        return result;
    }

    /**
     * IN and EXISTS become inner joins where the rows refer to the subquery's table. Empty where none does. The result
     * may repeat rows, so it shows only which rows are lost.
     */
    static Optional<Block> testsJoined(Block block, Catalog catalog) {
        Block result = block;
        for (Expr test : Walk.conjuncts(block.where())) {
            Block before = result;
            result = asJoin(test)
                    .flatMap(join -> joined(before, test, join, catalog))
                    .orElse(before);
        }
        return Optional.of(result)
                .filter(joined -> joined.joins().size() > block.joins().size());
    }

    /** The inner join that an IN or an EXISTS on one source stands for. */
    static Optional<Block.Join> asJoin(Expr test) {
        List<Expr> operands = test.operands();
        if (!(test.is("EXISTS") || (test.is("IN") && operands.size() == 2))
                || !(operands.get(operands.size() - 1) instanceof Expr.Subquery subquery)
                || !(subquery.query() instanceof Block inner)
                || !isOfOneSource(inner)
                || (test.is("IN") && inner.outputs().size() > 1)) {
            return Optional.empty();
        }
        List<Expr> conditions = new ArrayList<>(Walk.conjuncts(inner.where()));
        if (test.is("IN")) {
            conditions.add(Rewrite.equal(inner.output(0), operands.get(0)));
        }
        return Optional.of(new Block.Join(Block.Kind.INNER, inner.sources().get(0), Rewrite.all(conditions)));
    }

    private static Optional<Block> joined(Block block, Expr test, Block.Join join, Catalog catalog) {
        Source source = join.source();
        List<Expr> conditions = new ArrayList<>(Walk.conjuncts(block.where()));
        conditions.remove(test);
        conditions.addAll(Walk.conjuncts(join.on()));
        Block joined = Sql.over(
                block,
                Stream.concat(block.joins().stream(), Block.Join.only(source).stream())
                        .toList(),
                conditions);
        return new JoinGraph(joined, catalog).isReferenced(source) ? Optional.of(joined) : Optional.empty();
    }

    private static boolean isOfOneSource(Block inner) {
        return inner.joins().size() == 1 && inner.isRowByRow();
    }
}
