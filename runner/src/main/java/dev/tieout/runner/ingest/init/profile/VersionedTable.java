package dev.tieout.runner.ingest.init.profile;

import java.time.DateTimeException;
import java.time.LocalDate;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A table that keeps several versions of each thing, one after the other.
 *
 * @param inclusive whether a version's end is its last day, and not the day after
 */
public record VersionedTable(Column of, Column from, Column until, boolean inclusive) {

    public static void guess(TableProfile profile, Profiler profiler) {
        List<Column> dates = profile.columns.stream()
                .filter(column -> column.kind() == Column.Kind.DATE)
                .toList();
        for (Column of : profile.columns) {
            if (of.isIdentifier() && of.filled() == profile.rows && of.distinct() < profile.rows) {
                for (Column from : dates) {
                    dates.stream()
                            .filter(until ->
                                    profile.valid == null && !until.equals(from) && from.filled() == profile.rows)
                            .filter(until -> Hint.VERSION_END.fits(until.name()))
                            .forEach(until -> confirm(profile, of, from, until, profiler));
                }
            }
        }
    }

    /** Each version must end as the next begins, or the day before. */
    private static void confirm(TableProfile profile, Column of, Column from, Column until, Profiler profiler) {
        List<List<@Nullable Object>> steps = profiler.rows("SELECT DISTINCT ends, follows FROM (SELECT " + until.sql()
                + " AS ends, LEAD(" + from.sql() + ") OVER (PARTITION BY " + of.sql() + " ORDER BY " + from.sql()
                + ", " + until.sql() + " NULLS LAST) AS follows FROM " + profile.table.sqlName()
                + ") steps WHERE follows IS NOT NULL");
        List<Long> gaps =
                steps.stream().map(step -> gap(step.get(0), step.get(1))).toList();
        long same = gaps.stream().filter(gap -> gap == 0).count();
        long next = gaps.stream().filter(gap -> gap == 1).count();
        if (gaps.stream().allMatch(gap -> gap >= 0) && 2 * (same + next) > gaps.size()) {
            profile.valid = new Guess<>(
                    new VersionedTable(of, from, until, same == 0),
                    "The rows of one " + of.name() + " never overlap, and each starts "
                            + (same == 0 ? "the day after the last ends." : "as the last ends."));
        }
    }

    private static long gap(@Nullable Object ends, @Nullable Object follows) {
        try {
            return day(follows).toEpochDay() - day(ends).toEpochDay();
        } catch (DateTimeException openEnded) {
            return -1;
        }
    }

    private static LocalDate day(@Nullable Object moment) {
        return LocalDate.parse(String.valueOf(moment).replaceFirst("[ T].*", ""));
    }
}
