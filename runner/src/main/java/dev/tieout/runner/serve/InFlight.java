package dev.tieout.runner.serve;

import io.javalin.http.Context;
import java.io.IOException;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.Phaser;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Supplier;
import org.eclipse.jetty.ee10.servlet.ServletContextRequest;
import org.eclipse.jetty.io.EndPoint;
import org.eclipse.jetty.util.BufferUtil;
import org.jspecify.annotations.Nullable;

/**
 * The requests that are at work. One whose client has left is interrupted, which cancels its query or its wait for a
 * model. So are all when the server stops. Each then records what it had.
 */
final class InFlight implements AutoCloseable {
    private static final int LOOK_EVERY_MS = 250;
    private static final int SECONDS_TO_RECORD = 10;

    private final Set<Work> running = ConcurrentHashMap.newKeySet();
    private final Phaser ends = new Phaser(1);
    private final ScheduledExecutorService watcher = Executors.newSingleThreadScheduledExecutor(task -> {
        Thread thread = new Thread(task, "tieout-clients");
        thread.setDaemon(true);
        return thread;
    });
    private final Future<?> watching =
            watcher.scheduleWithFixedDelay(this::look, LOOK_EVERY_MS, LOOK_EVERY_MS, TimeUnit.MILLISECONDS);
    private volatile boolean stopping;

    /** One request's work, on its own thread. */
    final class Work implements AutoCloseable {
        private final Thread thread = Thread.currentThread();
        private final EndPoint client;
        private @Nullable String cancelled;
        private boolean ended;

        private Work(EndPoint client) {
            this.client = client;
        }

        /** An interrupt would close a file that is being written, so none lands meanwhile. */
        synchronized <T> T undisturbed(Supplier<T> step) {
            boolean interrupted = Thread.interrupted();
            try {
                return step.get();
            } finally {
                if (interrupted) {
                    thread.interrupt();
                }
            }
        }

        /** Why it was cancelled, in a sentence. */
        synchronized Optional<String> cancelled() {
            return Optional.ofNullable(cancelled);
        }

        private synchronized void cancel(String reason) {
            if (!ended && cancelled == null) {
                cancelled = reason;
                thread.interrupt();
            }
        }

        /** The request was read whole, so all that can still come is the end of the connection. */
        private synchronized boolean hasLostItsClient() {
            try {
                return !ended && client.fill(BufferUtil.allocate(1)) < 0;
            } catch (IOException reset) {
                return true;
            }
        }

        @Override
        public synchronized void close() {
            ended = true;
            Thread.interrupted();
            running.remove(this);
            ends.arriveAndDeregister();
        }
    }

    /** To be called once the request's body has been read. */
    Work start(Context request) {
        Work work = new Work(ServletContextRequest.getServletContextRequest(request.req())
                .getConnectionMetaData()
                .getConnection()
                .getEndPoint());
        ends.register();
        running.add(work);
        return work;
    }

    private void look() {
        for (Work work : running) {
            if (stopping) {
                work.cancel("The server was stopped.");
            } else if (work.hasLostItsClient()) {
                work.cancel("Whoever asked it left.");
            }
        }
    }

    @Override
    public void close() {
        stopping = true;
        look();
        try {
            ends.awaitAdvanceInterruptibly(ends.arrive(), SECONDS_TO_RECORD, TimeUnit.SECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } catch (TimeoutException stuck) {
            System.err.println("tieout: a question did not stop in time, and is not recorded.");
        } finally {
            watching.cancel(false);
            watcher.shutdown();
        }
    }
}
