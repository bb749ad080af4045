package dev.tieout.internal.question.route;

import dev.tieout.internal.question.terms.Filter;
import dev.tieout.internal.question.terms.Grouping;
import dev.tieout.internal.question.terms.Rule;
import dev.tieout.internal.question.terms.Tag;
import dev.tieout.internal.question.terms.Term;
import dev.tieout.registry.Dimension;
import dev.tieout.registry.Metric;
import dev.tieout.registry.Registry;
import dev.tieout.text.Words;
import java.time.Month;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** What a {@link Rewording} may ask of a term beyond its tag, by giving a group one of these names. */
final class TermKinds {
    private static final String PART_OF_THE_BUSINESS =
            "(?i).*(entity|company|subsidiary|department|division|site|cent(re|er)|unit|region|country|team|store|plant|office|branch|depot|location).*";

    private static final String ROLE = "(?i)(job_)?(grade|role|title|position)";

    private TermKinds() {}

    /** Any terms will do for a group with another name. */
    static boolean areOfKind(List<Term> terms, String kind, Registry registry) {
        if (kind.equals("same") || kind.equals("twice")) {
            return terms.stream()
                            .filter(term -> term.is(kind.equals("same") ? Tag.PLAN : Tag.METRIC))
                            .map(Term::names)
                            .distinct()
                            .count()
                    == 1;
        }
        if (kind.equals("unlike")) {
            return terms.stream().map(Term::word).distinct().count() == terms.size();
        }
        if (kind.equals("alike")) {
            return terms.stream()
                            .filter(term -> term.is(Tag.PERIOD))
                            .map(term -> term.period().unit())
                            .distinct()
                            .count()
                    == 1;
        }
        if (kind.equals("alongside")) {
            return areOfOneTable(terms.get(0), terms.get(1), registry);
        }
        return kind.equals("counted")
                ? isAsLongAsSaid(terms)
                : terms.stream().allMatch(term -> isOfKind(term, kind, registry));
    }

    /** As in "healthcare clients", where the industry is a column of the clients. */
    private static boolean areOfOneTable(Term value, Term dimension, Registry registry) {
        return Stream.concat(
                                        value.filter().options().stream().map(Filter.Option::dimension),
                                        dimension.names().stream())
                                .map(name -> NestedDimensions.dimension(registry, name)
                                        .column()
                                        .table())
                                .distinct()
                                .count()
                        == 1
                && Words.ofName(NestedDimensions.dimension(
                                        registry, dimension.names().get(0))
                                .column()
                                .table())
                        .stems()
                        .containsAll(Words.ofName(dimension.names().get(0)).stems());
    }

    /** Whether the count is right in words such as "three years 2023 to 2025" or "six months from January to June". */
    private static boolean isAsLongAsSaid(List<Term> terms) {
        String count = terms.get(0).word();
        String first = terms.get(terms.size() - 3).word();
        String last = terms.get(terms.size() - 1).word();
        boolean ofYears = Character.isDigit(first.charAt(0));
        int length = 1
                + (ofYears
                        ? Integer.parseInt(last) - Integer.parseInt(first)
                        : Math.floorMod(month(last) - month(first), 12));
        return ofYears == terms.get(1).word().equals("years")
                && length == (Rule.NUMBERS.contains(count) ? Rule.NUMBERS.indexOf(count) : Integer.parseInt(count));
    }

    private static int month(String word) {
        return Stream.of(Month.values())
                .filter(month -> month.name().toLowerCase(Locale.ROOT).startsWith(word))
                .findFirst()
                .orElseThrow()
                .getValue();
    }

    private static boolean isOfKind(Term term, String kind, Registry registry) {
        return switch (kind) {
            case "spend" -> MetricReader.isSpending(term);
            case "cost" -> isMetric(term, registry, metric -> MetricKinds.isCost(registry, metric));
            case "revenue" -> isMetric(term, registry, MetricKinds::isRevenue);
            case "profit" -> isMetric(term, registry, metric -> MetricKinds.isProfit(registry, metric));
            case "balance", "level" -> isMetric(term, registry, MetricKinds::isBalance);
            case "percentage" -> isMetric(term, registry, metric -> "percent".equals(metric.unit()));
            case "flow" -> isOfKind(term, "cost", registry) || isOfKind(term, "revenue", registry);
            case "posted" ->
                Stream.of("spend", "cost", "revenue", "profit", "statement", "cash")
                        .anyMatch(own -> isOfKind(term, own, registry));
            case "currency" -> isOwnCurrency(term, registry);
            case "staff" ->
                isMetric(term, registry, metric -> MetricKinds.allNames(metric).contains("headcount"));
            case "statement" ->
                term.names().stream()
                        .allMatch(name -> MetricKinds.statement(registry, name).isPresent());
            case "account" -> isValue(term, registry, Nodes::isAccount);
            case "unit" -> isValue(term, registry, TermKinds::isPartOfTheBusiness);
            case "supplier" -> isValue(term, registry, TermKinds::isSupplier);
            case "role" -> isValue(term, registry, dimension -> dimension.name().matches(ROLE));
            case "plural" -> Grouping.isPlural(term.typed());
            case "singular" -> !Grouping.isPlural(term.typed());
            case "rate" ->
                isMetric(
                        term,
                        registry,
                        metric -> MetricKinds.isRatio(registry, metric) && !MetricKinds.isBalance(metric));
            case "several" -> isFewInThePlural(term, registry);
            case "person" -> term.meaning() == null && term.typed().matches("\\p{Lu}\\p{Ll}+");
            case "cash", "bank", "income", "paid", "forecast", "hire", "burn" -> isTyped(term, kind);
            case "sales" -> isTyped(term, "sales") && !isValue(term, registry, Nodes::isAccount);
            case "uncapitalised" -> term.typed().equals("sales") && !isValue(term, registry, Nodes::isAccount);
            case "billed" -> isTyped(term, "we (bill|billed|invoice)|billings");
            case "gross" -> isTyped(term, "gross profit");
            case "operating" -> isTyped(term, "operating (profit|income)|ebit");
            case "net" -> isTyped(term, "net (profit|income)");
            case "ledger" -> isTyped(term, "accounts?");
            default -> true;
        };
    }

    /** Accounts and departments are few enough to list, which customers are not. */
    private static boolean isFewInThePlural(Term term, Registry registry) {
        return Grouping.isPlural(term.typed())
                && term.names().stream()
                        .map(name -> NestedDimensions.dimension(registry, name))
                        .allMatch(TermKinds::isAccountOrUnit);
    }

    static boolean isSupplier(Dimension dimension) {
        return dimension.name().matches("(?i)(vendor|supplier).*");
    }

    static boolean isAccountOrUnit(Dimension dimension) {
        return Nodes.isAccount(dimension) || isPartOfTheBusiness(dimension);
    }

    private static boolean isPartOfTheBusiness(Dimension dimension) {
        return Lexicon.names(dimension.name(), dimension.aliases())
                .anyMatch(name -> name.matches(PART_OF_THE_BUSINESS));
    }

    private static boolean isOwnCurrency(Term term, Registry registry) {
        String symbol = term.word().startsWith("dollar") ? "$" : term.word();
        return registry.metrics().stream()
                .flatMap(metric -> metric.currency().stream())
                .allMatch(currency -> currency.getSymbol(Locale.US).endsWith(symbol));
    }

    private static boolean isTyped(Term term, String words) {
        return term.typed().matches("(?i)" + words);
    }

    private static boolean isMetric(Term term, Registry registry, Predicate<Metric> test) {
        return term.is(Tag.METRIC) && MetricKinds.named(registry, term.names()).allMatch(test);
    }

    private static boolean isValue(Term term, Registry registry, Predicate<Dimension> test) {
        return term.is(Tag.VALUE)
                && term.filter().caution() != Filter.Caution.COMMON_WORD
                && term.filter().options().stream()
                        .allMatch(option -> test.test(NestedDimensions.dimension(registry, option.dimension())));
    }
}
