package dev.tieout.internal.sql;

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

    /** Whether a double-quoted name that no column has is a text value. */
    boolean readsUnknownNamesAsText();

    /** The columns of a function that can stand in FROM; empty if it is not one. */
    List<String> columnsOf(String tableFunction);

    static String quoteName(String name) {
        return '"' + name.replace("\"", "\"\"") + '"';
    }

    static String quoteText(String text) {
        return "'" + text.replace("'", "''") + "'";
    }
}
