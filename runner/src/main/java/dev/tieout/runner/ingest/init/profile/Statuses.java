package dev.tieout.runner.ingest.init.profile;

import dev.tieout.schema.SqlText;
import dev.tieout.text.Prose;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Finds the column that says whether an event counts, and the one that names its currency. */
public final class Statuses {
    private static final int MOST_STATUSES = 20;
    private static final int MOST_CURRENCIES = 200;

    private Statuses() {}

    public static void guess(TableProfile profile, Profiler profiler) {
        for (Column column : profile.columns) {
            boolean few = column.distinct() > 0 && column.distinct() <= MOST_STATUSES;
            if (few
                    && profile.status == null
                    && profile.pathToDate().isPresent()
                    && !Hint.SENSITIVE.fits(column.name())) {
                if (Hint.STATUS.fits(column.name())) {
                    status(profile, column, profiler.values(profile, column), value -> !Hint.UNCOUNTED.fits(value));
                } else if (Hint.VOID_FLAG.fits(column.name())) {
                    status(
                            profile,
                            column,
                            profiler.values(profile, column),
                            value -> value.matches("(?i)0|false|f|no?"));
                }
            }
            if (profile.currency == null
                    && Hint.CURRENCY.fits(column.name())
                    && !profile.amounts().isEmpty()
                    && column.distinct() > 0
                    && column.distinct() <= MOST_CURRENCIES) {
                profile.currency =
                        new Guess<>(column, "By its name. It holds " + listed(profiler.values(profile, column)) + ".");
            }
        }
    }

    private static void status(
            TableProfile profile, Column column, Map<Object, Long> values, Predicate<String> counts) {
        List<Object> counted = values.keySet().stream()
                .filter(value -> counts.test(SqlText.plain(value)))
                .toList();
        String holds = column.name() + " holds " + listed(values) + "."
                + (column.filled() == profile.rows
                        ? ""
                        : " It is empty on " + Prose.count(profile.rows - column.filled(), "row") + ".");
        // With an empty flag meaning "not cancelled", a list of counted values would drop good rows.
        boolean emptyMayCount = column.filled() < profile.rows && Hint.VOID_FLAG.fits(column.name());
        if (!counted.isEmpty() && counted.size() < values.size() && !emptyMayCount) {
            profile.status = new Guess<>(
                    new TableProfile.Status(column, counted), holds + " Those left out read as undone or unfinished.");
        } else if (!Naming.snake(column.name()).endsWith("state")) {
            profile.notes.add(holds + " If some rows do not count, add a status.");
        }
    }

    private static String listed(Map<Object, Long> values) {
        return values.entrySet().stream()
                        .limit(MOST_STATUSES)
                        .map(value ->
                                Dimensions.shown(value.getKey()) + " (" + Prose.count(value.getValue(), "row") + ")")
                        .collect(Collectors.joining(", "))
                + (values.size() > MOST_STATUSES ? " and more" : "");
    }
}
