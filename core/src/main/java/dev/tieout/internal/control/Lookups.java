package dev.tieout.internal.control;

import dev.tieout.internal.control.JoinGraph.Equality;
import dev.tieout.internal.sql.facts.Values;
import dev.tieout.internal.sql.model.Block;
import dev.tieout.internal.sql.model.Expr;
import dev.tieout.internal.sql.model.Rewrite;
import dev.tieout.internal.sql.model.Source;
import dev.tieout.internal.sql.model.Walk;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** A SELECT's joins in order from its fact table, each with what finds its row apart from what only filters. */
final class Lookups {
    /**
     * One source beside the fact table.
     *
     * @param match the tests that find its row
     * @param filters the other tests on it, and on the sources before it
     * @param outer whether it is written as a LEFT JOIN
     */
    record Lookup(Source source, List<Expr> match, List<Expr> filters, boolean outer) {
        List<Equality> equalities() {
            return JoinGraph.equalities(source, match);
        }

        /** The sources that it is found from. */
        Set<Source> from() {
            Set<Source> sources = JoinGraph.sourcesOf(Rewrite.all(match));
            sources.remove(source);
            return sources;
        }

        /** The test that a LEFT JOIN found no row, where one of its columns shows that. */
        Optional<Expr> missing() {
            return Stream.concat(
                            equalities().stream().map(Equality::own),
                            match.stream()
                                    .filter(Values::isComparison)
                                    .flatMap(test -> Walk.columns(test).stream())
                                    .filter(column -> column.source().equals(source)))
                    .findFirst()
                    .map(Sql::isNull);
        }
    }

    private final Block block;
    private final JoinGraph graph;
    private final Source fact;
    private final List<Expr> ownTests = new ArrayList<>();
    private final List<Lookup> lookups = new ArrayList<>();

    private Lookups(Block block, JoinGraph graph, Source fact) {
        this.block = block;
        this.graph = graph;
        this.fact = fact;
        List<Expr> open = new ArrayList<>(PeriodFilter.required(block));
        List<Block.Join> left = new ArrayList<>();
        for (Block.Join join : block.joins()) {
            if (!join.source().equals(fact)) {
                left.add(join);
            } else if (join.kind() == Block.Kind.LEFT) {
                open.addAll(Walk.conjuncts(join.on()));
            }
        }
        Set<Source> placed = new HashSet<>(Set.of(fact));
        ownTests.addAll(take(open, placed));
        while (!left.isEmpty()) {
            Block.Join next = left.stream()
                    .filter(join -> isLinked(join, open, placed))
                    .findFirst()
                    .orElse(left.get(0));
            left.remove(next);
            placed.add(next.source());
            lookups.add(lookup(next, take(open, placed)));
        }
    }

    /** Empty for a SELECT with no fact table, or with a RIGHT or FULL join. */
    static Optional<Lookups> of(Block block, JoinGraph graph) {
        return graph.facts().stream()
                .findFirst()
                .filter(fact -> FlatSelect.hasOnlyInnerAndLeftJoins(block))
                .map(fact -> new Lookups(block, graph, fact));
    }

    private static List<Expr> take(List<Expr> open, Set<Source> placed) {
        List<Expr> ready = open.stream()
                .filter(test -> placed.containsAll(JoinGraph.sourcesOf(test)))
                .toList();
        open.removeAll(ready);
        return ready;
    }

    private static boolean isLinked(Block.Join join, List<Expr> open, Set<Source> placed) {
        boolean outer = join.kind() == Block.Kind.LEFT;
        return (outer ? Stream.ofNullable(join.on()) : open.stream()).anyMatch(test -> {
            Set<Source> others = JoinGraph.sourcesOf(test);
            return others.remove(join.source()) && !others.isEmpty() && placed.containsAll(others);
        });
    }

    private Lookup lookup(Block.Join join, List<Expr> tests) {
        Source source = join.source();
        if (join.kind() == Block.Kind.LEFT) {
            return new Lookup(source, Walk.conjuncts(join.on()), tests, true);
        }
        boolean referenced = graph.isReferenced(source) || graph.seemsToDescribe(source);
        List<Expr> written = block.joins().stream()
                .flatMap(any -> Walk.conjuncts(any.on()).stream())
                .toList();
        List<Expr> match = tests.stream()
                .filter(test -> !Arguments.isIn(test))
                .filter(test -> {
                    boolean links = JoinGraph.sourcesOf(test).size() > 1;
                    boolean equates =
                            !JoinGraph.equalities(source, List.of(test)).isEmpty();
                    // A kind of rate helps to find a rate, while a kind of account picks among the accounts found.
                    return graph.isFoundByKey(source)
                            ? equates && (links || PeriodFilter.isIn(test))
                            : !referenced || (links && (equates || written.contains(test)));
                })
                .toList();
        return new Lookup(
                source,
                match,
                tests.stream().filter(test -> !match.contains(test)).toList(),
                false);
    }

    Block block() {
        return block;
    }

    JoinGraph graph() {
        return graph;
    }

    Source fact() {
        return fact;
    }

    /** The tests on the fact table alone. */
    List<Expr> ownTests() {
        return Collections.unmodifiableList(ownTests);
    }

    List<Lookup> all() {
        return Collections.unmodifiableList(lookups);
    }

    /** The lookups that put a row in its period, such as its journal, where the fact table does not. */
    List<Lookup> dating() {
        List<Lookup> chain = new ArrayList<>();
        if (ownTests.stream().anyMatch(PeriodFilter::isIn)) {
            return chain;
        }
        Set<Source> needed = new HashSet<>();
        lookups.stream()
                .filter(lookup -> Stream.concat(lookup.match().stream(), lookup.filters().stream())
                        .anyMatch(PeriodFilter::isIn))
                .min(Comparator.comparing(lookup -> graph.isMeasured(lookup.source())))
                .ifPresent(header -> needed.add(header.source()));
        for (int index = lookups.size() - 1; index >= 0; index--) {
            Lookup lookup = lookups.get(index);
            if (needed.contains(lookup.source())) {
                chain.add(0, lookup);
                needed.addAll(lookup.from());
            }
        }
        return chain;
    }

    /** The fact table's rows in the period, whatever else the control asks of them. */
    Block rowsOfPeriod(List<Expr> outputs) {
        List<Block.Join> joins = new ArrayList<>(Block.Join.only(fact));
        List<Expr> tests = new ArrayList<>(ownTests);
        for (Lookup lookup : dating()) {
            joins.add(new Block.Join(Block.Kind.INNER, lookup.source(), Rewrite.all(lookup.match())));
            tests.addAll(lookup.filters());
        }
        List<Source> joined = joins.stream().map(Block.Join::source).toList();
        tests.removeIf(test -> !PeriodFilter.isIn(test) || !joined.containsAll(JoinGraph.sourcesOf(test)));
        return Sql.select(outputs, joins, tests);
    }
}
