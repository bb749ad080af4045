package dev.tieout.internal.control;

import dev.tieout.Rows;
import dev.tieout.internal.sql.facts.DataFacts;
import dev.tieout.internal.warehouse.Catalog;
import dev.tieout.internal.warehouse.Link;
import dev.tieout.internal.warehouse.Table;
import dev.tieout.registry.BadInputException;
import dev.tieout.registry.Dimension;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The rows of a tree's table, by their keys as text.
 *
 * @param keyColumn the column by which a row names its parent
 */
record TreeRows(int keyColumn, Map<String, Row> rows) {
    private static final Pattern KEY = Pattern.compile("(?i).*(id|key|code|no|number)");

    record Row(Object key, String name, @Nullable String parent) {}

    /** Takes the likeliest column that the parents are found in. With another, each node would silently be a root. */
    static TreeRows of(Dimension dimension, Table table, int parent, DataFacts data) {
        List<Integer> candidates = keyColumns(dimension, table, parent, data.catalog());
        TreeRows likeliest = read(dimension, table, candidates.get(0), parent, data);
        if (likeliest.findsParents() || likeliest.rows.values().stream().allMatch(row -> row.parent() == null)) {
            return likeliest;
        }
        for (int column : candidates.subList(1, candidates.size())) {
            if (data.determines(
                    table, List.of(column), table.indexOf(dimension.column().column()))) {
                TreeRows other = read(dimension, table, column, parent, data);
                if (other.findsParents()) {
                    return other;
                }
            }
        }
        return likeliest;
    }

    private boolean findsParents() {
        return rows.values().stream().anyMatch(row -> row.parent() != null && rows.containsKey(row.parent()));
    }

    /** The one referenced. Else keys and their like, first those named as the parent is: code for parent_code. */
    private static List<Integer> keyColumns(Dimension dimension, Table table, int parent, Catalog catalog) {
        List<Integer> referenced = single(catalog.links(table).stream()
                        .filter(link ->
                                link.parent().equals(table) && link.columns().equals(List.of(parent)))
                        .map(Link::parentColumns))
                .toList();
        if (!referenced.isEmpty()) {
            return referenced;
        }
        Stream<List<Integer>> pointedAt = catalog.described().stream()
                .flatMap(other -> catalog.links(other).stream())
                .filter(link -> link.parent().equals(table))
                .map(Link::parentColumns);
        Stream<List<Integer>> namedAsKeys = IntStream.range(0, table.fields().size())
                .filter(column -> !suffix(table, column).isEmpty())
                .mapToObj(List::of);
        Stream<Integer> keys =
                single(Stream.of(table.keys().stream(), pointedAt).flatMap(each -> each));
        Stream<Integer> name = Stream.of(table.indexOf(dimension.column().column()));
        return Stream.of(keys, name, single(namedAsKeys))
                .flatMap(each -> each)
                .distinct()
                .filter(column ->
                        column != parent && !table.fields().get(column).hidden())
                .sorted(Comparator.comparing(column -> !isNamedAlike(table, column, parent)))
                .toList();
    }

    private static Stream<Integer> single(Stream<List<Integer>> keys) {
        return keys.filter(key -> key.size() == 1).map(key -> key.get(0));
    }

    /** As id or account_id is for parent_id in a table of accounts, and type_id is not. */
    private static boolean isNamedAlike(Table table, int column, int parent) {
        String suffix = suffix(table, parent);
        String thing = table.nameOf(column).toLowerCase(Locale.ROOT).replaceFirst("[_ ]?" + suffix + "$", "");
        return !suffix.isEmpty()
                && suffix.equals(suffix(table, column))
                && (table.name() + " " + table.nameOf(parent))
                        .toLowerCase(Locale.ROOT)
                        .contains(thing);
    }

    private static String suffix(Table table, int column) {
        Matcher key = KEY.matcher(table.nameOf(column));
        return key.matches() ? key.group(1).toLowerCase(Locale.ROOT) : "";
    }

    private static TreeRows read(Dimension dimension, Table table, int keyColumn, int parent, DataFacts data) {
        int name = table.indexOf(dimension.column().column());
        Rows found = data.rows("SELECT DISTINCT " + table.sql(keyColumn) + ", " + table.sql(name) + ", "
                + table.sql(parent) + " FROM " + table.sqlName() + " ORDER BY 1");
        if (found.cut()) {
            throw new BadInputException("The tree of " + dimension.name() + " has over "
                    + found.values().size() + " nodes, which is too many.");
        }
        Map<String, Row> rows = new LinkedHashMap<>();
        for (List<@Nullable Object> cells : found.values()) {
            Object key = cells.get(0);
            String above = cells.get(2) == null ? null : DataFacts.text(cells.get(2));
            if (key != null
                    && rows.put(
                                    DataFacts.text(key),
                                    new Row(key, DataFacts.text(cells.get(cells.get(1) == null ? 0 : 1)), above))
                            != null) {
                throw new BadInputException("Two rows of " + table.name() + " have the " + table.nameOf(keyColumn) + " "
                        + DataFacts.text(key) + " and differ, so " + dimension.name()
                        + " is no tree. Keep one of them.");
            }
        }
        // Some systems name a parent by its name, where others give its key.
        Map<String, List<Row>> byName = rows.values().stream().collect(Collectors.groupingBy(Row::name));
        rows.replaceAll((key, row) -> {
            List<Row> named = row.parent() == null || rows.containsKey(row.parent())
                    ? List.of()
                    : byName.getOrDefault(row.parent(), List.of());
            return named.size() == 1
                    ? new Row(row.key(), row.name(), DataFacts.text(named.get(0).key()))
                    : row;
        });
        return new TreeRows(keyColumn, rows);
    }
}
