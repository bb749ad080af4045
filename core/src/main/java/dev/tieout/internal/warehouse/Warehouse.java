package dev.tieout.internal.warehouse;

import dev.tieout.Rows;
import dev.tieout.UnreachableException;
import dev.tieout.internal.fault.FaultCode;
import dev.tieout.internal.fault.FaultException;
import dev.tieout.registry.BadInputException;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One read-only connection. All reading happens inside {@link #inSnapshot}, one caller at a time. */
public final class Warehouse implements AutoCloseable {
    private static final int MOST_PROFILE_ROWS = 50_000;

    /** A step that talks to the driver. */
    interface Work<T> {
        T with(Connection connection) throws SQLException;
    }

    /** @param own whether Tieout wrote the query, and so may rewrite it */
    private record Request(String sql, Map<String, ?> parameters, int rowLimit, boolean own) {}

    private final Engine engine;
    private final Duration timeLimit;
    private final int rowLimit;
    private @Nullable Connection connection;
    private boolean closed;
    private final ResultCache results;
    private final @Nullable ServerConnections server;
    /** HikariCP's wrapper around the connection, which gives it back when closed. */
    private @Nullable Connection borrowed;

    private final QueryLog log =
            new QueryLog((table, column) -> call(open -> engine().lacksIndex(open, table, column)));

    private Object version = new Object();
    private boolean reusable;
    private @Nullable Object kept;

    public Warehouse(Engine engine, Duration timeLimit, int rowLimit) {
        this(engine, timeLimit, rowLimit, new ResultCache(), null);
        connect();
    }

    Warehouse(
            Engine engine, Duration timeLimit, int rowLimit, ResultCache results, @Nullable ServerConnections server) {
        this.engine = engine;
        this.timeLimit = timeLimit;
        this.rowLimit = rowLimit;
        this.results = results;
        this.server = server;
    }

    private void connect() {
        try {
            borrowed = server == null ? null : server.borrow();
            connection = borrowed == null ? engine.connect() : borrowed.unwrap(Connection.class);
        } catch (SQLException e) {
            throw Thread.currentThread().isInterrupted() ? cancellation() : connectionFailure(engine, e);
        }
    }

    static RuntimeException connectionFailure(Engine engine, SQLException error) {
        boolean down = engine.classify(error) == Engine.Failure.UNREACHABLE;
        return failure(engine, error, down ? Engine.Failure.UNREACHABLE : Engine.Failure.UNUSABLE);
    }

    static CancellationException cancellation() {
        return new CancellationException("The work was cancelled, since its thread was interrupted.");
    }

    /** Whatever was remembered may be of another server, or of another file. */
    private void disconnect() {
        reusable = false;
        results.forget(version);
        if (server != null && borrowed != null) {
            server.discard(borrowed);
            borrowed = null;
            connection = null;
        }
        release();
    }

    private void release() {
        Connection open = borrowed == null ? connection : borrowed;
        connection = null;
        borrowed = null;
        try {
            if (open != null) {
                open.close();
            }
        } catch (SQLException alreadyLost) {
            return;
        }
    }

    public Engine engine() {
        return engine;
    }

    /** Runs work on one snapshot of the data. It is told whether the data may have changed since the last one. */
    public synchronized <T> T inSnapshot(Function<Boolean, T> work) {
        if (closed) {
            throw new IllegalStateException("The gate is closed.");
        }
        if (connection != null && engine.isOutdated()) {
            disconnect();
        }
        if (connection == null) {
            connect();
        }
        log.beginSnapshot();
        try {
            Object now = call(engine::beginSnapshot);
            boolean changed = !reusable || !now.equals(version);
            if (changed) {
                if (!now.equals(version)) {
                    results.forget(version);
                }
                kept = null;
                version = now;
                reusable = true;
            }
            return confirmed(work.apply(changed));
        } finally {
            log.endSnapshot();
            endSnapshot();
        }
    }

    /** Gives the result back, unless the work was cancelled or may have read two states of the data. */
    public <T> T confirmed(T result) {
        return call(open -> {
            engine.confirmSnapshot();
            return result;
        });
    }

    /** What a caller has worked out from the data, made anew only when the data may have changed. */
    public <T> T kept(Class<T> type, Supplier<T> make) {
        if (kept == null) {
            kept = make.get();
        }
        return type.cast(kept);
    }

    /** The work is done by now, so a connection that fails here only has to be made anew next time. */
    private void endSnapshot() {
        // A driver may refuse to talk for an interrupted thread.
        boolean interrupted = Thread.interrupted();
        try {
            if (connection != null) {
                engine.endSnapshot(connection);
            }
            if (server != null || !engine.mayStayOpen()) {
                release();
            }
        } catch (SQLException lost) {
            disconnect();
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    /** Keeps this snapshot's results from being reused if a view's rows can change with no write. */
    void noteView(String definition) {
        if (Repeatability.mayVary(definition)) {
            distrust();
        }
    }

    /** Names a column that needs an index if a period is to be read without the rest of its table. */
    void noteSearched(Table table, int column) {
        if (column >= 0 && table.viewSql() == null) {
            log.watch(table, column);
        }
    }

    /** Keeps this snapshot's results from being reused. */
    public void distrust() {
        if (reusable) {
            reusable = false;
            version = new Object();
        }
    }

    /** Runs a query that was proposed, in which {@code :name} is bound to the parameter of that name. */
    public Rows run(String sql, Map<String, ?> parameters) {
        return logged(sql, () -> call(open -> engine.run(open, sql, parameters, timeLimit, rowLimit)));
    }

    /** Like {@link #run}, but gives the earlier result while the data is provably unchanged. */
    public Rows recall(String sql, Map<String, ?> parameters) {
        return recall(new Request(sql, parameters, rowLimit, false));
    }

    /** Asks something about the data for a check. The user's row limit does not apply. */
    public Rows profile(String sql, Map<String, ?> parameters) {
        return recall(new Request(sql, parameters, MOST_PROFILE_ROWS, true));
    }

    /** A query's first few rows. */
    public Rows first(int count, String sql, Map<String, ?> parameters) {
        return recall(new Request(sql, parameters, count, false));
    }

    /** Hands over a query's rows one by one, however many they are. The time limit is for the wait for each. */
    public void stream(String sql, Map<String, ?> parameters, Consumer<List<@Nullable Object>> each) {
        Deadline deadline = new Deadline(timeLimit);
        call(
                sql,
                open -> engine.query(open, sql, parameters, deadline, (result, reader) -> {
                    while (result.next()) {
                        deadline.restart();
                        each.accept(Cells.row(result, reader));
                    }
                    return sql;
                }));
    }

    /** Whether a query that profiles the data has any row. */
    public boolean exists(String sql, Map<String, ?> parameters) {
        return !profile(sql + " LIMIT 1", parameters).values().isEmpty();
    }

    /** Has the engine read a query without running it, for its own account of a mistake. */
    public void compile(String sql) {
        call(open -> {
            engine.compile(open, sql);
            return sql;
        });
    }

    /** See {@link Engine#prefersRanges}. */
    public boolean prefersRanges(String select, String column) {
        return call(select, open -> engine.prefersRanges(open, select, column));
    }

    public void readFunctions() {
        call(open -> {
            engine.readFunctions(open);
            return open;
        });
    }

    public String engineVersion() {
        return call(open -> {
            DatabaseMetaData meta = open.getMetaData();
            return meta.getDatabaseProductName() + " " + meta.getDatabaseProductVersion();
        });
    }

    private Rows recall(Request request) {
        Rows rows = results.get(version, request);
        if (rows != null) {
            return rows;
        }
        rows = run(request);
        if (!Repeatability.mayVary(request.sql())) {
            results.put(version, request, rows);
        }
        return rows;
    }

    private Rows run(Request request) {
        return logged(request.sql(), () -> call(request.sql(), open -> run(open, request.sql(), request)));
    }

    private Rows run(Connection open, String sql, Request request) throws SQLException {
        try {
            return engine.run(open, sql, request.parameters(), timeLimit, request.rowLimit());
        } catch (SQLException e) {
            String filtered = engine.withPartitionFilter(sql, e)
                    .filter(any -> request.own())
                    .orElseThrow(() -> e);
            engine.recover(open);
            return run(open, filtered, request);
        }
    }

    private Rows logged(String sql, Supplier<Rows> query) {
        long start = System.nanoTime();
        try {
            Rows rows = query.get();
            log.ran(sql, Duration.ofNanos(System.nanoTime() - start));
            return rows;
        } catch (FaultException e) {
            log.ran(sql, Duration.ofNanos(System.nanoTime() - start));
            throw e;
        }
    }

    /** A query's own fault becomes a {@link FaultException}. Trouble with the warehouse is never blamed on it. */
    <T> T call(Work<T> work) {
        return call(null, work);
    }

    /** @param sql a control or a query of Tieout's own, whose time is not to be blamed on a proposed query */
    private <T> T call(@Nullable String sql, Work<T> work) {
        requireNotCancelled();
        Connection open = connection;
        if (open == null) {
            throw failure(engine, new SQLException("the connection was lost"), Engine.Failure.UNREACHABLE);
        }
        try {
            return work.with(open);
        } catch (SQLException e) {
            requireNotCancelled();
            Engine.Failure failure = recover(open, engine.classify(e));
            throw switch (failure) {
                case QUERY ->
                    new FaultException(
                            FaultCode.SCHEMA_ENGINE_ERROR,
                            engine.name() + " refused the query: " + engine.explain(e) + ".",
                            "Write it in " + engine.name() + "'s own dialect.",
                            null);
                case TIME_LIMIT ->
                    new FaultException(
                                    FaultCode.READ_ONLY_TIME_LIMIT,
                                    "The query was stopped at the time limit of " + seconds() + " s.",
                                    sql == null
                                            ? "Give every join a condition and every recursion an end, or raise --time-limit."
                                            : "Raise --time-limit, or index the columns that it filters on.",
                                    null)
                            .inQuery(sql);
                case UNREACHABLE, UNUSABLE -> {
                    disconnect();
                    yield failure(engine, e, failure);
                }
            };
        }
    }

    /** What was half worked out must not be kept. */
    private void requireNotCancelled() {
        if (Thread.currentThread().isInterrupted()) {
            reusable = false;
            throw cancellation();
        }
    }

    private Engine.Failure recover(Connection open, Engine.Failure failure) {
        try {
            if (failure == Engine.Failure.QUERY || failure == Engine.Failure.TIME_LIMIT) {
                engine.recover(open);
            }
            return failure;
        } catch (SQLException lost) {
            return Engine.Failure.UNREACHABLE;
        }
    }

    private String seconds() {
        return BigDecimal.valueOf(timeLimit.toMillis(), 3).stripTrailingZeros().toPlainString();
    }

    private static RuntimeException failure(Engine engine, SQLException error, Engine.Failure failure) {
        String message = engine.location() + " cannot be read: " + engine.explain(error) + ". " + engine.cure(failure);
        return failure == Engine.Failure.UNUSABLE
                ? new BadInputException(message, error)
                : new UnreachableException(message, error);
    }

    @Override
    public synchronized void close() {
        closed = true;
        disconnect();
    }
}
