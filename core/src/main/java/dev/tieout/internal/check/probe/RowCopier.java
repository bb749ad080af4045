package dev.tieout.internal.check.probe;

import dev.tieout.internal.sql.facts.DataFacts;
import dev.tieout.internal.warehouse.Link;
import dev.tieout.internal.warehouse.Table;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Copies rows under new keys, each with the rows that reference it. No two copies share a key. */
final class RowCopier {
    private static final int MOST_CHILDREN = 12;
    private static final int MOST_ROWS = 60;
    private static final int MOST_TRIES = 5_000;

    private final ProbeSchema schema;
    private final ProbeBase base;
    private final DataRules rules;
    private final DataFacts data;
    private final Map<List<Object>, Set<List<String>>> taken = new HashMap<>();
    private final Map<List<Object>, Integer> lastTries = new HashMap<>();

    RowCopier(ProbeSchema schema, ProbeBase base, DataRules rules, DataFacts data) {
        this.schema = schema;
        this.base = base;
        this.rules = rules;
        this.data = data;
    }

    /** A row's order or journal, whose copy holds a copy of the row. Failing that, the row itself. */
    Row header(Row row) {
        for (Link link : schema.links(row.table())) {
            if (schema.tables().contains(link.parent())
                    && link.parent().timeColumn() >= 0
                    && row.table().timeColumn() < 0
                    && !schema.isLookup(link.parent())) {
                Optional<Row> parent = base.rows(link.parent()).stream()
                        .filter(candidate -> row.references(candidate, link))
                        .findFirst();
                if (parent.isPresent()) {
                    return parent.get();
                }
            }
        }
        return row;
    }

    /** A copy of a row with all that references it, in which one row is changed. Empty if a key leaves no room. */
    List<Row> family(Row top, Row original, Row changed) {
        Row own = top.equals(original) ? changed : top;
        for (int owner : rules.owners(top.table())) {
            if (own.get(owner) != null && Objects.equals(own.get(owner), top.get(owner))) {
                own = renewed(own, List.of(owner), owner).orElse(own);
            }
        }
        List<Row> copies = new ArrayList<>();
        return copy(top, own, Map.of(original, changed), List.of(), copies) ? copies : List.of();
    }

    /** A copy of one row, which references what the row does, and which nothing references. */
    List<Row> alone(Row row) {
        return withNewKeys(row, row).stream().toList();
    }

    /**
     * A snapshot's row for a new account, since in a table with a row for every account and date no stored one is free.
     * The account is copied too, where a query reads its table.
     */
    List<Row> forNewHolder(Row row, Link holder) {
        int column = holder.columns().get(0);
        if (!schema.tables().contains(holder.parent())) {
            return withNextFree(row, List.of(column), column).stream().toList();
        }
        return base.rows(holder.parent()).stream()
                .filter(parent -> row.references(parent, holder))
                .limit(1)
                .flatMap(parent -> alone(parent).stream())
                .flatMap(parent -> Stream.of(
                        parent,
                        row.with(column, parent.get(holder.parentColumns().get(0)))))
                .toList();
    }

    private boolean copy(Row original, Row changed, Map<Row, Row> changes, List<Table> above, List<Row> copies) {
        Row copy = withNewKeys(original, changed).orElse(null);
        if (copy == null) {
            return false;
        }
        copies.add(copy);
        List<Table> path =
                Stream.concat(above.stream(), Stream.of(original.table())).toList();
        for (Link link : schema.linksTo(original.table())) {
            if (path.contains(link.child())
                    || schema.isLookup(link.child())
                    || copy.key(link.parentColumns()).equals(original.key(link.parentColumns()))) {
                continue;
            }
            for (Row child : children(original, link)) {
                Row moved = changes.getOrDefault(child, child);
                for (int part = 0; part < link.columns().size(); part++) {
                    moved = moved.with(
                            link.columns().get(part),
                            copy.get(link.parentColumns().get(part)));
                }
                if (copies.size() < MOST_ROWS && !copy(child, moved, changes, path, copies)) {
                    return false;
                }
            }
        }
        return true;
    }

    private List<Row> children(Row parent, Link link) {
        return Stream.concat(base.counted(link.child()).stream(), base.rows(link.child()).stream())
                .filter(row -> row.references(parent, link))
                .distinct()
                .limit(MOST_CHILDREN)
                .toList();
    }

    /** Gives each key that is taken a new value, in a column that the copy has not changed. */
    private Optional<Row> withNewKeys(Row original, Row changed) {
        Row row = changed;
        Table table = row.table();
        for (List<Integer> key : rules.keys(table)) {
            if (!row.holdsNull(key) && !taken(table, key).add(row.key(key))) {
                Row clashing = row;
                row = key.stream()
                        .filter(column -> Objects.equals(clashing.get(column), original.get(column))
                                && !new TableColumn(table, column).holdsDates(data))
                        .sorted(Comparator.comparing(
                                        (Integer column) -> schema.needsAMatch(new TableColumn(table, column)))
                                .thenComparing(Comparator.reverseOrder()))
                        .map(column -> renewed(clashing, key, column))
                        .filter(Optional::isPresent)
                        .findFirst()
                        .flatMap(Function.identity())
                        .orElse(null);
                if (row == null) {
                    return Optional.empty();
                }
            }
        }
        return Optional.of(row);
    }

    /** A new key is the next free one, so it stays in its range, as an account's code would. A reference is a real one. */
    private Optional<Row> renewed(Row row, List<Integer> key, int column) {
        Set<List<String>> used = taken(row.table(), key);
        if (schema.needsAMatch(new TableColumn(row.table(), column))) {
            return rules.storedValues(new TableColumn(row.table(), column)).stream()
                    .map(value -> row.with(column, value))
                    .filter(other -> !used.contains(other.key(key)))
                    .findFirst()
                    .filter(other -> used.add(other.key(key)));
        }
        return withNextFree(row, key, column);
    }

    private Optional<Row> withNextFree(Row row, List<Integer> key, int column) {
        Set<List<String>> used = taken(row.table(), key);
        List<Object> start = List.of(row.table(), key, row.key(key));
        for (int step = lastTries.getOrDefault(start, 0) + 1; step < MOST_TRIES; step++) {
            Row other = row.with(column, next(row.get(column), step));
            if (used.add(other.key(key))) {
                lastTries.put(start, step);
                return Optional.of(other);
            }
        }
        return Optional.empty();
    }

    /** A text keeps its length, which the column's type may limit. */
    private static Object next(@Nullable Object value, int step) {
        if (value instanceof BigDecimal number) {
            return number.add(BigDecimal.valueOf(step));
        }
        String text = String.valueOf(value);
        String ending = String.valueOf(step);
        return text.substring(0, Math.max(0, text.length() - ending.length())) + ending;
    }

    private Set<List<String>> taken(Table table, List<Integer> key) {
        return taken.computeIfAbsent(
                List.of(table, key),
                any -> base.rows(table).stream()
                        .map(row -> row.key(key))
                        .collect(Collectors.toCollection(HashSet::new)));
    }
}
