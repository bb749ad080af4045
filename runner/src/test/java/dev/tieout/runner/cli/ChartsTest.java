package dev.tieout.runner.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tieout.runner.Cli;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import javax.imageio.ImageIO;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.w3c.dom.Document;
import org.w3c.dom.NodeList;

class ChartsTest {
    private Cli cli;

    @BeforeEach
    void open(@TempDir Path folder) throws IOException, SQLException {
        cli = Stalls.in(folder);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            Takings by stall in May 2025                 | 1f5c99 | Takings by stall; Cart; $3,100.00; -$155.00; <script>A&B
            Takings by stall in June 2025 versus May 2025 | aab3bd | $3,100.00; $4,600.00
            Takings by month in the first half of 2025   | 1f5c99 | Takings by month; Jun 2025; $6K
            Why did takings rise in June 2025?           | 2b8a6e | May 2025; Volume; Mix; Rate; Cart; +$1,500.00; Jun 2025
            Which stall grew fastest in June 2025?       | 2b8a6e | Growth of takings by stall; +48.4%; -74.2%
            Anything unusual in takings?                 | c2412f | Takings by week; The band is the usual range, and a red dot is unusual.
            """)
    void eachKindCarriesItsLabelAndFiguresAsSvgAndPng(String question, String colour, String texts) throws Exception {
        cli.run("ask", question, "--chart", "chart.svg");
        cli.run("ask", question, "--chart", "chart.png");

        Document svg = DocumentBuilderFactory.newDefaultInstance()
                .newDocumentBuilder()
                .parse(cli.path("chart.svg").toFile());
        assertThat(texts(svg)).contains("VERIFIED").contains(texts.split("; ", -1));
        assertThat(svg.getElementsByTagName("script").getLength()).isZero();
        BufferedImage png = ImageIO.read(cli.path("chart.png").toFile());
        int[] pixels = png.getRGB(0, 0, png.getWidth(), png.getHeight(), null, 0, png.getWidth());
        int wanted = Integer.parseUnsignedInt("ff" + colour, 16);
        assertThat(Arrays.stream(pixels).filter(pixel -> pixel == wanted).count())
                .isGreaterThan(100);
    }

    @Test
    void centsLostToRoundingStillMakeAWaterfallAndADistinctCountDoesNot(@TempDir Path folder) throws IOException {
        Cli shop = Cli.onEverrest(folder);
        JsonNode json = shop.run("explain revenue --period 2026-03 --by category --json --chart sum.svg".split(" "))
                .json();
        shop.run("explain active_buyers --period 2026-01 --by category --chart count.svg".split(" "));

        assertThat(json.get("contributors").findValues("change").stream()
                        .map(JsonNode::decimalValue)
                        .reduce(BigDecimal.ZERO, BigDecimal::add))
                .isNotEqualByComparingTo(json.get("change").decimalValue());
        assertThat(shop.path("sum.svg")).content().contains("By category").doesNotContain("do not add up");
        assertThat(shop.path("count.svg")).content().contains("do not add up");
    }

    private static List<String> texts(Document svg) {
        NodeList texts = svg.getElementsByTagName("text");
        return IntStream.range(0, texts.getLength())
                .mapToObj(index -> texts.item(index).getTextContent())
                .toList();
    }

    @Test
    void neitherARejectedResultNorOneFigureIsDrawn() throws IOException {
        String wrong = cli.scripted("wrong", "SELECT stall, SUM(amount) FROM sales GROUP BY stall");

        assertThat(cli.run(
                                "ask",
                                "Takings by stall in May 2025",
                                "--model",
                                wrong,
                                "--retries",
                                "0",
                                "--chart",
                                "a.svg")
                        .err())
                .contains("only figures that passed are drawn");
        cli.run("ask", "Takings by stall for Cart in May 2025", "--chart", "a.svg");
        assertThat(cli.path("a.svg")).content().contains("$3,100.00");
        assertThat(cli.run("ask", "Takings in May 2025", "--chart", "a.svg").err())
                .contains("takes a breakdown", "older file of that name was removed");
        assertThat(cli.path("a.svg")).doesNotExist();
    }

    @Test
    void anotherKindOfFileIsRefusedBeforeAnyWork() {
        cli.run("briefing", "--chart", "chart.pdf").assertRefused(2, "SVG or PNG");

        assertThat(cli.path("transcript.json")).doesNotExist();
    }

    @Test
    void theBriefingIsOnePageThatNeedsNothingElse() throws IOException {
        cli.run("briefing", "--out", "week.html");

        assertThat(Files.readString(cli.path("week.html")))
                .contains("The week of 23 to 29 June 2025", "$2,597.00", "Four-week average", "Cart moved it most")
                .containsSubsequence("In the four weeks before", "for stall Kiosk have no rows after 8 June 2025")
                .contains("data:image/svg+xml", "&lt;script&gt;A&amp;B")
                .doesNotContain("<script", "http:", "https:", "No figure of this week");
    }
}
