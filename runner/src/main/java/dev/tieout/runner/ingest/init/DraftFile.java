package dev.tieout.runner.ingest.init;

import dev.tieout.runner.ingest.init.profile.Column;
import dev.tieout.runner.ingest.init.profile.Dimensions;
import dev.tieout.runner.ingest.init.profile.DraftContents;
import dev.tieout.runner.ingest.init.profile.DraftMetric;
import dev.tieout.runner.ingest.init.profile.FirstLines;
import dev.tieout.runner.ingest.init.profile.Guess;
import dev.tieout.runner.ingest.init.profile.TableProfile;
import dev.tieout.schema.SqlText;
import dev.tieout.text.Prose;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Lays a draft out as YAML. The metrics come last, so that another can be added at the end of the file. */
final class DraftFile {
    private static final String RULE = "    ";

    private final StringBuilder text = new StringBuilder();

    private DraftFile() {}

    static String of(List<TableProfile> tables, Dimensions dimensions, DraftContents contents, String owner) {
        List<DraftMetric> metrics = contents.metrics;
        List<String> leftOut = contents.leftOut;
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
        text.append("\nversion: 2\n");
        if (contents.timezone != null) {
            text.append(YamlText.commented(
                    "",
                    "calendar: {timezone: " + YamlText.name(contents.timezone.value()) + "}",
                    contents.timezone.evidence()));
        }
        text.append(tables.isEmpty() ? "" : "\ntables:");
        tables.forEach(file::table);
        text.append(dimensions.all().isEmpty() ? "" : "\ndimensions:\n");
        dimensions
                .all()
                .forEach((name, target) -> text.append(YamlText.commented(
                        "  ",
                        YamlText.name(name) + ": {column: " + column(target.value()) + parent(target.value()) + "}",
                        target.evidence())));
        file.statements(contents);
        file.ties(contents);
        text.append(metrics.isEmpty() ? "\nmetrics: []\n" : "\nmetrics:");
        metrics.forEach(metric -> file.metric(metric, owner));
        return text.toString();
    }

    private static String parent(TableProfile.Target target) {
        return Dimensions.isTree(target) ? ", parent: " + name(Objects.requireNonNull(target.parent().parent)) : "";
    }

    private void statements(DraftContents contents) {
        String heading = "\nstatements:\n";
        for (DraftContents.Statement statement : contents.statements) {
            List<String> lines = contents.present(statement.lines());
            if (!lines.isEmpty()) {
                text.append(heading).append("  - name: " + YamlText.prose(statement.name()) + "\n");
                field("aliases", YamlText.list(statement.aliases()));
                field("lines", YamlText.list(lines));
                heading = "";
            }
        }
    }

    private void ties(DraftContents contents) {
        String heading = "\nties:\n";
        for (DraftContents.Tie tie : contents.ties) {
            List<String> guards = contents.present(tie.guards());
            if (!guards.isEmpty()) {
                text.append(heading).append(YamlText.comment(tie.evidence(), "  "));
                text.append("  - name: " + YamlText.prose(tie.name()) + "\n");
                field("guards", YamlText.list(guards));
                field("no_rows", YamlText.block(tie.sql(), RULE + "  "));
                heading = "";
            }
        }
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
        if (profile.time != null && !isOnFirstLines(profile, profile.time.value())) {
            rule("time", profile.time, DraftFile::name);
        }
        rule("time_grain", profile.timeGrain, YamlText::name);
        rule(
                "valid",
                profile.valid,
                valid -> "{of: " + name(valid.of()) + ", from: " + name(valid.from())
                        + (valid.inclusive() ? ", through: " : ", before: ") + name(valid.until()) + "}");
        rule("calendar", profile.calendar, DraftFile::name);
        rule(
                "status",
                isOnFirstLines(
                                profile,
                                profile.status == null
                                        ? null
                                        : profile.status.value().column())
                        ? null
                        : profile.status,
                status -> "{column: " + name(status.column()) + ", counted: "
                        + YamlText.list(
                                status.counted().stream().map(SqlText::plain).toList()) + "}");
        conditions(profile);
        if (profile.currency != null && !isOnFirstLines(profile, profile.currency.value())) {
            rule("currency", profile.currency, DraftFile::name);
        }
        if (!profile.levels.isEmpty()) {
            String evidence = String.join(" ", new LinkedHashSet<>(profile.levels.values()));
            rule("levels", new Guess<>(List.copyOf(profile.levels.keySet()), evidence), DraftFile::names);
        }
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

    /** A rule speaks of every row, and an order's later lines do not have this column. */
    private static boolean isOnFirstLines(TableProfile profile, @Nullable Column column) {
        return column != null && profile.firstLines != null && !FirstLines.readsLaterLines(profile, column);
    }

    private void conditions(TableProfile profile) {
        List<Guess<TableProfile.Condition>> all = profile.conditions.stream()
                .filter(guess -> !isOnFirstLines(profile, guess.value().column()))
                .toList();
        if (!all.isEmpty()) {
            String sql = all.stream()
                    .map(guess ->
                            guess.value().sql().apply(guess.value().column().sql()))
                    .collect(Collectors.joining(" AND "));
            String evidence = all.stream().map(Guess::evidence).collect(Collectors.joining(" "));
            rule("counted_when", new Guess<>(sql, evidence), YamlText::prose);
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
        text.append('\n').append(YamlText.comment(metric.evidence, "  "));
        text.append("  - name: ").append(YamlText.name(metric.name)).append('\n');
        field("owner", YamlText.prose(owner));
        metric.keys.forEach((key, value) -> field(
                key,
                value instanceof List<?> list
                        ? YamlText.list(list.stream().map(String::valueOf).toList())
                        : YamlText.prose(value.toString())));
        if (!metric.plans.isEmpty()) {
            field(
                    "plans",
                    metric.plans.entrySet().stream()
                            .map(plan -> YamlText.name(plan.getKey()) + ": " + YamlText.name(plan.getValue()))
                            .collect(Collectors.joining(", ", "{", "}")));
        }
        field("definition", YamlText.prose(metric.definition));
        text.append(metric.doubts.isEmpty() ? "" : RULE + "doubts:\n");
        metric.doubts.forEach(doubt -> text.append(RULE + "  - " + YamlText.prose(doubt) + "\n"));
        if (!metric.controlSql.isEmpty()) {
            field("control_sql", YamlText.block(metric.controlSql, RULE + "  "));
        }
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
