package dev.tieout.internal.control;

import dev.tieout.internal.control.JoinGraph.Equality;
import dev.tieout.internal.control.Lookups.Lookup;
import dev.tieout.internal.sql.facts.Values;
import dev.tieout.internal.sql.model.Block;
import dev.tieout.internal.sql.model.Expr;
import dev.tieout.internal.sql.model.Rewrite;
import dev.tieout.internal.sql.model.Source;
import dev.tieout.internal.sql.model.Walk;
import dev.tieout.internal.warehouse.Catalog;
import dev.tieout.internal.warehouse.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Finds the rows that count twice: by a declared key that does not hold, or by a lookup with several matches. */
record RepeatedRows(Lookups lookups, Evidence evidence, Catalog catalog) {
    private static final Expr SEVERAL = Sql.of("? > 1", Sql.count(Rewrite.TRUE));

    /** @param anyPeriod whether to look for a row's copy beyond the period too */
    Optional<String> byKey(boolean anyPeriod) {
        Source fact = lookups.fact();
        Table table = fact.table();
        List<String> names = table == null ? List.of() : table.rules().key();
        if (table == null || names.isEmpty() || !countsEachRow()) {
            return Optional.empty();
        }
        List<Integer> columns = names.stream().map(table::indexOf).toList();
        if (catalog.enforcesKey(table, columns)) {
            return Optional.empty();
        }
        List<Expr> key = fact.columnsAt(columns);
        Block rows = lookups.rowsOfPeriod(key);
        List<Expr> tests = new ArrayList<>(Walk.conjuncts(rows.where()));
        Expr repeated = SEVERAL;
        if (anyPeriod && lookups.dating().isEmpty()) {
            repeated = Rewrite.all(List.of(SEVERAL, Sql.of("? > 0", Sql.count(Rewrite.all(tests)))));
            tests.clear();
        }
        tests.add(Rewrite.any(key.stream().map(Sql::isNotNull).toList()));
        return evidence.examples(Sql.grouped(key, rows.joins(), tests, key, repeated), names)
                .map(examples -> "Some rows of " + table.name() + " share their key (" + examples
                        + "), as when a file is loaded twice. Remove the copies, or correct the key in the registry.");
    }

    List<String> byLookups() {
        return lookups.all().stream()
                .filter(this::mustMatchOnce)
                .flatMap(lookup -> repeats(lookup).stream())
                .toList();
    }

    /** A join to a table of days, or to a header's own lines, is meant to give several rows. */
    private boolean mustMatchOnce(Lookup lookup) {
        Source source = lookup.source();
        JoinGraph graph = lookups.graph();
        return source.id() >= Sql.FIRST_ADDED_ID
                || (countsEachRow()
                        && !lookup.equalities().isEmpty()
                        && !graph.followsHeader(source)
                        && !graph.facts().contains(source)
                        && (graph.isReferenced(source)
                                || graph.isFoundByKey(source)
                                || !lookups.dating().contains(lookup)));
    }

    /** A copy of a row changes no count of different customers, and no highest value. */
    private boolean countsEachRow() {
        List<Expr.Aggregate> calls = Walk.aggregates(lookups.block().outputs());
        return calls.isEmpty()
                ? !lookups.block().distinct() && lookups.block().groupBy().isEmpty()
                : calls.stream().anyMatch(call -> !call.distinct() && !call.is("min", "max"));
    }

    private Optional<String> repeats(Lookup lookup) {
        Source source = lookup.source();
        // A slice's filter would hide the second match, which puts the same row in another slice too.
        List<Expr> tests = Stream.concat(
                        lookup.match().stream(),
                        lookup.filters().stream()
                                .filter(test -> source.id() < Sql.FIRST_ADDED_ID && !Arguments.isIn(test)))
                .toList();
        List<Expr.Column> from = new ArrayList<>();
        Walk.columns(tests)
                .filter(column ->
                        !column.source().equals(source) && from.stream().noneMatch(known -> Sql.same(known, column)))
                .forEachOrdered(from::add);
        if (from.isEmpty() || isUnique(source, tests)) {
            return Optional.empty();
        }
        Block block = lookups.block();
        Source asked = Sql.derived(Sql.distinct(List.copyOf(from), block.joins(), Walk.conjuncts(block.where())));
        Substitution given = new Substitution(expr -> IntStream.range(0, from.size())
                .filter(index -> expr instanceof Expr.Column && Sql.same(from.get(index), expr))
                .<Expr>mapToObj(asked::column)
                .findFirst()
                .orElse(expr));
        List<Block.Join> joins = new ArrayList<>(Block.Join.only(asked));
        joins.add(new Block.Join(Block.Kind.INNER, source, null));
        Expr repeated =
                Rewrite.all(Stream.concat(Stream.of(SEVERAL), notShares(source)).toList());
        return evidence.examples(
                        Sql.grouped(asked.allColumns(), joins, given.in(tests), asked.allColumns(), repeated),
                        from.stream().map(Expr.Column::name).toList())
                .map(
                        examples ->
                                "Some rows of " + lookups.fact().label() + " match several rows of " + source.label()
                                        + " (" + examples + "), so they count more than once. Remove the extra rows of "
                                        + source.label()
                                        + ", or if they are versions, say which is in force: with valid in the registry, or in the control's join.");
    }

    /** Whether the source's own rows settle it, with no look at those of the fact table. */
    private boolean isUnique(Source source, List<Expr> tests) {
        List<Expr.Column> key =
                JoinGraph.equalities(source, tests).stream().map(Equality::own).toList();
        if (source.table() != null
                && catalog.enforcesKey(
                        source.table(), key.stream().map(Expr.Column::index).toList())) {
            return true;
        }
        List<Expr> own = Stream.concat(
                        tests.stream()
                                .filter(test ->
                                        JoinGraph.sourcesOf(test).stream().allMatch(source::equals)),
                        key.stream().map(Sql::isNotNull))
                .toList();
        // A header that the period does not bound may be as large as the fact table.
        boolean small = source.table() == null
                || source.table().timeColumn() < 0
                || own.stream().anyMatch(PeriodFilter::isIn);
        List<Expr> values = List.copyOf(key);
        return small
                && (source.query() == null || Walk.outerColumns(source.query()).isEmpty())
                && evidence.examples(Sql.grouped(values, Block.Join.only(source), own, values, SEVERAL), List.of())
                        .isEmpty();
    }

    /** An allocation shares a row out between several, by parts that add up to 1 or to 100. */
    private Stream<Expr> notShares(Source source) {
        return Walk.aggregates(lookups.block().outputs()).stream()
                .flatMap(call -> call.arguments().stream())
                .flatMap(Walk::nodes)
                .filter(node -> node.is("*"))
                .flatMap(product -> Values.leaves(product).stream())
                .filter(leaf -> leaf instanceof Expr.Column column
                        && column.source().equals(source)
                        && !JoinGraph.isRates(source))
                .map(share -> Sql.aggregate("sum", share))
                .map(sum -> Sql.of("ABS(? - 1) > 0.000001 AND ABS(? - 100) > 0.0001", sum, sum));
    }
}
