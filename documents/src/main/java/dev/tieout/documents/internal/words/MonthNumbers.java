package dev.tieout.documents.internal.words;

import java.time.Month;
import java.time.format.TextStyle;
import java.util.Locale;
import java.util.regex.Pattern;

/** Months that are written as numbers, as in "1-9/2026" and "YTD 09/26". */
final class MonthNumbers {
    private static final String MONTH = "(0?[1-9]|1[0-2])";
    private static final String START = "(?<![\\p{L}\\d./-])";
    private static final String END = "(?![./-]?\\d)";

    /** Two months and their year. */
    static final String RANGE = MONTH + "\\.? ?[-–] ?" + MONTH + "(?:[./ ] ?20|/)([1-3]\\d)" + END;

    private static final Pattern YEAR_FIRST = Pattern.compile(START + "(20\\d\\d)[/ ](\\d\\d?[-–]\\d\\d?)" + END);
    private static final Pattern SEVERAL = Pattern.compile(START + RANGE);

    /** Alone, "09/26" may be a day. So may "YTD 09/30". */
    private static final Pattern SHORT_YEAR = Pattern.compile(
            "(?i)(?<=(?:[YQM]TD|LTM) )" + MONTH + "[./](2\\d)" + END + "|^" + MONTH + "[./](2\\d)(?= [YQM]TD)");

    private static final Pattern ONE =
            Pattern.compile("(?:(?<![\\p{L}\\d./-])|(?<=20\\d\\d-))" + MONTH + "[./](20[1-3]\\d)" + END);

    /** Before any other word, "202601" may be an account's number. */
    private static final Pattern RUN_TOGETHER = Pattern.compile(
            "(?i)(?<=^|(?:period|month|YTD):? )(20[1-3]\\d)\\.?(0[1-9]|1[0-2])(?=$| (?:act|bud|plan|forecast|ytd))");

    private static final Pattern DAYS =
            Pattern.compile(START + "0?1\\." + MONTH + "\\. ?[-–] ?(\\d\\d\\.\\d\\d?\\.(20\\d\\d))");

    private MonthNumbers() {}

    static String named(String label) {
        String text = DAYS.matcher(label)
                .replaceAll(found -> "1 " + name(found.group(1)) + " " + found.group(3) + " to " + found.group(2));
        text = RUN_TOGETHER.matcher(text).replaceAll("$2/$1");
        text = SEVERAL.matcher(YEAR_FIRST.matcher(text).replaceAll("$2/$1"))
                .replaceAll(found -> name(found.group(1)) + " to " + name(found.group(2)) + " 20" + found.group(3));
        return ONE.matcher(SHORT_YEAR.matcher(text).replaceAll("$1$3/20$2$4"))
                .replaceAll(found -> name(found.group(1)) + " " + found.group(2));
    }

    private static String name(String number) {
        return Month.of(Integer.parseInt(number)).getDisplayName(TextStyle.FULL, Locale.ENGLISH);
    }
}
