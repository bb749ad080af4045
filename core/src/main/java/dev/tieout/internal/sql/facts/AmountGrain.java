package dev.tieout.internal.sql.facts;

import dev.tieout.internal.sql.model.Block;
import dev.tieout.internal.sql.model.Expr;
import dev.tieout.internal.sql.model.Source;
import dev.tieout.internal.sql.model.Walk;
import dev.tieout.internal.warehouse.Table;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The thing that an amount belongs to, and so that an aggregate must see once: a row, or an entity's values.
 *
 * @param path the sources between the aggregate's SELECT and the thing
 * @param name what a message calls one of them
 */
public record AmountGrain(Kind kind, List<Expr> values, List<Source> rows, Set<Source> path, String name) {
    /** How the amount relates to its rows. */
    public enum Kind {
        /** One amount for each row. */
        ROW,
        /** The same amount, written on each row of an entity. */
        REPEATED,
        /** Equal amounts of different things were merged before they got here. */
        MERGED,
        /** Already repeated within a branch of a union. */
        INFLATED
    }

    public static AmountGrain rowOf(Source source) {
        String grain = source.table() == null ? null : source.table().rules().grain();
        String name = grain == null ? "row of " + source.label() : grain.replace('_', ' ');
        return new AmountGrain(Kind.ROW, List.of(), List.of(source), Set.of(source), name);
    }

    public static AmountGrain entity(Source source, String entity) {
        Table table = source.requireTable();
        Expr column = source.column(table.indexOf(table.rules().entities().get(entity)));
        return new AmountGrain(Kind.REPEATED, List.of(column), List.of(), Set.of(source), entity.replace('_', ' '));
    }

    /** What all rows that agree on some values have in common, such as a window's total. */
    static AmountGrain sharedBy(List<Expr> values, String name) {
        Set<Source> path = Walk.columns(values).map(Expr.Column::source).collect(Collectors.toSet());
        return new AmountGrain(Kind.REPEATED, values, List.of(), path, name);
    }

    /** The columns that identify one such thing, if any are known. */
    public List<Expr.Column> key() {
        if (rows.isEmpty()) {
            return Walk.columns(values).toList();
        }
        Source source = rows.get(0);
        return Stream.ofNullable(source.table())
                .flatMap(table -> table.keys().stream().limit(1))
                .flatMap(List::stream)
                .map(source::column)
                .toList();
    }

    public AmountGrain through(Source source) {
        Set<Source> longer = new HashSet<>(path);
        longer.add(source);
        return new AmountGrain(kind, values, rows, longer, name);
    }

    public AmountGrain as(Kind other) {
        return new AmountGrain(other, values, rows, path, name);
    }

    /** All that one such thing fixes in a SELECT. */
    public DependencyClosure in(Block block, List<Expr> guards, DataFacts data) {
        return new DependencyClosure(block, path, guards, data).fix(values, rows);
    }

    /** Whether rows that agree on the keys all belong to one such thing. */
    public boolean isFixedBy(List<Expr> keys, Block block, DataFacts data) {
        return !keys.isEmpty()
                && new DependencyClosure(block, path, List.of(), data)
                        .fix(keys, List.of())
                        .fixes(values, rows);
    }
}
