package dev.tieout.internal.sql.facts;

import dev.tieout.internal.sql.model.Block;
import dev.tieout.internal.sql.model.Expr;
import dev.tieout.internal.sql.model.Rewrite;
import dev.tieout.internal.sql.model.Source;
import dev.tieout.internal.sql.model.SqlWriter;
import dev.tieout.internal.sql.model.Walk;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Builds the small queries with which a check asks the data about a SELECT's rows. */
public final class RowQueries {
    private RowQueries() {}

    /** The rows that pass a SELECT's joins and WHERE, and further conditions. */
    public static Block rowsOf(Block block, List<Expr> more) {
        Expr where = Rewrite.all(
                Stream.concat(Stream.ofNullable(block.where()), more.stream()).toList());
        return rows(block.joins(), where);
    }

    private static Block rows(List<Block.Join> joins, Expr where) {
        return Block.select(List.of(Rewrite.TRUE), List.of(""), joins, where);
    }

    /** The same rows, as if some conditions in its WHERE or ON were not there. */
    public static Block without(Block block, Predicate<Expr> condition) {
        List<Block.Join> joins = block.joins().stream()
                .map(join -> new Block.Join(
                        join.kind(), join.source(), join.on() == null ? null : less(join.on(), condition)))
                .toList();
        return rows(joins, less(block.where(), condition));
    }

    private static Expr less(@Nullable Expr predicate, Predicate<Expr> condition) {
        return Rewrite.all(
                Walk.conjuncts(predicate).stream().filter(condition.negate()).toList());
    }

    /** The same rows, and those that an inner join to a source drops. Empty where the SELECT has a right or full join. */
    public static Optional<Block> keepingUnmatched(Block block, Source source) {
        if (block.joins().stream().anyMatch(join -> join.kind() == Block.Kind.RIGHT || join.kind() == Block.Kind.FULL)
                || block.joins().size() < 2) {
            return Optional.empty();
        }
        List<Expr> conditions = new ArrayList<>(Walk.conjuncts(block.where()));
        List<Block.Join> joins = new ArrayList<>();
        for (Block.Join join : block.joins()) {
            if (join.kind() == Block.Kind.INNER || join.source().equals(source)) {
                conditions.addAll(Walk.conjuncts(join.on()));
            } else if (joins.isEmpty() || (join.on() != null && reads(join.on(), source))) {
                return Optional.empty();
            }
            if (!join.source().equals(source)) {
                joins.add(join.kind() == Block.Kind.INNER ? new Block.Join(join.kind(), join.source(), null) : join);
            }
        }
        joins.add(new Block.Join(
                Block.Kind.LEFT,
                source,
                Rewrite.all(
                        conditions.stream().filter(test -> reads(test, source)).toList())));
        Expr where = Rewrite.all(
                conditions.stream().filter(test -> !reads(test, source)).toList());
        return Optional.of(rows(joins, where));
    }

    /** What must be true of a row for it to change an aggregate, as far as the aggregate's own SELECT can test it. */
    public static List<Expr> guardsIn(Block block, Expr.Aggregate aggregate) {
        return Values.guards(aggregate).stream()
                .filter(guard -> isOfOneRow(guard, block.sources()))
                .toList();
    }

    /** Whether rows that agree on the keys differ in a value. */
    public static boolean variesWithin(Block rows, List<Expr> keys, Expr value, DataFacts data) {
        return anyGroup(rows, keys, sql(data.engine().varies(SqlWriter.of(value.parenthesized()))), data);
    }

    public static boolean repeats(Block rows, List<Expr> keys, DataFacts data) {
        return anyGroup(rows, keys, sql("COUNT(*) > 1"), data);
    }

    private static boolean anyGroup(Block rows, List<Expr> keys, Expr having, DataFacts data) {

        List<Expr> groups =
                keys.stream().filter(key -> !(key instanceof Expr.Literal)).toList();
        Block counts = Block.select(List.of(sql("COUNT(*)")), List.of(""), rows.joins(), rows.where());
        return data.exists(SqlWriter.of(counts.withGroups(groups, having)));
    }

    public static boolean reads(Expr expr, Source source) {
        return Walk.columns(expr).stream().anyMatch(column -> column.source().equals(source));
    }

    /** A piece of SQL that is already written. */
    public static Expr sql(String text) {
        return new Expr.Literal("(" + text + ")", null, Rewrite.NOWHERE);
    }

    /** Whether a value reads no other source, and aggregates nothing. */
    public static boolean isOfOneRow(Expr expr, Collection<Source> sources) {
        return !Walk.holdsAggregate(expr)
                && Walk.columns(expr).stream().allMatch(column -> sources.contains(column.source()));
    }
}
