package dev.tieout.internal.check.period;

import dev.tieout.internal.check.CheckInput;
import dev.tieout.internal.control.ControlQuery;
import dev.tieout.internal.fault.Fault;
import dev.tieout.internal.fault.FaultCode;
import dev.tieout.internal.fault.FaultException;
import dev.tieout.internal.question.cues.Cue;
import dev.tieout.internal.sql.facts.DataFacts;
import dev.tieout.internal.sql.facts.DaySet;
import dev.tieout.internal.sql.facts.DependencyClosure;
import dev.tieout.internal.sql.facts.TableUse;
import dev.tieout.internal.sql.facts.TableUses;
import dev.tieout.internal.sql.facts.Values;
import dev.tieout.internal.sql.model.Block;
import dev.tieout.internal.sql.model.Expr;
import dev.tieout.internal.sql.model.Rewrite;
import dev.tieout.internal.sql.model.Source;
import dev.tieout.internal.sql.model.SqlWriter;
import dev.tieout.internal.sql.model.Walk;
import dev.tieout.internal.warehouse.Table;
import dev.tieout.registry.Metric;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A level, such as stock, is read at the close of a period, and is not added up over its days. */
final class Balance {
    private Balance() {}

    static boolean isAsked(CheckInput input) {
        return input.metric() != null && input.metric().kind() == Metric.Kind.BALANCE;
    }

    /** A ledger reads all days up to the close and a snapshot only the last, so only the end is held to the period. */
    static boolean endsAtAClose(PeriodFit fit) {
        return fit.periods().stream().anyMatch(period -> endsBefore(period.end(), fit));
    }

    static boolean endsAtTheOpening(PeriodFit fit) {
        return fit.periods().stream().anyMatch(period -> endsBefore(period.start(), fit));
    }

    private static boolean endsBefore(LocalDate end, PeriodFit fit) {
        return lastDayBefore(end, fit)
                .filter(last -> fit.days().whole().contains(last)
                        && fit.days().touched().last().equals(last))
                .isPresent();
    }

    /** The last day with rows. */
    private static Optional<LocalDate> lastDayBefore(LocalDate end, PeriodFit fit) {
        DaySet days = fit.days().timeline().days().between(LocalDate.MIN, end);
        return days.isEmpty() ? Optional.empty() : Optional.of(days.last());
    }

    /** A group for each month holds one date where the snapshots are monthly. */
    private static boolean mixesDates(Block block, Expr time, DataFacts data) {
        return block.groupBy().isEmpty()
                || !Walk.standsAlone(block)
                || data.holdsInResult(block, data.engine().varies(SqlWriter.of(time)));
    }

    /** Whether a balance's control adds up the same column, whatever the question calls it. */
    private static boolean isALevel(Expr.Aggregate sum, CheckInput input) {
        return input.control() == null
                && input.registry().metrics().stream()
                        .filter(metric -> metric.kind() == Metric.Kind.BALANCE)
                        .flatMap(metric -> outputsOf(metric, input))
                        .flatMap(output -> Walk.aggregates(Rewrite.expand(output)))
                        .anyMatch(own -> own.isSum()
                                && !amounts(own).isEmpty()
                                && amounts(own).equals(amounts(sum)));
    }

    /** A control that does not resolve is for lint to report, and says nothing about another question. */
    private static Stream<Expr> outputsOf(Metric metric, CheckInput input) {
        try {
            return ControlQuery.of(metric, input.registry(), input.catalog()).query().branches().stream()
                    .flatMap(branch -> branch.outputs().stream());
        } catch (FaultException broken) {
            return Stream.empty();
        }
    }

    private static Set<String> amounts(Expr.Aggregate sum) {
        return sum.arguments().stream()
                .flatMap(argument -> Values.leaves(Rewrite.expand(argument)).stream())
                .flatMap(leaf -> Walk.columns(leaf).stream())
                .map(column -> column.source().label() + "." + column.name())
                .collect(Collectors.toSet());
    }

    /** A plain sum over several days of a table that is keyed by its day, and so restates the level on each. */
    static Optional<Fault> summed(PeriodFit fit, List<TableUses.Measure> measures, CheckInput input) {
        Source source = fit.use().source();
        Table table = source.requireTable();
        if (!table.keys().stream().anyMatch(key -> key.contains(table.timeColumn()))
                || fit.use().conditions().stream()
                        .anyMatch(test -> Walk.holdsAggregate(test) || Walk.holdsSubquery(test))
                || input.cues().has(Cue.RATIO)
                || fit.use().role() != TableUse.Role.MEASURED
                || fit.days().touched().size() < 2
                || !fit.days().allowedValues().isExact()) {
            return Optional.empty();
        }
        return measures.stream()
                .filter(measure -> measure.aggregate().equals(fit.use().aggregate())
                        && measure.aggregate().isSum()
                        && measure.aggregate().window() == null
                        && measure.block().sources().contains(source))
                .filter(measure -> isAsked(input) || isALevel(measure.aggregate(), input))
                .filter(measure -> !new DependencyClosure(measure.block(), Set.of(source), List.of(), input.data())
                        .fix(measure.block().groupBy(), List.of())
                        .fixes(List.of(source.column(table.timeColumn())), List.of()))
                .filter(measure -> mixesDates(measure.block(), source.column(table.timeColumn()), input.data()))
                .findFirst()
                .map(measure -> new Fault(
                        FaultCode.PERIOD_SUMMED_BALANCE,
                        "The figure is a level, and this adds up those of "
                                + fit.days().touched().size() + " dates.",
                        "Keep only the last " + fit.column() + " of the period.",
                        measure.aggregate().span()));
    }
}
