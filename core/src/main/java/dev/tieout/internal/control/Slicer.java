package dev.tieout.internal.control;

import dev.tieout.internal.sql.facts.DataFacts;
import dev.tieout.internal.sql.model.Expr;
import dev.tieout.internal.sql.model.Rewrite;
import dev.tieout.internal.warehouse.Table;
import dev.tieout.registry.BadInputException;
import dev.tieout.registry.Dimension;
import dev.tieout.registry.Metric;
import dev.tieout.registry.Registry;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A dimension that a control can be sliced by. It turns a binding's values into tests, and stored values into labels. */
public final class Slicer {
    private static final int MOST_VALUES = 2_000;

    /** What ledgers write where a row has no value, such as "Unassigned" or "- No Department -". */
    private static final Pattern PLACEHOLDER =
            Pattern.compile("(?i)[\\s\\p{Punct}]*(?:un-?(?:assigned|allocated|classified"
                    + "|specified|categori[sz]ed|known)|not (?:assigned|allocated|specified|applicable|set)|none|blank|n/a"
                    + "|no (?:department|class|location|product|customer|project|segment|value))?[\\s\\p{Punct}]*");

    private final Dimension dimension;
    private final Table table;
    private final DataFacts data;

    private Slicer(Dimension dimension, Table table, DataFacts data) {
        this.dimension = dimension;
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
        return SlicedQuery.reaches(control, table, data)
                ? Optional.of(new Slicer(dimension, table, data))
                : Optional.empty();
    }

    static Slicer named(String name, ControlQuery control, Registry registry, DataFacts data) {
        return registry.dimensions().stream()
                .filter(dimension -> dimension.name().equals(name))
                .findFirst()
                .flatMap(dimension -> of(control, dimension, data))
                .orElseThrow(
                        () -> new BadInputException(
                                "This control cannot be sliced by " + name
                                        + ". Each table that it measures must reach that dimension in one way, and the metric must allow it."));
    }

    /** A dimension's values, unless they are too many or sensitive. */
    public static Optional<List<Object>> valuesOf(Dimension dimension, DataFacts data) {
        return data.catalog().find(dimension.column().table()).flatMap(table -> {
            int column = table.indexOf(dimension.column().column());
            return table.isSensitive(column) ? Optional.empty() : data.values(table, column, MOST_VALUES);
        });
    }

    Dimension dimension() {
        return dimension;
    }

    Table table() {
        return table;
    }

    Optional<DimensionTree> tree() {
        return DimensionTree.of(dimension, data);
    }

    /** The column that rows are told apart by. In a tree that is the key, since nodes may share a name. */
    int column() {
        return tree().map(DimensionTree::keyColumn)
                .orElseGet(() -> table.indexOf(dimension.column().column()));
    }

    boolean hasManyValues() {
        return valuesOf(dimension, data).isEmpty();
    }

    /** All that the column holds, for a control that must be run once for each. */
    List<Object> values() {
        return data.values(table, column(), MOST_VALUES)
                .orElseThrow(() -> new BadInputException("The dimension " + dimension.name() + " has over "
                        + MOST_VALUES + " values, which is too many for a control that runs once for each."));
    }

    /** The stored values that a binding's texts stand for. A tree's node stands for all beneath it too. */
    List<Object> stored(List<String> texts) {
        return texts.stream()
                .flatMap(text -> tree().map(tree -> keys(tree, text)).orElseGet(() -> List.of(stored(text))).stream())
                .distinct()
                .toList();
    }

    private List<Object> keys(DimensionTree tree, String text) {
        List<DimensionTree.Node> nodes = tree.named(text);
        if (nodes.size() != 1) {
            throw new BadInputException(
                    nodes.isEmpty()
                            ? "No " + dimension.name() + " is called " + text + "."
                            : "More than one " + dimension.name() + " is called " + text + ". Name one of "
                                    + String.join(
                                            ", ",
                                            nodes.stream()
                                                    .map(DimensionTree.Node::label)
                                                    .toList()) + ".");
        }
        return tree.keysFrom(nodes.get(0));
    }

    private Object stored(String text) {
        Object sample = data.sample(table, column()).orElse("");
        if (sample instanceof Boolean && text.matches("true|false")) {
            return Boolean.valueOf(text);
        }
        // A column of SQLite may hold both numbers and text, and only its values tell which this one is.
        return !text.matches("-?\\d+(?:\\.\\d+)?")
                ? text
                : valuesOf(dimension, data).orElse(List.of()).stream()
                        .filter(value -> DataFacts.text(value).equals(text))
                        .findFirst()
                        .orElseGet(() -> sample instanceof BigDecimal ? new BigDecimal(text) : text);
    }

    /** What a breakdown calls the rows that have a stored value. */
    @Nullable
    Object label(@Nullable Object stored) {
        return stored == null
                ? null
                : tree().flatMap(tree -> tree.withKey(stored))
                        .<Object>map(DimensionTree.Node::label)
                        .orElse(stored);
    }

    /** The test that a row's value is one of some stored ones. */
    Expr isAmong(Expr value, List<Object> stored, Arguments arguments) {
        Table.Field field = table.fields().get(column());
        return Sql.in(
                value,
                stored.stream()
                        .map(each -> Sql.around(
                                arguments.of(each), sql -> data.engine().comparable(sql, field)))
                        .toList());
    }

    /** Keeps the rows that have one of some stored values. */
    SlicedQuery.Filter keeping(List<Object> stored) {
        return new SlicedQuery.Filter(this, (value, arguments) -> isAmong(value, stored, arguments));
    }

    /** Keeps all other rows, also those with no value. */
    SlicedQuery.Filter without(List<Object> stored) {
        return new SlicedQuery.Filter(this, (value, arguments) -> Rewrite.notTrue(isAmong(value, stored, arguments)));
    }

    /** Whether a label stands for no value. */
    static boolean isBlank(@Nullable Object label) {
        return label == null
                || (label instanceof String text && PLACEHOLDER.matcher(text).matches());
    }

    /** Keeps the rows that have no value, a placeholder for one, or no row to take one from. */
    SlicedQuery.Filter keepingBlanks() {
        List<Object> placeholders = tree().map(tree -> tree.nodes().stream()
                        .filter(node -> isBlank(node.label()))
                        .map(DimensionTree.Node::key))
                .orElseGet(() ->
                        valuesOf(dimension, data).orElse(List.of()).stream().filter(Slicer::isBlank))
                .toList();
        return new SlicedQuery.Filter(
                this,
                (value, arguments) -> placeholders.isEmpty()
                        ? Sql.isNull(value)
                        : Sql.of("(? OR ?)", Sql.isNull(value), isAmong(value, placeholders, arguments)));
    }
}
