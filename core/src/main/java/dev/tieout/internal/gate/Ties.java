package dev.tieout.internal.gate;

import dev.tieout.Binding;
import dev.tieout.Rows;
import dev.tieout.TieResult;
import dev.tieout.TieResult.Outcome;
import dev.tieout.internal.control.ControlQuery;
import dev.tieout.internal.fault.FaultException;
import dev.tieout.internal.sql.facts.DataFacts;
import dev.tieout.internal.sql.facts.Sensitivity;
import dev.tieout.internal.warehouse.Catalog;
import dev.tieout.periods.PeriodOverlap;
import dev.tieout.periods.TimeBucket;
import dev.tieout.registry.BadInputException;
import dev.tieout.registry.CalendarRules;
import dev.tieout.registry.Metric;
import dev.tieout.registry.Period;
import dev.tieout.registry.Registry;
import dev.tieout.registry.Tie;
import dev.tieout.text.Figures;
import dev.tieout.text.Prose;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Works out the registry's ties, and which figures a broken one keeps from being VERIFIED. */
public final class Ties {
    private static final int ROWS_SHOWN = 5;
    private static final int PERIODS_SHOWN = 3;
    private static final int MOST_CELL_CHARACTERS = 60;
    private static final int USUAL_DECIMALS = 2;
    private static final Period ALL_DATES = new Period(LocalDate.of(1900, 1, 1), LocalDate.of(2200, 1, 1));
    private static final Catalog.Fact<ControlQuery> QUERIES = new Catalog.Fact<>();
    private static final Catalog.Fact<TieResult> RESULTS = new Catalog.Fact<>();

    private final Snapshot snapshot;
    private final Registry registry;

    public Ties(Snapshot snapshot) {
        this.snapshot = snapshot;
        this.registry = snapshot.registry();
    }

    /** Every tie, for a period or for all dates. */
    public List<TieResult> all(@Nullable Period period) {
        return registry.ties().stream().map(tie -> result(tie, period)).toList();
    }

    /** A sentence for each tie on the metric, or on an input of it, that does not hold for a period of the binding. */
    List<String> doubts(Metric metric, Binding binding) {
        List<String> doubts = new ArrayList<>();
        for (Tie tie : on(metric)) {
            List<Period> periods = periods(tie, metric, binding);
            List<TieResult> results = periods.isEmpty()
                    ? List.of(result(tie, metric.window()))
                    : periods.size() == 1 ? List.of(result(tie, periods.get(0))) : results(tie, periods);
            List<TieResult> failed = results.stream()
                    .filter(result -> !result.holds())
                    .distinct()
                    .toList();
            failed.stream().limit(PERIODS_SHOWN).map(TieResult::message).forEach(doubts::add);
            if (failed.size() > PERIODS_SHOWN) {
                doubts.add("The tie \"" + tie.name() + "\" fails for "
                        + Prose.count(failed.size() - PERIODS_SHOWN, "other period") + " too.");
            }
        }
        return doubts;
    }

    /** The figures that the ties on a binding will compare, so that they can be fetched with its own. */
    Stream<Binding> figuresFor(Metric metric, Binding binding) {
        return on(metric).stream()
                .filter(tie -> !tie.equal().isEmpty())
                .flatMap(tie -> sides(tie, periods(tie, metric, binding)).stream());
    }

    /** The periods for which a tie's query is needed by the figures that are being worked out together. */
    private Set<Period> expected(Tie tie) {
        return snapshot.expected().stream()
                .map(binding -> Binding.of(binding.metric(), binding.period()).withVersus(binding.versus()))
                .distinct()
                .flatMap(binding -> registry.metrics().stream()
                        .filter(metric -> metric.name().equals(binding.metric())
                                && !guarded(tie, metric).isEmpty())
                        .flatMap(metric -> periods(tie, metric, binding).stream()))
                .collect(Collectors.toSet());
    }

    private List<Tie> on(Metric metric) {
        return registry.ties().stream()
                .filter(tie -> !guarded(tie, metric).isEmpty())
                .toList();
    }

    private List<Metric> guarded(Tie tie, Metric metric) {
        return registry.withInputs(metric).stream()
                .filter(input -> tie.metrics().contains(input.name()))
                .toList();
    }

    /**
     * Two metrics must agree in each period of a series, since the differences of two months can cancel. A running
     * total takes in all earlier rows, so a query that guards one must pass for those too.
     */
    private List<Period> periods(Tie tie, Metric metric, Binding binding) {
        Stream<Period> asked = Stream.of(binding.versus(), binding.period()).filter(Objects::nonNull);
        if (tie.noRows() != null) {
            boolean sinceTheStart = guarded(tie, metric).stream()
                    .flatMap(input -> snapshot.controls(input).stream())
                    .anyMatch(control -> control.isRunningTotal(snapshot.data()));
            return asked.map(period -> sinceTheStart ? PeriodOverlap.hull(period, firstDay()) : period)
                    .toList();
        }
        Optional<TimeBucket> bucket = binding.by().stream()
                .flatMap(name -> TimeBucket.in(name, registry).stream())
                .min(Comparator.naturalOrder());
        return asked.flatMap(period ->
                        bucket.map(unit -> unit.within(period, registry.calendar())).orElse(List.of(period)).stream())
                .toList();
    }

    private static Period firstDay() {
        return new Period(ALL_DATES.start(), ALL_DATES.start().plusDays(1));
    }

    private List<Binding> sides(Tie tie, List<Period> periods) {
        return periods.stream()
                .flatMap(period -> tie.equal().stream().map(name -> Binding.of(name, period)))
                .toList();
    }

    private List<TieResult> results(Tie tie, List<Period> periods) {
        return snapshot.together(
                sides(tie, periods),
                () -> periods.stream().map(period -> result(tie, period)).toList());
    }

    private TieResult result(Tie tie, @Nullable Period period) {
        try {
            return snapshot.catalog()
                    .derived(
                            RESULTS,
                            List.of(tie, Optional.ofNullable(period)),
                            () -> tie.noRows() == null ? equal(tie, period) : noRows(tie, tie.noRows(), period));
        } catch (FaultException e) {
            // The query stays out of the words, since an answer's caveats can reach a model.
            return unchecked(tie, period, e.fault().message() + " " + e.fault().hint());
        } catch (BadInputException e) {
            return unchecked(tie, period, "One of its metrics cannot be worked out. Run lint to see why.");
        }
    }

    private static TieResult unchecked(Tie tie, @Nullable Period period, String why) {
        return new TieResult(tie, period, Outcome.UNCHECKED, why, null, Rows.none());
    }

    private TieResult noRows(Tie tie, String sql, @Nullable Period period) {
        Catalog catalog = snapshot.catalog();
        ControlQuery query = catalog.derived(QUERIES, tie, () -> ControlQuery.adhoc(sql, registry, catalog));
        Set<Period> expected = expected(tie);
        Rows first = expected.stream()
                .reduce(PeriodOverlap::hull)
                .filter(all -> expected.contains(period) && expected.size() > 1)
                .filter(all ->
                        TieShape.holdsInParts(query.query(), new DataFacts(catalog, ControlQuery.parameters(all))))
                .map(all -> firstRows(query, all))
                .filter(none -> none.values().isEmpty() && !none.cut())
                .orElseGet(() -> firstRows(query, period == null ? ALL_DATES : period));
        Rows rows = Sensitivity.mask(first, query.query());
        Period shown = period != null && period.start().equals(ALL_DATES.start()) ? upTo(period) : period;
        if (rows.values().isEmpty() && !rows.cut()) {
            return new TieResult(tie, shown, Outcome.HOLDS, "Its query gives no rows.", null, rows);
        }
        String listed =
                rows.values().stream().map(row -> inWords(rows.columns(), row)).collect(Collectors.joining("; "));
        String detail = rows.cut()
                ? "Its query gives rows, of which the first are: " + listed + "."
                : "Its query gives " + Prose.count(rows.values().size(), "row") + ": " + listed + ".";
        return new TieResult(tie, shown, Outcome.BROKEN, detail, null, rows);
    }

    private Rows firstRows(ControlQuery query, Period period) {
        // With only the bounds that it uses, one result serves all the periods that share them.
        Map<String, LocalDate> bounds = new HashMap<>(ControlQuery.parameters(period));
        bounds.keySet().removeIf(name -> !query.runnableSql().contains(":" + name));
        return snapshot.catalog().warehouse().first(ROWS_SHOWN, query.runnableSql(), bounds);
    }

    /** From the first day of the data, which a reader knows better than the day that stands for no bound. */
    private Period upTo(Period period) {
        LocalDate start = snapshot.factSpan().map(Period::start).orElse(period.start());
        return start.isBefore(period.end()) ? new Period(start, period.end()) : period;
    }

    private static String inWords(List<String> columns, List<@Nullable Object> row) {
        return IntStream.range(0, row.size())
                .mapToObj(index -> Prose.start(
                        Prose.oneLine(columns.get(index) + " " + Figures.label(row.get(index))), MOST_CELL_CHARACTERS))
                .collect(Collectors.joining(", "));
    }

    private TieResult equal(Tie tie, @Nullable Period asked) {
        Metric one = registry.metric(tie.equal().get(0));
        Metric other = registry.metric(tie.equal().get(1));
        Period period = asked == null ? null : inWholeRows(asked, List.of(one, other));
        Optional<BigDecimal> first = figure(one, period);
        Optional<BigDecimal> second = figure(other, period);
        if (first.isEmpty() || second.isEmpty()) {
            return unchecked(
                    tie, period, "There is no figure for " + Prose.name((first.isEmpty() ? one : other).name()) + ".");
        }
        BigDecimal difference = first.get().subtract(second.get());
        boolean holds = difference.abs().compareTo(slack(one, first.get()).max(slack(other, second.get()))) < 0;
        String detail = Prose.heading(one.name()) + ": " + Figures.format(first.get(), one) + "; "
                + Prose.name(other.name()) + ": " + Figures.format(second.get(), other)
                + (holds ? "." : "; difference: " + Figures.format(difference, one) + ".");
        return new TieResult(tie, period, holds ? Outcome.HOLDS : Outcome.BROKEN, detail, difference, Rows.none());
    }

    /** A table with a row a month can only be compared in whole months. */
    private Period inWholeRows(Period period, List<Metric> metrics) {
        CalendarRules calendar = registry.calendar();
        return metrics.stream()
                .flatMap(metric -> snapshot.timelines(metric).stream())
                .flatMap(timeline -> timeline.grainAt(period.start()).stream())
                .max(Comparator.naturalOrder())
                .map(grain -> TimeBucket.valueOf(grain.name()))
                .map(unit -> PeriodOverlap.hull(
                        unit.around(period.start(), calendar), unit.around(period.lastDay(), calendar)))
                .orElse(period);
    }

    private Optional<BigDecimal> figure(Metric metric, @Nullable Period period) {
        boolean dated = snapshot.controls(metric).stream().anyMatch(ControlQuery::takesPeriod);
        if (!dated && period != null && !period.equals(metric.window())) {
            return Optional.empty();
        }
        Period dates = dated && period == null ? snapshot.factSpan().orElse(ALL_DATES) : period;
        return snapshot.figure(metric, Binding.of(metric.name(), dates));
    }

    /** Half a unit of the metric's last decimal, or its tolerance where that is more. */
    private static BigDecimal slack(Metric metric, BigDecimal figure) {
        BigDecimal half = BigDecimal.valueOf(5, Objects.requireNonNullElse(metric.decimals(), USUAL_DECIMALS) + 1);
        BigDecimal percent = Objects.requireNonNullElse(metric.tolerancePct(), BigDecimal.ZERO);
        return half.max(figure.abs().multiply(percent).movePointLeft(2));
    }
}
