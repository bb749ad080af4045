package dev.tieout.runner.pack;

import dev.tieout.Control;
import dev.tieout.Verdict;
import dev.tieout.documents.TieOut;
import dev.tieout.documents.result.PackLine;
import dev.tieout.documents.sheet.SheetWriter;
import dev.tieout.documents.sheet.StyledWorkbook;
import dev.tieout.registry.BadInputException;
import dev.tieout.registry.Metric;
import dev.tieout.registry.Period;
import dev.tieout.text.Figures;
import dev.tieout.text.Prose;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.dhatim.fastexcel.Workbook;
import org.dhatim.fastexcel.Worksheet;
import org.jspecify.annotations.Nullable;

/** Writes a pack as CSV or as a workbook. A figure is a number in both, and text never becomes a formula. */
public final class PackFile {
    private static final List<Integer> WIDTHS = List.of(26, 12, 18, 10, 14, 12, 12, 16, 10, 20, 12, 24, 70, 60);
    private static final int VALUE = 2;
    private static final List<String> DATES = List.of("first_day", "last_day", "signed_on", "Signed on");
    private static final List<Integer> DEFINITION_WIDTHS = List.of(28, 80, 16, 10, 24, 12, 24);

    private PackFile() {}

    public static boolean isWorkbook(Path file) {
        String name = file.toString().toLowerCase(Locale.ROOT);
        if (!name.endsWith(".csv") && !name.endsWith(".xlsx")) {
            throw new BadInputException("--out " + file + " must end in .csv or .xlsx.");
        }
        return name.endsWith(".xlsx");
    }

    /** With no statements, it is written as CSV. */
    public static void write(List<PackLine> lines, @Nullable Statements statements, Path file) {
        try {
            WholeFile.write(file, statements == null ? csv(lines) : workbook(lines, statements));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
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
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (SheetWriter sheet = SheetWriter.csv(bytes)) {
            sheet.row(PackLine.HEADINGS, true);
            for (PackLine line : lines) {
                List<@Nullable Object> cells = new ArrayList<>(texts(line));
                cells.set(VALUE, shown(line));
                sheet.row(cells, false);
            }
        }
        return bytes.toByteArray();
    }

    private static byte[] workbook(List<PackLine> lines, Statements statements) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (StyledWorkbook file = new StyledWorkbook(bytes)) {
            Workbook workbook = file.workbook();
            Worksheet sheet = workbook.newWorksheet("Pack");
            table(
                    sheet,
                    PackLine.HEADINGS,
                    WIDTHS,
                    lines.stream().map(PackFile::texts).toList());
            for (int row = 1; row <= lines.size(); row++) {
                BigDecimal figure = shown(lines.get(row - 1));
                if (figure != null) {
                    sheet.value(row, VALUE, figure);
                    sheet.style(row, VALUE)
                            .format(numberFormat(figure, lines.get(row - 1).definition()))
                            .set();
                }
            }
            statements.addTo(workbook);
            table(
                    workbook.newWorksheet("Definitions"),
                    TieOut.DEFINITIONS,
                    DEFINITION_WIDTHS,
                    lines.stream().map(PackFile::definition).distinct().toList());
        }
        return bytes.toByteArray();
    }

    private static List<String> definition(PackLine line) {
        List<String> texts = texts(line);
        return Stream.concat(
                        Stream.of(Prose.heading(line.metric())),
                        Stream.of("definition", "owner", "control", "signed_by", "signed_on", "digest")
                                .map(name -> texts.get(PackLine.HEADINGS.indexOf(name))))
                .toList();
    }

    private static void table(Worksheet sheet, List<String> headings, List<Integer> widths, List<List<String>> rows) {
        sheet.freezePane(0, 1);
        for (int column = 0; column < headings.size(); column++) {
            sheet.value(0, column, headings.get(column));
            sheet.style(0, column).bold().set();
            sheet.width(column, widths.get(column));
            for (int row = 1; row <= rows.size(); row++) {
                String text = rows.get(row - 1).get(column);
                if (!text.isEmpty() && DATES.contains(headings.get(column))) {
                    sheet.value(row, column, LocalDate.parse(text));
                    sheet.style(row, column).format("yyyy-mm-dd").set();
                } else if (!text.isEmpty()) {
                    sheet.value(row, column, text);
                }
            }
        }
    }

    private static String numberFormat(BigDecimal figure, @Nullable Metric metric) {
        String digits = "#,##0" + (figure.scale() > 0 ? "." + "0".repeat(figure.scale()) : "");
        if (metric != null && "percent".equals(metric.unit())) {
            return digits + "\"%\"";
        }
        return metric == null ? digits : symbolOf(metric) + digits;
    }

    /** For a number format. Empty where the unit is no currency. */
    static String symbolOf(Metric metric) {
        return metric.currency()
                .map(currency -> "\"" + currency.getSymbol(Locale.US) + "\"")
                .orElse("");
    }
}
