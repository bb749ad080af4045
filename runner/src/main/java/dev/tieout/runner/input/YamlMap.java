package dev.tieout.runner.input;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.nodes.CollectionNode;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;
import org.yaml.snakeyaml.nodes.Tag;

/** A YAML map with a fixed set of keys, in which a hyphen may stand for an underscore. */
final class YamlMap implements QuestionFields.Fields {
    private final YamlFile file;
    private final Node whole;
    private final List<String> keys;
    private final Map<String, NodeTuple> entries = new HashMap<>();

    private YamlMap(YamlFile file, Node whole, List<String> keys) {
        this.file = file;
        this.whole = whole;
        this.keys = keys;
    }

    static Optional<YamlMap> read(YamlFile file, Node node, List<String> keys) {
        YamlMap map = new YamlMap(file, node, keys);
        // Merge keys are followed here, since SnakeYAML's own merging never ends on a map that merges itself.
        Set<Node> seen = new HashSet<>();
        Deque<Node> waiting = new ArrayDeque<>(List.of(node));
        while (!waiting.isEmpty()) {
            Node next = waiting.remove();
            if (!(next instanceof MappingNode mapping)) {
                file.refuse(next, "Expected lines of 'key: value' here." + map.knownKeys());
            } else if (seen.add(mapping)) {
                waiting.addAll(map.take(mapping));
            }
        }
        return node instanceof MappingNode ? Optional.of(map) : Optional.empty();
    }

    /** Adds the keys that are not set yet, and gives the maps that this one merges. */
    private List<Node> take(MappingNode mapping) {
        List<Node> merged = new ArrayList<>();
        Set<String> own = new HashSet<>();
        for (NodeTuple entry : mapping.getValue()) {
            Node name = entry.getKeyNode();
            String typed = name instanceof ScalarNode scalar ? scalar.getValue() : "";
            String key = typed.replace('-', '_');
            if (name.getTag().equals(Tag.MERGE)) {
                merged.addAll(
                        entry.getValueNode() instanceof SequenceNode several
                                ? several.getValue()
                                : List.of(entry.getValueNode()));
            } else if (!keys.contains(key)) {
                String suggestion = Suggestion.of(key, keys);
                file.refuse(name, "Unknown key '" + typed + "'." + (suggestion.isEmpty() ? knownKeys() : suggestion));
            } else if (own.add(key)) {
                entries.putIfAbsent(key, entry);
            } else {
                file.refuse(name, "The key '" + typed + "' is given twice. Keep one.");
            }
        }
        return merged;
    }

    private String knownKeys() {
        return " The keys are " + String.join(", ", keys) + ".";
    }

    static boolean isNull(Node node) {
        return node.getTag().equals(Tag.NULL);
    }

    Optional<Node> value(String name) {
        return Optional.ofNullable(entries.get(name))
                .map(NodeTuple::getValueNode)
                .filter(node -> !isNull(node));
    }

    /** The line of a key, or of the whole map where it lacks that key. */
    int line(String name) {
        return YamlFile.line(position(name));
    }

    @Override
    public @Nullable String text(String name) {
        Node value = value(name).orElse(null);
        if (value instanceof ScalarNode scalar && value.getTag().startsWith(Tag.PREFIX)) {
            return scalar.getValue().strip();
        }
        if (value != null) {
            refuse(name, "'" + name + "' must be one piece of text. If it is meant as that, put it in quotes.");
        }
        return null;
    }

    @Override
    public List<String> texts(String name) {
        return value(name).map(node -> texts(name, node)).orElse(List.of());
    }

    private List<String> texts(String name, Node node) {
        List<Node> items = node instanceof SequenceNode list ? list.getValue() : List.of(node);
        if (!items.stream().allMatch(ScalarNode.class::isInstance)) {
            refuse(name, "'" + name + "' must hold text, or a list of texts.");
        }
        return items.stream()
                .flatMap(item -> item instanceof ScalarNode text
                        ? Stream.of(text.getValue().strip())
                        : Stream.empty())
                .toList();
    }

    @Override
    public Map<String, List<String>> textsByName(String name) {
        Map<String, List<String>> map = new LinkedHashMap<>();
        if (value(name).orElse(null) instanceof MappingNode mapping) {
            for (NodeTuple entry : mapping.getValue()) {
                if (map.put(String.join(" ", texts(name, entry.getKeyNode())), texts(name, entry.getValueNode()))
                        != null) {
                    refuse(name, "'" + name + "' names a dimension twice. Give it once, with a list of values.");
                }
            }
        } else {
            refuse(name, "'" + name + "' must be a map, such as {region: North}.");
        }
        return map;
    }

    @Override
    public boolean filled(String name) {
        return value(name)
                .filter(node -> node instanceof CollectionNode<?> several
                        ? !several.getValue().isEmpty()
                        : !(node instanceof ScalarNode scalar
                                && scalar.getValue().isBlank()))
                .isPresent();
    }

    @Override
    public void refuse(String name, String message) {
        file.refuse(position(name), message);
    }

    private Node position(String name) {
        NodeTuple entry = entries.get(name);
        return entry == null ? whole : entry.getKeyNode();
    }
}
