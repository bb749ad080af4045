package dev.tieout.internal.question.route;

import dev.tieout.Calculation;
import dev.tieout.Calculation.Balance;
import dev.tieout.Calculation.Growth;
import dev.tieout.internal.calculation.CalculationLimits;
import dev.tieout.internal.question.terms.Basis;
import dev.tieout.internal.question.terms.PeriodPhrase;
import dev.tieout.internal.question.terms.Unit;
import dev.tieout.internal.question.time.CalendarView;
import dev.tieout.internal.question.time.TimeReading;
import dev.tieout.periods.PeriodOverlap;
import dev.tieout.registry.Dimension;
import dev.tieout.registry.Formula;
import dev.tieout.registry.Metric;
import dev.tieout.registry.Period;
import dev.tieout.registry.Registry;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/** Settles what a calculation's words leave open, from the metric, the slice and the period. */
record CalculationResolver(Registry registry, Vocabulary vocabulary, CalendarView calendar) {
    private static final int MOST_VALUES_TRIED = 12;

    /** Every reading that is left; none where the parts do not go together. A settled reading comes back as it is. */
    Stream<Candidate> resolve(Candidate candidate) {
        return denominator(ownMetric(unspent(candidate)))
                .flatMap(CalculationResolver::total)
                .map(this::changeOfAFlow)
                .map(CalculationResolver::series)
                .flatMap(this::growth);
    }

    /** The reverse of binding a plan as the metric that holds it, so that a follow-up keeps the plan. */
    Candidate asPlan(Candidate candidate) {
        List<Candidate> found = registry.metrics().stream()
                .flatMap(metric -> metric.plans().entrySet().stream()
                        .filter(plan -> List.of(plan.getValue()).equals(candidate.metrics()))
                        .map(plan -> candidate
                                .of(List.of(metric.name()))
                                .with(candidate.calculation().withPlan(new Calculation.Plan(plan.getKey(), true)))))
                .toList();
        return found.size() == 1 ? found.get(0) : candidate;
    }

    /** Of months that have no actual figures yet, the whole plan is left. */
    private Candidate unspent(Candidate candidate) {
        Calculation.Plan plan = candidate.calculation().plan();
        Period period = candidate.time().period();
        if (plan == null
                || period == null
                || !CalculationLimits.isRemainder(
                        candidate.calculation(), candidate.time().versus())) {
            return candidate;
        }
        boolean isAhead = !period.start().isBefore(calendar.today().withDayOfMonth(1))
                && MetricKinds.named(registry, candidate.metrics())
                        .allMatch(metric -> vocabulary
                                .span(metric)
                                .filter(span -> !span.end().isAfter(period.start()))
                                .isPresent());
        return isAhead
                ? candidate.with(candidate.calculation().withPlan(new Calculation.Plan(plan.name(), true)))
                : candidate;
    }

    private Candidate ownMetric(Candidate candidate) {
        Calculation.Plan plan = candidate.calculation().plan();
        if (plan == null
                || !plan.bases().isEmpty()
                || candidate.calculation().percentOf() != null
                || candidate.calculation().less() != null) {
            return candidate;
        }
        List<String> holders = candidate.metrics().stream()
                .filter(name -> MetricKinds.statement(registry, name).isEmpty())
                .flatMap(name -> registry.plans(registry.metric(name)).get(plan.name()) instanceof Formula.Input holder
                        ? Stream.of(holder.metric())
                        : Stream.empty())
                .toList();
        return holders.size() == candidate.metrics().size()
                ? candidate.of(holders).with(candidate.calculation().withPlan(null))
                : candidate;
    }

    /** Salaries are a percentage of all revenue, since none is under Salaries. The UK's opex is one of the UK's. */
    private Stream<Candidate> denominator(Candidate candidate) {
        Calculation calculation = candidate.calculation();
        String name = calculation.percentOf();
        if (ShareReader.OWN_PLAN.equals(name)) {
            return ofItsPlan(candidate);
        }
        if (name == null || MetricKinds.statement(registry, name).isPresent()) {
            return name == null ? Stream.of(candidate) : Stream.empty();
        }
        if (candidate.metrics().equals(List.of(name))) {
            return Stream.of(candidate.with(calculation.withPercentOf(null).withShareOf(ShareReader.UNSAID)));
        }
        Metric metric = registry.metric(name);
        Slice slice = candidate.slice();
        if (MetricKinds.isPlan(registry, metric)) {
            return Stream.of(candidate)
                    .filter(any -> vocabulary.dimensionsOf(metric).stream()
                            .map(Dimension::name)
                            .toList()
                            .containsAll(slice.dimensions()));
        }
        List<String> whole = slice.dimensions().stream()
                .filter(dimension -> calculation.shareOf().contains(dimension) || !follows(metric, dimension, slice))
                .toList();
        return Stream.of(candidate.with(calculation.withShareOf(whole)));
    }

    private Stream<Candidate> ofItsPlan(Candidate candidate) {
        Calculation calculation = candidate.calculation();
        Candidate plan = ownMetric(candidate.with(calculation.withPercentOf(null)));
        return plan.calculation().plan() == null && plan.metrics().size() == 1
                ? denominator(candidate.with(
                        calculation.withPlan(null).withPercentOf(plan.metrics().get(0))))
                : Stream.empty();
    }

    private boolean follows(Metric metric, String name, Slice slice) {
        return vocabulary.dimensionsOf(metric).stream()
                .filter(dimension -> dimension.name().equals(name))
                .anyMatch(dimension -> slice.narrowed().contains(name)
                        ? vocabulary.hasRows(
                                metric,
                                Map.of(
                                        name,
                                        slice.where()
                                                .getOrDefault(
                                                        name, slice.excluding().getOrDefault(name, List.of()))))
                        : hasSeveral(metric, dimension));
    }

    private boolean hasSeveral(Metric metric, Dimension dimension) {
        List<String> values = vocabulary.values(dimension);
        return !Nodes.isAccount(dimension)
                && (values.isEmpty()
                        || values.stream()
                                        .limit(MOST_VALUES_TRIED)
                                        .filter(value ->
                                                vocabulary.hasRows(metric, Map.of(dimension.name(), List.of(value))))
                                        .limit(2)
                                        .count()
                                > 1);
    }

    private static Stream<Candidate> total(Candidate candidate) {
        if (!candidate.calculation().shareOf().equals(ShareReader.UNSAID)) {
            return Stream.of(candidate);
        }
        Slice slice = candidate.slice();
        List<String> dimensions = slice.grouped().isEmpty()
                ? Stream.concat(slice.narrowed().stream(), slice.by().stream()).toList()
                : slice.grouped();
        return ShareReader.totals(dimensions, slice)
                .filter(total -> !total.equals(ShareReader.UNSAID))
                .filter(total -> total.size() == 1
                        || total.stream().allMatch(name -> Unit.bucket(name).isEmpty()))
                .map(total -> candidate.with(candidate.calculation().withShareOf(total)));
    }

    private Candidate changeOfAFlow(Candidate candidate) {
        Calculation calculation = candidate.calculation();
        return calculation.balance() == Balance.CHANGE && calculation.averagePer() == null && !isBalance(candidate)
                ? candidate.with(calculation
                        .withBalance(null)
                        .withGrowth(candidate.time().versus() == null ? Growth.VERSUS : null))
                : candidate;
    }

    /** "By quarter in 2024 and 2025" is one series. */
    private static Candidate series(Candidate candidate) {
        TimeReading time = candidate.time();
        return !candidate.slice().buckets().isEmpty() && PeriodOverlap.adjoin(time.list())
                ? candidate.with(time.listing(List.of()))
                : candidate;
    }

    private Stream<Candidate> growth(Candidate candidate) {
        TimeReading time = candidate.time();
        Period period = time.period();
        if (period == null) {
            return Stream.of(candidate);
        }
        if (time.each() != null) {
            return stepped(candidate, time.each());
        }
        Growth growth = candidate.calculation().growth();
        boolean several = !candidate.slice().buckets().isEmpty() || !time.list().isEmpty();
        if (time.versus() != null) {
            if (!several) {
                return Stream.of(growth == null ? candidate : growing(candidate, Growth.VERSUS));
            }
            return time.versus().equals(calendar.plusYears(period, -1))
                    ? Stream.of(growing(candidate.with(time.against(null)), Growth.PREVIOUS_YEAR))
                    : Stream.empty();
        }
        if (growth == null || (several && growth != Growth.VERSUS)) {
            return Stream.of(candidate);
        }
        return bases(candidate, growth, period)
                .map(base -> several
                        ? growing(candidate, base)
                        : growing(candidate, Growth.VERSUS)
                                .with(time.against(
                                        base == Growth.PREVIOUS_YEAR
                                                ? calendar.plusYears(period, -1)
                                                : calendar.before(period))))
                .filter(one -> one.time().versus() == null
                        || !PeriodOverlap.overlap(period, one.time().versus()))
                .distinct();
    }

    /** A balance grows from its opening. A flow may be set against the period before it or against a year earlier. */
    private Stream<Growth> bases(Candidate candidate, Growth said, Period period) {
        List<Period> list = candidate.time().list();
        boolean years = candidate.slice().buckets().equals(List.of(Unit.YEAR))
                || (!list.isEmpty() && calendar.lasts(list.get(0), 1, Unit.YEAR));
        if (said != Growth.VERSUS || years) {
            return Stream.of(years ? Growth.PREVIOUS_YEAR : said);
        }
        if (isBalance(candidate)) {
            return Stream.of(Growth.PREVIOUS_PERIOD);
        }
        boolean overAYear = !calendar.shorterThan(period, Unit.YEAR) && !calendar.lasts(period, 1, Unit.YEAR);
        return overAYear && candidate.slice().buckets().isEmpty() && list.isEmpty()
                ? Stream.empty()
                : Stream.of(Growth.PREVIOUS_YEAR, Growth.PREVIOUS_PERIOD);
    }

    /** "Month over month in Q1" is a series by month. "Q1 vs the previous month" is not. */
    private Stream<Candidate> stepped(Candidate candidate, PeriodPhrase step) {
        Unit unit = Objects.requireNonNull(Objects.requireNonNull(step.step()).unit());
        Slice slice = candidate.slice();
        List<Period> list = candidate.time().list();
        Candidate each = growing(
                candidate.with(candidate.time().against(null)),
                unit == Unit.YEAR ? Growth.PREVIOUS_YEAR : Growth.PREVIOUS_PERIOD);
        if (slice.buckets().isEmpty() && list.isEmpty()) {
            List<String> by =
                    Stream.concat(slice.by().stream(), Stream.of(unit.word())).toList();
            return step.on(Basis.CALENDAR).isEmpty() && Unit.bucket(unit.word()).isPresent()
                    ? Stream.of(each.with(each.slice().withBy(by, slice.ranking())))
                    : Stream.empty();
        }
        boolean fits = unit == Unit.YEAR
                || (slice.buckets().isEmpty()
                        ? list.stream().allMatch(one -> calendar.lasts(one, 1, unit))
                        : slice.buckets().equals(List.of(unit)));
        return fits ? Stream.of(each) : Stream.empty();
    }

    private static Candidate growing(Candidate candidate, Growth growth) {
        return candidate.with(candidate.calculation().withGrowth(growth));
    }

    private boolean isBalance(Candidate candidate) {
        return MetricKinds.named(registry, candidate.metrics()).allMatch(MetricKinds::isBalance);
    }
}
