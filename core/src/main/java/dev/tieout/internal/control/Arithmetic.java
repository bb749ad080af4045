package dev.tieout.internal.control;

import dev.tieout.registry.Formula;
import dev.tieout.registry.Metric;
import dev.tieout.registry.Registry;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Decimal arithmetic on figures. Null is a figure that does not exist, and makes the result null. */
public final class Arithmetic {
    private static final MathContext PRECISION = new MathContext(20);

    /** Floating-point amounts that cancel leave less than this, and a quotient of it would be noise. */
    private static final BigDecimal RESIDUE = new BigDecimal("1e-7");

    private Arithmetic() {}

    public static @Nullable BigDecimal evaluate(Formula formula, Function<String, @Nullable BigDecimal> inputs) {
        if (formula instanceof Formula.Operation step) {
            BigDecimal left = evaluate(step.left(), inputs);
            BigDecimal right = evaluate(step.right(), inputs);
            if (left == null || right == null) {
                return null;
            }
            return switch (step.operator()) {
                case PLUS -> left.add(right);
                case MINUS -> left.subtract(right);
                case TIMES -> left.multiply(right);
                case DIVIDE ->
                    step.right() instanceof Formula.Constant && right.signum() != 0
                            ? left.divide(right, PRECISION)
                            : divide(left, right);
            };
        }
        return formula instanceof Formula.Input input
                ? inputs.apply(input.metric())
                : ((Formula.Constant) formula).value();
    }

    /** The first divisor that is zero. */
    static Optional<Formula> zeroDivisor(Formula formula, Function<String, @Nullable BigDecimal> inputs) {
        if (!(formula instanceof Formula.Operation step)) {
            return Optional.empty();
        }
        BigDecimal right = evaluate(step.right(), inputs);
        return step.operator() == Formula.Operator.DIVIDE && right != null && isZero(right)
                ? Optional.of(step.right())
                : zeroDivisor(step.left(), inputs).or(() -> zeroDivisor(step.right(), inputs));
    }

    public static boolean isZero(BigDecimal figure) {
        return figure.abs().compareTo(RESIDUE) < 0;
    }

    public static @Nullable BigDecimal divide(@Nullable BigDecimal figure, @Nullable BigDecimal by) {
        return figure == null || by == null || isZero(by) ? null : figure.divide(by, PRECISION);
    }

    public static @Nullable BigDecimal percent(@Nullable BigDecimal figure, @Nullable BigDecimal of) {
        return divide(figure == null ? null : figure.movePointRight(2), of);
    }

    public static @Nullable BigDecimal subtract(@Nullable BigDecimal figure, @Nullable BigDecimal less) {
        return figure == null || less == null ? null : figure.subtract(less);
    }

    /** A metric as arithmetic on controls alone, with each formula in the place of its name. */
    public static Formula writtenOut(Metric metric, Registry registry) {
        Formula formula = metric.formula();
        return formula == null
                ? new Formula.Input(metric.name())
                : formula.replace(name -> writtenOut(registry.metric(name), registry));
    }
}
