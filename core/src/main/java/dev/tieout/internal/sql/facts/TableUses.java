package dev.tieout.internal.sql.facts;

import dev.tieout.internal.fault.FaultCode;
import dev.tieout.internal.fault.FaultException;
import dev.tieout.internal.sql.facts.TableUse.Role;
import dev.tieout.internal.sql.model.Block;
import dev.tieout.internal.sql.model.Compound;
import dev.tieout.internal.sql.model.Expr;
import dev.tieout.internal.sql.model.Expr.Aggregate;
import dev.tieout.internal.sql.model.Query;
import dev.tieout.internal.sql.model.Rewrite;
import dev.tieout.internal.sql.model.Source;
import dev.tieout.internal.sql.model.Walk;
import dev.tieout.internal.warehouse.Table;
import dev.tieout.registry.TableRules;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Follows a query from its result down to its tables, and gathers the conditions met on the way. */
public final class TableUses {
    private static final int MOST_STEPS = 20_000;

    /** An aggregate that affects the result, in the SELECT that computes it. */
    public record Measure(Block block, Aggregate aggregate) {}

    /** The conditions, role and aggregate that enclosing SELECTs give to an inner one. */
    private record Context(
            List<Expr> conditions, Role role, @Nullable Aggregate aggregate) {
        Context given(List<Expr> others) {
            return new Context(others, role, aggregate);
        }

        Context and(List<Expr> more) {
            return given(concat(conditions, more));
        }

        Context atMost(Role other) {
            return new Context(conditions, role.compareTo(other) > 0 ? role : other, aggregate);
        }

        Context into(Aggregate inner) {
            return new Context(concat(conditions, Values.guards(inner)), role, inner);
        }
    }

    /** The expressions whose values are wanted, and those that are only tested, grouped or sorted on. */
    private record Demand(List<Expr> valued, List<Expr> tested) {
        List<Expr> leaves() {
            return valued.stream()
                    .flatMap(value -> Values.leaves(value).stream())
                    .toList();
        }
    }

    private final Predicate<Source> isLeaf;
    private final Conditions conditions;
    private final List<TableUse> uses = new ArrayList<>();
    private final List<Measure> measures = new ArrayList<>();
    private final IdentityHashMap<Block, Set<Aggregate>> measured = new IdentityHashMap<>();
    private int steps;

    /** @param isLeaf the views that are taken as tables */
    public TableUses(Query query, Predicate<Source> isLeaf) {
        this.isLeaf = isLeaf;
        this.conditions = new Conditions(isLeaf);
        query(
                query,
                new Context(List.of(), Role.MEASURED, null),
                branch -> List.of(),
                branch -> new Demand(branch.outputs(), List.of()));
    }

    public List<TableUse> all() {
        return uses;
    }

    public List<Measure> measures() {
        return List.copyOf(measures);
    }

    private void query(
            Query query, Context context, Function<Block, List<Expr>> given, Function<Block, Demand> demand) {
        for (int index = 0; index < query.branches().size(); index++) {
            Block branch = query.branches().get(index);
            boolean subtracts = query instanceof Compound compound && compound.subtracts(index);
            // An outer filter runs after the LIMIT, so it does not hold for the rows that compete for it.
            Context inner = context.given(
                    branch.isLimited() ? List.of() : concat(given.apply(branch), Conditions.notExcepted(query, index)));
            block(branch, demand.apply(branch), subtracts ? inner.atMost(Role.EXCLUSION) : inner);
        }
    }

    private void block(Block block, Demand demand, Context outer) {
        if (++steps > MOST_STEPS) {
            throw new FaultException(
                    FaultCode.READ_ONLY_TOO_LARGE, "The query is too involved to follow.", "Simplify it.", null);
        }
        List<Expr> having = Walk.conjuncts(block.having());
        List<Expr> tested =
                concat(concat(demand.tested(), having), block.ordering().values());
        Context context = outer.and(having);
        boolean grouped = block.aggregates();
        List<Aggregate> valued = aggregates(demand.valued(), grouped);
        List<Aggregate> all =
                concat(valued, aggregates(tested, grouped)).stream().distinct().toList();
        Set<Aggregate> known =
                measured.computeIfAbsent(block, first -> Collections.newSetFromMap(new IdentityHashMap<>()));
        for (Aggregate aggregate : all) {
            if (known.add(aggregate)) {
                measures.add(new Measure(block, aggregate));
            }
            boolean overAllRows = aggregate.window() != null
                    && aggregate.window().partition().isEmpty()
                    && aggregate.window().order().isEmpty();
            Context inner = (overAllRows ? context.given(List.of()) : context).into(aggregate);
            rows(
                    block,
                    new Demand(aggregate.arguments(), concat(block.groupBy(), aggregate.operands())),
                    valued.contains(aggregate) ? inner : inner.atMost(Role.FILTER));
        }
        if (!grouped || all.isEmpty()) {
            rows(block, new Demand(demand.valued(), concat(tested, block.groupBy())), context);
        } else {
            List<Expr> outside = demand.leaves().stream()
                    .filter(Expr.Subquery.class::isInstance)
                    .toList();
            subqueries(block, new Demand(outside, having), context);
        }
    }

    private static List<Aggregate> aggregates(List<Expr> exprs, boolean grouped) {
        return Walk.aggregates(exprs).stream()
                .filter(aggregate ->
                        grouped ? aggregate.window() == null : aggregate.isSum() || aggregate.is("count", "avg"))
                .toList();
    }

    private void rows(Block block, Demand demand, Context context) {
        List<Expr> leaves = demand.leaves();
        List<Expr> others = concat(concat(demand.valued(), demand.tested()), block.predicates());
        Set<Source> real = JoinFacts.of(block, Set.of(), context.conditions()).real();
        for (Block.Join join : block.joins()) {
            Source source = join.source();
            Set<Integer> valued = indexes(source, leaves);
            Set<Integer> tested = indexes(source, others);
            if (!valued.isEmpty() || real.contains(source)) {
                Context own = valued.isEmpty() && !leaves.isEmpty() ? context.atMost(Role.FILTER) : context;
                source(source, valued, tested, own.given(conditions.of(block, source, context.conditions())));
            } else if (leaves.isEmpty()
                    || !indexes(
                                    source,
                                    others.stream()
                                            .filter(expr -> !expr.equals(join.on()))
                                            .toList())
                            .isEmpty()) {
                List<Expr> known = conditions.of(block, source, context.conditions());
                List<Expr> matched = known.stream()
                        .filter(condition -> !isUnmatched(source, condition))
                        .toList();
                Role role = matched.size() < known.size() ? Role.EXCLUSION : Role.FILTER;
                source(source, valued, tested, context.atMost(role).given(matched));
            }
        }
        subqueries(block, new Demand(leaves, others), context);
    }

    private static boolean isUnmatched(Source source, Expr condition) {
        return condition.is("IS")
                && condition.operand(0) instanceof Expr.Column column
                && column.source().equals(source)
                && !isNullWhenCounted(column)
                && condition.operand(1).isNull();
    }

    /** {@code deleted_at IS NULL} is a filter on matched rows, and no test for unmatched ones. */
    private static boolean isNullWhenCounted(Expr.Column column) {
        Table table = column.source().table();
        if (table == null) {
            return false;
        }
        TableRules.Valid valid = table.rules().valid();
        return (valid != null && table.indexOf(valid.until()) == column.index())
                || FilterColumn.isInCountedWhen(table, column.index());
    }

    private void source(Source source, Set<Integer> valued, Set<Integer> tested, Context context) {
        Query query = source.query();
        if (source.isScan() || isLeaf.test(source)) {
            uses.add(new TableUse(source, context.conditions(), context.role(), context.aggregate()));
        } else if (query != null) {
            query(
                    query,
                    context,
                    branch -> Rewrite.inline(context.conditions(), source, branch::output),
                    branch -> new Demand(
                            valued.stream().map(branch::output).toList(),
                            branch.distinct()
                                    ? branch.outputs()
                                    : tested.stream().map(branch::output).toList()));
        }
    }

    private void subqueries(Block block, Demand demand, Context context) {
        if (!concat(demand.valued(), demand.tested()).stream().anyMatch(Walk::holdsSubquery)) {
            return;
        }
        Context known = context.given(conditions.of(block, null, context.conditions()));
        Set<Expr> seen = Collections.newSetFromMap(new IdentityHashMap<>());
        demand.valued().forEach(value -> subqueries(value, null, known, seen));
        demand.tested().forEach(test -> subqueries(test, null, known.atMost(Role.FILTER), seen));
    }

    private void subqueries(Expr expr, @Nullable Expr parent, Context context, Set<Expr> seen) {
        if (expr instanceof Expr.Subquery subquery && seen.add(subquery)) {
            Expr sought = parent != null
                            && parent.is("IN", "NOT IN")
                            && !parent.operand(0).equals(expr)
                    ? parent.operand(0)
                    : null;
            query(
                    subquery.query(),
                    context,
                    branch -> sought == null
                            ? context.conditions()
                            : concat(context.conditions(), Conditions.matches(sought, branch)),
                    branch -> new Demand(
                            parent != null && parent.is("EXISTS") ? List.of() : branch.outputs(), List.of()));
        }
        for (Expr operand : expr.operands()) {
            subqueries(operand, expr, expr.is("NOT", "NOT IN") ? context.atMost(Role.EXCLUSION) : context, seen);
        }
    }

    private static Set<Integer> indexes(Source source, List<Expr> exprs) {
        return Walk.columns(exprs)
                .filter(column -> column.source().equals(source))
                .map(Expr.Column::index)
                .collect(Collectors.toCollection(TreeSet::new));
    }

    private static <T> List<T> concat(List<? extends T> first, List<? extends T> second) {
        return Stream.<T>concat(first.stream(), second.stream()).toList();
    }
}
