package dev.tieout.internal.question.route;

import dev.tieout.internal.calculation.CalculationLimits;
import dev.tieout.internal.question.terms.Filter;
import dev.tieout.internal.question.terms.Match;
import dev.tieout.internal.question.terms.Names;
import dev.tieout.internal.question.terms.Parse;
import dev.tieout.internal.question.terms.Rule;
import dev.tieout.internal.question.terms.Tag;
import dev.tieout.internal.question.terms.Term;
import dev.tieout.registry.Metric;
import dev.tieout.registry.Registry;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads one metric less another, and holds a metric less a value to the rows that it has. */
record DifferenceReader(Registry registry, Vocabulary vocabulary, Parse parse) {
    /** In "revenue less cost of sales and opex", both may be subtracted. */
    private static final String SECOND = " total? (second: METRIC) (?! (,|and|plus)+ total? (METRIC|VALUE))";

    private static final Rule LESS = Rule.of("(first: METRIC) (less|minus|net of)" + SECOND);
    private static final Rule BETWEEN = Rule.of("(difference|gap) between total? (first: METRIC) and" + SECOND);
    /** In "UK revenue less total opex", the filter is the first metric's alone. */
    private static final Rule OF_THE_WHOLE = Rule.of("total METRIC");

    /** Folds each difference into its formula. Returns the metric to subtract, where one difference has no formula. */
    @Nullable
    String read() {
        if (parse.has(OF_THE_WHOLE) && !parse.tagged(Tag.VALUE).isEmpty()) {
            return null;
        }
        parse.replace(LESS, this::formula);
        parse.replace(BETWEEN, this::formula);
        List<Match> found = Stream.of(LESS, BETWEEN)
                .flatMap(rule -> parse.find(rule).stream())
                .toList();
        if (found.size() != 1 || parse.tagged(Tag.METRIC).size() != 2) {
            return null;
        }
        Match match = found.get(0);
        Optional<Metric> first = amount(match.term("first"));
        Optional<Metric> second = amount(match.term("second"));
        if (first.isEmpty()
                || second.isEmpty()
                || first.equals(second)
                || !CalculationLimits.canSubtract(first.get(), second.get())) {
            return null;
        }
        parse.set(
                match,
                List.of(match.as(Tag.METRIC, new Names(List.of(first.get().name())))));
        return second.get().name();
    }

    /** In "gross profit less opex for Marketing", the filter is the second metric's alone. */
    private @Nullable Term formula(Match match) {
        Optional<Metric> first = amount(match.term("first"));
        Optional<Metric> second = amount(match.term("second"));
        if (first.isEmpty()
                || second.isEmpty()
                || !parse.tagged(Tag.VALUE).stream()
                        .allMatch(value -> holds(first.get(), value.filter()) && holds(second.get(), value.filter()))) {
            return null;
        }
        String written = first.get().name() + " - " + second.get().name();
        return registry.metrics().stream()
                .filter(metric -> written.equals(String.valueOf(metric.formula())))
                .findFirst()
                .map(metric -> match.as(Tag.METRIC, new Names(List.of(metric.name()))))
                .orElse(null);
    }

    private Optional<Metric> amount(Term term) {
        return Optional.of(term.names())
                .filter(names -> names.size() == 1
                        && MetricKinds.statement(registry, names.get(0)).isEmpty())
                .map(names -> registry.metric(names.get(0)))
                .filter(metric -> !MetricKinds.isRatio(registry, metric) && !MetricKinds.isPlan(registry, metric));
    }

    /** "Opex less rent" leaves rows out. "Revenue less rent" would leave none out, and means a subtraction. */
    List<MetricCondition> conditions() {
        return parse.tagged(Tag.EXCLUDED).stream()
                .filter(term -> term.typed().matches("(?i)(less|minus) .*"))
                .map(term -> new MetricCondition(term.typed(), metric -> holds(metric, term.filter())))
                .toList();
    }

    /** Whether each of the metric's controls has rows under each of the values. */
    private boolean holds(Metric metric, Filter filter) {
        return filter.options().stream()
                .anyMatch(option -> Nodes.branches(
                                option.values(), NestedDimensions.dimension(registry, option.dimension()), vocabulary)
                        .allMatch(branch ->
                                eachControlReaches(metric, Map.of(option.dimension(), branch), registry, vocabulary)));
    }

    static boolean eachControlReaches(
            Metric metric, Map<String, List<String>> where, Registry registry, Vocabulary vocabulary) {
        return registry.withInputs(metric).stream()
                .filter(input -> input.formula() == null)
                .allMatch(input -> vocabulary.reaches(input, where));
    }
}
