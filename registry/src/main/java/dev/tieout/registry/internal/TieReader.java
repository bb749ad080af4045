package dev.tieout.registry.internal;

import dev.tieout.registry.Tie;
import dev.tieout.registry.yaml.ControlText;
import dev.tieout.registry.yaml.Field;
import dev.tieout.registry.yaml.Section;
import java.util.List;

/** Reads the list of ties. */
final class TieReader {
    static final List<String> KEYS = List.of("name", "equal", "no_rows", "guards");

    private TieReader() {}

    static List<Tie> read(Field list, List<String> metricNames) {
        return NamedItems.of(list, "tie").stream()
                .map(item -> tie(item, metricNames))
                .toList();
    }

    private static Tie tie(Field field, List<String> metricNames) {
        String title = NamedItems.title(field, "tie");
        Section section = new Section(field, title, KEYS);
        if (section.optional("equal").isPresent() == section.optional("no_rows").isPresent()) {
            field.mistake("Give " + title + " either 'equal', with two metrics, or 'no_rows', with a query.");
        }
        return new Tie(
                section.requiredText("name"),
                section.optional("equal").map(equal -> pair(equal, metricNames)).orElse(List.of()),
                section.orNull("no_rows", ControlText::readQuery),
                section.optional("guards")
                        .map(guards -> guards.eachOneOf(metricNames, "metric"))
                        .orElse(List.of()),
                field.line());
    }

    private static List<String> pair(Field field, List<String> metricNames) {
        List<String> names = field.eachOneOf(metricNames, "metric");
        if (field.items().size() != 2 || (names.size() == 2 && names.get(0).equals(names.get(1)))) {
            field.mistake("'equal' must name two different metrics, such as [billings, revenue].");
        }
        return names;
    }
}
