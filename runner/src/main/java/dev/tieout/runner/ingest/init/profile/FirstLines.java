package dev.tieout.runner.ingest.init.profile;

import dev.tieout.text.Prose;
import java.util.List;

/**
 * A table of order lines in which only each order's first line has the order's own fields, such as its status.
 *
 * @param order the column that all lines of an order share
 * @param mark a column that is filled on every first line, and on no other
 * @param fields the columns that no later line fills
 */
public record FirstLines(Column order, Column mark, List<Column> fields) {
    boolean holds(Column column) {
        return fields.contains(column);
    }

    /** Whether a metric on this column reads an order's later lines too. */
    public static boolean readsLaterLines(TableProfile profile, Column column) {
        return profile.firstLines != null && !profile.firstLines.holds(column);
    }

    public static void guess(TableProfile profile, Profiler profiler) {
        for (Column order : profile.columns) {
            List<Column> marks = profile.columns.stream()
                    .filter(column -> column.filled() == order.distinct() && order.distinct() < profile.rows)
                    .toList();
            // A debit and a credit are each on one line of two as well, but not on the same one.
            if (order.filled() == profile.rows && order.kind() != Column.Kind.DECIMAL && marks.size() > 1) {
                Column mark = marks.stream()
                        .filter(column -> !column.isNumber())
                        .findFirst()
                        .orElse(marks.get(0));
                if (profiler.groups(profile, List.of(order), "COUNT(" + mark.sql() + ") <> 1") == 0
                        && accept(profile, order, mark, profiler)) {
                    return;
                }
            }
        }
    }

    private static boolean accept(TableProfile profile, Column order, Column mark, Profiler profiler) {
        List<Column> fields = profile.columns.stream()
                .filter(column -> column.filled() > 0 && column.filled() <= order.distinct())
                .filter(column ->
                        profiler.count(profile, column.sql() + " IS NOT NULL AND " + mark.sql() + " IS NULL") == 0)
                .toList();
        if (fields.size() < 2) {
            return false;
        }
        profile.firstLines = new FirstLines(order, mark, fields);
        String thing = order.isIdentifier() && !Naming.thing(order.name()).isEmpty()
                ? Naming.thing(order.name())
                : profile.noun;
        profile.entities.put(thing, new Guess<>(order, "Its lines share it, and one of them has its own fields."));
        profile.notes.add("Only the first line of each " + thing + " has "
                + Prose.list(fields.stream().map(Column::name).toList(), "and")
                + ". A metric on the lines takes them from there.");
        return true;
    }
}
