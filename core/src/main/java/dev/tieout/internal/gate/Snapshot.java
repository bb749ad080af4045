package dev.tieout.internal.gate;

import dev.tieout.Binding;
import dev.tieout.Check;
import dev.tieout.Control;
import dev.tieout.Gate;
import dev.tieout.UnreachableException;
import dev.tieout.internal.control.Allocation;
import dev.tieout.internal.control.Batch;
import dev.tieout.internal.control.ControlQuery;
import dev.tieout.internal.control.ControlRun;
import dev.tieout.internal.control.ControlSignature;
import dev.tieout.internal.control.FormulaRun;
import dev.tieout.internal.control.MetricRun;
import dev.tieout.internal.control.MetricShape;
import dev.tieout.internal.fault.FaultException;
import dev.tieout.internal.sql.facts.DataFacts;
import dev.tieout.internal.sql.facts.Timeline;
import dev.tieout.internal.warehouse.Catalog;
import dev.tieout.internal.warehouse.Table;
import dev.tieout.internal.warehouse.Warehouse;
import dev.tieout.periods.PeriodOverlap;
import dev.tieout.registry.BadInputException;
import dev.tieout.registry.Formula;
import dev.tieout.registry.Metric;
import dev.tieout.registry.Period;
import dev.tieout.registry.Registry;
import dev.tieout.registry.TableRules;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The warehouse as one snapshot shows it, with the registry's controls resolved against it as they are needed. */
public final class Snapshot {
    private static final int FEW_TABLES = 30;

    private final Registry registry;
    private final Catalog catalog;
    private final Map<String, ControlQuery> controls = new HashMap<>();
    private final Map<String, Control> signatures = new HashMap<>();
    private final Map<Binding, Optional<Check>> failedChecks = new HashMap<>();
    private final Set<String> fitting = new HashSet<>();
    private final @Nullable LocalDate today;
    private @Nullable QuestionReader reader;
    private Collection<Binding> expected = List.of();

    public Snapshot(Registry registry, Warehouse warehouse, @Nullable LocalDate today) {
        this.registry = registry;
        this.catalog = new Catalog(warehouse, registry.tables(), registry.calendar());
        this.today = today;
    }

    /** The check that a metric's own control fails in a period. It is looked for once, however many figures ask. */
    Optional<Check> failedCheck(Metric metric, @Nullable Period period, Supplier<Optional<Check>> find) {
        return failedChecks.computeIfAbsent(Binding.of(metric.name(), period), any -> find.get());
    }

    public QuestionReader reader() {
        if (reader == null) {
            reader = new QuestionReader(this, today);
        }
        return reader;
    }

    public Registry registry() {
        return registry;
    }

    public Catalog catalog() {
        return catalog;
    }

    public DataFacts data() {
        return new DataFacts(catalog, Map.of());
    }

    /**
     * Does work on a registry that fits, since a rule about a column that is not there would silently check nothing.
     * Of many tables, only those that the work touches must fit, and that is known once it has ended.
     */
    public <T> T ifItFits(Supplier<T> work) {
        requireFit();
        T result;
        try {
            result = work.get();
        } catch (CancellationException | UnreachableException e) {
            throw e;
        } catch (RuntimeException e) {
            requireFit();
            throw e;
        }
        requireFit();
        return result;
    }

    /** Throws if a table that must fit does not. */
    public void requireFit() {
        Set<String> checked = new HashSet<>();
        Stream.concat(
                        registry.tables().stream().map(TableRules::name),
                        registry.dimensions().stream()
                                .map(dimension -> dimension.column().table()))
                .filter(name -> !fitting.contains(name) && !(hasManyTables() && catalog.isUntouched(name)))
                .forEach(checked::add);
        List<Gate.LintFinding> findings = RegistryFit.of(registry, catalog, name -> !checked.contains(name));
        if (!findings.isEmpty()) {
            throw new BadInputException(findings.stream()
                    .map(finding -> registry.source() + ":" + finding.line() + ": " + finding.message())
                    .collect(Collectors.joining(
                            "\n",
                            "The registry does not fit "
                                    + catalog.warehouse().engine().location() + ".\n",
                            "")));
        }
        fitting.addAll(checked);
    }

    public ControlQuery control(Metric metric) {
        return controls.computeIfAbsent(
                metric.name(), name -> asControl(metric, () -> ControlQuery.of(metric, registry, catalog)));
    }

    /** The SQL controls beneath a metric: its own, or for a formula those of its inputs at any depth. */
    public List<ControlQuery> controls(Metric metric) {
        return registry.withInputs(metric).stream()
                .filter(input -> input.formula() == null)
                .map(this::control)
                .toList();
    }

    /** The dated tables that those controls measure. */
    List<Timeline> timelines(Metric metric) {
        return controls(metric).stream()
                .flatMap(control -> control.timelines(data()).stream())
                .toList();
    }

    /** The digest of any metric, formulas too, and the state of its signature. */
    public Control signature(Metric metric) {
        Control known = signatures.get(metric.name());
        if (known == null) {
            known = metric.formula() == null
                    ? control(metric).control()
                    : ControlSignature.ofFormula(
                            metric,
                            metric.formula(),
                            registry,
                            name -> signature(registry.metric(name)),
                            () -> definitions(metric));
            signatures.put(metric.name(), known);
        }
        return known;
    }

    public MetricShape shape(Metric metric) {
        return metric.formula() == null
                ? MetricShape.of(control(metric))
                : MetricShape.of(metric.formula(), name -> shape(registry.metric(name)));
    }

    /** A metric's figures for a binding with no calculation. */
    public MetricRun run(Metric metric, Binding binding) {
        Formula formula = metric.formula();
        if (formula == null) {
            return new ControlRun(control(metric), binding, registry, data());
        }
        List<FormulaRun.Input> inputs = formula.inputs().stream()
                .map(registry::metric)
                .map(input -> new FormulaRun.Input(
                        input,
                        shape(input),
                        run(input, binding.withMetric(input.name()).withRanking(null))))
                .toList();
        return new FormulaRun(signature(metric), shape(metric), binding, inputs, registry, data());
    }

    /** How far the inputs of some arithmetic on a metric lie under the values that a binding slices by. */
    public Allocation allocation(Formula formula, Metric metric, Binding binding) {
        return new Allocation(
                formula,
                metric,
                binding,
                registry,
                input -> new ControlRun(control(input), binding.withMetric(input.name()), registry, data()));
    }

    /** A binding's one figure, unrounded. Empty where it has none, or several rows. */
    Optional<BigDecimal> figure(Metric metric, Binding binding) {
        List<List<@Nullable Object>> rows = run(metric, binding).exact().rows().values();
        return rows.size() == 1 && rows.get(0).get(rows.get(0).size() - 1) instanceof BigDecimal figure
                ? Optional.of(figure)
                : Optional.empty();
    }

    /** The digest of the views, generated columns and functions behind a metric. */
    public String definitions(Metric metric) {
        return ControlSignature.definitions(controls(metric), registry, catalog);
    }

    /** Does work during which the figures of these bindings, and the checks on their data, share a few queries. */
    public <T> T together(Collection<Binding> bindings, Supplier<T> work) {
        if (bindings.isEmpty()) {
            return work.get();
        }
        Map<String, List<Binding>> byControl = new LinkedHashMap<>();
        for (Binding binding : bindings) {
            registry.metrics().stream()
                    .filter(metric -> metric.name().equals(binding.metric()))
                    .flatMap(metric -> Stream.concat(Stream.of(binding), new Ties(this).figuresFor(metric, binding)))
                    .forEach(needed -> controls(registry.metric(Objects.requireNonNull(needed.metric())))
                            .forEach(control -> byControl
                                    .computeIfAbsent(control.name(), first -> new ArrayList<>())
                                    .add(needed)));
        }
        Collection<Binding> outer = expected;
        expected = Stream.concat(outer.stream(), bindings.stream()).toList();
        try {
            return Batch.during(
                    byControl.entrySet().stream()
                            .map(own ->
                                    new Batch(control(registry.metric(own.getKey())), own.getValue(), registry, data()))
                            .toList(),
                    work);
        } finally {
            expected = outer;
        }
    }

    /** The bindings of each {@link #together} that is under way. */
    Collection<Binding> expected() {
        return expected;
    }

    public ControlQuery adhoc(String sql) {
        return asControl(null, () -> ControlQuery.adhoc(sql, registry, catalog));
    }

    /** A control's fault is its author's to mend. It is never a verdict on a query, and never reaches a model. */
    public <T> T asControl(@Nullable Metric metric, Supplier<T> step) {
        try {
            return step.get();
        } catch (FaultException e) {
            String which = metric == null
                    ? "The control SQL"
                    : registry.source() + ":" + metric.line() + ": the control of " + metric.name();
            throw new BadInputException(which + " cannot be used. " + e.forOwner(), e);
        }
    }

    /** From the first day of the dated tables to their last. */
    public Optional<Period> factSpan() {
        return span(catalog.described());
    }

    /** Whether the registry is too big for one question to look at all of its tables. */
    boolean hasManyTables() {
        return registry.tables().size() > FEW_TABLES;
    }

    Optional<Period> span(Collection<Table> tables) {
        return tables.stream()
                .flatMap(table -> Timeline.of(table, data()).flatMap(Timeline::span).stream())
                .reduce(PeriodOverlap::hull);
    }
}
