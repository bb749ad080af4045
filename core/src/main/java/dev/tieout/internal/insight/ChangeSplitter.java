package dev.tieout.internal.insight;

import dev.tieout.Analysis.Movement;
import dev.tieout.Analysis.Split;
import dev.tieout.Binding;
import dev.tieout.registry.Metric;
import dev.tieout.results.Contributors;
import dev.tieout.text.Figures;
import dev.tieout.text.Phrases;
import dev.tieout.text.Prose;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Splits the change between a comparison's two periods by a dimension, and into volume, mix and rate. */
final class ChangeSplitter {
    private static final int MOST_VALUES = 200;
    private static final MathContext PRECISION = MathContext.DECIMAL64;

    private final AnalysisFigures figures;
    private final Binding whole;
    private final Metric metric;

    private final Set<String> limits = new LinkedHashSet<>();

    /** @param whole a comparison with an earlier period or a plan, with no breakdown */
    ChangeSplitter(AnalysisFigures figures, Binding whole) {
        this.figures = figures;
        this.whole = whole;
        this.metric = figures.metric(whole);
    }

    /** Why a part of a split could not be given. */
    Set<String> limits() {
        return limits;
    }

    GroupChanges pairs(Metric of, List<String> by) {
        return figures.changes(binding(of, by));
    }

    private Binding binding(Metric of, List<String> by) {
        return whole.withMetric(of.name()).withBy(by);
    }

    /** The slices that splits by the given dimensions, or with none given by all, will need. */
    List<Binding> slices(List<String> given) {
        List<List<String>> groupings = Stream.concat(
                        Stream.of(List.<String>of()), dimensions(given).stream().map(List::of))
                .toList();
        return Stream.concat(Stream.of(metric.name()), Stream.ofNullable(metric.volume()))
                .map(figures.registry()::metric)
                .filter(own -> figures.canCompare(own, whole))
                .flatMap(own -> groupings.stream().map(by -> binding(own, by)))
                .toList();
    }

    private List<String> dimensions(List<String> given) {
        return given.isEmpty() ? figures.dimensions(metric, whole.where(), MOST_VALUES) : given;
    }

    /** For a formula that adds up, what each metric beneath it added: a cost that rose takes away. */
    Optional<Split> byInput() {
        if (metric.formula() == null
                || !figures.shape(metric).isAdditive()
                || !figures.registry().withInputs(metric).stream()
                        .allMatch(input -> figures.canCompare(input, whole))) {
            return Optional.empty();
        }
        List<Movement> lines = new ArrayList<>();
        FormulaTerms.weights(metric, figures.registry()).forEach((input, weight) -> {
            GroupChanges own = pairs(input, List.of());
            BigDecimal before = own.totalBefore().multiply(weight);
            BigDecimal after = own.totalAfter().multiply(weight);
            lines.add(new Movement(metric, Prose.name(input.name()), before, after, after.subtract(before), null));
        });
        Split split = new Split("line", null, null, null, largestFirst(lines.stream()));
        // A formula may name a plan of its own, which its inputs' plans do not make.
        return Optional.of(split)
                .filter(found ->
                        Contributors.addUp(found, pairs(metric, List.of()).movement(metric, GroupChanges.WHOLE)));
    }

    /** By the given dimensions, or with none given by all, the most telling first. */
    List<Split> splits(List<String> given) {
        List<Split> splits = mostTellingFirst(dimensions(given).stream()
                .filter(dimension -> !given.isEmpty() || isAllocated(dimension))
                .filter(this::hasBothSides)
                .map(dimension -> figures.shape(metric).isRatio() ? ofRatio(dimension) : ofSum(dimension)));
        if (splits.isEmpty()) {
            limits.add("No dimension of the registry splits " + Phrases.name(metric) + " here.");
        }
        return splits;
    }

    /** A split that nobody asked for must not cost the finding its label. */
    private boolean isAllocated(String dimension) {
        boolean isAllocated = figures.isAllocated(binding(metric, List.of(dimension)));
        if (!isAllocated) {
            limits.add("An input of " + Phrases.name(metric) + " has no " + Prose.name(dimension)
                    + ", so the change is not split by it.");
        }
        return isAllocated;
    }

    /** A plan may be made by fewer dimensions than the figures have. */
    private boolean hasBothSides(String dimension) {
        boolean lacksPlan = whole.versus() == null
                && pairs(metric, List.of(dimension)).before().isEmpty();
        if (lacksPlan) {
            limits.add("The plan has no figures by " + dimension + ", so the variance is not split by it.");
        }
        return !lacksPlan;
    }

    /** Each group's step or variance against that of a usual period. A loan that falls as ever is no cause of an unusual fall. */
    List<Split> stepsAgainst(ChangeSplitter usual) {
        return mostTellingFirst(dimensions(List.of()).stream()
                .filter(this::isAllocated)
                .filter(this::hasBothSides)
                .map(dimension -> ofSteps(dimension, usual)));
    }

    private Split ofSteps(String dimension, ChangeSplitter usual) {
        GroupChanges steps = new GroupChanges(
                usual.pairs(metric, List.of(dimension)).changes(),
                pairs(metric, List.of(dimension)).changes());
        return new Split(
                dimension,
                null,
                null,
                null,
                largestFirst(steps.groups().stream().map(group -> steps.movement(metric, group))));
    }

    private List<Split> mostTellingFirst(Stream<Split> splits) {
        Causes causes = figures.causes(metric);
        return splits.filter(split -> !split.contributors().stream()
                        .allMatch(group -> group.slice().equals(Figures.label(null))))
                .sorted(Comparator.comparingDouble(split -> -causes.weight(split)))
                .toList();
    }

    private Split ofSum(String dimension) {
        GroupChanges values = pairs(metric, List.of(dimension));
        List<Movement> groups = largestFirst(values.groups().stream().map(group -> values.movement(metric, group)));
        Optional<GroupChanges> found = units(dimension, values);
        if (found.isEmpty()) {
            return new Split(dimension, null, null, null, groups);
        }
        GroupChanges units = found.get();
        BigDecimal volume = units.totalAfter()
                .subtract(units.totalBefore())
                .multiply(values.totalBefore())
                .divide(units.totalBefore(), PRECISION);
        BigDecimal rate = values.groups().stream()
                .filter(group ->
                        units.before(group).signum() != 0 && units.after(group).signum() != 0)
                .map(group -> values.after(group)
                        .subtract(units.after(group)
                                .multiply(values.before(group))
                                .divide(units.before(group), PRECISION)))
                .reduce(BigDecimal.ZERO, BigDecimal::add);
        values.groups().stream()
                .filter(group -> (units.before(group).signum() == 0
                                && values.before(group).signum() != 0)
                        || (units.after(group).signum() == 0
                                && values.after(group).signum() != 0))
                .forEach(group -> limits.add("By " + dimension + ", " + group
                        + " has an amount and no units, so it has no rate, and its change counts as mix."));
        return rounded(dimension, volume, rate, groups);
    }

    private Optional<GroupChanges> units(String dimension, GroupChanges values) {
        String name = Phrases.name(metric);
        if (!figures.shape(metric).isAdditive()) {
            limits.add("One thing can count in several groups of " + name
                    + ", so their changes do not add up as those of a sum do.");
            return Optional.empty();
        }
        if (!values.addsUpTo(
                pairs(metric, List.of()), values.lastPlace() * values.groups().size())) {
            limits.add("By " + dimension + ", the groups of " + name + " do not add up to the whole.");
            return Optional.empty();
        }
        if (metric.volume() == null && metric.formula() != null) {
            return Optional.empty();
        }
        Metric volume = metric.volume() == null ? null : figures.registry().metric(metric.volume());
        if (volume == null
                || !figures.canCompare(volume, whole)
                || !figures.dimensions(volume, Map.of(), Integer.MAX_VALUE).contains(dimension)) {
            limits.add("The registry gives " + name + " no volume" + (volume == null ? "" : " by " + dimension)
                    + ", so the change is not split into volume, mix and rate.");
            return Optional.empty();
        }
        GroupChanges units = pairs(volume, List.of(dimension));
        if (units.totalBefore().signum() <= 0
                || values.before().isEmpty()
                || !units.addsUpTo(pairs(volume, List.of()), 0)) {
            limits.add("The earlier period has no " + Phrases.name(volume) + ", or they do not add up by " + dimension
                    + ", so there is no rate to compare.");
            return Optional.empty();
        }
        return Optional.of(units);
    }

    /** A group moves a ratio by its weight times its distance from the earlier whole, so a weak group that leaves lifts it. */
    private Split ofRatio(String dimension) {
        GroupChanges values = pairs(metric, List.of(dimension));
        GroupChanges total = pairs(metric, List.of());
        Optional<GroupChanges> found = weights(List.of(dimension))
                .filter(weights -> weights.totalBefore().signum() > 0
                        && weights.totalAfter().signum() > 0)
                .filter(weights -> weights.addsUpTo(weights(List.of()).orElseThrow(), 0))
                // A group that divides by zero has no weight, and yet moves the whole.
                .filter(weights ->
                        values.weighted(weights).addsUpTo(total, Math.min(values.lastPlace(), total.lastPlace())));
        if (found.isEmpty()) {
            limits.add("By " + dimension + ", the groups of " + Phrases.name(metric)
                    + " have no weights that add up, so each shows only its own change.");
            Stream<String> inBoth = values.groups().stream()
                    .filter(group ->
                            values.before().containsKey(group) && values.after().containsKey(group));
            return new Split(
                    dimension, null, null, null, largestFirst(inBoth.map(group -> values.movement(metric, group))));
        }
        GroupChanges weights = found.get();
        BigDecimal base = total.before(GroupChanges.WHOLE);
        List<Movement> groups = new ArrayList<>();
        BigDecimal rate = BigDecimal.ZERO;
        for (String group : values.groups()) {
            BigDecimal was = weights.before(group).divide(weights.totalBefore(), PRECISION);
            BigDecimal now = weights.after(group).divide(weights.totalAfter(), PRECISION);
            BigDecimal share = now.multiply(values.after(group).subtract(base))
                    .subtract(was.multiply(values.before(group).subtract(base)), PRECISION);
            groups.add(new Movement(
                    metric, group, values.before().get(group), values.after().get(group), share, null));
            rate = values.before().containsKey(group)
                    ? rate.add(now.multiply(values.after(group).subtract(values.before(group))))
                    : rate;
        }
        return rounded(dimension, null, rate, largestFirst(groups.stream()));
    }

    private Optional<GroupChanges> weights(List<String> by) {
        return figures.denominators(binding(metric, by));
    }

    /** Mix is the rest after rounding, so that the parts add up to the change as they are shown. */
    private Split rounded(String dimension, @Nullable BigDecimal volume, BigDecimal rate, List<Movement> groups) {
        BigDecimal change = Phrases.rounded(
                pairs(metric, List.of()).movement(metric, GroupChanges.WHOLE).change(), metric);
        BigDecimal shownVolume = volume == null ? null : Phrases.rounded(volume, metric);
        BigDecimal shownRate = Phrases.rounded(rate, metric);
        return new Split(
                dimension,
                shownVolume,
                change.subtract(shownRate).subtract(Objects.requireNonNullElse(shownVolume, BigDecimal.ZERO)),
                shownRate,
                groups);
    }

    private static List<Movement> largestFirst(Stream<Movement> groups) {
        return groups.sorted(
                        Comparator.comparing((Movement group) -> group.change().abs())
                                .reversed())
                .toList();
    }
}
