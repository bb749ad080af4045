package dev.tieout.registry.internal;

import dev.tieout.registry.CalendarRules;
import dev.tieout.registry.ColumnName;
import dev.tieout.registry.Dimension;
import dev.tieout.registry.Metric;
import dev.tieout.registry.yaml.Field;
import dev.tieout.registry.yaml.Mistakes;
import dev.tieout.registry.yaml.Section;
import dev.tieout.registry.yaml.Value;
import dev.tieout.registry.yaml.YamlFile;
import dev.tieout.registry.yaml.YamlTree;
import java.nio.file.Path;
import java.util.List;

/** Reads a registry in either form: a map of sections, or a bare list of metrics. */
public final class RegistryReader {
    public static final String NOUN = "registry";

    private static final int VERSION = 2;
    static final List<String> KEYS =
            List.of("version", "metrics", "tables", "dimensions", "functions", "calendar", "statements", "ties");
    static final List<String> DIMENSION_KEYS = List.of("column", "aliases", "parent");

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
                ? Contents.of(MetricListReader.read(whole, List.of()))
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
                        "the number 1 or " + VERSION,
                        text -> text.matches("[1-9]\\d*(\\.0)?") ? Integer.valueOf(text.replace(".0", "")) : null)
                .orElse(VERSION);
        if (version > VERSION) {
            throw mistakes.fatal(
                    entry.line(),
                    "The registry is version " + version + ", and this release reads up to version " + VERSION
                            + ". Upgrade Tieout.");
        }
    }

    private static Contents sections(Section root) {
        List<Dimension> dimensions =
                root.named("dimensions").stream().map(RegistryReader::dimension).toList();
        List<String> dimensionNames = dimensions.stream().map(Dimension::name).toList();
        List<Metric> metrics = root.required("metrics")
                .map(list -> MetricListReader.read(list, dimensionNames))
                .orElse(List.of());
        List<String> metricNames = metrics.stream().map(Metric::name).toList();
        return new Contents(
                metrics,
                root.named("tables").stream().map(TableReader::read).toList(),
                dimensions,
                root.texts("functions"),
                root.optional("calendar").map(CalendarReader::read).orElse(CalendarRules.standard()),
                root.optional("statements")
                        .map(list -> StatementReader.read(list, metricNames))
                        .orElse(List.of()),
                root.optional("ties")
                        .map(list -> TieReader.read(list, metricNames))
                        .orElse(List.of()));
    }

    private static Dimension dimension(Field field) {
        Section section = new Section(field, "dimension " + Mistakes.quote(field.key()), DIMENSION_KEYS);
        ColumnName column = section.required("column").flatMap(Field::column).orElse(new ColumnName("", ""));
        String parent = section.optionalText("parent");
        String table = column.table() + ".";
        boolean qualified = parent != null && parent.regionMatches(true, 0, table, 0, table.length());
        return new Dimension(
                field.key(),
                column,
                section.texts("aliases"),
                field.line(),
                parent != null && qualified ? parent.substring(table.length()) : parent);
    }
}
