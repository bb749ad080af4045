package dev.tieout.runner.ingest.load;

import dev.tieout.documents.sheet.Amount;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/** All that is worked out about one text in one column. Its repeats share it. */
final class Entry {
    final CellValue value;
    final @Nullable Object stored;

    /** The number under each decimal mark, or zero if it is none. */
    final double underPoint;

    final double underComma;

    /** How far from the sum of its parts this number may be as a total, since each may have been rounded. */
    final double slack;

    @Nullable
    Tally countedIn;

    Entry(CellValue value, @Nullable Object stored) {
        this.value = value;
        this.stored = stored;
        if (value instanceof CellValue.Figure figure) {
            underPoint = approximate(figure.underPoint());
            underComma = approximate(figure.underComma());
            BigDecimal number = figure.either().value();
            double rounding = number.scale() > 0 ? 2.5 * number.ulp().doubleValue() : 0;
            slack = rounding + Math.abs(number.doubleValue()) * 1e-9;
        } else {
            underPoint = 0;
            underComma = 0;
            slack = 0;
        }
    }

    boolean isEmpty() {
        return value == CellValue.Other.NOTHING;
    }

    private static double approximate(@Nullable Amount amount) {
        return amount == null ? 0 : amount.value().doubleValue();
    }
}
