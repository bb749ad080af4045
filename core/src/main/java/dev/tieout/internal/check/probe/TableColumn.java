package dev.tieout.internal.check.probe;

import dev.tieout.internal.sql.facts.DataFacts;
import dev.tieout.internal.sql.model.Expr;
import dev.tieout.internal.sql.model.Rewrite;
import dev.tieout.internal.sql.model.Walk;
import dev.tieout.internal.warehouse.Table;
import java.util.List;
import java.util.Optional;

/** A column of a stored table. */
record TableColumn(Table table, int index) {
    /** The stored column that a value is, through any views and subqueries. */
    static Optional<TableColumn> of(Expr value) {
        return Rewrite.expand(value) instanceof Expr.Column column
                        && column.source().isScan()
                ? Optional.of(new TableColumn(column.source().requireTable(), column.index()))
                : Optional.empty();
    }

    /** The stored columns that a value is computed from. */
    static List<TableColumn> within(Expr value) {
        return Walk.nodes(Rewrite.expand(value))
                .filter(Expr.Column.class::isInstance)
                .flatMap(column -> of(column).stream())
                .distinct()
                .toList();
    }

    String name() {
        return table.nameOf(index);
    }

    boolean holdsDates(DataFacts data) {
        return index == table.timeColumn() || data.holdsDates(table, index);
    }
}
