package dev.tieout.runner.cli;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tieout.Answer;
import dev.tieout.Binding;
import dev.tieout.Gate;
import dev.tieout.RowProof;
import dev.tieout.documents.sheet.SheetWriter;
import dev.tieout.registry.BadInputException;
import dev.tieout.registry.Metric;
import dev.tieout.text.Figures;
import dev.tieout.text.Prose;
import dev.tieout.transcripts.format.AtomicFile;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.channels.Channels;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Writes the rows behind a figure to a file, as they are read. */
final class RowsOption {
    private static final int MOST_WORKBOOK_ROWS = 1_048_576;

    @Option(
            names = "--rows",
            paramLabel = "FILE",
            description = "Also write the rows behind the figure to an .xlsx or .csv file, and add them up.")
    @Nullable
    Path file;

    private long written;

    private boolean endsIn(String suffix) {
        return String.valueOf(file).toLowerCase(Locale.ROOT).endsWith(suffix);
    }

    /** Checked before the work, so that none is done in vain. */
    void requireKnownFormat() {
        if (file != null && !endsIn(".csv") && !endsIn(".xlsx")) {
            throw new BadInputException("--rows " + file + " must end in .csv or .xlsx.");
        }
    }

    /** Empty without the flag, or without a figure. A file that is there is only replaced by a whole one. */
    Optional<RowProof> write(Gate gate, Answer answer) {
        Binding binding = answer.reading().binding();
        if (file == null || binding == null || !answer.label().passed()) {
            return Optional.empty();
        }
        List<RowProof> proof = new ArrayList<>();
        try {
            Path target = AtomicFile.target(file);
            AtomicFile.replace(
                    target, AtomicFile.beside(target, ProcessHandle.current().pid() + ".tmp"), channel -> {
                        OutputStream out = new BufferedOutputStream(Channels.newOutputStream(channel));
                        try (SheetWriter sheet =
                                endsIn(".csv") ? SheetWriter.csv(out) : SheetWriter.workbook(out, "Rows", List.of())) {
                            proof.add(gate.rows(binding, headings -> add(sheet, headings), row -> add(sheet, row)));
                        } catch (UncheckedIOException e) {
                            throw e.getCause();
                        }
                        out.flush();
                    });
        } catch (IOException e) {
            throw new BadInputException(file + " cannot be written: " + AtomicFile.reason(e) + ".", e);
        }
        return Optional.of(proof.get(0));
    }

    private void add(SheetWriter sheet, List<? extends @Nullable Object> cells) {
        if (++written > MOST_WORKBOOK_ROWS && endsIn(".xlsx")) {
            throw new BadInputException("A workbook holds 1,048,575 rows, and this figure has more. Write a .csv file,"
                    + " or ask for a shorter period.");
        }
        List<@Nullable Object> typed = new ArrayList<>(cells);
        typed.replaceAll(RowsOption::dayOrAsItIs);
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

    void addTo(ObjectNode answer, RowProof proof) {
        answer.putObject("proof")
                .put("file", String.valueOf(file))
                .put("rows", proof.rows())
                .put("figure", proof.figure())
                .put("sum", proof.sum())
                .put("adds_up", proof.sum() == null ? null : proof.addsUp());
    }

    String inWords(RowProof proof) {
        Metric metric = Objects.requireNonNull(proof.verdict().control()).metric();
        boolean ofFormula = metric != null && metric.formula() != null;
        String wrote = "Wrote " + Prose.count(proof.rows(), ofFormula ? "input" : "row") + " to " + file + ". ";
        if (proof.sum() == null) {
            return wrote + "The figure is " + Objects.requireNonNull(metric).formula() + ".";
        }
        return wrote + "Their contributions add up to " + Figures.format(proof.sum(), metric)
                + (proof.addsUp()
                        ? ", which is the figure."
                        : ", but the figure is " + Figures.format(proof.figure(), metric) + ".");
    }
}
