package dev.tieout.documents.internal.format;

import dev.tieout.documents.internal.content.Cell;
import dev.tieout.documents.internal.content.Text;
import java.math.BigDecimal;
import java.math.MathContext;
import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.poi.ss.format.CellFormat;
import org.apache.poi.ss.usermodel.DateUtil;
import org.jspecify.annotations.Nullable;

/** A stored number as its format shows it, so that a figure is held to what a reader sees. */
final class ShownNumber {
    private static final MathContext SPREADSHEET_DIGITS = new MathContext(15);
    private static final Pattern LITERAL = Pattern.compile("\"[^\"]*\"|\\\\.|\\[[^]]*]");
    private static final Pattern CURRENCY_TAG = Pattern.compile("\\[\\$([^]-]*)(?:-[^]]*)?]");
    private static final Pattern SCALING_COMMAS = Pattern.compile("[0#](,+)(?![,0#])");

    private ShownNumber() {}

    static Cell cell(int id, String at, int column, double value, @Nullable String format, boolean from1904) {
        String code = format == null ? "General" : format;
        String bare = LITERAL.matcher(code).replaceAll("");
        if (DateUtil.isADateFormat(-1, code) && DateUtil.isValidExcelDate(value)) {
            return Cell.of(new Text(id, at, date(value, bare, from1904)), column, 1, 0);
        }
        BigDecimal stored = BigDecimal.valueOf(value).round(SPREADSHEET_DIGITS).stripTrailingZeros();
        String shown = bare.matches("(?s).*[0#?].*") ? formatted(value, code) : "";
        Matcher commas = SCALING_COMMAS.matcher(bare);
        boolean readable = !shown.matches("(?s).*\\d[Ee][-+]?\\d.*|.*\\d/\\d.*") && shown.matches("(?s).*\\d.*");
        if (!readable && !(shown.matches(".*[-–—].*") && value == 0)) {
            return new Cell(new Text(id, at, stored.toPlainString()), column, 1, 0, true, 0);
        }
        return new Cell(
                new Text(id, at, shown),
                column,
                1,
                0,
                true,
                commas.find() ? 3 * commas.group(1).length() : 0);
    }

    private static String formatted(double value, String format) {
        String code =
                CURRENCY_TAG.matcher(format).replaceAll(tag -> Matcher.quoteReplacement('"' + tag.group(1) + '"'));
        try {
            return CellFormat.getInstance(Locale.US, code.replaceAll("\"\"|[_*].", ""))
                    .apply(value)
                    .text
                    .strip()
                    .replaceFirst("^(\\D*)\\.(?=\\d)", "$10.");
        } catch (IllegalArgumentException | IllegalStateException unsupported) {
            return "";
        }
    }

    /** In a form that cannot be read two ways. A date shown without its day is that month. */
    private static String date(double serial, String format, boolean from1904) {
        LocalDate day = DateUtil.getLocalDateTime(serial, from1904).toLocalDate();
        String lower = format.toLowerCase(Locale.ROOT);
        String pattern = lower.contains("d") ? "d MMM uuuu" : lower.contains("m") ? "MMM uuuu" : "uuuu";
        return DateTimeFormatter.ofPattern(pattern, Locale.US).format(day);
    }
}
