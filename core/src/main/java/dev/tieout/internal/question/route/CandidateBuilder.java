package dev.tieout.internal.question.route;

import dev.tieout.internal.question.terms.Choices;
import dev.tieout.internal.question.terms.Quote;
import dev.tieout.internal.question.terms.Tag;
import dev.tieout.internal.question.terms.Unit;
import dev.tieout.internal.question.time.TimeReading;
import dev.tieout.periods.PeriodOverlap;
import dev.tieout.registry.Period;
import dev.tieout.registry.Registry;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Puts a question's metrics, slices and periods together, alone or with those of the last question. */
record CandidateBuilder(
        Registry registry,
        MetricLimits limits,
        Decider decider,
        NestedDimensions nesting,
        CalculationResolver calculations,
        MetricChooser chooser) {

    List<Candidate> fresh(Request request, CheckedFlags given) {
        List<Candidate> untimed = untimed(Choices.combinations(request.metrics()), request.slices());
        return timed(
                chooser.choose(untimed, request, false),
                candidate -> decider.resolver(candidate)
                        .of(request.timing(), given.period() == null ? everyYear(candidate, request) : given.period()),
                given);
    }

    /** "By year" with no period asks for all the years that there are. */
    private @Nullable Period everyYear(Candidate candidate, Request request) {
        return request.timing().isEmpty()
                        && candidate.slice().buckets().equals(List.of(Unit.YEAR))
                        && limits.window(candidate.metrics()).isEmpty()
                ? limits.span(limits.measured(candidate)).orElse(null)
                : null;
    }

    /**
     * An account and a period make a whole question, which takes at most its choice of metric from the last. Other words
     * with a period keep the last metric where that can answer them, and may or may not keep the last filters.
     */
    List<Candidate> next(List<Candidate> earlier, Request request, CheckedFlags given) {
        if (!OtherNames.isLedger(registry) || !FollowUp.mayStandAlone(request)) {
            return following(earlier, request, given);
        }
        List<Candidate> both = earlier.stream()
                .flatMap(last -> Stream.of(last, last.with(last.slice().unfiltered())))
                .distinct()
                .toList();
        List<Candidate> following = following(both, request, given).stream()
                .filter(chooser.rows()::hasRows)
                .toList();
        boolean isWhole = request.parse().has(ImpliedMetrics.HOW_IT_DID)
                || request.slices().stream()
                        .anyMatch(slice ->
                                !chooser.rows().kept(slice, Nodes::isAccount).isEmpty())
                || following.stream()
                        .allMatch(candidate -> limits.refusal(candidate).isPresent() || !fits(request, candidate));
        List<Candidate> whole = fresh(request, given).stream()
                .filter(alone -> isWhole || following.contains(alone))
                .toList();
        return whole.isEmpty()
                ? following
                : MetricChooser.preferred(
                        whole,
                        candidate ->
                                earlier.stream().anyMatch(last -> last.metrics().equals(candidate.metrics())));
    }

    private List<Candidate> following(List<Candidate> earlier, Request request, CheckedFlags given) {
        List<Candidate> candidates = new ArrayList<>();
        for (Candidate last : earlier.stream()
                .flatMap(asked -> FollowUp.beside(calculations.asPlan(asked), request))
                .toList()) {
            boolean inherited = request.metrics().isEmpty();
            List<Candidate> untimed = untimed(
                    inherited ? List.of(last.metrics()) : Choices.combinations(request.metrics()),
                    request.slices().stream()
                            .filter(named -> !FollowUp.ranksEitherWay(last.slice(), named))
                            .map(named -> FollowUp.slice(
                                    nesting.keptBeside(last.slice(), named), named, request.unfiltered()))
                            .toList());
            candidates.addAll(timed(
                    chooser.choose(untimed, request, inherited),
                    candidate -> FollowUp.times(
                            isBalance(candidate) ? FollowUp.asItsMonth(last.time(), request.timing()) : last.time(),
                            request,
                            decider.resolver(candidate)),
                    given));
        }
        return candidates;
    }

    static List<Candidate> untimed(List<List<String>> metrics, List<Slice> slices) {
        return metrics.stream()
                .flatMap(names -> slices.stream()
                        .map(slice ->
                                new Candidate(names.stream().distinct().toList(), slice, TimeReading.of(null, null))))
                .toList();
    }

    List<Candidate> timed(List<Candidate> untimed, Function<Candidate, List<TimeReading>> times, CheckedFlags given) {
        return untimed.stream()
                .flatMap(candidate -> times.apply(candidate).stream().map(candidate::with))
                .map(candidate -> onClosingDay(candidate, given.period()))
                .toList();
    }

    /** A balance "at 31 March" is that of any period which ends then. */
    private Candidate onClosingDay(Candidate candidate, @Nullable Period given) {
        TimeReading time = candidate.time();
        Period period = time.period();
        boolean same = given != null
                && period != null
                && period.end().equals(given.end())
                && time.list().isEmpty()
                && time.each() == null
                && candidate.slice().buckets().isEmpty()
                && candidate.calculation().balance() == null
                && candidate.calculation().averagePer() == null
                && (candidate.calculation().growth() == null || time.versus() != null)
                && candidate.calculation().percentOf() == null
                && isBalance(candidate)
                && (time.versus() == null || !PeriodOverlap.overlap(given, time.versus()));
        return same ? candidate.with(TimeReading.of(given, time.versus())) : candidate;
    }

    private boolean isBalance(Candidate candidate) {
        return MetricKinds.named(registry, candidate.metrics()).allMatch(MetricKinds::isBalance);
    }

    boolean fits(Request request, Candidate candidate) {
        return !nesting.contradicts(candidate.slice().where())
                && unmet(request, candidate.metrics()).isEmpty();
    }

    List<String> unmet(Request request, List<String> metrics) {
        return MetricKinds.named(registry, metrics)
                .flatMap(metric -> request.unmetBy(metric).stream())
                .distinct()
                .toList();
    }

    /** Why no control serves what was read, in a sentence; empty where that is not known. */
    String refusal(Request request, List<Candidate> read) {
        if (read.isEmpty() && request.isUnderstood() && request.metrics().isEmpty()) {
            return "The question names no metric.";
        }
        if (read.isEmpty()
                && request.isUnderstood()
                && request.metrics().size() == 1
                && !request.slices().get(0).where().isEmpty()
                && chooser.choose(untimed(Choices.combinations(request.metrics()), request.slices()), request, false)
                        .isEmpty()) {
            return Quote.all(request.metrics().get(0), " or ") + " has no rows under "
                    + Quote.all(request.runs(term -> term.is(Tag.FILTER)), " and ")
                    + ", or under a part of that."
                    + (registry.dimensions().stream().anyMatch(dimension -> dimension.parent() != null)
                            ? ""
                            : " For a parent account, give its dimension a 'parent'.");
        }
        return read.stream()
                .flatMap(candidate -> Stream.concat(
                        unmet(request, candidate.metrics()).stream()
                                .map(words -> Quote.of(words) + " does not fit "
                                        + Quote.all(candidate.metrics(), " and ") + "."),
                        limits.refusal(candidate).stream()))
                .findFirst()
                .orElse("");
    }
}
