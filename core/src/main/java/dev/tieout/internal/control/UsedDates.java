package dev.tieout.internal.control;

import dev.tieout.internal.control.JoinGraph.Equality;
import dev.tieout.internal.sql.facts.DataFacts;
import dev.tieout.internal.sql.facts.FilterColumn;
import dev.tieout.internal.sql.model.Expr;
import dev.tieout.internal.sql.model.Query;
import dev.tieout.internal.sql.model.Source;
import dev.tieout.internal.sql.model.SqlWriter;
import dev.tieout.internal.warehouse.Table;
import java.util.List;
import java.util.Optional;

/**
 * Tells which rows of a calendar or a list of periods a control's facts point at. Such a list runs on past the facts, so
 * its own dates say nothing of how far they reach, or of whether they are monthly.
 */
final class UsedDates {
    private UsedDates() {}

    /** SQL over {@link DataFacts#scan}. Empty unless the table has one row for each date, and dates small facts. */
    static Optional<String> rowsOf(Query control, FilterColumn time, DataFacts data) {
        List<Lookups> readings = SlicedQuery.measuring(control, data.catalog()).stream()
                .flatMap(block -> Lookups.of(block, new JoinGraph(block, data.catalog())).stream())
                .toList();
        if (readings.size() != 1) {
            return Optional.empty();
        }
        Source fact = readings.get(0).fact();
        Source dates = DataFacts.scan(time.table());
        return readings.get(0).dating().stream()
                .filter(lookup -> time.table().equals(lookup.source().table())
                        && lookup.equalities().size() == 1)
                .map(lookup -> lookup.equalities().get(0))
                .filter(link -> link.other() instanceof Expr.Column column
                        && column.source().equals(fact))
                .filter(link -> fact.isScan() && !data.isLarge(fact.requireTable()))
                .filter(link -> data.isUnique(dates, List.of(dates.column(time.column())), List.of()))
                .map(link -> isUsed(control, link, time.table(), fact.requireTable(), data))
                .findFirst();
    }

    private static String isUsed(Query control, Equality link, Table dates, Table facts, DataFacts data) {
        return dates.sql(link.own().index()) + " IN (SELECT " + facts.sql(((Expr.Column) link.other()).index())
                + " FROM " + SqlWriter.of(DataFacts.scan(facts))
                + Scenario.rowsOf(control, facts, data.catalog())
                        .map(test -> " WHERE " + test)
                        .orElse("")
                + ")";
    }
}
