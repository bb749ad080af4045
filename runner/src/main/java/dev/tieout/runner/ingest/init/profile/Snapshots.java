package dev.tieout.runner.ingest.init.profile;

import java.time.DateTimeException;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** Finds tables with one row for each month or longer, and among their columns the levels, such as MRR or stock. */
public final class Snapshots {
    private static final int FEWEST_PERIODS = 3;
    private static final int MOST_PERIODS = 1200;

    private Snapshots() {}

    public static void guess(TableProfile profile, Profiler profiler) {
        if (profile.time == null || profile.imported) {
            return;
        }
        Column time = profile.time.value();
        String grain = grain(profile, time, profiler);
        if (!grain.isEmpty()) {
            profile.timeGrain =
                    new Guess<>(grain, "Every date is the first day of a " + grain + ", or every one the last.");
        }
        boolean named = Hint.LEVEL.fits(profile.noun) || Hint.AS_OF.fits(time.name());
        List<Column> levels = profile.columns.stream()
                .filter(column ->
                        column.isNumber() && !column.isIdentifier() && !profile.references.containsKey(column))
                .filter(column -> Hint.LEVEL.fits(column.name())
                        || (named && !Hint.FLOW.fits(column.name()) && !Hint.NOT_ADDITIVE.fits(column.name())))
                .filter(column -> !profile.levels.containsKey(column))
                .toList();
        if (!levels.isEmpty() && (!grain.isEmpty() || named) && isRepeated(profile, time, profiler)) {
            profile.snapshot = true;
            levels.forEach(level -> profile.levels.put(level, "Named like a level, in a table of repeated snapshots."));
        }
    }

    /** Whether each date has one row, or one for each of the things that the other dates have. */
    private static boolean isRepeated(TableProfile profile, Column time, Profiler profiler) {
        List<Column> by = profile.columns.stream()
                .filter(column -> column.equals(time) || column.kind() == Column.Kind.TEXT || column.isIdentifier())
                .filter(column -> column.equals(time) || (!profile.isUnique(column) && column.filled() == profile.rows))
                .toList();
        return time.distinct() > 1 && profiler.groups(profile, by, "COUNT(*) > 1") == 0;
    }

    /** month, quarter or year; empty if the dates are of any day. */
    static String grain(TableProfile profile, Column time, Profiler profiler) {
        boolean named = Naming.snake(time.name()).matches("(?:.*_)?(?:month|period)(?:_.*)?");
        if (time.distinct() > MOST_PERIODS || time.distinct() < (named ? 1 : FEWEST_PERIODS)) {
            return "";
        }
        List<LocalDate> days = new ArrayList<>();
        for (Object value : profiler.values(profile, time).keySet()) {
            try {
                days.add(LocalDate.parse(value.toString().replaceFirst("[ T]00:00(?::00)?$", "")));
            } catch (DateTimeException timed) {
                return "";
            }
        }
        boolean ends = days.stream().allMatch(day -> day.getDayOfMonth() == day.lengthOfMonth());
        if (!ends && !days.stream().allMatch(day -> day.getDayOfMonth() == 1)) {
            return "";
        }
        Set<Integer> starts = days.stream()
                .map(day -> (ends ? day.plusDays(1) : day).getMonthValue())
                .collect(Collectors.toSet());
        if (days.size() < FEWEST_PERIODS || !Set.of(1, 4, 7, 10).containsAll(starts)) {
            return "month";
        }
        return starts.equals(Set.of(1)) ? "year" : "quarter";
    }
}
