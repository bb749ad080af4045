package dev.tieout.internal.warehouse;

import dev.tieout.internal.sql.syntax.Dialect;
import dev.tieout.registry.CalendarRules;
import dev.tieout.registry.TableRules;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The warehouse's tables, each read when it is first needed and joined with what the registry says of it. */
public final class Catalog {
    private static final int MOST_NAMES = 10_000;
    private static final Fact<Set<Table>> REACHED = new Fact<>();
    private static final Fact<Optional<Table>> NAMED = new Fact<>();
    private static final Fact<Set<String>> LISTED = new Fact<>();
    private static final Fact<Boolean> SORTED = new Fact<>();

    /** A kind of thing, of type {@code T}, that follows from the tables, their data and the registry alone. */
    public static final class Fact<T> {
        @SuppressWarnings("unchecked") // Only a fact's own type is ever stored under it.
        private T cast(Object value) {
            return (T) value;
        }
    }

    private final Warehouse warehouse;
    private final List<TableRules> rules;
    private final CalendarRules calendar;
    private final Map<List<String>, Optional<Table>> stored = new HashMap<>();
    private final Map<Table, Table> described = new HashMap<>();
    private final Map<Table, List<List<Integer>>> enforced = new HashMap<>();
    private final Map<Table, List<Link>> links = new HashMap<>();
    private final Map<Fact<?>, Map<Object, Object>> derived = new HashMap<>();
    private final Set<String> touched = new HashSet<>();
    private @Nullable List<String> names;
    private @Nullable List<Table> describedTables;

    public Catalog(Warehouse warehouse, List<TableRules> rules) {
        this(warehouse, rules, CalendarRules.standard());
    }

    public Catalog(Warehouse warehouse, List<TableRules> rules, CalendarRules calendar) {
        this.warehouse = warehouse;
        this.rules = rules;
        this.calendar = calendar;
    }

    public CalendarRules calendar() {
        return calendar;
    }

    public Warehouse warehouse() {
        return warehouse;
    }

    /** A fact about a table, a column or a metric, which is worked out once and kept for as long as this catalog is. */
    public <T> T derived(Fact<T> fact, Object about, Supplier<T> work) {
        Map<Object, Object> known = derived.computeIfAbsent(fact, first -> new HashMap<>());
        Object value = known.get(about);
        if (value == null) {
            value = work.get();
            known.put(about, value);
        }
        return fact.cast(value);
    }

    public List<String> names() {
        if (names == null) {
            names = warehouse.call(warehouse.engine()::tableNames);
        }
        return names;
    }

    /** A table by its name in the registry. */
    public Optional<Table> find(String name) {
        return derived(NAMED, name, () -> stored(name).map(this::withRules));
    }

    /** A table by the parts of its name in a query. */
    public Optional<Table> find(List<String> parts) {
        return stored(parts).map(this::withRules);
    }

    /** The tables that the registry describes. */
    public List<Table> described() {
        if (describedTables == null) {
            describedTables =
                    rules.stream().flatMap(table -> find(table.name()).stream()).toList();
        }
        return describedTables;
    }

    /**
     * Whether a table that the registry names has been left alone: the warehouse lists one of that name, and nothing
     * has looked at it.
     */
    public boolean isUntouched(String name) {
        Set<String> listed = derived(
                LISTED, "", () -> names().stream().map(Catalog::shortName).collect(Collectors.toSet()));
        return listed.contains(shortName(name)) && !touched.contains(shortName(name));
    }

    private static String shortName(String name) {
        return Dialect.asciiLower(TypedEngine.unqualified(name));
    }

    public String ddl(Table table) {
        return warehouse.call(connection -> warehouse.engine().ddl(connection, table));
    }

    /** Whether the database itself keeps some columns unique. A key that only the registry declares may be broken. */
    public boolean enforcesKey(Table table, List<Integer> columns) {
        return enforced.getOrDefault(table, List.of()).stream().anyMatch(columns::containsAll);
    }

    /** See {@link Engine#sortsByIndex}. */
    public boolean sortsByIndex(Table table, int column) {
        return derived(
                SORTED,
                List.of(table, column),
                () -> warehouse.call(connection -> warehouse.engine().sortsByIndex(connection, table, column)));
    }

    /** A table's references whose other end exists. */
    public List<Link> links(Table child) {
        return links.computeIfAbsent(child, this::findLinks);
    }

    private List<Link> findLinks(Table child) {
        List<Link> found = new ArrayList<>();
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
                    found.add(new Link(child, reference.columns(), parent, key));
                    if (parent.timeColumn() >= 0 && child.timeColumn() < 0) {
                        warehouse.noteSearched(child, reference.columns().get(0));
                    }
                }
            });
        }
        return List.copyOf(found);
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
        return derived(REACHED, from, () -> Collections.unmodifiableSet(follow(from)));
    }

    private Set<Table> follow(Table from) {
        Set<Table> reached = new LinkedHashSet<>(List.of(from));
        Deque<Table> queue = new ArrayDeque<>(reached);
        while (!queue.isEmpty()) {
            links(queue.poll()).stream().map(Link::parent).filter(reached::add).forEach(queue::add);
        }
        return reached;
    }

    /** A registry's names are not SQL, so one may differ in case from what a query must write. */
    private Optional<Table> stored(String name) {
        return Stream.of(name, Dialect.asciiLower(name))
                .flatMap(spelling -> Stream.of(List.of(spelling.split("\\.", -1)), List.of(spelling)))
                .map(this::stored)
                .flatMap(Optional::stream)
                .findFirst();
    }

    private Optional<Table> stored(List<String> parts) {
        // Most queries name few tables, but a long-lived gate can be sent any number of wrong names.
        if (stored.size() > MOST_NAMES) {
            stored.values().removeIf(Optional::isEmpty);
        }
        return stored.computeIfAbsent(
                parts.stream().map(warehouse.engine()::fold).toList(), key -> {
                    Optional<Table> table =
                            warehouse.call(connection -> warehouse.engine().find(connection, key));
                    table.map(Table::viewSql).ifPresent(warehouse::noteView);
                    return table;
                });
    }

    /** Only rules that could be the table's own are looked up. */
    private Table withRules(Table table) {
        touched.add(shortName(table.name()));
        enforced.putIfAbsent(table, table.keys());
        return described.computeIfAbsent(
                table,
                bare -> rules.stream()
                        .filter(candidate -> TypedEngine.unqualified(candidate.name())
                                .equalsIgnoreCase(TypedEngine.unqualified(bare.name())))
                        .filter(candidate -> stored(candidate.name()).equals(Optional.of(bare)))
                        .findFirst()
                        .map(own -> describe(bare, own))
                        .orElse(bare));
    }

    private Table describe(Table bare, TableRules own) {
        Table table = bare.describedBy(own);
        warehouse.noteSearched(table, table.timeColumn());
        return table;
    }
}
