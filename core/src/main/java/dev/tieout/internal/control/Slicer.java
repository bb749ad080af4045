package dev.tieout.internal.control;

import dev.tieout.internal.control.SliceRoutes.Route;
import dev.tieout.internal.sql.facts.DataFacts;
import dev.tieout.internal.sql.model.Overlay;
import dev.tieout.internal.sql.model.SqlWriter;
import dev.tieout.internal.sql.syntax.Dialect;
import dev.tieout.internal.warehouse.Link;
import dev.tieout.internal.warehouse.Table;
import dev.tieout.registry.BadInputException;
import dev.tieout.registry.Dimension;
import dev.tieout.registry.Metric;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/** Restricts a control to the rows that have some values of a dimension. */
public final class Slicer {
    private static final int MOST_VALUES = 2_000;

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
        List<String> listed = metric.dimensions();
        if (column < 0 || table.isSensitive(column) || (listed != null && !listed.contains(dimension.name()))) {
            return Optional.empty();
        }
        List<Route> routes = SliceRoutes.of(control, table, data.catalog(), listed != null);
        return routes.isEmpty() ? Optional.empty() : Optional.of(new Slicer(dimension, routes, table, data));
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
                        columns ->
                                columns.apply(table.indexOf(dimension.column().column())) + test)))
                .toList();
    }
}
