package dev.tieout.registry.internal;

import dev.tieout.registry.ColumnName;
import dev.tieout.registry.TableRules;
import dev.tieout.registry.yaml.Field;
import dev.tieout.registry.yaml.Mistakes;
import dev.tieout.registry.yaml.Section;
import dev.tieout.registry.yaml.Value;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads what the registry says about one table. */
final class TableReader {
    static final List<String> KEYS = List.of(
            "grain",
            "key",
            "time",
            "time_grain",
            "calendar",
            "status",
            "counted_when",
            "entities",
            "repeated",
            "references",
            "valid",
            "levels",
            "currency",
            "sensitive");
    static final List<String> STATUS_KEYS = List.of("column", "counted");
    static final List<String> VALID_KEYS = List.of("of", "from", "before", "through");
    private static final Pattern BRACKETED = Pattern.compile("([^()]+?)\\.?\\s*\\(([^()]+)\\)");

    private TableReader() {}

    static TableRules read(Field field) {
        Section section = new Section(field, "table " + Mistakes.quote(field.key()), KEYS);
        Map<String, String> entities =
                section.map("entities", entity -> Optional.of(entity.text().orElse("")));
        Map<String, ColumnName> references = new LinkedHashMap<>();
        List<TableRules.Reference> composite = new ArrayList<>();
        for (Field reference : section.named("references")) {
            if (isComposite(reference)) {
                composite(reference).ifPresent(composite::add);
            } else {
                reference.column().ifPresent(target -> references.put(reference.key(), target));
            }
        }
        if (section.optional("time").isEmpty()) {
            section.optional("time_grain")
                    .ifPresent(grain -> grain.mistake("'time_grain' needs 'time', the column that dates each row."));
        }
        return new TableRules(
                field.key(),
                section.optionalText("grain"),
                section.texts("key"),
                section.optionalText("time"),
                section.optionalText("calendar"),
                section.optional("status").map(TableReader::status).orElse(null),
                entities,
                section.map("repeated", column -> column.oneOf(entities.keySet(), "entity")),
                Collections.unmodifiableMap(references),
                section.optionalText("currency"),
                section.texts("sensitive"),
                field.line(),
                section.orNull("time_grain", grain -> grain.choice(TableRules.TimeGrain.class)),
                section.optional("valid").map(TableReader::valid).orElse(null),
                section.optionalText("counted_when"),
                section.texts("levels"),
                List.copyOf(composite));
    }

    /** One column's name may hold a comma, so both sides must list several. */
    private static boolean isComposite(Field reference) {
        return reference.key().contains(",")
                && (reference.value() instanceof Value.Items
                        || (reference.value() instanceof Value.Text text
                                && text.text().contains(",")));
    }

    /** The target is {@code [t.a, t.b]}, {@code t.a, t.b} or {@code t(a, b)}. */
    private static Optional<TableRules.Reference> composite(Field field) {
        List<String> columns = split(field.key().replaceAll("^[(\\[](.*)[)\\]]$", "$1"));
        String typed = field.value() instanceof Value.Text text ? text.text().strip() : String.join(",", field.texts());
        Matcher bracketed = BRACKETED.matcher(typed);
        List<String> targets = bracketed.matches()
                ? split(bracketed.group(2)).stream()
                        .map(column -> bracketed.group(1) + "." + column)
                        .toList()
                : split(typed);
        List<String> tables = targets.stream()
                .map(target -> target.substring(0, Math.max(0, target.lastIndexOf('.'))))
                .distinct()
                .toList();
        if (targets.size() != columns.size() || tables.size() != 1 || tables.contains("") || columns.contains("")) {
            field.mistake("A reference over " + columns.size() + " columns must point at as many columns of one"
                    + " table, as in \"currency, month\": [rates.currency, rates.month].");
            return Optional.empty();
        }
        return Optional.of(new TableRules.Reference(
                columns,
                tables.get(0),
                targets.stream()
                        .map(target -> target.substring(target.lastIndexOf('.') + 1))
                        .toList()));
    }

    private static List<String> split(String list) {
        return List.of(list.strip().split("\\s*,\\s*", -1));
    }

    private static TableRules.Valid valid(Field field) {
        Section section = new Section(field, "'valid'", VALID_KEYS);
        boolean inclusive = section.optional("through").isPresent();
        if (inclusive && section.optional("before").isPresent()) {
            field.mistake("'valid' has both 'before' and 'through'. Keep 'through' if the column holds a version's"
                    + " last day, and 'before' if it holds the day after.");
        }
        List<String> of = section.required("of").map(Field::texts).orElse(List.of(""));
        if (of.isEmpty()) {
            field.mistake("'of' is empty. Name the column that all versions of one thing share.");
        }
        return new TableRules.Valid(
                of, section.requiredText("from"), section.requiredText(inclusive ? "through" : "before"), inclusive);
    }

    private static TableRules.Status status(Field field) {
        Section section = new Section(field, "'status'", STATUS_KEYS);
        return new TableRules.Status(
                section.requiredText("column"),
                section.required("counted").map(TableReader::counted).orElse(List.of()));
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
