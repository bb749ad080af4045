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
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One read-only connection. All reading happens inside {@link #inSnapshot}, one caller at a time. */
public final class Warehouse implements AutoCloseable {
    private static final int MOST_REMEMBERED_ROWS = 100_000;
    private static final int ROWS_FOR_ANY_RESULT = 20;
    private static final int MOST_PROFILE_ROWS = 50_000;

    /** A step that talks to the driver. */
    interface Work<T> {
        T with(Connection connection) throws SQLException;
    }

    private record Request(String sql, Map<String, ?> parameters, int rowLimit) {}

    private final Engine engine;
    private final Duration timeLimit;
    private final int rowLimit;
    private @Nullable Connection connection;
    private boolean closed;
    private final Map<Request, Rows> remembered = new LinkedHashMap<>(16, 0.75f, true);
    private long rememberedRows;
    private @Nullable Object version;

    public Warehouse(Engine engine, Duration timeLimit, int rowLimit) {
        this.engine = engine;
        this.timeLimit = timeLimit;
        this.rowLimit = rowLimit;
        connect();
    }

    private void connect() {
        try {
            connection = engine.connect();
        } catch (SQLException e) {
            throw failure(
                    e,
                    engine.classify(e) == Engine.Failure.UNREACHABLE
                            ? Engine.Failure.UNREACHABLE
                            : Engine.Failure.UNUSABLE);
        }
    }

    /** Whatever was remembered may be of another server, or of another file. */
    private void disconnect() {
        version = null;
        release();
    }

    private void release() {
        Connection open = connection;
        connection = null;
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
        try {
            Object now = call(engine::beginSnapshot);
            boolean changed = !now.equals(version);
            if (changed) {
                remembered.clear();
                rememberedRows = 0;
                version = now;
            }
            T result = work.apply(changed);
            return call(open -> {
                engine.confirmSnapshot();
                return result;
            });
        } finally {
            endSnapshot();
        }
    }

    /** The work is done by now, so a connection that fails here only has to be made anew next time. */
    private void endSnapshot() {
        try {
            if (connection != null) {
                engine.endSnapshot(connection);
            }
            if (!engine.mayStayOpen()) {
                release();
            }
        } catch (SQLException lost) {
            disconnect();
        }
    }

    /** Keeps this snapshot's results from being reused if a view's rows can change with no write. */
    void noteView(String definition) {
        if (Repeatability.mayVary(definition)) {
            distrust();
        }
    }

    /** Keeps this snapshot's results from being reused. */
    public void distrust() {
        version = null;
    }

    /** Runs a query, in which {@code :name} is bound to the parameter of that name. */
    public Rows run(String sql, Map<String, ?> parameters) {
        return run(new Request(sql, parameters, rowLimit));
    }

    /** Like {@link #run}, but gives the earlier result while the data is provably unchanged. */
    public Rows recall(String sql, Map<String, ?> parameters) {
        return recall(new Request(sql, parameters, rowLimit));
    }

    /** Asks something about the data for a check. The user's row limit does not apply. */
    public Rows profile(String sql, Map<String, ?> parameters) {
        return recall(new Request(sql, parameters, MOST_PROFILE_ROWS));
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

    public String engineVersion() {
        return call(open -> {
            DatabaseMetaData meta = open.getMetaData();
            return meta.getDatabaseProductName() + " " + meta.getDatabaseProductVersion();
        });
    }

    private Rows recall(Request request) {
        Rows rows = remembered.get(request);
        if (rows != null) {
            return rows;
        }
        rows = run(request);
        if (!Repeatability.mayVary(request.sql())) {
            remembered.put(request, rows);
            rememberedRows += weight(rows);
            Iterator<Rows> eldest = remembered.values().iterator();
            while (rememberedRows > MOST_REMEMBERED_ROWS) {
                rememberedRows -= weight(eldest.next());
                eldest.remove();
            }
        }
        return rows;
    }

    private static int weight(Rows rows) {
        return ROWS_FOR_ANY_RESULT + rows.values().size();
    }

    private Rows run(Request request) {
        return call(open -> engine.run(open, request.sql(), request.parameters(), timeLimit, request.rowLimit()));
    }

    /** A query's own fault becomes a {@link FaultException}. Trouble with the warehouse is never blamed on it. */
    <T> T call(Work<T> work) {
        Connection open = connection;
        if (open == null) {
            throw failure(new SQLException("the connection was lost"), Engine.Failure.UNREACHABLE);
        }
        try {
            return work.with(open);
        } catch (SQLException e) {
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
                            "Give every join a condition and every recursion an end, or raise the limit.",
                            null);
                case UNREACHABLE, UNUSABLE -> {
                    disconnect();
                    yield failure(e, failure);
                }
            };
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

    private RuntimeException failure(SQLException error, Engine.Failure failure) {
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
