package dev.tieout.internal.check.probe;

import dev.tieout.internal.sql.facts.DataFacts;
import dev.tieout.internal.sql.model.Overlay;
import dev.tieout.internal.sql.model.Query;
import dev.tieout.internal.warehouse.Link;
import dev.tieout.internal.warehouse.Table;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The stored rows that a probe adds its own to. A small table and a lookup stay whole. Any other is cut to a few rows
 * that count, with the rest of their orders and all that they reference.
 */
final class ProbeBase {
    private final ProbeSchema schema;
    private final TableSamples samples;
    private final DataFacts data;
    private final Map<Table, Set<Row>> counted = new HashMap<>();
    private final Map<Table, Set<Row>> kept = new LinkedHashMap<>();

    /** @param parameters those of the controls */
    ProbeBase(
            Query query,
            List<Query> controls,
            Map<String, ?> parameters,
            ProbeSchema schema,
            TableSamples samples,
            DataFacts data) {
        this.schema = schema;
        this.samples = samples;
        this.data = data;
        Set<Table> wanted = new LinkedHashSet<>(schema.tables());
        wanted.removeIf(schema::isLookup);
        wanted.stream()
                .filter(table -> samples.isBig(table) || (schema.isDated(table) && !schema.isSnapshot(table)))
                .forEach(this::cut);
        for (Query each : Stream.concat(Stream.of(query), controls.stream()).toList()) {
            CountedRows.of(each, wanted, samples, schema, new DataFacts(data.catalog(), parameters))
                    .forEach(row -> counted.computeIfAbsent(row.table(), any -> new LinkedHashSet<>())
                            .add(row));
            wanted.removeAll(counted.keySet());
        }
        kept.forEach((table, rows) -> rows.addAll(counted(table)));
        addParents(kept, List.of());
        for (Table parent : kept.keySet()) {
            for (Link link : schema.isDated(parent) ? schema.linksTo(parent) : List.<Link>of()) {
                if (kept.containsKey(link.child()) && !link.child().equals(parent)) {
                    kept(link.child())
                            .addAll(samples.matching(link.child(), link.columns(), kept(parent), link.parentColumns()));
                }
            }
        }
        addParents(kept, List.of());
    }

    private void cut(Table table) {
        if (!schema.isLookup(table) && kept.putIfAbsent(table, new LinkedHashSet<>()) == null) {
            schema.linksTo(table).forEach(link -> cut(link.child()));
        }
    }

    private Set<Row> kept(Table table) {
        return Objects.requireNonNull(kept.get(table));
    }

    /** Adds to the cut tables each stored row that their rows, or the added ones, reference. */
    private void addParents(Map<Table, Set<Row>> tables, List<Row> added) {
        boolean grew = true;
        for (int round = 0; grew && round <= schema.tables().size(); round++) {
            grew = false;
            for (Map.Entry<Table, Set<Row>> parent : tables.entrySet()) {
                for (Link link : schema.linksTo(parent.getKey())) {
                    Set<List<String>> present = rowsOf(link.parent(), tables, added)
                            .map(row -> row.key(link.parentColumns()))
                            .collect(Collectors.toSet());
                    List<Row> orphans = rowsOf(link.child(), tables, added)
                            .filter(row -> !present.contains(row.key(link.columns())))
                            .toList();
                    grew |= parent.getValue()
                            .addAll(samples.matching(link.parent(), link.parentColumns(), orphans, link.columns()));
                }
            }
        }
    }

    private static Stream<Row> rowsOf(Table table, Map<Table, Set<Row>> tables, List<Row> added) {
        return Stream.concat(
                tables.getOrDefault(table, Set.of()).stream(),
                added.stream().filter(row -> row.table().equals(table)));
    }

    /** A few rows of a table that count towards the figure. */
    List<Row> counted(Table table) {
        return List.copyOf(counted.getOrDefault(table, Set.of()));
    }

    /** The stored rows that a probe sees, of any table but a lookup. */
    Collection<Row> rows(Table table) {
        return kept.containsKey(table) ? kept(table) : samples.of(table);
    }

    Overlay with(List<Row> added) {
        Map<Table, Set<Row>> tables = new LinkedHashMap<>();
        kept.forEach((table, rows) -> tables.put(table, new LinkedHashSet<>(rows)));
        addParents(tables, added);
        Map<Table, String> sql = new HashMap<>();
        for (Table table : schema.tables()) {
            List<Row> rows = rowsOf(table, tables, added).toList();
            if (!rows.isEmpty() || kept.containsKey(table)) {
                sql.put(
                        table,
                        RowsAsSql.of(table, samples.columns(table), rows, !kept.containsKey(table), data.engine()));
            }
        }
        return Overlay.replacing(sql);
    }
}
