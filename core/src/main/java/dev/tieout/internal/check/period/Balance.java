package dev.tieout.internal.check.period;

import dev.tieout.internal.check.CheckInput;
import dev.tieout.internal.fault.Fault;
import dev.tieout.internal.fault.FaultCode;
import dev.tieout.internal.question.cues.Cue;
import dev.tieout.internal.question.cues.Cues;
import dev.tieout.internal.sql.facts.DaySet;
import dev.tieout.internal.sql.facts.FilterColumn;
import dev.tieout.internal.sql.facts.Values;
import dev.tieout.internal.sql.model.Block;
import dev.tieout.internal.sql.model.Expr;
import dev.tieout.internal.sql.model.Rewrite;
import dev.tieout.internal.sql.model.Source;
import dev.tieout.internal.sql.model.Walk;
import dev.tieout.registry.Metric;
import java.time.LocalDate;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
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
        return fit.days().timeline().lastDayBefore(end);
    }

    /** Whether the figure is a level: a balance metric, or a sum of a column that holds one. */
    static boolean isRead(PeriodFit fit, CheckInput input) {
        return isAsked(input) || (!input.cues().hasAny(Cue.SERIES, Cue.AVERAGE) && readsALevel(fit, input));
    }

    static boolean readsALevel(PeriodFit fit, CheckInput input) {
        Source source = fit.use().source();
        // MIN or MAX of the date only picks the row whose level is shown.
        Expr.Aggregate aggregate = Optional.ofNullable(fit.use().aggregate())
                .filter(call -> !call.is("min", "max")
                        || Values.tableColumns(call).stream().anyMatch(column -> SummedLevel.isLevel(column, input)))
                .orElse(null);
        List<Expr> values = aggregate == null ? input.query().branches().get(0).outputs() : aggregate.arguments();
        return input.control() == null
                && (aggregate == null || aggregate.isSum())
                && values.stream()
                        .flatMap(value -> Values.tableColumns(value).stream())
                        .anyMatch(column -> column.source().equals(source) && SummedLevel.isLevel(column, input));
    }

    /** Whether only the last days with rows of the periods are taken. */
    static boolean takesOnlyCloses(PeriodFit fit) {
        return fit.days().touched().equals(fit.days().whole())
                && fit.extra().isEmpty()
                && !fit.days().touched().isEmpty()
                && fit.days().touched().dates().stream()
                        .allMatch(day -> fit.periods().stream()
                                .anyMatch(period ->
                                        lastDayBefore(period.end(), fit).equals(Optional.of(day))));
    }

    /** A period's close that none of the query's filters takes. */
    static Optional<Fault> missedClose(List<PeriodFit> fits) {
        PeriodFit fit = fits.get(fits.size() - 1);
        return fit.periods().stream()
                .flatMap(period -> lastDayBefore(period.end(), fit).stream())
                .filter(close ->
                        fits.stream().noneMatch(other -> other.days().whole().contains(close)))
                .findFirst()
                .map(close -> wrongClose(fit, close));
    }

    static Optional<Fault> wrongClose(PeriodFit fit) {
        return lastDayBefore(fit.periods().get(fit.periods().size() - 1).end(), fit)
                .map(close -> wrongClose(fit, close));
    }

    private static Fault wrongClose(PeriodFit fit, LocalDate close) {
        return new Fault(
                FaultCode.PERIOD_WRONG_CLOSE,
                "The figure is a level at the close of " + PeriodFit.inWords(fit.periods())
                        + ", and the query reads it at another date.",
                "Read " + fit.column() + " as of " + close + ", the last day with rows.",
                fit.span());
    }

    /** Whether it takes the last day with rows of each month, quarter or year of the period, and no other. */
    static boolean takesEachClose(PeriodFit fit, Cues cues) {
        int months = cues.has(Cue.BY_YEAR) ? 12 : cues.has(Cue.BY_QUARTER) ? 3 : 1;
        List<LocalDate> closes = fit.periods().stream()
                .flatMap(period -> Stream.iterate(
                        period.start().plusMonths(months),
                        end -> !end.isAfter(period.end()),
                        end -> end.plusMonths(months)))
                .flatMap(end -> lastDayBefore(end, fit).stream())
                .distinct()
                .toList();
        return !closes.isEmpty()
                && fit.days().whole().dates().equals(closes)
                && fit.days().touched().dates().equals(closes);
    }

    /** A balance that is read from the right dates in the wrong way. */
    static Optional<Fault> misread(List<PeriodFit> measured, CheckInput input) {
        if (input.cues().hasAny(Cue.AT_OPENING, Cue.OTHER_DATES, Cue.COMPARED_DATES, Cue.PART_OF_PERIOD)
                || measured.isEmpty()) {
            return Optional.empty();
        }
        boolean atClose = measured.get(0).periods().stream()
                        .allMatch(period -> period.start().equals(period.lastDay()))
                || input.cues().has(Cue.AT_CLOSE)
                || input.cues().has(Cue.CLOSING_BALANCE)
                || isAsked(input);
        return measured.stream()
                .filter(fit -> atClose
                        && ((readsALevel(fit, input) && picksTheFirstDate(fit, input)) || picksNoDate(fit, input)))
                .findFirst()
                .flatMap(Balance::wrongClose)
                .or(() -> measured.stream().allMatch(fit -> takesOnlyTheMovement(fit, input))
                        ? Optional.of(onlyTheMovement(measured.get(0)))
                        : Optional.empty());
    }

    /** Whether it takes the highest, the lowest or the mean of a level over several dates, as if that were the last. */
    private static boolean picksNoDate(PeriodFit fit, CheckInput input) {
        Expr.Aggregate aggregate = fit.use().aggregate();
        FilterColumn time = fit.days().timeline().filterColumn();
        return aggregate != null
                && aggregate.is("min", "max", "avg")
                && !input.cues().hasAny(Cue.AVERAGE, Cue.RANKING, Cue.EXTREME)
                && Values.tableColumns(aggregate).stream().anyMatch(column -> SummedLevel.isLevel(column, input))
                && fit.days().allowedValues().isExact()
                && fit.days().touched().size() > fit.periods().size()
                && !takesEachClose(fit, input.cues())
                && input.ownBlocks().stream()
                        .flatMap(block -> Stream.concat(
                                block.groupBy().stream(),
                                Walk.aggregates(block.expressions()).stream()
                                        .filter(call -> call.window() != null
                                                || !Walk.aggregates(block.outputs())
                                                        .contains(aggregate))))
                        .flatMap(value -> Walk.columns(value).stream())
                        .flatMap(column -> Values.tableColumns(column).stream())
                        .noneMatch(column ->
                                time.table().equals(column.source().table()) && column.index() == time.column());
    }

    /** Whether the query picks each account's first date, and nowhere its last. */
    private static boolean picksTheFirstDate(PeriodFit fit, CheckInput input) {
        Stream<Boolean> byFunction = input.ownBlocks().stream()
                .flatMap(block -> Walk.aggregates(block.expressions()).stream())
                .filter(call -> call.is("min", "max", "first_value", "last_value", "row_number", "rank", "dense_rank"))
                .filter(call -> startsWithTime(
                        call.is("min", "max")
                                ? call.arguments()
                                : Objects.requireNonNull(call.window()).order(),
                        fit))
                .map(call -> call.is("min", "max")
                        ? call.is("min")
                        : call.is("last_value")
                                == descends(String.join(" ", call.call().pieces())));
        Stream<Boolean> byLimit = input.ownBlocks().stream()
                .map(Block::ordering)
                .filter(order ->
                        order.limit() != null && order.limit().isNumber(1) && startsWithTime(order.values(), fit))
                .map(order -> !descends(order.keys().get(0).direction()));
        List<Boolean> first = Stream.concat(byFunction, byLimit).toList();
        return first.contains(true)
                && !first.contains(false)
                && fit.days().touched().size() > 1;
    }

    private static boolean startsWithTime(List<Expr> keys, PeriodFit fit) {
        FilterColumn time = fit.days().timeline().filterColumn();
        return !keys.isEmpty()
                && Rewrite.expand(keys.get(0)) instanceof Expr.Column column
                && time.table().equals(column.source().table())
                && column.index() == time.column();
    }

    private static boolean descends(String sql) {
        return sql.matches("(?is).*\\bDESC\\b.*");
    }

    /** A balance from a ledger takes every earlier row too, and not only the period's. */
    private static boolean takesOnlyTheMovement(PeriodFit fit, CheckInput input) {
        Expr.Aggregate sum = fit.use().aggregate();
        if (!input.cues().has(Cue.CLOSING_BALANCE)) {
            return false;
        }
        DaySet days = fit.days().touched();
        return !input.cues().derivesAFigure()
                && !input.cues().has(Cue.SERIES)
                && sum != null
                && sum.isSum()
                && !readsALevel(fit, input)
                && days.size() > 1
                && lastDayBefore(days.first(), fit).isPresent()
                // The balance of an income or expense account starts afresh with each fiscal year.
                && (fit.isExact()
                        || (endsAtAClose(fit)
                                && days.first().getMonth()
                                        != input.registry().calendar().fiscalYearStarts()));
    }

    private static Fault onlyTheMovement(PeriodFit fit) {
        return new Fault(
                FaultCode.PERIOD_WRONG_CLOSE,
                "The question asks for a balance, and the query adds up only the rows from "
                        + fit.days().touched().first() + " on.",
                "Take all postings up to the close, with no start date. From a table of snapshots, take only the last.",
                fit.span());
    }
}
