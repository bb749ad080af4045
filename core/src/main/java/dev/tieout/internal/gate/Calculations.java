package dev.tieout.internal.gate;

import dev.tieout.Binding;
import dev.tieout.Calculation;
import dev.tieout.Control;
import dev.tieout.Label;
import dev.tieout.Question;
import dev.tieout.Reading;
import dev.tieout.Rows;
import dev.tieout.Verdict;
import dev.tieout.internal.calculation.CalculationLimits;
import dev.tieout.internal.calculation.Calculator;
import dev.tieout.internal.calculation.Controls;
import dev.tieout.internal.control.Allocation;
import dev.tieout.internal.control.ControlSignature;
import dev.tieout.internal.control.DimensionTree;
import dev.tieout.internal.control.Fingerprint;
import dev.tieout.internal.control.MetricRun;
import dev.tieout.internal.control.MetricShape;
import dev.tieout.internal.control.Subtotals;
import dev.tieout.periods.TimeBucket;
import dev.tieout.registry.BadInputException;
import dev.tieout.registry.Dimension;
import dev.tieout.registry.Formula;
import dev.tieout.registry.Metric;
import dev.tieout.registry.Period;
import dev.tieout.registry.Registry;
import dev.tieout.registry.TableRules;
import dev.tieout.text.Prose;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns bindings into figures with labels. What is worked out from several figures has the weakest of their labels. */
public final class Calculations implements Controls {
    private static final int MOST_GAPS = 3;

    private final Snapshot snapshot;

    public Calculations(Snapshot snapshot) {
        this.snapshot = snapshot;
    }

    @Override
    public Registry registry() {
        return snapshot.registry();
    }

    @Override
    public Verdict verdict(Binding binding) {
        return withoutSubtotals(read(binding));
    }

    private Reading read(Binding binding) {
        return snapshot.reader().bound(Question.of(""), binding, List.of());
    }

    @Override
    public Optional<String> whyNoFigure(Metric metric, Period period) {
        Reading reading = read(Binding.of(metric.name(), period));
        return reading.label() == null ? Optional.empty() : Optional.of(reading.reason());
    }

    @Override
    public boolean skipsAMonth(Metric metric, Period period) {
        List<Period> months = TimeBucket.MONTH.within(period, registry().calendar());
        return months.size() > 1
                && snapshot.timelines(metric).stream()
                        .anyMatch(table -> months.stream()
                                .anyMatch(month ->
                                        table.grainAt(month.start()).equals(Optional.of(TableRules.TimeGrain.MONTH))
                                                && table.daysIn(List.of(period)).dates().stream()
                                                        .noneMatch(day -> !day.isBefore(month.start())
                                                                && day.isBefore(month.end()))));
    }

    @Override
    public Optional<Period> span(Metric metric) {
        return snapshot.reader().vocabulary().span(metric);
    }

    @Override
    public Allocation allocation(Formula formula, Metric metric, Binding plain) {
        return snapshot.allocation(formula, metric, plain);
    }

    @Override
    public MetricShape shape(Metric metric) {
        return snapshot.shape(metric);
    }

    @Override
    public boolean canSlice(Metric metric, String dimension) {
        return snapshot.reader().vocabulary().dimensionsOf(metric).stream()
                .anyMatch(known -> known.name().equals(dimension));
    }

    /** The bindings share a few grouped queries. One that cannot be served gets its reason in place of figures. */
    public List<Verdict> verdicts(List<Binding> bindings) {
        return together(
                bindings, () -> bindings.stream().map(this::verdictOrReason).toList());
    }

    /** What a binding is sure to fetch. */
    private Stream<Binding> plainParts(Binding binding) {
        if (!CalculationLimits.isCalculated(binding)) {
            return Stream.of(binding);
        }
        Calculation.Plan plan = binding.calculation().plan();
        if (plan == null || !binding.periods().isEmpty()) {
            return Stream.empty();
        }
        return registry().metrics().stream()
                .filter(metric -> metric.name().equals(binding.metric()))
                .flatMap(metric -> Stream.concat(
                        Stream.of(metric.name()).filter(actual -> !plan.alone()),
                        Stream.ofNullable(registry().plans(metric).get(plan.name()))
                                .flatMap(formula -> formula.inputs().stream())))
                .map(binding.withCalculation(Calculation.NONE)::withMetric);
    }

    @Override
    public <T> T together(List<Binding> bindings, Supplier<T> work) {
        return snapshot.together(bindings.stream().flatMap(this::plainParts).toList(), work);
    }

    private Verdict verdictOrReason(Binding binding) {
        try {
            return of(read(binding));
        } catch (BadInputException refusal) {
            return withoutFigures(binding, null, Label.NOT_IN_DATA, String.valueOf(refusal.getMessage()));
        }
    }

    /** A breakdown by a tree gets its subtotals, each worked out as a figure of its own. */
    public Verdict of(Reading reading) {
        Verdict own = withoutSubtotals(reading);
        Binding binding = reading.binding();
        if (binding == null
                || binding.metric() == null
                || !own.label().passed()
                || (binding.versus() != null && !CalculationLimits.isCalculated(binding))) {
            return own;
        }
        Map<DimensionTree.Node, Binding> branches =
                Subtotals.bindings(binding, own.rows(), registry(), snapshot.data());
        Map<DimensionTree.Node, Rows> subtotals = together(List.copyOf(branches.values()), () -> {
            Map<DimensionTree.Node, Rows> found = new LinkedHashMap<>();
            branches.forEach((node, branch) -> {
                Verdict total = verdict(branch);
                if ((total.label() == Label.VERIFIED || total.label() == own.label())
                        && total.rows().columns().size() == own.rows().columns().size() - 1) {
                    found.put(node, total.rows());
                }
            });
            return found;
        });
        if (subtotals.isEmpty()) {
            return own;
        }
        Dimension tree = Subtotals.treeIn(binding, registry()).orElseThrow();
        Rows rows = new TreeLayout(
                        own.rows(),
                        registry().metric(binding.metric()),
                        tree.name(),
                        DimensionTree.of(tree, snapshot.data()).orElseThrow())
                .with(subtotals);
        return VerdictWriter.withRows(own, rows, rows, List.of());
    }

    private Verdict withoutSubtotals(Reading reading) {
        Binding binding = reading.binding();
        if (binding == null || reading.label() != null || !CalculationLimits.isCalculated(binding)) {
            return VerdictWriter.ofControl(snapshot, reading);
        }
        // A recorded reading may meet a registry that has changed since.
        CalculationLimits.refusal(binding, this).ifPresent(refusal -> {
            throw new BadInputException(refusal);
        });
        Control control = definition(binding);
        Calculator.Result result = new Calculator(this, binding).result();
        if (result.rows().values().isEmpty()) {
            return withoutFigures(
                    binding, control, Label.NOT_IN_DATA, result.gaps().get(0));
        }
        Set<String> caveats = new LinkedHashSet<>(reading.notes());
        if (control.state() == Control.State.STALE) {
            caveats.add(
                    "A definition that this rests on was changed after it was signed, so it cannot verify a figure.");
        }
        result.allocations().forEach(own -> caveats.addAll(own.doubts()));
        result.gaps().stream().limit(MOST_GAPS).forEach(caveats::add);
        result.inputs().stream()
                .flatMap(input -> input.caveats().stream().map(caveat -> naming(input, caveat)))
                // A statement's totals are in its table, so nobody needs to add its rows.
                .filter(caveat -> !caveat.endsWith(MetricRun.NOT_ADDITIVE)
                        || (binding.statement() == null && binding.calculation().averagePer() == null))
                .forEach(caveats::add);
        result.allocations().forEach(own -> caveats.addAll(own.caveats()));
        boolean verified = control.state() != Control.State.STALE
                && result.allocations().stream().allMatch(own -> own.doubts().isEmpty())
                && result.inputs().stream().allMatch(input -> input.label() == Label.VERIFIED);
        return new Verdict(
                verified ? Label.VERIFIED : Label.CHECKED,
                null,
                binding,
                control,
                binding.period(),
                List.of(),
                result.rows(),
                result.rows(),
                null,
                "",
                Stream.concat(
                                result.assumptions().stream(),
                                result.inputs().stream().flatMap(input -> input.assumptions().stream()))
                        .distinct()
                        .toList(),
                List.copyOf(caveats),
                result.inputs().stream().anyMatch(Verdict::provisional),
                reading.covered());
    }

    /**
     * The reading that a query is held to. A growth is reconciled as its two figures. Any other calculation can be laid out
     * in too many ways to reconcile, so its query is checked as one that no control fits.
     */
    static Reading forQuery(Reading reading) {
        Binding binding = reading.binding();
        if (binding == null || !CalculationLimits.isCalculated(binding)) {
            return reading;
        }
        Calculation calculation = binding.calculation();
        Binding plain = binding.withCalculation(
                calculation.growth() == Calculation.Growth.VERSUS ? calculation.withGrowth(null) : calculation);
        boolean reconciles = !CalculationLimits.isCalculated(plain) && binding.ranking() == null;
        boolean readsOtherDays = !binding.periods().isEmpty()
                || calculation.balance() != null
                || plain.calculation().growth() != null;
        return new Reading(
                reading.question(),
                reconciles ? plain : null,
                reconciles ? reading.control() : null,
                readsOtherDays ? null : reading.period(),
                readsOtherDays ? null : reading.versus(),
                reading.covered(),
                reading.label(),
                reading.reason(),
                reading.options(),
                reconciles
                        ? reading.notes()
                        : Stream.concat(
                                        reading.notes().stream(),
                                        Stream.of(
                                                "The controls can verify this calculation: ask the question with no query."))
                                .toList());
    }

    /** It is signed while all its lines are, and the plans and metrics that they are set against. */
    Control definition(Binding binding) {
        List<Metric> lines = CalculationLimits.lines(binding, registry());
        List<Control> controls = lines.stream().map(snapshot::signature).toList();
        Calculation.Plan plan = binding.calculation().plan();
        Stream<String> plans = lines.stream()
                .flatMap(line -> Stream.ofNullable(plan)
                        .flatMap(own -> Stream.concat(Stream.of(own.name()), Stream.ofNullable(own.against())))
                        .flatMap(
                                name -> Stream.ofNullable(registry().plans(line).get(name))))
                .flatMap(formula -> formula.inputs().stream());
        Stream<Control> others = Stream.concat(
                        plans,
                        Stream.of(
                                        binding.calculation().percentOf(),
                                        binding.calculation().less())
                                .filter(Objects::nonNull))
                .map(name -> snapshot.signature(registry().metric(name)));
        // A statement's lines stand where SQL would.
        Control own = binding.statement() == null
                ? controls.get(0)
                : new Control(
                        Control.State.SIGNED,
                        null,
                        lines.stream().map(Metric::name).collect(Collectors.joining(", ")),
                        Fingerprint.of(controls.stream().map(Control::digest).toList()));
        List<Control> parts = Stream.concat(controls.stream(), others)
                .filter(part -> !part.equals(own))
                .distinct()
                .toList();
        Control weakest = ControlSignature.weakest(own, parts);
        return new Control(weakest.state(), own.metric(), own.sql(), own.digest(), weakest.signer(), parts);
    }

    /** A calculation has several figures, so "this figure" must say which. */
    private static String naming(Verdict input, String caveat) {
        String metric = input.binding() == null ? null : input.binding().metric();
        return metric == null
                ? caveat
                : caveat.replace("count towards this figure", "count towards " + Prose.name(metric));
    }

    private static Verdict withoutFigures(Binding binding, @Nullable Control control, Label label, String reason) {
        return VerdictWriter.withoutQuery(label, binding, control, binding.period(), List.of(), reason, List.of());
    }
}
