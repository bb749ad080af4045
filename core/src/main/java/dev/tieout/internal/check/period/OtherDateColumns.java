package dev.tieout.internal.check.period;

import dev.tieout.internal.check.CheckInput;
import dev.tieout.internal.check.Judgement;
import dev.tieout.internal.question.cues.Cue;
import dev.tieout.internal.sql.facts.DaySet;
import dev.tieout.internal.sql.facts.FilterColumn;
import dev.tieout.internal.sql.facts.TableUse;
import dev.tieout.internal.sql.facts.Timeline;
import dev.tieout.internal.sql.model.Expr;
import dev.tieout.internal.sql.model.Walk;
import dev.tieout.internal.warehouse.Table;
import dev.tieout.registry.Period;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Filters on date columns that are not their table's time, such as a due date or an end date. */
final class OtherDateColumns {
    private final CheckInput input;
    private final List<Period> periods;

    OtherDateColumns(CheckInput input) {
        this.input = input;
        this.periods = input.periods();
    }

    /** A policy is in force, or a ticket open, if it began by the period's end and another date says that it had not ended. */
    Optional<Expr.Column> endDate(PeriodFit fit) {
        DaySet touched = fit.days().touched();
        if (fit.isUnfiltered()
                || fit.extra().isEmpty()
                || periods.stream().allMatch(period -> touched.last().isAfter(period.end()))) {
            return Optional.empty();
        }
        return fit.use().conditions().stream()
                .flatMap(Walk::nodes)
                .filter(test -> test.is("<", "<=", ">", ">=", "BETWEEN"))
                .flatMap(test ->
                        Walk.columns(test.operand(test.is("BETWEEN") ? 2 : test.is("<", "<=") ? 1 : 0)).stream())
                .filter(column -> column.source().equals(fit.use().source()) && isOtherDate(column))
                .findFirst();
    }

    /** The period may be applied to such a column. Empty where none is filtered. */
    Optional<Judgement> judge(List<TableUse> candidates) {
        List<Judgement> judgements = new ArrayList<>();
        for (TableUse use : candidates) {
            List<Expr.Column> dates = Walk.columns(use.conditions())
                    .map(column -> column.source().column(column.index()))
                    .distinct()
                    .filter(this::isOtherDate)
                    .toList();
            for (Expr.Column date : dates) {
                Timeline timeline = new Timeline(
                        new FilterColumn(List.of(), date.source().requireTable(), date.index()), input.data());
                PeriodFit fit = new PeriodFit(use, timeline.allowedDays(date.source(), use.conditions()), periods);
                if (fit.isExact() && !fit.isUnfiltered()) {
                    return Optional.of(Judgement.undecided(
                            PeriodCheck.NAME,
                            "The period is applied to " + fit.column()
                                    + ", which the registry does not give as the time of these rows."));
                }
                if (!fit.isUnfiltered()
                        && !input.cues()
                                .hasAny(
                                        Cue.OTHER_DATES,
                                        Cue.COMPARED_DATES,
                                        Cue.EARLIER_DATES,
                                        Cue.PART_OF_PERIOD,
                                        Cue.AT_CLOSE)) {
                    judgements.add(Judgement.fail(fit.lostLastDay().orElse(fit.fault())));
                }
            }
        }
        return judgements.stream().findFirst();
    }

    private boolean isOtherDate(Expr.Column column) {
        Table table = column.source().table();
        return table != null
                && table.calendarColumn() < 0
                && Timeline.clockOf(table, input.catalog()) != column.index()
                && (input.data().holdsDates(table, column.index())
                        || Timeline.pointsAtCalendar(table, column.index(), input.catalog()));
    }
}
