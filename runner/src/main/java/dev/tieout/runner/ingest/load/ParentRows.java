package dev.tieout.runner.ingest.load;

import dev.tieout.documents.sheet.Row;
import java.math.BigDecimal;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Finds the rows of a budget that add up others. With no word such as Total, they look like accounts. */
final class ParentRows {
    private static final int MOST_ROWS = 5000;
    private static final int MOST_CHILDREN = 200;

    /** A row that is the sum of the rows after it, as far as the last line. */
    record Parent(Row row, long place, long lastLine) {}

    private record Line(Row row, long place, Sums figures, long lastLine) {}

    private final ReportCells cells;
    private final List<Integer> columns;
    private final List<Line> lines = new ArrayList<>();
    private final Set<Long> subtotals = new HashSet<>();

    /** @param columns those of the periods */
    ParentRows(ReportCells cells, List<Integer> columns) {
        this.cells = cells;
        this.columns = columns;
    }

    /** @param place its number among all the report's rows, so that a heading or a total leaves a gap */
    void add(Row row, long place) {
        if (!columns.isEmpty() && lines.size() < MOST_ROWS) {
            Line line = new Line(row, place, Sums.of(row, row.size(), cells), row.line());
            if (children(line, above(place), false) > 0) {
                subtotals.add(row.line());
            } else {
                lines.add(line);
            }
        }
    }

    /** The rows just above a place, the nearest first. */
    private List<Line> above(long place) {
        List<Line> above = new ArrayList<>();
        for (int index = lines.size() - 1;
                index >= 0 && above.size() < MOST_CHILDREN && lines.get(index).place + above.size() + 1 == place;
                index--) {
            above.add(lines.get(index));
        }
        return above;
    }

    /** Whether the row on this line adds up the rows above it. */
    boolean isSubtotal(long line) {
        return subtotals.contains(line);
    }

    /** Works upwards, so that a parent then stands for its children. */
    List<Parent> find() {
        List<Parent> parents = new ArrayList<>();
        Deque<Line> below = new ArrayDeque<>();
        for (int index = lines.size() - 1; index >= 0; index--) {
            Line line = lines.get(index);
            if (!below.isEmpty() && below.element().place != line.place + 1) {
                below.clear();
            }
            Line last = line;
            for (int children = children(line, below, true); children > 0; children--) {
                last = below.pop();
            }
            if (last.place != line.place) {
                parents.add(new Parent(line.row, line.place, last.lastLine));
            }
            below.push(new Line(line.row, line.place, line.figures, last.lastLine));
        }
        return parents;
    }

    /** Round figures add up by chance, so the rows must also be indented, or be several and change over time. */
    private int children(Line parent, Iterable<Line> nearby, boolean beneath) {
        List<BigDecimal> own = columns.stream().map(parent.figures::get).toList();
        long different =
                own.stream().filter(figure -> figure.signum() != 0).distinct().count();
        Sums sums = new Sums(parent.row.size());
        boolean indented = beneath;
        int count = 0;
        int filled = 0;
        int found = 0;
        for (Line child : nearby) {
            indented &= depth(child.row) > depth(parent.row);
            if (different == 0 || ++count > MOST_CHILDREN || (!indented && found > 0)) {
                break;
            }
            sums = sums.plus(child.figures);
            filled += columns.stream()
                            .anyMatch(column -> child.figures.get(column).signum() != 0)
                    ? 1
                    : 0;
            if ((indented || (filled > 1 && different > 2)) && agree(parent.figures, sums)) {
                found = count;
            }
        }
        return found;
    }

    private boolean agree(Sums printed, Sums sums) {
        return columns.stream().allMatch(column -> Sums.agree(printed.get(column), sums.get(column)));
    }

    /** A label in a later column lies deeper than any number of spaces puts it. */
    private int depth(Row row) {
        return cells.texts(row).stream().findFirst().orElse(0) * MOST_CHILDREN + row.indent();
    }
}
