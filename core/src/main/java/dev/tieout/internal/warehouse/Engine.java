package dev.tieout.internal.warehouse;

import dev.tieout.internal.sql.Dialect;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;

/** One database engine's quirks: how to lock it down, read its catalog and stop it. */
public interface Engine extends Dialect {
    /** Opens a connection that cannot change the warehouse. */
    Connection connect() throws SQLException;

    /** The warehouse's name for a message, with no password in it. */
    String location();

    /** The names of all tables and views. */
    List<String> tableNames(Connection connection) throws SQLException;

    /** Whether a query's qualified name, given in its parts, means this one of {@link #tableNames}. */
    boolean means(List<String> parts, String tableName);

    Table describe(Connection connection, String tableName) throws SQLException;

    /** The statement that would create the table or view. */
    String ddl(Connection connection, Table table) throws SQLException;

    /** Starts a transaction's snapshot, and gives a value that changes whenever the data may have. */
    Object beginSnapshot(Connection connection) throws SQLException;

    /** Makes the statement stop when the time is up. */
    void limitTime(PreparedStatement statement, Duration limit) throws SQLException;

    void bind(PreparedStatement statement, int index, Object value) throws SQLException;

    /** Whose fault an error is. */
    Failure classify(SQLException error);

    /** The engine's own words in an error, without the driver's. */
    String explain(SQLException error);

    /** SQL for the ISO day of a time value, given one value that the column holds. */
    String day(String column, Object sample);

    /** SQL for a seeded number from 0 to 99 that is the same for equal keys. */
    String draw(List<String> key, long seed);

    /** The kinds of error that end differently. */
    enum Failure {
        QUERY,
        TIME_LIMIT,
        UNREACHABLE,
        BROKEN_FILE
    }
}
