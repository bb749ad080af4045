package dev.tieout.review;

import dev.tieout.Analysis;
import dev.tieout.Answer;
import dev.tieout.registry.BadInputException;
import dev.tieout.review.chart.AnalysisChart;
import dev.tieout.review.chart.AnswerChart;
import dev.tieout.review.chart.Drawing;
import dev.tieout.review.chart.Svg;
import dev.tieout.transcripts.format.AtomicFile;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Optional;

/** A chart of figures that passed the gate, with their label on it. Drawing one takes a font on the machine. */
public final class Chart {
    private final Drawing drawing;

    private Chart(Drawing drawing) {
        this.drawing = drawing;
    }

    /** Bars for a breakdown and lines over time. Empty for one figure, for part of a result and for any that did not pass. */
    public static Optional<Chart> of(Answer answer) {
        return AnswerChart.of(answer).map(Chart::new);
    }

    /** A waterfall for an explanation, bars for growth, and else lines in their usual band. Empty where it has no figures. */
    public static Optional<Chart> of(Analysis analysis) {
        return AnalysisChart.of(analysis).map(Chart::new);
    }

    /** What the chart shows, for a reader who cannot see it. */
    public String description() {
        return drawing.description();
    }

    /** One {@code svg} element, with no script, style, id or link, so that any number can share a page. */
    public String svg() {
        return Svg.of(drawing, Drawing.WIDE);
    }

    /**
     * Writes SVG or PNG, as the file's name says.
     *
     * @throws BadInputException if the name is neither or the file cannot be written; it is then as it was
     */
    public void write(Path file) {
        requireWritable(file);
        byte[] bytes = isSvg(file) ? svg().getBytes(StandardCharsets.UTF_8) : drawing.png();
        AtomicFile.write("chart", file, out -> out.write(bytes));
    }

    /** Refuses now what {@link #write} would refuse later, so that no model is asked in vain. */
    public static void requireWritable(Path file) {
        if (!isSvg(file) && !file.toString().toLowerCase(Locale.ROOT).endsWith(".png")) {
            throw new BadInputException(
                    "A chart is SVG or PNG, and " + file + " is neither. Name a file such as chart.svg.");
        }
        try {
            AtomicFile.target(file);
        } catch (IOException e) {
            throw AtomicFile.unwritten("chart", file, e);
        }
    }

    private static boolean isSvg(Path file) {
        return file.toString().toLowerCase(Locale.ROOT).endsWith(".svg");
    }
}
