package dev.tieout.internal.control;

import dev.tieout.internal.control.JoinGraph.Equality;
import dev.tieout.internal.control.Lookups.Lookup;
import dev.tieout.internal.sql.facts.Values;
import dev.tieout.internal.sql.model.Block;
import dev.tieout.internal.sql.model.Expr;
import dev.tieout.internal.sql.model.Rewrite;
import dev.tieout.internal.sql.model.Source;
import dev.tieout.internal.sql.model.Walk;
import dev.tieout.internal.sql.syntax.Dialect;
import java.util.ArrayList;
import java.util.Currency;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BinaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds the rows that a lookup loses, by running a SELECT's inner joins as outer ones. */
final class LostRows {
    private static final Pattern OWN_KEY = Pattern.compile("(?i)id|key|code|number");
    private static final Pattern PRICE = Pattern.compile("(?i)(?:.*[_ ])?(?:unit)?(?:price|cost)(?:[_ ].*)?");

    private final Lookups lookups;
    private final JoinGraph graph;
    private final List<Block.Join> joins = new ArrayList<>();
    private final List<Expr> conditions = new ArrayList<>();
    private final List<RowTest> tests = new ArrayList<>();

    /** For each source, the test that its row, or one on the way to it, was not found. */
    private final Map<Source, Expr> absent = new HashMap<>();

    LostRows(Lookups lookups, Optional<Currency> currency) {
        this.lookups = lookups;
        this.graph = lookups.graph();
        joins.addAll(Block.Join.only(lookups.fact()));
        conditions.addAll(lookups.ownTests());
        List<Lookup> dating = lookups.dating();
        for (Lookup lookup : lookups.all()) {
            Source source = lookup.source();
            Expr before = Rewrite.any(lookup.from().stream().map(this::absent).toList());
            Optional<Expr> missing = lookup.missing()
                    .filter(test -> (graph.isRequired(source) || picksInAggregates(lookup) || zeroesPrice(lookup))
                            && !dating.contains(lookup)
                            && mustMatch(lookup));
            absent.put(source, missing.orElse(before));
            joins.add(new Block.Join(
                    lookup.outer() || missing.isPresent() ? Block.Kind.LEFT : Block.Kind.INNER,
                    source,
                    Rewrite.all(lookup.match())));
            lookup.filters().forEach(test -> conditions.add(unlessAbsent(test)));
            missing.ifPresent(test -> tests.add(lost(lookup, Rewrite.all(List.of(test, Rewrite.notTrue(before))))));
            if (graph.isMeasured(source)) {
                currency.flatMap(home -> unconverted(lookup, home)).ifPresent(tests::add);
            }
        }
        currency.ifPresent(home -> unconvertedBySubqueries(home).forEach(tests::add));
    }

    /** The control's own rows, and those that it loses. */
    Block rows() {
        return Sql.select(List.of(), joins, conditions);
    }

    List<RowTest> tests() {
        return tests;
    }

    /** The test that a row is one of the control's own. */
    Expr isKept() {
        Expr lost = Rewrite.any(lookups.all().stream()
                .map(lookup -> absent(lookup.source()))
                .distinct()
                .toList());
        return lost.equals(Rewrite.FALSE) ? Rewrite.TRUE : Rewrite.notTrue(lost);
    }

    private Expr absent(Source source) {
        return absent.getOrDefault(source, Rewrite.FALSE);
    }

    /** A test on a row that was not found might have been true. */
    private Expr unlessAbsent(Expr test) {
        return Rewrite.any(Stream.concat(
                        Stream.of(test), JoinGraph.sourcesOf(test).stream().map(this::absent))
                .toList());
    }

    /** Any other inner join, such as one to a list of key accounts, is there to pick rows. */
    private boolean mustMatch(Lookup lookup) {
        return isPlainlyLookup(lookup) || seemsLookup(lookup);
    }

    private boolean seemsLookup(Lookup lookup) {
        return lookup.source().id() < Sql.FIRST_ADDED_ID
                && lookup.from().equals(Set.of(lookups.fact()))
                && !lookup.equalities().isEmpty()
                && graph.seemsToDescribe(lookup.source());
    }

    /** A table that holds no more than half as many values as the period's rows use is a list after all. */
    private Expr holdsMostValues(Equality link) {
        Block used = lookups.rowsOfPeriod(List.of(Sql.of("COUNT(DISTINCT ?)", link.other())));
        Block held = Sql.select(
                List.of(Sql.of("COUNT(DISTINCT ?)", link.own())),
                Block.Join.only(link.own().source()),
                List.of());
        return Sql.of("2 * ? > ?", Sql.scalar(held), Sql.scalar(used));
    }

    private boolean isPlainlyLookup(Lookup lookup) {
        Source source = lookup.source();
        if (source.id() >= Sql.FIRST_ADDED_ID || (lookup.from().isEmpty() && !graph.isMeasured(source))) {
            return false;
        }
        boolean byItsOwnKey = lookup.equalities().stream()
                .anyMatch(equality -> OWN_KEY.matcher(equality.own().name()).matches());
        return !graph.facts().contains(source)
                && (graph.isMeasured(source)
                        || graph.isReferenced(source)
                        || (byItsOwnKey && !lookup.filters().isEmpty()));
    }

    /** An outer join keeps a row with no account, and a CASE on the kind of account then drops it. */
    private boolean picksInAggregates(Lookup lookup) {
        Source source = lookup.source();
        return lookup.outer()
                && source.isScan()
                && graph.isReferenced(source)
                && lookup.match().stream()
                        .allMatch(test -> JoinGraph.sourcesOf(test).size() > 1)
                && Walk.aggregates(lookups.block().outputs()).stream()
                        .flatMap(call -> Values.guards(call).stream())
                        .anyMatch(guard -> Values.isComparison(guard)
                                && picks(guard)
                                && JoinGraph.sourcesOf(guard).equals(Set.of(source)));
    }

    /** A missing discount is none, but goods with no price are not free. */
    private boolean zeroesPrice(Lookup lookup) {
        return Walk.nodes(lookups.block().outputs()).stream()
                .filter(node -> node.is("coalesce", "ifnull") && node.operand(1).isNumber(0))
                .map(node -> node.operand(0))
                .anyMatch(value -> value instanceof Expr.Column price
                        && price.source().equals(lookup.source())
                        && PRICE.matcher(price.name()).matches()
                        && graph.factors().contains(price));
    }

    /** Whether the control picks rows by this source, or by one that is found from it. */
    private boolean isFiltered(Lookup lookup) {
        return (lookup.source().id() < Sql.FIRST_ADDED_ID
                        && lookup.filters().stream().anyMatch(LostRows::picks))
                || picksInAggregates(lookup)
                || lookups.all().stream().anyMatch(next -> next.from().contains(lookup.source()) && isFiltered(next));
    }

    /** A row with no department is among those that are not of Sales, so a test that only rules out picks nothing. */
    private static boolean picks(Expr test) {
        return test.is("OR")
                ? test.operands().stream().allMatch(LostRows::picks)
                : test instanceof Expr.Column
                        || (Values.isComparison(test) && !test.is("<>", "NOT IN", "NOT LIKE", "NOT BETWEEN"))
                        || test.is("IS NOT", "AND", "EXISTS");
    }

    private RowTest lost(Lookup lookup, Expr missing) {
        List<Expr> fails = new ArrayList<>(List.of(missing));
        // A line with no department is plainly not one of Sales, and one with no item has no price.
        if ((isFiltered(lookup) && !graph.isMeasured(lookup.source())) || zeroesPrice(lookup)) {
            lookup.equalities().forEach(equality -> fails.add(Sql.isNotNull(equality.other())));
        }
        if (!isPlainlyLookup(lookup)) {
            fails.add(holdsMostValues(lookup.equalities().get(0)));
        }
        String table = lookup.source().label();
        return test(
                lookup,
                fails,
                (rows, examples) -> "The figure leaves out " + rows + " with no match in " + table + " (" + examples
                        + "). Add what is missing to " + table
                        + ", or have the control's owner leave such rows out by name.");
    }

    /** {@code COALESCE(rate, 1)} is right only for the metric's own currency. */
    private Optional<RowTest> unconverted(Lookup lookup, Currency home) {
        Source source = lookup.source();
        List<Expr> rates = graph.factors().stream()
                .filter(factor ->
                        factor instanceof Expr.Column column && column.source().equals(source))
                .toList();
        List<Expr> blank = new ArrayList<>();
        if (lookup.outer() && (JoinGraph.isRates(source) || !rates.isEmpty())) {
            lookup.missing().ifPresent(blank::add);
        }
        // With no default, a blank rate blanks the amount, which another test finds.
        Walk.nodes(lookups.block().outputs()).stream()
                .filter(node -> node.is("coalesce", "ifnull") && rates.contains(node.operand(0)))
                .filter(node -> node.operand(1) instanceof Expr.Literal)
                .forEach(node -> blank.add(Sql.isNull(node.operand(0))));
        return blank.isEmpty() ? Optional.empty() : unconverted(lookup, Rewrite.any(blank), home);
    }

    /** A subquery that picks one of several rates is no join, but may find none just as well. */
    private Stream<RowTest> unconvertedBySubqueries(Currency home) {
        return Walk.nodes(lookups.block().outputs()).stream()
                .filter(node -> node.is("coalesce", "ifnull") && node.operand(1) instanceof Expr.Literal)
                .map(node -> node.operand(0))
                .filter(graph.factors()::contains)
                .flatMap(rate -> rate instanceof Expr.Subquery subquery
                                && subquery.query() instanceof Block inner
                                && inner.joins().size() == 1
                        ? unconverted(
                                new Lookup(inner.sources().get(0), Walk.conjuncts(inner.where()), List.of(), true),
                                Sql.isNull(rate),
                                home)
                                .stream()
                        : Stream.empty());
    }

    private Optional<RowTest> unconverted(Lookup lookup, Expr noRate, Currency home) {
        String table = lookup.source().label();
        return lookup.equalities().stream()
                .filter(JoinGraph::isOfCurrency)
                .findFirst()
                .map(currency -> test(
                        lookup,
                        List.of(
                                noRate,
                                Sql.of(
                                        "UPPER(CAST(? AS VARCHAR)) <> " + Dialect.quoteText(home.getCurrencyCode()),
                                        currency.other())),
                        (rows, examples) -> "There is no rate in " + table + " for " + rows + " (" + examples
                                + "), so the figure does not hold their worth in " + home
                                + ". Add the missing rates."));
    }

    private RowTest test(Lookup lookup, List<Expr> fails, BinaryOperator<String> message) {
        List<Expr> values = new ArrayList<>();
        List<String> names = new ArrayList<>();
        for (Equality equality : lookup.equalities()) {
            if (!Walk.holdsSubquery(equality.other())) {
                values.add(equality.other());
                names.add(equality.own().name());
            }
        }
        lookup.match().stream()
                .filter(test -> !test.is("=") || Walk.holdsSubquery(test))
                .flatMap(test -> Walk.columns(test).stream())
                .filter(column -> !column.source().equals(lookup.source()))
                .forEach(column -> {
                    if (values.stream().noneMatch(value -> Sql.same(value, column))) {
                        values.add(column);
                        names.add(column.name());
                    }
                });
        return new RowTest(
                Rewrite.all(
                        Stream.concat(fails.stream(), Stream.of(wouldCount())).toList()),
                values,
                names,
                message);
    }

    /** The test that a row would change an aggregate, where those pick their rows with CASE or FILTER. */
    private Expr wouldCount() {
        List<Expr.Aggregate> calls = Walk.aggregates(lookups.block().outputs());
        List<Source> placed = joins.stream().map(Block.Join::source).toList();
        return calls.isEmpty()
                ? Rewrite.TRUE
                : Rewrite.any(calls.stream()
                        .map(call -> Rewrite.all(Values.guards(call).stream()
                                .filter(guard -> placed.containsAll(JoinGraph.sourcesOf(guard)))
                                .map(this::unlessAbsent)
                                .toList()))
                        .toList());
    }
}
