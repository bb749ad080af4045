package dev.tieout.documents.sheet;

import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Finds the row of column names below any titles, export details and group headings. */
final class HeaderFinder {
    private static final Pattern YEAR = Pattern.compile("(19|20)\\d\\d");

    private enum Content {
        NOTHING,
        LABEL,
        NUMBER,
        DATE
    }

    private HeaderFinder() {}

    /** The header's place among a file's first rows, none of which is empty. */
    static int find(List<Row> rows, Origin origin) {
        int usual = usualWidth(rows);
        int index = 0;
        while (index < rows.size() - 1 && isAboveTable(rows.subList(index, rows.size()), usual)) {
            index++;
        }
        Row header = rows.get(index);
        List<Row> below = rows.subList(index + 1, rows.size());
        refuseData(header, below, origin);
        refuseSecondHeader(header, below, origin);
        return index;
    }

    /** How many cells a row of the table fills, judged from the later rows, which are least likely to be titles. */
    private static int usualWidth(List<Row> rows) {
        List<Integer> widths = rows.subList(rows.size() / 2, rows.size()).stream()
                .map(Row::filled)
                .sorted()
                .toList();
        int median = widths.get((widths.size() - 1) / 2);
        int least = rows.stream().anyMatch(row -> row.filled() > 1) ? 2 : 1;
        // One row with a stray delimiter must not make the true header look too narrow.
        int widestNames = rows.stream()
                .filter(HeaderFinder::isAllLabels)
                .mapToInt(HeaderFinder::width)
                .filter(width -> width > 1)
                .max()
                .orElse(median);
        return Math.max(least, rows.size() <= 3 ? Math.min(median, widestNames) : median);
    }

    /** Whether the first of these rows is a title, an export's detail or a row of group names. */
    private static boolean isAboveTable(List<Row> rows, int usual) {
        Row row = rows.get(0);
        if (hasCaptionedValue(row)) {
            return true;
        }
        int width = width(row);
        boolean widerNamesFollow = isAllLabels(rows.get(1)) && rows.get(1).filled() > width;
        // A header may leave a column or two unnamed, and the first row of data may be all text.
        if (width >= 3 && 4 * width >= 3 * usual) {
            boolean figuresFollow = rows.size() > 2 && !isAllLabels(rows.get(2));
            return widerNamesFollow && figuresFollow && (width < usual || row.filled() < row.extent());
        }
        return width < usual || widerNamesFollow;
    }

    /** A printed report starts with details such as "Page: | 1", which may be as wide as its table. */
    private static boolean hasCaptionedValue(Row row) {
        List<String> cells =
                row.cells().stream().filter(cell -> !cell.isEmpty()).toList();
        return cells.get(0).endsWith(":")
                && IntStream.range(1, cells.size())
                        .anyMatch(at -> cells.get(at - 1).endsWith(":") && content(cells.get(at)) != Content.LABEL);
    }

    /** An empty corner counts, because pivot tables and data frames leave their first column unnamed. */
    private static int width(Row row) {
        return row.filled() + (row.cell(0).isEmpty() && !row.cell(1).isEmpty() && row.filled() > 1 ? 1 : 0);
    }

    private static void refuseData(Row header, List<Row> below, Origin origin) {
        for (int column = 0; column < header.size() && !below.isEmpty(); column++) {
            Content content = content(header.cell(column));
            if ((content == Content.NUMBER || content == Content.DATE)
                    && content == content(below.get(0).cell(column))) {
                throw origin.mistake(
                        header.line(),
                        "this should hold the column names, but " + Cells.quote(header.cell(column))
                                + " looks like data. Say where the names are with --header-line N, or that there are"
                                + " none with --header-line 0. If the fields are cut wrongly, give --delimiter.");
            }
        }
    }

    /** Export details can be as wide as the table, and are then told from it only by the gap that follows them. */
    private static void refuseSecondHeader(Row header, List<Row> below, Origin origin) {
        for (int index = 0; index + 1 < below.size(); index++) {
            Row row = below.get(index);
            Row before = index == 0 ? header : below.get(index - 1);
            if (row.line() > before.line() + 1
                    && row.filled() >= header.filled()
                    && isAllLabels(row)
                    && !row.repeats(header)
                    && !isAllLabels(below.get(index + 1))) {
                throw origin.mistake(
                        row.line(),
                        "this looks like column names (" + Cells.quote(String.join(", ", row.cells()))
                                + "), and so does " + origin.at(header.line()) + ". Choose with --header-line "
                                + row.line() + " or --header-line " + header.line()
                                + ", and leave out a second table with --skip-lines " + row.line() + "-.");
            }
        }
    }

    private static boolean isAllLabels(Row row) {
        return row.cells().stream()
                .map(HeaderFinder::content)
                .allMatch(content -> content == Content.LABEL || content == Content.NOTHING);
    }

    private static Content content(String cell) {
        if (cell.isEmpty()) {
            return Content.NOTHING;
        }
        if (Amount.parse(cell, DecimalMark.POINT) != null || Amount.parse(cell, DecimalMark.COMMA) != null) {
            return YEAR.matcher(cell).matches() ? Content.LABEL : Content.NUMBER;
        }
        return WrittenDate.parse(cell) == null ? Content.LABEL : Content.DATE;
    }
}
