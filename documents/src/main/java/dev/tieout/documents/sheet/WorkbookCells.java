package dev.tieout.documents.sheet;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.dhatim.fastexcel.reader.Cell;
import org.jspecify.annotations.Nullable;

/** Turns a worksheet's cells into the text that a clean CSV file would have. */
final class WorkbookCells {
    /** A spreadsheet keeps 15 digits. Any more in its file are left over from binary arithmetic. */
    private static final MathContext KEPT_DIGITS = new MathContext(15);

    private static final int LONGEST_PLAIN = 40;
    private static final Pattern ESCAPE = Pattern.compile("_x(\\p{XDigit}{4})_");

    private final boolean from1904;
    private final Map<Integer, NumberStyle> styles = new HashMap<>();

    WorkbookCells(boolean from1904) {
        this.from1904 = from1904;
    }

    Row row(long line, org.dhatim.fastexcel.reader.Row stored) {
        String[] cells = new String[stored.getCellCount()];
        BitSet numbers = new BitSet();
        Map<Integer, String> formats = new HashMap<>();
        int extent = 0;
        for (int column = 0; column < cells.length; column++) {
            Cell cell = stored.getCell(column);
            if (cell != null && cell.getValue() instanceof BigDecimal number) {
                String styled = styled(number, cell);
                numbers.set(column, styled == null);
                formats.put(column, Objects.requireNonNullElse(cell.getDataFormatString(), ""));
                cells[column] = styled == null ? plain(number) : styled;
            } else {
                cells[column] = cell == null ? "" : text(cell);
            }
            extent = cells[column].isEmpty() ? extent : column + 1;
        }
        Cell first = extent == 0 ? null : stored.getCell(0);
        int indent = first == null ? 0 : Cells.indent(first.getText());
        return new Row(line, Arrays.copyOf(cells, extent), numbers, formats, indent);
    }

    private static String text(Cell cell) {
        String text = cell.getText();
        return Cells.tidy(text.contains("_x") ? ESCAPE.matcher(text).replaceAll(WorkbookCells::unescape) : text);
    }

    private static String unescape(MatchResult escape) {
        return Matcher.quoteReplacement(Character.toString(Integer.parseInt(escape.group(1), 16)));
    }

    private static String plain(BigDecimal number) {
        BigDecimal kept = (number.scale() > 0 ? number.round(KEPT_DIGITS) : number).stripTrailingZeros();
        return Math.abs(kept.scale()) > LONGEST_PLAIN ? kept.toString() : kept.toPlainString();
    }

    private @Nullable String styled(BigDecimal number, Cell cell) {
        Integer id = cell.getDataFormatId();
        if (id == null) {
            return null;
        }
        String format = Objects.requireNonNullElse(cell.getDataFormatString(), "");
        NumberStyle style = styles.computeIfAbsent(id, key -> NumberStyle.of(key, format));
        if (style == NumberStyle.NUMBER) {
            return null;
        }
        if (style == NumberStyle.CODE) {
            String digits = plain(number);
            return digits.matches("\\d+") ? "0".repeat(Math.max(0, format.length() - digits.length())) + digits : null;
        }
        double days = number.doubleValue();
        if (days >= 0 && days < 1 && style == NumberStyle.TIME) {
            return WrittenDate.clock(days);
        }
        WrittenDate date = WrittenDate.ofSerial(days, from1904);
        return date == null ? null : date.iso(DateOrder.YEAR_FIRST, 0, style != NumberStyle.DATE || date.hasTime());
    }
}
