package dev.tieout.internal.question.route;

import dev.tieout.Calculation;
import dev.tieout.internal.calculation.CalculationLimits;
import dev.tieout.internal.question.terms.Choices;
import dev.tieout.internal.question.terms.Rule;
import dev.tieout.internal.question.terms.Tag;
import dev.tieout.internal.question.terms.Term;
import dev.tieout.registry.Dimension;
import dev.tieout.registry.Metric;
import dev.tieout.registry.Registry;
import dev.tieout.registry.Statement;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Uses the data to tell which metric an account belongs to, and which of two nodes with one name is meant. Rent is no
 * revenue, so "revenue for rent" is no zero, and "spend on hosting" is the cost that has rows under Hosting.
 */
record MetricChooser(Registry registry, Vocabulary vocabulary, MetricRows rows) {
    private static final Rule AS_ONE = Rule.of("combined|together|sum|altogether");
    private static final Rule HOW_IT_DID = Rule.of(
            "how (did|has|have|is|are) (we|FILTER|company|business|group) (do|done|doing|perform|performed|performing)");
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
            return Stream.concat(
                            planned(readings, request).stream(),
                            readings.stream().flatMap(this::largestParties))
                    .toList();
        }
        if (inherited && !accounts && isAboutAnotherPlan(named, request)) {
            List<Candidate> planned = planned(
                    readings.stream().map(reading -> reading.of(List.of())).toList(), request);
            if (!planned.isEmpty()) {
                return planned;
            }
        }
        if (!accounts && named.stream().allMatch(this::isShareOfNothing)) {
            return named.stream()
                    .flatMap(reading -> others(reading, request, false))
                    .filter(reading -> MetricKinds.named(registry, reading.metrics())
                                    .allMatch(metric -> MetricKinds.isCost(registry, metric))
                            && rows.hasRows(reading))
                    .toList();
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

    /** A department that earns nothing has no share of the revenue. "R&D as a percentage of revenue" is about its costs. */
    private boolean isShareOfNothing(Candidate reading) {
        return !reading.calculation().shareOf().isEmpty()
                && reading.calculation().percentOf() == null
                && MetricKinds.named(registry, reading.metrics()).allMatch(MetricKinds::isRevenue)
                && !rows.hasRows(reading);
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

    /** "Was Marketing over budget?" and "how did Marketing do?" are about the metrics with a plan and rows under it. */
    private List<Candidate> planned(List<Candidate> readings, Request request) {
        return readings.stream()
                .filter(reading ->
                        namesAPlan(reading, request) || request.parse().has(HOW_IT_DID))
                .flatMap(reading -> Stream.concat(withPlans(reading), asRevenue(reading, request)))
                .toList();
    }

    /** Customers are large by their revenue, and suppliers by their costs. */
    private Stream<Candidate> largestParties(Candidate reading) {
        Slice slice = reading.slice();
        if (slice.ranking() == null
                || slice.by().size() != 1
                || !slice.calculation().equals(Calculation.NONE)) {
            return Stream.empty();
        }
        String party = slice.by().get(0).replaceFirst("_name$", "");
        return registry.metrics().stream()
                .filter(metric -> MetricKinds.isRevenue(metric)
                        ? party.matches("customer|client")
                        : party.matches("vendor|supplier")
                                && MetricKinds.isCost(registry, metric)
                                && !MetricKinds.spansAccounts(metric))
                .filter(metric -> rows.isSpreadOver(metric, slice.by()))
                .map(metric -> reading.of(List.of(metric.name())))
                .filter(rows::hasRows);
    }

    /** A bare "variance" names none. */
    private static boolean namesAPlan(Candidate reading, Request request) {
        Calculation.Plan plan = reading.calculation().plan();
        return plan != null
                && (plan.against() != null || !request.parse().tagged(Tag.PLAN).isEmpty());
    }

    /** With both revenue and costs it is the statement, where there is only one. With only costs it is each of them. */
    private Stream<Candidate> withPlans(Candidate reading) {
        List<Metric> held = registry.metrics().stream()
                .filter(metric -> metric.formula() == null
                        && !metric.plans().isEmpty()
                        && metric.currency().isPresent())
                .limit(Choices.MOST)
                .filter(metric -> rows.hasRows(metric, reading.slice().where())
                        && rows.isSpreadOver(metric, reading.slice().grouped()))
                .toList();
        boolean isRanked = reading.slice().ranking() != null;
        boolean areCosts = held.stream().allMatch(metric -> MetricKinds.isCost(registry, metric));
        if (areCosts && !held.isEmpty() && !isRanked) {
            return Stream.of(reading.of(held.stream().map(Metric::name).toList()));
        }
        List<Statement> planned = registry.statements().stream()
                .filter(statement -> statement.lines().stream()
                        .anyMatch(line -> !registry.plans(registry.metric(line)).isEmpty()))
                .toList();
        if (held.size() > 1
                && planned.size() == 1
                && !isRanked
                && reading.slice().grouped().isEmpty()
                && !CalculationLimits.isRemainder(reading.calculation(), null)) {
            return Stream.of(reading.of(List.of(planned.get(0).name())));
        }
        return held.stream().map(metric -> reading.of(List.of(metric.name())));
    }

    /** "Sales vs budget" may be about the revenue, though a department has that name. "Was Sales over budget?" is not. */
    private Stream<Candidate> asRevenue(Candidate reading, Request request) {
        List<Term> terms = request.parse().terms();
        return IntStream.range(0, terms.size())
                .filter(index -> terms.get(index).is(Tag.FILTER)
                        && terms.get(index)
                                .typed()
                                .matches(index == 0 || !namesAPlan(reading, request) ? "(?i)sales" : "sales"))
                .mapToObj(index -> terms.get(index).filter().options().get(0).dimension())
                .map(name -> reading.with(reading.slice()
                        .withWhere(rows.kept(
                                reading.slice(), other -> !other.name().equals(name)))))
                .flatMap(rest -> registry.metrics().stream()
                        .filter(MetricKinds::isRevenue)
                        .map(metric -> rest.of(List.of(metric.name()))));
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
