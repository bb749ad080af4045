package dev.tieout.internal.sql.model;

import dev.tieout.internal.sql.model.Expr.Aggregate;
import dev.tieout.internal.sql.model.Expr.Column;
import dev.tieout.internal.sql.model.Expr.Literal;
import dev.tieout.internal.sql.model.Expr.Operation;
import dev.tieout.internal.sql.model.Expr.Subquery;
import dev.tieout.internal.sql.syntax.Dialect;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Writes a resolved query, or a part of one, back as SQL. Source 7 is {@code t7}, and a query's columns are {@code c0},
 * {@code c1} and so on. Two expressions with the same SQL are the same value.
 */
public final class SqlWriter {
    private final Overlay overlay;
    private final StringBuilder sql = new StringBuilder();

    private SqlWriter(Overlay overlay) {
        this.overlay = overlay;
    }

    public static String of(Query query) {
        return of(query, Overlay.NONE);
    }

    public static String of(Query query, Overlay overlay) {
        return new SqlWriter(overlay).query(query).sql.toString();
    }

    public static String of(Expr expr) {
        return new SqlWriter(Overlay.NONE).expr(expr).sql.toString();
    }

    /** Without brackets and spaces, so that two ways to write a value compare equal. */
    public static String bare(Expr value) {
        return of(value).replaceAll("[() ]", "");
    }

    /** A source with its alias, for a FROM clause. */
    public static String of(Source source) {
        return new SqlWriter(Overlay.NONE).source(source).sql.toString();
    }

    private SqlWriter query(Query query) {
        List<Block> branches = query.branches();
        for (int index = 0; index < branches.size(); index++) {
            if (index > 0 && query instanceof Compound compound) {
                text(" " + compound.operators().get(index - 1) + " ");
            }
            block(branches.get(index));
        }
        return this;
    }

    private void block(Block block) {
        text(block.distinct() ? "SELECT DISTINCT " : "SELECT ");
        for (int index = 0; index < block.outputs().size(); index++) {
            text(index > 0 ? ", " : "").expr(block.output(index)).text(" AS c" + index);
        }
        for (int index = 0; index < block.joins().size(); index++) {
            Block.Join join = block.joins().get(index);
            Source source = join.source();
            boolean lateral = index > 0 && isLateral(source, block);
            // Trino takes no ON for these, while to SQLite a CROSS JOIN of tables fixes their order.
            boolean cross = join.kind() == Block.Kind.INNER && join.on() == null && (lateral || source.call() != null);
            text(index == 0 ? " FROM " : " " + (cross ? "CROSS" : join.kind()) + " JOIN ");
            text(lateral ? "LATERAL " : "").source(source);
            if (join.on() != null) {
                text(" ON ").expr(join.on());
            } else if (index > 0 && !cross) {
                text(" ON 1 = 1");
            }
        }
        clause(" WHERE ", block.where());
        for (int index = 0; index < block.groupBy().size(); index++) {
            text(index == 0 ? " GROUP BY " : ", ").key(block, block.groupBy().get(index));
        }
        clause(" HAVING ", block.having());
        ordering(block);
    }

    private static boolean isLateral(Source source, Block block) {
        return source.table() == null
                && source.query() != null
                && Walk.outerColumns(source.query()).stream()
                        .anyMatch(column -> block.sources().contains(column.source()));
    }

    private void ordering(Block block) {
        List<Block.SortKey> keys = block.ordering().keys();
        for (int index = 0; index < keys.size(); index++) {
            text(index == 0 ? " ORDER BY " : ", ").key(block, keys.get(index).value());
            text(keys.get(index).direction());
        }
        Block.Ordering ordering = block.ordering();
        clause(" OFFSET ", ordering.offsetFirst() ? ordering.offset() : null);
        clause(" LIMIT ", ordering.limit());
        clause(" OFFSET ", ordering.offsetFirst() ? null : ordering.offset());
    }

    /** A key that is an output goes by its position, so that a constant one is not mistaken for a position. */
    private void key(Block block, Expr key) {
        int position = block.outputs().indexOf(key);
        if (position >= 0) {
            text(String.valueOf(position + 1));
        } else {
            expr(key);
        }
    }

    private void clause(String keyword, @Nullable Expr expr) {
        if (expr != null) {
            text(keyword).expr(expr);
        }
    }

    private SqlWriter source(Source source) {
        List<String> conditions = overlay.conditions(source);
        if (conditions.isEmpty()) {
            return allRows(source);
        }
        // Each column is named, since * would leave out a hidden one.
        text("(SELECT "
                + source.allColumns().stream()
                        .map(SqlWriter::of)
                        .map(column -> column + " AS " + column.substring(column.indexOf('.') + 1))
                        .collect(Collectors.joining(", "))
                + " FROM ");
        return allRows(source).text(" WHERE " + String.join(" AND ", conditions) + ") t" + source.id());
    }

    private SqlWriter allRows(Source source) {
        Query query = source.query();
        if (query != null && source.recursion() != null) {
            text("(WITH RECURSIVE " + source.recursion()
                    + IntStream.range(0, query.names().size())
                            .mapToObj(index -> "c" + index)
                            .collect(Collectors.joining(", ", " (", ") AS (")));
            recursion(query);
            text(") SELECT * FROM " + source.recursion() + ")");
        } else if (query != null) {
            text("(").query(query).text(")");
        } else if (source.recursion() != null) {
            text(source.recursion());
        } else if (source.call() != null) {
            expr(source.call());
        } else {
            String replacement = overlay.replacements().get(source.requireTable());
            text(replacement == null ? source.requireTable().sqlName() : "(" + replacement + ")");
        }
        // Engines name a function's lone column after the function, its alias or nothing.
        boolean lone = source.call() != null && source.columns().size() == 1;
        return text(" t" + source.id()
                + (lone ? " (" + Dialect.quoteName(source.columns().get(0)) + ")" : ""));
    }

    /** A union's ORDER BY and LIMIT are resolved as a SELECT around it, but a recursion must be the union itself. */
    private void recursion(Query query) {
        if (query instanceof Block around
                && around.sources().size() == 1
                && around.sources().get(0).query() instanceof Compound union
                && around.outputs().equals(around.sources().get(0).allColumns())) {
            query(union).ordering(around);
        } else {
            query(query);
        }
    }

    private SqlWriter expr(Expr expr) {
        if (expr instanceof Column column) {
            Source source = column.source();
            boolean named = source.isScan() || source.call() != null;
            return text("t" + source.id() + "." + (named ? Dialect.quoteName(column.name()) : "c" + column.index()));
        } else if (expr instanceof Literal literal) {
            return text(literal.sql());
        } else if (expr instanceof Subquery subquery) {
            return text("(").query(subquery.query()).text(")");
        }
        Operation operation = expr instanceof Aggregate aggregate ? aggregate.call() : (Operation) expr;
        for (int index = 0; index < operation.operands().size(); index++) {
            text(operation.pieces().get(index))
                    .text(" ")
                    .expr(operation.operand(index))
                    .text(" ");
        }
        return text(operation.pieces().get(operation.operands().size()));
    }

    private SqlWriter text(String text) {
        sql.append(text);
        return this;
    }
}
