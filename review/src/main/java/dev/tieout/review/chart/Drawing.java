package dev.tieout.review.chart;

import dev.tieout.Label;
import java.awt.Color;
import java.awt.Font;
import java.awt.Graphics2D;
import java.awt.Point;
import java.awt.RenderingHints;
import java.awt.geom.Rectangle2D;
import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import javax.imageio.ImageIO;
import javax.imageio.stream.MemoryCacheImageOutputStream;
import org.jfree.chart.JFreeChart;
import org.jfree.chart.ui.RectangleInsets;

/** A title and a label over one or more plots, with notes below. */
public final class Drawing {
    public static final int WIDE = 760;
    public static final int NARROW = 380;

    private static final int MARGIN = 16;
    private static final int GAP = 12;
    private static final int SWATCH = 9;
    private static final int LEGEND_LINE = 18;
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
        Style style = Style.showing(Svg.of(this, WIDE).replaceAll("\\s", " "));
        BufferedImage image = new BufferedImage(
                WIDE * PIXELS_A_POINT, height(style, WIDE) * PIXELS_A_POINT, BufferedImage.TYPE_INT_RGB);
        Graphics2D canvas = image.createGraphics();
        try {
            canvas.scale(PIXELS_A_POINT, PIXELS_A_POINT);
            draw(canvas, style, WIDE);
            // ImageIO would otherwise write through a temporary file.
            ByteArrayOutputStream bytes = new ByteArrayOutputStream();
            try (MemoryCacheImageOutputStream out = new MemoryCacheImageOutputStream(bytes)) {
                ImageIO.write(image, "png", out);
            }
            return bytes.toByteArray();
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
            top = legend(panel.legend(), style, top, room, steps);
            Rectangle2D area = new Rectangle2D.Double(MARGIN, top, room, panel.height(style, room));
            steps.add(canvas -> chart(panel, style, room).draw(canvas, area));
            top += (int) area.getHeight();
        }
        top += 4;
        for (String note : notes) {
            top = paragraph(note, style.text, Style.MUTED, top, room, steps);
        }
        return top + GAP;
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
        List<String> lines = FittedNames.lines(text, font, width).stream()
                .map(line -> FittedNames.cut(line, font, width))
                .toList();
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

    /** Laid out here, since JFreeChart cannot allow for letters that only an SVG's reader has a font for. */
    private static int legend(List<Panel.Key> keys, Style style, int top, int width, List<Consumer<Graphics2D>> steps) {
        List<String> names = new FittedNames(style.text, width - SWATCH - GAP, 1)
                .fitted(keys.stream().map(Panel.Key::name).toList());
        int left = 0;
        int bottom = keys.isEmpty() ? top : top + LEGEND_LINE;
        for (int index = 0; index < keys.size(); index++) {
            String name = names.get(index);
            Color color = keys.get(index).color();
            int size = SWATCH + 4 + (int) Math.ceil(Style.width(name, style.text));
            if (left > 0 && left + size > width) {
                left = 0;
                bottom += LEGEND_LINE;
            }
            Point at = new Point(MARGIN + left, bottom - 5);
            steps.add(canvas -> {
                canvas.setPaint(color);
                canvas.fillRect(at.x, at.y - SWATCH, SWATCH, SWATCH);
                canvas.setPaint(Style.INK);
                canvas.setFont(style.text);
                canvas.drawString(name, at.x + SWATCH + 4, at.y);
            });
            left += size + GAP;
        }
        return bottom;
    }

    private static JFreeChart chart(Panel panel, Style style, int width) {
        JFreeChart chart = new JFreeChart(null, style.title, panel.plot(style, width), false);
        chart.setBackgroundPaint(null);
        chart.setPadding(RectangleInsets.ZERO_INSETS);

        return chart;
    }
}
