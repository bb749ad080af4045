package dev.tieout.documents.sheet;

import java.util.BitSet;
import java.util.List;
import java.util.Map;

/** The cells of one line of a CSV file, or of one row of a worksheet. */
public final class Row {
    private static final BitSet NONE = new BitSet();

    private final long line;
    private final String[] cells;
    private final BitSet storedNumbers;
    private final Map<Integer, String> formats;
    private final int indent;

    Row(long line, String[] cells) {
        this(line, cells, 0);
    }

    Row(long line, String[] cells, int indent) {
        this(line, cells, NONE, Map.of(), indent);
    }

    Row(long line, String[] cells, BitSet storedNumbers, Map<Integer, String> formats, int indent) {
        this.indent = indent;
        this.formats = formats;
        this.line = line;
        this.cells = cells;
        this.storedNumbers = storedNumbers;
    }

    /** In {@link #rearranged}, the place of one of the added cells. */
    public static int added(int index) {
        return -2 - index;
    }

    /** A row of the same line, with the cells at these places. The place -1 gives an empty cell. */
    public Row rearranged(int[] places, List<String> added) {
        String[] moved = new String[places.length];
        BitSet numbers = new BitSet();
        for (int column = 0; column < places.length; column++) {
            int place = places[column];
            moved[column] = place >= 0 ? cell(place) : place == -1 ? "" : added.get(added(place));
            numbers.set(column, place >= 0 && isStoredNumber(place));
        }
        return new Row(line, moved, numbers, Map.of(), indent);
    }

    /** The line on which the row starts, as an editor or a spreadsheet counts it. */
    public long line() {
        return line;
    }

    /** The cell without the space around it. It is empty past the row's end. */
    public String cell(int column) {
        return column < cells.length ? cells[column] : "";
    }

    /** The number of spaces that were typed before the first cell's text. */
    public int indent() {
        return indent;
    }

    /** Whether a workbook holds this cell as a number. Its text then has a decimal point, in any locale. */
    public boolean isStoredNumber(int column) {
        return storedNumbers.get(column);
    }

    /** The number format of a workbook's cell; empty where it has none. */
    public String format(int column) {
        return formats.getOrDefault(column, "");
    }

    public List<String> cells() {
        return List.of(cells);
    }

    public int size() {
        return cells.length;
    }

    /** The number of columns up to the last cell that holds something. */
    int extent() {
        int extent = cells.length;
        while (extent > 0 && cells[extent - 1].isEmpty()) {
            extent--;
        }
        return extent;
    }

    /** The number of cells that hold something. */
    public int filled() {
        int filled = 0;
        for (String cell : cells) {
            filled += cell.isEmpty() ? 0 : 1;
        }
        return filled;
    }

    /** Roughly how many bytes of memory the row takes. */
    public int weight() {
        int weight = 0;
        for (String cell : cells) {
            weight += cell.length() + 48;
        }
        return weight;
    }

    boolean repeats(Row other) {
        for (int column = 0; column < Math.max(cells.length, other.cells.length); column++) {
            if (!cell(column).equals(other.cell(column))) {
                return false;
            }
        }
        return true;
    }
}
