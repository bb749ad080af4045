package dev.tieout.internal.control;

import dev.tieout.internal.sql.model.Block;
import dev.tieout.internal.sql.model.Expr;
import dev.tieout.internal.sql.model.Source;
import dev.tieout.internal.sql.model.Walk;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * A SELECT with the views, CTEs and subqueries that only join and filter written into it, so that all its joins show.
 *
 * @param views each source that was written in, with what its columns now stand for
 */
record FlatSelect(Block block, Map<Source, List<Expr>> views) {
    static FlatSelect of(Block block) {
        return new FlatSelect(unwrapped(block), Map.of()).opened();
    }

    Expr column(Source source, int index) {
        List<Expr> outputs = views.get(source);
        return outputs == null ? source.column(index) : outputs.get(index);
    }

    /** The views that were written in, then the sources that are left. */
    List<Source> sources() {
        return Stream.concat(views.keySet().stream(), block.sources().stream()).toList();
    }

    /** Whether it gives one row, made of aggregates over its own rows and of nothing else. */
    boolean isOneAggregate() {
        return block.aggregates()
                && block.groupBy().isEmpty()
                && block.having() == null
                && block.keepsEveryRow()
                && block.outputs().stream().allMatch(FlatSelect::isOfAggregates);
    }

    private static boolean isOfAggregates(Expr value) {
        return value instanceof Expr.Aggregate
                || (!(value instanceof Expr.Column)
                        && !(value instanceof Expr.Subquery)
                        && value.operands().stream().allMatch(FlatSelect::isOfAggregates));
    }

    static boolean hasOnlyInnerAndLeftJoins(Block block) {
        return block.joins().stream()
                .allMatch(join -> join.kind() == Block.Kind.INNER || join.kind() == Block.Kind.LEFT);
    }

    /** Sees through a last SELECT that only computes on the one row of a CTE. */
    private static Block unwrapped(Block block) {
        Source only = block.sources().size() == 1 ? block.sources().get(0) : null;
        if (only == null
                || only.recursion() != null
                || !(only.query() instanceof Block inner)
                || block.where() != null
                || !block.isRowByRow()
                || block.outputs().stream().anyMatch(Walk::holdsSubquery)) {
            return block;
        }
        Block source = unwrapped(inner);
        Block merged =
                source.withOutputs(Substitution.ofColumns(only, source::output).in(block.outputs()));
        return new FlatSelect(merged, Map.of()).isOneAggregate() ? merged : block;
    }

    private FlatSelect opened() {
        for (int index = 0; index < block.joins().size() && hasOnlyInnerAndLeftJoins(block); index++) {
            Block.Join join = block.joins().get(index);
            if (givesDates(index)) {
                return withDatesOf(index).opened();
            }
            if (join.kind() == Block.Kind.INNER
                    && join.source().recursion() == null
                    && join.source().query() instanceof Block inner
                    && !inner.joins().isEmpty()
                    && inner.isRowByRow()
                    && hasOnlyInnerAndLeftJoins(inner)
                    && Walk.outerColumns(inner).isEmpty()) {
                return opened(index).opened();
            }
        }
        return this;
    }

    /** Whether a source is one row of values that come from the period, such as the last date with a snapshot. */
    private boolean givesDates(int index) {
        Block.Join join = block.joins().get(index);
        return join.kind() == Block.Kind.INNER
                && block.joins().size() > 1
                && (index > 0 || block.joins().get(1).kind() == Block.Kind.INNER)
                && join.source().recursion() == null
                && join.source().query() instanceof Block inner
                && Walk.standsAlone(inner)
                && PeriodFilter.parameters(inner).findAny().isPresent()
                && (inner.joins().isEmpty()
                        ? inner.where() == null && inner.isRowByRow()
                        : new FlatSelect(inner, Map.of()).isOneAggregate()
                                && Walk.aggregates(inner.outputs()).stream().allMatch(call -> call.is("min", "max")))
                && block.outputs().stream()
                        .noneMatch(output -> JoinGraph.sourcesOf(output).contains(join.source()));
    }

    private FlatSelect withDatesOf(int index) {
        Source source = block.joins().get(index).source();
        Block inner = (Block) Objects.requireNonNull(source.query());
        List<Block.Join> joins = new ArrayList<>(block.joins());
        List<Expr> conditions =
                new ArrayList<>(Walk.conjuncts(joins.remove(index).on()));
        conditions.addAll(Walk.conjuncts(joins.get(0).on()));
        conditions.addAll(Walk.conjuncts(block.where()));
        joins.set(0, new Block.Join(Block.Kind.INNER, joins.get(0).source(), null));
        Substitution columns = Substitution.ofColumns(
                source,
                column -> inner.joins().isEmpty()
                        ? inner.output(column)
                        : Sql.scalar(inner.withOutputs(List.of(inner.output(column)))));
        return new FlatSelect(columns.in(Sql.over(block, joins, conditions)), views);
    }

    private FlatSelect opened(int index) {
        Block.Join join = block.joins().get(index);
        Block inner = (Block) Objects.requireNonNull(join.source().query());
        List<Block.Join> joins = new ArrayList<>(block.joins());
        joins.remove(index);
        joins.addAll(index, inner.joins());
        List<Expr> conditions = Stream.of(inner.where(), join.on(), block.where())
                .flatMap(test -> Walk.conjuncts(test).stream())
                .toList();
        Substitution columns = Substitution.ofColumns(join.source(), inner::output);
        Map<Source, List<Expr>> all = new LinkedHashMap<>();
        views.forEach((view, outputs) -> all.put(view, columns.in(outputs)));
        all.put(join.source(), inner.outputs());
        return new FlatSelect(columns.in(Sql.over(block, joins, conditions)), all);
    }
}
