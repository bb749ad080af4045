package dev.tieout.review.chart;

import java.util.function.BiFunction;
import org.jfree.chart.axis.AxisSpace;
import org.jfree.chart.axis.CategoryAxis;
import org.jfree.chart.axis.NumberAxis;
import org.jfree.chart.labels.StandardCategoryItemLabelGenerator;
import org.jfree.chart.plot.CategoryPlot;
import org.jfree.chart.plot.PlotOrientation;
import org.jfree.chart.renderer.category.BarRenderer;
import org.jfree.chart.renderer.category.StandardBarPainter;
import org.jfree.chart.ui.RectangleInsets;
import org.jfree.data.category.CategoryDataset;

/** Flat bars that carry their own figures, and so need no scale. */
final class BarPlots {
    private BarPlots() {}

    /** @param figure the text on a bar, by its series and its place */
    static CategoryPlot of(
            CategoryDataset data, BarRenderer renderer, BiFunction<Integer, Integer, String> figure, Style style) {
        renderer.setBarPainter(new StandardBarPainter());
        renderer.setShadowVisible(false);
        renderer.setMinimumBarLength(1);
        renderer.setDefaultItemLabelsVisible(true);
        renderer.setDefaultItemLabelFont(style.text);
        renderer.setDefaultItemLabelPaint(Style.INK);
        renderer.setItemLabelInsets(new RectangleInsets(4, 4, 4, 4));
        renderer.setDefaultItemLabelGenerator(new StandardCategoryItemLabelGenerator() {
            @Override
            public String generateLabel(CategoryDataset dataset, int row, int column) {
                return figure.apply(row, column);
            }
        });
        CategoryAxis names = style.quiet(new NameAxis());
        names.setLowerMargin(0.01);
        names.setUpperMargin(0.01);
        names.setCategoryMargin(0.3);
        NumberAxis scale = new NumberAxis();
        scale.setVisible(false);
        CategoryPlot plot = Style.bare(new CategoryPlot(data, names, scale, renderer));
        plot.setAxisOffset(RectangleInsets.ZERO_INSETS);
        plot.setRangeGridlinesVisible(false);
        plot.setRangeZeroBaselineVisible(true);
        plot.setRangeZeroBaselinePaint(Style.RULE);
        plot.setRangeZeroBaselineStroke(Style.HAIR);
        return plot;
    }

    /** Lays the bars on their sides, with the names to their left. */
    static void lay(CategoryPlot plot, double names) {
        plot.setOrientation(PlotOrientation.HORIZONTAL);
        AxisSpace space = new AxisSpace();
        space.setLeft(names);
        plot.setFixedDomainAxisSpace(space);
    }
}
