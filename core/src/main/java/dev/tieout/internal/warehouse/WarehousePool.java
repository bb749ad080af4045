package dev.tieout.internal.warehouse;

import java.sql.SQLException;
import java.time.Duration;
import java.util.Deque;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.Semaphore;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Lends each thread a {@link Warehouse} of its own, with what was worked out on it. A server's connections come from
 * HikariCP. A file's are the warehouse's own, since it must close one the moment that the file is replaced.
 */
public final class WarehousePool implements AutoCloseable {
    /** How many threads read at once. Others wait their turn. */
    public static final int SIZE = 8;

    private final Supplier<Engine> engines;
    private final Engine engine;
    private final Duration timeLimit;
    private final int rowLimit;
    private final @Nullable ServerConnections server;
    private final ResultCache results = new ResultCache();
    private final Semaphore turns = new Semaphore(SIZE, true);
    private final Deque<Warehouse> idle = new ConcurrentLinkedDeque<>();
    private final ReentrantReadWriteLock closing = new ReentrantReadWriteLock();
    private boolean closed;

    public WarehousePool(Supplier<Engine> engines, Duration timeLimit, int rowLimit) {
        this.engines = engines;
        this.engine = engines.get();
        this.timeLimit = timeLimit;
        this.rowLimit = rowLimit;
        try {
            this.server = engine.isServer() ? new ServerConnections(engine, SIZE) : null;
        } catch (SQLException e) {
            throw Warehouse.connectionFailure(engine, e);
        }
    }

    public String engineName() {
        return engine.name();
    }

    public <T> T lend(Function<Warehouse, T> work) {
        try {
            turns.acquire();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw Warehouse.cancellation();
        }
        closing.readLock().lock();
        try {
            Warehouse warehouse = take();
            try {
                return work.apply(warehouse);
            } finally {
                idle.push(warehouse);
            }
        } finally {
            closing.readLock().unlock();
            turns.release();
        }
    }

    /** The one that was used last knows the most. */
    private Warehouse take() {
        if (closed) {
            throw new IllegalStateException("The gate is closed.");
        }
        Warehouse last = idle.poll();
        return last != null ? last : new Warehouse(engines.get(), timeLimit, rowLimit, results, server);
    }

    /** Waits for the work that is under way. */
    @Override
    public void close() {
        if (closing.getReadHoldCount() > 0) {
            throw new IllegalStateException("A gate cannot be closed from inside one of its snapshots.");
        }
        closing.writeLock().lock();
        try {
            closed = true;
            idle.forEach(Warehouse::close);
            if (server != null) {
                server.close();
            }
        } finally {
            closing.writeLock().unlock();
        }
    }
}
