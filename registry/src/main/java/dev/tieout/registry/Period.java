package dev.tieout.registry;

import dev.tieout.registry.internal.PeriodText;
import java.time.LocalDate;

/** A run of whole days: {@code start} is the first, and {@code end} is the day after the last. */
public record Period(LocalDate start, LocalDate end) {
    public Period {
        if (!start.isBefore(end)) {
            throw new BadInputException("The period from " + start + " to " + end.minusDays(1) + " runs backwards.");
        }
    }

    /**
     * Reads 2025, 2025-H2, 2026-Q1, 2025-11, 2025-11-03, FY2026, FY2026-Q1, FY2026-P03, or two of these joined by {@code ..} (both
     * included), in any case. Only the forms with FY follow the fiscal year.
     *
     * @throws BadInputException if the text is none of these, or the period is impossible or runs backwards
     */
    public static Period parse(String text, CalendarRules calendar) {
        return PeriodText.parse(text, calendar);
    }

    /** The day before the end. */
    public LocalDate lastDay() {
        return end.minusDays(1);
    }

    /** Whether the day is from the start, and before the end. */
    public boolean contains(LocalDate day) {
        return !day.isBefore(start) && day.isBefore(end);
    }

    /** The dates in words, such as "1 to 30 November 2025". */
    public String inWords() {
        return PeriodText.inWords(start, lastDay());
    }
}
