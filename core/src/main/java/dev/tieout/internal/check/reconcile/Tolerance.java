package dev.tieout.internal.check.reconcile;

import dev.tieout.internal.control.MetricRun;
import dev.tieout.internal.control.PeriodLabel;
import dev.tieout.internal.control.Unrounded;
import dev.tieout.registry.Metric;
import java.math.BigDecimal;
import java.util.Currency;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * When two cells say the same.
 *
 * @param decimals two numbers are equal within half a unit at this place; null for one part in a billion
 * @param percent a further allowance that a metric opted into
 */
record Tolerance(@Nullable Integer decimals, @Nullable BigDecimal percent) {
    static final Tolerance STRICT = new Tolerance(null, null);
    private static final Pattern PLAIN_NUMBER = Pattern.compile("-?(?:0|[1-9]\\d{0,40})(?:\\.\\d{1,40})?");
    private static final int MOST_EXACT_DIGITS = 15;

    static Tolerance of(MetricRun control, int column) {
        Metric metric = control.metric();
        Optional<Integer> decimals = Optional.ofNullable(metric)
                .flatMap(known -> Optional.ofNullable(known.decimals())
                        .or(() -> known.currency()
                                .map(Currency::getDefaultFractionDigits)
                                .filter(digits -> digits >= 0)))
                .or(() -> metric != null && metric.formula() != null
                        ? Optional.empty()
                        : Unrounded.decimals(
                                control.controls().get(0).query().branches().get(0), column));
        return new Tolerance(decimals.orElse(null), metric == null ? null : metric.tolerancePct());
    }

    boolean equal(@Nullable Object expected, @Nullable Object actual) {
        if (expected instanceof PeriodLabel label) {
            return label.isSpelledBy(actual);
        }
        if (expected == null || actual == null || (expected instanceof String && actual instanceof String)) {
            return Objects.equals(expected, actual);
        }
        Optional<BigDecimal> wanted = number(expected);
        Optional<BigDecimal> given = number(actual);
        return (wanted.isPresent() && given.isPresent()) ? close(wanted.get(), given.get()) : expected.equals(actual);
    }

    /** A number, or text that is its plain spelling. */
    static Optional<BigDecimal> number(@Nullable Object cell) {
        if (cell instanceof Boolean truth) {
            return Optional.of(truth ? BigDecimal.ONE : BigDecimal.ZERO);
        }
        if (cell instanceof String text && PLAIN_NUMBER.matcher(text).matches()) {
            return Optional.of(new BigDecimal(text));
        }
        return cell instanceof BigDecimal number ? Optional.of(number) : Optional.empty();
    }

    private boolean close(BigDecimal expected, BigDecimal actual) {
        BigDecimal gap = expected.subtract(actual).abs();
        if (percent != null && gap.compareTo(expected.abs().multiply(percent).movePointLeft(2)) <= 0) {
            return true;
        }
        if (decimals != null) {
            return gap.compareTo(BigDecimal.valueOf(5, decimals + 1)) <= 0;
        }
        return (isCount(expected) && isCount(actual))
                ? gap.signum() == 0
                : gap.compareTo(expected.abs().movePointLeft(9)) <= 0;
    }

    private static boolean isCount(BigDecimal number) {
        return number.scale() <= 0
                || (number.stripTrailingZeros().scale() <= 0 && number.precision() <= MOST_EXACT_DIGITS);
    }
}
