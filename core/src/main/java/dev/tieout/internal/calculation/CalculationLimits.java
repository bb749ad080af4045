package dev.tieout.internal.calculation;

import dev.tieout.Binding;
import dev.tieout.Calculation;
import dev.tieout.periods.TimeBucket;
import dev.tieout.registry.BadInputException;
import dev.tieout.registry.Metric;
import dev.tieout.registry.Period;
import dev.tieout.registry.Registry;
import dev.tieout.text.Prose;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The calculations that have no meaning for a metric. */
public final class CalculationLimits {
    /** In place of a second plan: the actual figures. */
    public static final String ACTUAL = "actual";

    private CalculationLimits() {}

    /** Whether it asks what is left of a plan: the plan less the actual figure of the same period. */
    public static boolean isRemainder(Calculation calculation, @Nullable Period versus) {
        return isAgainstActuals(calculation) && calculation.growth() == null && versus == null;
    }

    public static boolean isAgainstActuals(Calculation calculation) {
        Calculation.Plan plan = calculation.plan();
        return plan != null && plan.alone() && ACTUAL.equals(plan.against());
    }

    /** Whether both are flows, or both balances, in one currency. */
    public static boolean canSubtract(Metric metric, Metric other) {
        return metric.currency().isPresent()
                && metric.currency().equals(other.currency())
                && metric.kind() == other.kind();
    }

    /** Only a formula says whether more of a difference is better, and has plans of its own. */
    public static boolean goesWithLess(Calculation calculation) {
        return calculation.plan() == null
                && calculation.balance() == null
                && calculation.percentOf() == null
                && calculation.shareOf().isEmpty();
    }

    /** Whether a binding asks for more than one metric's own figures. */
    public static boolean isCalculated(Binding binding) {
        return binding.statement() != null
                || !binding.periods().isEmpty()
                || !binding.calculation().equals(Calculation.NONE);
    }

    /** The binding's metric, or the lines of its statement. */
    public static List<Metric> lines(Binding binding, Registry registry) {
        if (binding.statement() == null) {
            return List.of(registry.metric(Objects.requireNonNull(binding.metric())));
        }
        return registry.statements().stream()
                .filter(statement -> statement.name().equals(binding.statement()))
                .findFirst()
                .orElseThrow(
                        () -> new BadInputException("The registry has no statement named " + binding.statement() + "."))
                .lines()
                .stream()
                .map(registry::metric)
                .toList();
    }

    /** Why the calculation cannot be made, and what to ask in its place. A statement needs one line that can. */
    public static Optional<String> refusal(Binding binding, Controls controls) {
        List<Optional<String>> refusals = lines(binding, controls.registry()).stream()
                .map(metric -> Optional.ofNullable(ofMetric(binding, metric, controls)))
                .toList();
        return Optional.ofNullable(ofForm(binding, controls.registry()))
                .or(() -> refusals.stream().allMatch(Optional::isPresent) ? refusals.get(0) : Optional.empty());
    }

    private static @Nullable String ofForm(Binding binding, Registry registry) {
        Calculation calculation = binding.calculation();
        List<String> units = binding.by().stream()
                .filter(name -> TimeBucket.in(name, registry).isPresent())
                .toList();
        boolean overTime = calculation.balance() != null
                || calculation.averagePer() != null
                || calculation.growth() != null
                || binding.versus() != null
                || !units.isEmpty();
        if (overTime && binding.period() == null) {
            return "That calculation needs a period.";
        }
        if (calculation.averagePer() != null
                && TimeBucket.named(calculation.averagePer()).isEmpty()) {
            return "An average is taken per day, week, month, quarter or year, and not per " + calculation.averagePer()
                    + ".";
        }
        if (calculation.growth() == Calculation.Growth.VERSUS && binding.versus() == null) {
            return "Name the period to compare with.";
        }
        if (binding.versus() != null
                && !binding.periods().isEmpty()
                && (calculation.growth() == null || calculation.growth() == Calculation.Growth.VERSUS)) {
            return "Several periods can each be compared with the period before or with a year earlier, but not with one period.";
        }
        String contrast = calculation.contrast();
        if (contrast != null
                && binding.where().getOrDefault(contrast, List.of()).size() != 2) {
            return "Name the two values of " + contrast + " to set against each other.";
        }
        return calculation.shareOf().stream()
                .filter(name -> !binding.by().contains(name)
                        && !binding.where().containsKey(name)
                        && !binding.excluding().containsKey(name))
                .map(name -> "A share of the total over " + name + " needs a breakdown by it, or one of its values.")
                .findFirst()
                .orElse(null);
    }

    static @Nullable String ofMetric(Binding binding, Metric metric, Controls controls) {
        Calculation calculation = binding.calculation();
        String name = Prose.heading(metric.name());
        boolean isRatio = controls.shape(metric).isRatio();
        if (calculation.less() != null) {
            Metric other = controls.registry().metric(calculation.less());
            if (isRatio || controls.shape(other).isRatio() || !canSubtract(metric, other)) {
                return name + " and " + Prose.name(other.name()) + " are not amounts of one kind. Ask for each.";
            }
            if (binding.statement() != null || !goesWithLess(calculation)) {
                return "One metric less another takes no plan, share, percentage or opening figure. Add a formula for it to the registry.";
            }
        }
        if (calculation.balance() != null && metric.kind() != Metric.Kind.BALANCE) {
            return name + " is no balance, so it has no opening figure. Ask for its growth.";
        }
        if (isRatio && calculation.averagePer() != null) {
            return name
                    + " is a ratio, which is worked out for a whole period and never averaged. Ask for it for the period, or by "
                    + calculation.averagePer() + ".";
        }
        if (isRatio && (!calculation.shareOf().isEmpty() || calculation.percentOf() != null)) {
            return name + " is a ratio, so it is no share of a total. Ask for the metric itself.";
        }
        if (metric.kind() == Metric.Kind.BALANCE
                && calculation.balance() != Calculation.Balance.CHANGE
                && calculation.shareOf().stream()
                        .anyMatch(
                                unit -> TimeBucket.in(unit, controls.registry()).isPresent())) {
            return name + " is a balance, which has no total over time.";
        }
        Calculation.Plan plan = calculation.plan();
        Set<String> plans = controls.registry().plans(metric).keySet();
        if (isRemainder(calculation, binding.versus())
                && (isRatio
                        || metric.kind() == Metric.Kind.BALANCE
                        || !calculation.withPlan(null).withContrast(null).equals(Calculation.NONE))) {
            return "Only an amount over a period has a part left to go. Ask for " + Prose.name(metric.name())
                    + " against its plan.";
        }
        if (plan != null
                && plan.against() != null
                && !isAgainstActuals(calculation)
                && !plans.contains(plan.against())
                && binding.statement() == null) {
            return name + " has no " + plan.against() + " in the registry.";
        }
        // A statement keeps the actual figures of a line that has no plan.
        if (plan != null && !plans.contains(plan.name()) && (plan.alone() || binding.statement() == null)) {
            return name + " has no " + plan.name() + " in the registry"
                    + (plans.isEmpty() ? "." : ", only " + Prose.list(List.copyOf(plans), "and") + ".");
        }
        return null;
    }
}
