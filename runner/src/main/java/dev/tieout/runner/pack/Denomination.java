package dev.tieout.runner.pack;

import dev.tieout.registry.Metric;
import java.util.Currency;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What a heading, a unit column or a cell's format says of a figure, as "Value (€000)" does.
 *
 * @param currency as it was written; empty if none was
 * @param power 3 for thousands, and so on
 */
record Denomination(String currency, int power) {
    static final Denomination NONE = new Denomination("", 0);

    private static final Pattern CURRENCY = Pattern.compile("[A-Z]{0,2}\\p{Sc}|(?i)(?<!\\p{L})[a-z]{3}(?![a-jln-z])");
    private static final Pattern SCALE = Pattern.compile(
            "(?i)(?<![\\p{L}\\d])(?:(000s?|k|thousands?)|(m|mm|mn|millions?)|(b|bn|billions?))(?![\\p{L}\\d])");

    static Denomination in(String text) {
        String currency = CURRENCY.matcher(text)
                .results()
                .map(found -> found.group().toUpperCase(Locale.ROOT))
                .filter(found -> !found.matches("[A-Z]{3}") || isMoney(found))
                .reduce((first, second) -> second.length() > first.length() ? second : first)
                .orElse("");
        Matcher scale = SCALE.matcher(text.replaceFirst("(?i)" + Pattern.quote(currency), " "));
        int power = scale.find() ? (scale.group(1) != null ? 3 : scale.group(2) != null ? 6 : 9) : 0;
        return new Denomination(currency, power);
    }

    /** A column headed "$000" may also hold counts and percentages, of which that says nothing. */
    boolean covers(Metric metric) {
        return currency.isEmpty()
                ? !"percent".equals(metric.unit())
                : metric.unit() == null || metric.currency().isPresent();
    }

    /** ALL, TOP and the like are codes too, but in a heading they are words. */
    private static boolean isMoney(String code) {
        return !List.of("ALL", "TOP", "TRY", "PEN", "CUP", "MAD", "BOB").contains(code)
                && Currency.getAvailableCurrencies().stream()
                        .anyMatch(known -> known.getCurrencyCode().equals(code));
    }
}
