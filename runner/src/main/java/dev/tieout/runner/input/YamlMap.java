package dev.tieout.runner.input;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.nodes.CollectionNode;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.Tag;

/** A YAML map with a fixed set of keys, in which a hyphen may stand for an underscore. */
final class YamlMap implements QuestionFields.Fields {
    private final YamlFile file;
    private final MappingNode whole;
    private final Map<String, NodeTuple> entries = new HashMap<>();

    private YamlMap(YamlFile file, MappingNode whole) {
        this.file = file;
        this.whole = whole;
    }

    static Optional<YamlMap> read(YamlFile file, Node node, List<String> keys) {
        String known = " The keys are " + String.join(", ", keys) + ".";
        if (!(node instanceof MappingNode mapping)) {
            file.refuse(node, "Expected lines of 'key: value' here." + known);
            return Optional.empty();
        }
        YamlMap map = new YamlMap(file, mapping);
        for (NodeTuple entry : mapping.getValue()) {
            String typed = entry.getKeyNode() instanceof ScalarNode scalar ? scalar.getValue() : "";
            String key = typed.replace('-', '_');
            if (!keys.contains(key)) {
                String suggestion = Suggestion.of(key, keys);
                file.refuse(
                        entry.getKeyNode(),
                        "Unknown key '" + typed + "'." + (suggestion.isEmpty() ? known : suggestion));
            } else if (map.entries.putIfAbsent(key, entry) != null) {
                file.refuse(entry.getKeyNode(), "The key '" + typed + "' is given twice. Keep one.");
            }
        }
        return Optional.of(map);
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
