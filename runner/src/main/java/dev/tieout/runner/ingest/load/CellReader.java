package dev.tieout.runner.ingest.load;

import dev.tieout.documents.sheet.Amount;
import dev.tieout.documents.sheet.DateOrder;
import dev.tieout.documents.sheet.DecimalMark;
import dev.tieout.documents.sheet.WrittenDate;
import dev.tieout.documents.sheet.WrittenMonth;
import java.math.BigDecimal;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Says what a cell can be. */
record CellReader(Expectation expected, LoadChoices choices) {
    private static final int MOST_INTEGER_DIGITS = 18;
    private static final int LARGEST_EXPONENT = 200;
    static final int LONGEST_VALUE = 80;
    private static final Set<String> PLACEHOLDERS =
            Set.of("-", "--", "–", "—", "n/a", "n.a.", "na", "nan", "nat", "null", "none", "\\n");
    private static final Pattern BROKEN =
            Pattern.compile("#(?:N/A|[A-Z/0]+[!?]|#+)|[-+(]?\\p{Sc}?\\d[\\d.,' ]*[.,]\\d+\\)? ?\\p{L}{1,8}\\.?");
    private static final Pattern CODE = Pattern.compile("\\w[-\\w./]*|[A-Z\\d][-A-Z\\d ]*|\\+\\d+");
    private static final Pattern COMPACT_DATE = Pattern.compile("((?:19|20)\\d\\d)(\\d\\d)(\\d\\d)");

    /** For a column that is known to be text. */
    CellValue readAsText(String text) {
        return text.isEmpty() || (!choices.nulls().isEmpty() && choices.nulls().contains(text))
                ? CellValue.Other.NOTHING
                : CellValue.Other.WORDS;
    }

    CellValue read(String text, boolean storedNumber) {
        if (readAsText(text) == CellValue.Other.NOTHING) {
            return CellValue.Other.NOTHING;
        }
        if (text.length() > LONGEST_VALUE) {
            return CellValue.Other.WORDS;
        }
        CellValue.Figure figure = expected == Expectation.TEXT_OR_DATES ? null : figure(text, storedNumber);
        if (figure != null) {
            return expected.isTemporal() ? countOfDays(text, figure) : numberOrCode(text, figure);
        }
        if (!hasDigit(text) && !text.startsWith("#")) {
            return word(text.toLowerCase(Locale.ROOT));
        }
        WrittenDate date = WrittenDate.parse(text);
        if (date != null) {
            return day(date);
        }
        WrittenMonth month = WrittenMonth.parse(text);
        if (month != null) {
            return new CellValue.Month(month);
        }
        if (expected != Expectation.TEXT_OR_DATES && BROKEN.matcher(text).matches()) {
            return CellValue.Other.BROKEN;
        }
        return CODE.matcher(text).matches() ? CellValue.Other.CODE : CellValue.Other.WORDS;
    }

    /** Whether a text may stand for no value, though in a column of texts it may also be meant. */
    static boolean isPlaceholder(String text) {
        return text.length() <= 4 && (PLACEHOLDERS.contains(text.toLowerCase(Locale.ROOT)) || text.equals("#N/A"));
    }

    private static boolean hasDigit(String text) {
        for (int index = 0; index < text.length(); index++) {
            if (Character.isDigit(text.charAt(index))) {
                return true;
            }
        }
        return false;
    }

    private static CellValue.@Nullable Figure figure(String cell, boolean storedNumber) {
        Side side = Side.of(cell);
        String text = side.strip(cell);
        Amount point = Amount.parse(text, DecimalMark.POINT);
        boolean unmarked = storedNumber || (text.indexOf('.') < 0 && text.indexOf(',') < 0);
        Amount comma = unmarked ? point : Amount.parse(text, DecimalMark.COMMA);
        return point == null && comma == null ? null : new CellValue.Figure(point, comma, side);
    }

    private CellValue numberOrCode(String text, CellValue.Figure figure) {
        Amount amount = figure.either();
        BigDecimal value = amount.value();
        if (Math.abs(value.scale()) > LARGEST_EXPONENT) {
            return CellValue.Other.BROKEN;
        }
        // An INTEGER cannot hold it, and a REAL would round it.
        if (value.scale() == 0 && value.precision() > MOST_INTEGER_DIGITS && expected != Expectation.DECIMALS) {
            return CellValue.Other.CODE;
        }
        if (expected == Expectation.INTEGERS || expected == Expectation.DECIMALS) {
            return figure;
        }
        if (text.length() > 1 && text.charAt(0) == '0' && Character.isDigit(text.charAt(1))) {
            return value.scale() > 0 ? CellValue.Other.BROKEN : CellValue.Other.CODE;
        }
        if (amount.abbreviated() && amount.unit().isEmpty()) {
            return text.contains(".") ? CellValue.Other.BROKEN : CellValue.Other.CODE;
        }
        boolean telephone = text.charAt(0) == '+' && text.length() > 10 && value.scale() == 0 && !text.contains(",");
        return telephone ? CellValue.Other.CODE : figure;
    }

    private CellValue countOfDays(String text, CellValue.Figure figure) {
        Matcher compact = COMPACT_DATE.matcher(text);
        WrittenDate date = compact.matches()
                ? WrittenDate.parse(compact.replaceFirst("$1-$2-$3"))
                : WrittenDate.ofSerial(figure.either().value().doubleValue(), false);
        // A year such as 2024 would otherwise be a day in 1905.
        boolean plausible =
                figure.either().unit().isEmpty() && figure.either().value().doubleValue() >= 10_000;
        return date == null || !plausible ? CellValue.Other.BROKEN : day(date);
    }

    private CellValue day(WrittenDate date) {
        for (DateOrder order : DateOrder.values()) {
            if (date.day(order, choices.firstYear()) != null) {
                return new CellValue.Day(date);
            }
        }
        return CellValue.Other.BROKEN;
    }

    private CellValue word(String lowered) {
        if (expected != Expectation.TEXT_OR_DATES && (lowered.equals("true") || lowered.equals("false"))) {
            return new CellValue.Truth(lowered.equals("true"));
        }
        return PLACEHOLDERS.contains(lowered) ? CellValue.Other.PLACEHOLDER : CellValue.Other.WORDS;
    }
}
