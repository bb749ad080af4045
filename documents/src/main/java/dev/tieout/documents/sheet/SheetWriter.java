package dev.tieout.documents.sheet;

import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.time.LocalDate;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVPrinter;
import org.dhatim.fastexcel.Worksheet;
import org.jspecify.annotations.Nullable;

/** Streams rows to a CSV file or a workbook. Numbers and dates stay so, and text never becomes a formula. */
public interface SheetWriter extends Closeable {

    /** A cell is null, a {@link BigDecimal}, a {@link LocalDate} or anything else, which is written as text. */
    void row(List<? extends @Nullable Object> cells, boolean bold) throws IOException;

    static SheetWriter csv(OutputStream out) throws IOException {
        return new Csv(out);
    }

    /** One sheet, with the widths of its first columns in characters. */
    static SheetWriter workbook(OutputStream out, String sheet, List<Integer> widths) throws IOException {
        return new Excel(out, sheet, widths);
    }

    final class Csv implements SheetWriter {
        private static final Pattern STARTS_A_FORMULA = Pattern.compile("(?s)\\s*[-=+@].*|[\\t\\r].*");

        private final CSVPrinter printer;

        private Csv(OutputStream out) throws IOException {
            OutputStreamWriter text = new OutputStreamWriter(out, StandardCharsets.UTF_8);
            // Without the byte order mark, Excel reads UTF-8 as another encoding.
            text.write(0xFEFF);
            printer = new CSVPrinter(text, CSVFormat.RFC4180);
        }

        @Override
        public void row(List<? extends @Nullable Object> cells, boolean bold) throws IOException {
            printer.printRecord(cells.stream().map(Csv::text));
        }

        private static String text(@Nullable Object cell) {
            if (cell instanceof BigDecimal number) {
                return number.toPlainString();
            }
            String text = cell == null ? "" : cell.toString();
            return STARTS_A_FORMULA.matcher(text).matches() ? "'" + text : text;
        }

        @Override
        public void close() throws IOException {
            printer.flush();
        }
    }

    final class Excel implements SheetWriter {
        private static final int ROWS_IN_MEMORY = 1_000;

        private final StyledWorkbook file;
        private final Worksheet sheet;
        private int row;

        private Excel(OutputStream out, String name, List<Integer> widths) throws IOException {
            file = new StyledWorkbook(out);
            sheet = file.workbook().newWorksheet(name);
            for (int column = 0; column < widths.size(); column++) {
                sheet.width(column, widths.get(column));
            }
        }

        @Override
        public void row(List<? extends @Nullable Object> cells, boolean bold) throws IOException {
            for (int column = 0; column < cells.size(); column++) {
                Object cell = cells.get(column);
                String format = null;
                if (cell instanceof BigDecimal number) {
                    sheet.value(row, column, number);
                    format = number.scale() > 0 ? "#,##0." + "0".repeat(Math.min(number.scale(), 6)) : null;
                } else if (cell instanceof LocalDate day) {
                    sheet.value(row, column, day);
                    format = "yyyy-mm-dd";
                } else if (cell != null) {
                    // A shared string would be held in memory until the end.
                    sheet.inlineString(row, column, cell.toString());
                }
                if (bold) {
                    sheet.style(row, column).bold().format(format).set();
                } else if (format != null) {
                    sheet.style(row, column).format(format).set();
                }
            }
            if (++row % ROWS_IN_MEMORY == 0) {
                sheet.flush();
            }
        }

        @Override
        public void close() throws IOException {
            file.close();
        }
    }
}
