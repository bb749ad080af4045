package dev.tieout.internal.question.route;

import dev.tieout.internal.question.terms.Parse;
import dev.tieout.internal.question.terms.Rule;
import dev.tieout.internal.question.terms.Tokenizer;
import dev.tieout.internal.question.time.TimeReading;
import dev.tieout.registry.Dimension;
import dev.tieout.registry.Metric;
import dev.tieout.registry.Period;
import dev.tieout.registry.Registry;
import java.time.YearMonth;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Answers "help" with questions that this registry and its data can answer. */
record Examples(Registry registry, Vocabulary vocabulary, Decider decider) {
    private static final int MOST_METRICS_TRIED = 12;
    private static final DateTimeFormatter MONTH = DateTimeFormatter.ofPattern("MMMM yyyy", Locale.ENGLISH);
    private static final Rule HELP = Rule.of(
            "^ (hi|hello|hey|please|so|,)* (help me? | (i need|can you) help me? | hi | hello"
                    + " | what (else|(kinds|kind|sort|sorts|type) of (questions|things)|questions)? (can|could|should) (i|we) ask (you|about|for)*"
                    + " | what (can|do) you (do|answer|know|tell me) about? | how (do i|does this) (use this|use you|start|work)"
                    + " | (what|which) (metrics|figures|questions) (are there|are available|do (you|we) (have|know)|can you answer)"
                    + " | ((show|give) me?|list)? (some|the|an)? (examples|example (question|questions)?|metrics)) please? $");
    private static final Rule WHY = Rule.of("^ (and|but)? (why|how come) ((is|was) that)? $");
    private static final Rule THANKS =
            Rule.of("^ (ok|okay|great|perfect|many|,)* (thanks | thank you | cheers) (a lot | (very|so) much)? $");

    static boolean areAskedFor(String text) {
        return new Parse(Tokenizer.terms(text)).has(HELP);
    }

    static boolean isBareWhy(String text) {
        return new Parse(Tokenizer.terms(text)).has(WHY);
    }

    static boolean isThanks(String text) {
        return new Parse(Tokenizer.terms(text)).has(THANKS);
    }

    /** @param router each example is put to it, and kept only if it binds */
    Route offer(Function<String, Route> router, Route.Context context) {
        List<Route.Option> options = new ArrayList<>();
        List<Candidate> offered = new ArrayList<>();
        for (String question : questions().distinct().toList()) {
            Route route = router.apply(question);
            if (route.bindings().size() == 1) {
                options.add(new Route.Option(question, route.bindings()));
                offered.addAll(route.readingsOrBound());
            }
        }
        List<String> names = registry.metrics().stream().map(Examples::name).toList();
        String more = names.size() > MOST_METRICS_TRIED ? " and " + (names.size() - MOST_METRICS_TRIED) + " more" : "";
        String reason = names.isEmpty()
                ? "The registry has no metrics yet. Add one, or give a model to write the SQL."
                : "Ask for a metric and a period. The metrics are "
                        + String.join(", ", names.subList(0, Math.min(names.size(), MOST_METRICS_TRIED))) + more + "."
                        + (options.isEmpty() ? "" : " Type a question such as these, or its number.");
        return Route.offering(reason, options, new Route.Context(context.asked, offered, true));
    }

    private Stream<String> questions() {
        Stream<String> ofAFlow = first(metric -> !MetricKinds.isBalance(metric)).stream()
                .flatMap(metric -> month(metric).stream().flatMap(month -> ofAFlow(metric, month)));
        Stream<String> others = Stream.of(
                        example(metric -> !registry.plans(metric).isEmpty(), "How did %1$s do against %3$s in %2$s?"),
                        example(metric -> metric.formula() != null, "What was %1$s in %2$s?"),
                        example(MetricKinds::isBalance, "What was %1$s at the end of %2$s?"),
                        example(MetricKinds::isBalance, "How much did %1$s change in %2$s?"))
                .flatMap(Optional::stream);
        Stream<String> statements = registry.statements().stream()
                .limit(1)
                .flatMap(statement -> month(registry.metric(statement.lines().get(0))).stream()
                        .map(month -> "Show the " + statement.name().replace('_', ' ') + " for " + month));
        Stream<String> undated = registry.metrics().stream()
                .limit(1)
                .filter(metric -> !vocabulary.takesPeriod(metric))
                .map(metric -> "What was " + name(metric)
                        + (metric.window() == null
                                ? ""
                                : " from " + metric.window().start() + " to "
                                        + metric.window().lastDay())
                        + "?");
        return Stream.of(ofAFlow, others, statements, undated).flatMap(Function.identity());
    }

    private Stream<String> ofAFlow(Metric metric, String month) {
        String name = name(metric);
        Stream<String> sliced = vocabulary.dimensionsOf(metric).stream()
                .map(Dimension::name)
                .limit(1)
                .map(dimension -> "Show " + name + " by " + dimension.replace('_', ' ') + " in " + month);
        return Stream.of(
                        Stream.of("What was " + name + " in " + month + "?"),
                        sliced,
                        Stream.of("Compare " + name + " in " + month + " with the previous month"))
                .flatMap(Function.identity());
    }

    private Optional<String> example(Predicate<Metric> wanted, String format) {
        return first(wanted)
                .flatMap(metric -> month(metric)
                        .map(month -> String.format(
                                format,
                                name(metric),
                                month,
                                registry.plans(metric).keySet().stream()
                                        .findFirst()
                                        .orElse(""))));
    }

    private Optional<Metric> first(Predicate<Metric> wanted) {
        return registry.metrics().stream()
                .filter(wanted)
                .filter(metric -> !MetricKinds.isPlan(registry, metric))
                .limit(MOST_METRICS_TRIED)
                .filter(vocabulary::takesPeriod)
                .findFirst();
    }

    /** The latest closed month, in words. */
    private Optional<String> month(Metric metric) {
        Candidate any = new Candidate(List.of(metric.name()), Slice.WHOLE, TimeReading.of(null, null));
        return decider.resolver(any).offers().stream().findFirst().map(this::monthInWords);
    }

    private String monthInWords(Period period) {
        YearMonth month = registry.calendar().monthOf(period.lastDay());
        return registry.calendar().weeks().isEmpty()
                ? MONTH.format(month)
                : "P" + (registry.calendar().intoYear(month) + 1) + " FY"
                        + registry.calendar().fiscalYearOf(period.lastDay());
    }

    private static String name(Metric metric) {
        return metric.name().replace('_', ' ');
    }
}
