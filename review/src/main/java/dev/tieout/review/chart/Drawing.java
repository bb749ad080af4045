package dev.tieout.review.chart;

import dev.tieout.Label;
import java.awt.Color;
import java.awt.Font;
import java.awt.Graphics2D;
import java.awt.RenderingHints;
import java.awt.geom.Rectangle2D;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jfree.chart.ChartUtils;
import org.jfree.chart.JFreeChart;
import org.jfree.chart.ui.HorizontalAlignment;
import org.jfree.chart.ui.RectangleEdge;
import org.jfree.chart.ui.RectangleInsets;

/** A title and a label over one or more plots, with notes below. */
public final class Drawing {
    public static final int WIDE = 760;
    public static final int NARROW = 380;

    private static final int MARGIN = 16;
    private static final int GAP = 12;
    private static final int PIXELS_A_POINT = 2;

    private final Heading heading;
    private final List<Panel> panels;
    private final List<String> notes;

    Drawing(Heading heading, List<Panel> panels, List<String> notes) {
        this.heading = heading;
        this.panels = panels;
        this.notes = notes;
    }

    public String description() {
        return Style.printable(heading.label() + " chart: " + heading.title() + ". " + heading.subtitle());
    }

    public byte[] png() {
        Style style = Style.installed();
        BufferedImage image = new BufferedImage(
                WIDE * PIXELS_A_POINT, height(style, WIDE) * PIXELS_A_POINT, BufferedImage.TYPE_INT_RGB);
        Graphics2D canvas = image.createGraphics();
        try {
            canvas.scale(PIXELS_A_POINT, PIXELS_A_POINT);
            draw(canvas, style, WIDE);
            return ChartUtils.encodeAsPNG(image);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } finally {
            canvas.dispose();
        }
    }

    int height(Style style, int width) {
        return layOut(style, width, new ArrayList<>());
    }

    void draw(Graphics2D canvas, Style style, int width) {
        List<Consumer<Graphics2D>> steps = new ArrayList<>();
        int height = layOut(style, width, steps);
        canvas.setRenderingHint(RenderingHints.KEY_ANTIALIASING, RenderingHints.VALUE_ANTIALIAS_ON);
        canvas.setRenderingHint(RenderingHints.KEY_FRACTIONALMETRICS, RenderingHints.VALUE_FRACTIONALMETRICS_ON);
        canvas.setPaint(Color.WHITE);
        canvas.fillRect(0, 0, width, height);
        steps.forEach(step -> step.accept(canvas));
    }

    /** Adds the steps that draw it, from the top down, and returns the height. */
    private int layOut(Style style, int width, List<Consumer<Graphics2D>> steps) {
        int room = width - 2 * MARGIN;
        int badge = (int) Style.width(heading.label().name(), style.strong) + MARGIN;
        steps.add(canvas -> badge(canvas, style, width - MARGIN - badge, badge));
        int top = paragraph(heading.title(), style.title, Style.INK, MARGIN - 2, room - badge - GAP, steps);
        top = paragraph(heading.subtitle(), style.text, Style.MUTED, top + 2, room, steps);
        for (Panel panel : panels) {
            top = paragraph(panel.title(), style.strong, Style.INK, top + GAP, room, steps);
            Rectangle2D area = new Rectangle2D.Double(MARGIN, top, room, panel.height());
            steps.add(canvas -> chart(panel, style, room).draw(canvas, area));
            top += panel.height();
        }
        return paragraph(String.join(" ", notes), style.text, Style.MUTED, top + 4, room, steps) + GAP;
    }

    private void badge(Graphics2D canvas, Style style, int left, int width) {
        boolean verified = heading.label() == Label.VERIFIED;
        canvas.setPaint(new Color(verified ? 0xe3f3ea : 0xe4eef9));
        canvas.fillRoundRect(left, MARGIN - 1, width, 21, 8, 8);
        canvas.setPaint(verified ? new Color(0x17663f) : Style.MAIN);
        canvas.setFont(style.strong);
        canvas.drawString(heading.label().name(), left + MARGIN / 2, MARGIN + 14);
    }

    private static int paragraph(
            String text, Font font, Color color, int top, int width, List<Consumer<Graphics2D>> steps) {
        List<String> lines = Style.wrapped(text, font, width);
        int leading = font.getSize() + 5;
        steps.add(canvas -> {
            canvas.setFont(font);
            canvas.setPaint(color);
            for (int line = 0; line < lines.size(); line++) {
                canvas.drawString(lines.get(line), MARGIN, top + line * leading + font.getSize());
            }
        });
        return top + lines.size() * leading;
    }

    private static JFreeChart chart(Panel panel, Style style, int width) {
        JFreeChart chart = new JFreeChart(null, style.title, panel.plot(style, width), panel.hasLegend());
        chart.setBackgroundPaint(null);
        chart.setPadding(RectangleInsets.ZERO_INSETS);
        if (panel.hasLegend()) {
            chart.getLegend().setPosition(RectangleEdge.TOP);
            chart.getLegend().setHorizontalAlignment(HorizontalAlignment.LEFT);
            chart.getLegend().setBackgroundPaint(null);
            chart.getLegend().setItemFont(style.text);
            chart.getLegend().setItemPaint(Style.INK);
            chart.getLegend().setItemLabelPadding(new RectangleInsets(2, 3, 4, GAP));
        }
        return chart;
    }
}
