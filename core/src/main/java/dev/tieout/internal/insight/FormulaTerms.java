package dev.tieout.internal.insight;

import dev.tieout.internal.control.Arithmetic;
import dev.tieout.registry.Formula;
import dev.tieout.registry.Metric;
import dev.tieout.registry.Registry;
import java.math.BigDecimal;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** What a formula is made of, as far as that helps to explain its change. */
final class FormulaTerms {
    private FormulaTerms() {}

    /** For a formula that adds up, each SQL metric beneath it and what it is multiplied by: 1 for revenue, -1 for a cost. */
    static Map<Metric, BigDecimal> weights(Metric metric, Registry registry) {
        Formula whole = Arithmetic.writtenOut(metric, registry);
        Map<Metric, BigDecimal> weights = new LinkedHashMap<>();
        for (String input : whole.inputs()) {
            BigDecimal weight =
                    Arithmetic.evaluate(whole, name -> name.equals(input) ? BigDecimal.ONE : BigDecimal.ZERO);
            weights.put(registry.metric(input), Objects.requireNonNullElse(weight, BigDecimal.ZERO));
        }
        return weights;
    }

    /** The one metric that a ratio divides by, which is the weight of each group. */
    static Optional<String> divisor(Formula formula) {
        List<Formula> divisors = divisors(formula).toList();
        return divisors.size() == 1 && divisors.get(0) instanceof Formula.Input input
                ? Optional.of(input.metric())
                : Optional.empty();
    }

    private static Stream<Formula> divisors(Formula formula) {
        if (!(formula instanceof Formula.Operation step)) {
            return Stream.empty();
        }
        boolean divides = step.operator() == Formula.Operator.DIVIDE
                && !step.right().inputs().isEmpty();
        return Stream.concat(divisors(step.left()), divides ? Stream.of(step.right()) : divisors(step.right()));
    }
}
