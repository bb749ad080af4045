package dev.tieout.internal.question.route;

import dev.tieout.internal.question.terms.Choices;
import dev.tieout.internal.question.terms.PeriodPhrase;
import dev.tieout.internal.question.terms.Quote;
import dev.tieout.internal.question.terms.Tag;
import dev.tieout.internal.question.time.CalendarView;
import dev.tieout.internal.question.time.Certainty;
import dev.tieout.internal.question.time.TimeReading;
import dev.tieout.internal.question.time.Today;
import dev.tieout.registry.BadInputException;
import dev.tieout.registry.Registry;
import dev.tieout.text.Inputs;
import dev.tieout.text.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Turns a question into bindings. It binds only when every word that carries meaning has been used, because a wrong
 * binding would put VERIFIED on the answer to another question. It is safe to share between threads if the vocabulary
 * is.
 */
public final class Router {

    private final Registry registry;
    private final Vocabulary vocabulary;
    private final Supplier<Today> today;
    private final CalendarView calendar;
    private final MetricLimits limits;
    private final Decider decider;
    private final NestedDimensions nesting;
    private @Nullable Lexicon lexicon;

    /** @param today asked only where a question needs it, since it may take a look at every dated table */
    public Router(Registry registry, Vocabulary vocabulary, Supplier<Today> today) {
        this.registry = registry;
        this.vocabulary = vocabulary;
        this.today = today;
        this.calendar = new CalendarView(registry.calendar(), today);
        this.limits = new MetricLimits(registry, vocabulary, calendar);
        this.decider = new Decider(limits, calendar);
        this.nesting = new NestedDimensions(registry, vocabulary);
    }

    /**
     * Reads a question.
     *
     * @param previous the last route of a conversation, for a follow-up or a reply that picks a reading
     * @throws BadInputException if the question is too long, or the flags name what does not exist or cannot be served
     */
    public Route route(String text, Flags flags, @Nullable Route previous) {
        if (text.length() > Inputs.LONGEST_QUESTION) {
            throw new BadInputException("The question has " + text.length() + " characters, and the limit is "
                    + Inputs.LONGEST_QUESTION + ". Shorten it.");
        }
        CheckedFlags given = CheckedFlags.of(flags, registry, vocabulary);
        boolean nothingToRead = text.isBlank()
                || (registry.metrics().isEmpty() && vocabulary.span(null).isEmpty());
        Request request = nothingToRead ? Request.empty() : read(text);
        String metric = given.metric();
        Route route = metric == null ? fromWords(text, request, given, previous) : fromFlags(metric, request, given);
        boolean countedFromToday = request.timing().phrases().anyMatch(PeriodPhrase::fromToday)
                && !(route.periods().isEmpty() && route.readings().isEmpty());
        return countedFromToday && today.get().fromData()
                ? route.noting(today.get().note())
                : route;
    }

    private Request read(String text) {
        return Request.read(text, registry, vocabulary, lexicon(), calendar);
    }

    private Route fromWords(String text, Request request, CheckedFlags given, @Nullable Route previous) {
        List<Candidate> candidates = List.of();
        Optional<Route> replied =
                previous == null ? Optional.empty() : Reply.route(text, request, previous.context(), decider);
        if (replied.isPresent()) {
            return replied.get();
        }
        if (request.isUnderstood()) {
            List<Candidate> earlier = previous == null ? List.of() : previous.context().asked;
            candidates =
                    !earlier.isEmpty() && FollowUp.is(request) ? following(earlier, request) : fresh(request, given);
        }
        candidates = candidates.stream()
                .filter(candidate -> fits(request, candidate))
                .toList();
        Optional<Route> route = reconcile(candidates, request, given, limits::isCoherent);
        if (route.isEmpty() && !given.slice().equals(Slice.WHOLE)) {
            throw new BadInputException(candidates.stream()
                    .flatMap(candidate -> limits.refusal(given.over(candidate)).stream())
                    .findFirst()
                    .orElse("A breakdown or a filter needs a metric, and the question binds none. Name the metric."));
        }
        return route.orElseGet(() -> unbound(text, request, given, previous));
    }

    private Route unbound(String text, Request request, CheckedFlags given, @Nullable Route previous) {
        Optional<String> typo = request.isUnderstood()
                ? Optional.empty()
                : Typos.note(text, request, lexicon(), mended -> read(mended).isUnderstood());
        // A model sees one question at a time, so it could only guess at the rest of this one.
        if (previous != null && FollowUp.isFragment(request)) {
            return Route.asking(
                    typo.orElse("No control fits this together with the last question. Ask it in full."),
                    previous.context());
        }
        Route route = new Unbound(vocabulary, limits, calendar).route(request, given.period());
        return typo.map(route::noting).orElse(route);
    }

    /** The flags bind whatever the words say, so only what the words say plainly is held against them or added. */
    private Route fromFlags(String metric, Request request, CheckedFlags given) {
        List<String> own = List.of(metric);
        Candidate flagged = new Candidate(own, given.slice(), TimeReading.of(given.period(), null));
        limits.refusal(flagged).ifPresent(refusal -> {
            throw new BadInputException(refusal);
        });
        boolean namesIt = request.metrics().stream().anyMatch(names -> names.contains(metric));
        List<List<String>> metrics =
                !namesIt && request.plainlyNamesMetric() ? Choices.combinations(request.metrics()) : List.of(own);
        boolean plainSlice = request.plainlyNamesSlice()
                && request.slices().stream().map(Slice::where).noneMatch(nesting::contradicts);
        List<TimeReading> read = request.certainty() == Certainty.UNSURE
                ? List.of()
                : decider.resolver(own).of(request.timing(), given.period());
        List<TimeReading> times = read.isEmpty() ? List.of(flagged.time()) : read;
        List<Candidate> candidates = candidates(
                        metrics.isEmpty() ? List.of(own) : metrics,
                        plainSlice ? request.slices() : List.of(Slice.WHOLE),
                        any -> times)
                .stream()
                .map(this::withWindow)
                .toList();
        Predicate<Candidate> allowed = candidate -> limits.isCoherent(candidate)
                || (candidate.slice().equals(given.slice()) && candidate.time().versus() == null);
        Route route = reconcile(candidates, request, given, allowed).orElseGet(() -> {
            String refusal = limits.refusal(given.over(candidates.get(0)))
                    .orElse("No control gives what the question asks for.");
            return decider.decide(List.of(flagged), refusal, candidate -> true).orElseThrow();
        });
        return route.bindings().isEmpty()
                ? route
                : notingUncovered(route, request, metric, request.leftOver(!plainSlice, read.isEmpty()));
    }

    private Route notingUncovered(Route route, Request request, String metric, List<String> leftOver) {
        List<String> uncovered = new ArrayList<>(leftOver);
        uncovered.removeIf(words -> words.matches("[\\p{L} ]+")
                && Words.ofName(metric).stems().containsAll(Words.of(words).stems()));
        uncovered.addAll(request.unmetBy(registry.metric(metric)));
        request.parse().tagged(Tag.METRIC).stream()
                .filter(term -> term.used() && !term.names().contains(metric))
                .forEach(term -> uncovered.add(term.typed()));
        return uncovered.isEmpty()
                ? route
                : route.noting(
                        "The figure is that of the metric given, and does not cover these words of the question: "
                                + Quote.all(uncovered, ", ") + ".");
    }

    private Optional<Route> reconcile(
            List<Candidate> candidates, Request request, CheckedFlags given, Predicate<Candidate> allowed) {
        List<String> unfiltered = request.unfiltered();
        List<Candidate> agreeing = candidates.stream()
                .filter(candidate -> given.conflicts(candidate, unfiltered).isEmpty())
                .map(given::over)
                .toList();
        if (!agreeing.isEmpty() || candidates.isEmpty()) {
            // A flag may settle which of two dimensions a value belongs to.
            List<Candidate> settled = agreeing.stream()
                    .filter(candidate ->
                            candidate.slice().where().equals(given.slice().where()))
                    .toList();
            return decider.decide(settled.isEmpty() ? agreeing : settled, "", allowed);
        }
        List<Candidate> both = Stream.concat(
                        candidates.stream().map(given::over),
                        candidates.stream().map(candidate -> given.under(candidate, unfiltered)))
                .toList();
        String parts = String.join(" and the ", given.conflicts(candidates.get(0), unfiltered));
        return decider.decide(both, "The flags and the question disagree about the " + parts + ".", allowed);
    }

    private List<Candidate> fresh(Request request, CheckedFlags given) {
        return request.metrics().isEmpty()
                ? List.of()
                : candidates(
                        Choices.combinations(request.metrics()),
                        request.slices(),
                        metrics -> decider.resolver(metrics).of(request.timing(), given.period()));
    }

    private List<Candidate> following(List<Candidate> earlier, Request request) {
        List<Candidate> candidates = new ArrayList<>();
        for (Candidate last : earlier) {
            candidates.addAll(candidates(
                    request.metrics().isEmpty() ? List.of(last.metrics()) : Choices.combinations(request.metrics()),
                    request.slices().stream()
                            .map(named -> FollowUp.slice(
                                    nesting.keptBeside(last.slice(), named), named, request.unfiltered()))
                            .toList(),
                    metrics -> FollowUp.times(last.time(), request.timing(), decider.resolver(metrics))));
        }
        return candidates;
    }

    private static List<Candidate> candidates(
            List<List<String>> metrics, List<Slice> slices, Function<List<String>, List<TimeReading>> times) {
        List<Candidate> candidates = new ArrayList<>();
        for (List<String> names : metrics) {
            for (TimeReading time : times.apply(names)) {
                slices.forEach(slice ->
                        candidates.add(new Candidate(names.stream().distinct().toList(), slice, time)));
            }
        }
        return candidates;
    }

    private boolean fits(Request request, Candidate candidate) {
        return !nesting.contradicts(candidate.slice().where())
                && candidate.metrics().stream()
                        .allMatch(name -> request.unmetBy(registry.metric(name)).isEmpty());
    }

    /** Naming a metric with a window by flag is naming its period. */
    private Candidate withWindow(Candidate candidate) {
        return candidate.time().equals(TimeReading.of(null, null))
                ? candidate.with(
                        TimeReading.of(limits.window(candidate.metrics()).orElse(null), null))
                : candidate;
    }

    private synchronized Lexicon lexicon() {
        if (lexicon == null) {
            lexicon = new Lexicon(registry, vocabulary);
        }
        return lexicon;
    }
}
