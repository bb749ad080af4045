package dev.tieout.internal.check.probe;

import dev.tieout.internal.sql.facts.DataFacts;
import dev.tieout.internal.warehouse.Link;
import dev.tieout.internal.warehouse.Table;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A row of a table. A column that no probe needs is null. */
record Row(Table table, List<@Nullable Object> cells) {
    @Nullable
    Object get(int column) {
        return cells.get(column);
    }

    /** Some columns' values in a form that is equal where an engine would join them, as 1, 1.0 and '1' may be. */
    List<String> key(List<Integer> columns) {
        return columns.stream().map(column -> DataFacts.text(get(column))).toList();
    }

    boolean holdsNull(List<Integer> columns) {
        return columns.stream().anyMatch(column -> get(column) == null);
    }

    Row with(int column, @Nullable Object value) {
        List<@Nullable Object> changed = new ArrayList<>(cells);
        changed.set(column, value);
        return new Row(table, changed);
    }

    boolean references(Row parent, Link link) {
        return !holdsNull(link.columns()) && key(link.columns()).equals(parent.key(link.parentColumns()));
    }
}
