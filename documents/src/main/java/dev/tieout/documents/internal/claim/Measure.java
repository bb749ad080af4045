package dev.tieout.documents.internal.claim;

import dev.tieout.Binding;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a figure measures: a control's figure, or one step of arithmetic on two.
 *
 * @param base the second figure; null where there is one
 * @param count what an average is taken over; else 1
 * @param per the metric that both figures are first taken as a percentage of, for a change in a margin; else null
 * @param added the metrics that are added to the figure's own, for a total with no control
 */
public record Measure(
        Binding figure,
        Operation operation,
        @Nullable Binding base,
        int count,
        @Nullable String per,
        List<String> added) {
    public enum Operation {
        LEVEL,
        DIFFERENCE,
        PERCENT_CHANGE,
        PERCENT_OF
    }

    public Measure(Binding figure, Operation operation, @Nullable Binding base, int count) {
        this(figure, operation, base, count, null);
    }

    public Measure(Binding figure, Operation operation, @Nullable Binding base, int count, @Nullable String per) {
        this(figure, operation, base, count, per, List.of());
    }

    Measure plus(List<String> metrics) {
        return new Measure(figure, operation, base, count, per, metrics);
    }

    Measure inPercentOf(@Nullable String metric) {
        return new Measure(figure, operation, base, count, metric);
    }

    public static Measure of(Binding figure) {
        return new Measure(figure, Operation.LEVEL, null, 1);
    }

    public Stream<Binding> bindings() {
        List<Binding> own = base == null ? List.of(figure) : List.of(figure, base);
        return per == null
                ? own.stream().flatMap(this::terms)
                : own.stream().flatMap(side -> Stream.of(side, side.withMetric(per)));
    }

    public boolean givesPercent() {
        return divides() || per != null;
    }

    private boolean divides() {
        return operation == Operation.PERCENT_CHANGE || operation == Operation.PERCENT_OF;
    }

    /** Null where a figure is missing, or would be divided by zero. */
    public @Nullable BigDecimal value(Function<Binding, @Nullable BigDecimal> figures) {
        BigDecimal own = side(figure, figures);
        if (own == null || base == null) {
            return own == null || count == 1 ? own : own.divide(BigDecimal.valueOf(count), MathContext.DECIMAL128);
        }
        BigDecimal other = side(base, figures);
        if (other == null || (divides() && other.signum() == 0)) {
            return null;
        }
        return switch (operation) {
            case PERCENT_CHANGE -> own.subtract(other).movePointRight(2).divide(other.abs(), MathContext.DECIMAL128);
            case PERCENT_OF -> own.movePointRight(2).divide(other, MathContext.DECIMAL128);
            default -> own.subtract(other);
        };
    }

    private @Nullable BigDecimal side(Binding binding, Function<Binding, @Nullable BigDecimal> figures) {
        if (per != null) {
            return new Measure(binding, Operation.PERCENT_OF, binding.withMetric(per), 1).value(figures);
        }
        List<@Nullable BigDecimal> terms = terms(binding).map(figures).toList();
        return terms.stream().anyMatch(Objects::isNull)
                ? null
                : terms.stream().reduce(BigDecimal::add).orElseThrow();
    }

    private Stream<Binding> terms(Binding side) {
        return Objects.equals(side.metric(), figure.metric())
                ? Stream.concat(Stream.of(side), added.stream().map(side::withMetric))
                : Stream.of(side);
    }
}
