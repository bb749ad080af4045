package dev.tieout.internal.check.status;

import dev.tieout.internal.sql.facts.EqualColumns;
import dev.tieout.internal.sql.facts.FilterColumn;
import dev.tieout.internal.sql.facts.TableUse;
import dev.tieout.internal.sql.facts.Values;
import dev.tieout.internal.sql.model.Expr;
import dev.tieout.internal.sql.model.Source;
import dev.tieout.internal.warehouse.Catalog;
import dev.tieout.internal.warehouse.Link;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A header that is read only with rows that have a status of their own, as a claim is for its payments. */
final class StatusByChild {
    private StatusByChild() {}

    /** The header's status as the finer table reaches it, if each header row that is used comes with such a row. */
    static Optional<FilterColumn> find(TableUse use, FilterColumn filterColumn, Catalog catalog) {
        EqualColumns ties = new EqualColumns(use.conditions());
        return use.conditions().stream()
                .filter(Values::isComparison)
                .flatMap(test -> filteredByStatus(test.operand(0)))
                .flatMap(child -> catalog
                        .path(child.requireTable(), use.source().requireTable()::equals)
                        .stream()
                        .filter(path -> !path.isEmpty() && ties.leads(child, path, use.source())))
                .map(path -> onwards(path, filterColumn))
                .findFirst();
    }

    private static Stream<Source> filteredByStatus(Expr value) {
        if (value.is("lower", "upper", "trim")) {
            return filteredByStatus(value.operand(0));
        }
        return value instanceof Expr.Column column
                        && column.source().table() != null
                        && column.index() == column.source().table().statusColumn()
                ? Stream.of(column.source())
                : Stream.empty();
    }

    private static FilterColumn onwards(List<Link> path, FilterColumn filterColumn) {
        return new FilterColumn(
                Stream.concat(path.stream(), filterColumn.path().stream()).toList(),
                filterColumn.table(),
                filterColumn.column());
    }
}
