package dev.tieout.review.chart;

import java.awt.Color;
import java.awt.Font;
import java.awt.Graphics2D;
import java.awt.geom.Line2D;
import java.awt.geom.Rectangle2D;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.jfree.chart.annotations.AbstractXYAnnotation;
import org.jfree.chart.axis.ValueAxis;
import org.jfree.chart.plot.PlotRenderingInfo;
import org.jfree.chart.plot.XYPlot;
import org.jfree.chart.ui.RectangleEdge;
import org.jspecify.annotations.Nullable;

/** Labels dots, each as near as it can stand without covering a dot or another label. */
final class DotLabels extends AbstractXYAnnotation {
    /** So many find room in the lowest plot, wherever they lie. */
    static final int SURE_TO_FIT = 4;

    private static final int HEIGHT = 14;
    private static final int DOT = 5;

    record Labelled(double at, double value, String text) {}

    private final transient List<Labelled> dots;
    private final Font font;

    DotLabels(List<Labelled> dots, Font font) {
        this.dots = dots;
        this.font = font;
    }

    @Override
    public void draw(
            Graphics2D canvas,
            XYPlot plot,
            Rectangle2D area,
            ValueAxis time,
            ValueAxis scale,
            int renderer,
            @Nullable PlotRenderingInfo unused) {
        List<Rectangle2D> taken = new ArrayList<>();
        for (Labelled dot : dots) {
            double x = time.valueToJava2D(dot.at(), area, RectangleEdge.BOTTOM);
            double y = scale.valueToJava2D(dot.value(), area, RectangleEdge.LEFT);
            taken.add(new Rectangle2D.Double(x - DOT, y - DOT, 2 * DOT, 2 * DOT));
        }
        canvas.setFont(font);
        canvas.setStroke(Style.HAIR);
        List<Runnable> labels = new ArrayList<>();
        for (int index = 0; index < dots.size(); index++) {
            Rectangle2D dot = taken.get(index);
            String text = dots.get(index).text();
            place(dot, Style.width(text, font) + 4, area, taken).ifPresent(box -> {
                taken.add(box);
                canvas.setPaint(Style.RULE);
                double x = Math.max(box.getMinX(), Math.min(dot.getCenterX(), box.getMaxX()));
                canvas.draw(new Line2D.Double(dot.getCenterX(), dot.getCenterY(), x, box.getCenterY()));
                labels.add(() -> {
                    canvas.setPaint(Color.WHITE);
                    canvas.fill(box);
                    canvas.setPaint(Style.DOWN);
                    canvas.drawString(text, (float) box.getMinX() + 2, (float) box.getMaxY() - 3);
                });
            });
        }
        labels.forEach(Runnable::run);
    }

    private static Optional<Rectangle2D> place(
            Rectangle2D dot, double width, Rectangle2D area, List<Rectangle2D> taken) {
        List<Rectangle2D> places = new ArrayList<>();
        for (double top = area.getMinY(); top + HEIGHT <= area.getMaxY(); top += 2) {
            for (double left : List.of(dot.getCenterX() - width / 2, dot.getMaxX() + 2, dot.getMinX() - 2 - width)) {
                double inside = Math.max(area.getMinX(), Math.min(left, area.getMaxX() - width));
                places.add(new Rectangle2D.Double(inside, top, width, HEIGHT));
            }
        }
        return places.stream()
                .filter(place -> taken.stream().noneMatch(place::intersects))
                .min(Comparator.comparingDouble(place -> Math.abs(place.getCenterY() - dot.getCenterY())
                        + Math.abs(place.getCenterX() - dot.getCenterX()) / 4));
    }
}
