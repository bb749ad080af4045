package dev.tieout.internal.warehouse;

import dev.tieout.internal.sql.syntax.Dialect;
import dev.tieout.registry.TableRules;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A table or view, with what the database and the registry say of it. Columns are given by their index.
 *
 * @param sqlName the name as SQL, quoted and qualified so that nothing in a query can shadow it
 * @param keys each set of columns that is unique, the primary key first
 * @param viewSql a view's {@code CREATE} statement
 */
public record Table(
        String name,
        String sqlName,
        List<Field> fields,
        List<List<Integer>> keys,
        List<Reference> references,
        @Nullable String viewSql,
        TableRules rules) {

    /**
     * A column.
     *
     * @param hidden whether it is left out of {@code *}, as SQLite's rowid is
     * @param required whether it is declared NOT NULL
     */
    public record Field(String name, String type, boolean hidden, boolean required) {
        public Field(String name, String type, boolean hidden) {
            this(name, type, hidden, false);
        }

        public boolean isInteger() {
            return type.toUpperCase(Locale.ROOT).contains("INT");
        }
    }

    /** Many rows of this table point at one of the target. With no target columns, its primary key is meant. */
    public record Reference(List<Integer> columns, String target, List<String> targetColumns) {}

    /** The rules of a table that the registry does not describe. */
    static TableRules noRules(String name) {
        return new TableRules(
                name, null, List.of(), null, null, null, Map.of(), Map.of(), Map.of(), null, List.of(), 0);
    }

    /** The index of a column, in any case; -1 if there is none. */
    public int indexOf(@Nullable String column) {
        int found = -1;
        for (int index = 0; column != null && index < fields.size(); index++) {
            if (nameOf(index).equals(column)) {
                return index;
            } else if (found < 0 && nameOf(index).equalsIgnoreCase(column)) {
                found = index;
            }
        }
        return found;
    }

    public String nameOf(int column) {
        return fields.get(column).name();
    }

    /** The column's name as SQL. */
    public String sql(int column) {
        return Dialect.quoteName(nameOf(column));
    }

    public List<String> columnNames() {
        return fields.stream().filter(field -> !field.hidden()).map(Field::name).toList();
    }

    public int timeColumn() {
        return indexOf(rules.time());
    }

    public int calendarColumn() {
        return indexOf(rules.calendar());
    }

    public int statusColumn() {
        return rules.status() == null ? -1 : indexOf(rules.status().column());
    }

    /** The entity that a column identifies, if the registry lists it. */
    public Optional<String> entityOf(int column) {
        return rules.entities().entrySet().stream()
                .filter(entity -> indexOf(entity.getValue()) == column)
                .map(Map.Entry::getKey)
                .findFirst();
    }

    /** The entity on each of whose rows a column is written again. */
    public Optional<String> repeatedOn(int column) {
        for (Map.Entry<String, String> repeated : rules.repeated().entrySet()) {
            if (indexOf(repeated.getKey()) == column) {
                return Optional.of(repeated.getValue());
            }
        }
        return Optional.empty();
    }

    public boolean isKey(int column) {
        return keys.contains(List.of(column));
    }

    public boolean isSensitive(int column) {
        return rules.sensitive().stream().anyMatch(name -> indexOf(name) == column);
    }

    /** The same table, with the registry's keys and references beside the database's own. */
    Table describedBy(TableRules described) {
        Set<List<Integer>> allKeys = new LinkedHashSet<>(keys);
        List<Integer> key = described.key().stream().map(this::indexOf).toList();
        if (!key.isEmpty() && !key.contains(-1)) {
            allKeys.add(key);
        }
        if (indexOf(described.calendar()) >= 0) {
            allKeys.add(List.of(indexOf(described.calendar())));
        }
        List<Reference> allReferences = new ArrayList<>(references);
        for (TableRules.Reference declared : described.allReferences()) {
            List<Integer> from = declared.columns().stream().map(this::indexOf).toList();
            if (!from.contains(-1)) {
                allReferences.removeIf(reference -> reference.columns().equals(from));
                allReferences.add(new Reference(from, declared.table(), declared.targetColumns()));
            }
        }
        return new Table(name, sqlName, fields, List.copyOf(allKeys), List.copyOf(allReferences), viewSql, described);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Table table && table.sqlName.equals(sqlName);
    }

    @Override
    public int hashCode() {
        return sqlName.hashCode();
    }
}
