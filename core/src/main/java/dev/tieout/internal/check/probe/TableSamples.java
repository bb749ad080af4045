package dev.tieout.internal.check.probe;

import dev.tieout.internal.sql.facts.DataFacts;
import dev.tieout.internal.sql.syntax.Dialect;
import dev.tieout.internal.warehouse.Table;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Reads a bounded number of each table's rows. */
final class TableSamples {
    private static final int MOST_ROWS = 2_000;
    private static final int MOST_RELATED_ROWS = 200;

    private final ProbeSchema schema;
    private final Set<TableColumn> needed;
    private final DataFacts data;
    private final Map<Table, List<Integer>> columns = new HashMap<>();
    private final Map<Table, List<Row>> samples = new HashMap<>();

    /** @param needed the columns that are read, beside keys, references and times */
    TableSamples(ProbeSchema schema, Set<TableColumn> needed, DataFacts data) {
        this.schema = schema;
        this.needed = needed;
        this.data = data;
    }

    List<Integer> columns(Table table) {
        return columns.computeIfAbsent(table, any -> {
            Set<Integer> all = new TreeSet<>(List.of(0, table.timeColumn()));
            needed.stream().filter(column -> column.table().equals(table)).forEach(column -> all.add(column.index()));
            table.keys().forEach(all::addAll);
            schema.links(table).forEach(link -> all.addAll(link.columns()));
            schema.linksTo(table).forEach(link -> all.addAll(link.parentColumns()));
            table.rules().entities().values().forEach(name -> all.add(table.indexOf(name)));
            all.remove(-1);
            return List.copyOf(all);
        });
    }

    /** @param values those of {@link #columns} */
    Row row(Table table, List<@Nullable Object> values) {
        List<@Nullable Object> cells =
                new ArrayList<>(Collections.nCopies(table.fields().size(), null));
        List<Integer> places = columns(table);
        for (int index = 0; index < places.size(); index++) {
            cells.set(places.get(index), values.get(index));
        }
        return new Row(table, cells);
    }

    /** The table's first rows. */
    List<Row> of(Table table) {
        return samples.computeIfAbsent(table, any -> read(table, " LIMIT " + (MOST_ROWS + 1)));
    }

    boolean isBig(Table table) {
        return of(table).size() > MOST_ROWS;
    }

    /** The rows of a table whose columns hold what some other rows hold in theirs. */
    List<Row> matching(Table table, List<Integer> own, Collection<Row> others, List<Integer> theirs) {
        Map<List<String>, Row> keys = new LinkedHashMap<>();
        others.stream().filter(row -> !row.holdsNull(theirs)).forEach(row -> keys.put(row.key(theirs), row));
        if (keys.isEmpty()) {
            return List.of();
        } else if (!isBig(table)) {
            return of(table).stream()
                    .filter(row -> keys.containsKey(row.key(own)))
                    .limit(MOST_RELATED_ROWS)
                    .toList();
        }
        String tests = keys.values().stream()
                .map(row -> IntStream.range(0, own.size())
                        .mapToObj(part -> table.sql(own.get(part)) + " = "
                                + comparable(
                                        row.get(theirs.get(part)),
                                        table.fields().get(own.get(part))))
                        .collect(Collectors.joining(" AND ")))
                .collect(Collectors.joining(" OR "));
        return read(table, " WHERE " + tests + " LIMIT " + MOST_RELATED_ROWS);
    }

    private String comparable(@Nullable Object cell, Table.Field field) {
        return cell instanceof String text
                ? data.engine().comparable(Dialect.quoteText(text), field)
                : RowsAsSql.literal(cell);
    }

    private List<Row> read(Table table, String clauses) {
        String names = columns(table).stream().map(table::sql).collect(Collectors.joining(", "));
        return data.rows("SELECT " + names + " FROM " + table.sqlName() + clauses).values().stream()
                .map(values -> row(table, values))
                .toList();
    }
}
