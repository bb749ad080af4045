package dev.tieout.documents.sheet;

import java.text.DateFormatSymbols;
import java.time.Month;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A month as it was written: {@code Jan 2026}, {@code Jan-26}, {@code 2026-01}, {@code 01/2026}.
 *
 * @param year below 100 if it was written with two digits
 */
public record WrittenMonth(int year, int month) {
    private static final int LONGEST = 16;
    private static final String YEAR = "(?<year>(?:19|20)\\d\\d)";
    private static final String NAME = "(?<month>\\p{L}{3,10})\\.?";
    private static final List<Pattern> FORMS = List.of(
            Pattern.compile(NAME + ",?[-/ ]?" + YEAR),
            Pattern.compile(NAME + "(?:-| ?['’])(?<year>\\d\\d)"),
            Pattern.compile(YEAR + "[-/ ]" + NAME),
            Pattern.compile(YEAR + "(?:[-/]|[- ]?M)(?<month>\\d\\d)"),
            Pattern.compile("(?<month>\\d\\d?)[-/]" + YEAR));

    /** Loaded only when a word is no English month, because reading the locales takes time. */
    private static final class OtherLanguages {
        static final Map<String, Integer> MONTHS = new HashMap<>(Map.of("mrz", 3, "mär", 3));

        static {
            for (String language : List.of("de", "fr", "es", "it", "nl", "pt")) {
                DateFormatSymbols symbols = DateFormatSymbols.getInstance(Locale.forLanguageTag(language));
                for (String[] names : List.of(symbols.getMonths(), symbols.getShortMonths())) {
                    for (int month = 1; month <= 12; month++) {
                        MONTHS.putIfAbsent(names[month - 1].replace(".", "").toLowerCase(Locale.ROOT), month);
                    }
                }
            }
        }
    }

    /** The month, or null if the text is none. */
    public static @Nullable WrittenMonth parse(String text) {
        for (int form = 0; form < FORMS.size() && text.length() <= LONGEST; form++) {
            Matcher parts = FORMS.get(form).matcher(text);
            if (parts.matches()) {
                String written = parts.group("month");
                int month = Character.isDigit(written.charAt(0)) ? Integer.parseInt(written) : named(written);
                return month < 1 || month > 12 ? null : new WrittenMonth(Integer.parseInt(parts.group("year")), month);
            }
        }
        return null;
    }

    /** The number of the month with this name, whole or cut short, or 0. */
    public static int named(String name) {
        int english = inEnglish(name);
        return english > 0 ? english : OtherLanguages.MONTHS.getOrDefault(name.toLowerCase(Locale.ROOT), 0);
    }

    static int inEnglish(String name) {
        for (Month month : Month.values()) {
            if (name.length() >= 3 && month.name().startsWith(name.toUpperCase(Locale.ROOT))) {
                return month.getValue();
            }
        }
        return 0;
    }

    /** The year in full, where a year of two digits is among the hundred that start with this one. */
    public int fullYear(int yearsFrom) {
        return year >= 100 ? year : yearsFrom + Math.floorMod(year - yearsFrom, 100);
    }
}
