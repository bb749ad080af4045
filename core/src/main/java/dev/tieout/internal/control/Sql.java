package dev.tieout.internal.control;

import dev.tieout.internal.sql.model.Block;
import dev.tieout.internal.sql.model.Expr;
import dev.tieout.internal.sql.model.Query;
import dev.tieout.internal.sql.model.Rewrite;
import dev.tieout.internal.sql.model.Source;
import dev.tieout.internal.sql.model.SqlWriter;
import dev.tieout.internal.sql.model.Walk;
import dev.tieout.internal.warehouse.Table;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Builds the parts of the queries that are made from a control. */
final class Sql {
    /** Sources that are added to a control have ids from here up. */
    static final int FIRST_ADDED_ID = 100_000;

    static final Expr NULL = text("NULL");
    private static final int WRAPPER_ID = FIRST_ADDED_ID - 1;

    private Sql() {}

    static Expr text(String sql) {
        return new Expr.Literal(sql, null, Rewrite.NOWHERE);
    }

    static Expr number(int value) {
        return new Expr.Literal(String.valueOf(value), BigDecimal.valueOf(value), Rewrite.NOWHERE);
    }

    /** A template with an operand in the place of each question mark. */
    static Expr of(String template, Expr... operands) {
        return operation(template, template, List.of(operands));
    }

    static Expr in(Expr value, List<Expr> list) {
        return list.isEmpty()
                ? Rewrite.FALSE
                : operation(
                        "IN",
                        "? IN (" + String.join(", ", Collections.nCopies(list.size(), "?")) + ")",
                        Stream.concat(Stream.of(value), list.stream()).toList());
    }

    private static Expr.Operation operation(String operator, String template, List<Expr> operands) {
        return new Expr.Operation(
                operator,
                operands.stream().map(Expr::parenthesized).toList(),
                List.of(template.split("\\?", -1)),
                Rewrite.NOWHERE);
    }

    static Expr isNull(Expr value) {
        return of("? IS NULL", value);
    }

    static Expr isNotNull(Expr value) {
        return of("? IS NOT NULL", value);
    }

    /** 1 where a test is true, and else 0. */
    static Expr flag(Expr test) {
        return of("CASE WHEN ? THEN 1 ELSE 0 END", test);
    }

    /** @param function in lower case */
    static Expr aggregate(String function, Expr value) {
        return new Expr.Aggregate(
                operation(function, function + "(?)", List.of(value)), List.of(value), false, null, null);
    }

    static Expr count(Expr test) {
        return aggregate("count", test.equals(Rewrite.TRUE) ? number(1) : of("CASE WHEN ? THEN 1 END", test));
    }

    static Expr scalar(Query query) {
        return new Expr.Subquery(query, Rewrite.NOWHERE);
    }

    /** SQL text about a value, as an expression that still knows the value's columns. */
    static Expr around(Expr value, UnaryOperator<String> sql) {
        String template = sql.apply("?");
        int uses = template.split("\\?", -1).length - 1;
        return operation(template, template, Collections.nCopies(uses, value));
    }

    static Source scan(int id, Table table) {
        return Source.of(id, table, null, Rewrite.NOWHERE);
    }

    static Source derived(int id, Query query) {
        return Source.of(id, "rows", query, query.names(), Rewrite.NOWHERE);
    }

    /** A query as the one source of another. */
    static Source derived(Query query) {
        return derived(WRAPPER_ID, query);
    }

    static Block select(List<Expr> outputs, List<Block.Join> joins, List<Expr> conditions) {
        return grouped(outputs, joins, conditions, List.of(), null);
    }

    /** Other values of the rows that a SELECT reads. */
    static Block select(List<Expr> outputs, Block rows) {
        return select(outputs, rows.joins(), Walk.conjuncts(rows.where()));
    }

    static Block grouped(
            List<Expr> outputs, List<Block.Join> joins, List<Expr> conditions, List<Expr> keys, @Nullable Expr having) {
        List<String> names = IntStream.range(0, outputs.size())
                .mapToObj(index -> "c" + index)
                .toList();
        return new Block(joins, all(conditions), keys, having, outputs, names, false, Block.Ordering.NONE);
    }

    static Block distinct(List<Expr> outputs, List<Block.Join> joins, List<Expr> conditions) {
        return select(outputs, joins, conditions).withDistinct(true);
    }

    /** The same SELECT over other rows. */
    static Block over(Block block, List<Block.Join> joins, List<Expr> conditions) {
        return block.withRows(joins, all(conditions));
    }

    /** A slice's LEFT JOIN loses no rows, so a test that does not look at it is the same for every slice. */
    static Block withoutUnusedLookups(Block block) {
        Block result = block;
        for (int index = block.joins().size() - 1; index > 0; index--) {
            List<Block.Join> joins = new ArrayList<>(result.joins());
            Block.Join join = joins.remove(index);
            Block without = result.withJoins(joins);
            if (join.kind() == Block.Kind.LEFT
                    && join.source().id() >= FIRST_ADDED_ID
                    && Walk.outerColumns(without).isEmpty()) {
                result = without;
            }
        }
        return result;
    }

    private static @Nullable Expr all(List<Expr> conditions) {
        return conditions.isEmpty() ? null : Rewrite.all(conditions);
    }

    static boolean same(Expr one, Expr other) {
        return SqlWriter.bare(one).equals(SqlWriter.bare(other));
    }
}
