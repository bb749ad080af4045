package dev.tieout.internal.check.probe;

import dev.tieout.internal.sql.facts.DataFacts;
import dev.tieout.internal.warehouse.Table;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The ways in which one column of a row could differ, in a row that the table could hold. */
record RowChanges(
        ProbeSchema schema,
        TableSamples samples,
        DataRules rules,
        ColumnUses both,
        ColumnUses controls,
        EdgeDays edges,
        DataFacts data) {
    private static final int MOST_STORED_VALUES = 6;
    private static final int MOST_CONSTANTS = 8;
    private static final int MOST_STATUSES = 20;

    /** @param kind what feedback calls such a row */
    record Change(String kind, Row row) {}

    /** @param onlyStored whether no value may be made up */
    List<Change> of(TableColumn column, Row row, boolean onlyStored) {
        boolean date =
                column.holdsDates(data) || EdgeDays.day(row.get(column.index())).isPresent();
        boolean isKey = rules.keys(column.table()).contains(List.of(column.index()));
        if (date && schema.isSnapshot(column.table())) {
            return edges.nextSnapshot(rules.storedValues(column))
                    .filter(any -> column.index() == column.table().timeColumn() && !schema.isReference(column))
                    .flatMap(next -> changed(row, column, next, rules.changingWith(column)))
                    .map(later -> List.of(new Change("a row for the next " + column.name(), doubled(later))))
                    .orElse(List.of());
        } else if ((isKey && both.constants(column).isEmpty()) || rules.picksOneOfEach(column, row)) {
            return List.of();
        }
        List<Object> stored = rules.storedValues(column);
        Map<@Nullable Object, String> values = new LinkedHashMap<>();
        boolean free = !onlyStored && !schema.isReference(column) && !rules.isConstrained(column);
        String name = column.name();
        if (date) {
            edges.of(stored, both.constants(column)).stream()
                    .filter(day -> !schema.isReference(column) || stored.contains(day))
                    .forEach(day -> values.put(day, "a row whose " + name + " is on an edge of the period"));
        } else if (column.index() == column.table().statusColumn()) {
            data.someValues(column.table(), column.index(), MOST_STATUSES)
                    .orElse(List.of())
                    .forEach(status -> values.put(status, "a row with another " + name));
            near(controls.constants(column), stored, free)
                    .forEach(status -> values.put(status, "a row with another " + name));
        } else {
            near(both.constants(column), stored, free && !schema.needsAMatch(column))
                    .forEach(value -> values.put(value, "a row with another " + name));
        }
        if (both.measured.contains(column)
                && free
                && !isFlag(stored)
                && row.get(column.index()) instanceof BigDecimal amount) {
            values.put(amount.negate(), "a row whose " + name + " has the other sign, as a credit note's has");
        }
        if (!isKey) {
            others(column, row, stored)
                    .forEach(value -> values.putIfAbsent(
                            value,
                            "a row with " + (row.get(column.index()) == null ? "a value in " : "another ") + name));
        }
        if (mayBeNull(column)) {
            values.put(null, "a row with no " + name);
        }
        List<Integer> linked = rules.changingWith(column);
        List<Change> changes = new ArrayList<>();
        values.forEach((value, kind) -> {
            if (!DataFacts.text(value).equals(DataFacts.text(row.get(column.index())))) {
                changed(row, column, value, linked)
                        .filter(rules::keepsOrderOfDates)
                        .ifPresent(other -> changes.add(new Change(kind, other)));
            }
        });
        return changes;
    }

    /** With the same amounts, a table's only account would give the same figure on both dates. */
    private Row doubled(Row row) {
        Row result = row;
        for (TableColumn column : both.measured) {
            if (column.table().equals(row.table()) && row.get(column.index()) instanceof BigDecimal amount) {
                result = result.with(column.index(), amount.add(amount));
            }
        }
        return result;
    }

    /** The rates that a row will find once its day has come: copies of the last ones, where the table stops short. */
    List<Row> ratesFor(LocalDate day) {
        List<Row> rates = new ArrayList<>();
        for (Table table : schema.tables()) {
            List<Integer> rest = schema.datedKey(table).orElse(List.of());
            if (rest.isEmpty()
                    || table.keys().stream()
                                    .filter(key -> key.containsAll(rest))
                                    .count()
                            != 1
                    || schema.hasVersions(table)
                    || !schema.isLookup(table)
                    || samples.isBig(table)) {
                continue;
            }
            int time = table.keys().stream()
                    .filter(key -> key.containsAll(rest))
                    .flatMap(List::stream)
                    .filter(column -> !rest.contains(column))
                    .findFirst()
                    .orElseThrow();
            List<Object> stored = rules.storedValues(new TableColumn(table, time));
            String last = stored.stream()
                    .map(Object::toString)
                    .max(Comparator.naturalOrder())
                    .orElse("");
            EdgeDays.like(stored, day)
                    .filter(next -> next.toString().compareTo(last) > 0)
                    .ifPresent(next -> samples.of(table).stream()
                            .filter(rate -> last.equals(rate.get(time)))
                            .forEach(rate -> rates.add(rate.with(time, next))));
        }
        return rates;
    }

    /** Columns that change together take their values from one stored row. */
    private Optional<Row> changed(Row row, TableColumn column, @Nullable Object value, List<Integer> linked) {
        Row changed = row.with(column.index(), value);
        if (linked.isEmpty()) {
            return Optional.of(changed);
        }
        Optional<LocalDate> day = EdgeDays.day(value);
        boolean bySign = both.measured.contains(column);
        return samples.of(row.table()).stream()
                .filter(other -> bySign
                        ? DataRules.sign(other.get(column.index())).equals(DataRules.sign(value))
                        : day.isPresent()
                                ? day.equals(EdgeDays.day(other.get(column.index())))
                                : Objects.equals(other.get(column.index()), value))
                .findFirst()
                .map(other -> {
                    Row all = day.isPresent() ? row.with(column.index(), other.get(column.index())) : changed;
                    for (int index : linked) {
                        all = all.with(index, other.get(index));
                    }
                    return all;
                });
    }

    /** Each constant, and a value on each side of it. */
    private static List<Object> near(Set<Object> constants, List<Object> stored, boolean free) {
        List<Object> values = new ArrayList<>();
        boolean numbers = !stored.isEmpty() && stored.stream().allMatch(BigDecimal.class::isInstance);
        boolean whole = numbers && stored.stream().allMatch(value -> ((BigDecimal) value).scale() == 0);
        for (Object constant : constants.stream().limit(MOST_CONSTANTS).toList()) {
            String text = DataFacts.text(constant).replace("%", "");
            Optional<Object> same = stored.stream()
                    .filter(value -> DataFacts.text(value).strip().equalsIgnoreCase(text))
                    .findFirst();
            same.ifPresent(values::add);
            if (free && numbers && !isFlag(stored) && constant instanceof BigDecimal number) {
                BigDecimal step = whole ? BigDecimal.ONE : new BigDecimal("0.01");
                BigDecimal middle = whole ? new BigDecimal(number.toBigInteger()) : number;
                values.addAll(List.of(middle.subtract(step), middle, middle.add(step)));
            } else if (free
                    && same.isEmpty()
                    && constant instanceof String
                    && !text.startsWith(":")
                    && stored.stream().allMatch(String.class::isInstance)) {
                values.add(text);
            }
        }
        return values;
    }

    private static boolean isFlag(List<Object> stored) {
        return stored.stream().map(DataFacts::text).allMatch(value -> value.equals("0") || value.equals("1"));
    }

    /** Some stored values: of an amount, one of each sign. A column with none gets one, as a row that is deleted does. */
    private List<Object> others(TableColumn column, Row row, List<Object> stored) {
        if (stored.isEmpty() && row.get(column.index()) == null && !schema.isReference(column)) {
            String type = column.table().fields().get(column.index()).type();
            return List.of(
                    type.matches("(?i).*(?:INT|BOOL|REAL|DOUB|FLOA|NUM|DEC).*")
                            ? BigDecimal.ONE
                            : edges.today().toString());
        } else if (both.measured.contains(column)) {
            Map<String, Object> bySign = new LinkedHashMap<>();
            stored.forEach(value -> bySign.putIfAbsent(DataRules.sign(value), value));
            return List.copyOf(bySign.values());
        } else if (isFlag(stored)
                && stored.size() == 1
                && !schema.isReference(column)
                && stored.get(0) instanceof BigDecimal only) {
            return List.of(BigDecimal.ONE.subtract(only));
        } else if (stored.size() == 1 && stored.get(0) instanceof Boolean only) {
            return List.of(!only);
        }
        return stored.stream()
                .limit(stored.size() > MOST_STATUSES ? 2 : MOST_STORED_VALUES)
                .toList();
    }

    private boolean mayBeNull(TableColumn column) {
        Table table = column.table();
        // A product with no category may be one that is never sold.
        if (schema.isReference(column) && !schema.isDated(table) && !both.used.contains(column)) {
            return false;
        }
        boolean holdsNull = samples.of(table).stream().anyMatch(row -> row.get(column.index()) == null);
        boolean ruled = table.keys().stream().anyMatch(key -> key.contains(column.index()))
                || column.index() == table.timeColumn()
                || column.index() == table.statusColumn();
        return holdsNull
                || (!ruled
                        && !table.fields().get(column.index()).required()
                        && (controls.expectNull.contains(column) || rules.isDeclaredNullable(column)));
    }
}
