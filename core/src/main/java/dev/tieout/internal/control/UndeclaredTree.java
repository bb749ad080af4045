package dev.tieout.internal.control;

import dev.tieout.Binding;
import dev.tieout.internal.sql.facts.DataFacts;
import dev.tieout.internal.warehouse.Table;
import dev.tieout.periods.PeriodOverlap;
import dev.tieout.registry.Dimension;
import dev.tieout.registry.Period;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A parent account's own rows are not its total. Where the registry does not call the dimension a tree, say so. */
public final class UndeclaredTree {
    private static final Pattern PARENT = Pattern.compile(
            "(?i).*(?:parent|rolls?[_ ]?up|sub[_ ]?(?:account[_ ]?)?of).*|(?:header|summary|main|master)[_ ]?(?:account|code).*");

    private UndeclaredTree() {}

    /** The tree that the table's parent column makes, if the dimension names its rows and is no grouping of them. */
    public static Optional<DimensionTree> of(Dimension dimension, DataFacts data) {
        return data.catalog()
                .find(dimension.column().table())
                .filter(table -> Slicer.valuesOf(dimension, data).isPresent())
                .flatMap(table -> parentColumn(table, data))
                .filter(PARENT.asMatchPredicate())
                .flatMap(parent -> DimensionTree.guessed(dimension, parent, data))
                .filter(tree -> tree.nodes().stream().allMatch(node -> isAboveOthersOnly(tree, node)));
    }

    /** @param found whether the binding's own rows are known to hold some */
    static List<String> doubts(ControlQuery control, Slices slices, boolean found, DataFacts data) {
        Binding binding = slices.binding();
        List<String> doubts = new ArrayList<>();
        for (Slicer slicer : slices.slicers()) {
            Dimension dimension = slicer.dimension();
            for (Map<String, List<String>> values : List.of(binding.where(), binding.excluding())) {
                List<String> named =
                        dimension.parent() == null ? values.getOrDefault(dimension.name(), List.of()) : List.of();
                boolean isPostedTo = found
                        && named.size() == 1
                        && named.equals(binding.where().get(dimension.name()));
                for (String value : named) {
                    asParent(control, slices, slicer, value, named, data)
                            .or(() -> isPostedTo
                                    ? Optional.empty()
                                    : asHeading(control, slices, slicer, value, named, data))
                            .ifPresent(doubts::add);
                }
            }
        }
        return doubts;
    }

    private static Optional<String> asParent(
            ControlQuery control, Slices slices, Slicer slicer, String value, List<String> named, DataFacts data) {
        Optional<String> column = parentColumn(slicer.table(), data);
        List<String> beneath = beneath(slicer, column, value, data)
                .filter(name -> !named.contains(name))
                .distinct()
                .toList();
        // A manager's own sales are a figure in their own right.
        boolean mayBeOwnFigure =
                column.filter(name -> !PARENT.matcher(name).matches()).isPresent();
        return !hasRows(control, slicer, beneath, slices.periods(), data)
                        || (mayBeOwnFigure && hasRows(control, slicer, List.of(value), slices.periods(), data))
                ? Optional.empty()
                : Optional.of("This takes only the rows of " + value + " itself, and not those beneath it ("
                        + Evidence.firstOf(beneath) + "). "
                        + column.map(name -> "To include them, give the dimension "
                                        + slicer.dimension().name() + " parent: " + name + " in the registry.")
                                .orElse("To include them, name them too."));
    }

    private static Optional<String> asHeading(
            ControlQuery control, Slices slices, Slicer slicer, String value, List<String> named, DataFacts data) {
        // A column that is named as the parent has settled it.
        if (of(slicer.dimension(), data)
                .filter(tree ->
                        tree.nodes().stream().anyMatch(node -> !node.above().isEmpty()))
                .isPresent()) {
            return Optional.empty();
        }
        List<String> beneath = Headings.of(slicer, data).beneath(value, data).stream()
                .filter(name -> !named.contains(name))
                .distinct()
                .toList();
        return !hasRows(control, slicer, beneath, slices.periods(), data)
                        || hasRows(control, slicer, List.of(value), allOfTheData(control, slices, data), data)
                ? Optional.empty()
                : Optional.of(
                        "No row has ever counted under " + value + " itself, which looks like a heading over others ("
                                + Evidence.firstOf(beneath) + "). Name those that are meant, or give the dimension "
                                + slicer.dimension().name() + " a parent in the registry.");
    }

    private static List<Period> allOfTheData(ControlQuery control, Slices slices, DataFacts data) {
        return Stream.concat(
                        slices.periods().stream(),
                        control.timelines(data).stream().flatMap(table -> table.span().stream()))
                .reduce(PeriodOverlap::hull)
                .filter(any -> control.takesPeriod())
                .stream()
                .toList();
    }

    private static boolean hasRows(
            ControlQuery control, Slicer slicer, List<String> values, List<Period> periods, DataFacts data) {
        return !values.isEmpty()
                && new FigureTable(control, List.of(slicer.keeping(slicer.stored(values))), List.of(), periods, data)
                        .cells().values().stream().anyMatch(FigureTable.Cell::hasRows);
    }

    /** A column that points at a row of the same table, or that is named as if it did. */
    private static Optional<String> parentColumn(Table table, DataFacts data) {
        return Stream.concat(
                        table.columnNames().stream()
                                .filter(name -> PARENT.matcher(name).matches()),
                        data.catalog().links(table).stream()
                                .filter(link -> link.parent().equals(table)
                                        && link.columns().size() == 1)
                                .map(link -> table.nameOf(link.columns().get(0))))
                .findFirst();
    }

    /** By that column, and by names such as Travel:Flights. */
    private static Stream<String> beneath(Slicer slicer, Optional<String> parent, String value, DataFacts data) {
        Dimension dimension = slicer.dimension();
        List<String> values = Slicer.valuesOf(dimension, data).orElse(List.of()).stream()
                .map(DataFacts::text)
                .toList();
        Stream<String> byName = values.stream().filter(other -> other.startsWith(value + ":"));
        Stream<String> byColumn = parent.filter(name -> !values.isEmpty()).stream()
                .flatMap(name -> DimensionTree.guessed(dimension, name, data).stream())
                .flatMap(tree -> tree.nodes().stream()
                        .filter(node -> node.name().equals(value) && isAboveOthersOnly(tree, node))
                        .flatMap(node -> tree.below(node).stream()))
                .map(DimensionTree.Node::name);
        return Stream.concat(byColumn, byName);
    }

    /** Where a node shares its value with one beneath it, the column is a kind of account, and names no account. */
    private static boolean isAboveOthersOnly(DimensionTree tree, DimensionTree.Node node) {
        return tree.below(node).stream().noneMatch(child -> child.name().equals(node.name()));
    }
}
