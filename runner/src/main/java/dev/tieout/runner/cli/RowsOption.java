package dev.tieout.runner.cli;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tieout.Answer;
import dev.tieout.Binding;
import dev.tieout.Gate;
import dev.tieout.RowProof;
import dev.tieout.registry.BadInputException;
import dev.tieout.runner.answer.RowsFile;
import dev.tieout.transcripts.format.AtomicFile;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Writes the rows behind a figure to a file, as they are read. */
final class RowsOption {

    @Option(
            names = "--rows",
            paramLabel = "FILE",
            description = "Also write the rows behind the figure to an .xlsx or .csv file, and add them up.")
    @Nullable
    Path file;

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
                        try {
                            proof.add(new RowsFile(endsIn(".csv")).write(gate, binding, channel));
                        } catch (UncheckedIOException e) {
                            throw e.getCause();
                        }
                    });
        } catch (IOException e) {
            throw new BadInputException(file + " cannot be written: " + AtomicFile.reason(e) + ".", e);
        }
        return Optional.of(proof.get(0));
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
        return "Wrote " + RowsFile.count(proof) + " to " + file + ". " + RowsFile.proof(proof);
    }
}
