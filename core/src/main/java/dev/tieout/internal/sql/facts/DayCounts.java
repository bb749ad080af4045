package dev.tieout.internal.sql.facts;

import dev.tieout.Rows;
import dev.tieout.internal.fault.FaultCode;
import dev.tieout.internal.fault.FaultException;
import dev.tieout.periods.PeriodOverlap;
import dev.tieout.registry.Period;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** How much each day holds: in a table, and in the rows that a filter lets in. Only the days asked about are counted. */
final class DayCounts {
    /** @param whole the days of which all is let in */
    record Taken(DaySet touched, DaySet whole) {}

    private final DayColumn column;
    private final String count;
    private final NavigableMap<LocalDate, Long> counts = new TreeMap<>();
    private final List<Period> counted = new ArrayList<>();
    private boolean allAreDated = true;

    /** @param distinct whether to count different moments, which is slower than rows but is not misled by a join */
    DayCounts(DayColumn column, boolean distinct) {
        this.column = column;
        this.count = (distinct ? "COUNT(DISTINCT " : "COUNT(") + column.value() + ")";
    }

    /** The days of a period that have rows. */
    DaySet in(Period period, DataFacts data) {
        if (counted.stream().noneMatch(known -> PeriodOverlap.within(period, known))) {
            Rows days = byDay(column.rowsIn(period, data), data);
            NavigableMap<LocalDate, Long> found = counts(days);
            allAreDated &= found.size() == days.values().size();
            counts.putAll(found.subMap(period.start(), period.end()));
            counted.add(period);
        }
        return new DaySet(
                List.copyOf(counts.subMap(period.start(), period.end()).keySet()));
    }

    /** Most filters take an unbroken run of whole days, which one count shows without the cost of grouping. */
    Taken letIn(String fromWhere, DataFacts data) {
        List<@Nullable Object> summary = data.rows(
                        "SELECT MIN(" + column.day() + "), MAX(" + column.day() + "), " + count + fromWhere)
                .values()
                .get(0);
        Optional<LocalDate> first = Timeline.date(summary.get(0));
        Optional<LocalDate> last = Timeline.date(summary.get(1));
        DaySet run = first.isPresent() && last.isPresent() ? from(first.get(), last.get(), data) : DaySet.NONE;
        if (allAreDated && total(run) == DataFacts.number(summary.get(2))) {
            return new Taken(run, run);
        }
        NavigableMap<LocalDate, Long> taken = counts(byDay(fromWhere, data));
        if (!taken.isEmpty()) {
            from(taken.firstKey(), taken.lastKey(), data);
        }
        return new Taken(
                new DaySet(List.copyOf(taken.keySet())),
                new DaySet(taken.keySet().stream()
                        .filter(date -> taken.getOrDefault(date, 0L).equals(counts.get(date)))
                        .toList()));
    }

    private DaySet from(LocalDate first, LocalDate last, DataFacts data) {
        return in(new Period(first, last.plusDays(1)), data);
    }

    private long total(DaySet days) {
        return days.dates().stream()
                .mapToLong(date -> counts.getOrDefault(date, 0L))
                .sum();
    }

    private Rows byDay(String fromWhere, DataFacts data) {
        Rows days = data.rows("SELECT " + column.day() + ", " + count + fromWhere + " GROUP BY 1");
        if (days.cut()) {
            throw new FaultException(
                    FaultCode.READ_ONLY_TOO_LARGE,
                    "The table has too many different days.",
                    "Check its time column.",
                    null);
        }
        return days;
    }

    private static NavigableMap<LocalDate, Long> counts(Rows days) {
        NavigableMap<LocalDate, Long> counts = new TreeMap<>();
        for (List<@Nullable Object> row : days.values()) {
            Timeline.date(row.get(0)).ifPresent(date -> counts.put(date, DataFacts.number(row.get(1))));
        }
        return counts;
    }
}
