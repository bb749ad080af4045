package dev.tieout.review.chart;

import dev.tieout.Analysis;
import dev.tieout.registry.Metric;
import java.awt.Paint;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jfree.chart.labels.ItemLabelAnchor;
import org.jfree.chart.labels.ItemLabelPosition;
import org.jfree.chart.plot.CategoryPlot;
import org.jfree.chart.plot.Plot;
import org.jfree.chart.renderer.category.BarRenderer;
import org.jfree.chart.ui.TextAnchor;
import org.jfree.data.category.DefaultCategoryDataset;
import org.jspecify.annotations.Nullable;

/**
 * A bar for each group, from zero.
 *
 * @param periods the two that are compared, the earlier first; else none
 * @param better for changes, the direction that is good news; null for figures, which have one colour
 */
record Bars(String title, List<Bar> bars, List<String> periods, Metric.@Nullable Better better) implements Panel {
    static final int MOST = 15;

    /** @param period 0, or 1 for the later of two */
    record Bar(AxisSlot group, int period, BigDecimal value, String figure) {}

    /** The groups that are drawn: the largest in size, gains and losses alike, in their own order. */
    static <T> List<T> largest(List<T> groups, Function<T, BigDecimal> value) {
        return IntStream.range(0, groups.size())
                .boxed()
                .sorted(Comparator.comparing(
                        index -> value.apply(groups.get(index)).abs().negate()))
                .limit(MOST)
                .sorted()
                .map(groups::get)
                .toList();
    }

    /** Says which groups are drawn, where the rest cannot be summed. */
    static List<String> extent(int groups) {
        return groups > MOST
                ? List.of(String.format(Locale.US, "The %d largest in size of %,d.", MOST, groups))
                : List.of();
    }

    static Bars ofChanges(
            String title,
            Metric metric,
            List<Analysis.Movement> groups,
            Function<Analysis.Movement, BigDecimal> value,
            Function<Analysis.Movement, String> figure) {
        List<Bar> bars = new ArrayList<>();
        largest(groups, value)
                .forEach(group -> bars.add(
                        new Bar(new AxisSlot(bars.size(), group.slice()), 0, value.apply(group), figure.apply(group))));
        return new Bars(title, bars, List.of(), Objects.requireNonNullElse(metric.better(), Metric.Better.HIGHER));
    }

    @Override
    public int height(Style style, int width) {
        List<String> names = names(style, width);
        int row = names.stream().anyMatch(name -> name.contains("\n")) ? 34 : 28;
        return (periods.isEmpty() ? row : 44) * names.size() + 8;
    }

    private List<String> names(Style style, int width) {
        return new FittedNames(style.text, width * 0.36, 2)
                .fitted(bars.stream()
                        .map(Bar::group)
                        .distinct()
                        .map(AxisSlot::name)
                        .toList());
    }

    @Override
    public List<Key> legend() {
        return IntStream.range(0, periods.size())
                .mapToObj(index -> new Key(periods.get(index), index == 0 ? Style.RULE : Style.MAIN))
                .toList();
    }

    @Override
    public Plot plot(Style style, int width) {
        DefaultCategoryDataset data = new DefaultCategoryDataset();
        Map<List<Integer>, String> figures = new HashMap<>();
        List<String> series = periods.isEmpty() ? List.of("") : periods;
        List<String> names = names(style, width);
        double room = width - NameAxis.room(names, style);
        // Long figures on both sides of zero would leave the bars no room.
        boolean shorten = bars.stream().anyMatch(bar -> Style.width(bar.figure(), style.text) > room * 0.36);
        for (Bar bar : bars) {
            AxisSlot group =
                    new AxisSlot(bar.group().position(), names.get(bar.group().position()));
            if (data.getColumnIndex(group) < 0) {
                series.forEach(period -> data.addValue(null, period, group));
            }
            data.setValue(bar.value(), series.get(bar.period()), group);
            figures.put(
                    List.of(bar.period(), group.position()),
                    shorten ? Scale.shortened(bar.figure(), Scale.DIGITS) : bar.figure());
        }
        CategoryPlot plot = BarPlots.of(
                data, renderer(data), (row, column) -> figures.getOrDefault(List.of(row, column), ""), style);
        BarPlots.lay(plot, width - room);
        scale(plot, figures, style, room);
        return plot;
    }

    private BarRenderer renderer(DefaultCategoryDataset data) {
        BarRenderer renderer = new BarRenderer() {
            @Override
            public Paint getItemPaint(int row, int column) {
                return better == null
                        ? super.getItemPaint(row, column)
                        : (data.getValue(row, column).doubleValue() < 0) == (better == Metric.Better.LOWER)
                                ? Style.UP
                                : Style.DOWN;
            }
        };
        renderer.setSeriesPaint(0, periods.isEmpty() ? Style.MAIN : Style.RULE);
        renderer.setSeriesPaint(1, Style.MAIN);
        renderer.setItemMargin(0.04);
        renderer.setDefaultPositiveItemLabelPosition(
                new ItemLabelPosition(ItemLabelAnchor.OUTSIDE3, TextAnchor.CENTER_LEFT));
        renderer.setDefaultNegativeItemLabelPosition(
                new ItemLabelPosition(ItemLabelAnchor.OUTSIDE9, TextAnchor.CENTER_RIGHT));
        return renderer;
    }

    /** Leaves room for the figures at the bars' ends. */
    private void scale(CategoryPlot plot, Map<List<Integer>, String> figures, Style style, double width) {
        double low = 0;
        double high = 0;
        double left = 2;
        double right = 2;
        for (Bar bar : bars) {
            double room = Style.width(
                            figures.getOrDefault(
                                    List.of(bar.period(), bar.group().position()), ""),
                            style.text)
                    + 10;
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
