package dev.tieout.documents.sheet;

import java.text.Normalizer;

/** The text of a cell. */
public final class Cells {
    private static final int LONGEST_QUOTE = 60;

    private Cells() {}

    /** A cell for a message: in quotes, on one line, and cut short if it is long. */
    public static String quote(String cell) {
        String line = cell.replaceAll("\\R", " ");
        return line.codePointCount(0, line.length()) <= LONGEST_QUOTE
                ? "'" + line + "'"
                : "'" + line.substring(0, line.offsetByCodePoints(0, LONGEST_QUOTE)) + "…'";
    }

    /** Removes the differences that nobody can see, which would otherwise split one customer into two. */
    static String tidy(String cell) {
        for (int index = 0; index < cell.length(); index++) {
            if (cell.charAt(index) >= '\u00a0') {
                return strip(Normalizer.normalize(cell, Normalizer.Form.NFC)
                        .replace('\u00a0', ' ')
                        .replace('\u202f', ' ')
                        .replace("\ufeff", ""));
            }
        }
        return strip(cell);
    }

    static int indent(String cell) {
        int spaces = 0;
        while (spaces < cell.length() && Character.isSpaceChar(cell.charAt(spaces))) {
            spaces++;
        }
        return spaces;
    }

    /** Fixed-width exports pad a text with NULs. */
    private static String strip(String cell) {
        int end = cell.length();
        while (end > 0 && cell.charAt(end - 1) == '\0') {
            end--;
        }
        return unwrap(cell.substring(0, end).strip());
    }

    /** Exports write {@code ="00420"} so that a spreadsheet shows the zeros. */
    private static String unwrap(String cell) {
        boolean wrapped = cell.startsWith("=\"") && cell.indexOf('"', 2) == cell.length() - 1;
        return wrapped ? cell.substring(2, cell.length() - 1).strip() : cell;
    }
}
