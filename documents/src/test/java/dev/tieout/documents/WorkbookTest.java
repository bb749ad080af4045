package dev.tieout.documents;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tieout.documents.result.Finding;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.poi.ss.util.CellRangeAddress;
import org.apache.poi.ss.util.CellReference;
import org.apache.poi.xssf.usermodel.XSSFCell;
import org.apache.poi.xssf.usermodel.XSSFCellStyle;
import org.apache.poi.xssf.usermodel.XSSFClientAnchor;
import org.apache.poi.xssf.usermodel.XSSFRow;
import org.apache.poi.xssf.usermodel.XSSFSheet;
import org.apache.poi.xssf.usermodel.XSSFWorkbook;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WorkbookTest {
    @TempDir
    Path folder;

    private final XSSFWorkbook workbook = new XSSFWorkbook();

    private XSSFSheet sheet(String name, Object[]... rows) {
        XSSFSheet sheet = workbook.createSheet(name);
        for (int row = 0; row < rows.length; row++) {
            XSSFRow cells = sheet.createRow(row);
            for (int column = 0; column < rows[row].length; column++) {
                if (rows[row][column] instanceof Number number) {
                    cells.createCell(column).setCellValue(number.doubleValue());
                } else if (rows[row][column] instanceof String text && text.startsWith("=")) {
                    cells.createCell(column).setCellFormula(text.substring(1));
                } else if (rows[row][column] instanceof String text) {
                    cells.createCell(column).setCellValue(text);
                }
            }
        }
        return sheet;
    }

    private static Object[] row(Object... cells) {
        return cells;
    }

    private void format(XSSFSheet sheet, String cell, String format) {
        CellReference at = new CellReference(cell);
        XSSFCellStyle style = workbook.createCellStyle();
        style.setDataFormat(workbook.createDataFormat().getFormat(format));
        sheet.getRow(at.getRow()).getCell(at.getCol()).setCellStyle(style);
    }

    private Path saved() throws IOException {
        Path file = folder.resolve("board.xlsx");
        try (OutputStream out = Files.newOutputStream(file)) {
            workbook.write(out);
        }
        return file;
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            Revenue      | 7107992   | #,##0,                            | 7,108 ties
            Revenue      | 7107992   | $0.0,,"M"                         | $7.1M ties
            Revenue      | 7107000   | #,##0                             | 7,107,000 differs
            Revenue      | 7.108     | 0.0"m"                            | 7.1m ties
            Revenue      | 7107992   | [>=1000000]0.00,,"M";0,"K"        | 7.11M ties
            Revenue      | 7107992   | [$€-407]#,##0                     | €7,107,992 differs
            Revenue      | 7107992   | _($* #,##0.00_);_($* (#,##0.00)   | $7,107,992.00 ties
            Opex         | -2879004  | #,##0_);[Red](#,##0)              | (2,879,004) ties
            Gross margin | 0.9097866 | 0.0%                              | 91.0% ties
            Gross margin | 90.97866  | 0.0"%"                            | 91.0% ties
            Gross margin | 0.91      | General                           | 0.91 ties
            Gross margin | 0.91      | 0.00%                             | 91.00% differs
            """)
    void aFigureIsHeldToWhatItsFormatShows(String label, double value, String format, String outcome)
            throws IOException {
        format(sheet("Key", row(null, "Q2 2026"), row(label, value)), "B2", format);

        assertThat(Books.outcomes(Books.tieOut(saved()))).containsExactly("Key!B2 " + outcome);
    }

    @Test
    void readsStackedHeadingsDatesFormulasAndTablesSideBySide() throws IOException {
        XSSFSheet sheet = sheet(
                "UK",
                row("$000"),
                row(null, 46174, null, null, null, null, "2026"),
                row(null, "Actual", "Budget", "F/(U)", null, null, "Q1", "Q2"),
                row("Revenue", 834, 801, "=B4-C4", null, "Opex", 982, 2879));
        format(sheet, "B2", "mmm-yy");
        sheet.addMergedRegion(CellRangeAddress.valueOf("B2:D2"));
        sheet.getRow(0).createCell(5).setCellValue("$000");
        sheet("Workings", row(null, "Q2 2026"), row("Revenue", 1));
        workbook.setSheetHidden(1, true);

        TieOut tieOut = Books.tieOut(saved());

        assertThat(Books.outcomes(tieOut))
                .containsExactly(
                        "UK!B4 834 ties", "UK!C4 801 ties", "UK!D4 33 ties", "UK!G4 982 ties", "UK!H4 2879 differs");
        assertThat(tieOut.notes()).containsExactly("board.xlsx: The hidden sheet 'Workings' was not read.");
    }

    @Test
    void aTotalThatEqualsItsControlTiesAndStillFailsToFoot() throws IOException {
        sheet(
                "Revenue",
                row("$000", "Q2 2026"),
                row("Americas", 3730),
                row("UK", 2490),
                row("Germany", 970),
                row("Total", 7108));
        sheet("Pipeline", row("Stage", "Won", "Open"), row("Large", 10, 7), row("Small", 20, 8), row("Total", 31, 19));

        TieOut tieOut = Books.tieOut(saved());

        assertThat(Books.outcomes(tieOut))
                .contains("Revenue!B3 2490 differs", "Revenue!B5 7108 ties", "Pipeline!C4 19 unplaced");
        assertThat(tieOut.findings())
                .map(Finding::message)
                .containsExactly(
                        "The total 7108 at board.xlsx, Revenue!B5 is not the sum of its 3 parts, which is 7,190.",
                        "The total 19 at board.xlsx, Pipeline!C4 is not the sum of its 2 parts, which is 15.");
    }

    @Test
    void theCopyHasAColourAndACommentOnEachFigureAndKeepsAllElse() throws IOException {
        XSSFSheet sheet = sheet("P&L", row(null, "Q2 2026"), row("Revenue", "=7107990+2"), row("Opex", 2897004));
        format(sheet, "B2", "#,##0");
        sheet.createDrawingPatriarch()
                .createCellComment(new XSSFClientAnchor(0, 0, 0, 0, 1, 2, 3, 4))
                .setString("Mine");
        Path file = saved();
        byte[] original = Files.readAllBytes(file);

        byte[] copy = Books.tieOut(file).markedUp(file).orElseThrow();

        assertThat(file).hasBinaryContent(original);
        try (XSSFWorkbook marked = new XSSFWorkbook(new ByteArrayInputStream(copy))) {
            XSSFCell right = marked.getSheetAt(0).getRow(1).getCell(1);
            XSSFCell wrong = marked.getSheetAt(0).getRow(2).getCell(1);
            assertThat(right.getCellFormula()).isEqualTo("7107990+2");
            assertThat(right.getCellStyle().getDataFormatString()).isEqualTo("#,##0");
            assertThat(right.getCellStyle().getFillForegroundXSSFColor().getARGBHex())
                    .endsWith("C6EFCE");
            assertThat(wrong.getCellStyle().getFillForegroundXSSFColor().getARGBHex())
                    .endsWith("FFB3B3");
            assertThat(wrong.getCellComment().getString().getString())
                    .startsWith("Mine")
                    .contains("2897004 should be 2879004", "Two digits are swapped.");
            assertThat(marked.getSheetAt(0).getRow(1).getCell(0).getCellComment())
                    .isNull();
        }
    }
}
