package dev.tieout.documents.sheet;

import java.time.LocalDate;
import java.time.LocalTime;
import java.time.Month;
import java.time.Year;
import java.time.format.DateTimeFormatter;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A date as it was written, perhaps with a time. Which day it is may depend on the order of its parts. */
public final class WrittenDate {
    private static final int SHORTEST = 6;
    private static final int LONGEST = 64;
    private static final long MILLISECONDS_A_DAY = 86_400_000;
    private static final int LAST_SERIAL = 2_957_003;
    private static final int ISO_DAY = 10;
    private static final String ISO_HIGHEST = "9999-99-99 29:59:59";
    private static final String MIDNIGHT = "00:00:00";
    private static final String TIME = "(?:(?:T|,? +|:| at )(?<hour>\\d\\d?):(?<minute>[0-5]\\d)"
            + "(?::(?<second>[0-5]\\d)(?:[.,](?<fraction>\\d{1,9}))?)? ?(?:(?<half>[ap])\\.?m\\.?)?"
            + " ?(?<zone>Z|UTC|GMT|[-+][01]\\d(?::?[0-5]\\d)?)?)?";
    private static final String WEEKDAY = "(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\\.?,? +)?";
    private static final Pattern NUMERIC = Pattern.compile(
            "(?<a>\\d{4}|\\d\\d?)(?<gap>[-/.]) ?(?<b>\\d\\d?)\\k<gap> ?(?<c>\\d{4}|\\d\\d?)" + TIME,
            Pattern.CASE_INSENSITIVE);
    private static final Pattern NAME_BETWEEN = Pattern.compile(
            WEEKDAY + "(?<a>\\d{4}|\\d\\d?)(?:st|nd|rd|th|\\.)?[-/ ]?(?<b>[a-z]{3,9})[.,]?[-/ ]?(?<c>\\d{4}|\\d\\d)"
                    + TIME,
            Pattern.CASE_INSENSITIVE);
    private static final Pattern NAME_FIRST = Pattern.compile(
            WEEKDAY + "(?<b>[a-z]{3,9})\\.?[-/ ]+(?<a>\\d\\d?)(?:st|nd|rd|th)?(?:, *|[-/ ])(?<c>\\d{4}|\\d\\d)" + TIME,
            Pattern.CASE_INSENSITIVE);

    private enum Layout {
        YEAR_MONTH_DAY,
        DAY_MONTH_YEAR,
        /** The month has a name, and the year has two digits. */
        MONTH_BETWEEN,
        OPEN
    }

    private final int first;
    private final int second;
    private final int third;
    private final Layout layout;
    private final boolean shortYear;
    private final String time;

    private WrittenDate(int first, int second, int third, Layout layout, boolean shortYear, String time) {
        this.first = first;
        this.second = second;
        this.third = third;
        this.layout = layout;
        this.shortYear = shortYear;
        this.time = time;
    }

    /** The date, or null if the text has no date's form. It may still be no real day, as 30 February is not. */
    public static @Nullable WrittenDate parse(String text) {
        if (text.length() < SHORTEST || text.length() > LONGEST) {
            return null;
        }
        return isPlainIso(text) ? ofPlainIso(text) : ofPatterns(text);
    }

    /** Most dates of most large files have this form, and the patterns would take a good part of the time to read it. */
    private static boolean isPlainIso(String text) {
        if (text.length() != ISO_DAY && text.length() != ISO_HIGHEST.length()) {
            return false;
        }
        for (int index = 0; index < text.length(); index++) {
            char highest = ISO_HIGHEST.charAt(index);
            char found = text.charAt(index);
            if ((highest >= '0' && highest <= '9') ? found < '0' || found > highest : found != highest) {
                return false;
            }
        }
        return text.length() == ISO_DAY || Integer.parseInt(text, 11, 13, 10) < 24;
    }

    private static WrittenDate ofPlainIso(String text) {
        return new WrittenDate(
                Integer.parseInt(text, 0, 4, 10),
                Integer.parseInt(text, 5, 7, 10),
                Integer.parseInt(text, 8, 10, 10),
                Layout.YEAR_MONTH_DAY,
                false,
                text.substring(Math.min(text.length(), ISO_DAY + 1)));
    }

    private static @Nullable WrittenDate ofPatterns(String text) {
        Matcher parts = NUMERIC.matcher(text);
        if (parts.matches()) {
            return of(parts, Integer.parseInt(parts.group("b")), Layout.OPEN);
        }
        parts = NAME_BETWEEN.matcher(text);
        if (parts.matches()) {
            return of(parts, WrittenMonth.inEnglish(parts.group("b")), Layout.MONTH_BETWEEN);
        }
        parts = NAME_FIRST.matcher(text);
        return parts.matches() ? of(parts, WrittenMonth.inEnglish(parts.group("b")), Layout.DAY_MONTH_YEAR) : null;
    }

    /** The date that a spreadsheet counts as this many days, or null if there is none. */
    public static @Nullable WrittenDate ofSerial(double days, boolean from1904) {
        if (!(days >= 1 && days <= LAST_SERIAL)) {
            return null;
        }
        long milliseconds = Math.round(days * MILLISECONDS_A_DAY);
        // Spreadsheets count a 29 February 1900, which never was.
        LocalDate origin = from1904 ? LocalDate.of(1904, 1, 1) : LocalDate.of(1899, 12, days < 61 ? 31 : 30);
        LocalDate day = origin.plusDays(milliseconds / MILLISECONDS_A_DAY);
        String time = milliseconds % MILLISECONDS_A_DAY == 0 ? "" : clock(days);
        return new WrittenDate(
                day.getYear(), day.getMonthValue(), day.getDayOfMonth(), Layout.YEAR_MONTH_DAY, false, time);
    }

    /** The time of day in a spreadsheet's count of days. */
    static String clock(double days) {
        long milliseconds = Math.round(days * MILLISECONDS_A_DAY) % MILLISECONDS_A_DAY;
        return DateTimeFormatter.ISO_LOCAL_TIME.format(LocalTime.ofNanoOfDay(milliseconds * 1_000_000));
    }

    /** Whether a time other than a plain midnight was written. */
    public boolean hasTime() {
        return !time.isEmpty() && !time.equals(MIDNIGHT);
    }

    public boolean hasZone() {
        return time.endsWith("Z") || time.indexOf('+') >= 0 || time.indexOf('-') >= 0;
    }

    /** Whether the date is the same day under every order. */
    public boolean showsItsOrder() {
        return layout == Layout.YEAR_MONTH_DAY || layout == Layout.DAY_MONTH_YEAR;
    }

    public boolean hasTwoDigitYear() {
        return shortYear;
    }

    /**
     * The day under this order, or null if there is no such day. A date that shows its own order ignores it.
     *
     * @param yearsFrom the first of the hundred years that a two-digit year can be
     */
    public @Nullable LocalDate day(DateOrder order, int yearsFrom) {
        boolean asOrdered = order == DateOrder.YEAR_FIRST && !showsItsOrder();
        boolean yearFirst = asOrdered || layout == Layout.YEAR_MONTH_DAY;
        boolean monthFirst = layout == Layout.OPEN && order == DateOrder.MONTH_FIRST;
        int written = yearFirst ? first : third;
        int year = shortYear ? yearsFrom + Math.floorMod(written - yearsFrom, 100) : written;
        int month = monthFirst ? first : second;
        int day = monthFirst ? second : (yearFirst ? third : first);
        boolean real =
                month >= 1 && month <= 12 && day >= 1 && day <= Month.of(month).length(Year.isLeap(year));
        return real && (shortYear || !asOrdered) ? LocalDate.of(year, month, day) : null;
    }

    /** Such as {@code 2024-01-31} or {@code 2024-01-31 08:26:00}, or null if there is no such day. */
    public @Nullable String iso(DateOrder order, int yearsFrom, boolean withTime) {
        LocalDate day = day(order, yearsFrom);
        if (day == null) {
            return null;
        }
        return withTime ? day + " " + (time.isEmpty() ? MIDNIGHT : time) : day.toString();
    }

    private static @Nullable WrittenDate of(Matcher parts, int middle, Layout form) {
        String first = parts.group("a");
        String third = parts.group("c");
        String time = time(parts);
        boolean yearFirst = first.length() == 4;
        if (time == null || middle == 0 || (yearFirst ? third.length() == 4 : third.length() == 1)) {
            return null;
        }
        boolean shortYear = !yearFirst && third.length() == 2;
        Layout layout = form;
        if (yearFirst) {
            layout = Layout.YEAR_MONTH_DAY;
        } else if (form == Layout.MONTH_BETWEEN && (!shortYear || first.length() == 1)) {
            layout = Layout.DAY_MONTH_YEAR;
        }
        return new WrittenDate(Integer.parseInt(first), middle, Integer.parseInt(third), layout, shortYear, time);
    }

    private static @Nullable String time(Matcher parts) {
        if (parts.group("hour") == null) {
            return "";
        }
        int hour = Integer.parseInt(parts.group("hour"));
        String half = parts.group("half");
        if (hour > (half == null ? 23 : 12)) {
            return null;
        }
        hour = half == null ? hour : hour % 12 + (half.equalsIgnoreCase("p") ? 12 : 0);
        String fraction =
                parts.group("fraction") == null ? "" : ("." + parts.group("fraction")).replaceFirst("\\.?0*$", "");
        return (hour < 10 ? "0" : "") + hour + ":" + parts.group("minute") + ":"
                + Objects.requireNonNullElse(parts.group("second"), "00") + fraction + zone(parts.group("zone"));
    }

    private static String zone(@Nullable String written) {
        if (written == null) {
            return "";
        }
        if (Character.isLetter(written.charAt(0))) {
            return "Z";
        }
        String digits = written.replace(":", "") + "00";
        return digits.startsWith("0000", 1) ? "Z" : digits.substring(0, 3) + ":" + digits.substring(3, 5);
    }
}
