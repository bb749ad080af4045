package dev.tieout.documents.sheet;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.List;
import org.apache.poi.xssf.usermodel.XSSFWorkbook;
import org.junit.jupiter.api.Test;

class SheetWriterTest {
    @Test
    void aWorkbookNamesItsDefaultStyle() throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (SheetWriter sheet = SheetWriter.workbook(bytes, "Rows", List.of())) {
            sheet.row(List.of("Amount"), true);
        }

        try (XSSFWorkbook read = new XSSFWorkbook(new ByteArrayInputStream(bytes.toByteArray()))) {
            assertThat(read.getStylesSource().getCTStylesheet().toString()).contains("name=\"Normal\"");
            assertThat(read.getSheet("Rows").getRow(0).getCell(0).getStringCellValue())
                    .isEqualTo("Amount");
        }
    }
}
