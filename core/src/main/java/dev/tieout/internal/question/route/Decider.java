package dev.tieout.internal.question.route;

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
    private final Limits limits;
    private final CalendarView calendarView;

    Decider(Limits limits, CalendarView calendarView) {
        this.limits = limits;
        this.calendarView = calendarView;
    }

    Frames frames(List<String> metrics) {
        return new Frames(
                calendarView,
                limits.span(metrics).or(() -> limits.window(metrics)).orElse(null));
    }

    /**
     * Empty where no control serves any of the readings.
     *
     * @param doubt a reason to ask back even if only one reading is left; else empty
     * @param allowed which complete readings may be bound or offered
     */
    Optional<Route> decide(List<Draft> readings, String doubt, Predicate<Draft> allowed) {
        List<Draft> asked = readings.stream().distinct().toList();
        Predicate<Draft> served = allowed.and(draft -> limits.refusal(draft).isEmpty());
        List<Draft> possible = asked.stream().filter(served).toList();
        List<Draft> complete = possible.stream().flatMap(this::withPeriods).toList();
        List<Draft> offered = complete.stream().filter(served).distinct().toList();
        if (possible.isEmpty() || (offered.isEmpty() && !complete.isEmpty())) {
            return Optional.empty();
        }
        if (!offered.isEmpty() && offered.stream().allMatch(this::isOutside)) {
            List<Frame> frames = offered.stream().map(Draft::frame).distinct().toList();
            return limits.span(offered.get(0).metrics()).map(span -> Route.outside(frames, span, possible));
        }
        String reason = reason(asked, doubt);
        if (reason.isEmpty()) {
            return Optional.of(Route.bound(offered.get(0)));
        }
        List<Draft> latest = offered.subList(Math.max(0, offered.size() - Choices.MOST), offered.size());
        return Optional.of(Route.asking(reason, possible, latest));
    }

    private Stream<Draft> withPeriods(Draft draft) {
        if (!limits.needsPeriod(draft)) {
            return Stream.of(draft);
        }
        Frames frames = frames(draft.metrics());
        Timing awaiting = draft.frame().awaiting();
        return limits.window(draft.metrics()).map(List::of).orElseGet(frames::offers).stream()
                .flatMap(period -> frames.of(awaiting == null ? Timing.NONE : awaiting, period).stream())
                .map(draft::with);
    }

    private boolean isOutside(Draft draft) {
        Period period = draft.frame().period();
        return period != null
                && limits.span(draft.metrics())
                        .filter(span -> !Periods.overlap(span, period))
                        .isPresent();
    }

    private String reason(List<Draft> drafts, String doubt) {
        Set<String> reasons = new LinkedHashSet<>();
        drafts.forEach(draft -> reasons.add(draft.frame().doubt()));
        reasons.add(doubt);
        if (doubt.isEmpty()) {
            reasons.add(differ(drafts, Draft::metrics) ? "The wording fits more than one metric." : "");
            reasons.add(differ(drafts, Draft::slice) ? "The wording fits more than one slice." : "");
            boolean fiscal = drafts.stream().anyMatch(draft -> draft.frame().basis() != null);
            String time =
                    fiscal ? "The period may be fiscal or calendar." : "The period can be read in more than one way.";
            reasons.add(differ(drafts, Draft::frame) ? time : "");
        }
        if (drafts.stream().anyMatch(limits::needsPeriod)) {
            reasons.add("Which period do you mean?");
        }
        reasons.remove("");
        return String.join(" ", reasons);
    }

    private static boolean differ(List<Draft> drafts, Function<Draft, Object> part) {
        return drafts.stream().map(part).distinct().count() > 1;
    }
}
