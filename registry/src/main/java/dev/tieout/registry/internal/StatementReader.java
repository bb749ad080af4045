package dev.tieout.registry.internal;

import dev.tieout.registry.Statement;
import dev.tieout.registry.yaml.Field;
import dev.tieout.registry.yaml.Section;
import java.util.List;

/** Reads the list of statements. */
final class StatementReader {
    static final List<String> KEYS = List.of("name", "aliases", "lines");

    private StatementReader() {}

    static List<Statement> read(Field list, List<String> metricNames) {
        return NamedItems.of(list, "statement").stream()
                .map(item -> statement(item, metricNames))
                .toList();
    }

    private static Statement statement(Field field, List<String> metricNames) {
        Section section = new Section(field, NamedItems.title(field, "statement"), KEYS);
        section.optional("lines")
                .filter(lines -> lines.value().isEmpty())
                .ifPresent(lines -> lines.mistake("'lines' is empty. List the statement's metrics, from the top."));
        return new Statement(
                section.requiredText("name"),
                section.texts("aliases"),
                section.required("lines")
                        .map(lines -> lines.eachOneOf(metricNames, "metric"))
                        .orElse(List.of()),
                field.line());
    }
}
