package dev.tieout.internal.question.route;

import dev.tieout.registry.Metric;
import dev.tieout.registry.Registry;
import dev.tieout.registry.Statement;
import dev.tieout.text.Words;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What the registry and a metric's names show of its kind. */
final class MetricKinds {
    private static final Pattern COST =
            Pattern.compile("\\b(costs?|expenses?|expenditure|spend|spending|opex|cogs|overheads?)\\b");
    private static final Pattern ALL_COSTS =
            Pattern.compile("opex|overheads?|(total |operating )?(costs?|expenses?|expenditure|spend|spending)");
    private static final Pattern REVENUE = Pattern.compile("(net |total )?(revenues?|sales|turnover)|(total )?income");
    private static final Pattern PROFIT = Pattern.compile(".*profit|(operating|net) income|ebit(da)?|contribution");
    private static final Pattern RATIO = Pattern.compile("\\b(average|per|rate|ratio|median)\\b");

    private MetricKinds() {}

    static Optional<Statement> statement(Registry registry, String name) {
        return registry.statements().stream()
                .filter(statement -> statement.name().equals(name))
                .filter(statement -> registry.metrics().stream()
                        .noneMatch(metric -> metric.name().equals(name)))
                .findFirst();
    }

    /** The metrics with these names, with its lines in the place of a statement. */
    static Stream<Metric> named(Registry registry, List<String> names) {
        return names.stream()
                .flatMap(name -> statement(registry, name).map(Statement::lines).orElse(List.of(name)).stream())
                .map(registry::metric);
    }

    static boolean isBalance(Metric metric) {
        return metric.kind() == Metric.Kind.BALANCE;
    }

    static boolean isPlan(Registry registry, Metric metric) {
        return registry.metrics().stream().anyMatch(other -> other.plans().containsValue(metric.name()));
    }

    /** Money spent in a period, as its own control gives it. */
    static boolean isCost(Registry registry, Metric metric) {
        return metric.formula() == null
                && !isBalance(metric)
                && metric.currency().isPresent()
                && !isRatio(registry, metric)
                && (COST.matcher(allNames(metric)).find()
                        || (registry.better(metric) == Metric.Better.LOWER
                                && !metric.plans().isEmpty()))
                && !isPlan(registry, metric);
    }

    static boolean isRevenue(Metric metric) {
        return names(metric).anyMatch(REVENUE.asMatchPredicate());
    }

    static boolean isProfit(Registry registry, Metric metric) {
        return !isRatio(registry, metric)
                && !isPlan(registry, metric)
                && names(metric).anyMatch(PROFIT.asMatchPredicate());
    }

    /** Equity and cash burn count the accounts of revenue and costs too, but are not what such an account's name asks for. */
    static boolean spansAccounts(Metric metric) {
        return allNames(metric).matches(".*\\b(equity|net assets|retained|reserves|fund balance|burn|cash flow)\\b.*");
    }

    static boolean isOverhead(Metric metric) {
        return allNames(metric).matches(".*\\b(opex|operating|overheads?)\\b.*");
    }

    /** Whether it goes by a name such as "expenses", and not only by that of one kind of cost. */
    static boolean isGeneralCost(Metric metric) {
        return names(metric).anyMatch(ALL_COSTS.asMatchPredicate());
    }

    /** A ratio's parts are no shares of it. */
    static boolean isRatio(Registry registry, Metric metric) {
        return "percent".equals(metric.unit())
                || RATIO.matcher(allNames(metric)).find()
                || registry.withInputs(metric).stream()
                        .anyMatch(input -> String.valueOf(input.formula()).matches(".* / [^\\d].*"));
    }

    /** Its name and aliases as one text, in lower case. */
    static String allNames(Metric metric) {
        return names(metric).collect(Collectors.joining(" "));
    }

    private static Stream<String> names(Metric metric) {
        return Lexicon.names(metric.name(), metric.aliases())
                .map(name -> String.join(" ", Words.ofName(name).written()));
    }
}
