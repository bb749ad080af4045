package dev.tieout.registry.internal;

import dev.tieout.registry.yaml.Field;
import dev.tieout.registry.yaml.Mistakes;
import dev.tieout.registry.yaml.NameKeys;
import dev.tieout.registry.yaml.Value;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A list in which each item has a name of its own: metrics, statements or ties. */
final class NamedItems {
    private NamedItems() {}

    /** The items. A name that is given twice is a mistake. */
    static List<Field> of(Field list, String noun) {
        if (!(list.value() instanceof Value.Items)) {
            list.expected("a list in which each " + noun + " starts with '- name:'");
            return List.of();
        }
        Map<String, Integer> firstLines = new HashMap<>();
        for (Field item : list.items()) {
            nameOf(item).ifPresent(name -> {
                Integer first = firstLines.putIfAbsent(NameKeys.key(name), item.line());
                if (first != null) {
                    item.mistake("Duplicate " + noun + " " + Mistakes.quote(name) + ", first given on line " + first
                            + ". Rename or remove one.");
                }
            });
        }
        return list.items();
    }

    static Optional<String> nameOf(Field item) {
        Value.Entry name =
                item.value() instanceof Value.Entries map ? map.byKey().get("name") : null;
        return (name != null
                        && name.value() instanceof Value.Text text
                        && !text.text().isBlank())
                ? Optional.of(text.text().strip())
                : Optional.empty();
    }

    /** How messages refer to the item. */
    static String title(Field item, String noun) {
        return nameOf(item).map(name -> noun + " " + Mistakes.quote(name)).orElse("a " + noun);
    }
}
