package dev.tieout.documents.sheet;

import dev.tieout.registry.BadInputException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.dhatim.fastexcel.reader.Cell;
import org.dhatim.fastexcel.reader.ReadableWorkbook;
import org.dhatim.fastexcel.reader.ReadingOptions;
import org.dhatim.fastexcel.reader.SheetVisibility;
import org.jspecify.annotations.Nullable;

/** The rows of one sheet of an xlsx file. */
final class WorkbookRows implements RowSource {
    private final Path file;
    private final ReadableWorkbook workbook;
    private final WorkbookCells cells;
    private final Origin origin;
    private final Iterator<org.dhatim.fastexcel.reader.Row> rows;
    private final boolean choseSheet;
    private long line;
    private boolean anyFormulaHasResult;
    private @Nullable BadInputException formulaWithoutResult;

    private WorkbookRows(Path file, ReadableWorkbook workbook, @Nullable String wanted) throws IOException {
        org.dhatim.fastexcel.reader.Sheet sheet = choose(file, workbook, wanted);
        this.file = file;
        this.workbook = workbook;
        this.cells = new WorkbookCells(workbook.isDate1904());
        this.origin = new Origin(file + ", sheet " + Cells.quote(sheet.getName()), "row");
        this.choseSheet = wanted == null && workbook.getSheets().count() > 1;
        this.rows = sheet.openStream().iterator();
    }

    static WorkbookRows open(Path file, @Nullable String sheet) {
        try {
            ReadableWorkbook workbook = new ReadableWorkbook(file.toFile(), new ReadingOptions(inspect(file), false));
            try {
                return new WorkbookRows(file, workbook, sheet);
            } catch (IOException | RuntimeException failure) {
                workbook.close();
                throw failure;
            }
        } catch (IOException | RuntimeException failure) {
            throw damaged(file.toString(), failure);
        }
    }

    /** Refuses a workbook whose texts would not fit in memory, and says whether it has number formats. */
    private static boolean inspect(Path file) throws IOException {
        boolean styled = false;
        try (ZipFile zip = new ZipFile(file.toFile())) {
            for (ZipEntry part : Collections.list(zip.entries())) {
                String name = part.getName().toLowerCase(Locale.ROOT);
                styled |= name.contains("style") && name.endsWith(".xml");
                if (name.contains("sharedstrings")
                        && part.getSize() > Runtime.getRuntime().maxMemory() / 4) {
                    throw new BadInputException(file + " has " + (part.getSize() >> 20) + " MB of distinct texts, which"
                            + " must fit in a quarter of Java's memory. Save it as CSV, or raise -Xmx in"
                            + " TIEOUT_JAVA_OPTS.");
                }
            }
        }
        return styled;
    }

    private static org.dhatim.fastexcel.reader.Sheet choose(
            Path file, ReadableWorkbook workbook, @Nullable String wanted) {
        List<org.dhatim.fastexcel.reader.Sheet> found = wanted == null
                ? candidates(workbook)
                : workbook.getSheets()
                        .filter(sheet -> sheet.getName().strip().equalsIgnoreCase(wanted.strip()))
                        .toList();
        if (found.size() == 1) {
            return found.get(0);
        }
        if (wanted == null && found.isEmpty()) {
            return workbook.getFirstSheet();
        }
        String names = (wanted == null ? found.stream() : workbook.getSheets())
                .map(sheet -> Cells.quote(sheet.getName()))
                .collect(Collectors.joining(", "));
        throw new BadInputException(file
                + (wanted == null ? " has several sheets" : " has no sheet " + Cells.quote(wanted))
                + ". Choose one with --sheet NAME: " + names + ".");
    }

    /** The visible sheets that hold a table, which a cover or a page of notes does not; or else that hold anything. */
    private static List<org.dhatim.fastexcel.reader.Sheet> candidates(ReadableWorkbook workbook) {
        List<org.dhatim.fastexcel.reader.Sheet> visible = workbook.getSheets()
                .filter(sheet -> sheet.getVisibility() == SheetVisibility.VISIBLE)
                .toList();
        if (visible.size() == 1) {
            return visible;
        }
        List<org.dhatim.fastexcel.reader.Sheet> tables =
                visible.stream().filter(sheet -> holdsBlock(sheet, 2)).toList();
        return tables.isEmpty()
                ? visible.stream().filter(sheet -> holdsBlock(sheet, 1)).toList()
                : tables;
    }

    /** Whether the sheet has this many rows that each fill this many cells. */
    private static boolean holdsBlock(org.dhatim.fastexcel.reader.Sheet sheet, int size) {
        try (Stream<org.dhatim.fastexcel.reader.Row> rows = sheet.openStream()) {
            return rows.filter(row -> row.stream()
                                            .filter(cell -> cell != null
                                                    && !cell.getText().isBlank())
                                            .count()
                                    >= size)
                            .limit(size)
                            .count()
                    == size;
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    @Override
    public @Nullable Row next() {
        try {
            if (rows.hasNext()) {
                org.dhatim.fastexcel.reader.Row stored = rows.next();
                line = Math.max(line + 1, stored.getRowNum());
                stored.forEach(this::watchFormula);
                return cells.row(line, stored);
            }
        } catch (RuntimeException failure) {
            throw damaged(origin.name() + ", after " + origin.at(line) + ",", failure);
        }
        if (formulaWithoutResult != null && !anyFormulaHasResult) {
            throw formulaWithoutResult;
        }
        return null;
    }

    /** An empty result is also what a formula that gives "" has, so only a sheet with no result at all is suspect. */
    private void watchFormula(@Nullable Cell cell) {
        if (cell == null || cell.getFormula() == null) {
            return;
        }
        if (cell.getValue() != null) {
            anyFormulaHasResult = true;
        } else if (cell.getRawValue() == null) {
            throw uncalculated(cell);
        } else if (formulaWithoutResult == null && !cell.getFormula().contains("\"\"")) {
            formulaWithoutResult = uncalculated(cell);
        }
    }

    private BadInputException uncalculated(Cell cell) {
        return origin.mistake(
                line,
                "the formula in " + cell.getAddress() + " has no saved result."
                        + " Open the workbook in a spreadsheet program and save it, which calculates it.");
    }

    /** The reader throws many kinds of exception at a file that it cannot follow. */
    private static BadInputException damaged(String what, Exception failure) {
        return failure instanceof BadInputException explained
                ? explained
                : new BadInputException(
                        what + " cannot be read as an xlsx workbook: it is damaged, or another kind of zip file."
                                + " Save it again as an Excel Workbook (.xlsx, not Strict) or as CSV.",
                        failure);
    }

    @Override
    public Origin origin() {
        return origin;
    }

    @Override
    public List<String> notes() {
        return choseSheet ? List.of("Read only " + origin.name() + ". --sheet NAME chooses another.") : List.of();
    }

    @Override
    public boolean writesEveryCell() {
        return false;
    }

    @Override
    public double progress() {
        return Double.NaN;
    }

    @Override
    public void close() {
        try {
            workbook.close();
        } catch (IOException failure) {
            throw Sheet.unreadable(file, failure);
        }
    }
}
