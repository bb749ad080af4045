package dev.tieout.internal.query;

import dev.tieout.internal.query.Expr.Aggregate;
import dev.tieout.internal.query.Expr.Column;
import dev.tieout.internal.query.Expr.Subquery;
import dev.tieout.internal.warehouse.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Lists the parts of a resolved query, in the order of its text. */
public final class Walk {
    private Walk() {}

    /** An expression and all inside it, stopping at subqueries. */
    public static Stream<Expr> nodes(Expr root) {
        return collect(root, Expr.class, new ArrayList<>()).stream();
    }

    private static <T extends Expr> List<T> collect(Expr expr, Class<T> kind, List<T> found) {
        if (kind.isInstance(expr)) {
            found.add(kind.cast(expr));
        }
        for (Expr operand : expr.operands()) {
            collect(operand, kind, found);
        }
        return found;
    }

    public static Stream<Aggregate> aggregates(Expr root) {
        return collect(root, Aggregate.class, new ArrayList<>()).stream();
    }

    public static Stream<Subquery> subqueries(Expr root) {
        return collect(root, Subquery.class, new ArrayList<>()).stream();
    }

    /** The columns that an expression takes from outside itself, also from within its subqueries. */
    public static List<Column> columns(Expr root) {
        List<Column> columns = new ArrayList<>();
        for (Expr node : collect(root, Expr.class, new ArrayList<>())) {
            if (node instanceof Column column) {
                columns.add(column);
            } else if (node instanceof Subquery subquery) {
                columns.addAll(outerColumns(subquery.query()));
            }
        }
        return columns;
    }

    /** The columns by which a query is correlated with those around it. */
    public static List<Column> outerColumns(Query query) {
        Set<Source> own = sources(query).collect(Collectors.toSet());
        return blocks(query).stream()
                .flatMap(Block::expressions)
                .flatMap(Walk::nodes)
                .filter(Column.class::isInstance)
                .map(Column.class::cast)
                .filter(column -> !own.contains(column.source()))
                .toList();
    }

    /** Whether a SELECT can run by itself: it is not correlated, and no step of a recursion. */
    public static boolean standsAlone(Block block) {
        Set<String> defined = sources(block)
                .filter(source -> source.query() != null)
                .flatMap(source -> Stream.ofNullable(source.recursion()))
                .collect(Collectors.toSet());
        return outerColumns(block).isEmpty()
                && sources(block)
                        .flatMap(source -> Stream.ofNullable(source.recursion()))
                        .allMatch(defined::contains);
    }

    /** Every SELECT at any depth, outer ones first. */
    public static List<Block> blocks(Query query) {
        List<Block> blocks = new ArrayList<>();
        collect(query, blocks);
        return blocks;
    }

    private static void collect(Query query, List<Block> blocks) {
        for (Block block : query.branches()) {
            blocks.add(block);
            for (Block.Join join : block.joins()) {
                Query inner = join.source().query();
                if (inner != null) {
                    collect(inner, blocks);
                }
            }
            List<Subquery> subqueries = new ArrayList<>();
            block.expressions().forEach(expression -> collect(expression, Subquery.class, subqueries));
            subqueries.forEach(subquery -> collect(subquery.query(), blocks));
        }
    }

    public static Stream<Source> sources(Query query) {
        return blocks(query).stream().flatMap(block -> block.sources().stream());
    }

    /** The tables and views that a query reads, also through views. */
    public static List<Table> tables(Query query) {
        return sources(query)
                .flatMap(source -> Stream.ofNullable(source.table()))
                .distinct()
                .toList();
    }

    /** The parts of a predicate that must all be true. */
    public static List<Expr> conjuncts(@Nullable Expr predicate) {
        if (predicate == null) {
            return List.of();
        }
        return predicate.is("AND")
                ? predicate.operands().stream()
                        .flatMap(part -> conjuncts(part).stream())
                        .toList()
                : List.of(predicate);
    }
}
