package dev.tieout.internal.sql.syntax;

import java.util.List;

/** What the reading and writing of SQL must know about an engine. */
public interface Dialect {
    /** The name that a model is told, such as "SQLite". */
    String name();

    /**
     * How the engine writes {@code DATE '...'} or {@code TIMESTAMP '...'}.
     *
     * @param startsARange whether the literal is where something starts or stops short: after {@code >=}, {@code <} or
     *     {@code BETWEEN}
     */
    String temporalLiteral(String type, String quoted, boolean startsARange);

    /** Whether a call, by its lower-case name, is known to leave files, settings and time alone. */
    boolean isHarmless(String function);

    /** Whether a call, by its lower-case name, folds many rows into one. */
    boolean isAggregate(String function);

    /** Whether a call, by its lower-case name, gives any number of rows for each one. */
    default boolean givesRows(String function) {
        return Functions.isSeries(function);
    }

    boolean has(Quirk quirk);

    /** The name that a word or a quoted name stands for. */
    default String nameOf(SqlToken token) {
        return token.value();
    }

    /** A form of a name that is equal for all names which the engine takes for the same. */
    default String fold(String name) {
        return asciiLower(name);
    }

    /** The columns of a function with several that can stand in FROM; empty if it is not one. */
    default List<String> columnsOf(String tableFunction) {
        return List.of();
    }

    static String asciiLower(String name) {
        char[] letters = name.toCharArray();
        for (int index = 0; index < letters.length; index++) {
            letters[index] = letters[index] < 0x80 ? Character.toLowerCase(letters[index]) : letters[index];
        }
        return new String(letters);
    }

    /** SQL that is true where a test is false or NULL. Not every engine has IS NOT TRUE. */
    static String notTrue(String test) {
        return "(NOT COALESCE(" + test + ", 1 = 0))";
    }

    static String quoteName(String name) {
        return '"' + name.replace("\"", "\"\"") + '"';
    }

    static String quoteText(String text) {
        return "'" + text.replace("'", "''") + "'";
    }
}
