package dev.tieout.registry.signing;

import dev.tieout.registry.yaml.YamlTree;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.yaml.snakeyaml.events.CollectionEndEvent;
import org.yaml.snakeyaml.events.CollectionStartEvent;
import org.yaml.snakeyaml.events.Event;
import org.yaml.snakeyaml.events.MappingStartEvent;
import org.yaml.snakeyaml.events.NodeEvent;
import org.yaml.snakeyaml.events.ScalarEvent;
import org.yaml.snakeyaml.parser.Parser;

/**
 * Where a piece of valid YAML stands in its text, in code points. It is built from the parser's events, because in the
 * node tree an alias has the position of its anchor.
 *
 * @param children the items of a list, or the keys and values of a map in turn
 */
record YamlSpan(Event opening, int end, List<YamlSpan> children) {
    /** The first document that is a map or a list. */
    static YamlSpan of(String yaml) {
        Parser events = YamlTree.parser(yaml);
        Event event = events.getEvent();
        while (!(event instanceof CollectionStartEvent)) {
            event = events.getEvent();
        }
        return read(event, events);
    }

    private static YamlSpan read(Event opening, Parser events) {
        if (!(opening instanceof CollectionStartEvent collection)) {
            return new YamlSpan(opening, opening.getEndMark().getIndex(), List.of());
        }
        List<YamlSpan> children = new ArrayList<>();
        Event event = events.getEvent();
        while (!(event instanceof CollectionEndEvent)) {
            children.add(read(event, events));
            event = events.getEvent();
        }
        // A block's closing event lies past the comments that follow it.
        int end = collection.isFlow()
                ? event.getEndMark().getIndex()
                : children.get(children.size() - 1).end();
        return new YamlSpan(opening, end, children);
    }

    int start() {
        return opening.getStartMark().getIndex();
    }

    int column() {
        return opening.getStartMark().getColumn();
    }

    boolean isMap() {
        return opening instanceof MappingStartEvent;
    }

    boolean isFlow() {
        return opening instanceof CollectionStartEvent collection && collection.isFlow();
    }

    boolean says(String text) {
        return opening instanceof ScalarEvent scalar && scalar.getValue().equals(text);
    }

    /** The anchor that this declares, as it is written in front of a value, or nothing. */
    String anchorPrefix() {
        return (opening instanceof NodeEvent node && !opening.is(Event.ID.Alias) && node.getAnchor() != null)
                ? "&" + node.getAnchor() + " "
                : "";
    }

    /** The value of a key that is written in this very map. */
    Optional<YamlSpan> get(String key) {
        for (int i = 0; isMap() && i < children.size(); i += 2) {
            if (children.get(i).says(key)) {
                return Optional.of(children.get(i + 1));
            }
        }
        return Optional.empty();
    }
}
