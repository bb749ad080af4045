package dev.tieout.documents.internal.words;

import dev.tieout.documents.sheet.DecimalMark;
import dev.tieout.registry.Registry;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * How a document writes its numbers. "R725" is an amount where the books are in rand, and elsewhere a code.
 *
 * @param letters finds the letters that stand for a currency before a number
 */
public record Notation(DecimalMark mark, Pattern letters) {
    static final String SIGN = "¤";

    /** No code is written so. */
    private static final String AMOUNT =
            "\\d{1,3},\\d{3}(?!\\d)|(?:\\d+\\.\\d+ ?|\\d{2,})(?:[km]|bn| ?[mb]illion| ?lakhs?| ?crores?)\\b";

    /** Periods, as "P4", "Q126" and "R12M" are, and a year after a heading's currency. */
    private static final String PERIOD = "(?:(?:[PQM] ?(?:0?\\d|1[0-3])|Q[1-4]\\d\\d|R12(?!$(?<=^...))|R\\d+M)\\b"
            + "(?![.,]\\d| \\d{3}\\b| ?[mb]illion| per |/\\p{L})|\\S+ 20\\d\\d\\b)";

    public static Notation of(DecimalMark mark, Registry registry) {
        String own = registry.metrics().stream()
                .flatMap(metric -> Units.currencyOf(metric).stream())
                .distinct()
                .map(currency -> "|" + Currencies.lettersOf(currency))
                .collect(Collectors.joining());
        return new Notation(
                mark,
                Pattern.compile("(?<![\\p{L}\\d])(?:(?:Rs|Rp|[KUT][Ss]h|kr|zł|Kč)(?=\\d\\d)|(?:" + Currencies.LETTERS
                        + ")(?=" + AMOUNT + ")|(?!" + PERIOD + "|" + Currencies.PLAIN + "|Rs\\.? )(?:(?!)" + own
                        + ")(?= ?\\d|[-(]\\d[\\d., ]{2}))"));
    }

    /** The text at the same length, with a currency sign for each such letter. */
    String withSigns(String text) {
        return letters.matcher(text)
                .replaceAll(found -> SIGN.repeat(found.group().length()));
    }
}
