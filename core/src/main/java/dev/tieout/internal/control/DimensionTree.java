package dev.tieout.internal.control;

import dev.tieout.internal.control.TreeRows.Row;
import dev.tieout.internal.sql.facts.DataFacts;
import dev.tieout.internal.warehouse.Catalog;
import dev.tieout.internal.warehouse.Table;
import dev.tieout.registry.BadInputException;
import dev.tieout.registry.Dimension;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The nodes of a dimension that has a {@code parent}, such as a chart of accounts. */
public final class DimensionTree {
    private static final Catalog.Fact<DimensionTree> TREES = new Catalog.Fact<>();

    /**
     * One row of the dimension's table.
     *
     * @param path the names from its root down, joined by colons
     * @param label its name, or its path where another node has that name too
     * @param above the keys of its ancestors, the root's first
     */
    public record Node(Object key, String name, String path, String label, List<String> above) {}

    private final int keyColumn;
    private final Map<String, Node> nodes = new LinkedHashMap<>();
    private final Map<String, List<Node>> below = new HashMap<>();

    private DimensionTree(Dimension dimension, Table table, int parent, DataFacts data) {
        TreeRows stored = TreeRows.of(dimension, table, parent, data);
        this.keyColumn = stored.keyColumn();
        Map<String, Row> rows = stored.rows();
        Map<String, List<String>> above = new HashMap<>();
        Map<String, String> paths = new HashMap<>();
        rows.forEach((key, row) -> {
            above.put(key, ancestors(key, rows, dimension));
            paths.put(
                    key,
                    Stream.concat(ancestors(key, rows, dimension).stream(), Stream.of(key))
                            .map(step -> rows.getOrDefault(step, row).name())
                            .collect(Collectors.joining(":")));
        });
        Map<String, Long> names =
                rows.values().stream().collect(Collectors.groupingBy(Row::name, Collectors.counting()));
        Map<String, Long> samePath =
                paths.values().stream().collect(Collectors.groupingBy(path -> path, Collectors.counting()));
        rows.forEach((key, row) -> {
            String path = paths.getOrDefault(key, row.name());
            String label = names.getOrDefault(row.name(), 0L) == 1
                    ? row.name()
                    : samePath.getOrDefault(path, 0L) == 1 ? path : path + " (" + key + ")";
            Node node = new Node(row.key(), row.name(), path, label, above.getOrDefault(key, List.of()));
            nodes.put(key, node);
            node.above()
                    .forEach(ancestor -> below.computeIfAbsent(ancestor, first -> new ArrayList<>())
                            .add(node));
        });
    }

    /** Empty for a dimension with no {@code parent}. */
    public static Optional<DimensionTree> of(Dimension dimension, DataFacts data) {
        return Optional.ofNullable(dimension.parent()).flatMap(parent -> along(dimension, parent, data));
    }

    /** The tree that a column would make if the registry named it, where it makes one. */
    static Optional<DimensionTree> guessed(Dimension dimension, String parent, DataFacts data) {
        try {
            return along(dimension, parent, data);
        } catch (BadInputException noTree) {
            return Optional.empty();
        }
    }

    private static Optional<DimensionTree> along(Dimension dimension, String parent, DataFacts data) {
        return data.catalog()
                .find(dimension.column().table())
                .map(table -> data.catalog()
                        .derived(
                                TREES,
                                List.of(dimension.name(), parent),
                                () -> new DimensionTree(dimension, table, table.indexOf(parent), data)));
    }

    /** A root has no parent, or names itself, or names no row. */
    private static List<String> ancestors(String key, Map<String, Row> rows, Dimension dimension) {
        List<String> above = new ArrayList<>();
        String current = key;
        for (Row row = rows.get(key); row != null; row = rows.get(current)) {
            String parent = row.parent();
            if (parent == null || parent.equals(current) || !rows.containsKey(parent)) {
                break;
            } else if (above.contains(parent)) {
                throw new BadInputException("In the tree of " + dimension.name() + ", " + row.name()
                        + " lies beneath itself. Correct its " + dimension.parent() + ".");
            }
            above.add(0, parent);
            current = parent;
        }
        return above;
    }

    int keyColumn() {
        return keyColumn;
    }

    public List<Node> nodes() {
        return List.copyOf(nodes.values());
    }

    /** The nodes that a label, a name or the end of a path may mean. */
    public List<Node> named(String text) {
        return Stream.<Predicate<Node>>of(
                        node -> node.label().equals(text), node -> (":" + node.path()).endsWith(":" + text))
                .map(test -> nodes.values().stream().filter(test).toList())
                .filter(found -> !found.isEmpty())
                .findFirst()
                .orElse(List.of());
    }

    /** All beneath a node, at any depth. */
    public List<Node> below(Node node) {
        return below.getOrDefault(DataFacts.text(node.key()), List.of());
    }

    /** The keys of a node and of all beneath it. */
    List<Object> keysFrom(Node node) {
        return Stream.concat(Stream.of(node), below(node).stream())
                .map(Node::key)
                .toList();
    }

    Optional<Node> withKey(Object key) {
        return Optional.ofNullable(nodes.get(DataFacts.text(key)));
    }
}
