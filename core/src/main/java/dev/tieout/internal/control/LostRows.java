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
import java.util.function.BinaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds the rows that a lookup loses, by running a SELECT's inner joins as outer ones. */
final class LostRows {
    private static final Pattern OWN_KEY = Pattern.compile("(?i)id|key|code|number");
    private static final Pattern CURRENCY = Pattern.compile("(?i)(?:.*_)?(?:cur|curr|ccy|currency)(?:_?code)?");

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
        joins.addAll(Sql.from(lookups.fact()));
        conditions.addAll(lookups.ownTests());
        List<Lookup> dating = lookups.dating();
        for (Lookup lookup : lookups.all()) {
            Source source = lookup.source();
            Expr before = Rewrite.any(lookup.from().stream().map(this::absent).toList());
            Optional<Expr> missing = lookup.missing()
                    .filter(test -> graph.isRequired(source) && !dating.contains(lookup) && mustMatch(lookup));
            absent.put(source, missing.orElse(before));
            joins.add(new Block.Join(
                    lookup.outer() || missing.isPresent() ? Block.Kind.LEFT : Block.Kind.INNER,
                    source,
                    Rewrite.all(lookup.match())));
            lookup.filters().forEach(test -> conditions.add(unlessAbsent(test)));
            missing.ifPresent(test -> tests.add(lost(lookup, Rewrite.all(List.of(test, Rewrite.notTrue(before))))));
            if (missing.isEmpty() && lookup.outer() && graph.isMeasured(source)) {
                currency.flatMap(home -> unconverted(lookup, home)).ifPresent(tests::add);
            }
        }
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
        Source source = lookup.source();
        if (source.id() >= Sql.FIRST_ADDED_ID || (lookup.from().isEmpty() && !graph.isMeasured(source))) {
            return false;
        }
        boolean byItsOwnKey = lookup.equalities().stream()
                .anyMatch(equality -> OWN_KEY.matcher(equality.own().name()).matches());
        return !graph.facts().contains(source)
                && (graph.isMeasured(source)
                        || lookups.isReferenced(source)
                        || (byItsOwnKey && !lookup.filters().isEmpty()));
    }

    /** Whether the control picks rows by this source, or by one that is found from it. */
    private boolean isFiltered(Lookup lookup) {
        return (lookup.source().id() < Sql.FIRST_ADDED_ID
                        && lookup.filters().stream().anyMatch(LostRows::picks))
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
        // A line with no department is plainly not one of Sales.
        if (isFiltered(lookup) && !graph.isMeasured(lookup.source())) {
            lookup.equalities().forEach(equality -> fails.add(Sql.isNotNull(equality.other())));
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
        String table = lookup.source().label();
        return lookup.equalities().stream()
                .filter(equality -> CURRENCY.matcher(equality.own().name()).matches()
                        && !Walk.columns(equality.other()).isEmpty()
                        && JoinGraph.isRates(lookup.source()))
                .findFirst()
                .map(currency -> test(
                        lookup,
                        List.of(
                                Sql.isNull(currency.own()),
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
