package dev.tieout.internal.draft;

import dev.tieout.internal.sql.facts.Timeline;
import dev.tieout.text.Prose;
import dev.tieout.text.Words;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds calendars, and the column that puts each event in a period. A customer's or a product's dates do not. */
final class Times {
    private static final int FEWEST_CALENDAR_DAYS = 28;

    private Times() {}

    static void guess(List<Sketch> all) {
        all.forEach(Times::calendar);
        all.forEach(sketch -> time(sketch, all, false));
        // A due date or a start date will do only where nothing better dates the rows.
        all.stream().filter(sketch -> sketch.pathToDate().isEmpty()).forEach(sketch -> time(sketch, all, true));
        all.forEach(Times::note);
    }

    private static void calendar(Sketch sketch) {
        if (sketch.time == null
                && sketch.rows >= FEWEST_CALENDAR_DAYS
                && Hint.CALENDAR.fits(sketch.noun)
                && sketch.amounts().isEmpty()) {
            sketch.calendar = dates(sketch)
                    .filter(column -> sketch.isUnique(column) && daysSpanned(column) == sketch.rows)
                    .findFirst()
                    .map(column -> new Guess<>(column, "One row for each day " + span(column) + "."))
                    .orElse(null);
        }
    }

    private static void time(Sketch sketch, List<Sketch> all, boolean anyEvent) {
        boolean referenced = all.stream().anyMatch(other -> !other.equals(sketch) && other.pointsAt(sketch));
        boolean events =
                !Hint.MASTER_DATA.fits(sketch.name().substring(sketch.name().lastIndexOf('.') + 1))
                        && (!referenced
                                || Hint.EVENT.fits(sketch.noun)
                                || !sketch.amounts().isEmpty()
                                || dates(sketch).anyMatch(column -> namesTheEvent(sketch, column)));
        if (sketch.time != null || sketch.calendar != null || !events) {
            return;
        }
        sketch.time = dates(sketch)
                .filter(column -> !Hint.NOT_AN_EVENT.fits(column.name()) && !Hint.SENSITIVE.fits(column.name()))
                .filter(column -> anyEvent || !Hint.LATER_EVENT.fits(column.name()))
                .min(Comparator.comparing((Column column) -> !namesTheEvent(sketch, column))
                        .thenComparing(column -> -column.filled()))
                .map(column -> new Guess<>(column, evidence(sketch, column)))
                .orElse(null);
    }

    private static boolean namesTheEvent(Sketch sketch, Column column) {
        return Hint.BOOKING.fits(column.name())
                || !Collections.disjoint(
                        Words.ofName(column.name()).stems(),
                        Words.ofName(sketch.noun).stems());
    }

    private static String evidence(Sketch sketch, Column column) {
        List<String> others = dates(sketch)
                .filter(other -> !other.equals(column))
                .map(Column::name)
                .toList();
        return "Dates " + span(column) + "."
                + (column.filled() == sketch.rows
                        ? ""
                        : " Empty on " + Prose.count(sketch.rows - column.filled(), "row") + ", which no period holds.")
                + (others.isEmpty() ? "" : " Chosen over " + String.join(", ", others) + ".");
    }

    private static void note(Sketch sketch) {
        if (sketch.calendar != null || sketch.pathToDate().isPresent()) {
            return;
        }
        List<String> dates = dates(sketch).map(Column::name).toList();
        if (!dates.isEmpty()) {
            sketch.notes.add("No time: " + String.join(", ", dates) + " did not look like the date of an event.");
        }
        sketch.columns.stream()
                .filter(column -> column.kind() != Column.Kind.DATE && column.filled() > 0)
                .filter(column -> Words.ofName(column.name()).stems().contains("date"))
                .forEach(column -> sketch.notes.add(
                        column.name() + " is named like a date, but not all of it is written as YYYY-MM-DD."));
    }

    private static Stream<Column> dates(Sketch sketch) {
        return sketch.columns.stream().filter(column -> column.kind() == Column.Kind.DATE);
    }

    private static long daysSpanned(Column column) {
        return Timeline.date(day(column.least()))
                .flatMap(first ->
                        Timeline.date(day(column.most())).map(last -> last.toEpochDay() - first.toEpochDay() + 1))
                .orElse(0L);
    }

    private static String span(Column column) {
        return "from " + day(column.least()) + " to " + day(column.most());
    }

    private static String day(@Nullable Object moment) {
        return String.valueOf(moment).substring(0, "YYYY-MM-DD".length());
    }
}
