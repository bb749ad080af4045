package dev.tieout.internal.control;

import dev.tieout.Binding;
import dev.tieout.Rows;
import dev.tieout.internal.control.DimensionTree.Node;
import dev.tieout.internal.sql.facts.DataFacts;
import dev.tieout.registry.Dimension;
import dev.tieout.registry.Registry;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** The totals of a tree's branches, beside a breakdown that gives each node's own rows. */
public final class Subtotals {
    private Subtotals() {}

    /**
     * For each branch that has rows of a breakdown beneath it, the binding of its total: the same, kept to that branch
     * and no longer by the tree. A branch comes before those within it. A ranking has none.
     *
     * @param rows the breakdown, with a column named after each dimension
     */
    public static Map<Node, Binding> bindings(Binding binding, Rows rows, Registry registry, DataFacts data) {
        Map<Node, Binding> totals = new LinkedHashMap<>();
        Optional<Dimension> found = treeIn(binding, registry);
        if (found.isEmpty()
                || binding.ranking() != null
                || !rows.columns().contains(found.get().name())) {
            return totals;
        }
        String name = found.get().name();
        DimensionTree tree = DimensionTree.of(found.get(), data).orElseThrow();
        Set<String> shown = rows.values().stream()
                .map(row -> DataFacts.text(row.get(rows.columns().indexOf(name))))
                .collect(Collectors.toSet());
        Set<Node> kept = new HashSet<>();
        binding.where().getOrDefault(name, List.of()).stream()
                .flatMap(text -> tree.named(text).stream())
                .forEach(node -> {
                    kept.add(node);
                    kept.addAll(tree.below(node));
                });
        tree.nodes().stream()
                .filter(node -> (kept.isEmpty() || kept.contains(node))
                        && tree.below(node).stream().map(Node::label).anyMatch(shown::contains))
                .sorted(Comparator.comparing(Node::path))
                .forEach(node -> {
                    Map<String, List<String>> where = new HashMap<>(binding.where());
                    where.put(name, List.of(node.label()));
                    totals.put(
                            node,
                            binding.withWhere(where)
                                    .withBy(binding.by().stream()
                                            .filter(other -> !other.equals(name))
                                            .toList()));
                });
        return totals;
    }

    /** The first tree that a binding is broken down by. */
    public static Optional<Dimension> treeIn(Binding binding, Registry registry) {
        return binding.by().stream()
                .flatMap(name -> registry.dimensions().stream()
                        .filter(dimension -> dimension.name().equals(name) && dimension.parent() != null))
                .findFirst();
    }
}
