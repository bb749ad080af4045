package dev.tieout.internal.control;

import dev.tieout.internal.control.ControlDates.Bound;
import dev.tieout.internal.sql.facts.DataFacts;
import dev.tieout.internal.sql.facts.Timeline;
import dev.tieout.internal.sql.model.Block;
import dev.tieout.internal.sql.model.Expr;
import dev.tieout.internal.sql.model.Rewrite;
import dev.tieout.internal.sql.model.SqlWriter;
import dev.tieout.internal.sql.model.Walk;
import dev.tieout.internal.sql.syntax.Dialect;
import dev.tieout.registry.CalendarRules;
import dev.tieout.registry.Period;
import dev.tieout.registry.TableRules.TimeGrain;
import java.time.LocalDate;
import java.time.YearMonth;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Checks that the rows which a control takes for a period are those of that period. */
final class DateChecks {
    private static final Pattern OTHER_PERIOD =
            Pattern.compile("(?i)'[^']*(?:\\d +(?:month|year)|(?:[2-9]|\\d\\d) +day|of year)[^']*'|\\bINTERVAL\\b");
    private static final Pattern SNAPSHOTS = Pattern.compile("(?i)snapshot|(?<![a-z])as_?(?:of|at)|balances\\.");
    private static final Pattern LEVEL = Pattern.compile(
            "(?i)(?:(?:closing|ending|total|bank|cash)[_ ])?(?:balance|cash|mrr|arr|headcount|inventory|stock|on_hand)");
    private static final Pattern MOVEMENT = Pattern.compile("(?i)change|delta|move|debit|credit|(?<![a-z])(?:net|new)");
    private static final int DAYS_IN_A_MONTH = 31;

    /** A snapshot of the last working day stands for a close that falls on a holiday. */
    private static final int DAYS_A_SNAPSHOT_LASTS = 4;

    private final ControlQuery control;
    private final ControlDates dates;
    private final List<Period> periods;
    private final Arguments arguments = new Arguments();
    private final Evidence evidence;
    private final DataFacts data;

    private DateChecks(ControlQuery control, List<Period> periods, DataFacts data) {
        this.control = control;
        this.dates = ControlDates.of(control, data);
        this.periods = periods;
        this.evidence = new Evidence(List.of(), arguments, data);
        this.data = data;
    }

    static List<String> of(ControlQuery control, List<Period> periods, DataFacts data) {
        List<String> doubts = new ArrayList<>();
        if (periods.isEmpty()) {
            return doubts;
        }
        DateChecks checks = new DateChecks(control, periods, data);
        checks.dates.undated().forEach(table -> checks.unreadable(table).ifPresent(doubts::add));
        for (Timeline table : checks.dates.timelines()) {
            checks.misplaced(table).ifPresent(doubts::add);
            checks.missingMonths(table).ifPresent(doubts::add);
            checks.snapshots(table).ifPresent(doubts::add);
        }
        return doubts;
    }

    /** Text such as 25/01/2026 sorts among the dates of other years. */
    private Optional<String> unreadable(Timeline table) {
        return data.sample(table.filterColumn().table(), table.filterColumn().column())
                .filter(sample -> dates.boundsOn(table).stream()
                        .anyMatch(bound -> bound.time() instanceof Expr.Column
                                && bound.test().operands().stream().anyMatch(PeriodFilter::isEnd)))
                .map(
                        sample -> "The control compares " + table.filterColumn().name()
                                + " with dates, and that column holds none in the form 2026-01-31. Store them so, as tieout load does.");
    }

    /** Moments with an offset, and months such as 2026-03, do not sort as their days in the registry's zone do. */
    private Optional<String> misplaced(Timeline table) {
        List<Bound> bounds = dates.boundsOn(table);
        boolean plain = !bounds.isEmpty()
                && bounds.stream()
                        .allMatch(
                                bound -> bound.test().is("<", "<=", ">", ">=", "BETWEEN") && !isOfAnotherPeriod(bound));
        boolean hasStart = bounds.stream().anyMatch(bound -> Walk.holds(bound.test(), PeriodFilter::isStart));
        boolean hasEnd = bounds.stream().anyMatch(bound -> Walk.holds(bound.test(), PeriodFilter::isEnd));
        if (!plain || !hasEnd || bounds.size() > 2) {
            return Optional.empty();
        }
        boolean mayBeOff = mayBeOff(bounds);
        if (!mayBeOff && !table.differsFromItsText()) {
            return Optional.empty();
        }
        int margin = table.namesMonths() || (mayBeOff && bounds.stream().anyMatch(DateChecks::cutsTheDate))
                ? DAYS_IN_A_MONTH
                : 1;
        Expr taken = Rewrite.all(
                bounds.stream().map(bound -> bound.onScan(bound.test())).toList());
        Expr stored = bounds.get(0).onScan(bounds.get(0).column());
        List<Block> selects = periods.stream()
                .map(period ->
                        wronglyPlaced(table, stored, arguments.during(period).in(taken), period, hasStart, margin))
                .toList();
        return evidence.examples(selects, List.of(table.filterColumn().name()))
                .map(examples -> !table.differsFromItsText()
                        ? "The control takes rows from outside the period, or leaves out some of its own (" + examples
                                + "). Have its owner compare the day with >= :start and < :end, which is the day after the last."
                        : "The control puts some rows in another period than their day in the registry's time zone ("
                                + examples + "). Have its owner compare the day of "
                                + table.filterColumn().name()
                                + " in that zone, and not the stored text, or store plain local dates.");
    }

    /** Whether the bounds take in :end, leave out :start, or may cut the dates of part of a month down to the month. */
    private boolean mayBeOff(List<Bound> bounds) {
        boolean partOfAMonth = periods.stream()
                .anyMatch(period ->
                        period.start().getDayOfMonth() != 1 || period.end().getDayOfMonth() != 1);
        return bounds.stream().allMatch(bound -> bound.isOfThePeriod() && !bound.movesTheDay())
                && bounds.stream().anyMatch(bound -> !bound.isHalfOpen() || (partOfAMonth && cutsTheDate(bound)));
    }

    private static boolean cutsTheDate(Bound bound) {
        return bound.test().operands().stream()
                .anyMatch(side -> Walk.holds(
                                side,
                                node -> node.is("substr", "substring", "left", "strftime", "to_char", "date_trunc"))
                        || SqlWriter.of(side).contains("start of month"));
    }

    private static boolean isOfAnotherPeriod(Bound bound) {
        return bound.test().operands().stream()
                .filter(PeriodFilter::isIn)
                .anyMatch(side -> Walk.holdsSubquery(side)
                        || OTHER_PERIOD.matcher(SqlWriter.of(side)).find());
    }

    /** A table that has rows for nearly every month, and none for one, was not loaded in full. */
    private Optional<String> missingMonths(Timeline table) {
        for (Period period : control.isBalance() ? List.<Period>of() : periods) {
            if (period.start().plusMonths(1).isBefore(period.end())
                    && table.grainAt(period.start()).equals(Optional.of(TimeGrain.MONTH))) {
                CalendarRules calendar = table.calendar();
                LocalDate year = period.start().withDayOfYear(1);
                List<YearMonth> held = table
                        .daysIn(List.of(new Period(
                                year.minusYears(1),
                                period.end().withDayOfYear(1).plusYears(2))))
                        .dates()
                        .stream()
                        .map(calendar::monthOf)
                        .distinct()
                        .toList();
                List<YearMonth> gaps = held.isEmpty()
                        ? List.of()
                        : Stream.iterate(held.get(0), held.get(held.size() - 1)::isAfter, month -> month.plusMonths(1))
                                .filter(month -> !held.contains(month))
                                .toList();
                List<String> asked = gaps.stream()
                        .filter(month ->
                                period.contains(calendar.months(month, 1).start()))
                        .map(YearMonth::toString)
                        .toList();
                if (!asked.isEmpty() && held.size() > 2 * gaps.size()) {
                    return Optional.of(
                            "The table " + table.filterColumn().table().name()
                                    + " has its rows by the month, and none for " + Evidence.firstOf(asked)
                                    + ". Load what is missing, or add a row of zero.");
                }
            }
        }
        return Optional.empty();
    }

    private static List<Period> edgesOf(Period period, int margin) {
        return Stream.of(period.start(), period.end())
                .map(edge -> new Period(edge.minusDays(margin), edge.plusDays(margin)))
                .toList();
    }

    /** The rows near a period's ends that the control takes and the period does not hold, or the other way round. */
    private static Block wronglyPlaced(
            Timeline table, Expr stored, Expr taken, Period period, boolean hasStart, int margin) {
        String day = "CAST(" + table.daySql() + " AS VARCHAR)";
        Expr meant = Sql.text("(" + day + " < " + Dialect.quoteText(period.end().toString())
                + (hasStart
                        ? " AND " + day + " >= "
                                + Dialect.quoteText(period.start().toString())
                        : "") + ")");
        Expr near = Rewrite.any(edgesOf(period, margin).stream()
                .map(days -> Sql.text("(" + table.within(days) + ")"))
                .toList());
        return Sql.distinct(
                List.of(stored),
                Block.Join.only(DataFacts.scan(table.filterColumn().table())),
                List.of(near, Sql.of("? <> ?", Sql.flag(taken), Sql.flag(meant))));
    }

    /** A balance must come from one date's rows, and those must be the period's last. */
    private Optional<String> snapshots(Timeline table) {
        if (!(dates.isSnapshot() || addsUpLevels(table)) || !control.isOneAggregate() || control.isRatio()) {
            return control.isBalance() && picksLatest(table) ? missingSnapshot(table) : Optional.empty();
        }
        Block block = FlatSelect.of((Block) control.query()).block();
        List<Expr> tests = dates.periodTests(block).toList();
        Optional<Expr.Column> time = tests.stream()
                .flatMap(test -> Walk.columns(test).stream())
                .filter(table.filterColumn()::is)
                .findFirst();
        if (time.isEmpty()) {
            return Optional.empty();
        }
        Expr day = Sql.around(
                time.get(),
                sql -> Timeline.dayOf(table.filterColumn().table(), time.get().index(), sql, data));
        List<List<@Nullable Object>> found = evidence.rows(IntStream.range(0, periods.size())
                .mapToObj(place -> arguments
                        .during(periods.get(place))
                        .in(Sql.select(
                                List.of(Sql.number(place), Sql.aggregate("min", day), Sql.aggregate("max", day)),
                                block)))
                .toList());
        boolean picksDates = tests.stream().anyMatch(test -> test.is("=", "IN"))
                || block.predicates().stream().anyMatch(Walk::holdsSubquery);
        return found.stream()
                .flatMap(row -> Timeline.date(row.get(2)).stream()
                        .flatMap(last -> judge(
                                table,
                                periods.get((int) DataFacts.number(row.get(0))),
                                picksDates || !control.isAdditive()
                                        ? last
                                        : Timeline.date(row.get(1)).orElse(last),
                                last)
                                .stream()))
                .findFirst();
    }

    /** Whether the names say that the table holds snapshots, and that the figure is a level in them. */
    private boolean addsUpLevels(Timeline table) {
        List<Expr.Aggregate> calls =
                Walk.aggregates(control.query().branches().get(0).outputs());
        return SNAPSHOTS.matcher(table.filterColumn().name()).find()
                && control.isAdditive()
                && calls.size() == 1
                && calls.get(0).isSum()
                && Stream.concat(
                                Stream.of(control.name()),
                                Walk.columns(calls.get(0)).stream().map(Expr.Column::name))
                        .anyMatch(LEVEL.asMatchPredicate())
                && Walk.columns(calls.get(0)).stream()
                        .noneMatch(column -> MOVEMENT.matcher(column.name()).find());
    }

    /** Whether the control takes the highest of a table's dates, or sorts by them to take the first row. */
    private boolean picksLatest(Timeline table) {
        return Walk.blocks(control.query()).stream()
                .flatMap(block -> Stream.concat(
                        block.isLimited() ? block.ordering().values().stream() : Stream.empty(),
                        Walk.aggregates(block.expressions()).stream()
                                .flatMap(call -> call.window() != null && !call.isSum()
                                        ? call.window().order().stream()
                                        : call.is("max") ? call.arguments().stream() : Stream.empty())))
                .flatMap(value -> Walk.columns(Rewrite.expand(value)).stream())
                .anyMatch(table.filterColumn()::is);
    }

    /** The latest row of a log of changes still holds, while that of a table with rows for each month does not. */
    private Optional<String> missingSnapshot(Timeline table) {
        return periods.stream()
                .flatMap(period -> table
                        .lastDayBefore(period.end())
                        .filter(last -> table.grainAt(last).isPresent())
                        .flatMap(last -> judge(table, period, last, last))
                        .stream())
                .findFirst();
    }

    private Optional<String> judge(Timeline table, Period period, LocalDate first, LocalDate last) {
        if (!first.equals(last)) {
            return Optional.of("The control adds up the balances of several dates, from " + first + " to " + last
                    + ". Have its owner keep only the last date before :end"
                    + (control.isBalance() ? "." : ", and give it kind: balance."));
        } else if (last.isAfter(period.lastDay()) && !table.differsFromItsText()) {
            return Optional.of("The control takes the snapshot of " + last + " for " + period.lastDay()
                    + ". Have its owner keep only dates before :end, which is the day after the last.");
        }
        boolean stale = last.plusDays(DAYS_A_SNAPSHOT_LASTS).isBefore(period.lastDay())
                && !YearMonth.from(last).equals(YearMonth.from(period.lastDay()))
                && table.grainAt(last)
                        .filter(grain -> last.getDayOfMonth() == 1
                                && last.plusMonths(Timeline.monthsOf(grain)).equals(period.end()))
                        .isEmpty();
        return stale
                ? Optional.of("The latest snapshot of " + control.name() + " up to " + period.lastDay()
                        + " is that of " + last
                        + ", so the figure is not that day's. Load the missing snapshot, or ask for "
                        + last + ".")
                : Optional.empty();
    }
}
