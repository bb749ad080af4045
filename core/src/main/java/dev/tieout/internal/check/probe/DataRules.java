package dev.tieout.internal.check.probe;

import dev.tieout.internal.sql.facts.DataFacts;
import dev.tieout.internal.warehouse.Catalog;
import dev.tieout.internal.warehouse.Table;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The rules that a table's rows keep though nothing declares them, as a sample of them shows. A right query may rely on
 * one, so an added row keeps them too. They are looked for only where the registry describes the tables.
 */
final class DataRules {
    private static final Pattern PART_OF_A_DATE =
            Pattern.compile("(?i)(?:.*[_ ])?(?:fy|year|quarter|month|week|period|date_?key|date_?id)(?:[_ ].*)?");
    private static final Pattern IDENTIFIER = Pattern.compile("(?i).*(?:id|key|no|number|code|ref)");
    private static final Catalog.Fact<String> DDL = new Catalog.Fact<>();
    private static final Catalog.Fact<Boolean> FOLLOWS = new Catalog.Fact<>();

    private final ProbeSchema schema;
    private final TableSamples samples;
    private final ColumnUses uses;
    private final boolean described;
    private final DataFacts data;
    private final Map<Table, List<List<Integer>>> keys = new HashMap<>();

    DataRules(ProbeSchema schema, TableSamples samples, ColumnUses uses, boolean described, DataFacts data) {
        this.schema = schema;
        this.samples = samples;
        this.uses = uses;
        this.described = described;
        this.data = data;
    }

    private List<TableColumn> read(Table table) {
        return uses.read.stream()
                .filter(column -> described && column.table().equals(table))
                .toList();
    }

    /** The declared keys, and each name or code that no two rows share. */
    List<List<Integer>> keys(Table table) {
        return keys.computeIfAbsent(
                table,
                any -> Stream.concat(
                                table.keys().stream(),
                                read(table).stream()
                                        .filter(column -> !schema.isReference(column)
                                                && !uses.measured.contains(column)
                                                && column.index() != table.statusColumn())
                                        .filter(column ->
                                                !column.holdsDates(data) && isUnique(samples.of(table), column.index()))
                                        .filter(column -> isIdentifier(column)
                                                || (!schema.isDated(table)
                                                        && samples.of(table).stream()
                                                                .allMatch(row ->
                                                                        row.get(column.index()) instanceof String)))
                                        .map(column -> List.of(column.index())))
                        .distinct()
                        .toList());
    }

    private static boolean isUnique(List<Row> rows, int column) {
        return rows.stream()
                        .map(row -> DataFacts.text(row.get(column)))
                        .distinct()
                        .count()
                == rows.size();
    }

    private static boolean isIdentifier(TableColumn column) {
        return column.table().entityOf(column.index()).isPresent()
                || IDENTIFIER.matcher(column.name()).matches();
    }

    /** The columns that name what a row belongs to, such as its order, where no other table lists those. */
    List<Integer> owners(Table table) {
        return samples.columns(table).stream()
                .map(index -> new TableColumn(table, index))
                .filter(column -> described
                        && isIdentifier(column)
                        && !table.isKey(column.index())
                        && !schema.needsAMatch(column)
                        && uses.constants(column).isEmpty())
                .filter(column -> !PART_OF_A_DATE.matcher(column.name()).matches())
                .filter(column -> table.entityOf(column.index()).isPresent()
                        || column.name().matches("(?i).*(?:id|no|number)"))
                .map(TableColumn::index)
                .toList();
    }

    /** The other columns that must change with one: a date's key or year, a status's flag, a debit's credit. */
    List<Integer> changingWith(TableColumn column) {
        List<TableColumn> group = new ArrayList<>(List.of(column));
        List<Integer> owners = owners(column.table());
        for (int index = 0; index < group.size(); index++) {
            for (TableColumn other : read(column.table())) {
                boolean renewed = owners.contains(other.index())
                        || keys(column.table()).contains(List.of(other.index()))
                        || schema.leadsToHeader(other);
                if (!group.contains(other)
                        && !renewed
                        && (follows(group.get(index), other) || follows(other, group.get(index)))) {
                    group.add(other);
                }
            }
        }
        return group.stream().skip(1).map(TableColumn::index).toList();
    }

    private boolean follows(TableColumn one, TableColumn other) {
        if (one.holdsDates(data) && PART_OF_A_DATE.matcher(other.name()).matches()) {
            return true;
        }
        boolean amounts = uses.measured.contains(one) && uses.measured.contains(other);
        return (uses.measured.contains(one) == uses.measured.contains(other) && determines(one, other, amounts))
                || (uses.expectNull.contains(other) && !amounts && isNullWith(one, other));
    }

    private boolean determines(TableColumn one, TableColumn other, boolean bySign) {
        Function<Row, String> from = row -> bySign ? sign(row.get(one.index())) : day(row.get(one.index()), one);
        Function<Row, String> to = row -> bySign ? sign(row.get(other.index())) : day(row.get(other.index()), other);
        return data.catalog()
                .derived(FOLLOWS, List.of(one, other, bySign), () -> isFunction(samples.of(one.table()), from, to));
    }

    /** Whether one column settles if another is NULL, as a status does for the day of payment. */
    private boolean isNullWith(TableColumn one, TableColumn other) {
        return data.catalog()
                .derived(
                        FOLLOWS,
                        List.of(one, other),
                        () -> !one.holdsDates(data)
                                && isFunction(
                                        samples.of(one.table()),
                                        row -> DataFacts.text(row.get(one.index())),
                                        row -> String.valueOf(row.get(other.index()) == null)));
    }

    /** Values that seldom repeat, or a result that never changes, show no rule. Two equal columns do. */
    private static boolean isFunction(List<Row> rows, Function<Row, String> from, Function<Row, String> to) {
        Map<String, String> results = new HashMap<>();
        for (Row row : rows) {
            String result = to.apply(row);
            if (!results.computeIfAbsent(from.apply(row), any -> result).equals(result)) {
                return false;
            }
        }
        boolean equal =
                results.entrySet().stream().allMatch(pair -> pair.getKey().equals(pair.getValue()));
        return (equal || results.size() <= rows.size() / 2)
                && Set.copyOf(results.values()).size() > 1;
    }

    static String sign(@Nullable Object cell) {
        return cell instanceof BigDecimal number ? String.valueOf(number.signum()) : String.valueOf(cell == null);
    }

    private String day(@Nullable Object cell, TableColumn column) {
        String text = DataFacts.text(cell);
        return text.length() > "2026-01-01".length() && cell instanceof String && column.holdsDates(data)
                ? text.substring(0, "2026-01-01".length())
                : text;
    }

    /** Whether a row's dates are in the order that all rows keep, as a hire comes before a leaving. */
    boolean keepsOrderOfDates(Row row) {
        List<TableColumn> dates = read(row.table()).stream()
                .filter(column -> column.holdsDates(data))
                .toList();
        return dates.stream()
                .allMatch(first -> dates.stream()
                        .allMatch(second -> !isAfter(row, first, second)
                                || samples.of(row.table()).stream()
                                        .anyMatch(stored -> isAfter(stored, first, second))));
    }

    private static boolean isAfter(Row row, TableColumn first, TableColumn second) {
        return row.get(first.index()) instanceof String one
                && row.get(second.index()) instanceof String other
                && one.compareTo(other) > 0;
    }

    /** Whether a row's value picks exactly one row of each order or customer, as a first line or a main address does. */
    boolean picksOneOfEach(TableColumn column, Row row) {
        Table table = column.table();
        boolean named = uses.constants(column).stream()
                .anyMatch(value -> DataFacts.text(value).equals(DataFacts.text(row.get(column.index()))));
        if (!described || !named || column.holdsDates(data)) {
            return false;
        }
        List<Row> all = samples.of(table);
        List<Row> alike = all.stream()
                .filter(other -> Objects.equals(other.get(column.index()), row.get(column.index())))
                .toList();
        return Stream.concat(
                        owners(table).stream(),
                        schema.links(table).stream().map(link -> link.columns().get(0)))
                .anyMatch(owner -> owner != column.index()
                        && alike.size() < all.size()
                        && isUnique(alike, owner)
                        && all.stream()
                                        .map(other -> DataFacts.text(other.get(owner)))
                                        .distinct()
                                        .count()
                                == alike.size());
    }

    /** The different values that the sample holds in a column, without NULL. */
    List<Object> storedValues(TableColumn column) {
        return samples.of(column.table()).stream()
                .flatMap(row -> Stream.ofNullable(row.get(column.index())))
                .distinct()
                .toList();
    }

    /** Whether a CHECK constraint names a column, whose values the gate then does not make up. */
    boolean isConstrained(TableColumn column) {
        return Pattern.compile("(?is)\\bCHECK\\s*\\([^,]*\\b" + Pattern.quote(column.name()) + "\\b")
                .matcher(ddl(column.table()))
                .find();
    }

    /** A schema that never says NOT NULL, as that of a loaded file, says nothing by leaving it out. */
    boolean isDeclaredNullable(TableColumn column) {
        Table table = column.table();
        return !table.fields().get(column.index()).required()
                && IntStream.range(0, table.fields().size())
                        .anyMatch(other -> table.fields().get(other).required()
                                && table.keys().stream().noneMatch(key -> key.contains(other)));
    }

    private String ddl(Table table) {
        return data.catalog().derived(DDL, table, () -> data.catalog().ddl(table));
    }
}
