package dev.tieout.review.chart;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tieout.Analysis;
import dev.tieout.Answer;
import dev.tieout.registry.BadInputException;
import dev.tieout.registry.Period;
import java.awt.Font;
import java.awt.geom.Rectangle2D;
import java.io.IOException;
import java.io.StringReader;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import org.assertj.core.data.Offset;
import org.assertj.core.data.Percentage;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.w3c.dom.Element;
import org.w3c.dom.Node;
import org.w3c.dom.NodeList;
import org.xml.sax.InputSource;
import org.xml.sax.SAXException;

/** Seeded properties of every kind of chart, read back from its SVG. */
class DrawingTest {
    private static final int SEEDS = 16;
    private static final Period YEAR = new Period(LocalDate.of(2026, 1, 1), LocalDate.of(2027, 1, 1));

    private record Text(String words, Rectangle2D box) {}

    static IntStream seeds() {
        return IntStream.rangeClosed(1, Integer.getInteger("tieout.rounds", SEEDS));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void noTextIsClippedOrOverlaps(int seed) throws Exception {
        RandomResults results = new RandomResults(seed);
        int width = seed % 2 == 0 ? Drawing.WIDE : Drawing.NARROW;
        for (Optional<Drawing> drawing : List.of(
                AnswerChart.of(results.breakdown(seed % 3 == 0)),
                AnswerChart.of(results.overTime()),
                AnalysisChart.of(results.explanation()),
                AnalysisChart.of(results.anomalies(YEAR, Set.of(1, 2, 3, 20, 21, 22, 50, 51))))) {
            Rectangle2D page = new Rectangle2D.Double(
                    8, 0, width - 16, drawing.orElseThrow().height(Style.installed(), width));
            List<Text> texts = texts(drawing.orElseThrow(), width);
            for (Text text : texts) {
                assertThat(page.contains(text.box()))
                        .as("%s is on the page", text)
                        .isTrue();
                assertThat(texts.stream().filter(other -> other.box().intersects(text.box())))
                        .containsExactly(text);
            }
        }
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void barsAddUpToTheWholeAndKeepTheLargestInSize(int seed) throws Exception {
        RandomResults results = new RandomResults(seed);
        Answer answer = results.breakdown(false);
        List<BigDecimal> all = answer.rows().values().stream()
                .map(row -> (BigDecimal) row.get(1))
                .toList();

        List<BigDecimal> drawn = figures(AnswerChart.of(answer).orElseThrow());

        assertThat(drawn.stream().reduce(BigDecimal::add).orElseThrow())
                .isEqualByComparingTo(all.stream().reduce(BigDecimal::add).orElseThrow());
        assertThat(drawn.stream().map(figure -> figure.abs().doubleValue()))
                .contains(all.stream()
                        .mapToDouble(figure -> figure.abs().doubleValue())
                        .max()
                        .orElseThrow());
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void aWaterfallsStepsLeadFromOneTotalToTheOther(int seed) throws Exception {
        Analysis analysis = new RandomResults(seed).explanation();

        List<BigDecimal> drawn = figures(AnalysisChart.of(analysis).orElseThrow());

        // A short form is right to three digits.
        double slack = 0.005
                * drawn.stream()
                        .mapToDouble(figure -> figure.abs().doubleValue())
                        .sum();
        double last = drawn.get(drawn.size() - 1).doubleValue();
        assertThat(drawn.stream().mapToDouble(BigDecimal::doubleValue).sum() - last)
                .isCloseTo(last, Offset.offset(slack));
        assertThat(last)
                .isCloseTo(analysis.explanation().whole().after().doubleValue(), Percentage.withPercentage(0.5));
    }

    @Test
    void anomaliesShowThePeriodAskedForWithEachDotLabelled() throws Exception {
        Period april = new Period(LocalDate.of(2026, 4, 1), LocalDate.of(2026, 5, 1));
        Drawing drawing = AnalysisChart.of(new RandomResults(1).anomalies(april, Set.of(2, 14, 15, 40)))
                .orElseThrow();

        assertThat(texts(drawing, Drawing.WIDE).stream().map(Text::words).filter(words -> words.contains(": ")))
                .map(label -> label.substring(0, label.indexOf(':')))
                .containsOnly("6 Apr", "13 Apr");
        assertThat(drawing.description()).contains("30 March to 3 May 2026");
    }

    @Test
    void differentNamesStayDifferentAndBreakOnlyBetweenWords() {
        FittedNames room = new FittedNames(Style.installed().text, 90, 2);
        String name = "Recharges of the whole group to the %s region, net of eliminations and adjustments";

        assertThat(room.fitted(List.of(name.formatted("north"), name.formatted("south"), "Professional services")))
                .satisfiesExactly(
                        north -> assertThat(north).contains("north"),
                        south -> assertThat(south).contains("south"),
                        whole -> assertThat(whole).isEqualTo("Professional\nservices"));
    }

    @Test
    void aPictureNeverShowsBoxesForLetters() {
        for (String name : List.of("Zoë", "営業本部", "المبيعات", Character.toString(0x10FFF0))) {
            try {
                assertThat(Style.showing(name).text.canDisplayUpTo(name)).isNegative();
            } catch (BadInputException noFont) {
                assertThat(new Font(Font.SANS_SERIF, Font.PLAIN, 1).canDisplayUpTo(name))
                        .isNotNegative();
                assertThat(noFont).hasMessageContaining("Write an .svg file");
            }
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            -€25,156,299.81 | -€25.2M
            +CHF 999,600.00 | +CHF 1M
            $950.10         | $950.10
            1,204           | 1.2K
            """)
    void aShortFormKeepsItsSignAndUnit(String figure, String shortened) {
        assertThat(Scale.shortened(figure, Scale.DIGITS)).isEqualTo(shortened);
    }

    /** The texts that are only a figure, as numbers. */
    private static List<BigDecimal> figures(Drawing drawing) throws Exception {
        Pattern figure = Pattern.compile("([+-]?)(?:[$€¥]|CHF )?([\\d,.]+)([KMBT]?)");
        return texts(drawing, Drawing.WIDE).stream()
                .filter(text -> text.box().getHeight() < Style.installed().title.getSize())
                .map(text -> figure.matcher(text.words()))
                .filter(Matcher::matches)
                .map(found -> new BigDecimal(found.group(1) + found.group(2).replace(",", ""))
                        .movePointRight(3 * List.of("", "K", "M", "B", "T").indexOf(found.group(3))))
                .toList();
    }

    private static List<Text> texts(Drawing drawing, int width)
            throws IOException, ParserConfigurationException, SAXException {
        NodeList nodes = DocumentBuilderFactory.newDefaultInstance()
                .newDocumentBuilder()
                .parse(new InputSource(new StringReader(Svg.of(drawing, width))))
                .getElementsByTagName("text");
        Font usual = Style.installed().text;
        List<Text> texts = new ArrayList<>();
        for (int index = 0; index < nodes.getLength(); index++) {
            Element text = (Element) nodes.item(index);
            assertThat(inherited(text, "transform")).isEmpty();
            float size = Float.parseFloat(inherited(text, "font-size").replace("px", ""));
            Font font = usual.deriveFont(inherited(text, "font-weight").equals("bold") ? Font.BOLD : Font.PLAIN, size);
            texts.add(new Text(
                    text.getTextContent(),
                    new Rectangle2D.Double(
                            Double.parseDouble(text.getAttribute("x")),
                            Double.parseDouble(text.getAttribute("y")) - 0.8 * size,
                            Style.width(text.getTextContent(), font),
                            size)));
        }
        return texts;
    }

    private static String inherited(Node node, String attribute) {
        return node instanceof Element element
                ? element.hasAttribute(attribute)
                        ? element.getAttribute(attribute)
                        : inherited(node.getParentNode(), attribute)
                : "";
    }
}
