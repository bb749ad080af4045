package dev.tieout.internal.warehouse;

import dev.tieout.Rows;
import dev.tieout.internal.sql.syntax.Dialect;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/** One database engine's quirks: how to lock it down, read its catalog and stop it. */
public interface Engine extends Dialect {
    /** Opens a connection that cannot change the warehouse. */
    Connection connect() throws SQLException;

    /** Whether it is a server, on which any connection may serve any snapshot. */
    default boolean isServer() {
        return false;
    }

    /** Whether an open connection would go on reading a file that has since been replaced. */
    default boolean isOutdated() {
        return false;
    }

    /** The warehouse's name for a message, with no password in it. */
    String location();

    /** The names of all tables and views. */
    List<String> tableNames(Connection connection) throws SQLException;

    /** The table or view that a query would read under a name, given in its parts. */
    Optional<Table> find(Connection connection, List<String> parts) throws SQLException;

    /** What a table's name may mean inside a view's definition, the likeliest first. Empty if that cannot be known. */
    default List<List<String>> meaningsInView(Table view, List<String> parts) {
        return List.of(parts);
    }

    /** The statement that would create the table or view. */
    String ddl(Connection connection, Table table) throws SQLException;

    /** How many SELECTs one query may join with UNION ALL. SQLite stops at 500. */
    default int mostSelects() {
        return 400;
    }

    /**
     * Whether a SELECT for each of many ranges of a column costs less than one that groups by range. That is so where
     * grouping takes a sort, and an index leads to just the rows of this SELECT's range.
     */
    default boolean prefersRanges(Connection connection, String select, String column) throws SQLException {
        return false;
    }

    /** Whether no index starts with a column, in an engine that needs one to find its rows. */
    default boolean lacksIndex(Connection connection, Table table, int column) throws SQLException {
        return false;
    }

    /** Whether an index holds a column's values in order, which the engine may pass over unless a query sorts by it. */
    default boolean sortsByIndex(Connection connection, Table table, int column) throws SQLException {
        return false;
    }

    /**
     * The stored SQL under these names, in any case and any schema.
     *
     * @param catalog where to look, for an engine that has several; empty for the connection's own
     */
    List<Definition> definitions(Connection connection, String catalog, Set<String> names) throws SQLException;

    /** Starts a transaction's snapshot, and gives a value that is equal, on any connection, only for the same data. */
    Object beginSnapshot(Connection connection) throws SQLException;

    /** Fails if what was read since the snapshot began may be of two states of the data. */
    default void confirmSnapshot() throws SQLException {}

    /** Whether the connection may wait for the next snapshot. */
    default boolean mayStayOpen() {
        return true;
    }

    default void endSnapshot(Connection connection) throws SQLException {
        connection.rollback();
    }

    /** Whether all queries between the beginning and the end of a snapshot see the same data. */
    default boolean holdsSnapshot() {
        return true;
    }

    /** Makes the connection usable after a query has failed, on the same snapshot. */
    default void recover(Connection connection) throws SQLException {}

    /** Runs a query, in which {@code :name} is the parameter of that name, and stops it when the deadline passes. */
    <T> T query(Connection connection, String sql, Map<String, ?> parameters, Deadline deadline, Cells.Consumer<T> rows)
            throws SQLException;

    /** A query's first rows. */
    default Rows run(Connection connection, String sql, Map<String, ?> parameters, Duration timeLimit, int rowLimit)
            throws SQLException {
        return query(
                connection,
                sql,
                parameters,
                new Deadline(timeLimit),
                (result, reader) -> Cells.read(result, rowLimit, reader));
    }

    /** Called before a question about a function that {@code Functions} does not know. */
    default void readFunctions(Connection connection) throws SQLException {}

    /** Reads a query without running it. */
    default void compile(Connection connection, String sql) throws SQLException {
        connection.prepareStatement(sql).close();
    }

    /** One of Tieout's own queries in a form that meets a demand for a partition filter, if that was its error. */
    default Optional<String> withPartitionFilter(String sql, SQLException error) {
        return Optional.empty();
    }

    /** Whose fault an error is. */
    Failure classify(SQLException error);

    /** The engine's own words in an error, without the driver's and without any secret. */
    String explain(SQLException error);

    /** What to do about a warehouse that is {@code UNREACHABLE} or {@code UNUSABLE}. */
    default String cure(Failure failure) {
        if (isServer()) {
            return ServerUrl.cure(failure);
        }
        return failure == Failure.UNUSABLE
                ? "Give a whole " + name() + " database."
                : "Check that it is there and that no writer holds it.";
    }

    /** SQL for the day of a time value, given its column and one value that it holds. */
    String day(String value, Table.Field field, Object sample);

    /** SQL for a seeded number from 0 to 99 that is the same for equal keys. */
    String draw(List<String> key, long seed);

    /** A number like that of {@link #draw}, which may be cheaper, for a key that {@link #holdsWholeNumbers}. */
    default String drawOnWholeNumber(String key, long seed) {
        return draw(List.of(key), seed);
    }

    /**
     * Whether a column holds whole numbers and nothing else.
     *
     * @param anyRow whether some row's value passes a test, which is given the column's SQL
     */
    boolean holdsWholeNumbers(Table.Field field, Predicate<UnaryOperator<String>> anyRow);

    /** SQL for the number of a table's rows, which need not count past so many. */
    default String count(Table table, int most) {
        return "SELECT COUNT(*) FROM (SELECT 1 AS one FROM " + table.sqlName() + " LIMIT " + most + ") counted";
    }

    /** Whether a sum takes text for the number that it starts with, where other engines refuse it. */
    default boolean readsTextAsNumber() {
        return false;
    }

    /** Whether a column's type keeps out all but numbers. */
    default boolean holdsOnlyNumbers(Table.Field field) {
        return false;
    }

    /** SQL that is true of a group which holds different values. */
    String varies(String value);

    /** SQL that lets a text, given as a literal or a parameter, be compared with a column. */
    default String comparable(String text, Table.Field field) {
        return text;
    }

    /** How a query should write a day that it compares with a column. */
    default String dayLiteral(LocalDate day, Table.Field field) {
        return Dialect.quoteText(day.toString());
    }

    /**
     * Tests that find, without reading a large table, the values that no period holds, and perhaps a few more.
     *
     * @param years those that were asked about, where the column should hold dates such as 2026-01-31; else none
     */
    default List<String> mayBeUndated(String value, Table.Field field, List<Integer> years) {
        // On a column that is NOT NULL, this test would also keep SQLite from using its index for the others.
        return field.required() ? List.of() : List.of(value + " IS NULL");
    }

    /** The kinds of error that end differently. */
    enum Failure {
        QUERY,
        TIME_LIMIT,
        UNREACHABLE,
        /** A broken file, a wrong password: trying again will not help. */
        UNUSABLE
    }
}
