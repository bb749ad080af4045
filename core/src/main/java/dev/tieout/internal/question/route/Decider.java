package dev.tieout.internal.question.route;

import dev.tieout.internal.question.terms.Choices;
import dev.tieout.internal.question.time.CalendarView;
import dev.tieout.internal.question.time.PeriodResolver;
import dev.tieout.internal.question.time.TimeReading;
import dev.tieout.internal.question.time.Timing;
import dev.tieout.periods.PeriodOverlap;
import dev.tieout.registry.Period;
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

    Decider(MetricLimits limits, CalendarView calendar) {
        this.limits = limits;
        this.calendar = calendar;
    }

    PeriodResolver resolver(List<String> metrics) {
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
            return limits.span(offered.get(0).metrics()).map(span -> Route.outside(times, span, possible));
        }
        String reason = reason(asked, doubt);
        if (reason.isEmpty()) {
            return Optional.of(Route.bound(offered.get(0)));
        }
        List<Candidate> latest = offered.subList(Math.max(0, offered.size() - Choices.MOST), offered.size());
        return Optional.of(Route.asking(reason, possible, latest));
    }

    private Stream<Candidate> withPeriods(Candidate candidate) {
        if (!limits.needsPeriod(candidate)) {
            return Stream.of(candidate);
        }
        PeriodResolver resolver = resolver(candidate.metrics());
        Timing awaiting = candidate.time().awaiting();
        return limits.window(candidate.metrics()).map(List::of).orElseGet(resolver::offers).stream()
                .flatMap(period -> resolver.of(awaiting == null ? Timing.NONE : awaiting, period).stream())
                .map(candidate::with);
    }

    private boolean isOutside(Candidate candidate) {
        Period period = candidate.time().period();
        return period != null
                && limits.span(candidate.metrics())
                        .filter(span -> !PeriodOverlap.overlap(span, period))
                        .isPresent();
    }

    private String reason(List<Candidate> candidates, String doubt) {
        Set<String> reasons = new LinkedHashSet<>();
        candidates.forEach(candidate -> reasons.add(candidate.time().doubt()));
        reasons.add(doubt);
        if (doubt.isEmpty()) {
            reasons.add(differ(candidates, Candidate::metrics) ? "The wording fits more than one metric." : "");
            reasons.add(differ(candidates, Candidate::slice) ? "The wording fits more than one slice." : "");
            boolean fiscal =
                    candidates.stream().anyMatch(candidate -> candidate.time().basis() != null);
            String time =
                    fiscal ? "The period may be fiscal or calendar." : "The period can be read in more than one way.";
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
