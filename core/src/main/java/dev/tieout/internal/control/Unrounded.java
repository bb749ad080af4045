package dev.tieout.internal.control;

import dev.tieout.internal.sql.model.Block;
import dev.tieout.internal.sql.model.Compound;
import dev.tieout.internal.sql.model.Expr;
import dev.tieout.internal.sql.model.Expr.Column;
import dev.tieout.internal.sql.model.Query;
import dev.tieout.internal.sql.model.Source;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Sets aside the ROUND around each column of a result, also where the last SELECT only passes a CTE's column on. */
public final class Unrounded {
    private Unrounded() {}

    public static Query of(Query query) {
        if (query instanceof Compound compound) {
            return compound.keepsDuplicates()
                    ? new Compound(
                            compound.branches().stream().map(Unrounded::of).toList(), compound.operators())
                    : compound;
        }
        return of((Block) query);
    }

    private static Block of(Block block) {
        Block result = block;
        for (int index = 0; index < block.outputs().size(); index++) {
            if (decimals(block, index).isPresent()) {
                result = withExact(result, block.output(index), index);
            }
        }
        return result;
    }

    /** The number of decimals that a column is rounded to, if it is. */
    public static Optional<Integer> decimals(Block block, int index) {
        return block.distinct() || block.groupBy().contains(block.output(index))
                ? Optional.empty()
                : decimals(block, block.output(index));
    }

    private static Optional<Integer> decimals(Block block, Expr value) {
        if (value.is("round") && !value.operands().isEmpty()) {
            Object places = value.operands().size() > 1 && value.operand(1) instanceof Expr.Literal literal
                    ? literal.value()
                    : null;
            return Optional.of(places instanceof BigDecimal number ? number.intValue() : 0);
        }
        if (value.is("coalesce", "ifnull") && !value.operands().isEmpty()) {
            return decimals(block, value.operand(0));
        }
        return value instanceof Column column
                        && !block.aggregates()
                        && column.source().recursion() == null
                        && column.source().query() instanceof Block inner
                ? decimals(inner, column.index())
                : Optional.empty();
    }

    /** Puts the exact value at the index, which may be one past the last. The rounded one stays for the other clauses. */
    private static Block withExact(Block block, Expr value, int index) {
        List<Block.Join> joins = new ArrayList<>(block.joins());
        Expr exact = exact(value, joins);
        List<Expr> outputs = new ArrayList<>(block.outputs());
        if (index < outputs.size()) {
            outputs.set(index, exact);
        } else {
            outputs.add(exact);
        }
        return block.withJoins(joins).withOutputs(outputs);
    }

    private static Expr exact(Expr value, List<Block.Join> joins) {
        if (value.is("round")) {
            return value.operand(0);
        }
        if (value instanceof Expr.Operation operation) {
            List<Expr> operands = new ArrayList<>(operation.operands());
            operands.set(0, exact(operands.get(0), joins));
            return operation.withOperands(operands);
        }
        for (int position = 0; position < joins.size(); position++) {
            Block.Join join = joins.get(position);
            if (value instanceof Column column
                    && join.source().equals(column.source())
                    && join.source().query() instanceof Block inner) {
                int added = inner.outputs().size();
                Block wider = withExact(inner, inner.output(column.index()), added);
                Source source = join.source().withQuery(wider);
                joins.set(position, new Block.Join(join.kind(), source, join.on()));
                return source.column(added);
            }
        }
        return value;
    }
}
