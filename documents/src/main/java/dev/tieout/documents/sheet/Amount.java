package dev.tieout.documents.sheet;

import java.math.BigDecimal;
import java.text.Normalizer;
import java.util.Currency;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A number as people write it: {@code $1,200.00}, {@code (200.50)}, {@code 1.234,5 €}, {@code 12.5%}, {@code $1.2M}.
 *
 * @param value its scale is the precision that was written: 1.2M is 1.2E+6, and 12.5% is 0.125
 * @param unit a currency as it was written, "%", or empty
 * @param abbreviated whether it was written in thousands, millions or billions
 */
public record Amount(BigDecimal value, String unit, boolean abbreviated) {
    private static final int LONGEST = 80;
    private static final String CURRENCY = "[A-Z]{0,2}\\p{Sc}|[A-Z]{3}|kr\\.?|zł|Kč|Rs\\.?|Fr\\.";
    private static final String MAGNITUDE = "(?i:thousand|million|billion|bn|mm|mn|[kmb])";
    private static final Pattern WRITTEN = Pattern.compile("(?<open>[-+(]?) *(?<before>" + CURRENCY + ")? *"
            + "(?<sign>[-+(]?) *(?<digits>[.,]?\\d(?:[-+\\d.,'’ eE]*\\d)?) *(?<close>[-)]?) *"
            + "(?<magnitude>" + MAGNITUDE + "(?!\\p{L}))? *(?<after>%|" + CURRENCY + ")? *(?<end>[-)]?)");

    /** How accounting formats show zero. */
    private static final Pattern DASH = Pattern.compile("(\\p{Sc}) *-|- *(\\p{Sc})");

    /** Many other currency codes are also words, as in TOP 10 or PEN 12, and count only beside decimals. */
    private static final Set<String> MAJOR_CURRENCIES = Set.of(
            "USD", "EUR", "GBP", "JPY", "CHF", "CAD", "AUD", "NZD", "CNY", "HKD", "SGD", "INR", "KRW", "SEK", "NOK",
            "DKK", "PLN", "CZK", "HUF", "BRL", "MXN", "ZAR", "AED", "IDR", "VND", "CLP");

    /**
     * The amount, or null if the text is none under this mark. A text that gives two different amounts under the two
     * marks, such as 1.234, is ambiguous, and the caller must settle it or ask.
     */
    public static @Nullable Amount parse(String text, DecimalMark mark) {
        if (text.isEmpty() || text.length() > LONGEST) {
            return null;
        }
        int start = text.charAt(0) == '-' ? 1 : 0;
        if (isDigit(text.charAt(text.length() - 1)) && isDigit(text.charAt(start))) {
            BigDecimal digits = Digits.parse(text, start, mark);
            return digits == null ? null : new Amount(start == 0 ? digits : digits.negate(), "", false);
        }
        return decorated(
                Normalizer.normalize(text, Normalizer.Form.NFKC)
                        .replace('−', '-')
                        .replace('–', '-')
                        .strip(),
                mark);
    }

    /** Whether the figure, rounded to the precision that this amount was written in, can be this amount. */
    public boolean agreesWith(BigDecimal figure) {
        BigDecimal gap = figure.subtract(value).abs();
        return gap.add(gap).compareTo(value.ulp()) <= 0;
    }

    private static @Nullable Amount decorated(String text, DecimalMark mark) {
        Matcher parts = WRITTEN.matcher(text);
        if (!parts.matches()) {
            Matcher dash = DASH.matcher(text);
            return dash.matches()
                    ? new Amount(BigDecimal.ZERO, text.replace("-", "").strip(), false)
                    : null;
        }
        String signs = parts.group("open") + parts.group("sign") + parts.group("close") + parts.group("end");
        String before = Objects.requireNonNullElse(parts.group("before"), "");
        String after = Objects.requireNonNullElse(parts.group("after"), "");
        String magnitude = Objects.requireNonNullElse(parts.group("magnitude"), "");
        BigDecimal digits = Digits.parse(parts.group("digits"), 0, mark);
        if (digits == null || !List.of("", "+", "-", "()").contains(signs)) {
            return null;
        }
        // Nobody prices in dollars or pounds to three decimals after a comma.
        boolean thousands = mark == DecimalMark.COMMA && digits.scale() == 3 && before.matches("[$£]");
        if (thousands || !isUnit(before, after, digits.scale() > 0, text.contains(" "))) {
            return null;
        }
        BigDecimal value = digits.scaleByPowerOfTen(power(magnitude) - (after.equals("%") ? 2 : 0));
        boolean negative = signs.equals("-") || signs.equals("()");
        return new Amount(negative ? value.negate() : value, after.isEmpty() ? before : after, !magnitude.isEmpty());
    }

    private static boolean isUnit(String before, String after, boolean hasDecimals, boolean spaced) {
        String unit = after.isEmpty() ? before : after;
        boolean code = unit.matches("[A-Z]{3}");
        if (!before.isEmpty() && !after.isEmpty() && !(code && before.matches("\\p{Sc}"))) {
            return false;
        }
        if (!code) {
            return true;
        }
        return hasDecimals
                ? MAJOR_CURRENCIES.contains(unit) || isCurrency(unit)
                : spaced && MAJOR_CURRENCIES.contains(unit);
    }

    private static boolean isCurrency(String code) {
        try {
            return Currency.getInstance(code).getDefaultFractionDigits() >= 0;
        } catch (IllegalArgumentException unknown) {
            return false;
        }
    }

    private static int power(String magnitude) {
        return switch (magnitude.toLowerCase(Locale.ROOT)) {
            case "" -> 0;
            case "k", "thousand" -> 3;
            case "b", "bn", "billion" -> 9;
            default -> 6;
        };
    }

    private static boolean isDigit(char character) {
        return character >= '0' && character <= '9';
    }
}
