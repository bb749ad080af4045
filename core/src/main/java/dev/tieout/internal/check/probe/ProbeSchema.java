package dev.tieout.internal.check.probe;

import dev.tieout.internal.sql.facts.DataFacts;
import dev.tieout.internal.sql.facts.Versions;
import dev.tieout.internal.sql.model.Expr;
import dev.tieout.internal.sql.model.Query;
import dev.tieout.internal.sql.model.Source;
import dev.tieout.internal.sql.model.Walk;
import dev.tieout.internal.warehouse.Link;
import dev.tieout.internal.warehouse.Table;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The tables that a query and its controls read, and how their rows depend on each other. */
final class ProbeSchema {
    private static final String[] COMPARISONS = {"=", "<", "<=", ">", ">=", "BETWEEN"};

    private final DataFacts data;
    private final List<Table> tables;
    private final Set<Link> inferred = new LinkedHashSet<>();
    /** For each column, those of other tables that it is compared with. */
    private final Map<TableColumn, Set<TableColumn>> joined = new LinkedHashMap<>();

    ProbeSchema(List<Query> queries, DataFacts data) {
        this.data = data;
        this.tables = scanned(queries);
        queries.stream()
                .flatMap(query -> Walk.blocks(query).stream())
                .flatMap(block -> Walk.nodes(block.predicates()).stream())
                .filter(node -> node.is(COMPARISONS))
                .forEach(this::note);
    }

    static List<Table> scanned(List<Query> queries) {
        return Walk.tablesOf(
                queries.stream().flatMap(Walk::sources).filter(Source::isScan).toList());
    }

    private void note(Expr comparison) {
        Expr left = comparison.operand(0);
        for (Expr right : comparison.operands().subList(1, comparison.operands().size())) {
            note(left, right, comparison.is("="));
            note(right, left, comparison.is("="));
        }
    }

    /** A join onto a table's key is a reference, declared or not. */
    private void note(Expr from, Expr to, boolean equal) {
        for (TableColumn one : TableColumn.within(from)) {
            TableColumn.within(to).stream()
                    .filter(other -> !other.table().equals(one.table()))
                    .forEach(other -> joined.computeIfAbsent(one, any -> new LinkedHashSet<>())
                            .add(other));
        }
        TableColumn child = TableColumn.of(from).orElse(null);
        TableColumn parent = TableColumn.of(to).orElse(null);
        if (equal
                && child != null
                && parent != null
                && parent.table().isKey(parent.index())
                && !child.table().isKey(child.index())) {
            inferred.add(new Link(child.table(), List.of(child.index()), parent.table(), List.of(parent.index())));
        }
    }

    List<Table> tables() {
        return tables;
    }

    /** Whether the registry says what a row of any of the tables is. */
    boolean isDescribed() {
        return tables.stream().anyMatch(data.catalog().described()::contains);
    }

    /** A table's references, also to tables that are not read. */
    List<Link> links(Table child) {
        return Stream.concat(
                        data.catalog().links(child).stream(),
                        inferred.stream().filter(link -> link.child().equals(child)))
                .distinct()
                .toList();
    }

    List<Link> linksTo(Table parent) {
        return tables.stream()
                .flatMap(child -> links(child).stream())
                .filter(link -> link.parent().equals(parent))
                .toList();
    }

    boolean isReference(TableColumn column) {
        return links(column.table()).stream().anyMatch(link -> link.columns().contains(column.index()));
    }

    boolean leadsToHeader(TableColumn column) {
        return links(column.table()).stream()
                .anyMatch(link -> link.columns().contains(column.index()) && isDated(link.parent()));
    }

    /** Whether a column's values must be found in another table: it is a reference, or is joined to a lookup. */
    boolean needsAMatch(TableColumn column) {
        return isReference(column)
                || joined.getOrDefault(column, Set.of()).stream().anyMatch(other -> isLookup(other.table()));
    }

    /** Whether a table has a time, or is part of one that has, as an order's lines are. */
    boolean isDated(Table table) {
        return Stream.concat(Stream.of(table), links(table).stream().map(Link::parent))
                .flatMap(start -> data.catalog().reachedFrom(start).stream())
                .anyMatch(reached -> reached.timeColumn() >= 0);
    }

    /** Whether a table has a row for each thing and date, as balances and budgets do. */
    boolean isSnapshot(Table table) {
        return table.rules().timeGrain() != null
                || !table.rules().levels().isEmpty()
                || datedKey(table).isPresent();
    }

    /** The columns beside the date, in a key of several that has one. */
    Optional<List<Integer>> datedKey(Table table) {
        return table.keys().stream()
                .filter(key -> key.size() > 1)
                .flatMap(key -> Stream.of(key.stream()
                                .filter(column -> !new TableColumn(table, column).holdsDates(data))
                                .toList())
                        .filter(rest -> !rest.isEmpty() && rest.size() < key.size()))
                .findFirst();
    }

    boolean hasVersions(Table table) {
        return Versions.of(table, data).isPresent();
    }

    /** Whether other rows need a table to be complete: a calendar, exchange rates, or the versions of a dimension. */
    boolean isLookup(Table table) {
        return table.calendarColumn() >= 0
                || (hasVersions(table) && tables.size() > 1)
                || linksTo(table).stream()
                        .anyMatch(link -> table.timeColumn() < 0
                                && table.keys().stream().noneMatch(link.parentColumns()::containsAll))
                || isJoinedByDatedKey(table)
                || joined.entrySet().stream()
                        .filter(join -> join.getKey().table().equals(table)
                                && join.getKey().holdsDates(data))
                        .flatMap(join -> join.getValue().stream())
                        .anyMatch(other -> other.holdsDates(data) && servesDatesOf(table, other.table()));
    }

    private boolean isJoinedByDatedKey(Table table) {
        return table.rules().levels().isEmpty()
                && datedKey(table).stream()
                        .anyMatch(key -> key.stream()
                                .map(column -> new TableColumn(table, column))
                                .allMatch(column -> joined.getOrDefault(column, Set.of()).stream()
                                                .anyMatch(other ->
                                                        !other.table().isKey(other.index()) || !isReference(column))
                                        && links(table).stream()
                                                .noneMatch(
                                                        link -> link.columns().contains(column.index())
                                                                && tables.contains(link.parent()))));
    }

    /** Of two tables that are joined by date, the lookup is the one with no time of its own, or else the smaller. */
    private boolean servesDatesOf(Table table, Table other) {
        boolean related = Stream.concat(links(table).stream(), links(other).stream())
                .anyMatch(link -> link.parent().equals(table) || link.parent().equals(other));
        if (related || isJoinedByDatedKey(other) || other.calendarColumn() >= 0 || hasVersions(other)) {
            return false;
        }
        boolean isFact = table.statusColumn() >= 0 || !linksTo(table).isEmpty();
        return isDated(table) != isDated(other)
                ? isDated(other)
                : !isFact && data.rowCount(table) < data.rowCount(other);
    }
}
