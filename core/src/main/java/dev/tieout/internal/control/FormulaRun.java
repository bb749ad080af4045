package dev.tieout.internal.control;

import dev.tieout.Binding;
import dev.tieout.Control;
import dev.tieout.Layout;
import dev.tieout.Layout.Role;
import dev.tieout.Rows;
import dev.tieout.internal.sql.facts.DataFacts;
import dev.tieout.internal.sql.model.Overlay;
import dev.tieout.periods.PeriodOverlap;
import dev.tieout.periods.TimeBucket;
import dev.tieout.registry.BadInputException;
import dev.tieout.registry.Formula;
import dev.tieout.registry.Metric;
import dev.tieout.registry.Period;
import dev.tieout.registry.Registry;
import dev.tieout.text.Prose;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Works a formula out for each slice and period from its inputs, so that a margin is never an average of margins. */
public final class FormulaRun implements MetricRun {
    private static final int SHORTEST_MONTH = 28;

    /** A metric that the formula names, run for the same slices with no ranking. */
    public record Input(Metric metric, MetricShape shape, MetricRun run) {}

    private final Control definition;
    private final Metric metric;
    private final Formula formula;
    private final MetricShape shape;
    private final Binding binding;
    private final List<Input> inputs;
    private final Registry registry;
    private final DataFacts data;
    private final Map<String, Period> periodsByLabel = new HashMap<>();
    private final List<Integer> timeColumns = new ArrayList<>();
    private @Nullable List<List<@Nullable Object>> shownRows;
    private @Nullable Expected onAllRows;
    private @Nullable Allocation allocation;

    public FormulaRun(
            Control definition,
            MetricShape shape,
            Binding binding,
            List<Input> inputs,
            Registry registry,
            DataFacts data) {
        this.definition = definition;
        this.metric = Objects.requireNonNull(definition.metric());
        this.formula = Objects.requireNonNull(metric.formula());
        this.shape = shape;
        this.binding = binding;
        this.inputs = inputs;
        this.registry = registry;
        this.data = data;
        List<Period> periods = PeriodOverlap.present(binding.versus(), binding.period());
        List<Period> labelled = new ArrayList<>(periods);
        if (binding.versus() != null) {
            timeColumns.add(0);
        }
        for (String name : binding.by()) {
            TimeBucket.in(name, registry).ifPresent(bucket -> {
                timeColumns.add(labels() - binding.by().size() + binding.by().indexOf(name));
                periods.forEach(period -> labelled.addAll(bucket.within(period, registry.calendar())));
            });
        }
        labelled.forEach(period -> periodsByLabel.put(PeriodLabel.of(period, registry.calendar()), period));
    }

    @Override
    public Binding binding() {
        return binding;
    }

    @Override
    public Control definition() {
        return definition;
    }

    @Override
    public List<ControlQuery> controls() {
        return inputs.stream()
                .flatMap(input -> input.run().controls().stream())
                .distinct()
                .toList();
    }

    /** Each row has the figures of the inputs between its labels and its own figure. */
    @Override
    public Rows shown() {
        Rows ordered = Breakdown.of(binding, ranked(shownRows())).rows();
        List<String> names = new ArrayList<>(ordered.columns().subList(0, labels()));
        List<Layout.Column> columns = new ArrayList<>();
        for (String name : names) {
            Role role = timeColumns.contains(columns.size()) ? Role.PERIOD : Role.GROUP;
            columns.add(new Layout.Column(Prose.heading(name), role, null));
        }
        for (Metric each : Stream.concat(inputs.stream().map(Input::metric), Stream.of(metric))
                .toList()) {
            names.add(each.name());
            Role role = each.equals(metric) ? Role.FIGURE : Role.INPUT;
            columns.add(new Layout.Column(Prose.heading(each.name()), role, Layout.Unit.of(each)));
        }
        List<Layout.Line> lines =
                Collections.nCopies(ordered.values().size(), new Layout.Line(0, false, Layout.Unit.of(metric)));
        return new Rows(names, ordered.values(), false, new Layout(columns, lines));
    }

    private List<List<@Nullable Object>> shownRows() {
        if (shownRows == null) {
            shownRows =
                    combine(inputs.stream().map(input -> input.run().shown()).toList());
        }
        return shownRows;
    }

    @Override
    public Expected exact() {
        if (onAllRows == null) {
            onAllRows =
                    expected(inputs.stream().map(input -> input.run().exact()).toList());
        }
        return onAllRows;
    }

    @Override
    public IntFunction<Expected> exact(List<Overlay> probes) {
        List<IntFunction<Expected>> runs =
                inputs.stream().map(input -> input.run().exact(probes)).toList();
        return probe -> expected(runs.stream().map(run -> run.apply(probe)).toList());
    }

    private Expected expected(List<Expected> results) {
        List<List<@Nullable Object>> rows = new ArrayList<>();
        for (List<@Nullable Object> row :
                ranked(combine(results.stream().map(Expected::rows).toList()))) {
            List<@Nullable Object> bare = new ArrayList<>(row.subList(0, labels()));
            bare.add(figure(row));
            rows.add(bare);
        }
        return isBrokenDown()
                ? Breakdown.of(binding, rows)
                : Expected.of(
                        new Rows(List.of(metric.name()), rows, false),
                        List.of(true),
                        !shape.isRatio() && results.stream().allMatch(Expected::zeroIsBlank));
    }

    /** A row with no figure or no label has no place in a ranking. */
    private List<List<@Nullable Object>> ranked(List<List<@Nullable Object>> rows) {
        return rows.stream()
                .filter(row -> binding.ranking() == null || isRanked(row))
                .toList();
    }

    private boolean isRanked(List<@Nullable Object> row) {
        return figure(row) != null && row.subList(0, labels()).stream().allMatch(Objects::nonNull);
    }

    private List<List<@Nullable Object>> combine(List<Rows> results) {
        Map<List<@Nullable Object>, Map<String, @Nullable BigDecimal>> figures = new LinkedHashMap<>();
        for (int index = 0; index < inputs.size(); index++) {
            Rows result = results.get(index);
            String name = inputs.get(index).metric().name();
            if (!isBrokenDown()
                    && inputs.get(index).metric().formula() == null
                    && (result.values().size() > 1 || result.columns().size() > 1)) {
                throw new BadInputException("The formula of " + metric.name() + " needs one figure of " + name
                        + ", but its control gives several.");
            }
            for (List<@Nullable Object> row : result.values()) {
                figures.computeIfAbsent(new ArrayList<>(row.subList(0, labels())), any -> new HashMap<>())
                        .put(name, figure(row));
            }
        }
        if (!isBrokenDown()) {
            figures.putIfAbsent(List.of(), Map.of());
        }
        List<List<@Nullable Object>> rows = new ArrayList<>();
        figures.forEach((labels, found) -> {
            List<@Nullable Object> row = new ArrayList<>(labels);
            for (Input input : inputs) {
                String name = input.metric().name();
                row.add(found.containsKey(name) ? found.get(name) : ofNoRows(input, labels));
            }
            row.add(Arithmetic.evaluate(formula, inputsOf(row)));
            rows.add(Collections.unmodifiableList(row));
        });
        for (int column : timeColumns.stream().sorted(Comparator.reverseOrder()).toList()) {
            rows.sort(Comparator.comparing(row -> period(row, column).start()));
        }
        return rows;
    }

    /** No rows make a sum zero, unless its table was never loaded for the period. */
    private @Nullable BigDecimal ofNoRows(Input input, List<@Nullable Object> labels) {
        if (timeColumns.isEmpty()) {
            return input.shape().ofNoRows();
        }
        Period period = period(labels, timeColumns.get(timeColumns.size() - 1));
        boolean unloaded = input.run().controls().stream()
                .flatMap(control -> control.timelines(data).stream())
                .anyMatch(table -> PeriodOverlap.days(period) >= SHORTEST_MONTH
                        ? table.daysIn(List.of(period)).isEmpty()
                        : PeriodOverlap.isOutside(period, table.span().orElseThrow()));
        return unloaded ? null : input.shape().ofNoRows();
    }

    private Period period(List<@Nullable Object> row, int column) {
        return Objects.requireNonNull(periodsByLabel.get(String.valueOf(row.get(column))));
    }

    private Function<String, @Nullable BigDecimal> inputsOf(List<@Nullable Object> row) {
        return name -> row.get(labels() + formula.inputs().indexOf(name)) instanceof BigDecimal value ? value : null;
    }

    private int labels() {
        return binding.by().size() + (binding.versus() == null ? 0 : 1);
    }

    private static @Nullable BigDecimal figure(List<@Nullable Object> row) {
        return row.get(row.size() - 1) instanceof BigDecimal value ? value : null;
    }

    @Override
    public boolean lacksFigure() {
        return inputs.stream().anyMatch(input -> input.run().lacksFigure());
    }

    @Override
    public Optional<String> whyNoFigure() {
        List<List<@Nullable Object>> rows = shownRows();
        return rows.isEmpty() || lacksFigure() || rows.stream().anyMatch(row -> figure(row) != null)
                ? Optional.empty()
                : Optional.of(Prose.heading(metric.name()) + " cannot be worked out here: " + cause(rows.get(0)) + ".");
    }

    private String cause(List<@Nullable Object> row) {
        return Arithmetic.zeroDivisor(formula, inputsOf(row))
                .map(divisor -> "its formula divides by " + divisor + ", which is zero")
                .orElseGet(() -> "its input "
                        + formula.inputs().stream()
                                .filter(name -> inputsOf(row).apply(name) == null)
                                .findFirst()
                                .orElseThrow()
                        + " has no figure");
    }

    private Allocation allocation() {
        if (allocation == null) {
            allocation = new Allocation(
                    formula,
                    metric,
                    binding,
                    registry,
                    input -> leaves().filter(run -> input.equals(run.metric()))
                            .findFirst()
                            .orElseThrow());
        }
        return allocation;
    }

    private Stream<ControlRun> leaves() {
        return inputs.stream()
                .flatMap(input ->
                        input.run() instanceof FormulaRun inner ? inner.leaves() : Stream.of((ControlRun) input.run()));
    }

    @Override
    public List<String> doubts() {
        List<String> doubts = Stream.concat(
                        inputs.stream().flatMap(input -> input.run().doubts().stream()), allocation().doubts().stream())
                .distinct()
                .toList();
        Metric.Signature signed = metric.signed();
        boolean lapsed = signed != null && !signed.digest().equals(definition.digest());
        return !lapsed
                ? doubts
                : Stream.concat(
                                doubts.stream(),
                                Stream.of(
                                        "The formula of " + metric.name()
                                                + ", or one of its inputs, was changed after it was signed, so it cannot verify a figure."))
                        .toList();
    }

    @Override
    public List<String> caveats() {
        Set<String> caveats = new LinkedHashSet<>();
        for (Input input : inputs) {
            input.run().caveats().stream()
                    .filter(caveat -> !caveat.endsWith(NOT_ADDITIVE))
                    .map(caveat -> caveat.replace(
                            "towards this figure",
                            "towards " + Prose.name(input.metric().name())))
                    .forEach(caveats::add);
        }
        caveats.addAll(allocation().caveats());
        shownRows().stream()
                .filter(row -> figure(row) == null)
                .forEach(row -> caveats.add(
                        "Some rows of " + Prose.name(metric.name()) + " have no figure: " + cause(row) + "."));
        if (binding.ranking() != null && !shownRows().stream().allMatch(this::isRanked)) {
            caveats.add("Rows with no figure or no " + String.join(" or ", binding.by()) + " are not ranked.");
        }
        if (!binding.by().isEmpty()
                && (!shape.isAdditive() || (!timeColumns.isEmpty() && metric.kind() == Metric.Kind.BALANCE))) {
            caveats.add("Each row of " + metric.name() + " is computed on its own, and" + NOT_ADDITIVE);
        }
        return List.copyOf(caveats);
    }
}
