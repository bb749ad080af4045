package dev.tieout.internal.question.route;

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
    private final CalendarView calendarView;
    private final Limits limits;
    private final Decider decider;
    private final Nesting nesting;
    private @Nullable Lexicon lexicon;

    /** @param today asked only where a question needs it, since it may take a look at every dated table */
    public Router(Registry registry, Vocabulary vocabulary, Supplier<Today> today) {
        this.registry = registry;
        this.vocabulary = vocabulary;
        this.today = today;
        this.calendarView = new CalendarView(registry.calendar(), today);
        this.limits = new Limits(registry, vocabulary);
        this.decider = new Decider(limits, calendarView);
        this.nesting = new Nesting(registry, vocabulary);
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
        Given given = Given.of(flags, registry, vocabulary);
        boolean nothingToRead = text.isBlank()
                || (registry.metrics().isEmpty() && vocabulary.span(null).isEmpty());
        Request request = nothingToRead ? Request.empty() : read(text);
        String metric = given.metric();
        Route route = metric == null ? fromWords(text, request, given, previous) : fromFlags(metric, request, given);
        boolean countedFromToday = request.timing().moments().anyMatch(Moment::fromToday)
                && !(route.periods().isEmpty() && route.readings().isEmpty());
        return countedFromToday && today.get().fromData()
                ? route.noting(today.get().note())
                : route;
    }

    private Request read(String text) {
        return Request.read(text, registry, vocabulary, lexicon(), calendarView);
    }

    private Route fromWords(String text, Request request, Given given, @Nullable Route previous) {
        List<Draft> drafts = List.of();
        Optional<Route> replied =
                previous == null ? Optional.empty() : Reply.route(text, request, previous.context(), decider);
        if (replied.isPresent()) {
            return replied.get();
        }
        if (request.isUnderstood()) {
            List<Draft> earlier = previous == null ? List.of() : previous.context().asked;
            drafts = !earlier.isEmpty() && FollowUp.is(request) ? following(earlier, request) : fresh(request, given);
        }
        drafts = drafts.stream().filter(draft -> fits(request, draft)).toList();
        Optional<Route> route = reconcile(drafts, request, given, Limits::isCoherent);
        if (route.isEmpty() && !given.slice().equals(Slice.WHOLE)) {
            throw new BadInputException(drafts.stream()
                    .flatMap(draft -> limits.refusal(given.over(draft)).stream())
                    .findFirst()
                    .orElse("A breakdown or a filter needs a metric, and the question binds none. Name the metric."));
        }
        return route.orElseGet(() -> unbound(text, request, given, previous));
    }

    private Route unbound(String text, Request request, Given given, @Nullable Route previous) {
        Optional<String> typo = request.isUnderstood()
                ? Optional.empty()
                : Typos.note(text, request, lexicon(), mended -> read(mended).isUnderstood());
        // A model sees one question at a time, so it could only guess at the rest of this one.
        if (previous != null && FollowUp.isFragment(request)) {
            return Route.asking(
                    typo.orElse("No control fits this together with the last question. Ask it in full."),
                    previous.context());
        }
        Route route = new Unbound(vocabulary, limits, calendarView).route(request, given.period());
        return typo.map(route::noting).orElse(route);
    }

    /** The flags bind whatever the words say, so only what the words say plainly is held against them or added. */
    private Route fromFlags(String metric, Request request, Given given) {
        List<String> own = List.of(metric);
        Draft flagged = new Draft(own, given.slice(), Frame.of(given.period(), null));
        limits.refusal(flagged).ifPresent(refusal -> {
            throw new BadInputException(refusal);
        });
        boolean namesIt = request.metrics().stream().anyMatch(names -> names.contains(metric));
        List<List<String>> metrics =
                !namesIt && request.plainlyNamesMetric() ? Choices.combinations(request.metrics()) : List.of(own);
        boolean plainSlice = request.plainlyNamesSlice()
                && request.slices().stream().map(Slice::where).noneMatch(nesting::contradicts);
        List<Frame> read = request.certainty() == Certainty.UNSURE
                ? List.of()
                : decider.frames(own).of(request.timing(), given.period());
        List<Frame> frames = read.isEmpty() ? List.of(flagged.frame()) : read;
        List<Draft> drafts = drafts(
                        metrics.isEmpty() ? List.of(own) : metrics,
                        plainSlice ? request.slices() : List.of(Slice.WHOLE),
                        any -> frames)
                .stream()
                .map(this::withWindow)
                .toList();
        Predicate<Draft> allowed = draft -> Limits.isCoherent(draft)
                || (draft.slice().equals(given.slice()) && draft.frame().versus() == null);
        Route route = reconcile(drafts, request, given, allowed).orElseGet(() -> {
            String refusal =
                    limits.refusal(given.over(drafts.get(0))).orElse("No control gives what the question asks for.");
            return decider.decide(List.of(flagged), refusal, draft -> true).orElseThrow();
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
        request.line().tagged("METRIC").stream()
                .filter(term ->
                        term.used() && !term.meaning(Names.class).targets().contains(metric))
                .forEach(term -> uncovered.add(term.typed()));
        return uncovered.isEmpty()
                ? route
                : route.noting(
                        "The figure is that of the metric given, and does not cover these words of the question: "
                                + Quote.all(uncovered, ", ") + ".");
    }

    private Optional<Route> reconcile(List<Draft> drafts, Request request, Given given, Predicate<Draft> allowed) {
        List<String> unfiltered = request.unfiltered();
        List<Draft> agreeing = drafts.stream()
                .filter(draft -> given.conflicts(draft, unfiltered).isEmpty())
                .map(given::over)
                .toList();
        if (!agreeing.isEmpty() || drafts.isEmpty()) {
            // A flag may settle which of two dimensions a value belongs to.
            List<Draft> settled = agreeing.stream()
                    .filter(draft -> draft.slice().where().equals(given.slice().where()))
                    .toList();
            return decider.decide(settled.isEmpty() ? agreeing : settled, "", allowed);
        }
        List<Draft> both = Stream.concat(
                        drafts.stream().map(given::over), drafts.stream().map(draft -> given.under(draft, unfiltered)))
                .toList();
        String parts = String.join(" and the ", given.conflicts(drafts.get(0), unfiltered));
        return decider.decide(both, "The flags and the question disagree about the " + parts + ".", allowed);
    }

    private List<Draft> fresh(Request request, Given given) {
        return request.metrics().isEmpty()
                ? List.of()
                : drafts(
                        Choices.combinations(request.metrics()),
                        request.slices(),
                        metrics -> decider.frames(metrics).of(request.timing(), given.period()));
    }

    private List<Draft> following(List<Draft> earlier, Request request) {
        List<Draft> drafts = new ArrayList<>();
        for (Draft last : earlier) {
            drafts.addAll(drafts(
                    request.metrics().isEmpty() ? List.of(last.metrics()) : Choices.combinations(request.metrics()),
                    request.slices().stream()
                            .map(named -> FollowUp.slice(
                                    nesting.keptBeside(last.slice(), named), named, request.unfiltered()))
                            .toList(),
                    metrics -> FollowUp.frames(last.frame(), request.timing(), decider.frames(metrics))));
        }
        return drafts;
    }

    private static List<Draft> drafts(
            List<List<String>> metrics, List<Slice> slices, Function<List<String>, List<Frame>> frames) {
        List<Draft> drafts = new ArrayList<>();
        for (List<String> names : metrics) {
            for (Frame frame : frames.apply(names)) {
                slices.forEach(
                        slice -> drafts.add(new Draft(names.stream().distinct().toList(), slice, frame)));
            }
        }
        return drafts;
    }

    private boolean fits(Request request, Draft draft) {
        return !nesting.contradicts(draft.slice().where())
                && draft.metrics().stream()
                        .allMatch(name -> request.unmetBy(registry.metric(name)).isEmpty());
    }

    /** Naming a metric with a window by flag is naming its period. */
    private Draft withWindow(Draft draft) {
        return draft.frame().equals(Frame.of(null, null))
                ? draft.with(Frame.of(limits.window(draft.metrics()).orElse(null), null))
                : draft;
    }

    private synchronized Lexicon lexicon() {
        if (lexicon == null) {
            lexicon = new Lexicon(registry, vocabulary);
        }
        return lexicon;
    }
}
