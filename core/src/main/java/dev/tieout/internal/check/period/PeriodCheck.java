package dev.tieout.internal.check.period;

import dev.tieout.internal.check.CheckInput;
import dev.tieout.internal.check.Judgement;
import dev.tieout.internal.fault.Fault;
import dev.tieout.internal.fault.FaultCode;
import dev.tieout.internal.question.cues.Cue;
import dev.tieout.internal.question.cues.Cues;
import dev.tieout.internal.sql.facts.AllowedDays;
import dev.tieout.internal.sql.facts.ColumnNames;
import dev.tieout.internal.sql.facts.Currencies;
import dev.tieout.internal.sql.facts.EqualColumns;
import dev.tieout.internal.sql.facts.FilterColumn;
import dev.tieout.internal.sql.facts.TableUse;
import dev.tieout.internal.sql.facts.Timeline;
import dev.tieout.internal.sql.facts.Versions;
import dev.tieout.internal.sql.model.Expr;
import dev.tieout.internal.sql.model.Source;
import dev.tieout.internal.sql.model.Walk;
import dev.tieout.internal.warehouse.Table;
import dev.tieout.periods.PeriodOverlap;
import dev.tieout.registry.Period;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The time that a query's filters admit is the time that was asked about: no more and no less. */
public final class PeriodCheck {
    static final String NAME = "period";
    private final CheckInput input;
    private final List<Period> periods;
    private final Map<Table, Optional<Timeline>> timelines = new HashMap<>();
    private final List<TableUse> uses;
    private final OtherDateColumns otherDates;

    private PeriodCheck(CheckInput input) {
        this.input = input;
        this.periods = input.periods();
        this.otherDates = new OtherDateColumns(input);
        List<TableUse> all = input.uses(FilterColumn.ownedByView(table -> Timeline.clockOf(table, input.catalog())))
                .all();
        List<TableUse> facts = all.stream()
                .filter(use -> !isLookedUpByDate(use.source().requireTable()))
                .toList();
        this.uses = facts.isEmpty() ? all : facts;
    }

    /** The date of a rate or a version says which one applies, and not which rows count. */
    private boolean isLookedUpByDate(Table table) {
        return Timeline.clockOf(table, input.catalog()) >= 0
                && (table.rules().valid() != null || Currencies.isRateTable(table, input.data()));
    }

    public static Judgement judge(CheckInput input) {
        Judgement dates = new PeriodCheck(input).judge();
        List<Judgement> all = new ArrayList<>(SummedLevel.judge(input));
        all.add(dates);
        return Judgement.worst(all).orElseThrow().over(dates.dataSpan());
    }

    private Judgement judge() {
        List<PeriodFit> fits = new ArrayList<>();
        uses.forEach(use -> fit(use, use.source()).ifPresent(fits::add));
        Optional<Fault> fault = fits.stream()
                .map(PeriodFit::lostLastDay)
                .flatMap(Optional::stream)
                .findFirst();

        if (fault.isPresent()) {
            return Judgement.fail(fault.get());
        }
        if (periods.isEmpty()) {
            return UnknownPeriod.judge(fits, input);
        }
        List<PeriodFit> measured = fits.stream()
                .filter(fit -> fit.use().role() == TableUse.Role.MEASURED)
                .toList();
        Optional<Fault> close = input.control() == null ? Balance.misread(measured, input) : Optional.empty();
        if (close.isPresent()) {
            return Judgement.fail(close.get());
        }
        Judgement judgement = withPartAsked(
                fits.isEmpty() ? withNoDatedTable() : measured.isEmpty() ? anyOf(fits) : allOf(measured), fits);
        boolean datedAsAsked = !judgement.assumptions().isEmpty() || judgement.failed();
        return datedAsAsked && !fits.isEmpty()
                ? judgement.over((measured.isEmpty() ? fits : measured)
                        .get(0)
                        .days()
                        .timeline()
                        .spanAround(periods.stream().reduce(periods.get(0), PeriodOverlap::hull))
                        .orElse(null))
                : judgement;
    }

    /** A query that takes all of November may be wrong for "weekends in November". */
    private Judgement withPartAsked(Judgement judgement, List<PeriodFit> fits) {
        boolean takesAll = judgement.passed() && fits.stream().allMatch(PeriodFit::isExact);
        return takesAll
                        && input.control() == null
                        && (input.cues().has(Cue.PART_OF_PERIOD)
                                || (input.cues().has(Cue.AT_CLOSE)
                                        && fits.stream()
                                                .anyMatch(fit -> fit.asked().size() > 1)))
                ? Judgement.undecided(
                                NAME,
                                "The question speaks of part of " + PeriodFit.inWords(periods)
                                        + ", and the query takes all of it.")
                        .assuming(judgement.assumptions())
                : judgement;
    }

    private Optional<PeriodFit> fit(TableUse use, Source source) {
        return timelines
                .computeIfAbsent(source.requireTable(), table -> Timeline.of(table, input.data()))
                .filter(Timeline::hasDays)
                .map(timeline -> new PeriodFit(use, timeline.allowedDays(source, use.conditions()), periods));
    }

    private Judgement withNoDatedTable() {
        if (input.catalog().described().stream().allMatch(table -> Timeline.clockOf(table, input.catalog()) < 0)) {
            return Judgement.notApplicable(NAME, "The registry gives no table a time column.");
        }
        boolean filtersOnTime = uses.stream()
                .flatMap(use -> use.conditions().stream())
                .filter(condition -> Walk.columns(condition).size() == 1)
                .flatMap(condition -> Walk.columns(condition).stream())
                .anyMatch(column -> ColumnNames.speaksOfTime(column.name())
                        || (column.source().isScan()
                                && input.data().holdsDates(column.source().requireTable(), column.index())));
        if (uses.stream()
                        .anyMatch(use -> Versions.of(use.source().requireTable(), input.data())
                                .isPresent())
                && (filtersOnTime || input.cues().has(Cue.CURRENT_VERSION))) {
            return Judgement.undecided(
                    NAME,
                    "The query picks versions by their own dates, which were not compared with "
                            + PeriodFit.inWords(periods) + ".");
        }
        return otherDates
                .judge(uses)
                .orElseGet(() -> filtersOnTime
                                || uses.stream()
                                        .anyMatch(
                                                use -> Timeline.of(use.source().requireTable(), input.data())
                                                        .isPresent())
                        ? Judgement.undecided(
                                NAME,
                                "The query's dates are not on a time column that the gate can read, so they were not checked.")
                        : Judgement.fail(new Fault(
                                FaultCode.PERIOD_MISSING,
                                "Nothing keeps the query to " + PeriodFit.inWords(periods)
                                        + ", and the tables that it reads have no time.",
                                "Read or join a table that has dates, and filter on them.",
                                uses.isEmpty()
                                        ? input.query().output(0).span()
                                        : uses.get(0).source().span())));
    }

    /** The rows that are measured have no date, so the period must be on a table that selects them. */
    private Judgement anyOf(List<PeriodFit> fits) {
        Optional<PeriodFit> exact = fits.stream().filter(PeriodFit::isExact).findFirst();
        if (exact.isEmpty()) {
            return allOf(fits);
        }
        boolean othersDiffer = fits.stream()
                .anyMatch(fit -> !fit.isExact()
                        && fit.use().role() == TableUse.Role.FILTER
                        && fit.column().equals(exact.get().column()));
        return othersDiffer
                ? Judgement.undecided(
                        NAME,
                        "One filter on " + exact.get().column() + " is the period, and another reads other dates.")
                : passed(exact.get());
    }

    private Judgement allOf(List<PeriodFit> fits) {
        if (fits.stream().allMatch(fit -> fit.spellsThePeriod() && !Balance.readsALevel(fit, input))
                || PeriodFit.partition(fits)) {
            return Judgement.worst(fits.stream().map(this::passed).toList()).orElseThrow();
        }
        if (input.control() == null && periods.size() > 1 && ListedPeriods.haveOtherRoles(fits, input)) {
            return Judgement.undecided(
                    NAME,
                    "The figures take one of the question's periods, and what the query does with the other was not checked.");
        }
        Optional<Fault> missed = input.control() == null
                        && periods.size() > 1
                        && fits.stream().allMatch(fit -> Balance.isRead(fit, input))
                ? Balance.missedClose(fits)
                : Optional.empty();
        if (missed.isPresent()) {
            return Judgement.fail(missed.get());
        }
        Optional<PeriodFit> stray = fits.stream()
                .filter(fit -> !fit.isOnePeriod() && !fit.isExact())
                .findFirst();
        if (stray.isPresent() && periods.size() > 1 && fits.stream().anyMatch(PeriodFit::isOnePeriod)) {
            return inexact(
                    stray.get(),
                    periods.stream().allMatch(period -> fits.stream().anyMatch(fit -> fit.covers(period))));
        }
        if (fits.stream()
                .allMatch(fit -> Balance.readsALevel(fit, input) && Balance.takesEachClose(fit, input.cues()))) {
            return Judgement.pass(NAME, "The query takes each close within " + PeriodFit.inWords(periods) + ".")
                    .assuming(List.of("each close within " + PeriodFit.inWords(periods)));
        }
        if (fits.stream()
                        .allMatch(fit -> Balance.readsALevel(fit, input)
                                && (Balance.endsAtAClose(fit) || Balance.endsAtTheOpening(fit)))
                && fits.stream().anyMatch(Balance::endsAtAClose)
                && !fits.stream().allMatch(Balance::endsAtAClose)) {
            return Judgement.undecided(
                    NAME,
                    "The query also reads the level at the opening of " + PeriodFit.inWords(periods)
                            + ", and whether that is meant was not checked.");
        }
        boolean oneIsExact = fits.stream()
                .anyMatch(fit -> fit.isExact()
                        || (Balance.isRead(fit, input)
                                && Balance.endsAtAClose(fit)
                                && input.cues().has(Cue.OTHER_DATES)));

        return Judgement.worst(fits.stream()
                        .map(fit -> fit.isExact() ? passed(fit) : inexact(fit, oneIsExact))
                        .toList())
                .orElseThrow();
    }

    private Judgement passed(PeriodFit fit) {
        List<Expr> fixed = fit.use().conditions().stream()
                .filter(condition -> !PeriodFit.readsClock(condition))
                .toList();
        if (fixed.size() < fit.use().conditions().size() && !input.cues().has(Cue.FROM_TODAY)) {
            AllowedDays without = fit.days().timeline().allowedDays(fit.use().source(), fixed);
            if (!without.touched().equals(fit.days().touched())) {
                return Judgement.fail(fit.clockFault());
            }
        }
        return (input.control() == null && !fit.days().allowedValues().isExact() && !Balance.isRead(fit, input)
                        ? Judgement.undecided(
                                NAME,
                                "A further filter on " + fit.column() + " could not be followed, so part of "
                                        + PeriodFit.inWords(periods) + " may be left out.")
                        : Judgement.pass(
                                NAME, "The query covers " + PeriodFit.inWords(periods) + ", no more and no less."))
                .assuming(List.of(PeriodFit.inWords(periods) + ", by " + fit.column()));
    }

    private Judgement inexact(PeriodFit fit, boolean anotherIsExact) {
        boolean level = Balance.isRead(fit, input);
        if (level && Balance.endsAtAClose(fit)) {
            String close = "the close of " + PeriodFit.inWords(periods);
            return (input.control() == null && !Balance.takesOnlyCloses(fit)
                            ? Judgement.undecided(
                                    NAME, "The query ends at " + close + ", and its start was not checked.")
                            : Judgement.pass(NAME, "The query ends at " + close + "."))
                    .assuming(List.of(close + ", by " + fit.column()));
        }
        Optional<Expr.Column> end = otherDates.endDate(fit);
        if (end.isPresent()) {
            return Judgement.undecided(
                    NAME,
                    "The query takes the rows that last from " + fit.column() + " to "
                            + end.get().name() + ", and those bounds were not checked.");
        }
        Cues cues = input.control() == null ? input.cues() : Cues.NONE;
        if (fit.missing().isEmpty()) {
            Optional<Judgement> elsewhere = onTiedTable(fit)
                    .or(() -> fit.isUnfiltered() ? otherDates.judge(List.of(fit.use())) : Optional.empty());
            if (elsewhere.isPresent()) {
                return elsewhere.get();
            }
            if (!fit.days().allowedValues().isExact()) {
                Optional<Fault> late = level
                                && input.control() == null
                                && !cues.hasAny(Cue.OTHER_DATES, Cue.COMPARED_DATES, Cue.AT_OPENING)
                        ? latestAtAnotherDate(fit)
                        : Optional.empty();
                return late.isPresent()
                        ? Judgement.fail(late.get())
                        : Judgement.undecided(
                                NAME,
                                "The filter on " + fit.column()
                                        + " could not be followed, so the period was not checked.");
            }
        }
        boolean within = fit.extra().isEmpty() && !fit.days().touched().isEmpty();
        if (within
                && (cues.has(Cue.PART_OF_PERIOD)
                        || (cues.has(Cue.AT_CLOSE) && Balance.endsAtAClose(fit))
                        || (anotherIsExact && cues.has(Cue.RATIO)))) {
            return Judgement.undecided(
                    NAME,
                    "The query takes part of " + PeriodFit.inWords(periods) + ", and which part was not checked.");
        }
        if (mayReadOtherDates(fit, cues, anotherIsExact)) {
            return Judgement.undecided(
                    NAME,
                    "The query also reads dates outside " + PeriodFit.inWords(periods) + ", which were not checked.");
        }
        return Judgement.fail(
                level && input.control() == null ? Balance.wrongClose(fit).orElse(fit.fault()) : fit.fault());
    }

    /** A subquery that finds each account's latest date must stop at the close. */
    private Optional<Fault> latestAtAnotherDate(PeriodFit measured) {
        List<PeriodFit> latest = uses.stream()
                .filter(use -> use.role() == TableUse.Role.FILTER
                        && use.aggregate() != null
                        && use.aggregate().is("max")
                        && use.source()
                                .requireTable()
                                .equals(measured.use().source().table()))
                .flatMap(use -> fit(use, use.source()).stream())
                .toList();
        return latest.isEmpty()
                        || latest.stream()
                                .anyMatch(fit -> Balance.endsAtAClose(fit)
                                        || (fit.isUnfiltered()
                                                && !fit.days().allowedValues().isExact()
                                                && hasUpperLimit(fit)))
                ? Optional.empty()
                : Balance.wrongClose(latest.get(0));
    }

    private static boolean hasUpperLimit(PeriodFit fit) {
        return fit.use().conditions().stream()
                .anyMatch(test -> !Walk.holdsSubquery(test) && Walk.holds(test, node -> node.is("<", "<=", "BETWEEN")));
    }

    private static boolean mayReadOtherDates(PeriodFit fit, Cues cues, boolean anotherIsExact) {
        boolean earlier = cues.hasAny(Cue.EARLIER_DATES, Cue.AT_CLOSE);
        boolean takesThePeriod = fit.missing().isEmpty() && !fit.isUnfiltered();
        // Where both sides of a comparison were read, there are no further dates to allow.
        boolean either = cues.has(Cue.OTHER_DATES)
                || (cues.has(Cue.COMPARED_DATES) && fit.periods().size() < 2);
        return (either && (anotherIsExact || takesThePeriod))
                || (earlier && (anotherIsExact || (takesThePeriod && Balance.endsAtAClose(fit))))
                || (cues.has(Cue.AT_OPENING) && Balance.endsAtTheOpening(fit));
    }

    private Optional<Judgement> onTiedTable(PeriodFit own) {
        List<PeriodFit> tied = new EqualColumns(own.use().conditions())
                .sources().stream()
                        .filter(source -> !source.equals(own.use().source()) && !isSeparateFigure(source, own))
                        .flatMap(source -> fit(own.use(), source).stream())
                        .filter(fit -> !fit.isUnfiltered()
                                && !fit.days().touched().equals(own.days().touched()))
                        .toList();
        Optional<PeriodFit> exact = tied.stream().filter(PeriodFit::isExact).findFirst();
        if (exact.isPresent() && exact.get().column().equals(own.column())) {
            return Optional.of(Judgement.undecided(
                    NAME, "The period picks which rows are related, and the figures take those from all dates."));
        }
        return exact.map(this::passed)
                .or(() -> own.isUnfiltered()
                        ? tied.stream().findFirst().map(fit -> Judgement.fail(fit.fault()))
                        : Optional.empty());
    }

    /** A budget beside the actuals has its own dates, unless the query joins the two by them. */
    private boolean isSeparateFigure(Source other, PeriodFit own) {
        Table table = other.requireTable();
        Table ownTable = own.days().timeline().filterColumn().table();
        return own.days().allowedValues().isExact()
                && uses.stream().anyMatch(use -> use.source().equals(other) && use.role() == TableUse.Role.MEASURED)
                && !input.catalog().reachedFrom(table).contains(ownTable)
                && !input.catalog().reachedFrom(ownTable).contains(table);
    }
}
