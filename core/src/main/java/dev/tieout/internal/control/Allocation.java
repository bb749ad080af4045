package dev.tieout.internal.control;

import dev.tieout.Binding;
import dev.tieout.internal.fault.FaultException;
import dev.tieout.periods.PeriodOverlap;
import dev.tieout.registry.Formula;
import dev.tieout.registry.Metric;
import dev.tieout.registry.Period;
import dev.tieout.registry.Registry;
import dev.tieout.text.Figures;
import dev.tieout.text.Phrases;
import dev.tieout.text.Prose;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the inputs of a sliced formula that lie under no value of the dimension. Where no cost has a product, each
 * product's margin is 100%, though every input is right.
 */
public final class Allocation {
    /** Dimensions whose values are never cost centres. */
    private static final Pattern EARNS =
            Pattern.compile("(?i).*(?:brand|channel|client|customer|product|segment|sku).*");

    /**
     * An input's figures in one period.
     *
     * @param named that of the values which the binding shows, keeps or leaves out
     * @param blank that of the rows with no value
     * @param isUnallocated whether those rows make nearly the whole figure
     */
    record Part(@Nullable Period period, BigDecimal named, BigDecimal blank, boolean isUnallocated) {}

    private final Formula formula;
    private final Metric metric;
    private final Binding binding;
    private final Registry registry;
    private final Map<Metric, ControlRun> inputs = new LinkedHashMap<>();
    private final List<String> doubts = new ArrayList<>();
    private final List<String> caveats = new ArrayList<>();

    /**
     * @param metric gives the kind of the result, and which way is better
     * @param runs the run of a metric with a control, for the binding
     */
    public Allocation(
            Formula formula, Metric metric, Binding binding, Registry registry, Function<Metric, ControlRun> runs) {
        this.formula = formula.replace(name -> Arithmetic.writtenOut(registry.metric(name), registry));
        this.metric = metric;
        this.binding = binding;
        this.registry = registry;
        this.formula.inputs().stream().map(registry::metric).forEach(input -> inputs.put(input, runs.apply(input)));
        try {
            inputs.values().stream().limit(1).flatMap(ControlRun::dimensions).forEach(this::check);
        } catch (FaultException e) {
            doubts.add("The inputs of " + metric.name() + " could not be checked ("
                    + e.fault().code() + "). " + e.fault().hint());
        }
    }

    /** Why no value's figure can be VERIFIED. */
    public List<String> doubts() {
        return doubts;
    }

    /** What the figures that stand leave out. */
    public List<String> caveats() {
        return caveats;
    }

    private void check(String dimension) {
        boolean onlyExcludes =
                !binding.by().contains(dimension) && !binding.where().containsKey(dimension);
        String name = Prose.name(dimension);
        inputs.forEach((input, run) -> {
            List<Part> parts = run.parts(dimension);
            List<Part> misleading = parts.stream()
                    .filter(part -> part.isUnallocated()
                            && (spoilsAProfit(input, part, dimension)
                                    || (!onlyExcludes && spoilsAnother(part, dimension))))
                    .toList();
            if (!misleading.isEmpty()) {
                Part last = misleading.get(misleading.size() - 1);
                doubts.add(Prose.heading(input.name()) + Prose.verb(input.name(), " is", " are")
                        + " not allocated by " + name + ": "
                        + amount(input, misleading.size() == parts.size() ? asked(parts, input) : List.of(last))
                        + " has no " + name + ". So a profit, a ratio or another figure that rests on this cannot be"
                        + " verified for any " + name + ".");
            } else if (!onlyExcludes && !Arithmetic.isZero(sum(asked(parts, input), Part::blank))) {
                caveats.add("Of " + Prose.name(input.name()) + ", " + amount(input, asked(parts, input)) + " has no "
                        + name + ", and is left out of each " + name + "'s figure.");
            }
        });
    }

    /** A cost centre has no income, so its result is its own costs, whatever else lies under no value. */
    private boolean spoilsAProfit(Metric input, Part part, String dimension) {
        int effect = effect(input, part.blank());
        return (effect < 0 || EARNS.matcher(dimension).matches())
                && inputs.entrySet().stream()
                        .anyMatch(other -> effect(other.getKey(), named(other.getValue(), part, dimension)) == -effect);
    }

    /** A ratio or a net balance needs each of its inputs. One that divides by zero gives no figure to doubt. */
    private boolean spoilsAnother(Part part, String dimension) {
        Function<String, ControlRun> runs = name -> Objects.requireNonNull(inputs.get(registry.metric(name)));
        MetricShape shape = MetricShape.of(
                formula, name -> MetricShape.of(runs.apply(name).controls().get(0)));
        return (shape.isRatio() || metric.kind() == Metric.Kind.BALANCE)
                && Arithmetic.evaluate(formula, name -> named(runs.apply(name), part, dimension)) != null;
    }

    private static BigDecimal named(ControlRun run, Part when, String dimension) {
        // A balance is taken where its data ends, so two inputs' periods may differ in their ends.
        return sum(
                run.parts(dimension).stream()
                        .filter(part -> part.period() == null
                                || when.period() == null
                                || part.period().start().equals(when.period().start()))
                        .toList(),
                Part::named);
    }

    /** 1 where an input's amount makes the result better, and -1 where it makes it worse. */
    private int effect(Metric input, BigDecimal amount) {
        return Arithmetic.isZero(amount)
                ? 0
                : sign(formula, input.name())
                        * amount.signum()
                        * (registry.better(metric) == Metric.Better.LOWER ? -1 : 1);
    }

    private static int sign(Formula formula, String input) {
        if (!(formula instanceof Formula.Operation step)) {
            return 1;
        }
        return step.left().inputs().contains(input)
                ? sign(step.left(), input)
                : sign(step.right(), input) * (step.operator() == Formula.Operator.MINUS ? -1 : 1);
    }

    /** The parts that add up to the period asked about: not those compared with it, and of a balance the last. */
    private List<Part> asked(List<Part> parts, Metric input) {
        Period period = binding.period();
        List<Part> own = parts.stream()
                .filter(part -> part.period() == null || period == null || PeriodOverlap.within(part.period(), period))
                .toList();
        return input.kind() == Metric.Kind.BALANCE ? own.subList(Math.max(0, own.size() - 1), own.size()) : own;
    }

    private String amount(Metric input, List<Part> parts) {
        return Figures.format(sum(parts, Part::blank), input)
                + parts.stream()
                        .flatMap(part -> Stream.ofNullable(part.period()))
                        .reduce(PeriodOverlap::hull)
                        .map(period -> " " + Phrases.when(period, input, registry.calendar()))
                        .orElse("");
    }

    private static BigDecimal sum(List<Part> parts, Function<Part, BigDecimal> amount) {
        return parts.stream().map(amount).reduce(BigDecimal.ZERO, BigDecimal::add);
    }
}
