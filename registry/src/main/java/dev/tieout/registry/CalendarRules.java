package dev.tieout.registry;

import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.Month;
import java.time.ZoneId;
import java.time.ZoneOffset;
import org.jspecify.annotations.Nullable;

/**
 * The registry's {@code calendar} section.
 *
 * @param closedThrough the last day of the closed books; a later period is provisional
 */
public record CalendarRules(
        Month fiscalYearStarts,
        boolean fiscalYearNamedByEnd,
        DayOfWeek weekStarts,
        ZoneId timezone,
        @Nullable LocalDate closedThrough) {

    /** The rules of a registry with no {@code calendar} section. */
    public static CalendarRules standard() {
        return new CalendarRules(Month.JANUARY, true, DayOfWeek.MONDAY, ZoneOffset.UTC, null);
    }
}
