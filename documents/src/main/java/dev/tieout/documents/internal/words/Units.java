package dev.tieout.documents.internal.words;

import dev.tieout.registry.Metric;
import java.util.Currency;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * What a heading such as "$000s" says of the figures under it.
 *
 * @param currency as it was written; empty if none was
 * @param power 3 for thousands, and so on
 */
public record Units(String currency, int power) {
    public static final Units NONE = new Units("", 0);

    private static final String THOUSANDS = "['’]?000['’]?s?";
    private static final String SIZE = "(?:thousands?|millions?|billions?|(?:mio|mill|mln|mrd|tsd)\\.?)";
    private static final String SCALED = "(?:" + THOUSANDS + "|" + SIZE + "|bn|mm|mn|mil|[kmb])";

    /** A letter that is a currency only straight before its scale, as in "R'000" and "Rm". */
    private static final String LETTER = "(?-i:[RN](?= ?['’]000)|R(?=000|['’]?(?:m|bn)\\b| (?:million|thousand)))";

    private static final String BESIDE_SCALE = "(?:" + Currencies.ANY + "|" + LETTER + "|" + Currencies.NAMED + ")";

    /** A scale, a currency or both, for a pattern that ignores case. */
    static final String WRITTEN = "(?:(?:all )?(?:amounts?|figures|values) (?:are )?)?(?:(?:expressed|stated) (?=in ))?"
            + "(?:in )?(?:"
            // With no rupees before it, "Cr" is a credit.
            + "(?:₹|INR|Rs\\.?|rupees),? ?(?:in )?(?:lakhs?|lacs?|crores?|crs?|" + SCALED + ")"
            + "|Rs\\.?|rupees|lakhs?|lacs|crores?|crs|(?<=in )cr"
            + "|(?:" + SIZE + "|(?<![\\d,.])" + THOUSANDS + ")(?:(?: of)? ?" + BESIDE_SCALE + ")?"
            + "|" + BESIDE_SCALE + ",? ?(?:in |['’])?" + SCALED
            + "|(?:[km]|mn|bn|t(?! )) ?(?:" + Currencies.ANY + ")"
            + "|" + Currencies.PLAIN + "|(?=.{0,25}dollars)" + Currencies.NAMED + "|(?<=in )" + BESIDE_SCALE
            + "|(?<=\\()(?:k|m|mm|bn)(?=\\)))";

    /** "x € 1,000" and "Amounts in NOK 1 000". Its two groups are the currency before the number and after it. */
    static final String TIMES_A_THOUSAND = "(?:(?<![\\p{L}\\d]|\\d )[xX×]|(?<=^|\\(|[Aa]mounts |[Ff]igures )[Ii]n) ?("
            + Currencies.PLAIN + ")? ?1[,.' ]?000(?: ?(" + Currencies.PLAIN + "))?(?=$|[);]|[.,](?!\\d))";

    private static final Pattern CURRENCY = Pattern.compile("(?i)(?<!\\p{L})(?:[kmt]|mn|bn)??(?:(" + Currencies.NAMED
            + ")|(" + Currencies.ANY + "|" + LETTER + "))(?=" + SCALED + "?(?!\\p{L})|l|cr)");
    private static final Pattern SCALE = Pattern.compile("(?i)(?<![\\p{L}\\d])(?:(000s?|k|t(?=¤)|tsd|thousands?)"
            + "|(m|mm|mn|mio|mill?|mln|millions?)|(b|bn|mrd|billions?)|(lakhs?|lacs?)|(crores?|crs?))(?![\\p{L}\\d])");
    private static final List<Integer> POWERS = List.of(3, 6, 9, 5, 7);

    public static Units in(String written) {
        String text = written.replaceFirst("(?i)\\b(?:rs\\b\\.?|rupees)", Currencies.RUPEES);
        String currency = "";
        Matcher found = CURRENCY.matcher(text);
        if (found.find()) {
            boolean named = found.group(1) != null;
            currency = named ? Currencies.code(found.group(1)) : found.group(2).toUpperCase(Locale.ROOT);
            text = text.substring(0, found.start(named ? 1 : 2)) + "¤" + text.substring(found.end());
        }
        Matcher scale = SCALE.matcher(text);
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
                || currencyOf(metric)
                        .filter(currency -> Currencies.means(unit, currency))
                        .isPresent();
    }

    /** The currency of an amount, or of a price in a unit such as "USD/oz". */
    public static Optional<Currency> currencyOf(Metric metric) {
        return metric.currency().or(() -> Currencies.pricedIn(String.valueOf(metric.unit())));
    }
}
