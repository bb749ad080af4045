package dev.tieout.text;

import dev.tieout.Layout.Unit;
import dev.tieout.registry.Metric;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Currency;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Writes cells as a finance report does, the same in every locale. The result is text, not yet escaped for any use. */
public final class Figures {
    private static final int MOST_DECIMALS = 4;
    /** Floating-point amounts that cancel, as in a closed bank account, leave less than this. */
    private static final BigDecimal RESIDUE = new BigDecimal("1e-7");

    private static final Map<String, Currency> CURRENCIES = Currency.getAvailableCurrencies().stream()
            .collect(Collectors.toUnmodifiableMap(Currency::getCurrencyCode, currency -> currency));
    private static final Pattern NAMING_COLUMN = Pattern.compile(
            "(?i)(?:.*[_ .])?(?:id|key|code|no|number|zip|year|yr|quarter|month|week|day|date)|.*(?-i:[a-z](?:ID|Id|Key|Year))");
    private static final Pattern RATE_COLUMN = Pattern.compile("(?i)(?:.*[_ ])?(?:per|by|this|last|in|for)[_ ].*");

    private Figures() {}

    /** A figure with its unit, for a sentence: {@code $17,045.30}, {@code 12.5%}, {@code 1,204 orders}. */
    public static String format(@Nullable Object cell, @Nullable Metric metric) {
        return inWords(cell, unit(metric));
    }

    /** As {@link #format}, for a unit of a layout. */
    public static String inWords(@Nullable Object cell, Unit unit) {
        String figure = cell(cell, unit);
        String noun = currency(unit).isPresent() || unit.isPercent() ? null : unit.name();
        if (noun == null || !(cell instanceof BigDecimal)) {
            return figure;
        }
        return figure + " " + (figure.matches("-?1") ? singular(noun) : noun);
    }

    /** As {@link #format}, without a unit that is a noun, which a column's heading gives. */
    public static String inTable(@Nullable Object cell, @Nullable Metric metric) {
        return cell(cell, unit(metric));
    }

    /** As {@link #inTable}, for a unit of a layout. */
    public static String cell(@Nullable Object cell, Unit unit) {
        if (!(cell instanceof BigDecimal number)) {
            return label(cell);
        }
        return (number.signum() < 0 ? "-" : "")
                + currency(unit).map(Figures::symbol).orElse("")
                + grouped(shownIn(number.abs(), unit))
                + (unit.isPercent() ? "%" : "");
    }

    private static Unit unit(@Nullable Metric metric) {
        return metric == null ? new Unit(null, null) : Unit.of(metric);
    }

    public static boolean isCurrency(String code) {
        return CURRENCIES.containsKey(code);
    }

    private static Optional<Currency> currency(Unit unit) {
        return Optional.ofNullable(unit.name()).map(CURRENCIES::get);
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
    public static BigDecimal shown(BigDecimal number, @Nullable Metric metric) {
        return shownIn(number, unit(metric));
    }

    /** Nobody reports 49.9407 days. With no unit, nothing says how fine a figure must be. */
    private static BigDecimal shownIn(BigDecimal number, Unit unit) {
        if (places(unit) != null || unit.name() == null) {
            return roundedIn(number, unit);
        }
        if (unit.isPercent()) {
            return toPlaces(number, 1);
        }
        return number.abs().compareTo(BigDecimal.ONE) < 0
                ? roundedIn(number, unit)
                : toPlaces(number, number.abs().compareTo(BigDecimal.TEN) < 0 ? 2 : 1)
                        .stripTrailingZeros();
    }

    /** The number without its floating-point noise: to the metric's decimals, or else to four. */
    public static BigDecimal rounded(BigDecimal number, @Nullable Metric metric) {
        return roundedIn(number, unit(metric));
    }

    /** As {@link #rounded}, for a unit of a layout. */
    public static BigDecimal roundedIn(BigDecimal number, Unit unit) {
        Integer places = places(unit);
        if (places != null) {
            return toPlaces(number, places);
        }
        BigDecimal shown = number.abs().compareTo(BigDecimal.ONE) < 0
                ? number.round(new MathContext(MOST_DECIMALS)).stripTrailingZeros()
                : number.setScale(MOST_DECIMALS, RoundingMode.HALF_UP).stripTrailingZeros();
        // With no unit to go by, one decimal is most often an amount that has lost its last zero.
        return shown.scale() == 1 && unit.name() == null ? shown.setScale(2) : shown;
    }

    public static boolean isPercent(Metric metric) {
        return Unit.of(metric).isPercent();
    }

    private static @Nullable Integer places(Unit unit) {
        if (unit.decimals() != null) {
            return unit.decimals();
        }
        return currency(unit)
                .map(Currency::getDefaultFractionDigits)
                .filter(digits -> digits >= 0)
                .orElse(null);
    }

    private static BigDecimal toPlaces(BigDecimal number, int places) {
        BigDecimal shown = number.setScale(places, RoundingMode.HALF_UP);
        return shown.signum() == 0 && number.abs().compareTo(RESIDUE) >= 0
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
