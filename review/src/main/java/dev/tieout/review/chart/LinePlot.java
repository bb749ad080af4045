package dev.tieout.review.chart;

import dev.tieout.Analysis;
import dev.tieout.Layout;
import dev.tieout.text.Figures;
import java.awt.Color;
import java.awt.Paint;
import java.awt.Shape;
import java.awt.geom.Ellipse2D;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jfree.chart.axis.NumberAxis;
import org.jfree.chart.plot.Plot;
import org.jfree.chart.plot.XYPlot;
import org.jfree.chart.renderer.xy.DeviationRenderer;
import org.jfree.chart.renderer.xy.XYLineAndShapeRenderer;
import org.jfree.chart.ui.RectangleInsets;
import org.jfree.data.xy.XYSeries;
import org.jfree.data.xy.XYSeriesCollection;
import org.jfree.data.xy.YIntervalSeries;
import org.jfree.data.xy.YIntervalSeriesCollection;
import org.jspecify.annotations.Nullable;

/**
 * Figures over time.
 *
 * @param periods each period's name, by its place on the axis
 * @param band the usual range, where one is known
 */
record LinePlot(
        String title,
        int height,
        Layout.Unit unit,
        NavigableMap<Double, String> periods,
        List<Line> lines,
        List<Range> band)
        implements Panel {
    private static final int MOST_DOTS = 30;

    record Line(String name, List<Dot> dots) {}

    /** @param value null breaks the line */
    record Dot(double at, @Nullable BigDecimal value, Mark mark) {}

    record Range(double at, double low, double high) {}

    enum Mark {
        USUAL,
        UNUSUAL,
        /** Part of a period, which would read as a dip if the line ran through it. */
        PARTIAL
    }

    static LinePlot of(Analysis.Series series, String title, int height) {
        NavigableMap<Double, String> periods = new TreeMap<>();
        List<Dot> dots = new ArrayList<>();
        List<Range> band = new ArrayList<>();
        // A sum that was never below zero is not expected there, however wide its band.
        double least = series.points().stream()
                        .anyMatch(
                                point -> point.value() != null && point.value().signum() < 0)
                ? Double.NEGATIVE_INFINITY
                : 0;
        for (Analysis.Point point : series.points()) {
            double at = dots.size();
            periods.put(at, TimeAxis.start(point.period()));
            dots.add(new Dot(at, point.value(), point.unusual() ? Mark.UNUSUAL : Mark.USUAL));
            if (point.expected() != null && point.margin() != null) {
                band.add(new Range(
                        at,
                        Math.max(
                                least, point.expected().subtract(point.margin()).doubleValue()),
                        point.expected().add(point.margin()).doubleValue()));
            }
        }
        return new LinePlot(title, height, Layout.Unit.of(series.metric()), periods, List.of(new Line("", dots)), band);
    }

    @Override
    public int height(Style style, int width) {
        return height;
    }

    @Override
    public List<Key> legend() {
        return IntStream.range(0, lines.size())
                .filter(index -> !lines.get(index).name().isEmpty() || lines.size() > 1)
                .mapToObj(index -> new Key(lines.get(index).name(), Style.SERIES.get(index)))
                .toList();
    }

    @Override
    public Plot plot(Style style, int width) {
        DoubleSummaryStatistics figures = Stream.concat(
                        lines.stream()
                                .flatMap(line -> line.dots().stream())
                                .flatMap(dot -> Stream.ofNullable(dot.value()))
                                .map(BigDecimal::doubleValue),
                        band.stream().flatMap(range -> Stream.of(range.low(), range.high())))
                .collect(Collectors.summarizingDouble(Double::doubleValue));
        XYSeriesCollection data = new XYSeriesCollection();

        for (Line line : lines) {
            XYSeries series = new XYSeries(data.getSeriesCount(), false);
            line.dots().forEach(dot -> series.add(dot.at(), dot.value()));
            data.addSeries(series);
        }
        NumberAxis scale = Scale.of(figures, unit, style);
        XYPlot plot = Style.bare(new XYPlot(data, style.quiet(new TimeAxis(periods)), scale, new Strokes(lines)));
        plot.setInsets(new RectangleInsets(8, 0, 0, NameAxis.room(List.copyOf(periods.values()), style) / 2 - 6));
        scale.setFixedDimension(Math.max(56, Scale.room(scale, style)));
        plot.addAnnotation(new DotLabels(labels(), style.text));
        plot.setDomainGridlinesVisible(false);
        plot.setRangeGridlinePaint(Style.GRID);
        plot.setRangeGridlineStroke(Style.HAIR);
        plot.setRangeZeroBaselineVisible(true);
        plot.setRangeZeroBaselinePaint(Style.RULE);
        plot.setRangeZeroBaselineStroke(Style.HAIR);
        addBand(plot);
        return plot;
    }

    /** Each unusual dot with its period and its figure. */
    List<DotLabels.Labelled> labels() {
        return lines.stream()
                .flatMap(line -> line.dots().stream())
                .filter(dot -> dot.mark() == Mark.UNUSUAL && dot.value() != null)
                .map(dot -> new DotLabels.Labelled(
                        dot.at(),
                        Objects.requireNonNull(dot.value()).doubleValue(),
                        periods.getOrDefault(dot.at(), "").replaceFirst(" \\d{4}$", "") + ": "
                                + Scale.shortened(Figures.cell(dot.value(), unit), Scale.DIGITS)))
                .toList();
    }

    private void addBand(XYPlot plot) {
        YIntervalSeriesCollection data = new YIntervalSeriesCollection();
        for (int index = 0; index < band.size(); index++) {
            Range range = band.get(index);
            if (index == 0 || range.at() > band.get(index - 1).at() + 1) {
                data.addSeries(new YIntervalSeries(index));
            }
            // Each period has a range of its own, so the band is drawn in steps.
            for (double side : List.of(-0.5, 0.499)) {
                double at = plot.getDomainAxis().getRange().constrain(range.at() + side);
                data.getSeries(data.getSeriesCount() - 1).add(at, range.low(), range.low(), range.high());
            }
        }
        DeviationRenderer renderer = new DeviationRenderer(false, false);
        renderer.setDefaultFillPaint(Style.BAND);
        renderer.setAlpha(0.7f);

        plot.setDataset(1, data);
        plot.setRenderer(1, renderer);
    }

    /** Draws the lines, with a dot where it says something. */
    private static final class Strokes extends XYLineAndShapeRenderer {
        private final transient List<Line> lines;

        Strokes(List<Line> lines) {
            this.lines = lines;
            setUseFillPaint(true);
            setDrawOutlines(true);
            setUseOutlinePaint(true);
            for (int index = 0; index < lines.size(); index++) {
                setSeriesPaint(index, Style.SERIES.get(index));
                setSeriesStroke(index, Style.LINE);
                setSeriesFillPaint(index, Style.SERIES.get(index));
                setSeriesOutlinePaint(index, Style.SERIES.get(index));
                setSeriesShape(index, circle(2));
            }
        }

        @Override
        public boolean getItemLineVisible(int line, int item) {
            return item == 0 || (isJoined(line, item) && isJoined(line, item - 1));
        }

        @Override
        public boolean getItemShapeVisible(int line, int item) {
            return lines.get(line).dots().size() <= MOST_DOTS
                    || mark(line, item) != Mark.USUAL
                    || (!isJoined(line, item - 1) && !isJoined(line, item + 1));
        }

        @Override
        public Shape getItemShape(int line, int item) {
            return circle(mark(line, item) == Mark.USUAL ? 2 : 4);
        }

        @Override
        public Paint getItemFillPaint(int line, int item) {
            return mark(line, item) == Mark.PARTIAL ? Color.WHITE : getItemOutlinePaint(line, item);
        }

        @Override
        public Paint getItemOutlinePaint(int line, int item) {
            return mark(line, item) == Mark.UNUSUAL ? Style.DOWN : Style.SERIES.get(line);
        }

        private boolean isJoined(int line, int item) {
            List<Dot> dots = lines.get(line).dots();
            return item >= 0
                    && item < dots.size()
                    && dots.get(item).value() != null
                    && mark(line, item) != Mark.PARTIAL;
        }

        private Mark mark(int line, int item) {
            return lines.get(line).dots().get(item).mark();
        }

        private static Shape circle(double radius) {
            return new Ellipse2D.Double(-radius, -radius, 2 * radius, 2 * radius);
        }
    }
}
