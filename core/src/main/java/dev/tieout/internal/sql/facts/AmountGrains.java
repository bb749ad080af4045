package dev.tieout.internal.sql.facts;

import dev.tieout.internal.sql.model.Block;
import dev.tieout.internal.sql.model.Compound;
import dev.tieout.internal.sql.model.Expr;
import dev.tieout.internal.sql.model.Expr.Aggregate;
import dev.tieout.internal.sql.model.Expr.Column;
import dev.tieout.internal.sql.model.Source;
import dev.tieout.internal.sql.model.SqlWriter;
import dev.tieout.internal.sql.model.Walk;
import dev.tieout.internal.warehouse.Catalog;
import dev.tieout.internal.warehouse.Link;
import dev.tieout.internal.warehouse.Table;
import dev.tieout.registry.TableRules;
import dev.tieout.text.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/**
 * Finds the grain of each column in a value. The value's own grain is the finest of them.
 *
 * @param adding whether the values are added up, so that merging equal ones loses some
 */
public record AmountGrains(DataFacts data, boolean adding) {

    public List<AmountGrain> of(Expr value, Block block) {
        return Values.leaves(value).stream()
                .flatMap(leaf -> ofLeaf(leaf, block).stream())
                .toList();
    }

    private List<AmountGrain> ofLeaf(Expr leaf, Block block) {
        if (leaf instanceof Column column) {
            return ofColumn(column);
        }
        if (leaf instanceof Aggregate function && function.window() != null) {
            return List.of(
                    Values.isSameInPartition(function)
                            ? AmountGrain.sharedBy(function.window().partition(), "partition")
                            : new AmountGrain(AmountGrain.Kind.ROW, List.of(), block.sources(), Set.of(), "row"));
        }
        List<Expr> outer = List.copyOf(Walk.columns(leaf));
        return leaf instanceof Expr.Subquery && !outer.isEmpty()
                ? List.of(AmountGrain.sharedBy(outer, "key of the subquery"))
                : List.of();
    }

    private List<AmountGrain> ofColumn(Column column) {
        Source source = column.source();
        Optional<String> entity =
                Optional.ofNullable(source.table()).flatMap(table -> table.repeatedOn(column.index()));
        if (entity.isPresent() && adding) {
            return List.of(AmountGrain.entity(source, entity.get()));
        }
        if (source.query() instanceof Compound compound && source.recursion() == null) {
            return List.of(ofUnion(source, compound, column.index()));
        }
        if (!(source.query() instanceof Block inner) || source.recursion() != null) {
            return List.of(AmountGrain.rowOf(source));
        }
        Expr definition = inner.output(column.index());
        List<AmountGrain> units = inner.aggregates() || inner.distinct()
                ? Values.leaves(definition).stream()
                        .flatMap(leaf -> ofGrouped(leaf, source, inner).stream())
                        .toList()
                : of(definition, inner);
        return units.stream().map(unit -> unit.through(source)).toList();
    }

    /** A value that passes through a grouping keeps its unit if each group is one such thing. */
    private List<AmountGrain> ofGrouped(Expr leaf, Source source, Block inner) {
        List<Expr> keys = inner.aggregates() ? inner.groupBy() : inner.outputs();
        boolean aggregated = leaf instanceof Aggregate aggregate && aggregate.window() == null;
        if (!adding
                || (leaf instanceof Column
                        && !keys.contains(leaf)
                        && inner.aggregates()
                        && Values.picksARow(inner)
                        && isOfPickedRow(leaf, inner))
                || (aggregated && !leaf.is("min", "max", "avg", "any_value"))) {
            return List.of(AmountGrain.rowOf(source));
        }
        return (aggregated ? of(((Aggregate) leaf).arguments().get(0), inner) : ofLeaf(leaf, inner))
                .stream()
                        .map(unit -> unit.isFixedBy(keys, inner, data)
                                ? unit
                                : !aggregated || (unit.kind() == AmountGrain.Kind.REPEATED && !leaf.is("avg"))
                                        ? unit.as(AmountGrain.Kind.MERGED)
                                        : AmountGrain.rowOf(source))
                        .toList();
    }

    /** As in {@code SELECT account, MAX(day), balance}, where the row is picked by another of its own columns. */
    private boolean isOfPickedRow(Expr column, Block inner) {
        return ofLeaf(column, inner).stream().allMatch(unit -> unit.kind() == AmountGrain.Kind.ROW)
                && Walk.aggregates(inner.expressions()).stream()
                        .filter(aggregate -> aggregate.is("min", "max"))
                        .flatMap(aggregate -> Walk.columns(aggregate).stream())
                        .anyMatch(picked -> !SqlWriter.of(picked).equals(SqlWriter.of(column)));
    }

    private AmountGrain ofUnion(Source source, Compound union, int index) {
        for (Block branch : union.branches()) {
            List<AmountGrain> units = branch.aggregates() || !adding ? List.of() : of(branch.output(index), branch);
            boolean merges = branch.distinct() || !union.keepsDuplicates();
            boolean sound = units.isEmpty()
                    || units.stream()
                            .anyMatch(unit -> merges
                                    ? unit.isFixedBy(branch.outputs(), branch, data)
                                    : isCountedOnce(unit)
                                            && unit.in(branch, List.of(), data)
                                                    .open()
                                                    .isEmpty());
            if (!sound) {
                return units.get(0).as(merges ? AmountGrain.Kind.MERGED : AmountGrain.Kind.INFLATED);
            }
        }
        return AmountGrain.rowOf(source);
    }

    private static boolean isCountedOnce(AmountGrain unit) {
        return unit.kind() == AmountGrain.Kind.ROW || unit.kind() == AmountGrain.Kind.REPEATED;
    }

    /** The units in a SELECT, at any depth of its FROM, that the registry calls by one of the names. */
    public static List<AmountGrain> named(Block block, Predicate<String> isName) {
        List<AmountGrain> units = new ArrayList<>();
        for (Source source : block.sources()) {
            Table table = source.table();
            if (table != null) {
                table.rules().entities().keySet().stream()
                        .filter(isName)
                        .forEach(entity -> units.add(AmountGrain.entity(source, entity)));
                if (table.rules().grain() != null && isName.test(table.rules().grain())) {
                    units.add(
                            table.rules().grain().endsWith("version")
                                    ? AmountGrain.rowOf(source)
                                    : thingOf(source, AmountGrain.rowOf(source)));
                }
            }
            if (source.query() instanceof Block inner && source.recursion() == null) {
                named(inner, isName).forEach(unit -> units.add(unit.through(source)));
            }
        }
        return units;
    }

    /** The units that only the database names: a table's rows by its name, and those that a reference points at. */
    public static List<AmountGrain> implied(Block block, Predicate<String> isName, Catalog catalog) {
        List<AmountGrain> units = new ArrayList<>();
        for (Source source : block.sources()) {
            Table table = source.table();
            if (table != null) {
                if (table.calendarColumn() < 0 && isName.test(nameOf(table))) {
                    units.add(thingOf(
                            source,
                            new AmountGrain(
                                    AmountGrain.Kind.ROW, List.of(), List.of(source), Set.of(source), nameOf(table))));
                } else if (table.rules().valid() != null && isName.test(table.name())) {
                    units.add(thingOf(source, AmountGrain.rowOf(source)));
                }
                for (Link link : catalog.links(table)) {
                    if (link.parent().calendarColumn() < 0 && isName.test(nameOf(link.parent()))) {
                        units.add(AmountGrain.sharedBy(source.columnsAt(link.columns()), nameOf(link.parent())));
                    }
                }
            }
            if (source.query() instanceof Block inner && source.recursion() == null) {
                implied(inner, isName, catalog).forEach(unit -> units.add(unit.through(source)));
            }
        }
        return units;
    }

    /** In a table of versions, one thing has several rows. */
    private static AmountGrain thingOf(Source source, AmountGrain row) {
        Table table = source.requireTable();
        TableRules.Valid valid = table.rules().valid();
        return valid == null
                ? row
                : AmountGrain.sharedBy(
                        source.columnsAt(valid.of().stream().map(table::indexOf).toList()),
                        row.name().replace(" version", ""));
    }

    /** What one row of a table is called: its grain, or else the last word of its name. */
    public static String nameOf(Table table) {
        List<String> words = Words.ofName(table.name()).stems();
        String grain = table.rules().grain();
        return grain != null ? grain.replace('_', ' ') : words.isEmpty() ? table.name() : words.get(words.size() - 1);
    }
}
