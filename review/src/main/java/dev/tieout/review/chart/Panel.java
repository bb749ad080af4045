package dev.tieout.review.chart;

import org.jfree.chart.plot.Plot;

/** One plot of a drawing. */
interface Panel {
    /** Empty where the drawing's own title says it all. */
    String title();

    int height();

    Plot plot(Style style, int width);

    default boolean hasLegend() {
        return false;
    }
}
