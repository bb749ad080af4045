package dev.tieout.internal.warehouse;

import dev.tieout.Rows;
import dev.tieout.UnreachableException;
import dev.tieout.internal.sql.FaultException;
import dev.tieout.internal.sql.Lexer;
import dev.tieout.internal.sql.Token;
import dev.tieout.internal.sql.Tokens;
import dev.tieout.registry.BadInputException;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** One read-only connection. All reading happens inside {@link #inSnapshot}, one caller at a time. */
public final class Warehouse implements AutoCloseable {
    private static final int MOST_REMEMBERED_ROWS = 100_000;
    private static final int ROWS_FOR_ANY_RESULT = 20;
    private static final int MOST_PROFILE_ROWS = 50_000;
    private static final Pattern UNREPEATABLE = Pattern.compile("(?i)\\b(?:now|current_\\w+|random\\w*)\\b|\\(\\s*\\)");

    /** A step that talks to the driver. */
    interface Work<T> {
        T with(Connection connection) throws SQLException;
    }

    private record Request(String sql, Map<String, ?> parameters, int rowLimit) {}

    private final Engine engine;
    private final Duration timeLimit;
    private final int rowLimit;
    private final Connection connection;
    private final Map<Request, Rows> remembered = new LinkedHashMap<>(16, 0.75f, true);
    private long rememberedRows;
    private @Nullable Object version;

    public Warehouse(Engine engine, Duration timeLimit, int rowLimit) {
        this.engine = engine;
        this.timeLimit = timeLimit;
        this.rowLimit = rowLimit;
        try {
            this.connection = engine.connect();
        } catch (SQLException e) {
            throw failure(engine, e, engine.classify(e) == Engine.Failure.BROKEN_FILE);
        }
    }

    public Engine engine() {
        return engine;
    }

    /** Runs work on one snapshot of the data. It is told whether the data may have changed since the last one. */
    public synchronized <T> T inSnapshot(Function<Boolean, T> work) {
        try {
            Object now = call(engine::beginSnapshot);
            boolean changed = !now.equals(version);
            if (changed) {
                remembered.clear();
                rememberedRows = 0;
                version = now;
            }
            return work.apply(changed);
        } finally {
            call(open -> {
                open.rollback();
                return open;
            });
        }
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
            open.prepareStatement(sql).close();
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
        if (!UNREPEATABLE.matcher(request.sql()).find()) {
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
        List<Object> values = new ArrayList<>();
        String sql = request.parameters().isEmpty() ? request.sql() : withPlaceholders(request, values);
        return call(open -> {
            try (PreparedStatement statement = open.prepareStatement(sql)) {
                for (int index = 0; index < values.size(); index++) {
                    engine.bind(statement, index + 1, values.get(index));
                }
                engine.limitTime(statement, timeLimit);
                try (ResultSet result = statement.executeQuery()) {
                    return Cells.read(result, request.rowLimit());
                }
            }
        });
    }

    private static String withPlaceholders(Request request, List<Object> values) {
        List<Token> tokens = Lexer.read(request.sql());
        tokens.replaceAll(token -> {
            if (token.kind() != Token.Kind.PARAMETER) {
                return token;
            }
            values.add(
                    Objects.requireNonNull(request.parameters().get(token.text().substring(1)), token.text()));
            return Token.of(token.kind(), "?", token.span());
        });
        return Tokens.join(tokens);
    }

    /** A query's own fault becomes a {@link FaultException}. Trouble with the warehouse is never blamed on it. */
    <T> T call(Work<T> work) {
        try {
            return work.with(connection);
        } catch (SQLException e) {
            throw switch (engine.classify(e)) {
                case QUERY ->
                    new FaultException(
                            "schema/engine-error",
                            engine.name() + " refused the query: " + engine.explain(e) + ".",
                            "Write it in " + engine.name() + "'s own dialect.",
                            null);
                case TIME_LIMIT ->
                    new FaultException(
                            "read_only/time-limit",
                            "The query was stopped at the time limit of " + seconds() + " s.",
                            "Give every join a condition and every recursion an end, or raise the limit.",
                            null);
                case UNREACHABLE -> failure(engine, e, false);
                case BROKEN_FILE -> failure(engine, e, true);
            };
        }
    }

    private String seconds() {
        return BigDecimal.valueOf(timeLimit.toMillis(), 3).stripTrailingZeros().toPlainString();
    }

    private static RuntimeException failure(Engine engine, SQLException error, boolean brokenFile) {
        String cause = engine.location() + " cannot be read: " + engine.explain(error) + ". ";
        return brokenFile
                ? new BadInputException(cause + "Give a whole " + engine.name() + " database.", error)
                : new UnreachableException(cause + "Check that it is there and that no writer holds it.", error);
    }

    @Override
    public synchronized void close() {
        call(open -> {
            open.close();
            return open;
        });
    }
}
