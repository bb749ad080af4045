package dev.tieout.internal.check.period;

import dev.tieout.internal.check.CheckInput;
import dev.tieout.internal.check.Judgement;
import dev.tieout.internal.fault.Fault;
import dev.tieout.internal.fault.FaultCode;
import dev.tieout.internal.question.cues.Cue;
import dev.tieout.internal.sql.facts.ColumnNames;
import dev.tieout.internal.sql.facts.TableUse;
import dev.tieout.internal.sql.facts.Timeline;
import dev.tieout.internal.sql.model.Walk;
import dev.tieout.internal.warehouse.Table;
import dev.tieout.registry.Period;
import java.util.List;

/** What can be said of a query's dates where no period could be read from the question. */
final class UnknownPeriod {
    private UnknownPeriod() {}

    static Judgement judge(List<PeriodFit> fits, CheckInput input) {
        boolean unfiltered = fits.stream().allMatch(PeriodFit::isUnfiltered);
        if (!fits.isEmpty() && input.control() == null && input.cues().has(Cue.DATE) && !readsADate(input)) {
            return Judgement.fail(new Fault(
                    FaultCode.PERIOD_MISSING,
                    "The question names a date, and the query reads none.",
                    "Filter on " + fits.get(0).days().timeline().timeColumn() + ", or on the date that is meant.",
                    fits.get(0).span()));
        }
        List<String> covered = fits.stream()
                .filter(fit -> fit.use().role() == TableUse.Role.MEASURED
                        && !fit.days().touched().isEmpty())
                .map(fit -> (fit.isUnfiltered() ? "all dates in the data, " : "rows dated ")
                        + new Period(
                                        fit.days().touched().first(),
                                        fit.days().touched().last().plusDays(1))
                                .inWords())
                .toList();
        Judgement judgement = !unfiltered
                ? Judgement.undecided(
                        PeriodCheck.NAME,
                        "The query filters by date, and those dates were not checked, since no period could be read from the question.")
                : input.control() == null && input.cues().has(Cue.DATE)
                        ? Judgement.undecided(
                                PeriodCheck.NAME,
                                "The dates in the question could not be read, so they were not checked.")
                        : Judgement.notApplicable(PeriodCheck.NAME, "No period was asked about.");
        return judgement.assuming(covered);
    }

    private static boolean readsADate(CheckInput input) {
        return Walk.blocks(input.query()).stream()
                .flatMap(block -> block.expressions().stream())
                .flatMap(expr -> Walk.columns(expr).stream())
                .filter(column -> column.source().isScan())
                .anyMatch(column -> {
                    Table table = column.source().requireTable();
                    return ColumnNames.speaksOfTime(column.name())
                            || table.calendarColumn() >= 0
                            || column.index() == Timeline.clockOf(table, input.catalog())
                            || input.data().holdsDates(table, column.index());
                });
    }
}
