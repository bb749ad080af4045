package dev.tieout.internal.control;

import dev.tieout.internal.analysis.DataFacts;
import dev.tieout.internal.analysis.Values;
import dev.tieout.internal.query.Block;
import dev.tieout.internal.query.Expr;
import dev.tieout.internal.query.Overlay;
import dev.tieout.internal.query.Query;
import dev.tieout.internal.query.Source;
import dev.tieout.internal.query.SqlWriter;
import dev.tieout.internal.query.Walk;
import dev.tieout.internal.sql.Dialect;
import dev.tieout.internal.warehouse.Catalog;
import dev.tieout.internal.warehouse.Link;
import dev.tieout.internal.warehouse.Table;
import dev.tieout.registry.BadInputException;
import dev.tieout.registry.Dimension;
import dev.tieout.registry.Metric;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Restricts a control to the rows that have some values of a dimension. */
public final class Slicer {
    private static final int MOST_VALUES = 2_000;

    /** A source of the control, and how it reaches the dimension's column. */
    private record Route(Source source, List<Link> path, int column) {}

    private final Dimension dimension;
    private final List<Route> routes;
    private final Table table;
    private final DataFacts data;

    private Slicer(Dimension dimension, List<Route> routes, Table table, DataFacts data) {
        this.dimension = dimension;
        this.routes = routes;
        this.table = table;
        this.data = data;
    }

    /** Empty where the metric may not be sliced by the dimension, or where some of its rows do not reach it. */
    public static Optional<Slicer> of(ControlQuery control, Dimension dimension, DataFacts data) {
        Optional<Table> found = data.catalog().find(dimension.column().table());
        Metric metric = control.metric();
        if (found.isEmpty() || metric == null || control.query().names().size() != 1) {
            return Optional.empty();
        }
        Table table = found.get();
        int column = table.indexOf(dimension.column().column());
        boolean allowed = metric.dimensions() == null
                ? isPlain(control.query(), data.catalog())
                : metric.dimensions().contains(dimension.name());
        List<Route> routes = new ArrayList<>();
        return allowed
                        && column >= 0
                        && !table.isSensitive(column)
                        && findRoutes(control.query(), table, column, data.catalog(), routes)
                        && !routes.isEmpty()
                ? Optional.of(new Slicer(dimension, routes, table, data))
                : Optional.empty();
    }

    /** One aggregating SELECT over one fact table or view, with any tables that it references. */
    private static boolean isPlain(Query query, Catalog catalog) {
        return query instanceof Block block
                && block.aggregates()
                && block.groupBy().isEmpty()
                && block.expressions().flatMap(Walk::subqueries).findAny().isEmpty()
                && block.sources().stream().allMatch(source -> source.table() != null)
                && finest(block, catalog).size() == 1;
    }

    /** The tables of a SELECT that no other of its tables references. */
    private static List<Source> finest(Block block, Catalog catalog) {
        List<Source> tables = block.sources().stream()
                .filter(source -> source.table() != null)
                .toList();
        return tables.stream()
                .filter(source -> tables.stream()
                        .noneMatch(other -> !other.requireTable().equals(source.table())
                                && catalog.reachedFrom(other.requireTable()).contains(source.table())))
                .toList();
    }

    private static boolean findRoutes(Query query, Table target, int column, Catalog catalog, List<Route> routes) {
        boolean complete = true;
        for (Block block : query.branches()) {
            for (Source source : finest(block, catalog)) {
                Optional<List<Link>> path = catalog.path(source.requireTable(), target::equals);
                path.ifPresent(links -> routes.add(new Route(source, links, column)));
                if (path.isEmpty()) {
                    complete &= source.query() != null
                            ? findRoutes(source.query(), target, column, catalog, routes)
                            : source.requireTable().calendarColumn() >= 0;
                }
            }
            List<Query> inner = Stream.concat(
                            block.sources().stream()
                                    .filter(source -> source.table() == null)
                                    .flatMap(source -> Stream.ofNullable(source.query())),
                            block.expressions()
                                    .flatMap(Walk::subqueries)
                                    .map(Expr.Subquery::query)
                                    .filter(subquery -> isFigure(subquery, block)))
                    .toList();
            for (Query part : inner) {
                complete &= findRoutes(part, target, column, catalog, routes);
            }
        }
        return complete;
    }

    /** A subquery that only selects rows, such as a customer's earlier orders, must still see all of the data. */
    private static boolean isFigure(Query subquery, Block block) {
        return block.outputs().stream()
                .flatMap(output -> Values.leaves(output).stream())
                .anyMatch(leaf ->
                        leaf instanceof Expr.Subquery value && value.query().equals(subquery));
    }

    /** The dimension's values, as stored. */
    public List<Object> values() {
        return valuesOf(dimension, data)
                .orElseThrow(() -> new BadInputException("The dimension " + dimension.name() + " has over "
                        + MOST_VALUES + " values, which is too many to slice by."));
    }

    /** A dimension's values, unless they are too many or sensitive. */
    public static Optional<List<Object>> valuesOf(Dimension dimension, DataFacts data) {
        return data.catalog().find(dimension.column().table()).flatMap(table -> {
            int column = table.indexOf(dimension.column().column());
            return table.isSensitive(column) ? Optional.empty() : data.values(table, column, MOST_VALUES);
        });
    }

    /** The stored value that a binding's text stands for. */
    public Object stored(String text) {
        int column = table.indexOf(dimension.column().column());
        return valuesOf(dimension, data).orElse(List.of()).stream()
                .filter(value -> DataFacts.text(value).equals(text))
                .findFirst()
                .orElseGet(() -> data.sample(table, column).orElse("") instanceof BigDecimal && text.matches("-?\\d+")
                        ? new BigDecimal(text)
                        : text);
    }

    /** The rows whose value is one of those that will be bound to these parameters. */
    public Overlay keeping(List<String> parameters) {
        Table.Field field = table.fields().get(table.indexOf(dimension.column().column()));
        String list = parameters.stream()
                .map(name -> data.engine().comparable(":" + name, field))
                .collect(Collectors.joining(", ", " IN (", ")"));
        return overlay(list, kept -> "(" + kept + ")");
    }

    /** The rows that have no value, or no row to take one from. */
    public Overlay keepingBlanks() {
        return overlay(" IS NOT NULL", Dialect::notTrue);
    }

    private Overlay overlay(String test, UnaryOperator<String> around) {
        return source -> routes.stream()
                .filter(route -> route.source().equals(source))
                .map(route -> around.apply(Link.leadsTo(
                        route.path(),
                        column -> SqlWriter.of(source.column(column)),
                        columns -> columns.apply(route.column()) + test)))
                .toList();
    }
}
