package dev.tieout.internal.sql.syntax;

/** A way in which some engines read SQL and others do not. */
public enum Quirk {
    /**
     * SQLite's grammar: names in backticks or brackets, few typed literals, CTEs that see each other without RECURSIVE,
     * a comma that is one more join, and MIN and MAX of several values.
     */
    LOOSE_GRAMMAR,
    /** A double-quoted name that no column has is a text value. */
    UNKNOWN_NAMES_ARE_TEXT,
    NESTED_COMMENTS,
    /** WHERE, ON and HAVING may name an alias of the select list. */
    ALIASES_IN_FILTERS,
    /** An item of the select list may name an earlier one. */
    ALIASES_IN_OUTPUTS,
    /** A subquery in FROM sees the tables before it, even without LATERAL. */
    IMPLICIT_LATERAL,
    /** After WITH RECURSIVE, a CTE sees the later ones too. */
    RECURSION_LOOKS_AHEAD,
    /** {@code *} starts with the columns that USING merges. */
    USING_COLUMNS_FIRST,
    /** Grouping by a table's key lets all of its columns be selected. */
    GROUPS_BY_KEY,
    /** With no alias, a call is named after its function, and a cast after its column. */
    NAMES_OUTPUTS,
    /** {@code ->} also starts a lambda, and so binds more loosely than OR. */
    LAMBDA_ARROW,
    /** {@code &} binds tighter than {@code ||}, and that tighter than {@code ~}. */
    RANKED_OPERATORS,
    /** A text in FROM is a file to read. */
    FILES_IN_FROM
}
