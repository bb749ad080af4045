package dev.tieout.internal.warehouse;

import dev.tieout.registry.TableRules;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The warehouse's tables, each read when it is first needed and joined with what the registry says of it. */
public final class Catalog {
    private final Warehouse warehouse;
    private final List<TableRules> rules;
    private final List<String> names;
    private final Map<String, Table> tables = new HashMap<>();

    public Catalog(Warehouse warehouse, List<TableRules> rules) {
        this.warehouse = warehouse;
        this.rules = rules;
        this.names = warehouse.call(warehouse.engine()::tableNames);
    }

    public Warehouse warehouse() {
        return warehouse;
    }

    public List<String> names() {
        return names;
    }

    /** A table by its name in the registry. */
    public Optional<Table> find(String name) {
        return find(List.of(name)).or(() -> find(parts(name)));
    }

    /** A table by the parts of its name in a query. */
    public Optional<Table> find(List<String> parts) {
        return names.stream()
                .filter(name -> warehouse.engine().means(parts, name))
                .findFirst()
                .map(name -> tables.computeIfAbsent(name, this::read));
    }

    /** The tables that the registry describes. */
    public List<Table> described() {
        return rules.stream().flatMap(table -> find(table.name()).stream()).toList();
    }

    public String ddl(Table table) {
        return warehouse.call(connection -> warehouse.engine().ddl(connection, table));
    }

    /** A table's references whose other end exists. */
    public List<Link> links(Table child) {
        List<Link> links = new ArrayList<>();
        for (Table.Reference reference : child.references()) {
            find(reference.target()).ifPresent(parent -> {
                List<Integer> key = reference.targetColumns().isEmpty()
                        ? parent.keys().stream().findFirst().orElse(List.of())
                        : reference.targetColumns().stream()
                                .map(parent::indexOf)
                                .toList();
                if (key.size() == reference.columns().size()
                        && !key.contains(-1)
                        && !reference.columns().contains(-1)) {
                    links.add(new Link(child, reference.columns(), parent, key));
                }
            });
        }
        return links;
    }

    /** The shortest chain of references to a table that is wanted; empty if the table itself is. */
    public Optional<List<Link>> path(Table from, Predicate<Table> wanted) {
        Map<Table, List<Link>> paths = new HashMap<>(Map.of(from, List.of()));
        Deque<Table> queue = new ArrayDeque<>(List.of(from));
        while (!queue.isEmpty()) {
            Table table = queue.poll();
            List<Link> path = Objects.requireNonNull(paths.get(table));
            if (wanted.test(table)) {
                return Optional.of(path);
            }
            for (Link link : links(table)) {
                if (paths.putIfAbsent(
                                link.parent(),
                                Stream.concat(path.stream(), Stream.of(link)).toList())
                        == null) {
                    queue.add(link.parent());
                }
            }
        }
        return Optional.empty();
    }

    /** A table, and all that it references, directly or not. */
    public Set<Table> reachedFrom(Table from) {
        Set<Table> reached = new LinkedHashSet<>(List.of(from));
        Deque<Table> queue = new ArrayDeque<>(reached);
        while (!queue.isEmpty()) {
            links(queue.poll()).stream().map(Link::parent).filter(reached::add).forEach(queue::add);
        }
        return reached;
    }

    private Table read(String name) {
        Table table = warehouse.call(connection -> warehouse.engine().describe(connection, name));
        return rules.stream()
                .filter(described -> warehouse.engine().means(List.of(described.name()), name)
                        || warehouse.engine().means(parts(described.name()), name))
                .findFirst()
                .map(table::describedBy)
                .orElse(table);
    }

    private static List<String> parts(String name) {
        return List.of(name.split("\\.", -1));
    }
}
