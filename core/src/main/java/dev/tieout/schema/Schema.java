package dev.tieout.schema;

import dev.tieout.Gate;
import dev.tieout.internal.fault.FaultException;
import dev.tieout.internal.gate.Lint;
import dev.tieout.internal.gate.Snapshot;
import dev.tieout.internal.warehouse.Catalog;
import dev.tieout.internal.warehouse.Engines;
import dev.tieout.internal.warehouse.Table;
import dev.tieout.internal.warehouse.Warehouse;
import dev.tieout.registry.CalendarRules;
import dev.tieout.registry.Registry;
import java.time.Duration;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One snapshot of a warehouse that has no registry yet: its tables and keys, and read-only queries on them. A method
 * that reads may throw {@link RefusedQueryException}.
 */
public final class Schema {
    private final Warehouse warehouse;
    private final Function<ZoneId, Warehouse> opener;
    private final Catalog catalog;
    private final Map<SchemaTable, Table> found = new HashMap<>();

    private Schema(Warehouse warehouse, Function<ZoneId, Warehouse> opener) {
        this.opener = opener;
        this.warehouse = warehouse;
        this.catalog = new Catalog(warehouse, List.of());
    }

    /** Opens the warehouse for as long as the work takes. The time limit is for each query. */
    public static <T> T read(String database, Duration timeLimit, Function<Schema, T> work) {
        Function<ZoneId, Warehouse> opener = zone -> new Warehouse(
                Engines.of(database, zone), timeLimit, Gate.Settings.standard().rowLimit());
        try (Warehouse warehouse = opener.apply(CalendarRules.standard().timezone())) {
            return reading(() -> warehouse.inSnapshot(changed -> work.apply(new Schema(warehouse, opener))));
        }
    }

    /** The warehouse's name for a message, with no password in it. */
    public String location() {
        return warehouse.engine().location();
    }

    /** Such as SQLite or Trino. */
    public String engine() {
        return warehouse.engine().name();
    }

    public List<String> tableNames() {
        return reading(catalog::names);
    }

    public Optional<SchemaTable> table(String name) {
        return reading(() -> catalog.find(name).map(this::describe));
    }

    /** A table, and all that its foreign keys lead to. */
    public List<SchemaTable> reachedFrom(SchemaTable table) {
        return reading(() ->
                catalog.reachedFrom(stored(table)).stream().map(this::describe).toList());
    }

    public List<SchemaTable.ForeignKey> foreignKeys(SchemaTable table) {
        return reading(() -> catalog.links(stored(table)).stream()
                .map(link -> new SchemaTable.ForeignKey(
                        names(link.child(), link.columns()),
                        describe(link.parent()),
                        names(link.parent(), link.parentColumns())))
                .toList());
    }

    /** A query's first 50,000 rows. Numbers are {@code BigDecimal}, and dates are ISO texts. */
    public List<List<@Nullable Object>> rows(String sql) {
        return reading(() -> warehouse.profile(sql, Map.of()).values());
    }

    /** SQL for the day of a time value, given its column and one value that it holds. */
    public String day(String sql, SchemaTable.Field field, Object sample) {
        return warehouse.engine().day(sql, new Table.Field(field.name(), field.type(), false), sample);
    }

    /** What is wrong with a registry for this warehouse. */
    public List<Gate.LintFinding> lint(Registry registry) {
        ZoneId zone = registry.calendar().timezone();
        if (zone.equals(CalendarRules.standard().timezone())) {
            return reading(() -> Lint.of(new Snapshot(registry, warehouse, null)));
        }
        // A connection reads times on one clock.
        try (Warehouse local = opener.apply(zone)) {
            return reading(() -> local.inSnapshot(changed -> Lint.of(new Snapshot(registry, local, null))));
        }
    }

    private SchemaTable describe(Table table) {
        SchemaTable described = new SchemaTable(
                table.name(),
                table.sqlName(),
                table.viewSql() != null,
                table.fields().stream()
                        .filter(field -> !field.hidden())
                        .map(field -> new SchemaTable.Field(field.name(), field.type()))
                        .toList(),
                table.keys().stream().map(key -> names(table, key)).toList());
        found.put(described, table);
        return described;
    }

    private Table stored(SchemaTable table) {
        return Objects.requireNonNull(found.get(table));
    }

    private static List<String> names(Table table, List<Integer> columns) {
        return columns.stream().map(table::nameOf).toList();
    }

    private static <T> T reading(Supplier<T> step) {
        try {
            return step.get();
        } catch (FaultException e) {
            throw new RefusedQueryException(e.fault().message());
        }
    }
}
