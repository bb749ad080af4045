package dev.tieout.documents.internal.claim;

import dev.tieout.documents.internal.content.Cell;
import dev.tieout.documents.internal.words.Printed;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * One table of a grid.
 *
 * @param titles the lines above it, with the headings of its label columns last, and any notes below it
 * @param headings the rows of column headings, from the top
 */
record Table(List<Cell> titles, List<List<Cell>> headings, List<BodyRow> rows) {
    /** A row of figures, the name of a section, or with neither labels nor figures, a gap. */
    record BodyRow(List<Cell> labels, Map<Integer, Printed> figures, Map<Integer, Cell> cells) {}

    /** A column's headings from the top. One that is not merged holds for the columns after it that have a lower one. */
    String heading(int column) {
        List<String> parts = new ArrayList<>();
        for (int level = 0; level < headings.size(); level++) {
            List<Cell> row = headings.get(level);
            List<List<Cell>> below = headings.subList(level + 1, headings.size());
            boolean spreads = row.stream().allMatch(cell -> cell.span() == 1)
                    && below.stream()
                            .anyMatch(lower ->
                                    lower.size() > row.size() && lower.stream().anyMatch(cell -> cell.covers(column)));
            row.stream()
                    .filter(cell -> cell.covers(column) || (spreads && cell.column() < column))
                    .reduce((left, right) -> right)
                    .ifPresent(cell -> parts.add(cell.words()));
        }
        return String.join(" ", parts);
    }
}
