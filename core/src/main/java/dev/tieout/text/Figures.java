package dev.tieout.text;

import dev.tieout.registry.Metric;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Currency;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Writes cells as a finance report does, the same in every locale. The result is text, not yet escaped for any use. */
public final class Figures {
    private static final int MOST_DECIMALS = 4;
    private static final Pattern NAMING_COLUMN = Pattern.compile(
            "(?i)(?:.*[_ .])?(?:id|key|code|no|number|zip|year|yr|quarter|month|week|day|date)|.*(?-i:[a-z](?:ID|Id|Key|Year))");
    private static final Pattern RATE_COLUMN = Pattern.compile("(?i)(?:.*[_ ])?(?:per|by|this|last|in|for)[_ ].*");

    private Figures() {}

    /** A figure with its unit, for a sentence: {@code $17,045.30}, {@code 12.5%}, {@code 1,204 orders}. */
    public static String format(@Nullable Object cell, @Nullable Metric metric) {
        String figure = inTable(cell, metric);
        String unit = metric == null || metric.currency().isPresent() || isPercent(metric) ? null : metric.unit();
        if (unit == null || !(cell instanceof BigDecimal)) {
            return figure;
        }
        return figure + " " + (figure.equals("1") ? singular(unit) : unit);
    }

    /** As {@link #format}, without a unit that is a noun, which a column's heading gives. */
    public static String inTable(@Nullable Object cell, @Nullable Metric metric) {
        if (!(cell instanceof BigDecimal number)) {
            return label(cell);
        }
        String sign = number.signum() < 0 ? "-" : "";
        String digits = grouped(rounded(number.abs(), metric));
        if (metric == null) {
            return sign + digits;
        }
        return sign + metric.currency().map(Figures::symbol).orElse("") + digits + (isPercent(metric) ? "%" : "");
    }

    /** A cell of a result that no metric describes. A whole number that names something, as a year does, stays plain. */
    public static String inColumn(String column, @Nullable Object cell) {
        boolean whole =
                cell instanceof BigDecimal number && number.stripTrailingZeros().scale() <= 0;
        return whole && isNaming(column) ? label(cell) : inTable(cell, null);
    }

    /** Whether a column's numbers name rows, as years and ids do. */
    public static boolean isNaming(String column) {
        return NAMING_COLUMN.matcher(column).matches()
                && !RATE_COLUMN.matcher(column).matches();
    }

    /** A cell that names a row, with no separators. */
    public static String label(@Nullable Object cell) {
        if (cell instanceof BigDecimal number) {
            return number.stripTrailingZeros().toPlainString();
        }
        return cell == null ? "(no value)" : cell.toString();
    }

    /** A percentage to one decimal, such as {@code 12.5%}. */
    public static String percent(BigDecimal percentage) {
        return (percentage.signum() < 0 ? "-" : "") + grouped(toPlaces(percentage.abs(), 1)) + "%";
    }

    /** The number that is shown, so that a difference between two shown figures adds up. */
    public static BigDecimal rounded(BigDecimal number, @Nullable Metric metric) {
        Integer places = metric == null ? null : places(metric);
        if (places != null) {
            return toPlaces(number, places);
        }
        BigDecimal shown = number.abs().compareTo(BigDecimal.ONE) < 0
                ? number.round(new MathContext(MOST_DECIMALS)).stripTrailingZeros()
                : number.setScale(MOST_DECIMALS, RoundingMode.HALF_UP).stripTrailingZeros();
        // With no unit to go by, one decimal is most often an amount that has lost its last zero.
        return shown.scale() == 1 && (metric == null || metric.unit() == null) ? shown.setScale(2) : shown;
    }

    public static boolean isPercent(Metric metric) {
        return "percent".equalsIgnoreCase(metric.unit()) || "%".equals(metric.unit());
    }

    private static @Nullable Integer places(Metric metric) {
        if (metric.decimals() != null) {
            return metric.decimals();
        }
        return metric.currency()
                .map(Currency::getDefaultFractionDigits)
                .filter(digits -> digits >= 0)
                .orElse(null);
    }

    private static BigDecimal toPlaces(BigDecimal number, int places) {
        BigDecimal shown = number.setScale(places, RoundingMode.HALF_UP);
        return shown.signum() == 0 && number.signum() != 0
                ? number.round(new MathContext(2)).stripTrailingZeros()
                : shown;
    }

    private static String grouped(BigDecimal magnitude) {
        return String.format(Locale.US, "%,." + Math.max(magnitude.scale(), 0) + "f", magnitude);
    }

    private static String symbol(Currency currency) {
        String symbol = currency.getSymbol(Locale.US);
        return Character.isLetter(symbol.charAt(symbol.length() - 1)) ? symbol + " " : symbol;
    }

    private static String singular(String noun) {
        if (noun.contains(" per ")) {
            return noun;
        }
        int start = noun.lastIndexOf(' ') + 1;
        String word = noun.substring(start);
        String singular = Words.singular(word.toLowerCase(Locale.ROOT));
        // The letters that stay keep their case, as in SKUs.
        int kept = 0;
        while (kept < singular.length() && word.regionMatches(true, kept, singular, kept, 1)) {
            kept++;
        }
        return noun.substring(0, start + kept) + singular.substring(kept);
    }
}
