package dev.tieout.internal.gate;

import dev.tieout.Binding;
import dev.tieout.RowProof;
import dev.tieout.Verdict;
import dev.tieout.internal.calculation.CalculationLimits;
import dev.tieout.internal.control.ContributingRows;
import dev.tieout.internal.control.MetricShape;
import dev.tieout.periods.TimeBucket;
import dev.tieout.registry.BadInputException;
import dev.tieout.registry.Formula;
import dev.tieout.registry.Metric;
import dev.tieout.text.Figures;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Hands over what a figure is made of, its rows or a formula's inputs, and adds that up beside the figure. */
public final class RowsBehind {
    /** An engine adds binary fractions, and loses about this many digits of all that it has added. */
    private static final int EXACT_DIGITS = 11;

    private final Snapshot snapshot;
    private final Consumer<List<String>> headings;
    private final Consumer<List<@Nullable Object>> each;
    private long count;
    private BigDecimal sum = BigDecimal.ZERO;
    private BigDecimal size = BigDecimal.ZERO;

    public RowsBehind(Snapshot snapshot, Consumer<List<String>> headings, Consumer<List<@Nullable Object>> each) {
        this.snapshot = snapshot;
        this.headings = headings;
        this.each = each;
    }

    public RowProof of(Binding binding) {
        if (CalculationLimits.isCalculated(binding)
                || binding.metric() == null
                || binding.versus() != null
                || binding.ranking() != null) {
            throw new BadInputException("Rows are shown for one metric and one period. Leave out the statement,"
                    + " comparison, ranking or calculation.");
        }
        Metric metric = snapshot.registry().metric(binding.metric());
        List<String> dimensions = binding.by().stream()
                .filter(name -> TimeBucket.named(name).isEmpty())
                .toList();
        if (dimensions.size() < binding.by().size() && metric.kind() == Metric.Kind.BALANCE) {
            throw new BadInputException("The balances of several dates do not add up. Ask for the rows of one.");
        }
        Binding whole = binding.withMetric(metric.name()).withBy(List.of());
        Verdict verdict = new Calculations(snapshot).verdict(whole);
        BigDecimal figure = (verdict.label().passed() ? snapshot.figure(metric, whole) : Optional.<BigDecimal>empty())
                .orElseThrow(() -> new BadInputException(
                        ("There is no figure to show the rows of. " + verdict.feedback()).strip()));
        Formula formula = metric.formula();
        boolean isSum = formula == null || isSum(formula);
        if (formula == null) {
            snapshot.asControl(metric, () -> rows(metric, whole.withBy(dimensions)));
        } else {
            inputs(formula, whole);
        }
        boolean addsUp = sum.subtract(figure).abs().compareTo(size.movePointLeft(EXACT_DIGITS)) <= 0
                || Figures.rounded(sum, metric).compareTo(Figures.rounded(figure, metric)) == 0;
        return new RowProof(verdict, count, figure, isSum ? sum : null, isSum && addsUp);
    }

    private long rows(Metric metric, Binding binding) {
        ContributingRows rows =
                new ContributingRows(snapshot.control(metric), binding, snapshot.registry(), snapshot.data());
        headings.accept(rows.headings());
        rows.forEach(this::add);
        return count;
    }

    private void inputs(Formula formula, Binding whole) {
        headings.accept(List.of("metric", "definition", "formula", "label", "figure", "contribution"));
        for (String name : formula.inputs()) {
            Metric input = snapshot.registry().metric(name);
            Binding binding = whole.withMetric(name);
            Optional<BigDecimal> figure = snapshot.figure(input, binding);
            Optional<BigDecimal> contribution =
                    figure.filter(any -> isSum(formula)).map(value -> value.multiply(valueWithOnly(name, formula)));
            add(
                    Arrays.asList(
                            name,
                            input.definition().strip(),
                            input.formula() == null ? null : input.formula().toString(),
                            new Calculations(snapshot).verdict(binding).label().name(),
                            figure.orElse(null),
                            contribution.orElse(null)),
                    contribution.orElse(BigDecimal.ZERO));
        }
    }

    private void add(List<@Nullable Object> row, BigDecimal contribution) {
        each.accept(row);
        count++;
        sum = sum.add(contribution);
        size = size.add(contribution.abs());
    }

    /** Whether it only adds and subtracts multiples of its inputs. */
    private static boolean isSum(Formula formula) {
        return MetricShape.of(formula, input -> new MetricShape(false, true, BigDecimal.ZERO))
                .isAdditive();
    }

    /** With one input at 1 and the others at 0, a sum gives that input's factor. */
    private static BigDecimal valueWithOnly(String input, Formula formula) {
        if (!(formula instanceof Formula.Operation step)) {
            return formula instanceof Formula.Constant number
                    ? number.value()
                    : formula.inputs().contains(input) ? BigDecimal.ONE : BigDecimal.ZERO;
        }
        BigDecimal left = valueWithOnly(input, step.left());
        BigDecimal right = valueWithOnly(input, step.right());
        return switch (step.operator()) {
            case PLUS -> left.add(right);
            case MINUS -> left.subtract(right);
            case TIMES -> left.multiply(right);
            case DIVIDE -> left.divide(right, MathContext.DECIMAL128);
        };
    }
}
