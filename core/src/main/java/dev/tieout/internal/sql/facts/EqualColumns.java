package dev.tieout.internal.sql.facts;

import dev.tieout.internal.sql.model.Expr;
import dev.tieout.internal.sql.model.Expr.Column;
import dev.tieout.internal.sql.model.Source;
import dev.tieout.internal.sql.model.Walk;
import dev.tieout.internal.warehouse.Link;
import dev.tieout.internal.warehouse.Table;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Which columns a row's conditions make equal, and so which scans show the same header row. */
public final class EqualColumns {
    private record Place(Source source, int column) {}

    private final Map<Place, Place> representatives = new HashMap<>();
    private final Set<Source> sources = new LinkedHashSet<>();

    public EqualColumns(List<Expr> conditions) {
        for (Expr condition : conditions) {
            for (Column column : Walk.columns(condition)) {
                if (column.source().table() != null) {
                    sources.add(column.source());
                }
            }
            if (condition.is("=", "IS")) {
                place(condition.operand(0))
                        .ifPresent(left -> place(condition.operand(1)).ifPresent(right -> tie(left, right)));
            }
        }
    }

    /** The tables that the conditions speak of. */
    public Set<Source> sources() {
        return sources;
    }

    /** A column, also behind a cast, or as the MIN or MAX that picks one row of a group. */
    private static Optional<Place> place(Expr expr) {
        if (expr instanceof Column column) {
            return Optional.of(new Place(column.source(), column.index()));
        }
        return expr.is("cast", "::", "COLLATE", "min", "max") && expr.operands().size() == 1
                ? place(expr.operand(0))
                : Optional.empty();
    }

    private void tie(Place left, Place right) {
        if (!representative(left).equals(representative(right))) {
            representatives.put(representative(left), representative(right));
        }
    }

    private Place representative(Place place) {
        Place next = representatives.get(place);
        return next == null ? place : representative(next);
    }

    boolean equal(Source left, int leftColumn, Source right, int rightColumn) {
        return representative(new Place(left, leftColumn)).equals(representative(new Place(right, rightColumn)));
    }

    /**
     * The scans of the filter column's table whose value on the filter column is that of the given source's row.
     *
     * @param fixesFilterColumn whether rows of that table that agree on some columns agree on the filter column
     */
    Set<Source> sameValueScans(Source source, FilterColumn filterColumn, Predicate<List<Integer>> fixesFilterColumn) {
        Set<Source> found = new LinkedHashSet<>(List.of(source));
        for (Link link : filterColumn.path()) {
            Set<Source> children = selfJoined(
                    found, link.child(), columns -> link.child().keys().stream().anyMatch(columns::containsAll));
            found = sources.stream()
                    .filter(parent -> link.parent().equals(parent.table())
                            && children.stream().anyMatch(child -> follows(child, link, parent)))
                    .collect(Collectors.toCollection(LinkedHashSet::new));
        }
        return selfJoined(found, filterColumn.table(), fixesFilterColumn);
    }

    /** Whether one source's row is the one that another's references lead to. */
    public boolean leads(Source child, List<Link> path, Source header) {
        return sameValueScans(child, new FilterColumn(path, header.requireTable(), 0), columns -> false)
                .contains(header);
    }

    private boolean follows(Source child, Link link, Source parent) {
        return IntStream.range(0, link.columns().size())
                .allMatch(index -> equal(
                        child,
                        link.columns().get(index),
                        parent,
                        link.parentColumns().get(index)));
    }

    private Set<Source> selfJoined(Set<Source> start, Table table, Predicate<List<Integer>> enough) {
        Set<Source> found = new LinkedHashSet<>(start);
        Deque<Source> queue = new ArrayDeque<>(start);
        while (!queue.isEmpty()) {
            Source known = queue.poll();
            for (Source other : sources) {
                if (table.equals(other.table()) && !found.contains(other)) {
                    List<Integer> shared = IntStream.range(0, table.fields().size())
                            .filter(column -> equal(known, column, other, column))
                            .boxed()
                            .toList();
                    if (!shared.isEmpty() && enough.test(shared)) {
                        found.add(other);
                        queue.add(other);
                    }
                }
            }
        }
        return found;
    }
}
