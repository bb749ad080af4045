package dev.tieout.internal.question.route;

import dev.tieout.Calculation;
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
    private final CalculationResolver calculations;
    private final MetricChooser chooser;
    private final RequestReader reader;
    private final CandidateBuilder builder;

    /** @param today asked only where a question needs it, since it may take a look at every dated table */
    public Router(Registry registry, Vocabulary vocabulary, Supplier<Today> today) {
        this.registry = registry;
        this.vocabulary = vocabulary;
        this.today = today;
        this.calendar = new CalendarView(registry.calendar(), today);
        this.limits = new MetricLimits(registry, vocabulary, calendar);
        this.calculations = new CalculationResolver(registry, vocabulary, calendar);
        this.chooser = new MetricChooser(registry, vocabulary, new MetricRows(registry, vocabulary));
        this.reader = new RequestReader(registry, vocabulary, calendar);
        this.decider = new Decider(limits, calculations);
        this.nesting = new NestedDimensions(registry, vocabulary);
        this.builder = new CandidateBuilder(registry, limits, decider, nesting, calculations, chooser);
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
        Route.Context context = previous == null ? Route.Context.NONE : previous.context();
        if (given.metric() == null && Examples.areAskedFor(text)) {
            return new Examples(registry, vocabulary, decider)
                    .offer(example -> route(example, Flags.NONE, null), context);
        }
        if (given.metric() == null && Examples.isBareWhy(text)) {
            return Route.asking("Ask for one metric and one period first, and then ask why.", context);
        }
        if (given.metric() == null && Examples.isThanks(text)) {
            return Route.asking("You are welcome. Ask another question, or type help for examples.", context);
        }
        boolean nothingToRead = text.isBlank()
                || (registry.metrics().isEmpty() && vocabulary.span(null).isEmpty());
        String metric = given.metric();
        Request request = nothingToRead
                ? Request.empty()
                : reader.read(text, metric == null ? lastMetrics(previous) : List.of(metric));
        Route route = metric == null ? fromWords(text, request, given, previous) : fromFlags(metric, request, given);
        boolean countedFromToday = request.timing().phrases().anyMatch(PeriodPhrase::fromToday)
                && !(route.periods().isEmpty() && route.readings().isEmpty());
        return countedFromToday && today.get().fromData()
                ? route.noting(today.get().note())
                : route;
    }

    private static List<String> lastMetrics(@Nullable Route previous) {
        return previous == null
                ? List.of()
                : previous.context().asked.stream()
                        .flatMap(last -> last.metrics().stream())
                        .distinct()
                        .toList();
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
            candidates = !earlier.isEmpty() && FollowUp.is(request)
                    ? builder.next(earlier, request, given)
                    : builder.fresh(request, given);
        }
        List<Candidate> read = candidates;
        candidates = read.stream()
                .filter(candidate -> builder.fits(request, candidate))
                .flatMap(calculations::resolve)
                .toList();
        Optional<Route> route = reconcile(candidates, request, given, limits::isCoherent);
        if (route.isEmpty() && !given.slice().equals(Slice.WHOLE)) {
            throw new BadInputException(candidates.stream()
                    .flatMap(candidate -> limits.refusal(given.over(candidate)).stream())
                    .findFirst()
                    .orElse("A breakdown or a filter needs a metric, and the question binds none. Name the metric."));
        }
        if (previous != null
                && previous.context().interrupted
                && !previous.context().asked.isEmpty()
                && FollowUp.is(request)) {
            route = route.map(own ->
                    own.bindings().isEmpty() || builder.fresh(request, given).equals(read)
                            ? own
                            : Route.asking(
                                    "The last question was not answered, so this can only follow the one before it.",
                                    own.readingsOrBound(),
                                    own.readingsOrBound(),
                                    registry));
        }
        return route.orElseGet(() -> unbound(text, request, given, previous, read));
    }

    /** @param read the readings that no control serves */
    private Route unbound(
            String text, Request request, CheckedFlags given, @Nullable Route previous, List<Candidate> read) {
        List<String> last = lastMetrics(previous);
        Optional<Typos.Slip> slip = request.isUnderstood()
                ? Optional.empty()
                : Typos.find(
                        text,
                        request,
                        reader.everyValue(),
                        mended -> reader.read(mended, last).isUnderstood());
        String reason = builder.refusal(request, read);
        Request meant = slip.map(found -> reader.read(found.mended(), last)).orElse(request);
        // A model sees one question at a time, so it could only guess at the rest of this one.
        if (previous != null
                && (FollowUp.isFragment(request) || (slip.isPresent() && !last.isEmpty() && FollowUp.is(meant)))) {
            return slip.map(found -> offering(found, meant, given, previous))
                    .orElseGet(() -> Route.asking(
                            ((read.isEmpty() ? "" : reason)
                                            + " No control fits this together with the last question. Ask it in full.")
                                    .strip(),
                            previous.context().afterARefusal()));
        }
        Route route = new Unbound(vocabulary, limits, calendar).route(request, given.period());
        if (route.label() == null && !text.isBlank()) {
            route = route.because(UnreadWords.of(request, registry, reader.everyValue(), reason));
        }
        return slip.isEmpty()
                ? route
                : route.noting(slip.get().note()).keeping((previous == null ? route : previous).context());
    }

    /** Offers the follow-up as it was probably meant. The last question stands until that is taken. */
    private Route offering(Typos.Slip slip, Request meant, CheckedFlags given, Route previous) {
        List<Candidate> offered =
                fromWords(slip.mended(), meant, given, previous).readingsOrBound();
        return Route.asking(slip.note(), previous.context().asked, offered, registry);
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
                && (request.isUnderstood()
                        || request.slices().get(0).calculation().equals(Calculation.NONE))
                && request.slices().stream().map(Slice::where).noneMatch(nesting::contradicts);
        List<TimeReading> read = request.certainty() == Certainty.UNSURE
                ? List.of()
                : decider.resolver(flagged).of(request.timing(), given.period());
        List<TimeReading> times = read.isEmpty() ? List.of(flagged.time()) : read;
        List<Candidate> untimed = CandidateBuilder.untimed(
                metrics.isEmpty() ? List.of(own) : metrics, plainSlice ? request.slices() : List.of(Slice.WHOLE));
        List<Candidate> chosen = chooser.choose(untimed, request, false);
        List<Candidate> resolved = builder.timed(chosen.isEmpty() ? untimed : chosen, any -> times, given).stream()
                .map(this::withWindow)
                .flatMap(calculations::resolve)
                .toList();
        boolean unserved = resolved.isEmpty();
        List<Candidate> candidates = unserved ? List.of(flagged) : resolved;
        Predicate<Candidate> allowed = candidate -> limits.isCoherent(candidate)
                || (candidate.slice().equals(given.slice()) && candidate.time().versus() == null);
        Route route = reconcile(candidates, request, given, allowed)
                .filter(any -> !unserved)
                .orElseGet(() -> {
                    String refusal = limits.refusal(given.over(candidates.get(0)))
                            .orElse("No control gives what the question asks for.");
                    return decider.decide(List.of(flagged), refusal, candidate -> true)
                            .orElseThrow();
                });
        return route.bindings().isEmpty()
                ? route
                : notingUncovered(route, request, metric, request.leftOver(!plainSlice, read.isEmpty()));
    }

    private Route notingUncovered(Route route, Request request, String metric, List<String> leftOver) {
        List<String> uncovered = new ArrayList<>(leftOver);
        uncovered.removeIf(words -> words.matches("[\\p{L} ]+")
                && Words.ofName(metric).stems().containsAll(Words.of(words).stems()));
        uncovered.addAll(builder.unmet(request, List.of(metric)));
        request.parse().tagged(Tag.METRIC).stream()
                .filter(term -> term.used() && !term.names().contains(metric))
                .filter(term -> MetricKinds.named(registry, term.names())
                        .noneMatch(own -> own.plans().containsValue(metric)))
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
                .flatMap(calculations::resolve)
                .toList();
        if (!agreeing.isEmpty() || candidates.isEmpty()) {
            // A flag may settle which of two dimensions a value belongs to.
            List<Candidate> settled = agreeing.stream()
                    .filter(candidate -> !given.slice().where().isEmpty()
                            && candidate.slice().where().equals(given.slice().where()))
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

    /** Naming a metric with a window by flag is naming its period. */
    private Candidate withWindow(Candidate candidate) {
        return candidate.time().equals(TimeReading.of(null, null))
                ? candidate.with(
                        TimeReading.of(limits.window(candidate.metrics()).orElse(null), null))
                : candidate;
    }
}
