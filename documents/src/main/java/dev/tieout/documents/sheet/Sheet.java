package dev.tieout.documents.sheet;

import dev.tieout.registry.BadInputException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.HexFormat;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The table in a CSV, gzipped CSV or xlsx file, a row at a time. Titles, empty rows and repeats of the header are left
 * out. Whatever is wrong with the file is a {@link BadInputException} that names the line.
 */
public final class Sheet implements AutoCloseable {
    private static final int MOST_COLUMNS = 1999;
    private static final int SAMPLE_ROWS = 100;
    private static final int SAMPLE_WEIGHT = 8_000_000;

    private final RowSource source;
    private final SheetOptions options;
    private final Deque<Row> sampled = new ArrayDeque<>();
    private final List<String> notes = new ArrayList<>();
    private final List<String> titles = new ArrayList<>();
    private final Row header;
    private final int width;
    private int firstRowSize;
    private boolean headerRepeated;

    private Sheet(RowSource source, SheetOptions options) {
        this.source = source;
        this.options = options;
        this.notes.addAll(source.notes());
        this.header = options.headerLine() == null ? findHeader() : headerAt(options.headerLine());
        this.width = header.line() == 0 ? header.size() : width();
        if (width > MOST_COLUMNS) {
            throw origin().mistake(
                            Math.max(1, header.line()),
                            "there are " + width + " columns, and the limit is " + MOST_COLUMNS + ". Export fewer.");
        }
    }

    /** The format is told by the file's first bytes, whatever its name. */
    public static Sheet open(Path file, SheetOptions options) {
        String signature = signature(file);
        if (signature.startsWith("d0cf11e0")) {
            throw new BadInputException(file + " is an old .xls workbook, or one with a password."
                    + " Save it as .xlsx with no password, or as CSV.");
        }
        RowSource source = signature.startsWith("504b0304")
                ? WorkbookRows.open(file, options.sheet())
                : new CsvRows(file, signature.startsWith("1f8b"), options);
        try {
            return new Sheet(source, options);
        } catch (RuntimeException failure) {
            source.close();
            throw failure;
        }
    }

    /** Gives every row of a CSV file as it stands, the titles and the empty ones too. */
    public static void eachCsvRow(Path file, SheetOptions options, Consumer<Row> reader) {
        try (RowSource rows = new CsvRows(file, signature(file).startsWith("1f8b"), options)) {
            for (Row row = rows.next(); row != null; row = rows.next()) {
                reader.accept(row);
            }
        }
    }

    private static String signature(Path file) {
        if (Files.exists(file) && !Files.isRegularFile(file)) {
            throw new BadInputException(file + " is a folder or a pipe. Name a CSV or xlsx file.");
        }
        try (InputStream bytes = Files.newInputStream(file)) {
            return HexFormat.of().formatHex(bytes.readNBytes(4));
        } catch (IOException failure) {
            throw unreadable(file, failure);
        }
    }

    static BadInputException unreadable(Path file, IOException failure) {
        if (failure instanceof NoSuchFileException) {
            return new BadInputException("There is no file " + file + ". Check its name and folder.", failure);
        }
        String cause = failure instanceof AccessDeniedException ? "permission denied" : failure.getMessage();
        return new BadInputException(file + " cannot be read: " + cause + ".", failure);
    }

    public Origin origin() {
        return source.origin();
    }

    /** The heading of each column. A column that has none has an empty one. */
    public List<String> headings() {
        return IntStream.range(0, width).mapToObj(header::cell).toList();
    }

    /** The cells above the header. */
    public List<String> titles() {
        return List.copyOf(titles);
    }

    /** Last columns may have data and no heading. A CSV file shows that by ending its header with a delimiter. */
    private int width() {
        int room = source.writesEveryCell() ? header.size() : MOST_COLUMNS;
        if (room == header.extent()) {
            return room;
        }
        int sampledWidth = fillSample().stream().mapToInt(Row::extent).max().orElse(0);
        return Math.min(room, Math.max(sampledWidth, header.extent() + (source.writesEveryCell() ? 1 : 0)));
    }

    /** The next row of data, or null after the last. It has nothing beyond the headings. */
    public @Nullable Row next() {
        Row row = nextOfAnyShape();
        if (row != null) {
            checkShape(row);
        }
        return row;
    }

    /** As {@link #next}, for a report, whose headings and totals may be short. Its data needs {@link #checkShape}. */
    public @Nullable Row nextOfAnyShape() {
        Row row = sampled.isEmpty() ? nextFilled() : sampled.poll();
        while (row != null && width > 1 && row.repeats(header)) {
            if (!headerRepeated) {
                notes.add("Left out each repeat of the column names, the first on " + origin().at(row.line()) + ".");
            }
            headerRepeated = true;
            row = sampled.isEmpty() ? nextFilled() : sampled.poll();
        }
        return row;
    }

    /** What has been left out so far that the user did not ask to leave out. */
    public List<String> notes() {
        return List.copyOf(notes);
    }

    /** The share of the file that has been read, or NaN where that is not known. */
    public double progress() {
        return source.progress();
    }

    @Override
    public void close() {
        source.close();
    }

    private @Nullable Row nextFilled() {
        Row row = source.next();
        while (row != null && (row.extent() == 0 || options.skipped().contains(row.line()))) {
            row = source.next();
        }
        return row;
    }

    private List<Row> fillSample() {
        int weight = 0;
        while (sampled.size() < SAMPLE_ROWS && weight < SAMPLE_WEIGHT) {
            Row row = nextFilled();
            if (row == null) {
                break;
            }
            sampled.add(row);
            weight += row.weight();
        }
        return List.copyOf(sampled);
    }

    private List<Row> sample() {
        if (fillSample().isEmpty()) {
            throw new BadInputException(origin().name() + " is empty. Export it again.");
        }
        return List.copyOf(sampled);
    }

    private Row findHeader() {
        List<Row> rows = sample();
        int titles = HeaderFinder.find(rows, origin());
        if (titles > 0) {
            notes.add(
                    "Took the column names from " + origin().at(rows.get(titles).line())
                            + ", and left out what is above it. --header-line N chooses another.");
        }
        rows.subList(0, titles)
                .forEach(title -> this.titles.addAll(sampled.remove().cells()));
        Row names = sampled.remove();
        return titles == 0 ? names : underMonths(names, rows.get(titles - 1));
    }

    /** Where Actual and Budget repeat beneath each month, the month above is a part of their names. */
    private Row underMonths(Row names, Row above) {
        long months = above.cells().stream()
                .filter(cell -> WrittenMonth.parse(cell) != null || WrittenDate.parse(cell) != null)
                .count();
        long different = names.cells().stream()
                .filter(cell -> !cell.isEmpty())
                .distinct()
                .count();
        if (months < 2 || different == names.filled() || above.line() + 1 != names.line()) {
            return names;
        }
        String[] joined = new String[names.size()];
        String month = "";
        for (int column = 0; column < joined.length; column++) {
            month = above.cell(column).isEmpty() ? month : above.cell(column);
            joined[column] = names.cell(column).isEmpty() ? "" : (month + " " + names.cell(column)).strip();
        }
        notes.add("Put the months of " + origin().at(above.line()) + " before the column names.");
        return new Row(names.line(), joined);
    }

    private Row headerAt(int line) {
        if (line == 0) {
            String[] unnamed =
                    new String[sample().stream().mapToInt(Row::extent).max().orElseThrow()];
            Arrays.fill(unnamed, "");
            return new Row(0, unnamed);
        }
        Row row = nextFilled();
        while (row != null && row.line() < line) {
            row = nextFilled();
        }
        if (row == null || row.line() != line) {
            throw origin().mistake(line, "there are no column names here. Check --header-line.");
        }
        return row;
    }

    private int named() {
        return header.line() == 0 ? width : header.extent();
    }

    /** Refuses a row that has too many fields or too few. */
    public void checkShape(Row row) {
        if (row.size() == width && firstRowSize == width) {
            return;
        }
        firstRowSize = firstRowSize == 0 ? row.size() : firstRowSize;
        String skip = " or leave it out with --skip-lines " + row.line() + ".";
        if (!source.writesEveryCell()) {
            if (row.extent() > width) {
                throw origin().mistake(
                                row.line(),
                                Cells.quote(row.cell(row.extent() - 1)) + " is in column " + row.extent()
                                        + ", which has no name. Name the column, clear the cell," + skip);
            }
            return;
        }
        String counts = Cells.quote(String.join(" | ", row.cells())) + " has " + row.size()
                + (row.size() == 1 ? " field" : " fields") + ", but there are " + named() + " column names. ";
        // A stray delimiter can push only an empty cell off the end, and the rest are still in the wrong columns.
        boolean pushed = row.extent() > header.extent() && row.size() > firstRowSize && !options.padRows();
        if (row.extent() > width
                || (pushed && header.line() > 0)
                || row.size() > Math.max(width, Math.max(header.size(), firstRowSize))) {
            throw origin().mistake(row.line(), counts + "Put quotes around a value that holds the delimiter," + skip);
        }
        if (row.size() < named() && !options.padRows()) {
            throw origin().mistake(
                            row.line(),
                            counts + "The file may be cut short. Read the missing fields as empty with --pad-rows,"
                                    + skip);
        }
    }
}
