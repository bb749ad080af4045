package dev.tieout.internal.sql.resolve;

import dev.tieout.internal.sql.model.Block;
import dev.tieout.internal.sql.model.Compound;
import dev.tieout.internal.sql.model.Expr;
import dev.tieout.internal.sql.model.Expr.Aggregate;
import dev.tieout.internal.sql.model.Expr.Literal;
import dev.tieout.internal.sql.model.Expr.Operation;
import dev.tieout.internal.sql.model.Query;
import dev.tieout.internal.sql.model.Rewrite;
import dev.tieout.internal.sql.model.Source;
import dev.tieout.internal.sql.model.SqlWriter;
import dev.tieout.internal.sql.model.Walk;
import dev.tieout.internal.sql.syntax.Syntax;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Writes grouping sets as what they are short for: a UNION ALL with one plain GROUP BY for each set. So every check
 * sees each subtotal as the sum that it is, such as a grand total over several currencies.
 */
public final class SubtotalUnion {
    private static final String LABEL = "the subtotals";

    private final Block block;
    /** What the SELECT takes from each group: keys, aggregates and calls of GROUPING. */
    private final List<Expr> values = new ArrayList<>();

    private SubtotalUnion(Block block) {
        this.block = block;
        Stream.of(
                        block.outputs(),
                        Walk.conjuncts(block.having()),
                        block.ordering().values())
                .flatMap(List::stream)
                .forEach(expr -> replaced(expr, value -> {
                    if (indexOf(value, values) < 0) {
                        values.add(value);
                    }
                    return value;
                }));
    }

    /** @param blocks gives the SELECT, grouped by all the keys, with sources of its own each time */
    static Block of(List<List<Integer>> sets, Supplier<Block> blocks, int id) {
        SubtotalUnion first = new SubtotalUnion(blocks.get());
        List<Block> branches = new ArrayList<>();
        List<Integer> all =
                IntStream.range(0, first.block.groupBy().size()).boxed().toList();
        // PostgreSQL takes a column for text if it is NULL in the first two branches. An empty branch gives it a type.
        if (!first.keys(all).stream()
                .allMatch(key -> sets.stream().limit(2).anyMatch(set -> indexOf(key, first.keys(set)) >= 0))) {
            branches.add(new SubtotalUnion(blocks.get()).branch(all, Rewrite.FALSE));
        }
        for (int index = 0; index < sets.size(); index++) {
            branches.add((index == 0 ? first : new SubtotalUnion(blocks.get())).branch(sets.get(index), null));
        }
        return first.around(branches, id);
    }

    /** A query with subtotals as it would be with only its finest groups. Empty for any other query. */
    public static Optional<Query> leftOutOf(Query query) {
        if (!(query instanceof Block outer)
                || outer.isLimited()
                || outer.joins().size() != 1) {
            return Optional.empty();
        }
        Source source = outer.sources().get(0);
        if (!source.label().equals(LABEL) || !(source.query() instanceof Compound sets)) {
            return Optional.empty();
        }
        return sets.branches().stream()
                .filter(branch -> branch.having() == null)
                .max(Comparator.comparing(branch -> branch.groupBy().size()))
                .map(finest -> outer.withJoins(Block.Join.only(source.withQuery(finest))));
    }

    private List<Expr> keys(List<Integer> set) {
        return set.stream().map(block.groupBy()::get).toList();
    }

    private Block branch(List<Integer> set, @Nullable Expr having) {
        List<Expr> keys = keys(set);
        List<Expr> outputs = new ArrayList<>();
        for (Expr value : values) {
            boolean rolledUp = indexOf(value, block.groupBy()) >= 0 && indexOf(value, keys) < 0;
            outputs.add(
                    rolledUp
                            ? new Literal("NULL", null, value.span())
                            : value.is("grouping") ? grouping(value, keys) : value);
        }
        if (values.stream().noneMatch(Walk::holdsAggregate)) {
            // With no aggregate, the set of no keys would not fold its rows into one.
            Operation count = new Operation(
                    "count", List.of(), List.of("COUNT ( * )"), block.output(0).span());
            outputs.add(new Aggregate(count, List.of(), false, null, null));
        }
        List<String> names = outputs.stream()
                .map(value -> value instanceof Expr.Column column ? column.name() : "")
                .toList();
        return new Block(block.joins(), block.where(), keys, having, outputs, names, false, Block.Ordering.NONE);
    }

    /** One bit for each argument, which is set where the argument is not among the keys. */
    private static Expr grouping(Expr call, List<Expr> keys) {
        long bits = 0;
        for (Expr argument : call.operands()) {
            bits = bits * 2 + (indexOf(argument, keys) < 0 ? 1 : 0);
        }
        return new Literal(String.valueOf(bits), BigDecimal.valueOf(bits), call.span());
    }

    private Block around(List<Block> branches, int id) {
        Source source = Source.of(
                id,
                LABEL,
                branches.size() == 1
                        ? branches.get(0)
                        : new Compound(branches, Collections.nCopies(branches.size() - 1, "UNION ALL")),
                branches.get(0).names(),
                block.output(0).span());
        UnaryOperator<Expr> over =
                expr -> replaced(expr, value -> new Expr.Column(source, indexOf(value, values), value.span()));
        Expr having = block.having() == null ? null : over.apply(block.having());
        return Block.select(block.outputs().stream().map(over).toList(), block.names(), Block.Join.only(source), having)
                .withDistinct(block.distinct())
                .withOrdering(block.ordering().withValues(over));
    }

    /** Replaces each largest part that one group gives. A ratio of two sums stays whole, for the checks to read. */
    private Expr replaced(Expr expr, UnaryOperator<Expr> replace) {
        if (indexOf(expr, block.groupBy()) >= 0
                || expr.is("grouping")
                || (!expr.is("AND") && Walk.holdsAggregate(expr) && isOfAggregates(expr))) {
            return replace.apply(expr);
        } else if (expr instanceof Operation operation) {
            return operation.withOperands(replaced(operation.operands(), replace));
        } else if (expr instanceof Aggregate call && call.window() != null) {
            return call.mapParts(part -> replaced(part, replace));
        } else if (Walk.columns(expr).stream()
                .anyMatch(column -> block.sources().contains(column.source()))) {
            throw Syntax.unsupported(expr.span());
        }
        return expr;
    }

    private List<Expr> replaced(List<Expr> exprs, UnaryOperator<Expr> replace) {
        return exprs.stream().map(expr -> replaced(expr, replace)).toList();
    }

    private static boolean isOfAggregates(Expr expr) {
        return expr instanceof Aggregate aggregate
                ? aggregate.window() == null
                : expr instanceof Literal
                        || (expr instanceof Operation
                                && expr.operands().stream().allMatch(SubtotalUnion::isOfAggregates));
    }

    private static int indexOf(Expr value, List<Expr> among) {
        return IntStream.range(0, among.size())
                .filter(index -> same(value, among.get(index)))
                .findFirst()
                .orElse(-1);
    }

    /** Equal but for the place in the text and for parentheses. */
    private static boolean same(Expr one, Expr other) {
        if (!(one instanceof Operation first && other instanceof Operation second)) {
            return SqlWriter.of(one).equals(SqlWriter.of(other));
        }
        return words(first).equals(words(second))
                && IntStream.range(0, first.operands().size())
                        .allMatch(index -> same(first.operand(index), second.operand(index)));
    }

    private static List<String> words(Operation operation) {
        return operation.pieces().stream()
                .map(piece -> piece.replaceAll("[() ]", ""))
                .toList();
    }
}
