package dev.tieout.runner.ingest.init.profile;

import dev.tieout.schema.SqlText;
import dev.tieout.text.Prose;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** The columns to slice by: those with a short list of values, on tables that the metrics reach. */
public final class Dimensions {
    private static final int MOST_VALUES = 50;
    private static final int LONGEST_VALUE = 60;
    private static final int EXAMPLES = 3;
    private static final Set<String> VAGUE = Set.of("name", "title", "label", "type", "group", "class", "kind");

    private final Map<String, Guess<TableProfile.Target>> found = new LinkedHashMap<>();
    private final Set<TableProfile.Target> skipped = new HashSet<>();
    private final Set<String> taken = new HashSet<>();

    public Map<String, Guess<TableProfile.Target>> all() {
        return found;
    }

    public void add(String name, TableProfile profile, Column column, String evidence) {
        found.put(
                Naming.claim(taken, name, profile.noun + "_" + Naming.snake(column.name())),
                new Guess<>(new TableProfile.Target(profile, column), evidence));
    }

    /** Keeps a column from becoming a dimension, because another says the same. */
    void skip(TableProfile profile, Column column) {
        skipped.add(new TableProfile.Target(profile, column));
    }

    public boolean has(TableProfile profile, Column column) {
        return skipped.contains(new TableProfile.Target(profile, column))
                || found.values().stream()
                        .anyMatch(other -> other.value().equals(new TableProfile.Target(profile, column)));
    }

    /** Whether the column names the rows of a table that has parents, and so is a tree. */
    public static boolean isTree(TableProfile.Target target) {
        return target.parent().parent != null
                && Naming.endsWith(target.parent().noun, name(target.parent(), target.column()));
    }

    public void guess(TableProfile profile, boolean measured, Profiler profiler) {
        for (Column column : profile.columns) {
            boolean repeats = column.distinct() <= column.filled() * (measured ? 0.5 : 0.75);
            // In a small lookup table each row has its own name, and that is what people slice by.
            boolean namesTheRow = !measured && Naming.endsWith(profile.noun, name(profile, column));
            if (isCandidate(profile, column) && (repeats || namesTheRow) && !has(profile, column)) {
                List<Object> values =
                        List.copyOf(profiler.values(profile, column).keySet());
                if (values.stream().allMatch(value -> value.toString().length() <= LONGEST_VALUE)) {
                    String examples = values.stream()
                            .limit(EXAMPLES)
                            .map(Dimensions::shown)
                            .collect(Collectors.joining(", "));
                    add(
                            name(profile, column),
                            profile,
                            column,
                            Prose.count(values.size(), "value") + (values.size() > EXAMPLES ? ", such as " : ": ")
                                    + examples + ".");
                }
            }
        }
    }

    private static boolean isCandidate(TableProfile profile, Column column) {
        return (column.kind() == Column.Kind.TEXT || column.kind() == Column.Kind.FLAG)
                && column.distinct() > 1
                && column.distinct() <= MOST_VALUES
                && profile.calendar == null
                && Naming.isWritable(profile.table, column.name())
                && !profile.references.containsKey(column)
                && !(profile.status != null && profile.status.value().column().equals(column))
                && !(column.isIdentifier() && !Naming.snake(column.name()).endsWith("code"))
                && !Hint.SENSITIVE.fits(column.name())
                && !Hint.FREE_TEXT.fits(column.name());
    }

    private static String name(TableProfile profile, Column column) {
        String name = Naming.snake(column.name());
        if (name.equals("name") || name.equals(profile.noun + "_name")) {
            return profile.noun;
        }
        return VAGUE.contains(name) ? profile.noun + "_" + name : name;
    }

    /** A value for a comment. */
    public static String shown(Object value) {
        String text = SqlText.plain(value);
        return text.length() > LONGEST_VALUE ? text.substring(0, LONGEST_VALUE) + "..." : text;
    }
}
