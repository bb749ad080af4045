package dev.tieout.registry.internal;

import dev.tieout.registry.CalendarRules;
import dev.tieout.registry.ColumnName;
import dev.tieout.registry.Dimension;
import dev.tieout.registry.TableRules;
import dev.tieout.registry.yaml.Field;
import dev.tieout.registry.yaml.Mistakes;
import dev.tieout.registry.yaml.Section;
import dev.tieout.registry.yaml.Value;
import dev.tieout.registry.yaml.YamlFile;
import dev.tieout.registry.yaml.YamlTree;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Reads a registry in either form: a map of sections, or a bare list of metrics. */
public final class RegistryReader {
    public static final String NOUN = "registry";

    private static final int VERSION = 1;
    private static final List<String> KEYS =
            List.of("version", "metrics", "tables", "dimensions", "functions", "calendar");
    private static final List<String> TABLE_KEYS = List.of(
            "grain",
            "key",
            "time",
            "calendar",
            "status",
            "entities",
            "repeated",
            "references",
            "currency",
            "sensitive");

    private RegistryReader() {}

    public static Contents read(Path file) {
        return read(YamlFile.read(file, NOUN).text(), file.toString());
    }

    public static Contents read(String yaml, String source) {
        Mistakes mistakes = new Mistakes(source, NOUN);
        Value root = YamlTree.read(yaml, mistakes);
        if (root instanceof Value.Text && root.isEmpty()) {
            throw mistakes.fatal(
                    1, "The registry is empty. Add a metric with a name, owner, definition and control_sql.");
        }
        if (root instanceof Value.Text) {
            throw mistakes.fatal(
                    root.line(),
                    "A registry is a list of metrics or a map with a 'metrics' key, but this is " + root.shape() + ".");
        }
        refuseNewerVersion(root, mistakes);
        Field whole = new Field("metrics", root, root.line(), mistakes);
        Contents contents = root instanceof Value.Items
                ? new Contents(
                        MetricReader.read(whole, List.of()), List.of(), List.of(), List.of(), CalendarRules.standard())
                : sections(new Section(whole, "the registry", KEYS));
        mistakes.throwIfAny();
        return contents;
    }

    /** Comes first, since the keys of a later version would all look like mistakes. */
    private static void refuseNewerVersion(Value root, Mistakes mistakes) {
        Value.Entry entry = root instanceof Value.Entries map ? map.byKey().get("version") : null;
        if (entry == null) {
            return;
        }
        int version = new Field("version", entry.value(), entry.line(), mistakes)
                .parsed(
                        "the number " + VERSION,
                        text -> text.matches("[1-9]\\d*(\\.0)?") ? Integer.valueOf(text.replace(".0", "")) : null)
                .orElse(VERSION);
        if (version > VERSION) {
            throw mistakes.fatal(
                    entry.line(),
                    "The registry is version " + version + ", and this release reads version " + VERSION
                            + ". Upgrade Tieout.");
        }
    }

    private static Contents sections(Section root) {
        List<Dimension> dimensions =
                root.named("dimensions").stream().map(RegistryReader::dimension).toList();
        List<String> dimensionNames = dimensions.stream().map(Dimension::name).toList();
        return new Contents(
                root.required("metrics")
                        .map(list -> MetricReader.read(list, dimensionNames))
                        .orElse(List.of()),
                root.named("tables").stream().map(RegistryReader::table).toList(),
                dimensions,
                root.texts("functions"),
                root.optional("calendar").map(CalendarReader::read).orElse(CalendarRules.standard()));
    }

    private static Dimension dimension(Field field) {
        Section section = new Section(field, "dimension " + Mistakes.quote(field.key()), List.of("column", "aliases"));
        ColumnName column = section.required("column").flatMap(Field::column).orElse(new ColumnName("", ""));
        return new Dimension(field.key(), column, section.texts("aliases"), field.line());
    }

    private static TableRules table(Field field) {
        Section section = new Section(field, "table " + Mistakes.quote(field.key()), TABLE_KEYS);
        Map<String, String> entities =
                section.map("entities", entity -> Optional.of(entity.text().orElse("")));
        return new TableRules(
                field.key(),
                section.optionalText("grain"),
                section.texts("key"),
                section.optionalText("time"),
                section.optionalText("calendar"),
                section.optional("status").map(RegistryReader::status).orElse(null),
                entities,
                section.map("repeated", column -> column.oneOf(entities.keySet(), "entity")),
                section.map("references", Field::column),
                section.optionalText("currency"),
                section.texts("sensitive"),
                field.line());
    }

    private static TableRules.Status status(Field field) {
        Section section = new Section(field, "'status'", List.of("column", "counted"));
        return new TableRules.Status(
                section.requiredText("column"),
                section.required("counted").map(RegistryReader::counted).orElse(List.of()));
    }

    /** These are compared with data, so a quoted value keeps its spaces and may be empty. */
    private static List<String> counted(Field field) {
        if (field.value() instanceof Value.Items list && list.items().isEmpty()) {
            field.mistake("'counted' is empty, so no row would count. List the statuses that do.");
        }
        return field.items().stream()
                .map(item -> (item.value() instanceof Value.Text text && !text.bare())
                        ? text.text()
                        : item.text().orElse(""))
                .toList();
    }
}
