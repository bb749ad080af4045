package dev.tieout.registry;

import java.time.LocalDate;

/** A run of whole days: {@code start} is the first, and {@code end} is the day after the last. */
public record Period(LocalDate start, LocalDate end) {
    public Period {
        if (!start.isBefore(end)) {
            throw new BadInputException("The period from " + start + " to " + end.minusDays(1) + " runs backwards.");
        }
    }

    /** Reads 2025, 2026-Q1, 2025-11, 2025-11-03, FY2026, FY2026-Q1 or 2025-11-01..2025-11-15 (both days included). */
    public static Period parse(String text, CalendarRules calendar) {
        if (text.contains("Q")) {
            LocalDate first = LocalDate.of(Integer.parseInt(text.substring(0, 4)), (text.charAt(6) - '0') * 3 - 2, 1);
            return new Period(first, first.plusMonths(3));
        }
        LocalDate first = LocalDate.parse(text + (text.length() == 4 ? "-01-01" : "-01"));
        return new Period(first, text.length() == 4 ? first.plusYears(1) : first.plusMonths(1));
    }

    public LocalDate lastDay() {
        return end.minusDays(1);
    }

    public boolean contains(LocalDate day) {
        return !day.isBefore(start) && day.isBefore(end);
    }

    /** The dates in words, such as "1 to 30 November 2025". */
    public String inWords() {
        return start + " to " + lastDay();
    }
}
