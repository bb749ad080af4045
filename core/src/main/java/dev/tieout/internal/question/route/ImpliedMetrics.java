package dev.tieout.internal.question.route;

import dev.tieout.Calculation;
import dev.tieout.internal.calculation.CalculationLimits;
import dev.tieout.internal.question.terms.Choices;
import dev.tieout.internal.question.terms.Rule;
import dev.tieout.internal.question.terms.Tag;
import dev.tieout.internal.question.terms.Term;
import dev.tieout.registry.Metric;
import dev.tieout.registry.Registry;
import dev.tieout.registry.Statement;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The metrics that a question is about where it names neither a metric nor an account. */
record ImpliedMetrics(Registry registry, MetricRows rows) {
    static final Rule HOW_IT_DID = Rule.of(
            "how (did|has|have|is|are) (we|FILTER|company|business|group) (do|done|doing|perform|performed|performing)");

    List<Candidate> of(List<Candidate> readings, Request request) {
        return Stream.concat(
                        planned(readings, request).stream(),
                        readings.stream()
                                .flatMap(reading ->
                                        Stream.concat(largestParties(reading), onlyBalance(reading, request))))
                .toList();
    }

    /** "Was Marketing over budget?" and "how did Marketing do?" are about the metrics with a plan and rows under it. */
    List<Candidate> planned(List<Candidate> readings, Request request) {
        return readings.stream()
                .filter(reading ->
                        namesAPlan(reading, request) || request.parse().has(HOW_IT_DID))
                .flatMap(reading -> Stream.concat(withPlans(reading), asRevenue(reading, request)))
                .toList();
    }

    /** "The General Fund balance" is that of the one balance which has funds. A customer's is not its ARR. */
    private Stream<Candidate> onlyBalance(Candidate reading, Request request) {
        if (reading.slice().where().isEmpty()
                || request.conditions().stream()
                        .noneMatch(condition -> condition.typed().equalsIgnoreCase("balance"))) {
            return Stream.empty();
        }
        List<Candidate> held = registry.metrics().stream()
                .filter(metric -> metric.formula() == null
                        && MetricKinds.isBalance(metric)
                        && metric.currency().isPresent()
                        && !MetricKinds.allNames(metric).matches(".*\\b(arr|mrr|recurring)\\b.*"))
                .map(metric -> reading.of(List.of(metric.name())))
                .filter(rows::hasRows)
                .toList();
        return held.size() == 1 ? held.stream() : Stream.empty();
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
}
