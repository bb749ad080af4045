package dev.tieout.runner.pack;

import dev.tieout.Control;
import dev.tieout.Verdict;
import dev.tieout.registry.BadInputException;
import dev.tieout.registry.Metric;
import dev.tieout.registry.Period;
import dev.tieout.text.Figures;
import dev.tieout.transcripts.format.AtomicFile;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVPrinter;
import org.dhatim.fastexcel.Workbook;
import org.dhatim.fastexcel.Worksheet;
import org.jspecify.annotations.Nullable;

/** Writes a pack as CSV or as a workbook. A figure is a number in both, and text never becomes a formula. */
public final class PackFile {
    static final List<String> HEADINGS = List.of(
            "metric",
            "period",
            "value",
            "unit",
            "label",
            "first_day",
            "last_day",
            "owner",
            "control",
            "signed_by",
            "signed_on",
            "digest",
            "definition",
            "note");
    private static final List<Integer> WIDTHS = List.of(26, 12, 18, 10, 14, 12, 12, 16, 10, 20, 12, 24, 70, 60);
    private static final int VALUE = 2;
    private static final Pattern STARTS_A_FORMULA = Pattern.compile("(?s)\\s*[-=+@].*|[\\t\\r].*");

    private PackFile() {}

    public static void write(List<PackLine> lines, Path file) {
        String name = file.toString().toLowerCase(Locale.ROOT);
        if (!name.endsWith(".csv") && !name.endsWith(".xlsx")) {
            throw new BadInputException("--out " + file + " must end in .csv or .xlsx.");
        }
        try {
            ByteBuffer bytes = ByteBuffer.wrap(name.endsWith(".csv") ? csv(lines) : workbook(lines));
            AtomicFile.replace(AtomicFile.target(file), bytes);
        } catch (IOException e) {
            throw new BadInputException(file + " cannot be written: " + AtomicFile.reason(e) + ".", e);
        }
    }

    /** Every cell but the value, which stays empty here. */
    static List<String> texts(PackLine line) {
        Metric metric = line.definition();
        Control control = line.control();
        Optional<Period> period = Optional.ofNullable(line.verdict()).map(Verdict::period);
        Optional<Metric.Signature> signed = Optional.ofNullable(metric).map(Metric::signed);
        return List.of(
                line.metric(),
                line.period(),
                "",
                metric == null ? "" : Objects.requireNonNullElse(metric.unit(), ""),
                line.label(),
                period.map(dates -> dates.start().toString()).orElse(""),
                period.map(dates -> dates.lastDay().toString()).orElse(""),
                metric == null ? "" : metric.owner(),
                control == null ? "" : control.state().name().toLowerCase(Locale.ROOT),
                control == null ? "" : control.signedBy(),
                signed.map(signature -> signature.on().toString()).orElse(""),
                control == null ? "" : control.digest(),
                metric == null ? "" : metric.definition().strip(),
                line.note());
    }

    private static @Nullable BigDecimal shown(PackLine line) {
        BigDecimal figure = line.figure();
        return figure == null ? null : Figures.rounded(figure, line.definition());
    }

    private static byte[] csv(List<PackLine> lines) throws IOException {
        // Without the byte order mark, Excel reads UTF-8 as another encoding.
        StringBuilder text = new StringBuilder().appendCodePoint(0xFEFF);
        try (CSVPrinter printer = new CSVPrinter(text, CSVFormat.RFC4180)) {
            printer.printRecord(HEADINGS);
            for (PackLine line : lines) {
                List<String> cells = new ArrayList<>(texts(line));
                cells.replaceAll(cell -> STARTS_A_FORMULA.matcher(cell).matches() ? "'" + cell : cell);
                BigDecimal figure = shown(line);
                cells.set(VALUE, figure == null ? "" : figure.toPlainString());
                printer.printRecord(cells);
            }
        }
        return text.toString().getBytes(StandardCharsets.UTF_8);
    }

    private static byte[] workbook(List<PackLine> lines) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (Workbook workbook = new Workbook(bytes, "Tieout", null)) {
            Worksheet sheet = workbook.newWorksheet("Pack");
            for (int column = 0; column < HEADINGS.size(); column++) {
                sheet.value(0, column, HEADINGS.get(column));
                sheet.style(0, column).bold().set();
                sheet.width(column, WIDTHS.get(column));
            }
            sheet.freezePane(0, 1);
            for (int row = 1; row <= lines.size(); row++) {
                PackLine line = lines.get(row - 1);
                List<String> cells = texts(line);
                for (int column = 0; column < cells.size(); column++) {
                    sheet.value(row, column, cells.get(column).isEmpty() ? null : cells.get(column));
                }
                BigDecimal figure = shown(line);
                if (figure != null) {
                    sheet.value(row, VALUE, figure);
                    sheet.style(row, VALUE)
                            .format(numberFormat(figure, line.definition()))
                            .set();
                }
            }
        }
        return bytes.toByteArray();
    }

    private static String numberFormat(BigDecimal figure, @Nullable Metric metric) {
        String digits = "#,##0" + (figure.scale() > 0 ? "." + "0".repeat(figure.scale()) : "");
        if (metric != null && "percent".equals(metric.unit())) {
            return digits + "\"%\"";
        }
        return Optional.ofNullable(metric)
                        .flatMap(Metric::currency)
                        .map(currency -> "\"" + currency.getSymbol(Locale.US) + "\"")
                        .orElse("")
                + digits;
    }
}
