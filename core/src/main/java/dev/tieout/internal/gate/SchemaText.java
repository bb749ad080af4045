package dev.tieout.internal.gate;

import dev.tieout.internal.control.Fingerprint;
import dev.tieout.internal.sql.model.Walk;
import dev.tieout.internal.warehouse.Catalog;
import dev.tieout.internal.warehouse.Table;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** The warehouse as a model may see it: DDL and row counts, and no value from any row. */
public final class SchemaText {
    private static final int MOST_UNDESCRIBED = 50;

    private SchemaText() {}

    public static String of(Snapshot snapshot) {
        return inUse(snapshot).stream()
                .map(table -> snapshot.catalog().ddl(table).strip() + ";" + rowCount(snapshot, table))
                .collect(Collectors.joining("\n\n"));
    }

    /** Changes with the schema and the row counts of the tables in use. */
    public static String fingerprint(Snapshot snapshot) {
        return Fingerprint.of(List.of(of(snapshot)));
    }

    private static String rowCount(Snapshot snapshot, Table table) {
        return table.viewSql() == null ? "\n-- " + snapshot.data().rowCount(table) + " rows" : "";
    }

    /** The tables that the registry names or its controls read, and all that they reference. With none, every table. */
    static List<Table> inUse(Snapshot snapshot) {
        Catalog catalog = snapshot.catalog();
        Set<Table> tables = new LinkedHashSet<>(catalog.described());
        if (tables.isEmpty() && catalog.names().size() <= MOST_UNDESCRIBED) {
            catalog.names().forEach(name -> catalog.find(name).ifPresent(tables::add));
        }
        snapshot.registry()
                .dimensions()
                .forEach(dimension -> catalog.find(dimension.column().table()).ifPresent(tables::add));
        snapshot.registry()
                .metrics()
                .forEach(metric ->
                        snapshot.controls(metric).forEach(control -> tables.addAll(Walk.tables(control.query()))));
        if (tables.isEmpty()) {
            catalog.names().forEach(name -> catalog.find(name).ifPresent(tables::add));
        }
        return tables.stream()
                .flatMap(table -> catalog.reachedFrom(table).stream())
                .distinct()
                .toList();
    }
}
