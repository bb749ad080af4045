package dev.tieout.internal.calculation;

import dev.tieout.Binding;
import dev.tieout.Calculation;
import dev.tieout.Layout;
import dev.tieout.Layout.Role;
import dev.tieout.Layout.Unit;
import dev.tieout.Rows;
import dev.tieout.Verdict;
import dev.tieout.internal.calculation.Measure.Step;
import dev.tieout.internal.control.Allocation;
import dev.tieout.internal.control.Arithmetic;
import dev.tieout.internal.control.PeriodLabel;
import dev.tieout.periods.PeriodName;
import dev.tieout.periods.TimeBucket;
import dev.tieout.registry.CalendarRules;
import dev.tieout.registry.Metric;
import dev.tieout.registry.Period;
import dev.tieout.text.Prose;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Lays out the rows of a statement, a list of periods or a calculation. Each instance is used once. */
public final class Calculator {
    private static final String TOTAL = "Total";

    /**
     * What was worked out.
     *
     * @param rows none where a figure that the question needs is missing
     * @param inputs the verdicts on all the figures that were used
     * @param allocations those of the arithmetic that joined figures of several metrics
     * @param gaps why figures are missing
     */
    public record Result(
            Rows rows,
            List<Verdict> inputs,
            List<Allocation> allocations,
            List<String> assumptions,
            List<String> gaps) {}

    private record Row(List<@Nullable Object> cells, Layout.Line line) {}

    private final Controls controls;
    private final Binding binding;
    private final PlainFigures figures;
    private final Measure measure;
    private final CalendarRules calendar;
    private final @Nullable TimeBucket bucket;
    private final @Nullable String contrast;
    private final @Nullable String shownPlan;
    private final Scope scope;
    private final List<Comparison> comparisons;
    private final List<String> names = new ArrayList<>();
    private final List<Layout.Column> columns = new ArrayList<>();

    public Calculator(Controls controls, Binding binding) {
        this.controls = controls;
        this.binding = binding;
        this.figures = new PlainFigures(controls);
        this.measure = new Measure(controls, figures, binding);
        this.calendar = controls.registry().calendar();
        this.bucket = binding.by().stream()
                .flatMap(name -> TimeBucket.in(name, controls.registry()).stream())
                .findFirst()
                .orElse(null);
        Calculation.Plan plan = binding.calculation().plan();
        this.shownPlan = plan != null && plan.alone() ? plan.name() : null;
        // Two values that are each compared with something else get a row each.
        String two = binding.calculation().contrast();
        this.contrast = Comparison.of(binding, null, calendar).isEmpty() ? two : null;
        List<String> by = Stream.concat(binding.by().stream(), Stream.ofNullable(two))
                .filter(name -> TimeBucket.in(name, controls.registry()).isEmpty() && !name.equals(contrast))
                .distinct()
                .toList();
        Scope asked = new Scope(by, binding.where(), binding.excluding());
        this.scope = contrast == null
                ? asked
                : asked.keeping(
                        contrast,
                        binding.where().getOrDefault(contrast, List.of()).subList(0, 1));
        this.comparisons = Comparison.of(binding, contrast, calendar);
    }

    public Result result() {
        List<Row> rows = new ArrayList<>();
        for (Metric metric : CalculationLimits.lines(binding, controls.registry())) {
            if (CalculationLimits.ofMetric(binding, metric, controls) == null) {
                rows.addAll(rows(metric));
            }
        }
        Layout layout =
                new Layout(List.copyOf(columns), rows.stream().map(Row::line).toList());
        boolean complete = IntStream.range(0, columns.size())
                .filter(index -> columns.get(index).role() == Role.FIGURE
                        || columns.get(index).role() == Role.BASE)
                .allMatch(index -> rows.stream().anyMatch(row -> row.cells().get(index) != null));
        if (!complete && figures.gaps().isEmpty()) {
            figures.gaps().add("There is no figure to give: no rows count towards it, or it would divide by zero.");
        }
        return new Result(
                complete
                        ? new Rows(
                                List.copyOf(names),
                                rows.stream().map(Row::cells).toList(),
                                false,
                                layout)
                        : Rows.none(),
                figures.verdicts(),
                figures.allocations(),
                List.copyOf(measure.assumptions()),
                List.copyOf(figures.gaps()));
    }

    /** A statement or a comparison ends with its totals, which are figures of their own and no sums of rows. */
    private List<Row> rows(Metric metric) {
        List<Slot> wholes = binding.periods().isEmpty()
                ? List.of(Slot.of(binding.period()))
                : binding.periods().stream().map(Slot::of).toList();
        List<Slot> slots = bucket == null
                ? wholes
                : wholes.stream()
                        .flatMap(whole -> bucket.within(whole.days(), calendar).stream()
                                .map(part -> new Slot(part, whole.period())))
                        .toList();
        boolean hasTotals = binding.ranking() == null
                && (binding.statement() != null
                        || (!comparisons.isEmpty() && binding.calculation().contrast() == null));
        List<List<Row>> bySlot = block(metric, scope, slots, false);
        if (hasTotals && !scope.by().isEmpty()) {
            List<List<Row>> totals = block(metric, scope.withBy(List.of()), slots, false);
            IntStream.range(0, slots.size()).forEach(slot -> bySlot.get(slot).addAll(totals.get(slot)));
        } else if (hasTotals
                && slots.size() > 1
                && wholes.size() == 1
                && metric.kind() == Metric.Kind.FLOW
                && binding.calculation().growth() != Calculation.Growth.PREVIOUS_PERIOD) {
            bySlot.addAll(block(metric, scope, wholes, true));
        }
        List<Row> rows = bySlot.stream().flatMap(List::stream).toList();
        // With no groups to rank within each period, the periods are ranked.
        return scope.by().isEmpty() ? ranked(rows) : rows;
    }

    private List<List<Row>> block(Metric metric, Scope own, List<Slot> slots, boolean allTime) {
        List<Step> steps = measure.steps(metric, shownPlan, own, slots);
        Step figure = Measure.last(steps);
        List<Grid> bases = comparisons.stream()
                .map(comparison -> Measure.last(measure.steps(
                                metric,
                                comparison.plan(),
                                comparison.scope().apply(own),
                                slots.stream().map(comparison.slot()).toList()))
                        .grid())
                .toList();
        if (columns.isEmpty()) {
            head(metric, steps);
        }
        Unit unit = Objects.requireNonNullElse(figure.unit(), Unit.of(metric));
        boolean isMemo = binding.statement() != null && controls.shape(metric).isRatio();
        boolean isSubtotal = binding.statement() != null && metric.formula() != null && !isMemo;
        Grid all = Grid.over(
                Stream.concat(Stream.of(figure.grid()), bases.stream()).toList(),
                figure.grid().cell());
        List<List<Row>> bySlot = new ArrayList<>();
        for (int slot = 0; slot < slots.size(); slot++) {
            List<Row> rows = new ArrayList<>();
            for (List<@Nullable Object> group : own.by().isEmpty()
                    ? Set.of(List.<@Nullable Object>of())
                    : all.groups().get(slot)) {
                List<@Nullable Object> cells = labels(metric, allTime ? null : slots.get(slot), group);
                // A percentage of nothing has no figure, but its row still shows why.
                boolean hasFigure = all.at(slot, group) != null
                        || (divides() && steps.get(0).grid().at(slot, group) != null);
                for (Step step : steps) {
                    cells.add(step.grid().at(slot, group));
                }
                for (int index = 0; index < bases.size(); index++) {
                    BigDecimal base = bases.get(index).at(slot, group);
                    hasFigure |= base != null && comparisons.get(index).isVariance();
                    cells.addAll(
                            compared(metric, unit, comparisons.get(index), slots.get(slot), all.at(slot, group), base));
                }
                boolean isTotal = binding.statement() == null
                        ? allTime || group.size() < scope.by().size()
                        : isSubtotal;
                if (hasFigure || !group.isEmpty()) {
                    rows.add(new Row(
                            Collections.unmodifiableList(cells), new Layout.Line(isMemo ? 1 : 0, isTotal, unit)));
                }
            }
            bySlot.add(ranked(rows));
        }
        return bySlot;
    }

    private boolean divides() {
        return binding.calculation().percentOf() != null
                || !binding.calculation().shareOf().isEmpty();
    }

    private List<@Nullable Object> labels(Metric metric, @Nullable Slot slot, List<@Nullable Object> group) {
        List<@Nullable Object> cells = new ArrayList<>();
        if (binding.statement() != null) {
            cells.add(metric.name());
        }
        if (bucket != null || !binding.periods().isEmpty()) {
            cells.add(slot == null ? TOTAL : PeriodLabel.of(slot.days(), calendar));
        }
        cells.addAll(group.isEmpty() ? Collections.nCopies(scope.by().size(), TOTAL) : group);
        return cells;
    }

    private List<@Nullable Object> compared(
            Metric metric,
            Unit unit,
            Comparison comparison,
            Slot slot,
            @Nullable BigDecimal figure,
            @Nullable BigDecimal base) {
        BigDecimal change =
                figure == null || base == null || !isFair(metric, comparison, slot) ? null : figure.subtract(base);
        List<@Nullable Object> cells = new ArrayList<>();
        cells.add(base);
        cells.add(change);
        cells.add(unit.isPercent() ? null : comparison.percent(change, figure, base));
        if (comparison.isVariance()) {
            boolean lower = controls.registry().better(metric) == Metric.Better.LOWER;
            cells.add(
                    change == null || Arithmetic.isZero(change)
                            ? null
                            : (change.signum() < 0) == lower ? "favourable" : "unfavourable");
        }
        return cells;
    }

    /** Half a year's revenue is not 50% below the year's budget. */
    private boolean isFair(Metric metric, Comparison comparison, Slot slot) {
        if (slot.period() == null
                || contrast != null
                || (binding.calculation().averagePer() != null && !comparison.isVariance())) {
            return true;
        }
        Period other = comparison.slot().apply(slot).days();
        boolean lacksOwn = measure.lacks(metric, shownPlan, slot.days());
        // What is left is taken while the period runs, so the actual figures need only reach back to its start.
        boolean lacksBase = comparison.isRemainder()
                ? measure.share(metric, null, TimeBucket.MONTH.around(other.start(), calendar)) == 0
                : measure.lacks(metric, comparison.plan(), other);
        boolean isClose =
                metric.kind() == Metric.Kind.BALANCE && binding.calculation().balance() != Calculation.Balance.CHANGE;
        if ((isClose && !comparison.isVariance()) || !(lacksOwn || lacksBase)) {
            return true;
        }
        figures.gaps()
                .add("No " + comparison.change() + " is given for " + PeriodName.of(slot.days(), calendar)
                        + ", since the data covers too little of "
                        + (lacksOwn || other.equals(slot.days()) ? "it" : PeriodName.of(other, calendar))
                        + ". Ask for the months that both sides have.");
        return false;
    }

    /** By the variance or the difference, else by the rate of growth, else by the figure. Ties at the cut stay. */
    private List<Row> ranked(List<Row> rows) {
        Binding.Ranking ranking = binding.ranking();
        if (ranking == null) {
            return rows;
        }
        Layout layout = new Layout(columns, List.of());
        boolean byRate = !comparisons.isEmpty()
                && comparisons.get(0).change().equals("growth")
                && rows.stream().noneMatch(row -> row.line().unit().isPercent());
        int column = layout.indexOf(comparisons.isEmpty() ? Role.FIGURE : byRate ? Role.PERCENT_CHANGE : Role.CHANGE);
        int firstGroup = Math.max(0, layout.indexOf(Role.GROUP));
        Comparator<Row> rising = Comparator.comparing(
                row -> ((BigDecimal) Objects.requireNonNull(row.cells().get(column))).round(new MathContext(12)));
        Comparator<Row> order = ranking.descending() ? rising.reversed() : rising;
        List<Row> sorted = rows.stream()
                .filter(row -> row.cells().get(column) != null && row.cells().get(firstGroup) != null)
                .sorted(order)
                .toList();
        return sorted.stream()
                .filter(row -> sorted.size() <= ranking.top() || order.compare(row, sorted.get(ranking.top() - 1)) <= 0)
                .collect(Collectors.toCollection(ArrayList::new));
    }

    private void head(Metric metric, List<Step> steps) {
        boolean isStatement = binding.statement() != null;
        if (isStatement) {
            column("line", "", Role.LINE, null);
        }
        if (bucket != null || !binding.periods().isEmpty()) {
            String name = bucket == null ? "period" : bucket.word();
            column(name, Prose.heading(name), Role.PERIOD, null);
        }
        scope.by().forEach(name -> column(name, Prose.heading(name), Role.GROUP, null));
        for (int index = 0; index < steps.size(); index++) {
            Step step = steps.get(index);
            boolean isResult = index == steps.size() - 1;
            boolean isOwn = index == 0 && step.name().startsWith(metric.name());
            String name = isStatement && isOwn ? Objects.requireNonNullElse(shownPlan, "actual") : step.name();
            String heading = isStatement && isOwn ? Prose.heading(name) : step.heading();
            if (isResult && contrast != null) {
                heading = scope.where().getOrDefault(contrast, List.of()).get(0);
                name = heading;
            } else if (isResult
                    && isOwn
                    && shownPlan == null
                    && comparisons.stream().anyMatch(Comparison::isVariance)) {
                heading = "Actual";
            }
            column(
                    name,
                    heading,
                    isResult ? Role.FIGURE : Role.INPUT,
                    step.unit() != null || isStatement ? step.unit() : Unit.of(metric));
        }
        for (Comparison comparison : comparisons) {
            String change = Prose.heading(comparison.change());
            column(comparison.name(), comparison.heading(), Role.BASE, null);
            String second = names.contains(comparison.change()) ? comparison.name() + "_" : "";
            column(second + comparison.change(), change, Role.CHANGE, null);
            column(second + comparison.change() + "_pct", "%", Role.PERCENT_CHANGE, Unit.PERCENT);
            if (comparison.isVariance()) {
                column(second + "effect", "", Role.EFFECT, null);
            }
        }
    }

    private void column(String name, String heading, Role role, @Nullable Unit unit) {
        names.add(name);
        columns.add(new Layout.Column(heading, role, unit));
    }
}
