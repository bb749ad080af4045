package dev.tieout.internal.warehouse;

import dev.tieout.internal.sql.syntax.Dialect;
import dev.tieout.text.Prose;
import java.lang.System.Logger;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiPredicate;
import org.jspecify.annotations.Nullable;

/** Logs each query with its time, the progress of slow work, and a missing index that makes it slow. */
final class QueryLog {
    private static final Logger QUERIES = System.getLogger("dev.tieout.queries");
    private static final Logger PROGRESS = System.getLogger("dev.tieout.progress");
    private static final Duration SLOW = Duration.ofSeconds(2);
    private static final Duration BETWEEN_REPORTS = Duration.ofSeconds(5);

    private record Column(Table table, int index) {
        boolean isNamedIn(String lowerSql) {
            return lowerSql.contains(Dialect.asciiLower(table.name().replaceFirst(".*\\.", "")))
                    && lowerSql.contains(Dialect.asciiLower(table.nameOf(index)));
        }
    }

    /** The time that this snapshot's queries on each column took. A column is removed once its index is looked for. */
    private final Map<Column, Duration> spent = new LinkedHashMap<>();

    private final AtomicInteger finished = new AtomicInteger();
    private final BiPredicate<Table, Integer> lacksIndex;
    private Duration total = Duration.ZERO;
    private @Nullable ScheduledFuture<?> reports;

    QueryLog(BiPredicate<Table, Integer> lacksIndex) {
        this.lacksIndex = lacksIndex;
    }

    /** Names a column by which the rows of a period are found. */
    void watch(Table table, int column) {
        spent.putIfAbsent(new Column(table, column), Duration.ZERO);
    }

    void beginSnapshot() {
        long start = System.nanoTime();
        finished.set(0);
        total = Duration.ZERO;
        spent.replaceAll((column, time) -> Duration.ZERO);
        reports = Deadline.TIMER.scheduleWithFixedDelay(
                () -> PROGRESS.log(
                        Logger.Level.DEBUG,
                        "Reading the warehouse: " + TimeUnit.NANOSECONDS.toSeconds(System.nanoTime() - start)
                                + " s so far, at query " + (finished.get() + 1) + "."),
                SLOW.toMillis(),
                BETWEEN_REPORTS.toMillis(),
                TimeUnit.MILLISECONDS);
    }

    void endSnapshot() {
        if (reports != null) {
            reports.cancel(false);
        }
    }

    /** Takes note of a query that ended or was stopped, while the connection is free. */
    void ran(String sql, Duration time) {
        finished.incrementAndGet();
        QUERIES.log(Logger.Level.DEBUG, () -> "A query took " + time.toMillis() + " ms: " + Prose.oneLine(sql));
        total = total.plus(time);
        String lowerSql = Dialect.asciiLower(sql);
        spent.replaceAll((column, before) -> column.isNamedIn(lowerSql) ? before.plus(time) : before);
        if (total.compareTo(SLOW) >= 0) {
            for (Column column : takeCostly()) {
                if (lacksIndex.test(column.table(), column.index())) {
                    PROGRESS.log(Logger.Level.DEBUG, advice(column.table(), column.index()));
                }
            }
        }
    }

    /** The columns whose queries took most of the time. */
    private List<Column> takeCostly() {
        List<Column> costly = new ArrayList<>(spent.keySet());
        costly.removeIf(column -> spent.getOrDefault(column, Duration.ZERO).compareTo(total.dividedBy(2)) < 0);
        costly.forEach(spent::remove);
        return costly;
    }

    private static String advice(Table table, int column) {
        return table.name() + " has no index on " + table.nameOf(column)
                + ", so the whole table is read for any period. Ask the warehouse's owner for one.";
    }
}
