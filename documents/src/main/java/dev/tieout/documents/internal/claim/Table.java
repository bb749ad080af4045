package dev.tieout.documents.internal.claim;

import dev.tieout.documents.internal.content.Cell;
import dev.tieout.documents.internal.words.Printed;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * One table of a grid.
 *
 * @param titles the lines above it, with the headings of its label columns last, and any notes below it
 * @param headings the rows of column headings, from the top
 */
record Table(List<Cell> titles, List<List<Cell>> headings, List<BodyRow> rows) {
    /** A row of figures, the name of a section, or with neither labels nor figures, a gap. */
    record BodyRow(List<Cell> labels, Map<Integer, Printed> figures, Map<Integer, Cell> cells) {}

    /** A column's headings from the top, as one text. */
    String heading(int column) {
        return headingCells(column).stream().map(Cell::words).collect(Collectors.joining(" "));
    }

    /** Whether a heading of the column stands over another one, and is only taken to reach this far. */
    boolean borrowsHeading(int column) {
        return headingCells(column).stream().anyMatch(cell -> !cell.covers(column));
    }

    /** A heading that is not merged holds for the columns after it that have a lower one. */
    List<Cell> headingCells(int column) {
        List<Cell> cells = new ArrayList<>();
        for (int level = 0; level < headings.size(); level++) {
            List<Cell> row = headings.get(level);
            List<List<Cell>> below = headings.subList(level + 1, headings.size());
            long overOthers = row.stream()
                    .filter(upper -> below.stream().flatMap(List::stream).anyMatch(cell -> cell.covers(upper.column())))
                    .count();
            // One that is written out over each of its columns reaches no further.
            boolean repeated = IntStream.range(1, row.size())
                    .anyMatch(at -> row.get(at).column() == row.get(at - 1).column() + 1
                            && !row.get(at).words().isEmpty()
                            && row.get(at).words().equals(row.get(at - 1).words()));
            boolean spreads = !repeated
                    && row.stream().allMatch(cell -> cell.span() == 1)
                    && below.stream()
                            .anyMatch(lower ->
                                    lower.size() > overOthers && lower.stream().anyMatch(cell -> cell.covers(column)));
            row.stream()
                    .filter(cell -> cell.covers(column) || (spreads && cell.column() < column))
                    .reduce((left, right) -> right)
                    .ifPresent(cells::add);
        }
        return cells;
    }

    /** The columns that have figures, from the left. */
    List<Integer> columns() {
        return rows.stream()
                .flatMap(row -> row.figures().keySet().stream())
                .distinct()
                .sorted()
                .toList();
    }

    boolean shareARow(int column, int other) {
        return rows.stream()
                .anyMatch(row ->
                        row.figures().containsKey(column) && row.figures().containsKey(other));
    }
}
