package dev.tieout.internal.question.route;

import dev.tieout.Calculation;
import dev.tieout.internal.question.terms.Choices;
import dev.tieout.internal.question.time.CalendarView;
import dev.tieout.internal.question.time.PeriodResolver;
import dev.tieout.internal.question.time.TimeReading;
import dev.tieout.internal.question.time.Timing;
import dev.tieout.periods.PeriodOverlap;
import dev.tieout.registry.Period;
import java.time.LocalDate;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Turns the readings of a question into a route: one is bound, several are asked back. */
final class Decider {
    private final MetricLimits limits;
    private final CalendarView calendar;
    private final CalculationResolver calculations;

    Decider(MetricLimits limits, CalculationResolver calculations) {
        this.calculations = calculations;
        this.limits = limits;
        this.calendar = calculations.calendar();
    }

    PeriodResolver resolver(Candidate candidate) {
        List<String> metrics = limits.measured(candidate);
        return new PeriodResolver(
                calendar, limits.span(metrics).or(() -> limits.window(metrics)).orElse(null));
    }

    /**
     * Empty where no control serves any of the readings.
     *
     * @param doubt a reason to ask back even if only one reading is left; else empty
     * @param allowed which complete readings may be bound or offered
     */
    Optional<Route> decide(List<Candidate> readings, String doubt, Predicate<Candidate> allowed) {
        List<Candidate> asked = readings.stream().distinct().toList();
        Predicate<Candidate> served =
                allowed.and(candidate -> limits.refusal(candidate).isEmpty());
        List<Candidate> possible = asked.stream().filter(served).toList();
        List<Candidate> complete = possible.stream().flatMap(this::withPeriods).toList();
        List<Candidate> offered = complete.stream().filter(served).distinct().toList();
        if (possible.isEmpty() || (offered.isEmpty() && !complete.isEmpty())) {
            return Optional.empty();
        }
        if (!offered.isEmpty() && offered.stream().allMatch(this::isOutside)) {
            List<TimeReading> times =
                    offered.stream().map(Candidate::time).distinct().toList();
            return limits.span(limits.measured(offered.get(0))).map(span -> Route.outside(times, span, possible));
        }
        String reason = reason(asked, doubt);
        if (reason.isEmpty()) {
            return Optional.of(Route.bound(offered.get(0), calculations.registry()));
        }
        List<Candidate> latest = offered.subList(Math.max(0, offered.size() - Choices.MOST), offered.size());
        return Optional.of(Route.asking(reason, possible, latestYearFirst(latest), calculations.registry()));
    }

    /** A ledger's reader who asks about July most likely means the last one. */
    private List<Candidate> latestYearFirst(List<Candidate> offered) {
        List<LocalDate> starts = offered.stream()
                .flatMap(one -> one.time().periods().stream().limit(1))
                .map(Period::start)
                .toList();
        boolean differInTheYear = starts.size() == offered.size()
                && starts.stream().map(LocalDate::getMonth).distinct().count() == 1
                && starts.stream().distinct().count() == starts.size();
        return differInTheYear && OtherNames.isLedger(calculations.registry())
                ? offered.stream()
                        .sorted(Comparator.comparing((Candidate one) -> starts.get(offered.indexOf(one)))
                                .reversed())
                        .toList()
                : offered;
    }

    Route askingAgain(String reason, Route.Context context) {
        return Route.asking(reason, context.asked, context.offered, calculations.registry());
    }

    private Stream<Candidate> withPeriods(Candidate candidate) {
        if (!limits.needsPeriod(candidate)) {
            return Stream.of(candidate);
        }
        PeriodResolver resolver = resolver(candidate);
        Timing awaiting = candidate.time().awaiting();
        return limits.window(candidate.metrics()).map(List::of).orElseGet(resolver::offers).stream()
                .flatMap(period -> resolver.of(awaiting == null ? Timing.NONE : awaiting, period).stream())
                .map(candidate::with)
                .flatMap(calculations::resolve);
    }

    private boolean isOutside(Candidate candidate) {
        Period period = candidate.time().period();
        return period != null
                && limits.span(limits.measured(candidate))
                        .filter(span -> !PeriodOverlap.overlap(span, period))
                        .isPresent();
    }

    private String reason(List<Candidate> candidates, String doubt) {
        Set<String> reasons = new LinkedHashSet<>();
        candidates.forEach(candidate -> reasons.add(candidate.time().doubt()));
        reasons.add(doubt);
        if (doubt.isEmpty()) {
            reasons.add(differ(candidates, Candidate::metrics) ? "The wording fits more than one metric." : "");
            reasons.add(
                    differ(candidates, one -> one.slice().with(Calculation.NONE))
                            ? "The wording fits more than one filter or breakdown."
                            : "");
            reasons.add(
                    differ(candidates, Candidate::calculation)
                            ? "The figure can be worked out in more than one way."
                            : "");
            boolean fiscal =
                    candidates.stream().anyMatch(candidate -> candidate.time().basis() != null);
            String time =
                    fiscal ? "The period may be fiscal or calendar." : "The period can be read in more than one way.";
            boolean base = !fiscal
                    && candidates.stream().allMatch(one -> one.time().versus() != null)
                    && !differ(candidates, one -> one.time().periods().stream().findFirst());
            time = base ? "The change can be measured from more than one period." : time;
            reasons.add(differ(candidates, Candidate::time) ? time : "");
        }
        if (candidates.stream().anyMatch(limits::needsPeriod)) {
            reasons.add("Which period do you mean?");
        }
        reasons.remove("");
        return String.join(" ", reasons);
    }

    private static boolean differ(List<Candidate> candidates, Function<Candidate, Object> part) {
        return candidates.stream().map(part).distinct().count() > 1;
    }
}
