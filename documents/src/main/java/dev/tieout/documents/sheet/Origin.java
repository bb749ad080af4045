package dev.tieout.documents.sheet;

import dev.tieout.registry.BadInputException;

/**
 * Where rows come from, for messages.
 *
 * @param name the file, and for a workbook its sheet
 * @param unit "line" or "row"
 */
public record Origin(String name, String unit) {

    /** Such as "line 12". */
    public String at(long line) {
        return unit + " " + line;
    }

    public BadInputException mistake(long line, String message) {
        return new BadInputException(name + ", " + at(line) + ": " + message);
    }
}
