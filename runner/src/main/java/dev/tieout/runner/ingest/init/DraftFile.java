package dev.tieout.runner.ingest.init;

import dev.tieout.runner.ingest.init.profile.Column;
import dev.tieout.runner.ingest.init.profile.Dimensions;
import dev.tieout.runner.ingest.init.profile.DraftMetric;
import dev.tieout.runner.ingest.init.profile.Guess;
import dev.tieout.runner.ingest.init.profile.TableProfile;
import dev.tieout.schema.SqlText;
import dev.tieout.text.Prose;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Lays a draft out as YAML. The metrics come last, so that another can be added at the end of the file. */
final class DraftFile {
    private static final String RULE = "    ";

    private final StringBuilder text = new StringBuilder();

    private DraftFile() {}

    static String of(
            List<TableProfile> tables,
            Dimensions dimensions,
            List<DraftMetric> metrics,
            List<String> leftOut,
            String owner) {
        DraftFile file = new DraftFile();
        StringBuilder text = file.text;
        text.append(YamlText.comment(
                "A draft by tieout init. Each comment gives the evidence for a guess. Correct the"
                        + " guesses, give each metric its name, owner and unit, and then sign it with tieout sign.",
                ""));
        if (!leftOut.isEmpty()) {
            text.append("#\n# Left out:\n");
            leftOut.forEach(line -> text.append(YamlText.comment("- " + line, "")));
        }
        text.append("\nversion: 1\n").append(tables.isEmpty() ? "" : "\ntables:");
        tables.forEach(file::table);
        text.append(dimensions.all().isEmpty() ? "" : "\ndimensions:\n");
        dimensions
                .all()
                .forEach((name, target) -> text.append(YamlText.commented(
                        "  ", YamlText.name(name) + ": {column: " + column(target.value()) + "}", target.evidence())));
        text.append(metrics.isEmpty() ? "\nmetrics: []\n" : "\nmetrics:");
        metrics.forEach(metric -> file.metric(metric, owner));
        return text.toString();
    }

    private void table(TableProfile profile) {
        text.append('\n')
                .append(YamlText.comment(
                        (profile.table.isView() ? "A view of " : "A table of ") + Prose.count(profile.rows, "row")
                                + ".",
                        "  "));
        profile.notes.forEach(note -> text.append(YamlText.comment(note, "  ")));
        text.append("  ").append(YamlText.name(profile.name())).append(":\n");
        int empty = text.length();
        rule("grain", profile.grain, YamlText::name);
        rule("key", profile.key, key -> key.size() == 1 ? name(key.get(0)) : names(key));
        rule("time", profile.time, DraftFile::name);
        rule("calendar", profile.calendar, DraftFile::name);
        rule(
                "status",
                profile.status,
                status -> "{column: " + name(status.column()) + ", counted: "
                        + YamlText.list(
                                status.counted().stream().map(SqlText::plain).toList()) + "}");
        rule("currency", profile.currency, DraftFile::name);
        rules("entities", profile.entities, YamlText::name, DraftFile::name);
        rules("repeated", profile.repeated, DraftFile::name, YamlText::name);
        rules("references", profile.references, DraftFile::name, DraftFile::column);
        if (!profile.sensitive().isEmpty()) {
            rule(
                    "sensitive",
                    new Guess<>(profile.sensitive(), "Named like personal data or secrets."),
                    DraftFile::names);
        }
        if (text.length() == empty) {
            text.insert(empty - 1, " {}");
        }
    }

    private <T> void rule(String key, @Nullable Guess<T> guess, Function<T, String> yaml) {
        if (guess != null) {
            text.append(YamlText.commented(RULE, key + ": " + yaml.apply(guess.value()), guess.evidence()));
        }
    }

    private <K, V> void rules(
            String key, Map<K, Guess<V>> guesses, Function<K, String> left, Function<V, String> right) {
        text.append(guesses.isEmpty() ? "" : RULE + key + ":\n");
        guesses.forEach((name, guess) -> text.append(YamlText.commented(
                RULE + "  ", left.apply(name) + ": " + right.apply(guess.value()), guess.evidence())));
    }

    private void metric(DraftMetric metric, String owner) {
        text.append('\n').append(YamlText.comment(metric.evidence(), "  "));
        text.append("  - name: ").append(YamlText.name(metric.name())).append('\n');
        field("owner", YamlText.prose(owner));
        metric.keys()
                .forEach((key, value) ->
                        field(key, key.equals("aliases") ? YamlText.list(List.of(value)) : YamlText.name(value)));
        field("definition", YamlText.prose(metric.definition()));
        field("control_sql", YamlText.block(metric.controlSql(), RULE + "  "));
    }

    private void field(String key, String yaml) {
        text.append(RULE).append(key).append(": ").append(yaml).append('\n');
    }

    private static String name(Column column) {
        return YamlText.name(column.name());
    }

    private static String names(List<Column> columns) {
        return YamlText.list(columns.stream().map(Column::name).toList());
    }

    private static String column(TableProfile.Target target) {
        return YamlText.name(target.parent().name() + "." + target.column().name());
    }
}
