package dev.tieout.runner.ingest.load;

import dev.tieout.documents.sheet.Amount;
import dev.tieout.documents.sheet.DecimalMark;
import java.math.BigDecimal;
import java.util.EnumSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What the numbers in a column have been like. */
final class NumbersSeen {
    private static final double LARGEST_INTEGER = 1e18;
    private static final DecimalMark[] MARKS = DecimalMark.values();

    final Tally all = new Tally();
    final WritingStyles<DecimalMark> marks = new WritingStyles<>(DecimalMark.class);
    final Tally withUnit = new Tally();
    final Tally withOtherUnit = new Tally();
    final Tally withoutUnit = new Tally();
    final Tally withExponent = new Tally();
    final Tally debits = new Tally();
    final Tally credits = new Tally();
    final Tally unmarked = new Tally();

    private final Tally fractionUnderPoint = new Tally();
    private final Tally fractionUnderComma = new Tally();
    private final Set<DecimalMark> withDecimals = EnumSet.noneOf(DecimalMark.class);
    private String unit = "";
    private boolean signed;
    private double least = Double.POSITIVE_INFINITY;
    private double most = Double.NEGATIVE_INFINITY;

    void add(long line, String text, CellValue.Figure figure) {
        all.add(line, text);
        marks.add(line, text, value(figure.underPoint()), value(figure.underComma()));
        for (DecimalMark mark : MARKS) {
            Amount amount = figure.under(mark);
            if (amount != null && amount.value().scale() != 0) {
                addDecimals(line, text, amount.value(), mark);
            }
        }
        Amount amount = figure.either();
        double value = amount.value().doubleValue();
        least = Math.min(least, value);
        most = Math.max(most, value);
        signed |= value < 0 || figure.side() != Side.NONE;
        if (value > 0) {
            (figure.side() == Side.NONE ? unmarked : figure.side() == Side.DEBIT ? debits : credits).add(line, text);
        }
        if (amount.value().scale() < 0 && text.contains("E+")) {
            withExponent.add(line, text);
        }
        if (amount.unit().isEmpty()) {
            // Zero is zero in any unit.
            if (value != 0) {
                withoutUnit.add(line, text);
            }
        } else {
            unit = unit.isEmpty() ? amount.unit() : unit;
            (unit.equals(amount.unit()) ? withUnit : withOtherUnit).add(line, text);
        }
    }

    private static @Nullable BigDecimal value(@Nullable Amount amount) {
        return amount == null ? null : amount.value();
    }

    /** 12.0 is how data frames write a whole number in a column with gaps, but 12.00 is money. */
    private void addDecimals(long line, String text, BigDecimal value, DecimalMark mark) {
        if (value.scale() > 1) {
            withDecimals.add(mark);
        }
        if (!fraction(mark).any()) {
            double number = value.doubleValue();
            if (number != Math.rint(number) || Math.abs(number) >= LARGEST_INTEGER) {
                fraction(mark).add(line, text);
            }
        }
    }

    /** The first number that no integer equals. */
    Tally fraction(DecimalMark mark) {
        return mark == DecimalMark.POINT ? fractionUnderPoint : fractionUnderComma;
    }

    boolean areIntegers(DecimalMark mark) {
        return unit.isEmpty() && !withDecimals.contains(mark) && !fraction(mark).any();
    }

    boolean couldBeCodes() {
        return !signed && areIntegers(DecimalMark.POINT) && areIntegers(DecimalMark.COMMA);
    }

    boolean allBetween(double first, double last) {
        return unit.isEmpty() && least >= first && most <= last;
    }

    String unit() {
        return unit;
    }
}
