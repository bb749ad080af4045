package dev.tieout.documents.internal.claim;

import dev.tieout.registry.Formula;
import dev.tieout.registry.Metric;
import dev.tieout.registry.Registry;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** The metrics of which less is better. Where the registry does not say, its formulas do, or else the name. */
final class Costs {
    private static final Pattern COST = Pattern.compile(
            "(?i).*(cost|expens|spend|opex|cogs|refund|discount|fee|tax|depreciation|salar|payroll|liabilit).*");
    private static final Pattern INCOME =
            Pattern.compile("(?i)(?!.*(cost|[_ ](of|on)[_ ])).*(revenues?|income|sales|turnover|earned|received)");
    private static final Pattern TOP_LINE =
            Pattern.compile("(?i)(total[_ ]income|(total[_ ]|net[_ ])?(revenues?|sales|turnover))");
    private static final Pattern PROFIT =
            Pattern.compile("(?i).*(profit|surplus|ebit|contribution|(net|operating)[_ ]income).*");

    private final Registry registry;
    private final Set<String> earned = new HashSet<>();
    private final Set<String> deducted = new HashSet<>();

    Costs(Registry registry) {
        this.registry = registry;
        for (Metric metric : registry.metrics()) {
            boolean top = TOP_LINE.matcher(metric.name()).matches();
            if (metric.formula() != null
                    && (top || PROFIT.matcher(metric.name()).matches())) {
                // What a profit adds may be a cost that it adds back.
                sort(metric.formula(), top ? earned : new HashSet<>(), deducted);
            }
        }
    }

    private void sort(Formula formula, Set<String> added, Set<String> taken) {
        if (formula instanceof Formula.Input input) {
            added.add(input.metric());
            registry.metrics().stream()
                    .filter(metric -> metric.name().equals(input.metric()))
                    .map(Metric::formula)
                    .filter(inner -> inner != null)
                    .forEach(inner -> sort(inner, added, taken));
        } else if (formula instanceof Formula.Operation step
                && List.of(Formula.Operator.PLUS, Formula.Operator.MINUS).contains(step.operator())) {
            boolean minus = step.operator() == Formula.Operator.MINUS;
            sort(step.left(), added, taken);
            sort(step.right(), minus ? taken : added, minus ? added : taken);
        }
    }

    boolean has(Metric metric) {
        if (metric.better() != null || registry.better(metric) == Metric.Better.LOWER) {
            return registry.better(metric) == Metric.Better.LOWER;
        }
        String name = metric.name();
        return !earned.contains(name)
                && !INCOME.matcher(name).matches()
                && (deducted.contains(name)
                        || (metric.formula() == null && COST.matcher(name).matches()));
    }

    /** Fees may be paid or earned. */
    boolean isInDoubt(Metric metric) {
        return metric.better() == null
                && !deducted.contains(metric.name())
                && metric.name().matches("(?i).*fees?")
                && has(metric);
    }
}
