package dev.tieout.internal.control;

import dev.tieout.internal.sql.facts.DataFacts;
import dev.tieout.internal.sql.facts.Timeline;
import dev.tieout.internal.sql.model.Block;
import dev.tieout.internal.sql.model.Expr;
import dev.tieout.internal.sql.model.Rewrite;
import dev.tieout.internal.sql.model.Source;
import dev.tieout.internal.sql.model.Walk;
import dev.tieout.internal.warehouse.Catalog;
import dev.tieout.internal.warehouse.Link;
import dev.tieout.internal.warehouse.Table;
import dev.tieout.registry.TableRules;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Finds a dimension's value for each row of one SELECT: by the control's own joins, and by references only beyond
 * those. In doubt it finds none, since a wrong slice would verify.
 */
final class SliceRoutes {
    private static final int LONGEST_PATH = 6;

    /** A source of the control, and the references that lead on from it. */
    record Route(Source start, List<Link> path) {
        String inWords() {
            Link first = path.get(0);
            return first.child().name() + "."
                    + first.child().nameOf(first.columns().get(0));
        }
    }

    private final FlatSelect select;
    private final JoinGraph graph;
    private final Source fact;
    private final DataFacts data;
    private final Catalog catalog;
    private final List<Block.Join> added = new ArrayList<>();

    SliceRoutes(FlatSelect select, JoinGraph graph, Source fact, DataFacts data) {
        this.select = select;
        this.graph = graph;
        this.fact = fact;
        this.data = data;
        this.catalog = data.catalog();
    }

    /** The same, with no joins added yet. */
    SliceRoutes afresh() {
        return new SliceRoutes(select, graph, fact, data);
    }

    /** The SELECT's joins, and those that {@link #value} has added. */
    List<Block.Join> joins() {
        return Stream.concat(select.block().joins().stream(), added.stream()).toList();
    }

    /** The route to take, then any others that the control's tables offer, which must agree with it. */
    List<Route> to(Table target) {
        List<Source> starts = select.sources().stream()
                .filter(source -> source.table() != null && !isFollower(source))
                .toList();
        List<Source> joined =
                starts.stream().filter(source -> target.equals(source.table())).toList();
        if (!joined.isEmpty()) {
            // An account that is joined to its parent is the account meant.
            List<Source> meant = joined.contains(fact)
                    ? List.of(fact)
                    : joined.stream()
                            .filter(source -> joined.stream().noneMatch(child -> graph.refersTo(child, source)))
                            .toList();
            return meant.size() == 1 ? List.of(new Route(meant.get(0), List.of())) : List.of();
        }
        List<Route> tested = tested(target);
        if (tested.size() == 1) {
            return tested;
        }
        List<Route> routes = starts.stream()
                .flatMap(start -> paths(start.requireTable(), target, isFilteredBy(target)).stream()
                        .map(path -> new Route(start, path)))
                .sorted(Comparator.comparing((Route route) -> route.path().size())
                        .thenComparing(route -> !route.start().equals(fact)))
                .toList();
        // A sender and a receiver lead to the same table, and only a join of the control could say which is meant.
        boolean ambiguous = routes.stream()
                .skip(1)
                .anyMatch(other -> other.start().equals(routes.get(0).start())
                        || other.start()
                                .requireTable()
                                .equals(routes.get(0).start().table()));
        return ambiguous || !routes.stream().allMatch(this::isDated) ? List.of() : withoutRepeats(routes);
    }

    /** The ways by which an IN or an EXISTS of the control finds a table's row by its key. They count as its joins. */
    private List<Route> tested(Table target) {
        List<Route> routes = new ArrayList<>();
        for (Expr test : PeriodFilter.required(select.block())) {
            Block.Join join = Subqueries.asJoin(test).orElse(null);
            if (join != null && target.equals(join.source().table())) {
                for (JoinGraph.Equality link : JoinGraph.equalities(join.source(), Walk.conjuncts(join.on()))) {
                    List<Integer> key = List.of(link.own().index());
                    if (link.other() instanceof Expr.Column from
                            && from.source().table() != null
                            && target.keys().contains(key)) {
                        routes.add(new Route(
                                from.source(),
                                List.of(new Link(from.source().requireTable(), List.of(from.index()), target, key))));
                    }
                }
            }
        }
        return routes;
    }

    private boolean isFollower(Source source) {
        return !select.views().containsKey(source) && graph.followsHeader(source);
    }

    /** Whether a subquery of the control reads the table, by a way that a slice cannot follow. */
    private boolean isFilteredBy(Table target) {
        return select.block().predicates().stream()
                .flatMap(Walk::subqueries)
                .anyMatch(inner -> Walk.tables(inner.query()).contains(target));
    }

    /** A view's reference is often that of the table beneath it. */
    private List<Route> withoutRepeats(List<Route> routes) {
        Set<List<Object>> seen = new LinkedHashSet<>();
        return routes.stream()
                .filter(route -> seen.add(List.of(
                        route.path().get(0).columns().stream()
                                .map(column -> select.column(route.start(), column))
                                .flatMap(value -> Walk.columns(value).stream())
                                .map(column -> List.of(column.source().id(), column.index()))
                                .toList(),
                        route.path().stream().map(Link::parent).toList())))
                .toList();
    }

    /** The shortest chains of references, or else all, that pass no table which the control joins itself. */
    private List<List<Link>> paths(Table from, Table target, boolean all) {
        Set<Table> passed = new LinkedHashSet<>(Walk.tablesOf(select.sources()));
        List<List<Link>> found = new ArrayList<>();
        List<List<Link>> open = List.of(List.of());
        for (int length = 0; length < LONGEST_PATH && (all || found.isEmpty()); length++) {
            List<List<Link>> longer = open.stream()
                    .flatMap(path -> catalog.links(path.isEmpty() ? from : end(path)).stream()
                            .distinct()
                            .filter(link -> !passed.contains(link.parent())
                                    && catalog.reachedFrom(link.parent()).contains(target))
                            .map(link -> Stream.concat(path.stream(), Stream.of(link))
                                    .toList()))
                    .toList();
            longer.stream().filter(path -> end(path).equals(target)).forEach(found::add);
            open = longer.stream().filter(path -> !end(path).equals(target)).toList();
            open.forEach(path -> passed.add(end(path)));
        }
        return found;
    }

    private static Table end(List<Link> path) {
        return path.get(path.size() - 1).parent();
    }

    /** Whether each version on the way can be chosen by a date. */
    private boolean isDated(Route route) {
        return route.path().stream()
                .allMatch(link -> !link.meansVersion()
                        || Timeline.clockOf(link.child(), catalog) >= 0
                        || dateRoute().isPresent());
    }

    /** The way to the date of the fact table's rows. */
    private Optional<Route> dateRoute() {
        return Stream.concat(Stream.of(fact), select.sources().stream())
                .filter(source -> source.table() != null && Timeline.clockOf(source.table(), catalog) >= 0)
                .map(source -> new Route(source, List.of()))
                .findFirst()
                .or(() -> Optional.ofNullable(fact.table())
                        .flatMap(table -> catalog.path(table, other -> Timeline.clockOf(other, catalog) >= 0))
                        .filter(path -> path.stream().noneMatch(Link::meansVersion))
                        .map(path -> new Route(fact, path)));
    }

    /** A column at the end of a route. It is NULL for a row that leads nowhere. */
    Expr value(Route route, int column) {
        IntFunction<Expr> row = index -> select.column(route.start(), index);
        for (int step = 0; step < route.path().size(); step++) {
            boolean last = step == route.path().size() - 1;
            Link link = route.path().get(step);
            List<Integer> wanted = new ArrayList<>(
                    last ? List.of(column) : route.path().get(step + 1).columns());
            if (!last && route.path().get(step + 1).meansVersion()) {
                wanted.add(Timeline.clockOf(link.parent(), catalog));
            }
            row = join(link, row, wanted);
        }
        return row.apply(column);
    }

    private IntFunction<Expr> join(Link link, IntFunction<Expr> child, List<Integer> wanted) {
        Table table = link.parent();
        TableRules.Valid valid = link.meansVersion() ? table.rules().valid() : null;
        Expr day = valid == null ? Sql.NULL : dayOfRow(link.child(), child);
        Source scan = Sql.scan(Sql.FIRST_ADDED_ID + 2 * added.size(), table);
        Source source = scan;
        IntFunction<Expr> parent = scan::column;
        if (valid == null && !catalog.enforcesKey(table, link.parentColumns())) {
            // Rows that share a key, and agree on what is looked up, must count once.
            List<Integer> kept = Stream.concat(link.parentColumns().stream(), wanted.stream())
                    .filter(index -> index >= 0)
                    .distinct()
                    .toList();
            Block rows = Sql.distinct(scan.columnsAt(kept), Block.Join.only(scan), List.of());
            Source distinct = Source.of(
                    scan.id() + 1,
                    table.name(),
                    rows,
                    kept.stream().map(table::nameOf).toList(),
                    scan.span());
            source = distinct;
            parent = index -> distinct.column(kept.indexOf(index));
        }
        IntFunction<Expr> found = parent;
        List<Expr> tests = new ArrayList<>(IntStream.range(0, link.columns().size())
                .mapToObj(part -> Rewrite.equal(
                        found.apply(link.parentColumns().get(part)),
                        child.apply(link.columns().get(part))))
                .toList());
        if (valid != null) {
            tests.add(bound(scan, valid.from(), "<=", day));
            tests.add(bound(scan, valid.until(), valid.inclusive() ? ">=" : ">", day));
        }
        added.add(new Block.Join(Block.Kind.LEFT, source, Rewrite.all(tests)));
        return found;
    }

    /** A version with no readable first or last day is open at that end. */
    private Expr bound(Source versions, String name, String comparison, Expr day) {
        int column = versions.requireTable().indexOf(name);
        Expr end = day(versions.requireTable(), column, versions.column(column));
        return Sql.of("? IS NULL OR ? " + comparison + " ?", end, end, day);
    }

    private Expr dayOfRow(Table table, IntFunction<Expr> row) {
        int clock = Timeline.clockOf(table, catalog);
        if (clock >= 0) {
            return day(table, clock, row.apply(clock));
        }
        Route route = dateRoute().orElseThrow();
        Table dated = route.path().isEmpty() ? route.start().requireTable() : end(route.path());
        int column = Timeline.clockOf(dated, catalog);
        return day(dated, column, value(route, column));
    }

    private Expr day(Table table, int column, Expr value) {
        return Sql.around(value, sql -> Timeline.dayOf(table, column, sql, data));
    }
}
