package dev.tieout.documents.sheet;

import java.math.BigDecimal;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The digits of a number with their separators and exponent, but no sign or unit. */
final class Digits {
    private static final int FITS_A_LONG = 18;
    private static final Pattern EXPONENT =
            Pattern.compile("(\\d+[.,]\\d+(?=[eE])|\\d+(?=[eE][-+]))[eE]([-+]?\\d{1,3})");

    /** Threes, or the Indian twos before a last three. */
    private static final Pattern GROUPED = Pattern.compile(
            "(?:[1-9]\\d{0,2}([., '’])\\d{3}(?:\\1\\d{3})*|[1-9]\\d?(,)(?:\\d\\d,)+\\d{3})(?:([.,])\\d+)?");

    private Digits() {}

    /** The number from {@code start} on, with as many decimals as were written, or null if it is none. */
    static @Nullable BigDecimal parse(String text, int start, DecimalMark mark) {
        long unscaled = 0;
        int separator = -1;
        for (int index = start; index < text.length(); index++) {
            char next = text.charAt(index);
            if (next >= '0' && next <= '9') {
                unscaled = unscaled * 10 + (next - '0');
            } else if ((next == '.' || next == ',') && separator < 0) {
                separator = index;
            } else {
                return ".,'’ eE".indexOf(next) < 0 ? null : elaborate(text.substring(start), mark);
            }
        }
        int decimals = separator < 0 ? 0 : text.length() - separator - 1;
        if (separator >= 0 && text.charAt(separator) != mark.symbol()) {
            return decimals == 3 ? elaborate(text.substring(start), mark) : null;
        }
        return text.length() - start <= FITS_A_LONG
                ? BigDecimal.valueOf(unscaled, decimals)
                : new BigDecimal(text.substring(start).replace(',', '.'));
    }

    private static @Nullable BigDecimal elaborate(String text, DecimalMark mark) {
        String symbol = String.valueOf(mark.symbol());
        Matcher grouped = GROUPED.matcher(text);
        if (grouped.matches()) {
            String between = grouped.group(1) == null ? "," : grouped.group(1);
            boolean fits = !between.equals(symbol) && (grouped.group(3) == null || symbol.equals(grouped.group(3)));
            return fits ? new BigDecimal(text.replace(between, "").replace(',', '.')) : null;
        }
        boolean hasOtherMark = text.indexOf(mark == DecimalMark.POINT ? ',' : '.') >= 0;
        return !hasOtherMark && EXPONENT.matcher(text).matches() ? new BigDecimal(text.replace(',', '.')) : null;
    }
}
