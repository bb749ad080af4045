package dev.tieout.internal.question.route;

import dev.tieout.registry.Dimension;
import dev.tieout.registry.Registry;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Filters on two dimensions of which one lies inside the other, as a subcategory does in a category. */
record NestedDimensions(Registry registry, Vocabulary vocabulary) {
    /** "Clothing, Helmets" lists two things. Read as one filter, it would be a confident zero. */
    boolean contradicts(Map<String, List<String>> where) {
        return where.keySet().stream()
                .anyMatch(inner -> where.keySet().stream().anyMatch(outer -> strays(where, inner, outer)));
    }

    /** The earlier filters that a follow-up's leave standing: "Helmets" replaces "Clothing", and "Clothing" "Caps". */
    Slice keptBeside(Slice earlier, Slice named) {
        Map<String, List<String>> both = earlier.filtered(named.where()).where();
        Map<String, List<String>> kept = new LinkedHashMap<>(earlier.where());
        for (String fresh : named.where().keySet()) {
            kept.keySet()
                    .removeIf(old ->
                            strays(both, fresh, old) || !parents(old, fresh).isEmpty());
        }
        // "By region" after "in the North" asks for every region. "By account" after a node asks for those beneath it.
        named.by().stream()
                .filter(name -> kept.containsKey(name) && !Nodes.hasNodes(dimension(registry, name)))
                .forEach(kept::remove);
        return earlier.withWhere(kept);
    }

    private boolean strays(Map<String, List<String>> where, String inner, String outer) {
        List<String> allowed = where.getOrDefault(outer, List.of());
        return where.getOrDefault(inner, List.of()).stream()
                .map(parents(inner, outer)::get)
                .anyMatch(parent -> parent != null && !allowed.contains(parent));
    }

    private Map<String, String> parents(String inner, String outer) {
        // A node holds others, so it need not lie in one value of another column.
        boolean nodes = dimension(registry, inner).parent() != null
                || dimension(registry, outer).parent() != null;
        return inner.equals(outer) || nodes
                ? Map.of()
                : vocabulary.parents(dimension(registry, inner), dimension(registry, outer));
    }

    static Dimension dimension(Registry registry, String name) {
        return registry.dimensions().stream()
                .filter(dimension -> dimension.name().equals(name))
                .findFirst()
                .orElseThrow();
    }
}
