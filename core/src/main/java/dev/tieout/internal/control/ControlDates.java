package dev.tieout.internal.control;

import dev.tieout.internal.sql.facts.DataFacts;
import dev.tieout.internal.sql.facts.FilterColumn;
import dev.tieout.internal.sql.facts.TableUse;
import dev.tieout.internal.sql.facts.TableUses;
import dev.tieout.internal.sql.facts.Timeline;
import dev.tieout.internal.sql.facts.Values;
import dev.tieout.internal.sql.model.Block;
import dev.tieout.internal.sql.model.Compound;
import dev.tieout.internal.sql.model.Expr;
import dev.tieout.internal.sql.model.Rewrite;
import dev.tieout.internal.sql.model.Source;
import dev.tieout.internal.sql.model.SqlWriter;
import dev.tieout.internal.sql.model.Walk;
import dev.tieout.internal.warehouse.Catalog;
import dev.tieout.periods.PeriodOverlap;
import dev.tieout.registry.Period;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The dates that a control reads its period from. */
final class ControlDates {
    private static final Catalog.Fact<ControlDates> DATES = new Catalog.Fact<>();
    private static final Pattern MOVES_THE_CLOCK = Pattern.compile("(?i)\\b(?:hours?|minutes?|zone|timezone)\\b");

    private static final Pattern MOVES_THE_DATE =
            Pattern.compile("(?i)\\d +(?:day|month|year)|\\bINTERVAL\\b| [-+] \\d");
    private static final Pattern YEAR_OR_MONTH =
            Pattern.compile("(?i)(?:.*_)?(?:year|yr|month|mth|period)(?:_?n[ou]m?(?:ber)?)?");

    /** A test of a stored column, or of a value made from it or from a year and a month, against the period. */
    record Bound(Expr test, Expr time, Expr.Column column) {
        FilterColumn filterColumn() {
            return new FilterColumn(List.of(), column.source().requireTable(), column.index());
        }

        /** Whether it keeps the time from :start on, or up to :end. The day that someone left is kept from :end on. */
        boolean isOfThePeriod() {
            if (test.is("BETWEEN")) {
                return Walk.holds(test.operand(1), PeriodFilter::isStart)
                        && Walk.holds(test.operand(2), PeriodFilter::isEnd);
            }
            return Walk.holds(test, isUpper() ? PeriodFilter::isEnd : PeriodFilter::isStart);
        }

        boolean isHalfOpen() {
            return !test.is("BETWEEN") && test.is("<", ">") == isUpper();
        }

        private boolean isUpper() {
            return test.is("<", "<=") == PeriodFilter.isIn(test.operand(1));
        }

        /** Whether it shifts the clock or the stored date on purpose. */
        boolean movesTheDay() {
            Substitution withoutNames = Substitution.ofColumns(column.source(), any -> Sql.NULL);
            return MOVES_THE_CLOCK.matcher(SqlWriter.of(withoutNames.in(test))).find()
                    || MOVES_THE_DATE
                            .matcher(SqlWriter.of(withoutNames.in(time)))
                            .find();
        }

        /** An expression on the column's source as one on {@link DataFacts#scan}. */
        Expr onScan(Expr expr) {
            Source scan = DataFacts.scan(column.source().requireTable());
            return Substitution.ofColumns(column.source(), scan::column).in(expr);
        }
    }

    private final ControlQuery control;
    private final DataFacts data;
    private final List<Bound> bounds = new ArrayList<>();
    private final List<Timeline> all;

    private ControlDates(ControlQuery control, DataFacts data) {
        this.control = control;
        this.data = data;
        Walk.blocks(control.query()).stream()
                .flatMap(block -> Walk.nodes(block.expressions()).stream())
                .filter(Values::isComparison)
                .flatMap(test -> inEachBranch(Rewrite.expand(test)))
                .forEach(test -> bound(test).ifPresent(bounds::add));
        this.all = find();
    }

    static ControlDates of(ControlQuery control, DataFacts data) {
        // A caller may send any number of controls of its own, so only the registry's are kept.
        return control.metric() == null
                ? new ControlDates(control, data)
                : data.catalog()
                        .derived(
                                DATES,
                                List.of(control.name(), control.runnableSql()),
                                () -> new ControlDates(control, data));
    }

    /** A test of the period on the rows of a UNION is one on each of its tables. */
    private static Stream<Expr> inEachBranch(Expr test) {
        Set<Source> sources = JoinGraph.sourcesOf(test);
        Source source = sources.size() == 1 ? sources.iterator().next() : null;
        if (source == null
                || source.recursion() != null
                || !(source.query() instanceof Compound union)
                || !PeriodFilter.isIn(test)) {
            return Stream.of(test);
        }
        return union.branches().stream()
                .map(branch -> Rewrite.expand(
                        Substitution.ofColumns(source, branch::output).in(test)))
                .flatMap(ControlDates::inEachBranch);
    }

    private static Optional<Bound> bound(Expr test) {
        List<Expr.Column> columns = Walk.columns(test);
        return JoinGraph.sourcesOf(test).size() == 1
                        && columns.get(0).source().isScan()
                        && PeriodFilter.isIn(test)
                        && (columns.size() == 1
                                || columns.stream()
                                        .allMatch(column -> YEAR_OR_MONTH
                                                .matcher(column.name())
                                                .matches()))
                ? test.operands().stream()
                        .filter(side -> !Walk.columns(side).isEmpty() && !PeriodFilter.isIn(side))
                        .findFirst()
                        .map(time -> new Bound(test, time, columns.get(0)))
                : Optional.empty();
    }

    /** The tables that it keeps to its period. With no table rules, its parameters show them. */
    private List<Timeline> find() {
        Catalog catalog = data.catalog();
        Predicate<Source> ownTime = FilterColumn.ownedByView(table -> Timeline.clockOf(table, catalog));
        List<Timeline> read = new TableUses(control.query(), ownTime)
                .all().stream()
                        .sorted(Comparator.comparing(TableUse::role))
                        .flatMap(use -> Timeline.of(use.source().requireTable(), data).stream())
                        .toList();
        List<FilterColumn> kept = bounds.stream()
                .filter(bound -> (Walk.holds(bound.test(), PeriodFilter::isStart)
                                && bound.test().is(">=", "<=", "BETWEEN"))
                        || (read.isEmpty()
                                && (control.isBalance()
                                        ? isSnapshot() || datesARunningTotal(bound)
                                        : bound.test().is("="))
                                && !JoinGraph.isRates(bound.column().source())))
                .map(Bound::filterColumn)
                .filter(column -> read.isEmpty() || column.column() == Timeline.clockOf(column.table(), catalog))
                .distinct()
                .toList();
        List<Timeline> own = (kept.isEmpty()
                        ? read.stream().limit(1)
                        : kept.stream().map(column -> new Timeline(column, data)))
                .map(this::inItsZone)
                .map(this::inItsScenario)
                .map(timeline -> isSnapshot()
                        ? timeline
                        : timeline.closedThrough(data.catalog().calendar().closedThrough()))
                .map(timeline -> control.isBalance() && !isSnapshot() ? timeline.carried() : timeline)
                .toList();
        return Stream.concat(own.stream(), own.stream().flatMap(this::otherEvents))
                .toList();
    }

    /** Whether it is the one date up to which a table's amounts are added up. */
    private boolean datesARunningTotal(Bound bound) {
        Source source = bound.column().source();
        return control.isAdditive()
                && !control.isCount()
                && bound.isOfThePeriod()
                && PeriodFilter.parameters(control.query()).count() == 1
                && SlicedQuery.measuring(control.query(), data.catalog()).stream()
                        .flatMap(block -> new JoinGraph(block, data.catalog()).facts().stream())
                        .anyMatch(fact -> source.requireTable().equals(fact.table()));
    }

    private Timeline inItsScenario(Timeline timeline) {
        return Scenario.rowsOf(control.query(), timeline.filterColumn().table(), data.catalog())
                .or(() -> UsedDates.rowsOf(control.query(), timeline.filterColumn(), data))
                .map(timeline::keeping)
                .orElse(timeline);
    }

    /** A control that moves stored times into the registry's zone, or makes dates from parts, counts its own days. */
    private Timeline inItsZone(Timeline timeline) {
        return boundsOn(timeline).stream()
                .filter(bound -> !timeline.differsFromItsText() && isAnotherTime(bound))
                .map(bound -> SqlWriter.of(bound.onScan(bound.time())))
                .flatMap(time -> Stream.of(time, asMonth(time)))
                .map(timeline::shifted)
                .filter(Timeline::hasDays)
                .findFirst()
                .orElse(timeline);
    }

    /** 202603 as 2026-03. */
    private static String asMonth(String number) {
        String text = "CAST(" + number + " AS VARCHAR)";
        return "substr(" + text + ", 1, 4) || '-' || substr(" + text + ", 5)";
    }

    private static boolean isAnotherTime(Bound bound) {
        Expr withoutNames =
                Substitution.ofColumns(bound.column().source(), any -> Sql.NULL).in(bound.time());
        return Walk.columns(bound.time()).size() > 1
                || MOVES_THE_CLOCK.matcher(SqlWriter.of(withoutNames)).find();
    }

    /** Headcount moves when people leave, and not only when they are hired. */
    private Stream<Timeline> otherEvents(Timeline timeline) {
        return bounds.stream()
                .map(Bound::filterColumn)
                .filter(column -> control.isBalance()
                        && column.table().equals(timeline.filterColumn().table())
                        && column.column() != timeline.filterColumn().column())
                .distinct()
                .map(column -> new Timeline(column, data))
                .filter(Timeline::hasDays);
    }

    List<Bound> boundsOn(Timeline timeline) {
        FilterColumn own = timeline.filterColumn();
        return bounds.stream().filter(bound -> own.is(bound.column())).toList();
    }

    /** Those that have rows with dates. */
    List<Timeline> timelines() {
        return all.stream().filter(Timeline::hasDays).toList();
    }

    /** Those that have none. */
    List<Timeline> undated() {
        return all.stream().filter(timeline -> !timeline.hasDays()).toList();
    }

    /** Whether it is a balance that is read from the rows of one date, and not added up from all that went before. */
    boolean isSnapshot() {
        return control.isBalance()
                && SlicedQuery.measuring(control.query(), data.catalog()).stream()
                        .flatMap(this::periodTests)
                        .anyMatch(test -> test.is("=", "IN") || Walk.holds(test, PeriodFilter::isStart));
    }

    /** The tests by which a SELECT keeps its fact table to the period. */
    Stream<Expr> periodTests(Block block) {
        return Lookups.of(block, new JoinGraph(block, data.catalog())).stream()
                .flatMap(lookups ->
                        Walk.conjuncts(lookups.rowsOfPeriod(List.of()).where()).stream());
    }

    /** A balance is taken where the data ends, if that is within the period. An answer states that day. */
    Optional<Period> asRun(Period period) {
        Optional<Period> span = control.isBalance()
                ? timelines().stream()
                        .flatMap(timeline -> timeline.spanAround(period).stream())
                        .reduce(PeriodOverlap::hull)
                : Optional.empty();
        if (span.isEmpty() || !span.get().end().isBefore(period.end())) {
            return Optional.of(period);
        }
        return Optional.of(span.get().end())
                .filter(end -> end.isAfter(period.start()))
                .map(end -> new Period(period.start(), end));
    }
}
