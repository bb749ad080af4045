package dev.tieout.runner.ingest.load;

import java.util.regex.Pattern;

/** The CR or DR that a statement prints after an amount, in place of a sign. */
enum Side {
    NONE,
    DEBIT,
    CREDIT;

    private static final int MARK_LENGTH = 2;
    private static final Pattern MARKED = Pattern.compile("[^-(]*(?:[.,]\\d\\d ?(?i:[cd]r)|\\d [CD]R)");

    static Side of(String cell) {
        if (!(cell.endsWith("R") || cell.endsWith("r")) || !MARKED.matcher(cell).matches()) {
            return NONE;
        }
        return Character.toUpperCase(cell.charAt(cell.length() - MARK_LENGTH)) == 'C' ? CREDIT : DEBIT;
    }

    /** The cell without this mark. */
    String strip(String cell) {
        return this == NONE
                ? cell
                : cell.substring(0, cell.length() - MARK_LENGTH).strip();
    }
}
