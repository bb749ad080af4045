package dev.tieout.runner.ingest.init.profile;

import dev.tieout.schema.SqlText;
import dev.tieout.text.Prose;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Finds the columns that say whether an event counts. */
public final class Statuses {
    private static final int MOST_STATUSES = 20;

    private Statuses() {}

    public static void guess(TableProfile profile, Profiler profiler) {
        for (Column column : profile.pathToDate().isPresent() ? profile.columns : List.<Column>of()) {
            boolean few = column.distinct() > 0 && column.distinct() <= MOST_STATUSES;
            if (few
                    && Hint.STATUS.fits(column.name())
                    && profile.status == null
                    && !Hint.SENSITIVE.fits(column.name())) {
                boolean later = Hint.LATER_STEP.fits(column.name()) && !Hint.LATER_STEP.fits(profile.noun);
                status(
                        profile,
                        column,
                        profiler.values(profile, column),
                        value -> !Hint.UNCOUNTED.fits(value) || (later && value.equalsIgnoreCase("pending")));
            } else if (few && Hint.VOID_FLAG.fits(column.name()) && column.kind() != Column.Kind.DATE) {
                flag(profile, column, profiler.values(profile, column));
            } else if (Hint.VOID_DATE.fits(column.name()) && column.filled() < profile.rows && !profile.imported) {
                profile.conditions.add(new Guess<>(
                        new TableProfile.Condition(column, sql -> sql + " IS NULL", "with no " + column.name()),
                        column.name() + " is set on " + Prose.count(column.filled(), "row") + "."));
            }
        }
    }

    /** An empty flag means that the row stands, and a list of counted values would drop it. */
    private static void flag(TableProfile profile, Column column, Map<Object, Long> values) {
        Predicate<String> clear = value -> value.matches("(?i)0|false|f|no?");
        List<Object> set = values.keySet().stream()
                .filter(value -> !clear.test(SqlText.plain(value)))
                .toList();
        if (profile.status == null && column.filled() == profile.rows) {
            status(profile, column, values, clear);
        } else if (!set.isEmpty() && !profile.imported) {
            profile.leaveOut(column, set, column.name() + " holds " + listed(values) + ".");
        }
    }

    private static void status(
            TableProfile profile, Column column, Map<Object, Long> values, Predicate<String> counts) {
        // A row that moved the running balance counts, whatever its status says.
        Set<Object> proved = profile.provedValues.getOrDefault(column, Set.of());
        List<Object> counted = values.keySet().stream()
                .filter(value -> proved.contains(value) || counts.test(SqlText.plain(value)))
                .filter(value -> !profile.isLeftOut(column, value))
                .toList();
        List<String> guessed = values.keySet().stream()
                .filter(value -> !counted.contains(value) && !profile.isLeftOut(column, value))
                .map(Dimensions::shown)
                .toList();
        long empty = profile.firstLines != null && profile.firstLines.holds(column)
                ? profile.firstLines.mark().filled() - column.filled()
                : profile.rows - column.filled();
        String holds = column.name() + " holds " + listed(values) + "."
                + (empty == 0 ? "" : " It is empty on " + Prose.count(empty, "row") + ".");
        if (!counted.isEmpty() && !guessed.isEmpty()) {
            profile.status = new Guess<>(
                    new TableProfile.Status(column, counted), holds + " Those left out read as undone or unfinished.");
            if (Hint.STATUS.fits(column.name())) {
                profile.doubts.add("Rows whose " + column.name() + " is " + Prose.list(guessed, "or")
                        + (empty == 0 ? "" : ", or empty,") + " are left out, and all others count.");
            }
        } else if (!Naming.snake(column.name()).endsWith("state") && profile.runningBalance == null) {
            profile.notes.add(holds + " If some rows do not count, add a status.");
            if (values.size() > 1 && profile.status == null) {
                profile.doubts.add("Rows count whatever their " + column.name() + " is.");
            }
        }
    }

    static String listed(Map<Object, Long> values) {
        return values.entrySet().stream()
                        .limit(MOST_STATUSES)
                        .map(value ->
                                Dimensions.shown(value.getKey()) + " (" + Prose.count(value.getValue(), "row") + ")")
                        .collect(Collectors.joining(", "))
                + (values.size() > MOST_STATUSES ? " and more" : "");
    }
}
