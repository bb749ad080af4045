package dev.tieout.review.page;

import dev.tieout.Analysis;
import dev.tieout.registry.BadInputException;
import dev.tieout.review.chart.AnalysisChart;
import dev.tieout.review.chart.AnswerChart;
import dev.tieout.review.chart.Drawing;
import dev.tieout.review.chart.Svg;
import dev.tieout.transcripts.format.Recorded;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Draws the charts of one page. Each is an image inside the page, so its text can never act as markup. */
public final class ChartView {
    /** More would make a long run's page slow to write and to open. */
    private static final int MOST = 100;

    private int drawn;

    /** Empty for an edited question too, since its label no longer vouches for its figures. */
    public static Optional<Drawing> drawing(Recorded recorded) {
        if (recorded.edited()) {
            return Optional.empty();
        }
        Analysis analysis = recorded.analysis();
        return analysis == null ? AnswerChart.of(recorded.answer()) : AnalysisChart.of(analysis);
    }

    @Nullable
    Html of(Recorded recorded) {
        return drawing(recorded).map(drawing -> of(drawing, Drawing.WIDE)).orElse(null);
    }

    /** Drawn for this width, and again for phones, where a wide chart that is shrunk cannot be read. */
    public Html of(Drawing drawing, int width) {
        if (drawn++ >= MOST) {
            return Html.of("p.note", "No chart: a page draws only its first " + MOST + ".");
        }
        try {
            Html picture = Html.of("picture.chart");
            if (width > Drawing.NARROW) {
                picture.add(Html.of("source")
                        .with("media", "screen and (max-width: 560px)")
                        .with("srcset", address(drawing, Drawing.NARROW)));
            }
            return picture.add(Html.of("img").with("alt", drawing.description()).with("src", address(drawing, width)));
        } catch (BadInputException noFont) {
            return Html.of("p.note", String.valueOf(noFont.getMessage()));
        }
    }

    private static String address(Drawing drawing, int width) {
        return "data:image/svg+xml;base64,"
                + Base64.getEncoder().encodeToString(Svg.of(drawing, width).getBytes(StandardCharsets.UTF_8));
    }
}
