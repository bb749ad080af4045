package dev.tieout.review.chart;

import java.awt.Color;
import java.util.List;
import org.jfree.chart.plot.Plot;

/** One plot of a drawing. */
interface Panel {
    /** Empty where the drawing's own title says it all. */
    String title();

    int height(Style style, int width);

    Plot plot(Style style, int width);

    /** What each colour stands for; empty where one colour needs no name. */
    default List<Key> legend() {
        return List.of();
    }

    record Key(String name, Color color) {}
}
