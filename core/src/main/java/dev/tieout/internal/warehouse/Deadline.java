package dev.tieout.internal.warehouse;

import java.sql.SQLException;
import java.sql.SQLTimeoutException;
import java.sql.Statement;
import java.time.Duration;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** When a query must stop: at its time limit, or as soon as the thread that runs it is interrupted. */
public final class Deadline {
    static final ScheduledThreadPoolExecutor TIMER = timer();

    private final Duration limit;
    private final Thread owner = Thread.currentThread();
    private volatile long started = System.nanoTime();

    Deadline(Duration limit) {
        this.limit = limit;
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

    Duration limit() {
        return limit;
    }

    /** Gives the query its whole time again. */
    void restart() {
        started = System.nanoTime();
    }

    boolean hasPassed() {
        return owner.isInterrupted() || System.nanoTime() - started > TimeUnit.NANOSECONDS.convert(limit);
    }

    /** Throws if it has passed. */
    void require() throws SQLTimeoutException {
        if (hasPassed()) {
            throw new SQLTimeoutException();
        }
    }

    /** Cancels the statement when the deadline passes, until the result is closed. */
    Canceller cancelling(Statement statement) {
        Canceller canceller = new Canceller(this, statement);
        canceller.start();
        return canceller;
    }

    /** A cancel that comes before the query has started is lost, so it is repeated. */
    static final class Canceller implements AutoCloseable {
        private static final long MILLIS_BETWEEN_CHECKS = 100;

        private final Deadline deadline;
        private final Statement statement;
        private @Nullable ScheduledFuture<?> checks;
        private volatile boolean cancelled;

        private Canceller(Deadline deadline, Statement statement) {
            this.deadline = deadline;
            this.statement = statement;
        }

        private synchronized void start() {
            checks = TIMER.scheduleWithFixedDelay(
                    this::check, MILLIS_BETWEEN_CHECKS, MILLIS_BETWEEN_CHECKS, TimeUnit.MILLISECONDS);
        }

        private synchronized void check() {
            if (checks != null && deadline.hasPassed()) {
                cancelled = true;
                try {
                    statement.cancel();
                } catch (SQLException closed) {
                    close();
                }
            }
        }

        /** Throws if the statement was cancelled or is about to be. A cancelled result can end as if it were whole. */
        void require() throws SQLTimeoutException {
            deadline.require();
            if (cancelled) {
                throw new SQLTimeoutException();
            }
        }

        /** Waits for a cancel that is under way, which could otherwise hit the next query. */
        @Override
        public synchronized void close() {
            if (checks != null) {
                checks.cancel(false);
                checks = null;
            }
        }
    }
}
