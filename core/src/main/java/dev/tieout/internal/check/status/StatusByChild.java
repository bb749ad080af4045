package dev.tieout.internal.check.status;

import dev.tieout.internal.sql.facts.Axis;
import dev.tieout.internal.sql.facts.Reach;
import dev.tieout.internal.sql.facts.Ties;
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

    /** The header's status as the finer table reaches it, if each row of the reach comes with such a row. */
    static Optional<Axis> find(Reach reach, Axis axis, Catalog catalog) {
        Ties ties = new Ties(reach.conditions());
        return reach.conditions().stream()
                .filter(Values::isComparison)
                .flatMap(test -> filteredByStatus(test.operand(0)))
                .flatMap(child -> catalog
                        .path(child.requireTable(), reach.source().requireTable()::equals)
                        .stream()
                        .filter(path -> !path.isEmpty() && ties.leads(child, path, reach.source())))
                .map(path -> onwards(path, axis))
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

    private static Axis onwards(List<Link> path, Axis axis) {
        return new Axis(Stream.concat(path.stream(), axis.path().stream()).toList(), axis.table(), axis.column());
    }
}
