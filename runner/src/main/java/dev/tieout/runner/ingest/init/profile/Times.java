package dev.tieout.runner.ingest.init.profile;

import dev.tieout.text.Prose;
import dev.tieout.text.Words;
import java.time.LocalDate;
import java.time.format.DateTimeParseException;
import java.time.temporal.ChronoUnit;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds calendars, and the column that puts each event in a period. A customer's or a product's dates do not. */
public final class Times {
    private static final int FEWEST_CALENDAR_DAYS = 28;

    private Times() {}

    public static void guess(List<TableProfile> all) {
        all.forEach(Times::calendar);
        all.forEach(profile -> time(profile, all, false));
        // A due date or a start date will do only where nothing better dates the rows.
        all.stream().filter(profile -> profile.pathToDate().isEmpty()).forEach(profile -> time(profile, all, true));
        all.forEach(Times::note);
    }

    private static void calendar(TableProfile profile) {
        if (profile.time == null
                && profile.rows >= FEWEST_CALENDAR_DAYS
                && Hint.CALENDAR.fits(profile.noun)
                && profile.amounts().isEmpty()) {
            profile.calendar = dates(profile)
                    .filter(column -> profile.isUnique(column) && daysSpanned(column) == profile.rows)
                    .findFirst()
                    .map(column -> new Guess<>(column, "One row for each day " + span(column) + "."))
                    .orElse(null);
        }
    }

    private static void time(TableProfile profile, List<TableProfile> all, boolean anyEvent) {
        boolean referenced = all.stream().anyMatch(other -> !other.equals(profile) && other.pointsAt(profile));
        boolean events =
                !Hint.MASTER_DATA.fits(profile.name().substring(profile.name().lastIndexOf('.') + 1))
                        && (!referenced
                                || Hint.EVENT.fits(profile.noun)
                                || !profile.amounts().isEmpty()
                                || dates(profile).anyMatch(column -> namesTheEvent(profile, column)));
        if (profile.time != null || profile.calendar != null || profile.valid != null || !events) {
            return;
        }
        profile.time = dates(profile)
                .filter(column -> !Hint.NOT_AN_EVENT.fits(column.name()) && !Hint.SENSITIVE.fits(column.name()))
                .filter(column -> !Hint.VOID_DATE.fits(column.name()))
                .filter(column -> anyEvent || !Hint.LATER_EVENT.fits(column.name()))
                .min(Comparator.comparing((Column column) -> !namesTheEvent(profile, column))
                        .thenComparing(column -> -column.filled()))
                .map(column -> new Guess<>(column, evidence(profile, column)))
                .orElse(null);
        if (profile.time != null) {
            doubt(profile, profile.time.value());
        }
    }

    private static void doubt(TableProfile profile, Column time) {
        List<String> rivals = dates(profile)
                .filter(other -> !other.equals(time)
                        && !Hint.NOT_AN_EVENT.fits(other.name())
                        && !Hint.VOID_DATE.fits(other.name())
                        && !Hint.LATER_EVENT.fits(other.name()))
                .map(Column::name)
                .toList();
        if (!rivals.isEmpty()) {
            profile.doubts.add("Rows are dated by " + time.name() + ", and not by " + Prose.list(rivals, "or") + ".");
        }
        if (time.filled() < profile.rows && !(profile.firstLines != null && profile.firstLines.holds(time))) {
            profile.doubts.add(time.name() + " is empty on " + Prose.count(profile.rows - time.filled(), "row")
                    + ", which no period holds.");
        }
    }

    private static boolean namesTheEvent(TableProfile profile, Column column) {
        return Hint.BOOKING.fits(column.name())
                || !Collections.disjoint(
                        Words.ofName(column.name()).stems(),
                        Words.ofName(profile.noun).stems());
    }

    private static String evidence(TableProfile profile, Column column) {
        List<String> others = dates(profile)
                .filter(other -> !other.equals(column))
                .map(Column::name)
                .toList();
        return "Dates " + span(column) + "."
                + (column.filled() == profile.rows
                        ? ""
                        : " Empty on " + Prose.count(profile.rows - column.filled(), "row")
                                + ", which no period holds.")
                + (others.isEmpty() ? "" : " Chosen over " + String.join(", ", others) + ".");
    }

    private static void note(TableProfile profile) {
        if (profile.calendar != null || profile.pathToDate().isPresent()) {
            return;
        }
        List<String> dates = dates(profile).map(Column::name).toList();
        if (!dates.isEmpty()) {
            profile.notes.add("No time: " + String.join(", ", dates) + " did not look like the date of an event.");
        }
        profile.columns.stream()
                .filter(column -> column.kind() != Column.Kind.DATE && column.filled() > 0)
                .filter(column -> Words.ofName(column.name()).stems().contains("date"))
                .forEach(column -> profile.notes.add(
                        column.name() + " is named like a date, but not all of it is written as YYYY-MM-DD."));
    }

    private static Stream<Column> dates(TableProfile profile) {
        return profile.columns.stream().filter(column -> column.kind() == Column.Kind.DATE);
    }

    private static long daysSpanned(Column column) {
        try {
            return ChronoUnit.DAYS.between(LocalDate.parse(day(column.least())), LocalDate.parse(day(column.most())))
                    + 1;
        } catch (DateTimeParseException noSuchDay) {
            return 0;
        }
    }

    private static String span(Column column) {
        return "from " + day(column.least()) + " to " + day(column.most());
    }

    private static String day(@Nullable Object moment) {
        return String.valueOf(moment).substring(0, "YYYY-MM-DD".length());
    }
}
