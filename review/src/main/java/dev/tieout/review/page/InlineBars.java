package dev.tieout.review.page;

import dev.tieout.text.Prose;
import java.util.Locale;

/** Bars for charts. They are SVG, which prints without background colours and needs no inline style. */
final class InlineBars {
    private static final double THINNEST = 0.8;

    private InlineBars() {}

    /** A line of a bar chart: a name, a bar for its share of the largest, and the count. */
    static Html line(Html name, String style, long count, long largest) {
        return Html.of(count == 0 ? "li.none" : "li")
                .add(name)
                .add(canvas(style).add(count == 0 ? null : rectangle(0, Math.max(THINNEST, 100.0 * count / largest))))
                .add(Html.of("b", Prose.number(count)));
    }

    /** A bar to the left or right of a centre line, for a share from -1 to 1. */
    static Html signed(double share) {
        double width = Math.max(THINNEST, 50 * Math.min(1, Math.abs(share)));
        return canvas("rejected")
                .add(rectangle(share < 0 ? 50 - width : 50, width))
                .add(Html.of("line")
                        .with("x1", "50%")
                        .with("x2", "50%")
                        .with("y1", "-40%")
                        .with("y2", "140%"));
    }

    private static Html canvas(String style) {
        return Html.of("svg.bar." + style).with("aria-hidden", "true");
    }

    private static Html rectangle(double from, double width) {
        return Html.of("rect")
                .with("x", percent(from))
                .with("width", percent(width))
                .with("height", "100%")
                .with("rx", "2");
    }

    private static String percent(double value) {
        return String.format(Locale.ROOT, "%.2f%%", value);
    }
}
