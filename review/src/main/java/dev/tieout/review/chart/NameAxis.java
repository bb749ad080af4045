package dev.tieout.review.chart;

import java.awt.Graphics2D;
import java.awt.geom.Rectangle2D;
import java.util.List;
import org.jfree.chart.axis.AxisState;
import org.jfree.chart.axis.CategoryAxis;
import org.jfree.chart.plot.CategoryPlot;
import org.jfree.chart.plot.PlotRenderingInfo;
import org.jfree.chart.ui.RectangleEdge;
import org.jspecify.annotations.Nullable;

/** Draws names in the lines that {@link FittedNames} gave them. JFreeChart's own axis would break them in mid-word. */
final class NameAxis extends CategoryAxis {
    static final int LEADING = 14;
    static final int GAP = 8;

    @Override
    protected AxisState drawCategoryLabels(
            Graphics2D canvas,
            Rectangle2D whole,
            Rectangle2D area,
            RectangleEdge edge,
            AxisState state,
            @Nullable PlotRenderingInfo unused) {
        List<?> slots = ((CategoryPlot) getPlot()).getCategories();
        canvas.setFont(getTickLabelFont());
        canvas.setPaint(Style.INK);
        boolean beside = RectangleEdge.isLeftOrRight(edge);
        for (int index = 0; index < slots.size(); index++) {
            double middle = getCategoryMiddle(index, slots.size(), area, edge);
            List<String> lines = slots.get(index).toString().lines().toList();
            double baseline = beside ? middle + 4 - LEADING * (lines.size() - 1) / 2.0 : area.getMaxY() + LEADING + 2;
            for (String line : lines) {
                double width = Style.width(line, getTickLabelFont());
                double left = beside ? area.getMinX() - GAP - width : middle - width / 2;
                canvas.drawString(line, (float) left, (float) baseline);
                baseline += LEADING;
            }
        }
        return state;
    }

    /** The room that names take beside a plot. */
    static double room(List<String> names, Style style) {
        return names.stream()
                        .flatMap(String::lines)
                        .mapToDouble(line -> Style.width(line, style.text))
                        .max()
                        .orElse(0)
                + GAP;
    }
}
