package dev.tieout.documents.sheet;

import java.util.Locale;
import java.util.regex.Pattern;

/** What a workbook's number format says that a number is. */
enum NumberStyle {
    NUMBER,
    /** Padded with zeros, as account codes and postcodes are. */
    CODE,
    DATE,
    DATE_AND_TIME,
    TIME;

    private static final Pattern ELAPSED = Pattern.compile("(?i)\\[(h+|m+|s+)]");
    private static final Pattern DECORATION = Pattern.compile("(?i)\"[^\"]*\"|[\\\\_*].|\\[[^]]*]|general|am/pm");

    static NumberStyle of(int id, String format) {
        // These built-in formats are dates in East Asian locales, and a file does not spell them out.
        if (format.isEmpty() && ((id >= 27 && id <= 36) || (id >= 50 && id <= 58))) {
            return id == 32 || id == 33 ? TIME : DATE;
        }
        if (format.matches("0{2,}")) {
            return CODE;
        }
        if (ELAPSED.matcher(format).find()) {
            return NUMBER;
        }
        String letters = DECORATION.matcher(format).replaceAll("").toLowerCase(Locale.ROOT);
        if (letters.matches("(?s).*[#?].*|[^s]*0.*")) {
            return NUMBER;
        }
        boolean time = letters.contains("h") || letters.contains("s");
        boolean date = letters.contains("y") || letters.contains("d") || (letters.contains("m") && !time);
        if (date) {
            return time ? DATE_AND_TIME : DATE;
        }
        return time ? TIME : NUMBER;
    }
}
