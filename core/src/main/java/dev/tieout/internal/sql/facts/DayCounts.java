package dev.tieout.internal.sql.facts;

import dev.tieout.Rows;
import dev.tieout.internal.fault.FaultCode;
import dev.tieout.internal.fault.FaultException;
import dev.tieout.internal.sql.model.Source;
import dev.tieout.internal.sql.model.SqlWriter;
import dev.tieout.registry.Period;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The number of rows on each day: in a whole table, and among the rows that pass a filter. */
final class DayCounts {
    /** @param whole the days of which every row passes */
    record Taken(DaySet touched, DaySet whole) {}

    private final String day;
    private final String count;
    private final Map<LocalDate, Long> counts;
    private final DaySet all;
    private final boolean cut;
    private final boolean allAreDated;

    /**
     * @param day SQL for a row's day, over {@link DataFacts#scan}
     * @param distinct whether to count different moments, which is slower than rows but is not misled by a join
     */
    DayCounts(FilterColumn filterColumn, String day, boolean distinct, DataFacts data) {
        Source scan = DataFacts.scan(filterColumn.table());
        this.day = day;
        this.count = (distinct ? "COUNT(DISTINCT " : "COUNT(") + SqlWriter.of(scan.column(filterColumn.column())) + ")";
        Rows days = byDay(" FROM " + SqlWriter.of(scan), data);
        SortedMap<LocalDate, Long> dated = counts(days);
        this.counts = new HashMap<>(dated);
        this.all = new DaySet(List.copyOf(dated.keySet()));
        this.cut = days.cut();
        this.allAreDated = !cut
                && days.values().stream()
                                .mapToLong(row -> DataFacts.number(row.get(1)))
                                .sum()
                        == total(all);
    }

    String daySql() {
        return day;
    }

    DaySet all() {
        return all;
    }

    /** From the first day with rows to the last. Rows that are dated by their month cover all of it. */
    Optional<Period> span() {
        if (all.isEmpty()) {
            return Optional.empty();
        }
        List<LocalDate> dates = all.dates();
        boolean monthly = dates.size() > 1
                && (dates.stream().allMatch(date -> date.getDayOfMonth() == 1)
                        || dates.stream().allMatch(date -> date.getDayOfMonth() == date.lengthOfMonth()));
        return Optional.of(
                monthly
                        ? new Period(
                                all.first().withDayOfMonth(1),
                                all.last().withDayOfMonth(1).plusMonths(1))
                        : new Period(all.first(), all.last().plusDays(1)));
    }

    /** Most filters take an unbroken run of whole days, which one count shows without the cost of grouping. */
    Taken in(String fromWhere, DataFacts data) {
        if (allAreDated) {
            List<@Nullable Object> summary = data.rows(
                            "SELECT MIN(" + day + "), MAX(" + day + "), " + count + fromWhere)
                    .values()
                    .get(0);
            Optional<LocalDate> first = Timeline.date(summary.get(0));
            Optional<LocalDate> last = Timeline.date(summary.get(1));
            DaySet run = first.isPresent() && last.isPresent()
                    ? all.between(first.get(), last.get().plusDays(1))
                    : DaySet.NONE;
            if (total(run) == DataFacts.number(summary.get(2))) {
                return new Taken(run, run);
            }
        }
        List<LocalDate> touched = new ArrayList<>();
        List<LocalDate> whole = new ArrayList<>();
        counts(byDay(fromWhere, data)).forEach((date, taken) -> {
            if (!counts.containsKey(date) || cut) {
                throw new FaultException(
                        FaultCode.READ_ONLY_TOO_LARGE,
                        "The table has too many different days.",
                        "Check its time column.",
                        null);
            }
            touched.add(date);
            if (taken.equals(counts.get(date))) {
                whole.add(date);
            }
        });
        return new Taken(new DaySet(touched), new DaySet(whole));
    }

    private long total(DaySet days) {
        long total = 0;
        for (LocalDate date : days.dates()) {
            total += counts.getOrDefault(date, 0L);
        }
        return total;
    }

    private Rows byDay(String fromWhere, DataFacts data) {
        return data.rows("SELECT " + day + ", " + count + fromWhere + " GROUP BY 1");
    }

    private static SortedMap<LocalDate, Long> counts(Rows days) {
        SortedMap<LocalDate, Long> counts = new TreeMap<>();
        for (List<@Nullable Object> row : days.values()) {
            Timeline.date(row.get(0)).ifPresent(date -> counts.put(date, DataFacts.number(row.get(1))));
        }
        return counts;
    }
}
