package dev.tieout.runner.serve;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tieout.Binding;
import dev.tieout.RowProof;
import dev.tieout.review.page.Html;
import dev.tieout.review.page.RowsView;
import dev.tieout.runner.answer.LiveGate;
import dev.tieout.runner.answer.RowsFile;
import dev.tieout.text.Figures;
import dev.tieout.transcripts.format.BindingJson;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The routes that show the rows behind a figure, and hand them over as a file. */
record RowsRoutes(LiveGate gates) {
    private static final int MOST_SHOWN = 200;

    void show(WebRequest request) {
        Binding binding = BindingJson.read(request.body().path("binding"));
        Html heading = Html.of("tr");
        List<Html> lines = new ArrayList<>();
        RowProof proof = request.cancellable(work -> gates.with(gate ->
                gate.rows(binding, names -> names.forEach(name -> heading.add(Html.of("th", name))), row -> {
                    if (lines.size() < MOST_SHOWN) {
                        lines.add(line(row));
                    }
                })));
        String label = proof.verdict().label().name();
        boolean fitsWorkbook = proof.rows() < RowsFile.MOST_WORKBOOK_ROWS;
        request.reply(Html.of("div.behind")
                .add(Html.of("p")
                        .add(Html.of("span.badge." + label.toLowerCase(Locale.ROOT), label))
                        .text(" " + RowsFile.count(proof)
                                + (proof.rows() > MOST_SHOWN ? ", of which the first " + MOST_SHOWN + " are here" : "")
                                + ". " + RowsFile.proof(proof)))
                .add(RowsView.table(null, heading, lines))
                .add(FigureView.button("Download them all", "file", binding)
                        .with("data-as", fitsWorkbook ? "xlsx" : "csv")));
    }

    private static Html line(List<@Nullable Object> row) {
        Html line = Html.of("tr");
        for (int column = 0; column < row.size(); column++) {
            Object cell = row.get(column);
            line.add(
                    column == row.size() - 1
                            ? Html.of("td.figure", cell == null ? "" : Figures.inTable(cell, null))
                            : Html.of("td", cell == null ? "" : Figures.label(cell)));
        }
        return line;
    }

    /** Through a temporary file, so that a failure on the way gives an error and not half of the rows. */
    void download(WebRequest request) {
        JsonNode body = request.body();
        Binding binding = BindingJson.read(body.path("binding"));
        boolean asCsv = body.path("as").asText().equals("csv");
        try {
            FileChannel file = FileChannel.open(
                    Files.createTempFile("tieout-rows", ""),
                    StandardOpenOption.READ,
                    StandardOpenOption.WRITE,
                    StandardOpenOption.DELETE_ON_CLOSE);
            try {
                request.cancellable(work -> gates.with(gate -> new RowsFile(asCsv).write(gate, binding, file)));
                request.download("rows." + (asCsv ? "csv" : "xlsx"), Channels.newInputStream(file.position(0)));
            } catch (RuntimeException failure) {
                file.close();
                throw failure;
            }
        } catch (IOException | UncheckedIOException e) {
            throw Refusal.unstored("The rows could not be written: " + e.getMessage() + ".");
        }
    }
}
