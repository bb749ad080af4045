package dev.tieout.review.chart;

import dev.tieout.registry.BadInputException;
import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Font;
import java.awt.Stroke;
import java.awt.font.FontRenderContext;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jfree.chart.axis.Axis;
import org.jfree.chart.plot.Plot;
import org.jfree.chart.ui.RectangleInsets;

/** The colours and type that all charts share. They are those of the pages. */
final class Style {
    static final Color INK = new Color(0x1b2530);
    static final Color MUTED = new Color(0x586472);
    static final Color GRID = new Color(0xe6eaee);
    static final Color RULE = new Color(0xaab3bd);
    static final Color MAIN = new Color(0x1f5c99);
    static final Color BAND = new Color(0xd9e7f6);
    static final Color UP = new Color(0x2b8a6e);
    static final Color DOWN = new Color(0xc2412f);
    static final List<Color> SERIES =
            List.of(MAIN, new Color(0xd98a1f), UP, new Color(0x8a5fb0), new Color(0x56b4e9), MUTED);
    static final Stroke HAIR = new BasicStroke(1);
    static final Stroke LINE = new BasicStroke(2, BasicStroke.CAP_ROUND, BasicStroke.JOIN_ROUND);

    /** These share their letters' widths, so text that is laid out here fits wherever the SVG is opened. */
    static final List<String> FAMILIES = List.of("Arial", "Liberation Sans", "Helvetica", "Arimo");

    private static final FontRenderContext EXACT = new FontRenderContext(null, true, true);
    private static final Pattern UNPRINTED = Pattern.compile("[\\p{Cc}\\p{Cf}\\p{Cs}\\p{Zl}\\p{Zp}\\uFFFE\\uFFFF]+");
    private static final int LONGEST_TEXT = 400;

    final Font text;
    final Font strong;
    final Font title;

    private Style(String family) {
        text = new Font(family, Font.PLAIN, 12);
        strong = new Font(family, Font.BOLD, 12);
        title = new Font(family, Font.BOLD, 17);
    }

    /** For a picture, whose letters must come from this machine's fonts. An SVG's come from its reader's. */
    static Style showing(String text) {
        Style usual = installed();
        if (usual.text.canDisplayUpTo(text) < 0) {
            return usual;
        }
        // Only a logical font falls back on other fonts for the letters that it lacks.
        Style logical = new Style(Font.SANS_SERIF);
        int missing = logical.text.canDisplayUpTo(text);
        if (missing >= 0) {
            throw new BadInputException("No font on this machine has the letter "
                    + Character.toString(text.codePointAt(missing))
                    + ", which the chart needs. Write an .svg file, or install a font that has it, such as"
                    + " fonts-noto or fonts-noto-cjk.");
        }
        return logical;
    }

    static Style installed() {
        try {
            return new Style(FAMILIES.stream()
                    .filter(name ->
                            new Font(name, Font.PLAIN, 1).getFamily(Locale.ROOT).equals(name))
                    .findFirst()
                    .orElse(Font.SANS_SERIF));
        } catch (LinkageError | InternalError | RuntimeException e) {
            throw new BadInputException(
                    "A chart needs a font, and Java could load none. Install one, as with: apt-get install fontconfig fonts-liberation",
                    e);
        }
    }

    <T extends Axis> T quiet(T axis) {
        axis.setTickLabelFont(text);
        axis.setTickLabelPaint(MUTED);
        axis.setAxisLineVisible(false);
        axis.setTickMarksVisible(false);
        return axis;
    }

    static <T extends Plot> T bare(T plot) {
        plot.setBackgroundPaint(null);
        plot.setOutlineVisible(false);
        plot.setInsets(RectangleInsets.ZERO_INSETS);
        return plot;
    }

    /** A letter that the font lacks is taken to be as wide as an ideograph. */
    static double width(String text, Font font) {
        return font.canDisplayUpTo(text) < 0
                ? font.getStringBounds(text, EXACT).getWidth()
                : text.codePoints()
                        .mapToDouble(letter ->
                                font.canDisplay(letter) ? width(Character.toString(letter), font) : font.getSize())
                        .sum();
    }

    /** Text from a warehouse, without what XML forbids or a reader cannot see. */
    static String printable(String text) {
        return UNPRINTED
                .matcher(text.length() > LONGEST_TEXT ? text.substring(0, LONGEST_TEXT) + "…" : text)
                .replaceAll(" ");
    }
}
