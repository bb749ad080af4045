package dev.tieout.internal.question.route;

import dev.tieout.Calculation;
import dev.tieout.internal.question.terms.Choices;
import dev.tieout.internal.question.terms.Rule;
import dev.tieout.internal.question.terms.Tag;
import dev.tieout.registry.Dimension;
import dev.tieout.registry.Metric;
import dev.tieout.registry.Registry;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Uses the data to tell which metric an account belongs to, and which of two nodes with one name is meant. Rent is no
 * revenue, so "revenue for rent" is no zero, and "spend on hosting" is the cost that has rows under Hosting.
 */
record MetricChooser(Registry registry, Vocabulary vocabulary, MetricRows rows) {
    private static final Rule AS_ONE = Rule.of("combined|together|sum|altogether");
    private static final Rule AS_A_COST = Rule.of(
            "FILTER PERIOD? ((as a?|in) (percent|share|proportion)|percent) of | (went|go|goes) (to|on) FILTER");
    private static final Rule FILTER_OF_THE_FIRST = Rule.of("FILTER ANY* METRIC");

    /**
     * @param readings with no metrics where the question names none
     * @param inherited whether the metrics are the last question's
     */
    List<Candidate> choose(List<Candidate> readings, Request request, boolean inherited) {
        Request.Spending spending = request.spending();
        boolean accounts = readings.stream()
                .anyMatch(
                        reading -> !rows.kept(reading.slice(), Nodes::isAccount).isEmpty());
        boolean shared = request.slices().size() > 1
                && readings.stream()
                        .flatMap(reading -> reading.slice().narrowed().stream())
                        .map(rows::dimension)
                        .anyMatch(Nodes::hasNodes);
        List<Candidate> named = readings.stream()
                .filter(reading -> !reading.metrics().isEmpty())
                .toList();
        if (named.isEmpty() && !accounts) {
            return new ImpliedMetrics(registry, rows).of(readings, request);
        }
        if (inherited && !accounts && isAboutAnotherPlan(named, request)) {
            List<Candidate> planned = new ImpliedMetrics(registry, rows)
                    .planned(
                            readings.stream()
                                    .map(reading -> reading.of(List.of()))
                                    .toList(),
                            request);
            if (!planned.isEmpty()) {
                return planned;
            }
        }
        if (!accounts && request.parse().has(AS_A_COST) && named.stream().allMatch(this::isShareOfNothing)) {
            return named.stream().flatMap(reading -> asACost(reading, request)).toList();
        }
        List<Candidate> costs = spending == Request.Spending.ALIAS ? everyCost(named, request) : List.of();
        if (costs.stream().map(Candidate::metrics).distinct().count() > 1) {
            return costs;
        }
        if (!accounts && !shared && spending != Request.Spending.ANY_COST) {
            // In "Marketing spend vs revenue" the filter is the first metric's alone, and no revenue of zero is meant.
            // Nor is the cash that a department used zero, where no cash is posted to it.
            return (request.metrics().size() > 1 && request.parse().has(FILTER_OF_THE_FIRST))
                            || request.slices().get(0).calculation().balance() == Calculation.Balance.CHANGE
                    ? named.stream().filter(rows::hasRows).toList()
                    : named;
        }
        Predicate<Dimension> tested = accounts || shared ? Nodes::hasNodes : dimension -> true;
        List<Candidate> held =
                named.stream().filter(reading -> rows.hasRows(reading, tested)).toList();
        if (!accounts && spending == Request.Spending.ANY_COST) {
            boolean general = held.stream()
                    .flatMap(reading -> MetricKinds.named(registry, reading.metrics()))
                    .anyMatch(MetricKinds::isGeneralCost);
            return general ? held : List.of();
        }
        if (held.isEmpty() && accounts) {
            held = readings.stream()
                    .filter(reading -> reading.metrics().size() <= 1)
                    .flatMap(reading -> others(reading, request, inherited))
                    .distinct()
                    .filter(reading -> rows.hasRows(reading, tested))
                    .toList();
        }
        if (held.isEmpty() && accounts) {
            return acrossCosts(readings, request);
        }
        return held.isEmpty()
                ? named
                : new SharedNames(registry, vocabulary, rows)
                        .narrow(held).stream().map(this::withMetricOfTheWhole).toList();
    }

    /** "Spend" may be the registry's word for opex, but what is spent on an account or with a supplier may lie in cost of sales too. */
    private List<Candidate> everyCost(List<Candidate> named, Request request) {
        return new SharedNames(registry, vocabulary, rows)
                .narrow(named.stream()
                        .filter(reading -> reading.metrics().size() == 1
                                && MetricKinds.named(registry, reading.metrics())
                                        .allMatch(MetricKinds::isOverhead))
                        .filter(reading -> !rows.kept(
                                        reading.slice(), one -> Nodes.isAccount(one) || TermKinds.isSupplier(one))
                                .isEmpty())
                        .flatMap(reading -> others(reading, request, false))
                        .filter(rows::hasRows)
                        .toList());
    }

    /** A department that earns nothing has no share of the revenue. "R&D as a percentage of revenue" is about its costs. */
    private boolean isShareOfNothing(Candidate reading) {
        return !reading.calculation().shareOf().isEmpty()
                && reading.calculation().percentOf() == null
                && MetricKinds.named(registry, reading.metrics()).allMatch(MetricKinds::isRevenue)
                && !rows.hasRows(reading);
    }

    private Stream<Candidate> asACost(Candidate share, Request request) {
        return others(share, request, false)
                .filter(reading -> MetricKinds.isCost(
                        registry, registry.metric(reading.metrics().get(0))))
                .filter(rows::hasRows);
    }

    /** In "hosting as a percentage of subscriptions", the second account picks a metric of its own. */
    private Candidate withMetricOfTheWhole(Candidate reading) {
        Calculation calculation = reading.calculation();
        Map<String, List<String>> whole = calculation.whole();
        if (whole.isEmpty()
                || calculation.percentOf() != null
                || MetricKinds.named(registry, reading.metrics()).anyMatch(metric -> rows.hasRows(metric, whole))) {
            return reading;
        }
        List<Metric> holders = registry.metrics().stream()
                .filter(metric -> metric.formula() == null && !MetricKinds.isPlan(registry, metric))
                .filter(metric -> metric.currency().isPresent()
                        && !MetricKinds.spansAccounts(metric)
                        && rows.hasRows(metric, whole))
                .toList();
        return holders.size() == 1
                ? reading.with(calculation.withPercentOf(holders.get(0).name()))
                : reading;
    }

    /** After a question on revenue, "was Marketing over budget?" is not about a revenue that Marketing never has. */
    private boolean isAboutAnotherPlan(List<Candidate> earlier, Request request) {
        return !request.parse().tagged(Tag.PLAN).isEmpty()
                && !request.parse().tagged(Tag.FILTER).isEmpty()
                && earlier.stream()
                        .flatMap(last -> request.slices().stream().map(last::with))
                        .noneMatch(rows::hasRows);
    }

    /** "Spend on hosting and rent" is given for each of the costs that these accounts are posted to. */
    private List<Candidate> acrossCosts(List<Candidate> readings, Request request) {
        if ((request.spending() == Request.Spending.NONE && !request.metrics().isEmpty())
                || request.parse().has(AS_ONE)) {
            return List.of();
        }
        return readings.stream()
                .filter(reading -> reading.metrics().size() <= 1
                        && reading.calculation().shareOf().isEmpty()
                        && reading.slice().ranking() == null)
                .flatMap(reading -> {
                    List<List<String>> holders = rows.separately(reading.slice().where())
                            .map(one -> registry.metrics().stream()
                                    .filter(metric -> MetricKinds.isCost(registry, metric) && rows.hasRows(metric, one))
                                    .map(Metric::name)
                                    .toList())
                            .toList();
                    return holders.stream().allMatch(names -> names.size() == 1)
                            ? Stream.of(reading.of(holders.stream()
                                            .map(names -> names.get(0))
                                            .distinct()
                                            .toList())
                                    .with(reading.calculation().withContrast(null)))
                            : Stream.empty();
                })
                .distinct()
                .toList();
    }

    private Stream<Candidate> others(Candidate reading, Request request, boolean inherited) {
        Request.Spending spending = request.spending();
        boolean earned = spending == Request.Spending.NONE && request.parse().has(Filler.FLOW_VERBS);
        Calculation calculation = reading.calculation();
        // In "salaries as a share of revenue", the metric that is named is only the denominator.
        boolean share =
                !reading.metrics().isEmpty() && !calculation.shareOf().isEmpty() && calculation.percentOf() == null;
        boolean open = reading.metrics().isEmpty() || inherited || spending != Request.Spending.NONE;
        if (!open && !share) {
            return Stream.empty();
        }
        Candidate asked = open
                ? reading
                : reading.with(calculation.withPercentOf(reading.metrics().get(0)));
        return registry.metrics().stream()
                .filter(metric -> metric.formula() == null && !MetricKinds.isPlan(registry, metric))
                .filter(metric -> spending == Request.Spending.NONE || MetricKinds.isCost(registry, metric))
                .filter(metric -> metric.currency().isPresent() && !(earned && MetricKinds.isCost(registry, metric)))
                .limit(Choices.MOST)
                .map(metric -> asked.of(List.of(metric.name())));
    }

    static List<Candidate> preferred(List<Candidate> readings, Predicate<Candidate> better) {
        List<Candidate> kept = readings.stream().filter(better).toList();
        return kept.isEmpty() ? readings : kept;
    }
}
