package dev.tieout.internal.control;

import dev.tieout.internal.control.SliceRoutes.Route;
import dev.tieout.internal.sql.facts.DataFacts;
import dev.tieout.internal.sql.facts.Values;
import dev.tieout.internal.sql.model.Block;
import dev.tieout.internal.sql.model.Compound;
import dev.tieout.internal.sql.model.Expr;
import dev.tieout.internal.sql.model.Query;
import dev.tieout.internal.sql.model.Rewrite;
import dev.tieout.internal.sql.model.Source;
import dev.tieout.internal.sql.model.Walk;
import dev.tieout.internal.warehouse.Catalog;
import dev.tieout.internal.warehouse.Table;
import dev.tieout.registry.BadInputException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.stream.Stream;

/** A control over only the rows that some filters keep. A subquery that only selects rows still sees all the data. */
final class SlicedQuery {
    private static final Catalog.Fact<Boolean> REACHES = new Catalog.Fact<>();
    private static final int FIRST_WRAPPER_ID = 50_000;

    /** A test on the value that a row has for a dimension. */
    record Filter(Slicer slicer, BiFunction<Expr, Arguments, Expr> test) {
        /** Keeps every row, so that the dimension's value can be grouped by. */
        static Filter any(Slicer slicer) {
            return new Filter(slicer, (value, arguments) -> Rewrite.TRUE);
        }
    }

    /**
     * Two ways from a control's rows to one dimension.
     *
     * @param conflicts the rows for which they give different values
     */
    record Fork(String dimension, Route taken, Route other, Block conflicts) {}

    /** A table that must be reached, with the filter on it unless only the way is looked for. */
    private record Goal(Table table, Optional<Filter> filter) {}

    private final DataFacts data;
    private final Arguments arguments;
    private final boolean listed;
    private final Map<String, Expr> values = new HashMap<>();
    private final List<Fork> forks = new ArrayList<>();
    private final Query query;
    private boolean reached;
    private boolean missed;

    private SlicedQuery(ControlQuery control, List<Goal> goals, Arguments arguments, DataFacts data) {
        this.data = data;
        this.arguments = arguments;
        this.listed = control.metric() != null && control.metric().dimensions() != null;
        this.query = restrict(control.query(), goals, true);
    }

    static SlicedQuery of(ControlQuery control, List<Filter> filters, Arguments arguments, DataFacts data) {
        List<Goal> goals = filters.stream()
                .map(filter -> new Goal(filter.slicer().table(), Optional.of(filter)))
                .toList();
        SlicedQuery sliced = new SlicedQuery(control, goals, arguments, data);
        if (sliced.missed) {
            throw new BadInputException("This control cannot be sliced by those dimensions together.");
        }
        return sliced;
    }

    /** Whether every row that a control measures leads to a table, in one way. */
    static boolean reaches(ControlQuery control, Table table, DataFacts data) {
        boolean listed = control.metric() != null && control.metric().dimensions() != null;
        return data.catalog().derived(REACHES, List.of(control.runnableSql(), table, listed), () -> {
            // Each slice of any other shape might get the whole of an opening balance or of a share's total.
            if (!listed && !(control.isOneAggregate() && (control.isRatio() || !control.addsAConstant()))) {
                return false;
            }
            SlicedQuery trial =
                    new SlicedQuery(control, List.of(new Goal(table, Optional.empty())), new Arguments(), data);
            return trial.reached && !trial.missed;
        });
    }

    Query query() {
        return query;
    }

    /** A filter's dimension as a value of the outermost SELECT's rows, if it is one. */
    Optional<Expr> value(Slicer slicer) {
        return Optional.ofNullable(values.get(slicer.dimension().name()));
    }

    List<Fork> forks() {
        return forks;
    }

    private Query restrict(Query whole, List<Goal> goals, boolean outermost) {
        return whole instanceof Compound compound
                ? new Compound(
                        compound.branches().stream()
                                .map(branch -> restrict(branch, goals, false))
                                .toList(),
                        compound.operators())
                : restrict((Block) whole, goals, outermost);
    }

    private Block restrict(Block block, List<Goal> goals, boolean outermost) {
        FlatSelect select = FlatSelect.of(block);
        JoinGraph graph = new JoinGraph(select.block(), data.catalog());
        List<Source> facts = graph.facts();
        Block result = select.block();
        if (goals.isEmpty()) {
            return result;
        } else if (facts.size() == 1 && result.joins().stream().noneMatch(join -> join.kind() == Block.Kind.FULL)) {
            result = filtered(
                    select, new SliceRoutes(select, graph, facts.get(0), data), facts.get(0), goals, outermost);
        } else {
            missed |= !listed && !facts.isEmpty();
            for (Source fact : facts) {
                result = onItsOwn(result, fact, goals);
            }
        }
        return result.withOutputs(result.outputs().stream()
                .map(output -> inSubqueries(output, goals))
                .toList());
    }

    private Block filtered(FlatSelect select, SliceRoutes routes, Source fact, List<Goal> goals, boolean outermost) {
        List<Expr> conditions = new ArrayList<>();
        List<Goal> beneath = new ArrayList<>();
        Map<String, Expr> found = outermost ? values : new HashMap<>();
        for (Goal goal : goals) {
            List<Route> ways = routes.to(goal.table());
            reached |= !ways.isEmpty();
            if (ways.isEmpty()) {
                beneath.add(goal);
            } else if (goal.filter().isPresent()) {
                Filter filter = goal.filter().get();
                Expr value = found.computeIfAbsent(
                        filter.slicer().dimension().name(), name -> follow(select, routes, ways, filter.slicer()));
                conditions.add(filter.test().apply(value, arguments));
            }
        }
        // A WHERE that is left as it was gives the checks on the data the same queries for every breakdown.
        Block result = conditions.stream().allMatch(Rewrite.TRUE::equals)
                ? select.block().withJoins(routes.joins())
                : Sql.over(
                        select.block(),
                        routes.joins(),
                        Stream.concat(Walk.conjuncts(select.block().where()).stream(), conditions.stream())
                                .toList());
        return beneath.isEmpty() ? result : within(result, fact, beneath);
    }

    private Expr follow(FlatSelect select, SliceRoutes routes, List<Route> ways, Slicer slicer) {
        for (Route other : ways.subList(1, ways.size())) {
            SliceRoutes both = routes.afresh();
            List<Expr> pair = List.of(both.value(ways.get(0), slicer.column()), both.value(other, slicer.column()));
            List<Expr> conditions =
                    new ArrayList<>(Walk.conjuncts(select.block().where()));
            conditions.add(Sql.of("? <> ?", pair.get(0), pair.get(1)));
            forks.add(new Fork(
                    slicer.dimension().name(), ways.get(0), other, Sql.select(pair, both.joins(), conditions)));
        }
        return routes.value(ways.get(0), slicer.column());
    }

    /** Restricts the query behind a view or a subquery. */
    private Block within(Block block, Source source, List<Goal> goals) {
        Query inner = source.query();
        // With fewer rows beneath it, a view that groups or ranks would give other rows: a customer's first order
        // moves.
        if (inner == null
                || source.recursion() != null
                || !(listed || Walk.blocks(inner).stream().allMatch(Block::isRowByRow))) {
            missed = true;
            return block;
        }
        return block.withSource(source, source.withQuery(restrict(inner, goals, false)));
    }

    /** Restricts one of several fact tables before it is joined to the others. */
    private Block onItsOwn(Block block, Source fact, List<Goal> goals) {
        if (fact.table() == null) {
            return within(block, fact, goals);
        }
        Source kept = Sql.derived(FIRST_WRAPPER_ID + fact.id(), restrict(Block.allOf(fact), goals, false));
        return Substitution.ofColumns(fact, kept::column).in(block).withSource(fact, kept);
    }

    private Expr inSubqueries(Expr output, List<Goal> goals) {
        List<Expr> measured = Values.leaves(output);
        return measured.stream().noneMatch(Expr.Subquery.class::isInstance)
                ? output
                : Rewrite.leaves(
                        output,
                        leaf -> leaf instanceof Expr.Subquery inner && measured.contains(leaf) && isMeasured(inner)
                                ? new Expr.Subquery(restrict(inner.query(), goals, false), inner.span())
                                : leaf);
    }

    /** A subquery that depends on the row around it only looks something up for that row. */
    private static boolean isMeasured(Expr.Subquery inner) {
        return Walk.outerColumns(inner.query()).isEmpty();
    }

    /** The SELECTs whose rows give a query its figures, each with its views written in. */
    static List<Block> measuring(Query query, Catalog catalog) {
        List<Block> all = new ArrayList<>();
        for (Block branch : query.branches()) {
            Block block = FlatSelect.of(branch).block();
            if (!block.joins().isEmpty() && Walk.standsAlone(block)) {
                all.add(block);
            }
            for (Source fact : new JoinGraph(block, catalog).facts()) {
                Query inner = fact.query();
                if (inner != null && fact.recursion() == null) {
                    inner.branches().forEach(part -> all.addAll(measuring(pushedDown(block, fact, part), catalog)));
                }
            }
            for (Expr output : block.outputs()) {
                for (Expr leaf : Values.leaves(output)) {
                    if (leaf instanceof Expr.Subquery inner) {
                        all.addAll(measuring(inner.query(), catalog));
                    }
                }
            }
        }
        return all;
    }

    /** A branch of a source's query, with the tests and totals that the SELECT around it makes of its rows. */
    private static Block pushedDown(Block outer, Source source, Block branch) {
        Substitution columns = Substitution.ofColumns(source, branch::output);
        Stream<Expr> tests = PeriodFilter.required(outer).stream()
                .filter(test -> !branch.isLimited() && JoinGraph.sourcesOf(test).equals(Set.of(source)))
                .filter(test -> Walk.columns(test).stream()
                        .noneMatch(column -> Walk.holdsAggregate(branch.output(column.index()))))
                .map(columns::in);
        List<Expr> totals = Walk.aggregates(outer.outputs()).stream()
                .filter(call ->
                        call.window() == null && JoinGraph.sourcesOf(call).equals(Set.of(source)))
                .map(columns::in)
                .toList();
        return Sql.over(
                branch.isRowByRow() && !totals.isEmpty() ? branch.withOutputs(totals) : branch,
                branch.joins(),
                Stream.concat(Walk.conjuncts(branch.where()).stream(), tests).toList());
    }
}
