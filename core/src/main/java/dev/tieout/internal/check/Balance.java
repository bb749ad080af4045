package dev.tieout.internal.check;

import dev.tieout.internal.analysis.Closure;
import dev.tieout.internal.analysis.Reach;
import dev.tieout.internal.analysis.Reaches;
import dev.tieout.internal.query.Expr;
import dev.tieout.internal.query.Source;
import dev.tieout.internal.query.Walk;
import dev.tieout.internal.sql.Fault;
import dev.tieout.internal.warehouse.Table;
import dev.tieout.registry.Metric;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** A level, such as stock, is read at the close of a period, and is not added up over its days. */
final class Balance {
    private Balance() {}

    static boolean isAsked(Subject subject) {
        return subject.metric() != null && subject.metric().kind() == Metric.Kind.BALANCE;
    }

    /** A ledger reads all days up to the close and a snapshot only the last, so only the end is held to the period. */
    static boolean endsAtTheClose(PeriodFit fit) {
        return !fit.asked().isEmpty()
                && fit.days().whole().contains(fit.asked().last())
                && fit.days().touched().last().equals(fit.asked().last());
    }

    /** A plain sum over several days of a table that is keyed by its day, and so restates the level on each. */
    static Optional<Fault> summed(PeriodFit fit, List<Reaches.Measure> measures, Subject subject) {
        Source source = fit.reach().source();
        Table table = source.requireTable();
        boolean picksRows = fit.reach().conditions().stream()
                .flatMap(Walk::nodes)
                .anyMatch(node -> node instanceof Expr.Aggregate || node instanceof Expr.Subquery);
        if (picksRows
                || subject.wording().derivesAFigure()
                || fit.reach().role() != Reach.Role.MEASURED
                || fit.days().touched().size() < 2
                || !fit.days().admission().isExact()
                || table.keys().stream().noneMatch(key -> key.contains(table.timeColumn()))) {
            return Optional.empty();
        }
        return measures.stream()
                .filter(measure -> measure.aggregate().equals(fit.reach().aggregate())
                        && measure.aggregate().isSum()
                        && measure.aggregate().window() == null
                        && measure.block().sources().contains(source))
                .filter(measure -> !new Closure(measure.block(), Set.of(source), List.of(), subject.data())
                        .fix(measure.block().groupBy(), List.of())
                        .fixes(List.of(source.column(table.timeColumn())), List.of()))
                .findFirst()
                .map(measure -> new Fault(
                        "period/summed-balance",
                        "The figure is a level, and this adds up those of "
                                + fit.days().touched().size() + " dates.",
                        "Keep only the last " + fit.column() + " of the period.",
                        measure.aggregate().span()));
    }
}
