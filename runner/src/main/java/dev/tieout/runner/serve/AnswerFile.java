package dev.tieout.runner.serve;

import dev.tieout.Analysis;
import dev.tieout.Answer;
import dev.tieout.Layout;
import dev.tieout.Rows;
import dev.tieout.documents.sheet.SheetWriter;
import dev.tieout.registry.BadInputException;
import dev.tieout.review.chart.Drawing;
import dev.tieout.review.chart.Svg;
import dev.tieout.review.page.Asked;
import dev.tieout.review.page.ChartView;
import dev.tieout.review.page.QuestionView;
import dev.tieout.text.Figures;
import dev.tieout.text.Prose;
import dev.tieout.transcripts.format.Recorded;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A recorded answer as a file to pass on: its figures under its label, definition and signer, or its chart. */
record AnswerFile(Place place, Recorded recorded) {
    private static final List<Integer> WIDTHS = List.of(30, 22, 18, 18, 18, 18, 18, 18);

    byte[] as(String format) {
        if (recorded.edited()) {
            throw new Refusal(409, "This answer was changed after it was recorded, so its label vouches for nothing.");
        }
        return switch (format) {
            case "csv", "xlsx" -> sheet(format);
            case "png" -> chart().png();
            case "svg" -> Svg.of(chart(), Drawing.WIDE).getBytes(StandardCharsets.UTF_8);
            default -> throw new BadInputException("An answer downloads \"as\" xlsx, csv, png or svg.");
        };
    }

    private Drawing chart() {
        return ChartView.drawing(recorded).orElseThrow(() -> new BadInputException("This answer has no chart."));
    }

    private byte[] sheet(String format) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (SheetWriter sheet =
                format.equals("csv") ? SheetWriter.csv(bytes) : SheetWriter.workbook(bytes, "Answer", WIDTHS)) {
            for (Map.Entry<String, Object> fact : facts().entrySet()) {
                sheet.row(List.of(fact.getKey(), fact.getValue()), fact.getKey().equals("Label"));
            }
            for (Rows table : tables()) {
                sheet.row(List.of(), false);
                write(table, sheet);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }

    /** A table with a layout gets the page's headings and totals, and a unit for each line. Figures stay numbers. */
    private static void write(Rows table, SheetWriter sheet) throws IOException {
        Layout layout = table.layout();
        if (layout == null) {
            sheet.row(table.columns(), true);
            for (List<@Nullable Object> row : table.values()) {
                sheet.row(row, false);
            }
            return;
        }
        sheet.row(
                Stream.concat(layout.columns().stream().map(Layout.Column::heading), Stream.of("Unit"))
                        .toList(),
                true);
        for (int row = 0; row < table.values().size(); row++) {
            List<@Nullable Object> cells = new ArrayList<>();
            for (Object cell : table.values().get(row)) {
                int column = cells.size();
                cells.add(
                        switch (layout.columns().get(column).role()) {
                            case LINE -> Prose.heading(String.valueOf(cell));
                            case PERIOD, GROUP -> Figures.label(cell);
                            default ->
                                cell instanceof BigDecimal figure
                                        ? Figures.roundedIn(figure, layout.unit(row, column))
                                        : cell;
                        });
            }
            cells.add(layout.lines().get(row).unit().name());
            sheet.row(cells, layout.lines().get(row).total());
        }
    }

    private Map<String, Object> facts() {
        Answer answer = recorded.answer();
        Asked asked = new Asked("", "", recorded);
        Map<String, Object> facts = new LinkedHashMap<>();
        facts.put("Question", asked.title());
        facts.put("Label", answer.label() + (answer.provisional() ? ", provisional" : ""));
        facts.put("Answer", answer.sentence());
        facts.putAll(new QuestionView(asked).facts().byHeading());
        facts.put("Asked on", LocalDate.ofInstant(answer.askedAt(), ZoneOffset.UTC));
        Optional.ofNullable(recorded.askedBy()).ifPresent(user -> facts.put("Asked by", user.inWords()));
        facts.put("Recorded as", place.link(answer).substring(1));
        int all = recorded.rows().rowCount();
        if (answer.rows().cut() || answer.rows().values().size() < all) {
            facts.put("Incomplete", "Only the first " + answer.rows().values().size() + " rows were kept.");
        }
        return facts;
    }

    private List<Rows> tables() {
        Analysis analysis = recorded.analysis();
        List<Rows> tables = analysis == null ? List.of(recorded.answer().rows()) : AnalysisTables.asRows(analysis);
        return tables.stream().filter(table -> !table.values().isEmpty()).toList();
    }
}
