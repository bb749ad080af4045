package dev.tieout.internal.calculation;

import dev.tieout.Binding;
import dev.tieout.Calculation;
import dev.tieout.Layout.Unit;
import dev.tieout.internal.control.Arithmetic;
import dev.tieout.periods.PeriodOverlap;
import dev.tieout.periods.TimeBucket;
import dev.tieout.registry.CalendarRules;
import dev.tieout.registry.Formula;
import dev.tieout.registry.Metric;
import dev.tieout.registry.Period;
import dev.tieout.text.Prose;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes a metric's figure as a calculation asks: a balance's opening or change, an average, a percentage, a share. */
final class Measure {
    /**
     * One figure on the way. The last of a list is the result, and those before it are its inputs.
     *
     * @param unit null for the metric's own
     */
    record Step(String name, String heading, @Nullable Unit unit, Grid grid) {}

    private final Controls controls;
    private final PlainFigures figures;
    private final Binding binding;
    private final Calculation calculation;
    private final CalendarRules calendar;
    private final Set<String> assumptions = new LinkedHashSet<>();

    Measure(Controls controls, PlainFigures figures, Binding binding) {
        this.controls = controls;
        this.figures = figures;
        this.binding = binding;
        this.calculation = binding.calculation();
        this.calendar = controls.registry().calendar();
    }

    Set<String> assumptions() {
        return assumptions;
    }

    /** @param plan the plan to take in place of the actual figures; null for those */
    List<Step> steps(Metric metric, @Nullable String plan, Scope scope, List<Slot> slots) {
        List<Step> steps = new ArrayList<>(percentage(metric, plan, scope, slots));
        if (calculation.shareOf().isEmpty() || calculation.percentOf() != null) {
            return steps;
        }
        Scope all = whole(scope.over(calculation.shareOf()));
        boolean overTime = calculation.shareOf().stream()
                .anyMatch(name -> TimeBucket.in(name, controls.registry()).isPresent());
        List<Slot> wholes = slots.stream()
                .map(slot -> !overTime ? slot : Slot.of(slot.whole()))
                .toList();
        Step part = last(steps);
        Grid total = last(percentage(metric, plan, all, wholes)).grid().repeated(all, scope);
        steps.add(new Step("total", "Total", part.unit(), total));
        steps.add(new Step("share_pct", "Share", Unit.PERCENT, percent(part.grid(), total)));
        return steps;
    }

    private Scope whole(Scope scope) {
        Scope kept = scope.over(calculation.whole().keySet());
        for (Map.Entry<String, List<String>> values : calculation.whole().entrySet()) {
            kept = kept.keeping(values.getKey(), values.getValue());
        }
        return kept;
    }

    static Step last(List<Step> steps) {
        return steps.get(steps.size() - 1);
    }

    private static Grid percent(Grid part, Grid whole) {
        return new Grid(
                part.groups(), (slot, group) -> Arithmetic.percent(part.at(slot, group), whole.at(slot, group)));
    }

    private List<Step> percentage(Metric metric, @Nullable String plan, Scope scope, List<Slot> slots) {
        List<Step> steps = new ArrayList<>(averaged(metric, plan, scope, slots));
        if (calculation.percentOf() == null) {
            return steps;
        }
        Metric other = controls.registry().metric(calculation.percentOf());
        List<String> foreign = scope.dimensions().stream()
                .filter(name -> calculation.shareOf().contains(name) || !hasRowsUnder(other, metric, name, scope))
                .toList();
        Scope own = whole(scope.over(foreign)).leavingOut(divisorExclusions(metric, other, scope));
        foreign.stream()
                .filter(name -> !own.dimensions().contains(name))
                .forEach(name -> assumptions.add(
                        Prose.heading(other.name()) + " is taken over every " + Prose.name(name) + "."));
        Grid part = last(steps).grid();
        Grid base = last(averaged(other, plan, own, slots)).grid().repeated(own, scope);
        if (binding.statement() == null && plan == null && foreign.isEmpty()) {
            figures.joined(
                    new Formula.Operation(
                            new Formula.Input(metric.name()), Formula.Operator.DIVIDE, new Formula.Input(other.name())),
                    metric);
        }
        String name = other.name() + (foreign.isEmpty() ? "" : "_total");
        steps.add(new Step(name, Prose.heading(name), Unit.of(other), base));
        steps.add(new Step(
                "pct_of_" + other.name(), "% of " + Prose.name(other.name()), Unit.PERCENT, percent(part, base)));
        return steps;
    }

    /** In "wages as a percentage of revenue excluding online", only the revenue has such rows to leave out. */
    private Map<String, List<String>> divisorExclusions(Metric metric, Metric other, Scope scope) {
        Map<String, List<String>> excluded = new LinkedHashMap<>(scope.excluding());
        excluded.entrySet().removeIf(values -> {
            Scope alone = new Scope(List.of(values.getKey()), Map.ofEntries(values), Map.of());
            return !controls.canSlice(other, values.getKey())
                    || !controls.canSlice(metric, values.getKey())
                    || !valuesWithRows(metric, alone).isEmpty();
        });
        return excluded;
    }

    /**
     * An entity's costs are set against its own revenue, but a cost account's against all revenue. The test covers all
     * dates, so that a period with no revenue does not change what is meant.
     */
    private boolean hasRowsUnder(Metric other, Metric metric, String dimension, Scope scope) {
        if (!controls.canSlice(other, dimension)) {
            return false;
        }
        List<String> kept = scope.where().get(dimension);
        if (kept == null && !scope.by().contains(dimension)) {
            return true;
        }
        Scope alone = new Scope(List.of(dimension), kept == null ? Map.of() : Map.of(dimension, kept), Map.of());
        Set<Object> values = valuesWithRows(other, alone);
        return kept == null ? valuesWithRows(metric, alone).stream().anyMatch(values::contains) : !values.isEmpty();
    }

    private Set<Object> valuesWithRows(Metric metric, Scope scope) {
        Period span = controls.span(metric)
                .map(days -> PeriodOverlap.hull(
                        TimeBucket.YEAR.around(days.start(), calendar),
                        TimeBucket.YEAR.around(days.lastDay(), calendar)))
                .filter(years -> metric.kind() == Metric.Kind.FLOW && metric.window() == null)
                .orElse(binding.period());
        return controls.verdict(scope.binding(metric, span)).rows().values().stream()
                .flatMap(row -> Stream.ofNullable(row.get(0)))
                .collect(Collectors.toSet());
    }

    private List<Step> averaged(Metric metric, @Nullable String plan, Scope scope, List<Slot> slots) {
        if (calculation.averagePer() == null) {
            return balanced(metric, plan, scope, slots);
        }
        TimeBucket unit = TimeBucket.named(calculation.averagePer()).orElseThrow();
        boolean addsUp = controls.shape(metric).isAdditive()
                && (metric.kind() == Metric.Kind.FLOW || calculation.balance() == Calculation.Balance.CHANGE);
        List<List<Period>> parts = slots.stream()
                .map(slot -> parts(metric, plan, unit, slot.days(), addsUp))
                .toList();
        List<BigDecimal> counts = parts.stream()
                .map(own -> own.stream()
                        .map(part -> addsUp ? fraction(unit, part) : BigDecimal.ONE)
                        .reduce(BigDecimal.ZERO, BigDecimal::add)
                        .round(MathContext.DECIMAL64))
                .toList();
        List<Step> steps = new ArrayList<>(addsUp ? balanced(metric, plan, scope, slots) : List.of());
        Grid sum = addsUp ? last(steps).grid() : summed(metric, plan, scope, parts);
        String units = unit.word() + "s";
        steps.add(new Step(
                units,
                Prose.heading(units),
                new Unit(units, null),
                new Grid(sum.groups(), (slot, group) -> counts.get(slot))));
        steps.add(new Step(
                "average_per_" + unit.word(),
                "Average per " + unit.word(),
                null,
                new Grid(sum.groups(), (slot, group) -> Arithmetic.divide(sum.at(slot, group), counts.get(slot)))));
        return steps;
    }

    /** The units of time to average over. Those that the data lacks would pull the average down. */
    private List<Period> parts(Metric metric, @Nullable String plan, TimeBucket unit, Period period, boolean addsUp) {
        List<Period> all = unit.within(period, calendar);
        List<Period> parts = all.stream()
                .filter(part -> share(metric, plan, part) > 0)
                .filter(part -> addsUp
                        || metric.kind() == Metric.Kind.BALANCE
                        || unit.around(part.start(), calendar).equals(part))
                .toList();
        if (!parts.isEmpty() && parts.size() < all.size()) {
            assumptions.add("The average is over " + Prose.count(parts.size(), unit.word()) + ", "
                    + PeriodOverlap.hull(parts.get(0), parts.get(parts.size() - 1))
                            .inWords()
                    + ", since the rest of the period has no whole figure.");
        }
        return parts;
    }

    private BigDecimal fraction(TimeBucket unit, Period part) {
        return BigDecimal.valueOf(PeriodOverlap.days(part))
                .divide(
                        BigDecimal.valueOf(PeriodOverlap.days(unit.around(part.start(), calendar))),
                        MathContext.DECIMAL128);
    }

    /** For each slot, the sum of the figures of its parts. */
    private Grid summed(Metric metric, @Nullable String plan, Scope scope, List<List<Period>> parts) {
        List<Period> all = parts.stream().flatMap(List::stream).distinct().toList();
        Grid each = last(balanced(
                        metric, plan, scope, all.stream().map(Slot::of).toList()))
                .grid();
        List<Set<List<@Nullable Object>>> groups = new ArrayList<>();
        for (List<Period> own : parts) {
            Set<List<@Nullable Object>> found = new LinkedHashSet<>();
            own.forEach(part -> found.addAll(each.groups().get(all.indexOf(part))));
            groups.add(found);
        }
        return new Grid(groups, (slot, group) -> {
            BigDecimal sum = BigDecimal.ZERO;
            for (Period part : parts.get(slot)) {
                BigDecimal figure = each.at(all.indexOf(part), group);
                if (figure == null) {
                    return null;
                }
                sum = sum.add(figure);
            }
            return sum;
        });
    }

    private List<Step> balanced(Metric metric, @Nullable String plan, Scope scope, List<Slot> slots) {
        if (calculation.less() != null) {
            Step own = step(metric, plan, scope, slots);
            Step other = step(controls.registry().metric(calculation.less()), plan, scope, slots);
            Formula first = source(metric, plan);
            Formula second = source(controls.registry().metric(calculation.less()), plan);
            if (first != null && second != null) {
                figures.joined(new Formula.Operation(first, Formula.Operator.MINUS, second), metric);
            }
            return List.of(own, other, new Step("net", "Net", null, difference(own.grid(), other.grid())));
        }
        if (calculation.balance() == null || metric.kind() != Metric.Kind.BALANCE) {
            return List.of(step(metric, plan, scope, slots));
        }
        List<Slot> before =
                slots.stream().map(slot -> slot.moved(this::endingBefore)).toList();
        Grid opening = plain(metric, plan, scope, before);
        if (calculation.balance() == Calculation.Balance.OPENING) {
            return List.of(new Step("opening", "Opening", null, opening));
        }
        Grid closing = plain(metric, plan, scope, slots);
        return List.of(
                new Step("opening", "Opening", null, opening),
                new Step("closing", "Closing", null, closing),
                new Step("change", "Change", null, difference(closing, opening)));
    }

    private Step step(Metric metric, @Nullable String plan, Scope scope, List<Slot> slots) {
        String name = metric.name() + (plan == null ? "" : "_" + plan);
        return new Step(name, Prose.heading(name), null, plain(metric, plan, scope, slots));
    }

    private static Grid difference(Grid first, Grid second) {
        return Grid.over(
                List.of(first, second),
                (slot, group) -> Arithmetic.subtract(first.at(slot, group), second.at(slot, group)));
    }

    /** A whole month where that can be, since a table of month ends has no figure for less. */
    private Period endingBefore(Period period) {
        Period month = TimeBucket.MONTH.around(period.start().minusDays(1), calendar);
        return month.end().equals(period.start())
                ? month
                : new Period(period.start().minusDays(1), period.start());
    }

    private Grid plain(Metric metric, @Nullable String plan, Scope scope, List<Slot> slots) {
        Formula formula = source(metric, plan);
        if (formula == null) {
            figures.gaps().add(Prose.heading(metric.name()) + " has no " + plan + ".");
            return Grid.blank(slots.size());
        }
        Map<String, Grid> inputs = new LinkedHashMap<>();
        formula.inputs()
                .forEach(name -> inputs.put(name, figures.of(controls.registry().metric(name), scope, slots)));
        if (inputs.size() > 1) {
            figures.joined(formula, metric);
        }
        return Grid.over(
                List.copyOf(inputs.values()),
                (slot, group) -> Arithmetic.evaluate(
                        formula,
                        name -> Objects.requireNonNull(inputs.get(name)).at(slot, group)));
    }

    private @Nullable Formula source(Metric metric, @Nullable String plan) {
        return plan == null
                ? new Formula.Input(metric.name())
                : controls.registry().plans(metric).get(plan);
    }

    /** Whether the actual figures, or a plan's, cover too little of the period for a comparison. */
    boolean lacks(Metric metric, @Nullable String plan, Period period) {
        return source(metric, plan) == null
                || inputs(metric, plan)
                        .flatMap(input -> controls.registry().withInputs(input).stream())
                        .anyMatch(input -> !PeriodOverlap.isNearlyWhole(
                                period, controls.span(input).orElse(null)))
                || (plan != null && inputs(metric, plan).anyMatch(input -> controls.skipsAMonth(input, period)));
    }

    /** The share of a period's days that the actual figures, or a plan's, cover. */
    double share(Metric metric, @Nullable String plan, Period period) {
        return inputs(metric, plan)
                .mapToDouble(input -> figures.share(input, period))
                .min()
                .orElse(0);
    }

    private Stream<Metric> inputs(Metric metric, @Nullable String plan) {
        return Stream.concat(
                        Stream.of(metric), Stream.ofNullable(calculation.less()).map(controls.registry()::metric))
                .flatMap(one -> Stream.ofNullable(source(one, plan)))
                .flatMap(formula -> formula.inputs().stream())
                .map(controls.registry()::metric);
    }
}
