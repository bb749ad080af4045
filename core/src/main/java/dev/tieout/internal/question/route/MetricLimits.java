package dev.tieout.internal.question.route;

import dev.tieout.Calculation;
import dev.tieout.internal.calculation.CalculationLimits;
import dev.tieout.internal.question.terms.Quote;
import dev.tieout.internal.question.terms.Unit;
import dev.tieout.internal.question.time.CalendarView;
import dev.tieout.internal.question.time.TimeReading;
import dev.tieout.periods.PeriodOverlap;
import dev.tieout.registry.ColumnName;
import dev.tieout.registry.Dimension;
import dev.tieout.registry.Metric;
import dev.tieout.registry.Period;
import dev.tieout.registry.Registry;
import dev.tieout.registry.TableRules;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** Which periods and slices each metric's control can serve. */
final class MetricLimits {
    private final Registry registry;
    private final Vocabulary vocabulary;
    private final CalendarView calendar;

    MetricLimits(Registry registry, Vocabulary vocabulary, CalendarView calendar) {
        this.calendar = calendar;
        this.registry = registry;
        this.vocabulary = vocabulary;
    }

    /** Whether the dimension is the column that a table's status rule is about. */
    static boolean isStatus(Registry registry, String dimension) {
        return registry.dimensions().stream()
                .filter(candidate -> candidate.name().equals(dimension))
                .map(Dimension::column)
                .anyMatch(column -> registry.tables().stream().anyMatch(table -> isStatus(table, column)));
    }

    private static boolean isStatus(TableRules table, ColumnName column) {
        TableRules.Status status = table.status();
        return status != null
                && table.name().equalsIgnoreCase(column.table())
                && status.column().equalsIgnoreCase(column.column());
    }

    boolean needsPeriod(Candidate candidate) {
        return candidate.time().period() == null
                && metrics(candidate.metrics())
                        .anyMatch(metric -> metric.window() != null || vocabulary.takesPeriod(metric));
    }

    /** The days that the metrics' data covers, where that is known. */
    Optional<Period> span(List<String> metrics) {
        return metrics(metrics)
                .flatMap(metric -> vocabulary.span(metric).stream())
                .reduce(PeriodOverlap::hull);
    }

    Optional<Period> window(List<String> metrics) {
        return metrics(metrics).map(Metric::window).filter(Objects::nonNull).findFirst();
    }

    /** Why a control cannot give the figure, in a sentence. */
    Optional<String> refusal(Candidate candidate) {
        return planRefusal(candidate)
                .or(() -> Stream.concat(metrics(measured(candidate)), metrics(planned(candidate)))
                        .flatMap(metric ->
                                sliceRefusal(metric, candidate.slice())
                                        .or(() -> timeRefusal(metric, candidate))
                                        .stream())
                        .findFirst());
    }

    /** The metrics whose data must hold the period: a plan's alone may lie in the future. */
    List<String> measured(Candidate candidate) {
        Calculation.Plan plan = candidate.calculation().plan();
        return plan != null && plan.alone()
                ? planned(candidate)
                : Stream.concat(
                                candidate.metrics().stream(),
                                Stream.ofNullable(candidate.calculation().less()))
                        .toList();
    }

    private List<String> planned(Candidate candidate) {
        Calculation.Plan plan = candidate.calculation().plan();
        return plan == null
                ? List.of()
                : metrics(candidate.metrics())
                        .flatMap(metric ->
                                Stream.ofNullable(registry.plans(metric).get(plan.name())))
                        .flatMap(formula -> formula.inputs().stream())
                        .distinct()
                        .toList();
    }

    private Optional<String> planRefusal(Candidate candidate) {
        Calculation.Plan plan = candidate.calculation().plan();
        return Stream.ofNullable(plan)
                .flatMap(own -> Stream.concat(
                        Stream.of(own.name()),
                        Stream.ofNullable(
                                CalculationLimits.isAgainstActuals(candidate.calculation()) ? null : own.against())))
                .flatMap(wanted -> candidate.metrics().stream()
                        .filter(name -> metrics(List.of(name))
                                .noneMatch(metric -> registry.plans(metric).containsKey(wanted)))
                        .map(name -> Quote.of(name) + " has no " + wanted + ". Name one under its 'plans'."))
                .findFirst();
    }

    private boolean calculates(Candidate candidate) {
        Slice slice = candidate.slice();
        Calculation calculation = slice.calculation();
        Period period = candidate.time().period();
        List<Metric> metrics = metrics(candidate.metrics()).toList();
        boolean statement = candidate.metrics().stream()
                .anyMatch(name -> MetricKinds.statement(registry, name).isPresent());
        boolean share =
                calculation.percentOf() == null && !calculation.shareOf().isEmpty();
        boolean compares = calculation.growth() != null || calculation.contrast() != null;
        boolean ratio = metrics.stream().anyMatch(metric -> MetricKinds.isRatio(registry, metric));
        if ((slice.ranking() != null
                        && (compares || statement || !candidate.time().list().isEmpty()))
                || (ratio
                        && (share
                                || (!statement
                                        && (calculation.percentOf() != null || calculation.averagePer() != null))))
                || (calculation.contrast() != null
                        && slice.where()
                                        .getOrDefault(calculation.contrast(), List.of())
                                        .size()
                                != 2)
                || (calculation.less() != null && !subtracts(candidate, calculation.less()))
                || (calculation.balance() != null && !metrics.stream().allMatch(MetricKinds::isBalance))
                || slice.excluding().keySet().stream().anyMatch(name -> excludesWhatIsKept(slice, name))) {
            return false;
        }
        Optional<Unit> per = Optional.ofNullable(calculation.averagePer()).flatMap(Unit::bucket);
        if (per.isPresent()
                && (metrics.stream()
                                .anyMatch(metric -> !MetricKinds.isBalance(metric) && vocabulary.readsOneDate(metric))
                        || slice.buckets().stream().anyMatch(unit -> unit.compareTo(per.get()) <= 0)
                        || (period != null && calendar.shorterThan(period, per.get())))) {
            return false;
        }
        // The change "from 31 March to 30 June" leaves 31 March out, and a range of days does not.
        return calculation.balance() != Calculation.Balance.CHANGE
                || period == null
                || PeriodOverlap.days(period) == 1
                || period.start().plusDays(1).getDayOfMonth() != 1
                || calendar.rules()
                        .months(calendar.rules().monthOf(period.start()), 1)
                        .start()
                        .equals(period.start());
    }

    /** Under an account, or a department with no revenue, one side would be empty. */
    private boolean subtracts(Candidate candidate, String other) {
        Map<String, List<String>> where = candidate.slice().where();
        return CalculationLimits.goesWithLess(candidate.calculation())
                && candidate.metrics().size() == 1
                && !candidate.metrics().contains(other)
                && metrics(List.of(candidate.metrics().get(0), other))
                        .allMatch(metric -> DifferenceReader.eachControlReaches(metric, where, registry, vocabulary));
    }

    /** Only a node holds values of its own dimension. */
    private boolean excludesWhatIsKept(Slice slice, String name) {
        Dimension dimension = NestedDimensions.dimension(registry, name);
        return slice.where().containsKey(name) && dimension.parent() == null && !Nodes.isAccount(dimension);
    }

    /** Whether the parts make a question that a binding answers. "The best month in May" does not. */
    boolean isCoherent(Candidate candidate) {
        Slice slice = candidate.slice();
        TimeReading time = candidate.time();
        Period period = time.period();
        boolean ranks = slice.ranking() != null;
        if (!calculates(candidate)
                || (time.compares() && ranks)
                || (time.versus() != null && !slice.buckets().isEmpty())) {
            return false;
        }
        if (ranks && (slice.by().size() != 1 || candidate.metrics().size() > 1 || isFilteredToOne(slice))) {
            return false;
        }
        return period == null
                || slice.buckets().stream()
                        .noneMatch(unit ->
                                calendar.shorterThan(period, unit) || (ranks && calendar.lasts(period, 1, unit)));
    }

    private static boolean isFilteredToOne(Slice slice) {
        return slice.where().getOrDefault(slice.by().get(0), List.of()).size() == 1;
    }

    private Optional<String> sliceRefusal(Metric metric, Slice slice) {
        if (slice.dimensions().isEmpty()) {
            return Optional.empty();
        }
        // The control keeps only the counted statuses, so a slice on any other would be a confident zero.
        List<String> allowed = vocabulary.dimensionsOf(metric).stream()
                .map(Dimension::name)
                .filter(name -> !isStatus(registry, name)
                        || vocabulary.countedStatuses(metric).isEmpty())
                .toList();
        return slice.dimensions().stream()
                .filter(name -> !allowed.contains(name))
                .findFirst()
                .map(name -> Quote.of(metric.name()) + " cannot be sliced by " + Quote.of(name) + ". "
                        + (allowed.isEmpty() ? "It has no dimensions." : "Use " + Quote.all(allowed, " or ") + "."));
    }

    private Optional<String> timeRefusal(Metric metric, Candidate candidate) {
        TimeReading time = candidate.time();
        Period window = metric.window();
        boolean onePeriod = !time.compares()
                && time.list().isEmpty()
                && candidate.calculation().balance() == null
                && candidate.calculation().averagePer() == null
                && candidate.calculation().growth() == null
                && candidate.slice().buckets().isEmpty();
        if (vocabulary.takesPeriod(metric)
                || (onePeriod && (time.period() == null || Objects.equals(time.period(), window)))) {
            return Optional.empty();
        }
        return Optional.of("The control of " + Quote.of(metric.name())
                + (window == null ? " takes no period." : " gives one figure, for " + window.inWords() + ".")
                + " To serve any period, it needs :start and :end.");
    }

    private Stream<Metric> metrics(List<String> names) {
        return MetricKinds.named(registry, names);
    }
}
