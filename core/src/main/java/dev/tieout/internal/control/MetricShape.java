package dev.tieout.internal.control;

import dev.tieout.registry.Formula;
import java.math.BigDecimal;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * How a metric's figures behave, whether they come from SQL or from a formula.
 *
 * @param isRatio whether it divides one figure by another, or picks one value
 * @param isAdditive whether the figures of slices add up to the whole's
 * @param ofNoRows the figure of a slice with no rows: zero for a sum, and none for a ratio
 */
public record MetricShape(
        boolean isRatio, boolean isAdditive, @Nullable BigDecimal ofNoRows) {
    public static MetricShape of(ControlQuery control) {
        return new MetricShape(control.isRatio(), control.isAdditive(), control.isRatio() ? null : BigDecimal.ZERO);
    }

    public static MetricShape of(Formula formula, Function<String, MetricShape> inputs) {
        BigDecimal ofNoRows =
                Arithmetic.evaluate(formula, name -> inputs.apply(name).ofNoRows());
        if (formula instanceof Formula.Operation step) {
            MetricShape left = of(step.left(), inputs);
            MetricShape right = of(step.right(), inputs);
            boolean scalesLeft = step.right().inputs().isEmpty();
            boolean divides = step.operator() == Formula.Operator.DIVIDE;
            boolean isAdditive = switch (step.operator()) {
                case PLUS, MINUS -> left.isAdditive && right.isAdditive;
                case TIMES ->
                    scalesLeft ? left.isAdditive : step.left().inputs().isEmpty() && right.isAdditive;
                case DIVIDE -> scalesLeft && left.isAdditive;
            };
            return new MetricShape(left.isRatio || right.isRatio || (divides && !scalesLeft), isAdditive, ofNoRows);
        }
        return formula instanceof Formula.Input input
                ? inputs.apply(input.metric())
                : new MetricShape(false, ofNoRows != null && ofNoRows.signum() == 0, ofNoRows);
    }
}
