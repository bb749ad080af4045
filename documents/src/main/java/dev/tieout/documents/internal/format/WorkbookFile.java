package dev.tieout.documents.internal.format;

import dev.tieout.documents.internal.content.Block;
import dev.tieout.documents.internal.content.Cell;
import dev.tieout.documents.internal.content.Document;
import dev.tieout.documents.internal.content.Text;
import dev.tieout.text.Prose;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.apache.poi.ss.usermodel.CellType;
import org.apache.poi.ss.usermodel.FillPatternType;
import org.apache.poi.ss.usermodel.FormulaEvaluator;
import org.apache.poi.ss.util.CellAddress;
import org.apache.poi.ss.util.CellRangeAddress;
import org.apache.poi.xssf.usermodel.XSSFCell;
import org.apache.poi.xssf.usermodel.XSSFCellStyle;
import org.apache.poi.xssf.usermodel.XSSFClientAnchor;
import org.apache.poi.xssf.usermodel.XSSFColor;
import org.apache.poi.xssf.usermodel.XSSFComment;
import org.apache.poi.xssf.usermodel.XSSFDrawing;
import org.apache.poi.xssf.usermodel.XSSFRichTextString;
import org.apache.poi.xssf.usermodel.XSSFShape;
import org.apache.poi.xssf.usermodel.XSSFSheet;
import org.apache.poi.xssf.usermodel.XSSFSimpleShape;
import org.apache.poi.xssf.usermodel.XSSFWorkbook;

/** The visible cells of a workbook's visible sheets. */
final class WorkbookFile implements OfficeFile {
    private static final int COMMENT_COLUMNS = 4;
    private static final int COMMENT_ROWS = 6;

    private final XSSFWorkbook workbook;
    private final List<XSSFCell> cells = new ArrayList<>();
    private final List<String> notes = new ArrayList<>();
    private final Map<String, XSSFCellStyle> styles = new HashMap<>();
    private final FormulaEvaluator formulas;

    WorkbookFile(XSSFWorkbook workbook) {
        this.workbook = workbook;
        this.formulas = workbook.getCreationHelper().createFormulaEvaluator();
    }

    @Override
    public Document read() {
        List<Block> blocks = new ArrayList<>();
        for (int index = 0; index < workbook.getNumberOfSheets(); index++) {
            XSSFSheet sheet = workbook.getSheetAt(index);
            String name = sheet.getSheetName();
            if (workbook.isSheetHidden(index) || workbook.isSheetVeryHidden(index)) {
                notes.add("The hidden sheet '" + name + "' was not read.");
                continue;
            }
            blocks.add(new Block.Heading(1, new Text(-1, name, name)));
            blocks.add(grid(sheet));
            textBoxes(sheet, blocks);
        }
        return new Document(blocks, notes);
    }

    private Block.Grid grid(XSSFSheet sheet) {
        Map<CellAddress, CellRangeAddress> merged = new HashMap<>();
        sheet.getMergedRegions()
                .forEach(range -> merged.put(new CellAddress(range.getFirstRow(), range.getFirstColumn()), range));
        Map<Integer, Boolean> hiddenColumns = new HashMap<>();
        List<List<Cell>> rows = new ArrayList<>();
        int hidden = 0;
        int last = -1;
        for (org.apache.poi.ss.usermodel.Row row : sheet) {
            if (row.getRowNum() > last + 1) {
                rows.add(List.of());
            }
            last = row.getRowNum();
            List<Cell> shown = new ArrayList<>();
            for (org.apache.poi.ss.usermodel.Cell cell : row) {
                if (row.getZeroHeight()
                        || hiddenColumns.computeIfAbsent(cell.getColumnIndex(), sheet::isColumnHidden)) {
                    hidden += cell.getCellType() == CellType.BLANK ? 0 : 1;
                } else {
                    CellRangeAddress range = merged.get(cell.getAddress());
                    read((XSSFCell) cell, range == null ? 1 : range.getLastColumn() - range.getFirstColumn() + 1)
                            .ifPresent(shown::add);
                }
            }
            if (!row.getZeroHeight()) {
                rows.add(shown);
            }
        }
        if (hidden > 0) {
            notes.add("Hidden rows and columns of '" + sheet.getSheetName() + "' were not read: "
                    + Prose.count(hidden, "cell") + ".");
        }
        return new Block.Grid(rows);
    }

    private Optional<Cell> read(XSSFCell cell, int span) {
        String at = cell.getSheet().getSheetName() + "!" + cell.getReference();
        Object value = value(cell);
        if (value.toString().isBlank()) {
            return Optional.empty();
        }
        cells.add(cell);
        int id = cells.size() - 1;
        XSSFCellStyle style = cell.getCellStyle();
        Cell read = value instanceof Double number
                ? ShownNumber.cell(
                        id, at, cell.getColumnIndex(), number, style.getDataFormatString(), workbook.isDate1904())
                : Cell.of(new Text(id, at, value.toString()), cell.getColumnIndex(), span, 2 * style.getIndention());
        return Optional.of(
                new Cell(read.text(), read.column(), span, read.indent(), read.stored(), read.hiddenPower()));
    }

    /** A formula has the result that was saved with it. One that a program wrote may have none, and is worked out. */
    private Object value(XSSFCell cell) {
        boolean formula = cell.getCellType() == CellType.FORMULA;
        if (formula && (cell.getRawValue() == null || cell.getRawValue().isEmpty())) {
            try {
                org.apache.poi.ss.usermodel.CellValue result = formulas.evaluate(cell);
                return switch (result.getCellType()) {
                    case NUMERIC -> result.getNumberValue();
                    case STRING -> result.getStringValue();
                    default -> result.formatAsString();
                };
            } catch (RuntimeException unsupported) {
                return "#VALUE!";
            }
        }
        return switch (formula ? cell.getCachedFormulaResultType() : cell.getCellType()) {
            case NUMERIC -> cell.getNumericCellValue();
            case STRING -> cell.getStringCellValue();
            case ERROR -> cell.getErrorCellString();
            default -> "";
        };
    }

    private void textBoxes(XSSFSheet sheet, List<Block> blocks) {
        XSSFDrawing drawing = sheet.getDrawingPatriarch();
        for (XSSFShape shape : drawing == null ? List.<XSSFShape>of() : drawing.getShapes()) {
            if (shape instanceof XSSFSimpleShape box) {
                blocks.add(new Block.Passage(new Text(-1, sheet.getSheetName() + ", text box", box.getText()), ""));
            } else {
                notes.add("A chart or a picture on '" + sheet.getSheetName() + "' was not read.");
            }
        }
    }

    @Override
    public void write(List<Mark> marks, OutputStream out) throws IOException {
        Map<Integer, List<Mark>> byCell = marks.stream()
                .filter(mark -> mark.text() >= 0)
                .collect(Collectors.groupingBy(Mark::text, TreeMap::new, Collectors.toList()));
        byCell.forEach((id, own) -> {
            XSSFCell cell = cells.get(id);
            colour(
                    cell,
                    Collections.min(own, Comparator.comparing(Mark::outcome)).colour());
            comment(cell, own.stream().map(Mark::comment).collect(Collectors.joining("\n\n")));
        });
        workbook.write(out);
    }

    private void colour(XSSFCell cell, String colour) {
        XSSFCellStyle own = cell.getCellStyle();
        cell.setCellStyle(styles.computeIfAbsent(own.getIndex() + colour, any -> {
            XSSFCellStyle filled = workbook.createCellStyle();
            filled.cloneStyleFrom(own);
            filled.setFillForegroundColor(new XSSFColor(HexFormat.of().parseHex(colour)));
            filled.setFillPattern(FillPatternType.SOLID_FOREGROUND);
            return filled;
        }));
    }

    /** A cell has one comment, so the author's own is kept above ours. */
    private static void comment(XSSFCell cell, String words) {
        XSSFComment earlier = cell.getCellComment();
        if (earlier != null) {
            XSSFRichTextString text = earlier.getString();
            earlier.setString((text == null ? "" : text.getString()) + "\n\n" + Mark.AUTHOR + ": " + words);
            return;
        }
        int column = cell.getColumnIndex();
        int row = cell.getRowIndex();
        XSSFComment comment = cell.getSheet()
                .createDrawingPatriarch()
                .createCellComment(
                        new XSSFClientAnchor(0, 0, 0, 0, column, row, column + COMMENT_COLUMNS, row + COMMENT_ROWS));
        comment.setAuthor(Mark.AUTHOR);
        comment.setString(words);
    }

    @Override
    public void close() throws IOException {
        workbook.close();
    }
}
