package dev.tieout.review.chart;

import dev.tieout.Analysis;
import java.awt.Paint;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jfree.chart.axis.AxisSpace;
import org.jfree.chart.labels.ItemLabelAnchor;
import org.jfree.chart.labels.ItemLabelPosition;
import org.jfree.chart.plot.CategoryPlot;
import org.jfree.chart.plot.Plot;
import org.jfree.chart.plot.PlotOrientation;
import org.jfree.chart.renderer.category.BarRenderer;
import org.jfree.chart.ui.TextAnchor;
import org.jfree.data.category.DefaultCategoryDataset;

/**
 * A bar for each group, from zero.
 *
 * @param periods the two that are compared, the earlier first; else none
 * @param changes whether the figures are changes, which take the colour of their direction
 */
record Bars(String title, List<Bar> bars, List<String> periods, boolean changes) implements Panel {
    static final int MOST = 15;

    /** @param period 0, or 1 for the later of two */
    record Bar(Slot group, int period, BigDecimal value, String figure) {}

    static Bars ofChanges(
            String title,
            List<Analysis.Movement> groups,
            Function<Analysis.Movement, BigDecimal> value,
            Function<Analysis.Movement, String> figure) {
        List<Bar> bars = new ArrayList<>();
        groups.stream()
                .limit(MOST)
                .forEach(group -> bars.add(
                        new Bar(new Slot(bars.size(), group.slice()), 0, value.apply(group), figure.apply(group))));
        return new Bars(title, bars, List.of(), true);
    }

    @Override
    public int height() {
        int groups = (int) bars.stream().map(Bar::group).distinct().count();
        return hasLegend() ? 42 * groups + 30 : 28 * groups + 8;
    }

    @Override
    public boolean hasLegend() {
        return !periods.isEmpty();
    }

    @Override
    public Plot plot(Style style, int width) {
        DefaultCategoryDataset data = new DefaultCategoryDataset();
        Map<List<Integer>, String> figures = new HashMap<>();
        List<String> series = periods.isEmpty() ? List.of("") : periods;
        double names = 0;
        for (Bar bar : bars) {
            Slot group =
                    new Slot(bar.group().position(), Style.fitted(bar.group().name(), style.text, width * 0.36));
            if (data.getColumnIndex(group) < 0) {
                series.forEach(period -> data.addValue(null, period, group));
            }
            data.setValue(bar.value(), series.get(bar.period()), group);
            figures.put(List.of(bar.period(), data.getColumnIndex(group)), bar.figure());
            names = Math.max(names, Style.width(group.name(), style.text) + 16);
        }
        CategoryPlot plot = BarPlots.of(
                data, renderer(data), (row, column) -> figures.getOrDefault(List.of(row, column), ""), style);
        plot.setOrientation(PlotOrientation.HORIZONTAL);
        plot.getDomainAxis().setMaximumCategoryLabelWidthRatio(10);
        AxisSpace space = new AxisSpace();
        space.setLeft(names);
        plot.setFixedDomainAxisSpace(space);
        scale(plot, style, width - names);
        return plot;
    }

    private BarRenderer renderer(DefaultCategoryDataset data) {
        BarRenderer renderer = new BarRenderer() {
            @Override
            public Paint getItemPaint(int row, int column) {
                return changes
                        ? (data.getValue(row, column).doubleValue() < 0 ? Style.DOWN : Style.UP)
                        : super.getItemPaint(row, column);
            }
        };
        renderer.setSeriesPaint(0, hasLegend() ? Style.RULE : Style.MAIN);
        renderer.setSeriesPaint(1, Style.MAIN);
        renderer.setItemMargin(0.04);
        renderer.setDefaultPositiveItemLabelPosition(
                new ItemLabelPosition(ItemLabelAnchor.OUTSIDE3, TextAnchor.CENTER_LEFT));
        renderer.setDefaultNegativeItemLabelPosition(
                new ItemLabelPosition(ItemLabelAnchor.OUTSIDE9, TextAnchor.CENTER_RIGHT));
        return renderer;
    }

    /** Leaves room for the figures at the bars' ends. */
    private void scale(CategoryPlot plot, Style style, double width) {
        double low = 0;
        double high = 0;
        double left = 2;
        double right = 2;
        for (Bar bar : bars) {
            double room = Style.width(bar.figure(), style.text) + 10;
            low = Math.min(low, bar.value().doubleValue());
            high = Math.max(high, bar.value().doubleValue());
            left = bar.value().signum() < 0 ? Math.max(left, room) : left;
            right = bar.value().signum() < 0 ? right : Math.max(right, room);
        }
        high = high == low ? 1 : high;
        double perPoint = (high - low) / Math.max(width - left - right, 20);
        plot.getRangeAxis().setRange(low - left * perPoint, high + right * perPoint);
    }
}
