package dev.tieout.internal.sql.model;

import dev.tieout.internal.sql.model.Expr.Aggregate;
import dev.tieout.internal.sql.model.Expr.Column;
import dev.tieout.internal.sql.model.Expr.Subquery;
import dev.tieout.internal.warehouse.Table;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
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

    public static List<Expr> nodes(List<Expr> roots) {
        List<Expr> nodes = new ArrayList<>();
        roots.forEach(root -> collect(root, Expr.class, nodes));
        return nodes;
    }

    /** Whether one of the {@link #nodes(Expr)} passes a test. */
    public static boolean holds(Expr root, Predicate<Expr> test) {
        if (test.test(root)) {
            return true;
        }
        for (Expr operand : root.operands()) {
            if (holds(operand, test)) {
                return true;
            }
        }
        return false;
    }

    public static boolean holdsAggregate(Expr root) {
        return holds(root, Aggregate.class::isInstance);
    }

    public static boolean holdsSubquery(Expr root) {
        return holds(root, Subquery.class::isInstance);
    }

    private static <T extends Expr> List<T> collect(Expr expr, Class<T> kind, List<T> found) {
        if (kind.isInstance(expr)) {
            found.add(kind.cast(expr));
        }
        expr.operands().forEach(operand -> collect(operand, kind, found));
        return found;
    }

    public static Stream<Aggregate> aggregates(Expr root) {
        return collect(root, Aggregate.class, new ArrayList<>()).stream();
    }

    public static List<Aggregate> aggregates(List<Expr> roots) {
        List<Aggregate> found = new ArrayList<>();
        roots.forEach(root -> collect(root, Aggregate.class, found));
        return found;
    }

    public static Stream<Subquery> subqueries(Expr root) {
        return collect(root, Subquery.class, new ArrayList<>()).stream();
    }

    /** The columns that an expression takes from outside itself, also from within its subqueries. */
    public static List<Column> columns(Expr root) {
        return collectColumns(root, new ArrayList<>());
    }

    public static Stream<Column> columns(Collection<? extends Expr> roots) {
        return roots.stream().flatMap(root -> columns(root).stream());
    }

    /** The nodes in the WHERE and ON of some SELECTs. */
    public static Stream<Expr> inPredicates(List<Block> blocks) {
        return blocks.stream().flatMap(block -> nodes(block.predicates()).stream());
    }

    private static List<Column> collectColumns(Expr expr, List<Column> found) {
        if (expr instanceof Column column) {
            found.add(column);
        } else if (expr instanceof Subquery subquery) {
            found.addAll(outerColumns(subquery.query()));
        }
        expr.operands().forEach(operand -> collectColumns(operand, found));
        return found;
    }

    /** The columns by which a query is correlated with those around it. */
    public static List<Column> outerColumns(Query query) {
        Set<Source> own = new HashSet<>();
        List<Column> columns = new ArrayList<>();
        for (Block block : blocks(query)) {
            own.addAll(block.sources());
            block.expressions().forEach(expression -> collect(expression, Column.class, columns));
        }
        columns.removeIf(column -> own.contains(column.source()));
        return columns;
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
        return tablesOf(sources(query).toList());
    }

    /** The different tables and views among some sources. */
    public static List<Table> tablesOf(List<Source> sources) {
        return sources.stream()
                .map(Source::table)
                .filter(Objects::nonNull)
                .distinct()
                .toList();
    }

    /** The parts of a predicate that must all be true. */
    public static List<Expr> conjuncts(@Nullable Expr predicate) {
        if (predicate == null) {
            return List.of();
        }
        return predicate.is("AND") ? conjuncts(predicate.operands()) : List.of(predicate);
    }

    public static List<Expr> conjuncts(List<Expr> predicates) {
        return predicates.stream().flatMap(test -> conjuncts(test).stream()).toList();
    }
}
