package dev.tieout.documents.internal.words;

import dev.tieout.registry.Metric;
import java.util.Currency;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * What a heading such as "$000s" says of the figures under it.
 *
 * @param currency as it was written; empty if none was
 * @param power 3 for thousands, and so on
 */
public record Units(String currency, int power) {
    public static final Units NONE = new Units("", 0);

    /** Of whichever country. */
    private static final String RUPEES = "₨";

    private static final Pattern CURRENCY = Pattern.compile("[A-Z]{0,2}\\p{Sc}|(?i)(?<!\\p{L})[a-z]{3}(?![a-jln-z])");
    private static final Pattern SCALE = Pattern.compile(
            "(?i)(?<![\\p{L}\\d])(?:(000s?|k|thousands?)|(m|mm|mn|millions?)|(b|bn|billions?)|(lakhs?|lacs?)|(crores?|crs?))(?![\\p{L}\\d])");
    private static final List<Integer> POWERS = List.of(3, 6, 9, 5, 7);

    public static Units in(String written) {
        String text =
                written.replaceFirst("\\bT(?=EUR|CHF|USD|€)", "k ").replaceFirst("(?i)\\b(?:rs\\b\\.?|rupees)", RUPEES);
        String currency = CURRENCY.matcher(text)
                .results()
                .map(found -> found.group().toUpperCase(Locale.ROOT))
                .filter(found -> !found.matches("[A-Z]{3}") || isMoney(found))
                .reduce((first, second) -> second.length() > first.length() ? second : first)
                .orElse("");
        Matcher scale =
                SCALE.matcher(currency.isEmpty() ? text : text.replaceFirst("(?i)" + Pattern.quote(currency), " "));
        int power = scale.find()
                ? IntStream.range(0, POWERS.size())
                        .filter(group -> scale.group(group + 1) != null)
                        .map(POWERS::get)
                        .sum()
                : 0;
        return new Units(currency, power);
    }

    /** A column headed "$000" may also hold counts and percentages, of which that says nothing. */
    public boolean covers(Metric metric) {
        return currency.isEmpty()
                ? !"percent".equals(metric.unit())
                : metric.unit() == null || metric.currency().isPresent();
    }

    /** Whether a figure with this currency or sign of percent can be the metric's. */
    public static boolean fits(String unit, Metric metric) {
        return unit.isEmpty()
                || metric.unit() == null
                || (unit.equals("%") && metric.unit().equals("percent"))
                || metric.currency()
                        .filter(currency -> unit.equals(currency.getCurrencyCode())
                                || (unit.matches(RUPEES + "|Rs\\.?")
                                        && currency.getDisplayName(Locale.US).endsWith("Rupee"))
                                || unit.equals(currency.getSymbol(Locale.US))
                                || Stream.of(Locale.getAvailableLocales())
                                        .anyMatch(locale ->
                                                currency.getSymbol(locale).equals(unit)))
                        .isPresent();
    }

    /** ALL, TOP and the like are codes too, but in a heading they are words. */
    private static boolean isMoney(String code) {
        return !List.of("ALL", "TOP", "TRY", "PEN", "CUP", "MAD", "BOB").contains(code)
                && Currency.getAvailableCurrencies().stream()
                        .anyMatch(known -> known.getCurrencyCode().equals(code));
    }
}
