package dev.tieout.internal.check.probe;

import dev.tieout.internal.sql.facts.DataFacts;
import dev.tieout.internal.sql.model.Block;
import dev.tieout.internal.sql.model.Expr;
import dev.tieout.internal.sql.model.Query;
import dev.tieout.internal.sql.model.Rewrite;
import dev.tieout.internal.sql.model.Source;
import dev.tieout.internal.sql.model.SqlWriter;
import dev.tieout.internal.sql.model.Walk;
import dev.tieout.internal.warehouse.Table;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds a few stored rows that a query's joins and filters let through. */
final class CountedRows {
    private static final Expr MOST = new Expr.Literal("4", null, Rewrite.TRUE.span());

    /** A SELECT's joins, and the columns in which each table beneath them shows. */
    private record Opened(List<Block.Join> joins, Map<Source, List<Expr>> scans) {}

    private final Function<Table, List<Integer>> columns;

    private CountedRows(Function<Table, List<Integer>> columns) {
        this.columns = columns;
    }

    /** @param wanted the tables for which a SELECT is worth a run */
    static List<Row> of(Query query, Set<Table> wanted, TableSamples samples, ProbeSchema schema, DataFacts data) {
        CountedRows finder = new CountedRows(samples::columns);
        Set<Source> seen = new HashSet<>();
        List<Row> rows = new ArrayList<>();
        for (Block block : Walk.blocks(query)) {
            Opened opened = finder.open(block);
            if (Walk.standsAlone(block)
                    && opened.scans().keySet().stream()
                            .anyMatch(scan -> wanted.contains(scan.table()) && !seen.contains(scan))) {
                seen.addAll(opened.scans().keySet());
                for (List<@Nullable Object> found :
                        data.rows(SqlWriter.of(select(block, opened, schema))).values()) {
                    int from = 0;
                    for (Map.Entry<Source, List<Expr>> scan : opened.scans().entrySet()) {
                        List<@Nullable Object> cells =
                                found.subList(from, from + scan.getValue().size());
                        if (cells.stream().anyMatch(Objects::nonNull)) {
                            rows.add(samples.row(scan.getKey().requireTable(), cells));
                        }
                        from += cells.size();
                    }
                }
            }
        }
        return rows;
    }

    private static Block select(Block block, Opened opened, ProbeSchema schema) {
        List<Expr> tests = new ArrayList<>(Walk.conjuncts(block.where()));
        // A query may filter in its aggregate.
        Walk.aggregates(block.outputs()).stream()
                .filter(call -> call.window() == null)
                .limit(1)
                .forEach(call -> {
                    Stream.ofNullable(call.filter()).forEach(tests::add);
                    call.arguments().stream()
                            .filter(argument -> call.is("sum", "total", "count"))
                            .map(argument -> new Expr.Operation(
                                    "",
                                    List.of(argument),
                                    List.of("(", call.isSum() ? ") <> 0" : ") IS NOT NULL"),
                                    call.span()))
                            .forEach(tests::add);
                });
        // Of a thing's snapshots, the last is the one that counts.
        List<Block.SortKey> order = new ArrayList<>();
        for (Source scan : block.sources()) {
            if (scan.isScan()
                    && scan.requireTable().timeColumn() >= 0
                    && schema.isSnapshot(scan.requireTable())
                    && !schema.isLookup(scan.requireTable())) {
                order.add(new Block.SortKey(scan.column(scan.requireTable().timeColumn()), " DESC"));
            }
        }
        return new Block(
                        opened.joins(),
                        Rewrite.all(tests),
                        List.of(),
                        null,
                        List.of(),
                        List.of(),
                        false,
                        new Block.Ordering(order, MOST, null))
                .withOutputs(
                        opened.scans().values().stream().flatMap(List::stream).toList());
    }

    /** Has each view or subquery that only joins and filters pass on its tables' columns. */
    private Opened open(Block block) {
        List<Block.Join> joins = new ArrayList<>();
        Map<Source, List<Expr>> scans = new LinkedHashMap<>();
        for (Block.Join join : block.joins()) {
            Source source = join.source();
            if (source.isScan()) {
                scans.put(
                        source,
                        columns.apply(source.requireTable()).stream()
                                .<Expr>map(source::column)
                                .toList());
            } else if (source.recursion() == null
                    && source.query() instanceof Block inner
                    && !inner.aggregates()
                    && !inner.distinct()) {
                Opened opened = open(inner);
                List<Expr> outputs = new ArrayList<>(inner.outputs());
                opened.scans().values().forEach(outputs::addAll);
                source = source.withQuery(inner.withJoins(opened.joins()).withOutputs(outputs));
                int from = inner.outputs().size();
                for (Map.Entry<Source, List<Expr>> scan : opened.scans().entrySet()) {
                    scans.put(
                            scan.getKey(),
                            source.allColumns()
                                    .subList(from, from + scan.getValue().size()));
                    from += scan.getValue().size();
                }
            }
            joins.add(new Block.Join(join.kind(), source, join.on()));
        }
        return new Opened(joins, scans);
    }
}
