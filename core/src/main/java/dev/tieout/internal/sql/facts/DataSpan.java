package dev.tieout.internal.sql.facts;

import dev.tieout.periods.PeriodOverlap;
import dev.tieout.periods.TimeBucket;
import dev.tieout.registry.CalendarRules;
import dev.tieout.registry.Period;
import dev.tieout.registry.TableRules.TimeGrain;
import java.time.LocalDate;
import java.time.YearMonth;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Where a table's rows start and end, and whether they stand for whole months, found with as few rows as will show it. */
final class DataSpan {
    /** After so many looks beside single periods, the first and last day are cheaper. */
    private static final int MOST_LOOKS = 6;

    private static final int SHORTEST_MONTH = 28;
    /** A payday or a close moves by so many days to fall on a working day. */
    static final int LONG_WEEKEND = 3;

    private static final int YEARS_LOOKED_AT = 3;

    private final DayColumn column;
    private final DayCounts counts;
    private final DataFacts data;
    private final NavigableSet<LocalDate> seen = new TreeSet<>();
    private final Map<String, Optional<LocalDate>> ends = new HashMap<>();
    private final Map<Integer, Optional<TimeGrain>> grains = new HashMap<>();
    private int looks;

    DataSpan(DayColumn column, DayCounts counts, DataFacts data) {
        this.column = column;
        this.counts = counts;
        this.data = data;
    }

    boolean hasDays() {
        return !seen.isEmpty()
                || anyDayIn(DayColumn.ALL_TIME).isPresent()
                || (data.sample(column.table(), column.column()).isPresent()
                        && end("MIN").isPresent());
    }

    /** Some day with rows, in a period or just beside it. */
    private Optional<LocalDate> anyDayIn(Period period) {
        return day("SELECT " + column.day() + column.rowsIn(period, data) + column.oneRow(data));
    }

    private Optional<LocalDate> day(String sql) {
        Optional<LocalDate> day = data.rows(sql).values().stream()
                .findFirst()
                .flatMap(row -> Timeline.date(row.get(0)))
                .filter(found -> DayColumn.ALL_TIME.contains(found));
        day.ifPresent(seen::add);
        return day;
    }

    boolean hasRowsIn(Period period) {
        return !seen.subSet(period.start(), period.end()).isEmpty()
                || anyDayIn(period)
                        .filter(day ->
                                period.contains(day) || !counts.in(period, data).isEmpty())
                        .isPresent();
    }

    /** From the first day with rows to the last. Rows that are dated by their month cover all of it. */
    Optional<Period> whole() {
        return end("MIN")
                .flatMap(first -> end("MAX")
                        .map(last ->
                                new Period(covered(first).start(), covered(last).end())));
    }

    /** The same, but where rows lie beyond an end of a period that they reach into, it stops at that end. */
    Optional<Period> around(Period period) {
        if (!hasDays()) {
            return Optional.empty();
        }
        if (!PeriodOverlap.within(period, DayColumn.ALL_TIME)) {
            return whole();
        }
        LocalDate start = seen.first().isAfter(period.start())
                ? edge(new Period(DayColumn.ALL_TIME.start(), period.start().plusDays(1)), period, "MIN")
                        .start()
                : seen.first();
        LocalDate end = seen.last().isBefore(period.lastDay())
                ? edge(new Period(period.lastDay(), DayColumn.ALL_TIME.end()), period, "MAX")
                        .end()
                : seen.last().plusDays(1);
        return !start.isBefore(end) || PeriodOverlap.isOutside(period, new Period(start, end))
                ? whole()
                : Optional.of(new Period(start, end));
    }

    /** A day with rows beyond one end of a period, or else the days that the first or last rows stand for. */
    private Period edge(Period beyond, Period period, String extreme) {
        if (!ends.containsKey(extreme) && looks++ < MOST_LOOKS) {
            Optional<LocalDate> some = anyDayIn(beyond).filter(day -> beyond.contains(day));
            if (some.isPresent()) {
                return new Period(some.get(), some.get().plusDays(1));
            }
            // A row within the period keeps the search for the end to that period.
            anyDayIn(period);
        }
        return covered(end(extreme).orElse(seen.first()));
    }

    /** The first or last day. Only the rows beyond those already seen are read. */
    private Optional<LocalDate> end(String extreme) {
        Optional<LocalDate> known = ends.get(extreme);
        if (known == null) {
            Period rest = seen.isEmpty()
                    ? DayColumn.ALL_TIME
                    : extreme.equals("MIN")
                            ? new Period(
                                    DayColumn.ALL_TIME.start(), seen.first().plusDays(1))
                            : new Period(seen.last(), DayColumn.ALL_TIME.end());
            String rows = column.rowsIn(rest, data);
            known = day(
                    column.isInOrder(data)
                            ? "SELECT " + column.day() + " FROM (SELECT " + extreme + "(" + column.value() + ") AS "
                                    + column.table().sql(column.column()) + rows + ") t0"
                            : "SELECT " + extreme + "(" + column.day() + ")" + rows);
            if (known.isEmpty()) {
                // Some text that is no date sorts before or after those that are.
                DaySet all = counts.in(rest, data);
                seen.addAll(all.dates());
                known = all.isEmpty() ? known : Optional.of(extreme.equals("MIN") ? all.first() : all.last());
            }
            ends.put(extreme, known);
        }
        return known;
    }

    /** The days that the rows of one day stand for. */
    private Period covered(LocalDate day) {
        if (!data.catalog().calendar().weeks().isEmpty() && grainAt(day).isPresent() && isByFiscalPeriod()) {
            return TimeBucket.valueOf(grainAt(day).orElseThrow().name())
                    .around(day, data.catalog().calendar());
        }
        int months = (isAtAnEnd(day, CalendarRules.standard()) || declared().isPresent()
                        ? grainAt(day)
                        : Optional.<TimeGrain>empty())
                .map(Timeline::monthsOf)
                .orElse(0);
        LocalDate month = day.withDayOfMonth(1);
        if (months == 0) {
            return new Period(day, day.plusDays(1));
        }
        return day.getDayOfMonth() >= SHORTEST_MONTH
                ? new Period(month.minusMonths(months - 1), month.plusMonths(1))
                : new Period(month, month.plusMonths(months));
    }

    /** Whether rows that stand for a month or more follow a calendar of weeks. Beside one, they may still go by calendar month. */
    boolean isByFiscalPeriod() {
        CalendarRules calendar = data.catalog().calendar();
        if (calendar.weeks().isEmpty()) {
            return false;
        }
        List<LocalDate> days = counts.in(DayColumn.ALL_TIME, data).dates();
        return declared().isPresent()
                ? atEnds(days, calendar) > atEnds(days, CalendarRules.standard())
                : hasOneDayAPeriod(days, calendar) && atEnds(days, CalendarRules.standard()) < days.size();
    }

    private static long atEnds(List<LocalDate> days, CalendarRules calendar) {
        return days.stream().filter(day -> isAtAnEnd(day, calendar)).count();
    }

    private static boolean hasOneDayAPeriod(List<LocalDate> days, CalendarRules calendar) {
        return days.size() > 2
                && days.stream().allMatch(day -> isAtAnEnd(day, calendar))
                && days.stream().map(calendar::monthOf).distinct().count() == days.size();
    }

    private static boolean isAtAnEnd(LocalDate day, CalendarRules calendar) {
        Period month = TimeBucket.MONTH.around(day, calendar);
        return day.equals(month.start()) || day.equals(month.lastDay());
    }

    private Optional<TimeGrain> declared() {
        return Optional.ofNullable(column.table().rules().timeGrain());
    }

    /** What one row stands for, as the registry says, or else as the rows around a day's year show. */
    Optional<TimeGrain> grainAt(LocalDate day) {
        if (declared().isEmpty() && !grains.containsKey(day.getYear())) {
            grains.put(day.getYear(), seenGrain(day.withDayOfYear(1)));
        }
        return declared().or(() -> Objects.requireNonNull(grains.get(day.getYear())));
    }

    private Optional<TimeGrain> seenGrain(LocalDate year) {
        Period own = within(year, 0);
        Optional<LocalDate> some =
                seen.subSet(own.start(), own.end()).stream().findFirst().or(() -> anyDayIn(own));
        CalendarRules calendar = data.catalog().calendar();
        if (some.filter(day -> !calendar.weeks().isEmpty() && isAtAnEnd(day, calendar))
                        .isPresent()
                && isByFiscalPeriod()) {
            return Optional.of(TimeGrain.MONTH);
        }
        if (some.isPresent() && isDaily(some.get(), own)) {
            return Optional.empty();
        }
        Period years = within(year, YEARS_LOOKED_AT);
        if (some.or(() -> anyDayIn(years)).filter(day -> !isDaily(day, years)).isEmpty()) {
            return Optional.empty();
        }
        List<LocalDate> days = counts.in(years, data).dates();
        Set<Long> steps = IntStream.range(1, days.size())
                .mapToObj(index ->
                        ChronoUnit.MONTHS.between(YearMonth.from(days.get(index - 1)), YearMonth.from(days.get(index))))
                .collect(Collectors.toSet());
        boolean atEnds = days.stream().allMatch(day -> day.getDayOfMonth() == 1)
                || days.stream().allMatch(day -> day.getDayOfMonth() == day.lengthOfMonth());
        if (steps.equals(Set.of(12L)) && atEnds) {
            return Optional.of(TimeGrain.YEAR);
        } else if (steps.equals(Set.of(3L)) && atEnds && days.size() > 2) {
            return Optional.of(TimeGrain.QUARTER);
        }
        boolean named = DayColumn.namesMonths(column.table(), column.column(), data)
                || column.table().nameOf(column.column()).matches("(?i).*(?:month|period).*");
        boolean monthly = atEnds
                ? days.size() > 1 || named
                : steps.contains(1L) && !steps.contains(0L) && days.size() > (named ? 2 : 3);
        return monthly ? Optional.of(TimeGrain.MONTH) : Optional.empty();
    }

    private static Period within(LocalDate year, int yearsBeside) {
        return new Period(year.minusYears(yearsBeside), year.plusYears(yearsBeside + 1));
    }

    /** Whether some row lies in another part of its month than a day that has rows. It stops at the first. */
    private boolean isDaily(LocalDate day, Period period) {
        int own = Math.min(day.getDayOfMonth(), SHORTEST_MONTH);
        int first = Math.max(1, own - LONG_WEEKEND);
        int last = own + LONG_WEEKEND;
        return seen.subSet(period.start(), period.end()).stream()
                        .anyMatch(other -> other.getDayOfMonth() < first || other.getDayOfMonth() > last)
                || day("SELECT " + column.day() + column.rowsIn(period, data) + " AND substr(CAST(" + column.day()
                                + " AS VARCHAR), 9, 2) NOT BETWEEN " + twoDigits(first) + " AND " + twoDigits(last)
                                + column.oneRow(data))
                        .isPresent();
    }

    private static String twoDigits(int day) {
        return (day < 10 ? "'0" : "'") + day + "'";
    }
}
