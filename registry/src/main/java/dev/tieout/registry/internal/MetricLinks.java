package dev.tieout.registry.internal;

import dev.tieout.registry.Formula;
import dev.tieout.registry.Metric;
import dev.tieout.registry.yaml.Mistakes;
import java.util.ArrayList;
import java.util.Currency;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What follows from the formulas and plans that link metrics, and what can be wrong with those links. */
public final class MetricLinks {
    /** Bounds the work of one figure, since formulas on formulas can double it at each step. */
    private static final int MOST_TERMS = 1000;

    private final Map<String, Metric> byName = new LinkedHashMap<>();

    public MetricLinks(List<Metric> metrics) {
        metrics.forEach(metric -> byName.putIfAbsent(metric.name(), metric));
    }

    private Metric named(String name) {
        return Objects.requireNonNull(byName.get(name), name);
    }

    private List<Metric> inputs(Metric metric) {
        Formula formula = metric.formula();
        return formula == null
                ? List.of()
                : formula.inputs().stream().map(this::named).toList();
    }

    /** The metric, then all that it is worked out from, at any depth. */
    public List<Metric> withInputs(Metric metric) {
        return Stream.concat(Stream.of(metric), inputs(metric).stream().flatMap(input -> withInputs(input).stream()))
                .distinct()
                .toList();
    }

    public Map<String, Formula> plans(Metric metric) {
        Map<String, Formula> plans = new LinkedHashMap<>();
        Formula formula = metric.formula();
        if (formula != null) {
            Map<String, Map<String, Formula>> ofInputs = new LinkedHashMap<>();
            inputs(metric).forEach(input -> ofInputs.put(input.name(), plans(input)));
            for (String plan : ofInputs.values().iterator().next().keySet()) {
                if (ofInputs.values().stream().allMatch(held -> held.containsKey(plan))) {
                    plans.put(
                            plan,
                            formula.replace(input -> Objects.requireNonNull(
                                    ofInputs.getOrDefault(input, Map.of()).get(plan))));
                }
            }
        }
        metric.plans().forEach((plan, holder) -> plans.put(plan, new Formula.Input(holder)));
        return plans;
    }

    public Metric.Better better(Metric metric) {
        if (metric.better() != null) {
            return metric.better();
        }
        Formula formula = metric.formula();
        return formula != null && directions(formula, 1).allMatch(direction -> direction < 0)
                ? Metric.Better.LOWER
                : Metric.Better.HIGHER;
    }

    /** For each input, 1 if the formula rises as that input improves, and -1 if it falls. */
    private Stream<Integer> directions(Formula formula, int sign) {
        if (formula instanceof Formula.Operation step) {
            boolean reverses = step.operator() == Formula.Operator.MINUS || step.operator() == Formula.Operator.DIVIDE;
            boolean scales = step.operator() == Formula.Operator.TIMES || step.operator() == Formula.Operator.DIVIDE;
            int outer = scales && isNegative(step.left()) != isNegative(step.right()) ? -sign : sign;
            return Stream.concat(directions(step.left(), outer), directions(step.right(), reverses ? -outer : outer));
        }
        return formula.inputs().stream().map(name -> better(named(name)) == Metric.Better.LOWER ? -sign : sign);
    }

    private static boolean isNegative(Formula formula) {
        return formula instanceof Formula.Operation step
                && step.operator() == Formula.Operator.MINUS
                && step.left() instanceof Formula.Constant zero
                && zero.value().signum() == 0
                && step.right() instanceof Formula.Constant;
    }

    /** Whether all the controls beneath a formula are balances. */
    boolean restsOnBalances(Metric metric) {
        return withInputs(metric).stream()
                .filter(input -> input.formula() == null)
                .allMatch(input -> input.kind() == Metric.Kind.BALANCE);
    }

    /** Throws on a circle, since nothing else here can be worked out with one. */
    void check(Mistakes mistakes) {
        Map<String, Integer> terms = new HashMap<>();
        byName.values().forEach(metric -> countTerms(metric, new ArrayList<>(), terms, mistakes));
        for (Metric metric : byName.values()) {
            Set<String> mixed = currencies(Stream.concat(Stream.of(metric), inputs(metric).stream()));
            if (mixed.size() > 1) {
                mistakes.add(
                        metric.line(),
                        "The formula of " + Mistakes.quote(metric.name()) + " mixes currencies: "
                                + String.join(" and ", mixed)
                                + ". Convert in the controls, so that it and its inputs have one currency.");
            }
            metric.plans().forEach((plan, holder) -> checkPlan(metric, plan, named(holder), mistakes));
        }
    }

    private void checkPlan(Metric metric, String plan, Metric holder, Mistakes mistakes) {
        String which = "The " + plan + " of " + Mistakes.quote(metric.name());
        if (holder.equals(metric)) {
            mistakes.add(metric.line(), which + " is the metric itself. Name the metric that holds the plan.");
        } else if (currencies(Stream.of(metric, holder)).size() > 1) {
            mistakes.add(
                    metric.line(),
                    which + " mixes currencies: " + String.join(" and ", currencies(Stream.of(metric, holder)))
                            + ". A plan must be in the currency of its metric.");
        }
    }

    /** A formula with no unit passes on the currency of its inputs. */
    private Set<String> currencies(Stream<Metric> metrics) {
        return metrics.flatMap(metric -> metric.unit() == null
                        ? currencies(inputs(metric).stream()).stream()
                        : metric.currency().map(Currency::getCurrencyCode).stream())
                .collect(Collectors.toCollection(TreeSet::new));
    }

    private int countTerms(Metric metric, List<String> path, Map<String, Integer> known, Mistakes mistakes) {
        if (path.contains(metric.name())) {
            throw mistakes.fatal(
                    metric.line(),
                    "Formulas go in a circle: "
                            + String.join(" -> ", path.subList(path.indexOf(metric.name()), path.size())) + " -> "
                            + metric.name() + ". Give one of them a control_sql, or other inputs.");
        }
        Integer counted = known.get(metric.name());
        if (counted != null) {
            return counted;
        }
        path.add(metric.name());
        int terms = path.size() > MOST_TERMS ? path.size() : 1;
        for (Metric input : terms > 1 ? List.<Metric>of() : occurrences(metric.formula())) {
            terms += countTerms(input, path, known, mistakes);
        }
        if (terms > MOST_TERMS) {
            throw mistakes.fatal(
                    metric.line(),
                    "Written out in full, the formula of " + Mistakes.quote(path.get(0)) + " has over " + MOST_TERMS
                            + " terms. Give a part of it a control_sql.");
        }
        path.remove(path.size() - 1);
        known.put(metric.name(), terms);
        return terms;
    }

    private List<Metric> occurrences(@Nullable Formula formula) {
        if (formula instanceof Formula.Operation step) {
            return Stream.concat(occurrences(step.left()).stream(), occurrences(step.right()).stream())
                    .toList();
        }
        return formula instanceof Formula.Input input ? List.of(named(input.metric())) : List.of();
    }
}
