package dev.tieout.runner.answer;

import dev.tieout.Binding;
import dev.tieout.Gate;
import dev.tieout.RowProof;
import dev.tieout.documents.sheet.SheetWriter;
import dev.tieout.registry.BadInputException;
import dev.tieout.registry.Metric;
import dev.tieout.text.Figures;
import dev.tieout.text.Prose;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.time.LocalDate;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The rows behind one figure as a CSV file or a workbook, written as they are read. */
public final class RowsFile {
    public static final int MOST_WORKBOOK_ROWS = 1_048_576;

    private final boolean asCsv;
    private long written;

    public RowsFile(boolean asCsv) {
        this.asCsv = asCsv;
    }

    /** Throws an {@link UncheckedIOException} if the file cannot be written. */
    public RowProof write(Gate gate, Binding binding, FileChannel file) {
        OutputStream out = new BufferedOutputStream(Channels.newOutputStream(file));
        try {
            RowProof proof;
            try (SheetWriter sheet = asCsv ? SheetWriter.csv(out) : SheetWriter.workbook(out, "Rows", List.of())) {
                proof = gate.rows(binding, headings -> add(sheet, headings), row -> add(sheet, row));
            }
            out.flush();
            return proof;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void add(SheetWriter sheet, List<? extends @Nullable Object> cells) {
        if (++written > MOST_WORKBOOK_ROWS && !asCsv) {
            throw new BadInputException("A workbook holds 1,048,575 rows, and this figure has more. Write a .csv file,"
                    + " or ask for a shorter period.");
        }
        List<@Nullable Object> typed = new ArrayList<>(cells);
        typed.replaceAll(RowsFile::dayOrAsItIs);
        try {
            sheet.row(typed, written == 1);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static @Nullable Object dayOrAsItIs(@Nullable Object cell) {
        try {
            return cell instanceof String text
                            && text.length() == 10
                            && text.charAt(4) == '-'
                            && text.compareTo("19") > 0
                    ? LocalDate.parse(text)
                    : cell;
        } catch (DateTimeParseException noDay) {
            return cell;
        }
    }

    /** Such as "12 rows", or "2 inputs" for a formula. */
    public static String count(RowProof proof) {
        Metric metric = metric(proof);
        return Prose.count(proof.rows(), metric != null && metric.formula() != null ? "input" : "row");
    }

    /** Whether they add up, in a sentence. */
    public static String proof(RowProof proof) {
        Metric metric = metric(proof);
        if (proof.sum() == null) {
            return "The figure is " + Objects.requireNonNull(metric).formula() + ".";
        }
        return "Their contributions add up to " + Figures.format(proof.sum(), metric)
                + (proof.addsUp()
                        ? ", which is the figure."
                        : ", but the figure is " + Figures.format(proof.figure(), metric) + ".");
    }

    private static @Nullable Metric metric(RowProof proof) {
        return Objects.requireNonNull(proof.verdict().control()).metric();
    }
}
