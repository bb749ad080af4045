package dev.tieout.review.chart;

import java.awt.Paint;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jfree.chart.axis.AxisSpace;
import org.jfree.chart.labels.ItemLabelAnchor;
import org.jfree.chart.labels.ItemLabelPosition;
import org.jfree.chart.plot.CategoryPlot;
import org.jfree.chart.plot.Plot;
import org.jfree.chart.renderer.category.IntervalBarRenderer;
import org.jfree.chart.renderer.category.LineAndShapeRenderer;
import org.jfree.chart.ui.TextAnchor;
import org.jfree.data.category.DefaultCategoryDataset;
import org.jfree.data.category.DefaultIntervalCategoryDataset;

/** The way from one figure to another, a step at a time. The first and the last step are the two figures. */
record Waterfall(String title, List<Step> steps, double floor, boolean lowerIsBetter) implements Panel {
    private static final double SHORTENED_FROM = 1e6;
    private static final int MOST_DIGITS = 6;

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
    public int height(Style style, int width) {
        return isUpright(style, width) ? 230 : 34 * steps.size() + 8;
    }

    /** Columns take each name and figure whole, or else the bars lie on their sides. */
    private boolean isUpright(Style style, int width) {
        FittedNames column = new FittedNames(style.text, columnWidth(width), 2);
        return steps.stream().allMatch(step -> column.holds(step.name()))
                && figures().stream().allMatch(figure -> Style.width(figure, style.text) <= column.width());
    }

    private double columnWidth(int width) {
        // The first and last columns have no margin on their outer side.
        return 0.8 * width / steps.size();
    }

    /** Large figures in short forms. The totals get enough digits for the largest step to show between them. */
    private List<String> figures() {
        double total = Math.max(size(0), size(steps.size() - 1));
        double step = IntStream.range(1, steps.size() - 1)
                .mapToDouble(this::size)
                .max()
                .orElse(0);
        int extra = step > 0 && total > step ? (int) Math.log10(total / step) : 0;
        int digits = Math.min(Scale.DIGITS + extra, MOST_DIGITS);
        return IntStream.range(0, steps.size())
                .mapToObj(index -> Math.max(total, step) < SHORTENED_FROM
                        ? steps.get(index).figure()
                        : Scale.shortened(steps.get(index).figure(), isTotal(index) ? digits : Scale.DIGITS))
                .toList();
    }

    private double size(int index) {
        return steps.get(index).amount().abs().doubleValue();
    }

    @Override
    public Plot plot(Style style, int width) {
        boolean upright = isUpright(style, width);
        List<String> figures = figures();
        List<String> names = new FittedNames(style.text, upright ? columnWidth(width) : width * 0.36, 2)
                .fitted(steps.stream().map(Step::name).toList());
        double[] levels = levels(steps);
        double[] lows = new double[levels.length];
        double[] highs = new double[levels.length];
        AxisSlot[] slots = new AxisSlot[levels.length];
        for (int index = 0; index < levels.length; index++) {
            double from = isTotal(index) ? floor : levels[index - 1];
            lows[index] = Math.min(from, levels[index]);
            highs[index] = Math.max(from, levels[index]);
            slots[index] = new AxisSlot(index, names.get(index));
        }
        DefaultIntervalCategoryDataset data =
                new DefaultIntervalCategoryDataset(new double[][] {lows}, new double[][] {highs});
        data.setCategoryKeys(slots);
        CategoryPlot plot = BarPlots.of(data, renderer(upright), (row, column) -> figures.get(column), style);
        connect(plot, slots, levels);
        double low = Arrays.stream(lows).min().orElseThrow();
        double range = Arrays.stream(highs).max().orElseThrow() - low;
        range = range == 0 ? 1 : range;
        double share = 0.86;
        if (upright) {
            AxisSpace space = new AxisSpace();
            space.setBottom(2 * NameAxis.LEADING + NameAxis.GAP);
            plot.setFixedDomainAxisSpace(space);
        } else {
            BarPlots.lay(plot, NameAxis.room(names, style));
            share = 1 - (NameAxis.room(figures, style) + 4) / (width - NameAxis.room(names, style));
        }
        plot.getRangeAxis().setRange(low - range * 0.005, low + range / share);
        return plot;
    }

    private static void connect(CategoryPlot plot, AxisSlot[] slots, double[] levels) {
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
                return isTotal(column)
                        ? Style.MAIN
                        : (steps.get(column).amount().signum() < 0) != lowerIsBetter ? Style.DOWN : Style.UP;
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
