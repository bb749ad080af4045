package dev.tieout.internal.control;

import dev.tieout.Rows;
import dev.tieout.internal.sql.facts.DataFacts;
import dev.tieout.internal.warehouse.Catalog;
import dev.tieout.internal.warehouse.Link;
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
import org.jspecify.annotations.Nullable;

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

    private record Row(Object key, String name, @Nullable String parent) {}

    private final int keyColumn;
    private final Map<String, Node> nodes = new LinkedHashMap<>();
    private final Map<String, List<Node>> below = new HashMap<>();

    private DimensionTree(Dimension dimension, Table table, int parent, DataFacts data) {
        this.keyColumn = keyColumn(dimension, table, parent, data.catalog());
        Map<String, Row> rows = read(dimension, table, parent, data);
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

    /** The column that a parent is named by: the one referenced, or the table's key, or what others point at. */
    private static int keyColumn(Dimension dimension, Table table, int parent, Catalog catalog) {
        Stream<List<Integer>> referenced = catalog.links(table).stream()
                .filter(link -> link.parent().equals(table) && link.columns().equals(List.of(parent)))
                .map(Link::parentColumns);
        Stream<List<Integer>> pointedAt = catalog.described().stream()
                .flatMap(other -> catalog.links(other).stream())
                .filter(link -> link.parent().equals(table))
                .map(Link::parentColumns);
        return Stream.of(referenced, table.keys().stream(), pointedAt)
                .flatMap(keys -> keys)
                .filter(key -> key.size() == 1)
                .map(key -> key.get(0))
                .findFirst()
                .orElse(table.indexOf(dimension.column().column()));
    }

    private Map<String, Row> read(Dimension dimension, Table table, int parent, DataFacts data) {
        int name = table.indexOf(dimension.column().column());
        Rows found = data.rows("SELECT DISTINCT " + table.sql(keyColumn) + ", " + table.sql(name) + ", "
                + table.sql(parent) + " FROM " + table.sqlName() + " ORDER BY 1");
        if (found.cut()) {
            throw new BadInputException("The tree of " + dimension.name() + " has over "
                    + found.values().size() + " nodes, which is too many.");
        }
        Map<String, Row> rows = new LinkedHashMap<>();
        for (List<@Nullable Object> cells : found.values()) {
            Object key = cells.get(0);
            String above = cells.get(2) == null ? null : DataFacts.text(cells.get(2));
            if (key != null
                    && rows.put(
                                    DataFacts.text(key),
                                    new Row(key, DataFacts.text(cells.get(cells.get(1) == null ? 0 : 1)), above))
                            != null) {
                throw new BadInputException("Two rows of " + table.name() + " have the " + table.nameOf(keyColumn) + " "
                        + DataFacts.text(key) + " and differ, so " + dimension.name()
                        + " is no tree. Keep one of them.");
            }
        }
        // Some systems name a parent by its name, where others give its key.
        Map<String, List<Row>> byName = rows.values().stream().collect(Collectors.groupingBy(Row::name));
        rows.replaceAll((key, row) -> {
            List<Row> named = row.parent() == null || rows.containsKey(row.parent())
                    ? List.of()
                    : byName.getOrDefault(row.parent(), List.of());
            return named.size() == 1
                    ? new Row(row.key(), row.name(), DataFacts.text(named.get(0).key()))
                    : row;
        });
        return rows;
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
