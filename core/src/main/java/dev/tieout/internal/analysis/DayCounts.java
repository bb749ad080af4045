package dev.tieout.internal.analysis;

import dev.tieout.Rows;
import dev.tieout.internal.query.Source;
import dev.tieout.internal.query.SqlWriter;
import java.time.LocalDate;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** How many different moments each day holds: in a whole table, and in the rows that a filter lets in. */
final class DayCounts {
    private final String day;
    private final String moments;
    private final SortedMap<LocalDate, Long> all;
    private final boolean allAreDated;

    /** @param day SQL for a row's day, over {@link DataFacts#scan} */
    DayCounts(Axis axis, String day, DataFacts data) {
        Source scan = DataFacts.scan(axis.table());
        this.day = day;
        this.moments = "COUNT(DISTINCT " + SqlWriter.of(scan.column(axis.column())) + ")";
        Rows days = byDay(" FROM " + SqlWriter.of(scan), data);
        this.all = Collections.unmodifiableSortedMap(counts(days));
        this.allAreDated = !days.cut()
                && days.values().stream()
                                .mapToLong(row -> DataFacts.number(row.get(1)))
                                .sum()
                        == sum(all);
    }

    String daySql() {
        return day;
    }

    SortedMap<LocalDate, Long> all() {
        return all;
    }

    /** Most filters take an unbroken run of whole days, which one count shows without the cost of grouping. */
    SortedMap<LocalDate, Long> in(String fromWhere, DataFacts data) {
        if (allAreDated) {
            List<@Nullable Object> summary = data.rows(
                            "SELECT MIN(" + day + "), MAX(" + day + "), " + moments + fromWhere)
                    .values()
                    .get(0);
            Optional<LocalDate> first = Timeline.date(summary.get(0));
            Optional<LocalDate> last = Timeline.date(summary.get(1));
            SortedMap<LocalDate, Long> run = first.isPresent() && last.isPresent()
                    ? all.subMap(first.get(), last.get().plusDays(1))
                    : Collections.emptySortedMap();
            if (sum(run) == DataFacts.number(summary.get(2))) {
                return run;
            }
        }
        return counts(byDay(fromWhere, data));
    }

    private Rows byDay(String fromWhere, DataFacts data) {
        return data.rows("SELECT " + day + ", " + moments + fromWhere + " GROUP BY 1");
    }

    private static SortedMap<LocalDate, Long> counts(Rows days) {
        SortedMap<LocalDate, Long> counts = new TreeMap<>();
        for (List<@Nullable Object> row : days.values()) {
            Timeline.date(row.get(0)).ifPresent(date -> counts.put(date, DataFacts.number(row.get(1))));
        }
        return counts;
    }

    private static long sum(Map<LocalDate, Long> counts) {
        return counts.values().stream().mapToLong(Long::longValue).sum();
    }
}
