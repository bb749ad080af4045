package dev.tieout.internal.check.probe;

import dev.tieout.internal.sql.facts.DataFacts;
import dev.tieout.internal.sql.facts.Timeline;
import dev.tieout.internal.sql.facts.Versions;
import dev.tieout.internal.sql.model.Expr;
import dev.tieout.internal.sql.model.Rewrite;
import dev.tieout.internal.sql.model.Source;
import dev.tieout.internal.warehouse.Catalog;
import dev.tieout.internal.warehouse.Table;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * A table whose rows a probe keeps or drops, a key at a time.
 *
 * @param thing what the key identifies; tables that share a thing drop the same ones
 */
record ProbedTable(Table table, List<Integer> key, String thing) {
    private static final int MOST_COLUMNS = 8;
    private static final Pattern PLAIN_TYPE = Pattern.compile(
            "(?i)(?!row|map|array|struct)[^\\[]*(?:INT|CHAR|TEXT|DATE|TIME|UUID|DEC|NUM|REAL|DOUB|FLOA)[^\\[]*");

    /**
     * What to thin among the sources that are read. A dated table goes an order at a time, with all its lines, and
     * what it references is left whole, since dropping a product would take lines out of orders. So are
     * rates and versions, which other rows need.
     */
    static List<ProbedTable> among(List<Source> sources, ProbeSchema schema, DataFacts data) {
        Catalog catalog = data.catalog();
        List<Table> tables = sources.stream()
                .filter(Source::isScan)
                .map(Source::requireTable)
                .distinct()
                .toList();
        Set<ProbedTable> dated = new LinkedHashSet<>();
        for (Source source : sources) {
            if (source.table() != null && !schema.isLookup(source.table())) {
                ofFact(source, schema, data).ifPresent(dated::add);
            }
        }
        List<ProbedTable> all = new ArrayList<>(shareThings(dated));
        Set<Table> facts = all.stream().map(ProbedTable::table).collect(Collectors.toSet());
        Set<Table> settled = tables.stream()
                .filter(table -> !Collections.disjoint(catalog.reachedFrom(table), facts))
                .flatMap(table -> catalog.reachedFrom(table).stream())
                .collect(Collectors.toSet());
        tables.stream()
                .filter(table -> !settled.contains(table) && !schema.isLookup(table))
                .filter(table -> table.viewSql() == null || !table.keys().isEmpty() || tables.size() == 1)
                .forEach(table -> byKey(table, schema, data).ifPresent(all::add));
        return all;
    }

    /** A thing's snapshots or versions go together. A table with no key is drawn on its plain values. */
    private static Optional<ProbedTable> byKey(Table table, ProbeSchema schema, DataFacts data) {
        Versions versions = Versions.of(table, data).orElse(null);
        List<Integer> key = versions != null
                ? versions.of()
                : schema.datedKey(table)
                        .or(() -> table.keys().stream().findFirst())
                        .orElseGet(() -> IntStream.range(0, table.fields().size())
                                .filter(column -> PLAIN_TYPE
                                        .matcher(table.fields().get(column).type())
                                        .matches())
                                .filter(column ->
                                        !schema.isSnapshot(table) || !new TableColumn(table, column).holdsDates(data))
                                .limit(MOST_COLUMNS)
                                .boxed()
                                .toList());
        return key.isEmpty() ? Optional.empty() : Optional.of(new ProbedTable(table, key, table.name()));
    }

    private static Optional<ProbedTable> ofFact(Source source, ProbeSchema schema, DataFacts data) {
        Optional<Timeline> found = Timeline.of(source.requireTable(), data);
        if (found.isEmpty()) {
            return Optional.empty();
        }
        Table table = found.get().filterColumn().table();
        for (Map.Entry<String, String> entity : table.rules().entities().entrySet()) {
            int column = table.indexOf(entity.getValue());
            boolean isDimension = data.catalog().links(table).stream()
                    .anyMatch(link ->
                            link.columns().contains(column) && link.parent().timeColumn() < 0);
            if (!isDimension
                    && (table.rules().repeated().containsValue(entity.getKey())
                            || data.settlesDay(found.get(), column))) {
                return table.viewSql() == null
                        ? Optional.of(new ProbedTable(table, List.of(column), entity.getKey()))
                        : beneath(source, column, entity.getKey(), data.catalog());
            }
        }
        return table.viewSql() == null ? byKey(table, schema, data) : Optional.empty();
    }

    /** A view's entity, in the table that it comes from. */
    private static Optional<ProbedTable> beneath(Source view, int column, String entity, Catalog catalog) {
        if (view.isScan() || column >= view.columns().size()) {
            return Optional.empty();
        }
        if (!(Rewrite.expand(view.column(column)) instanceof Expr.Column base
                && base.source().isScan())) {
            return Optional.empty();
        }
        Table table = base.source().requireTable();
        return Optional.of(catalog.links(table).stream()
                .filter(link -> link.columns().equals(List.of(base.index())))
                .map(link -> new ProbedTable(
                        link.parent(), link.parentColumns(), link.parent().name()))
                .findFirst()
                .orElse(new ProbedTable(table, List.of(base.index()), entity)));
    }

    /** Payments go with their order where both tables name that entity. */
    private static List<ProbedTable> shareThings(Set<ProbedTable> probedTables) {
        return probedTables.stream()
                .map(own -> probedTables.stream()
                        .map(ProbedTable::thing)
                        .filter(own.table().rules().entities()::containsKey)
                        .findFirst()
                        .map(thing -> new ProbedTable(
                                own.table(),
                                List.of(own.table()
                                        .indexOf(own.table().rules().entities().get(thing))),
                                thing))
                        .orElse(own))
                .distinct()
                .toList();
    }
}
