package dev.tieout.internal.control;

import dev.tieout.internal.sql.facts.JoinFacts;
import dev.tieout.internal.sql.facts.Values;
import dev.tieout.internal.sql.model.Block;
import dev.tieout.internal.sql.model.Expr;
import dev.tieout.internal.sql.model.Query;
import dev.tieout.internal.sql.model.Source;
import dev.tieout.internal.sql.model.Walk;
import dev.tieout.internal.warehouse.Catalog;
import dev.tieout.internal.warehouse.Link;
import dev.tieout.internal.warehouse.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Finds which of a control's sources a slice must restrict. In doubt it finds none, since a wrong slice would verify. */
final class SliceRoutes {
    /** A source of the control, and how it reaches the dimension's table. */
    record Route(Source source, List<Link> path) {}

    private final Table target;
    private final Catalog catalog;
    private final boolean listed;
    private final List<Route> routes = new ArrayList<>();

    private SliceRoutes(Table target, Catalog catalog, boolean listed) {
        this.target = target;
        this.catalog = catalog;
        this.listed = listed;
    }

    /** @param listed whether the metric's owner says that it can be sliced by this dimension */
    static List<Route> of(ControlQuery control, Table target, Catalog catalog, boolean listed) {
        SliceRoutes search = new SliceRoutes(target, catalog, listed);
        return (listed || search.isPlain(control)) && search.find(control.query()) ? search.routes : List.of();
    }

    /** One aggregating SELECT over one fact table or view, with any tables that it references. */
    private boolean isPlain(ControlQuery control) {
        return control.query() instanceof Block block
                && block.aggregates()
                && block.groupBy().isEmpty()
                && block.expressions().stream()
                        .flatMap(Walk::subqueries)
                        .findAny()
                        .isEmpty()
                && block.sources().stream().allMatch(source -> source.table() != null)
                && finest(block).size() == 1
                && (control.isRatio() || !addsAConstant(block.output(0)));
    }

    /** Each slice would get the whole of an opening balance or a fixed fee. */
    private static boolean addsAConstant(Expr value) {
        return value instanceof Expr.Operation
                && value.operands().stream()
                        .anyMatch(part ->
                                (value.is("+", "-") && Values.leaves(part).isEmpty()) || addsAConstant(part));
    }

    /** The tables that give a SELECT its rows. One that is outer-joined to its own header only follows that header. */
    private List<Source> finest(Block block) {
        Set<Source> real = JoinFacts.of(block, Set.of(), List.of()).real();
        List<Source> all = block.sources().stream()
                .filter(source -> source.table() != null)
                .toList();
        List<Source> leading = all.stream()
                .filter(source -> real.contains(source)
                        || all.stream()
                                .filter(real::contains)
                                .noneMatch(header ->
                                        header.requireTable().calendarColumn() < 0 && references(source, header)))
                .toList();
        return leading.stream()
                .filter(source -> leading.stream().noneMatch(other -> references(other, source)))
                .toList();
    }

    private boolean references(Source child, Source parent) {
        return !child.requireTable().equals(parent.table())
                && catalog.reachedFrom(child.requireTable()).contains(parent.table());
    }

    private boolean find(Query query) {
        return query.branches().stream()
                .allMatch(block -> (listed || block.joins().stream().noneMatch(join -> join.kind() == Block.Kind.FULL))
                        && finest(block).stream().allMatch(source -> find(source, block))
                        && inner(block).allMatch(this::find));
    }

    private boolean find(Source source, Block block) {
        List<List<Link>> paths = shortestPaths(source.requireTable());
        if (paths.isEmpty()) {
            Query view = source.query();
            return view == null
                    ? source.requireTable().calendarColumn() >= 0
                    : (listed || keepsEachRow(view)) && find(view);
        }
        // A sender and a receiver lead to the same table, and only the control's own join can say which is meant.
        List<List<Link>> meant = paths.size() == 1
                ? paths
                : paths.stream().filter(path -> isJoined(path, block)).toList();
        if (meant.size() == 1) {
            routes.add(new Route(source, meant.get(0)));
        }
        return meant.size() == 1;
    }

    private List<List<Link>> shortestPaths(Table from) {
        Optional<List<Link>> one = catalog.path(from, target::equals);
        if (one.isEmpty() || one.get().isEmpty()) {
            return one.stream().toList();
        }
        return catalog.links(from).stream()
                .filter(link -> catalog.path(link.parent(), target::equals)
                        .filter(rest -> rest.size() < one.get().size())
                        .isPresent())
                .distinct()
                .flatMap(link -> shortestPaths(link.parent()).stream()
                        .map(rest ->
                                Stream.concat(Stream.of(link), rest.stream()).toList()))
                .toList();
    }

    private static boolean isJoined(List<Link> path, Block block) {
        List<List<Expr.Column>> equalities = block.predicates().stream()
                .flatMap(predicate -> Walk.conjuncts(predicate).stream())
                .filter(test -> test.is("="))
                .map(Walk::columns)
                .toList();
        return path.stream()
                .allMatch(link -> IntStream.range(0, link.columns().size())
                        .allMatch(part -> equalities.stream()
                                .anyMatch(sides ->
                                        has(sides, link.child(), link.columns().get(part))
                                                && has(
                                                        sides,
                                                        link.parent(),
                                                        link.parentColumns().get(part)))));
    }

    private static boolean has(List<Expr.Column> columns, Table table, int index) {
        return columns.stream().anyMatch(column -> table.equals(column.source().table()) && column.index() == index);
    }

    /** With fewer rows beneath it, a view that groups or ranks would give other rows: a customer's first order moves. */
    private static boolean keepsEachRow(Query view) {
        return Walk.blocks(view).stream()
                .noneMatch(block -> block.aggregates()
                        || block.distinct()
                        || block.isLimited()
                        || block.expressions().stream()
                                .flatMap(Walk::aggregates)
                                .findAny()
                                .isPresent());
    }

    /** A subquery that only selects rows, such as a customer's earlier orders, must still see all of the data. */
    private static Stream<Query> inner(Block block) {
        return Stream.concat(
                block.sources().stream()
                        .filter(source -> source.table() == null)
                        .flatMap(source -> Stream.ofNullable(source.query())),
                block.outputs().stream()
                        .flatMap(output -> Values.leaves(output).stream())
                        .filter(Expr.Subquery.class::isInstance)
                        .map(leaf -> ((Expr.Subquery) leaf).query()));
    }
}
