package dev.tieout.internal.check.probe;

import dev.tieout.internal.sql.facts.DataFacts;
import dev.tieout.internal.sql.model.Block;
import dev.tieout.internal.sql.model.Expr;
import dev.tieout.internal.sql.model.Overlay;
import dev.tieout.internal.sql.model.Query;
import dev.tieout.internal.sql.model.Rewrite;
import dev.tieout.internal.sql.model.Source;
import dev.tieout.internal.sql.model.SqlWriter;
import dev.tieout.internal.sql.model.Walk;
import dev.tieout.internal.warehouse.Catalog;
import dev.tieout.internal.warehouse.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Finds out whether a probe has broken what a right query may rely on, so that a difference there is no fault. */
public final class ImpossibleData {
    private ImpossibleData() {}

    /** Judges one probe. The parameters are those of the controls. */
    public static boolean isIn(Overlay probe, List<Query> queries, Map<String, ?> parameters, Catalog catalog) {
        DataFacts data = new DataFacts(catalog, parameters);
        ProbeSchema schema = new ProbeSchema(queries, data);
        if (probe.replacements().isEmpty()) {
            return schema.tables().stream()
                    .filter(table -> schema.isSnapshot(table) && table.timeColumn() >= 0)
                    .anyMatch(table -> dates(table, probe, data) < dates(table, Overlay.NONE, data));
        }
        return queries.stream()
                .flatMap(query -> Walk.blocks(query).stream())
                .filter(Walk::standsAlone)
                .anyMatch(block -> IntStream.range(1, block.joins().size())
                        .anyMatch(join -> lacksALookup(block, join, probe, schema, data)));
    }

    /** A table of snapshots has rows for each of its dates. */
    private static long dates(Table table, Overlay probe, DataFacts data) {
        Source scan = DataFacts.scan(table);
        Block days = Block.allOf(scan).withOutputs(List.of(scan.column(table.timeColumn())));
        return DataFacts.number(data.rows("SELECT COUNT(DISTINCT c0) FROM (" + SqlWriter.of(days, probe) + ") days")
                .values()
                .get(0)
                .get(0));
    }

    /** Whether a row that counts finds no rate or version at all for its date. */
    private static boolean lacksALookup(Block block, int place, Overlay probe, ProbeSchema schema, DataFacts data) {
        Block.Join join = block.joins().get(place);
        Source lookup = join.source();
        if (!lookup.isScan() || join.on() == null || !schema.isLookup(lookup.requireTable())) {
            return false;
        }
        List<Block.Join> joins = new ArrayList<>(block.joins().subList(0, place));
        List<Source> before = block.sources().subList(0, place);
        // A test on the lookup alone is the query's own filter, and no part of finding the row.
        List<Expr> finding = Walk.conjuncts(join.on()).stream()
                .filter(test -> Walk.columns(test).stream().anyMatch(column -> before.contains(column.source())))
                .toList();
        joins.add(new Block.Join(Block.Kind.LEFT, lookup, Rewrite.all(finding)));
        List<Expr> tests = new ArrayList<>(Walk.conjuncts(block.where()));
        tests.removeIf(test -> !Walk.columns(test).stream().allMatch(column -> before.contains(column.source())));
        tests.add(new Expr.Literal(DataFacts.isNull(lookup.column(0)), null, lookup.span()));
        return data.exists(
                SqlWriter.of(Block.select(List.of(lookup.column(0)), List.of(""), joins, Rewrite.all(tests)), probe));
    }
}
