package dev.tieout.internal.gate;

import dev.tieout.Layout;
import dev.tieout.Layout.Role;
import dev.tieout.Rows;
import dev.tieout.internal.control.DimensionTree;
import dev.tieout.internal.control.DimensionTree.Node;
import dev.tieout.internal.sql.facts.DataFacts;
import dev.tieout.periods.TimeBucket;
import dev.tieout.registry.Metric;
import dev.tieout.results.ResultRows;
import dev.tieout.text.Prose;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Puts a breakdown by a tree in the tree's order, with a subtotal after each branch. */
final class TreeLayout {
    /** @param place the positions of its ancestors and of itself among the tree's nodes */
    private record Row(List<@Nullable Object> cells, Layout.Line line, List<Integer> place) {}

    private final Rows rows;
    private final Layout layout;
    private final int column;
    private final Map<String, Node> byLabel = new HashMap<>();
    private final Map<String, Integer> positions = new HashMap<>();

    TreeLayout(Rows rows, Metric metric, String dimension, DimensionTree tree) {
        this.rows = rows;
        this.layout = rows.layout() == null ? layoutOf(rows, metric) : rows.layout();
        this.column = rows.columns().indexOf(dimension);
        for (Node node : tree.nodes()) {
            byLabel.put(node.label(), node);
            positions.put(DataFacts.text(node.key()), positions.size());
        }
    }

    private static Layout layoutOf(Rows rows, Metric metric) {
        List<Layout.Column> columns = new ArrayList<>();
        for (String name : rows.columns()) {
            boolean isFigure = columns.size() == rows.columns().size() - 1;
            Role role = isFigure ? Role.FIGURE : TimeBucket.named(name).isPresent() ? Role.PERIOD : Role.GROUP;
            columns.add(new Layout.Column(Prose.heading(name), role, null));
        }
        return new Layout(
                columns, Collections.nCopies(rows.values().size(), new Layout.Line(0, false, Layout.Unit.of(metric))));
    }

    /** @param subtotals each branch's own result, which has the same columns but for the tree's */
    Rows with(Map<Node, Rows> subtotals) {
        Set<String> branches = subtotals.keySet().stream()
                .map(node -> DataFacts.text(node.key()))
                .collect(Collectors.toSet());
        List<Row> all = new ArrayList<>();
        for (int index = 0; index < rows.values().size(); index++) {
            List<@Nullable Object> cells = rows.values().get(index);
            Layout.Line line = layout.lines().get(index);
            Node node = line.total() ? null : byLabel.get(DataFacts.text(cells.get(column)));
            all.add(
                    node == null
                            ? new Row(cells, line, List.of(Integer.MAX_VALUE))
                            : row(cells, node, false, branches));
        }
        subtotals.forEach((node, own) -> {
            for (int index = 0; index < own.values().size(); index++) {
                List<@Nullable Object> cells = new ArrayList<>(own.values().get(index));
                cells.add(column, "Total " + node.label());
                if (own.layout() == null || !own.layout().lines().get(index).total()) {
                    all.add(row(cells, node, true, branches));
                }
            }
        });
        Map<List<@Nullable Object>, Integer> blocks = new HashMap<>();
        all.forEach(row -> blocks.putIfAbsent(otherLabels(row), blocks.size()));
        all.sort(Comparator.comparingInt((Row row) -> blocks.getOrDefault(otherLabels(row), 0))
                .thenComparing(
                        row -> row.place().stream().mapToInt(Integer::intValue).toArray(), Arrays::compare));
        return new Rows(
                rows.columns(),
                all.stream().map(Row::cells).toList(),
                rows.cut(),
                new Layout(layout.columns(), all.stream().map(Row::line).toList()));
    }

    private Row row(List<@Nullable Object> cells, Node node, boolean isTotal, Set<String> branches) {
        List<String> keys = Stream.concat(node.above().stream(), Stream.of(DataFacts.text(node.key())))
                .toList();
        int level = (int) (isTotal ? node.above() : keys)
                .stream().filter(branches::contains).count();
        List<Integer> place = IntStream.concat(
                        keys.stream().mapToInt(key -> positions.getOrDefault(key, 0)),
                        isTotal ? IntStream.of(Integer.MAX_VALUE) : IntStream.empty())
                .boxed()
                .toList();
        return new Row(
                cells, new Layout.Line(level, isTotal, layout.lines().get(0).unit()), place);
    }

    private List<@Nullable Object> otherLabels(Row row) {
        List<@Nullable Object> labels = new ArrayList<>();
        ResultRows.labelColumns(layout).stream()
                .filter(other -> other != column)
                .forEach(other -> labels.add(row.cells().get(other)));
        return labels;
    }
}
