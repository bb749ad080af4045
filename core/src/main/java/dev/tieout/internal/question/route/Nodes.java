package dev.tieout.internal.question.route;

import dev.tieout.registry.Dimension;
import dev.tieout.text.Words;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The values of a dimension, with their paths where it is a tree or its values are written as paths. */
final class Nodes {
    private static final Pattern PATH = Pattern.compile("\\p{L}[^:]*(:[^:\\s][^:]*)+");
    private static final Set<String> ACCOUNT_WORDS = Set.of("account", "gl", "ledger", "nominal");

    /** @param values what a binding keeps for it: the node, and those beneath it unless a tree includes them anyway */
    record Node(List<String> path, List<String> values) {}

    private Nodes() {}

    static List<Node> of(Dimension dimension, Vocabulary vocabulary) {
        if (dimension.parent() != null) {
            return vocabulary.paths(dimension).entrySet().stream()
                    .map(node -> new Node(node.getValue(), List.of(node.getKey())))
                    .toList();
        }
        if (isAccount(dimension) && vocabulary.values(dimension).stream().noneMatch(value -> value.contains(":"))) {
            List<List<String>> paths = List.copyOf(vocabulary.paths(dimension).values());
            if (!paths.isEmpty()) {
                return paths.stream()
                        .map(path -> byNames(path, paths))
                        .distinct()
                        .toList();
            }
        }
        Map<List<String>, List<String>> beneath = new LinkedHashMap<>();
        for (String value : vocabulary.values(dimension)) {
            List<String> path =
                    isAccount(dimension) && PATH.matcher(value).matches() ? List.of(value.split(":")) : List.of(value);
            for (int depth = 1; depth <= path.size(); depth++) {
                List<String> values = beneath.computeIfAbsent(path.subList(0, depth), key -> new ArrayList<>());
                values.add(depth == path.size() ? 0 : values.size(), value);
            }
        }
        return beneath.entrySet().stream()
                .map(node -> new Node(node.getKey(), List.copyOf(node.getValue())))
                .toList();
    }

    /**
     * With no declared tree a binding can only list names, which gives a branch if no account outside it has one. Branches
     * that share their names can still be taken together.
     */
    private static Node byNames(List<String> top, List<List<String>> paths) {
        String name = top.get(top.size() - 1);
        return listed(
                        top,
                        paths,
                        path -> path.size() >= top.size()
                                && path.subList(0, top.size()).equals(top))
                .or(() -> listed(List.of(name), paths, path -> path.contains(name)))
                .orElse(new Node(List.of(name), List.of(name)));
    }

    private static Optional<Node> listed(List<String> top, List<List<String>> paths, Predicate<List<String>> isInside) {
        Map<Boolean, List<String>> names = paths.stream()
                .sorted(Comparator.comparing(List::size))
                .collect(Collectors.partitioningBy(
                        isInside, Collectors.mapping(path -> path.get(path.size() - 1), Collectors.toList())));
        List<String> inside =
                names.getOrDefault(true, List.of()).stream().distinct().toList();
        return Optional.of(new Node(top, inside))
                .filter(any -> Collections.disjoint(Set.copyOf(inside), names.getOrDefault(false, List.of())));
    }

    /** The values in groups, each a node with all that is listed for it. */
    static Stream<List<String>> branches(List<String> values, Dimension dimension, Vocabulary vocabulary) {
        List<List<String>> all = Stream.concat(
                        values.size() == 1
                                ? Stream.empty()
                                : of(dimension, vocabulary).stream()
                                        .map(Node::values)
                                        .filter(values::containsAll),
                        values.stream().map(List::of))
                .distinct()
                .toList();
        return all.stream()
                .filter(one -> all.stream().noneMatch(other -> other.size() > one.size() && other.containsAll(one)));
    }

    static boolean hasNodes(Dimension dimension) {
        return dimension.parent() != null || isAccount(dimension);
    }

    /** Whether it is the chart of accounts, or a grouping of it, where each value belongs to only some metrics. */
    static boolean isAccount(Dimension dimension) {
        // Customers are called accounts too, so an alias counts only on a tree.
        List<String> aliases = dimension.parent() == null ? List.of() : dimension.aliases();
        return Stream.concat(Stream.of(dimension.name(), dimension.column().table()), aliases.stream())
                .flatMap(name -> Words.ofName(name).stems().stream())
                .anyMatch(ACCOUNT_WORDS::contains);
    }
}
