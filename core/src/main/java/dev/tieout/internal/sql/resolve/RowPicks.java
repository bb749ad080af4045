package dev.tieout.internal.sql.resolve;

import dev.tieout.Span;
import dev.tieout.internal.sql.model.Block;
import dev.tieout.internal.sql.model.Expr;
import dev.tieout.internal.sql.model.Expr.Operation;
import dev.tieout.internal.sql.model.Rewrite;
import dev.tieout.internal.sql.model.Source;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Writes QUALIFY and DISTINCT ON as what they are short for: a filter on a subquery that has the window function. */
final class RowPicks {
    private RowPicks() {}

    /** The rows of a block for which a test on its window functions is true. */
    static Block qualified(Block block, Expr test, int id) {
        List<Expr> values = new ArrayList<>(block.outputs());
        Stream.concat(block.ordering().values().stream(), leaves(test, block))
                .filter(value -> !values.contains(value))
                .forEachOrdered(values::add);
        Block inner =
                block.withDistinct(false).withOrdering(Block.Ordering.NONE).withOutputs(values);
        Source source = Source.of(id, "the subquery", inner, inner.names(), test.span());
        List<Expr> outputs = IntStream.range(0, block.outputs().size())
                .<Expr>mapToObj(index ->
                        new Expr.Column(source, index, block.output(index).span()))
                .toList();
        return Block.select(outputs, block.names(), Block.Join.only(source), over(test, values, source))
                .withDistinct(block.distinct())
                .withOrdering(block.ordering().withValues(key -> over(key, values, source)));
    }

    private static Stream<Expr> leaves(Expr test, Block block) {
        if (test instanceof Operation && !block.outputs().contains(test)) {
            return test.operands().stream().flatMap(operand -> leaves(operand, block));
        }
        return test instanceof Expr.Literal ? Stream.empty() : Stream.of(test);
    }

    private static Expr over(Expr expr, List<Expr> values, Source source) {
        if (values.contains(expr)) {
            return new Expr.Column(source, values.indexOf(expr), expr.span());
        }
        return expr instanceof Operation operation
                ? operation.mapOperands(operand -> over(operand, values, source))
                : expr;
    }

    /** The test that a row is the first, in the block's order, of those that share its keys. */
    static Expr isFirst(List<Expr> keys, Block.Ordering ordering) {
        Span span = keys.get(0).span();
        List<String> pieces = new ArrayList<>(List.of("ROW_NUMBER ( ) OVER ( PARTITION BY"));
        pieces.addAll(Collections.nCopies(keys.size() - 1, ","));
        String pending = "";
        for (Block.SortKey key : ordering.keys()) {
            pieces.add(pieces.size() == keys.size() ? "ORDER BY" : pending + " ,");
            pending = key.direction();
        }
        pieces.add(pending + " )");
        List<Expr> operands =
                Stream.concat(keys.stream(), ordering.values().stream()).toList();
        Expr place = new Expr.Aggregate(
                new Operation("row_number", operands, pieces, span),
                List.of(),
                false,
                null,
                new Expr.Window(keys, ordering.values()));
        return Rewrite.equal(place, new Expr.Literal("1", BigDecimal.ONE, span));
    }
}
