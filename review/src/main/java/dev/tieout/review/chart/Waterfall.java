package dev.tieout.review.chart;

import java.awt.Paint;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import org.jfree.chart.labels.ItemLabelAnchor;
import org.jfree.chart.labels.ItemLabelPosition;
import org.jfree.chart.plot.CategoryPlot;
import org.jfree.chart.plot.Plot;
import org.jfree.chart.plot.PlotOrientation;
import org.jfree.chart.renderer.category.IntervalBarRenderer;
import org.jfree.chart.renderer.category.LineAndShapeRenderer;
import org.jfree.chart.ui.TextAnchor;
import org.jfree.data.category.DefaultCategoryDataset;
import org.jfree.data.category.DefaultIntervalCategoryDataset;

/** The way from one figure to another, a step at a time. The first and the last step are the two figures. */
record Waterfall(String title, List<Step> steps, double floor) implements Panel {
    private static final int WIDTH_OF_A_COLUMN = 84;

    record Step(String name, BigDecimal amount, String figure) {}

    /** The running total after each step. */
    static double[] levels(List<Step> steps) {
        double[] levels = new double[steps.size()];
        for (int index = 0; index < levels.length; index++) {
            levels[index] = steps.get(index).amount().doubleValue()
                    + (index == 0 || index == levels.length - 1 ? 0 : levels[index - 1]);
        }
        return levels;
    }

    @Override
    public int height() {
        return 230;
    }

    @Override
    public Plot plot(Style style, int width) {
        boolean upright = width >= steps.size() * WIDTH_OF_A_COLUMN;
        double[] levels = levels(steps);
        double[] lows = new double[levels.length];
        double[] highs = new double[levels.length];
        Slot[] slots = new Slot[levels.length];
        for (int index = 0; index < levels.length; index++) {
            double from = isTotal(index) ? floor : levels[index - 1];
            lows[index] = Math.min(from, levels[index]);
            highs[index] = Math.max(from, levels[index]);
            slots[index] = new Slot(
                    index,
                    Style.fitted(
                            steps.get(index).name(), style.text, upright ? 1.6 * width / levels.length : width / 3.0));
        }
        DefaultIntervalCategoryDataset data =
                new DefaultIntervalCategoryDataset(new double[][] {lows}, new double[][] {highs});
        data.setCategoryKeys(slots);
        CategoryPlot plot = BarPlots.of(
                data, renderer(upright), (row, column) -> steps.get(column).figure(), style);
        connect(plot, slots, levels);
        double low = Arrays.stream(lows).min().orElseThrow();
        double range = Arrays.stream(highs).max().orElseThrow() - low;
        range = range == 0 ? 1 : range;
        plot.getRangeAxis().setRange(low - range * 0.005, low + range * (upright ? 1.14 : 1.85));
        plot.getDomainAxis().setMaximumCategoryLabelLines(2);
        plot.getDomainAxis().setMaximumCategoryLabelWidthRatio(upright ? 1.35f : 10);
        plot.setOrientation(upright ? PlotOrientation.VERTICAL : PlotOrientation.HORIZONTAL);
        return plot;
    }

    private static void connect(CategoryPlot plot, Slot[] slots, double[] levels) {
        DefaultCategoryDataset data = new DefaultCategoryDataset();
        LineAndShapeRenderer renderer = new LineAndShapeRenderer(true, false);
        for (int index = 0; index < levels.length - 1; index++) {
            data.addValue(levels[index], slots[index], slots[index]);
            data.addValue(levels[index], slots[index], slots[index + 1]);
            renderer.setSeriesPaint(index, Style.RULE);
        }
        plot.setDataset(1, data);
        plot.setRenderer(1, renderer);
    }

    private IntervalBarRenderer renderer(boolean upright) {
        IntervalBarRenderer renderer = new IntervalBarRenderer() {
            @Override
            public Paint getItemPaint(int row, int column) {
                return isTotal(column) ? Style.MAIN : steps.get(column).amount().signum() < 0 ? Style.DOWN : Style.UP;
            }
        };
        renderer.setDefaultPositiveItemLabelPosition(
                upright
                        ? new ItemLabelPosition(ItemLabelAnchor.OUTSIDE12, TextAnchor.BOTTOM_CENTER)
                        : new ItemLabelPosition(ItemLabelAnchor.OUTSIDE3, TextAnchor.CENTER_LEFT));
        return renderer;
    }

    private boolean isTotal(int index) {
        return index == 0 || index == steps.size() - 1;
    }
}
