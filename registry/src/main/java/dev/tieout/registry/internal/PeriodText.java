package dev.tieout.registry.internal;

import dev.tieout.registry.BadInputException;
import dev.tieout.registry.CalendarRules;
import dev.tieout.registry.Period;
import dev.tieout.registry.yaml.Mistakes;
import java.time.LocalDate;
import java.time.Month;
import java.time.YearMonth;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads periods as flags write them, and writes them as people do. */
public final class PeriodText {
    private static final Pattern MONTH_OR_DAY = Pattern.compile("(\\d{4})-(\\d{1,2})(?:-(\\d{1,2}))?");
    private static final Pattern YEAR_OR_PART = Pattern.compile(
            "(?:(?<year>\\d{4})|FY ?(?<fiscal>\\d{4}|\\d{2}))(?:[- ]?(?<part>[QHP])(?<number>\\d{1,2}))?");
    private static final int LAST_YEAR = 9998;

    private PeriodText() {}

    public static Period parse(String text, CalendarRules calendar) {
        String[] ends = text.split("\\.\\.", -1);
        if (ends.length > 2) {
            throw unreadable(text);
        }
        Period first = single(ends[0], calendar).orElseThrow(() -> unreadable(text));
        Period last = single(ends[ends.length - 1], calendar).orElseThrow(() -> unreadable(text));
        if (!first.start().isBefore(last.end())) {
            throw new BadInputException(
                    "The period " + Mistakes.quote(text) + " runs backwards. Put the earlier date first.");
        }
        return new Period(first.start(), last.end());
    }

    public static String inWords(LocalDate first, LocalDate last) {
        if (first.equals(last)) {
            return inWords(last);
        }
        String month = YearMonth.from(first).equals(YearMonth.from(last)) ? "" : " " + name(first.getMonth());
        String year = first.getYear() == last.getYear() ? "" : " " + first.getYear();
        return first.getDayOfMonth() + month + year + " to " + inWords(last);
    }

    static LocalDate day(String iso) {
        return parse(iso, CalendarRules.standard()).start();
    }

    private static Optional<Period> single(String typed, CalendarRules calendar) {
        String text = typed.strip().toUpperCase(Locale.ROOT);
        Matcher date = MONTH_OR_DAY.matcher(text);
        if (date.matches()) {
            return Optional.of(monthOrDay(date));
        }
        Matcher year = YEAR_OR_PART.matcher(text);
        return year.matches() ? Optional.of(yearOrPart(year, calendar)) : Optional.empty();
    }

    private static Period monthOrDay(Matcher date) {
        int number = Integer.parseInt(date.group(2));
        if (number < 1 || number > 12) {
            throw impossible(date, "months run from 01 to 12");
        }
        YearMonth month = YearMonth.of(year(date, date.group(1)), number);
        if (date.group(3) == null) {
            return CalendarRules.standard().months(month, 1);
        }
        int day = Integer.parseInt(date.group(3));
        if (!month.isValidDay(day)) {
            throw impossible(
                    date, name(month.getMonth()) + " " + month.getYear() + " has " + month.lengthOfMonth() + " days");
        }
        return new Period(month.atDay(day), month.atDay(day).plusDays(1));
    }

    private static Period yearOrPart(Matcher text, CalendarRules calendar) {
        String fiscal = text.group("fiscal");
        CalendarRules rules = fiscal == null ? CalendarRules.standard() : calendar;
        String digits = fiscal == null ? text.group("year") : fiscal;
        YearMonth first = rules.firstMonthOf(year(text, digits.length() == 2 ? "20" + digits : digits));
        String part = text.group("part");
        if (part == null) {
            return rules.months(first, 12);
        }
        if (part.equals("P") && fiscal == null) {
            throw unreadable(text.group());
        }
        int length = part.equals("P") ? 1 : part.equals("Q") ? 3 : 6;
        int number = Integer.parseInt(text.group("number"));
        if (number < 1 || number * length > 12) {
            String last = part + 12 / length;
            throw impossible(
                    text,
                    length == 6
                            ? "the halves are H1 and H2"
                            : (length == 3 ? "quarters" : "periods") + " run from " + part + "1 to " + last);
        }
        return rules.months(first.plusMonths((number - 1L) * length), length);
    }

    /** Dates are bound as text, which sorts rightly only while the day after the period has a four-digit year. */
    private static int year(Matcher text, String digits) {
        int year = Integer.parseInt(digits);
        if (year < 1 || year > LAST_YEAR) {
            throw impossible(text, "years run from 0001 to " + LAST_YEAR);
        }
        return year;
    }

    private static String inWords(LocalDate day) {
        return day.getDayOfMonth() + " " + name(day.getMonth()) + " " + day.getYear();
    }

    private static String name(Month month) {
        // Its display name would load the locale data, which slows every start.
        return month.name().charAt(0) + month.name().substring(1).toLowerCase(Locale.ROOT);
    }

    private static BadInputException impossible(Matcher text, String reason) {
        return new BadInputException("There is no " + text.group() + ": " + reason + ".");
    }

    private static BadInputException unreadable(String text) {
        return new BadInputException(Mistakes.quote(text) + " is not a period. Write it as 2025, 2025-H2, 2026-Q1,"
                + " 2025-11, 2025-11-03, FY2026, FY2026-Q1 or 2025-11-01..2025-11-15.");
    }
}
