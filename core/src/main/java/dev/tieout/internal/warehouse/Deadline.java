package dev.tieout.internal.warehouse;

import java.sql.SQLException;
import java.sql.SQLTimeoutException;
import java.sql.Statement;
import java.time.Duration;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Cancels a statement when its time is up. A cancel that comes before the query has started is lost, so it repeats. */
final class Deadline implements AutoCloseable {
    private static final long MILLIS_BETWEEN_CANCELS = 500;
    private static final ScheduledThreadPoolExecutor TIMER = timer();

    private final Statement statement;
    private @Nullable ScheduledFuture<?> alarm;
    private volatile boolean passed;

    private Deadline(Statement statement) {
        this.statement = statement;
    }

    static Deadline after(Duration limit, Statement statement) {
        Deadline deadline = new Deadline(statement);
        synchronized (deadline) {
            deadline.alarm = TIMER.scheduleWithFixedDelay(
                    deadline::cancel, limit.toMillis(), MILLIS_BETWEEN_CANCELS, TimeUnit.MILLISECONDS);
        }
        return deadline;
    }

    private static ScheduledThreadPoolExecutor timer() {
        ScheduledThreadPoolExecutor timer = new ScheduledThreadPoolExecutor(2, task -> {
            Thread thread = new Thread(task, "tieout-time-limit");
            thread.setDaemon(true);
            return thread;
        });
        timer.setRemoveOnCancelPolicy(true);
        return timer;
    }

    /** Throws if the time is up. */
    void require() throws SQLTimeoutException {
        if (passed) {
            throw new SQLTimeoutException();
        }
    }

    private synchronized void cancel() {
        if (alarm != null) {
            passed = true;
            try {
                statement.cancel();
            } catch (SQLException closed) {
                close();
            }
        }
    }

    /** Waits for a cancel that is under way, which could otherwise hit the next query. */
    @Override
    public synchronized void close() {
        if (alarm != null) {
            alarm.cancel(false);
            alarm = null;
        }
    }
}
