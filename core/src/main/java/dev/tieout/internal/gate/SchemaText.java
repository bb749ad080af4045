package dev.tieout.internal.gate;

import dev.tieout.Reading;
import dev.tieout.internal.control.Fingerprint;
import dev.tieout.internal.sql.facts.DataFacts;
import dev.tieout.internal.sql.model.Walk;
import dev.tieout.internal.warehouse.Catalog;
import dev.tieout.internal.warehouse.Table;
import dev.tieout.text.Prose;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The warehouse as a model may see it: DDL and row counts, and no value from any row. */
public final class SchemaText {
    private static final int MOST_UNDESCRIBED = 50;
    /** About 2,000 tokens, which leaves room for attempts and feedback in a small model's context. */
    private static final int MOST_CHARACTERS = 6_000;

    private static final int MOST_NAME_CHARACTERS = 1_500;
    private static final int FEWEST_OTHERS = 2;
    private static final int MOST_OTHERS = 8;

    private SchemaText() {}

    public static String of(Snapshot snapshot) {
        return of(snapshot, inUse(snapshot));
    }

    private static String of(Snapshot snapshot, Collection<Table> tables) {
        return tables.stream()
                .map(table -> snapshot.catalog().ddl(table).strip() + ";" + rowCount(snapshot, table))
                .collect(Collectors.joining("\n\n"));
    }

    /**
     * All tables in use if they are few, and else those that a question needs. A control's tables are then mixed with
     * others and sorted by name, so that the choice does not give the control away.
     */
    public static String of(Snapshot snapshot, Reading reading) {
        List<Table> all = snapshot.hasManyTables() ? candidates(snapshot) : inUse(snapshot);
        if (length(snapshot, all) <= MOST_CHARACTERS) {
            return of(snapshot, all);
        }
        Set<Table> shown = new TreeSet<>(Comparator.comparing(Table::name).thenComparing(Table::sqlName));
        Stream.concat(
                        QuestionTables.ofControl(snapshot, reading).stream(),
                        QuestionTables.ofSlice(snapshot, reading).stream())
                .forEach(table -> shown.addAll(snapshot.catalog().reachedFrom(table)));
        String text = reading.question().text();
        List<Table> nearest = QuestionTables.nearestFirst(text, all);
        Set<Table> others = new LinkedHashSet<>(QuestionTables.namedIn(text, all, snapshot));
        others.addAll(nearest);
        others.removeAll(shown);
        int added = 0;
        for (Table other : others) {
            Set<Table> more = new LinkedHashSet<>(shown);
            more.addAll(snapshot.catalog().reachedFrom(other));
            if (added == MOST_OTHERS || (added >= FEWEST_OTHERS && length(snapshot, more) > MOST_CHARACTERS)) {
                break;
            }
            shown.addAll(more);
            added++;
        }
        String rest = nearest.stream()
                .filter(table -> reading.control() == null && !shown.contains(table))
                .map(Table::name)
                .collect(Collectors.joining(", "));
        return of(snapshot, shown)
                + (rest.isEmpty() ? "" : "\n\n-- Other tables: " + Prose.start(rest, MOST_NAME_CHARACTERS));
    }

    private static int length(Snapshot snapshot, Collection<Table> tables) {
        return tables.stream()
                .mapToInt(table -> snapshot.catalog().ddl(table).length())
                .sum();
    }

    private static List<Table> candidates(Snapshot snapshot) {
        Catalog catalog = snapshot.catalog();
        return Stream.of(
                        catalog.described().stream(),
                        snapshot.registry().dimensions().stream()
                                .flatMap(dimension ->
                                        catalog.find(dimension.column().table()).stream()),
                        QuestionTables.spelledInControls(snapshot).stream())
                .flatMap(tables -> tables)
                .flatMap(table -> catalog.reachedFrom(table).stream())
                .distinct()
                .toList();
    }

    /** Changes with the schema and the row counts of the tables in use. */
    public static String fingerprint(Snapshot snapshot) {
        return Fingerprint.of(List.of(of(snapshot)));
    }

    /** Changes with the schema of the tables that a question may read, and the row counts of its control's. */
    public static String fingerprint(Snapshot snapshot, Reading reading) {
        List<Table> own = QuestionTables.ofControl(snapshot, reading);
        Stream<Table> others = snapshot.hasManyTables() ? Stream.of() : snapshot.catalog().described().stream();
        if (own.isEmpty()) {
            others = (snapshot.hasManyTables() ? candidates(snapshot) : inUse(snapshot)).stream();
        }
        List<String> schemas = Stream.concat(own.stream(), others)
                .flatMap(table -> snapshot.catalog().reachedFrom(table).stream())
                .distinct()
                .map(snapshot.catalog()::ddl)
                .toList();
        return Fingerprint.of(List.of(of(snapshot, own), String.join(";", schemas)));
    }

    private static String rowCount(Snapshot snapshot, Table table) {
        if (table.viewSql() != null) {
            return "";
        }
        DataFacts data = snapshot.data();
        return "\n-- " + (data.isLarge(table) ? "over " + DataFacts.MOST_COUNTED : data.rowCount(table)) + " rows";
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
