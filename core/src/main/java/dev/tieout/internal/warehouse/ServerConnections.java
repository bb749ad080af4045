package dev.tieout.internal.warehouse;

import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import java.io.PrintWriter;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.sql.SQLTransientConnectionException;
import java.util.concurrent.atomic.AtomicReference;
import java.util.logging.Logger;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/** The connections to a database server. HikariCP keeps them, closes idle ones and renews old ones. */
final class ServerConnections implements AutoCloseable {
    /** The shortest wait that HikariCP allows. */
    private static final long MILLIS_A_WAIT = 250;

    private static final int SECONDS_TO_ANSWER = 5;

    private final Source source;
    private final HikariDataSource pool;

    ServerConnections(Engine engine, int size) throws SQLException {
        source = new Source(engine);
        HikariConfig config = new HikariConfig();
        config.setDataSource(source);
        config.setPoolName("tieout");
        config.setMaximumPoolSize(size);
        config.setMinimumIdle(1);
        config.setConnectionTimeout(MILLIS_A_WAIT);
        config.setAutoCommit(false);
        config.setReadOnly(true);
        pool = new HikariDataSource(config);
    }

    /** A connection that answers. HikariCP does not test one that was used a moment ago. */
    Connection borrow() throws SQLException {
        source.failure.set(null);
        while (true) {
            try {
                Connection connection = pool.getConnection();
                if (connection.isValid(SECONDS_TO_ANSWER)) {
                    return connection;
                }
                discard(connection);
            } catch (SQLTransientConnectionException noneYet) {
                SQLException failure = source.failure.get();
                if (failure != null) {
                    throw failure;
                }
            }
        }
    }

    void discard(Connection connection) {
        pool.evictConnection(connection);
    }

    @Override
    public void close() {
        pool.close();
    }

    /** The engine as HikariCP wants it. The first connection is made here, so that a refused login is tried once. */
    private static final class Source implements DataSource {
        private final Engine engine;
        private final AtomicReference<@Nullable Connection> first;
        private final AtomicReference<@Nullable SQLException> failure = new AtomicReference<>();

        Source(Engine engine) throws SQLException {
            this.engine = engine;
            this.first = new AtomicReference<>(engine.connect());
        }

        @Override
        public Connection getConnection() throws SQLException {
            Connection ready = first.getAndSet(null);
            try {
                return ready != null ? ready : engine.connect();
            } catch (SQLException | RuntimeException e) {
                SQLException reason = e instanceof SQLException own ? own : new SQLException(e.getMessage(), e);
                failure.set(reason);
                throw reason;
            }
        }

        @Override
        public Connection getConnection(String user, String password) throws SQLException {
            throw new SQLFeatureNotSupportedException();
        }

        @Override
        public @Nullable PrintWriter getLogWriter() {
            return null;
        }

        @Override
        public void setLogWriter(PrintWriter out) {}

        @Override
        public int getLoginTimeout() {
            return 0;
        }

        @Override
        public void setLoginTimeout(int seconds) {}

        @Override
        public Logger getParentLogger() throws SQLFeatureNotSupportedException {
            throw new SQLFeatureNotSupportedException();
        }

        @Override
        public <T> T unwrap(Class<T> type) throws SQLException {
            throw new SQLFeatureNotSupportedException();
        }

        @Override
        public boolean isWrapperFor(Class<?> type) {
            return false;
        }
    }
}
