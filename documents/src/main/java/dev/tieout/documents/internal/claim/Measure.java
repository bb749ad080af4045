package dev.tieout.documents.internal.claim;

import dev.tieout.Binding;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a figure measures: a control's figure, or one step of arithmetic on two.
 *
 * @param base the second figure; null where there is one
 * @param count what an average is taken over; else 1
 */
public record Measure(
        Binding figure, Operation operation, @Nullable Binding base, int count) {
    public enum Operation {
        LEVEL,
        DIFFERENCE,
        PERCENT_CHANGE,
        PERCENT_OF
    }

    public static Measure of(Binding figure) {
        return new Measure(figure, Operation.LEVEL, null, 1);
    }

    public Stream<Binding> bindings() {
        return base == null ? Stream.of(figure) : Stream.of(figure, base);
    }

    public boolean givesPercent() {
        return operation == Operation.PERCENT_CHANGE || operation == Operation.PERCENT_OF;
    }

    /** Null where a figure is missing, or would be divided by zero. */
    public @Nullable BigDecimal value(Function<Binding, @Nullable BigDecimal> figures) {
        BigDecimal own = figures.apply(figure);
        if (own == null || base == null) {
            return own == null || count == 1 ? own : own.divide(BigDecimal.valueOf(count), MathContext.DECIMAL128);
        }
        BigDecimal other = figures.apply(base);
        if (other == null || (givesPercent() && other.signum() == 0)) {
            return null;
        }
        return switch (operation) {
            case PERCENT_CHANGE -> own.subtract(other).movePointRight(2).divide(other.abs(), MathContext.DECIMAL128);
            case PERCENT_OF -> own.movePointRight(2).divide(other, MathContext.DECIMAL128);
            default -> own.subtract(other);
        };
    }
}
