package dev.tieout.runner.dashboard;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tieout.Answer;
import dev.tieout.Exchange;
import dev.tieout.Gate;
import dev.tieout.registry.Registry;
import dev.tieout.runner.Cli;
import dev.tieout.transcripts.Transcript;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** {@code ask --image}, with scripted replies in place of a vision model. */
class DashboardTest {
    private static final String QUESTION = "What was GMV in November 2025?";
    private static final String IN_NORTH =
            " AND customer_id IN (SELECT customer_id FROM dim_customer WHERE region = 'North')";

    @TempDir
    static Path folder;

    private static Cli cli;

    @BeforeAll
    static void write() throws IOException {
        cli = Cli.onEverrest(folder);
        Files.write(folder.resolve("board.png"), Images.of("png", 2_000, 1_000));
    }

    private static String reply(String question, Map<String, Object> filters, String... shown) {
        List<Map<String, String>> figures = Stream.of(shown)
                .map(text -> Map.of("of", "GMV in November 2025", "shown", text))
                .toList();
        return Cli.JSON
                .valueToTree(
                        Map.of("chart", "GMV by month", "question", question, "filters", filters, "figures", figures))
                .toString();
    }

    private static Cli.Result ask(String reply, String... flags) throws IOException {
        Stream<String> always = Stream.of(
                "ask", "Is this bar right?", "--image", "board.png", "--vision-model", cli.scripted("eyes", reply));
        return cli.run(Stream.concat(always, Stream.of(flags)).toArray(String[]::new));
    }

    @Test
    void thePicturesFigureIsTiedOutAndIsNeverTheAnswer() throws IOException, SQLException {
        double north = cli.figure("everrest.db", Cli.GMV + IN_NORTH);
        String wrong = Cli.dollars(north + 0.02);
        String reply = reply(
                QUESTION,
                Map.of("Region", List.of("North"), "Category", "All Categories"),
                wrong,
                String.format(Locale.US, "$%.1fk", north / 1000),
                "€5",
                "about half");
        Cli.Result result = ask("```json\n" + reply + "\n```", "--transcript", "tied.json");
        String out = result.out().replaceAll("\\s+", " ");

        assertThat(out)
                .containsSubsequence(
                        "Restated What was GMV in November 2025, for region North?",
                        "Differs",
                        "$0.02 too high",
                        "Agrees",
                        "Differs",
                        "in €",
                        "Not tied",
                        "VERIFIED",
                        Cli.dollars(north),
                        "Nothing checks");
        assertThat(out.substring(out.indexOf("VERIFIED"))).doesNotContain(wrong);
        assertThat(result.exit()).isZero();

        assertThat(cli.run("replay", "tied.json", "--update").exit()).isZero();
        assertThat(cli.run("replay", "tied.json").exit()).isZero();
        assertThat(cli.run("review", "tied.json", "--out", "tied.html").exit()).isZero();
        Answer recorded =
                Transcript.read(folder.resolve("tied.json")).entries().get(0).answer();
        Exchange exchange = recorded.attempts().get(0).exchange();
        assertThat(exchange.reply().text()).contains(reply);
        assertThat(exchange.messages().get(1).text())
                .contains("board.png, sent at 1568 by 784 pixels, SHA-256", "Is this bar right?");
        assertThat(exchange.messages().toString())
                .contains("gross merchandise value")
                .doesNotContain("SELECT");
        assertThat(recorded.caveats().get(0)).contains("$0.02 too high");
        assertThat(folder.resolve("tied.json")).content().doesNotContain("iVBORw0KGgo");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            Region            | All Regions    | ''
            Customer Region   | all regions    | ''
            Merchant category | All Categories | ''
            Channel           | (All)          | ''
            Status            | All statuses   | ''
            Sales office      | -- All offices (12) | ''
            Filter            | All Tiers      | ''
            Year              | 2025           | ''
            Date range        | Q1 2026        | ', in Q1 2026'
            Store             | All Saints     | ', for store All Saints'
            Product           | All-Purpose Stand | ', for product All-Purpose Stand'
            Region            | None           | ', for region None'
            Segment           | 2025           | ', for segment 2025'
            """)
    void aLabelForEverythingIsNoFilter(String name, String value, String added) {
        try (Gate gate = Gate.open(
                Registry.load(folder.resolve("registry.yaml")),
                folder.resolve("everrest.db").toString())) {
            ChartFilters filters = new ChartFilters(gate, Map.of(name, List.of(value)));

            assertThat(filters.addedTo("GMV in November 2025")).isEqualTo("GMV in November 2025" + added);
        }
    }

    @Test
    void aFilterThatIsSaidTwiceStillBinds() throws IOException {
        List<JsonNode> lines = ask(reply("GMV in the North in November 2025", Map.of("Region", "North")), "--json")
                .jsonLines();

        assertThat(lines.get(1).get("label").asText() + lines.get(1).at("/binding/where"))
                .isEqualTo("VERIFIED{\"region\":\"North\"}");
    }

    @Test
    void aFilterThatTheRegistryLacksIsNeverVerified() throws IOException {
        List<JsonNode> lines = ask(
                        reply(QUESTION, Map.of("Channel", "Web"), "$1k"),
                        "--json",
                        "--model",
                        cli.scripted("writer", Cli.GMV, ""))
                .jsonLines();

        assertThat(lines.get(0).at("/figures/0/outcome").asText()).isEqualTo("not_tied_out");
        assertThat(lines.get(1).get("label").asText()).isEqualTo("CHECKED");
    }

    @Test
    void theModelMayAskBackAndAReadingIsChosenWithoutIt() throws IOException {
        String eyes = cli.scripted("eyes", "{\"ask\": \"Which chart?\"}", reply("Why did GMV change?", Map.of()));
        List<JsonNode> lines = cli.reading("Why?\nThe left one\n1\n")
                .run("ask", "--image", "board.png", "--vision-model", eyes, "--json", "--transcript", "talk.json")
                .jsonLines();

        assertThat(lines)
                .map(line -> line.path("label").asText())
                .containsExactly("NEEDS_CLARIFICATION", "", "NEEDS_CLARIFICATION", "VERIFIED");
        assertThat(lines.get(3).get("analysis").asText()).isEqualTo("explanation");
        assertThat(Transcript.read(folder.resolve("talk.json"))
                        .entries()
                        .get(1)
                        .answer()
                        .attempts()
                        .get(0)
                        .exchange()
                        .messages()
                        .toString())
                .containsSubsequence("Why?", "Which chart?", "The left one");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "It is $77,777.",
                "{\"chart\": \"77,777\"}",
                "{\"question\": \"GMV in 2025\", \"filters\": {\"Region\": [\"No",
                "{\"question\": \"GMV in 2025\", \"filters\": [\"North\"]}",
                "{\"blind\": true, \"question\": \"GMV in 2025\"}"
            })
    void aReplyOfNoUseGivesNoFigure(String reply) throws IOException {
        Cli.Result result = ask(reply);

        assertThat(result.out()).startsWith("REJECTED").doesNotContain("77,777", "$");
        assertThat(result.exit()).isEqualTo(1);
    }

    @Test
    void badInputIsRefusedPlainly() {
        cli.run("ask", "Why?", "--image", "registry.yaml").assertRefused(2, "registry.yaml is not a PNG");
        cli.run("ask", "Why?", "--image", "absent.png").assertRefused(2, "no such file");
        cli.run("ask", "Why?", "--image", "board.png").assertRefused(2, "--vision-model");
    }

    @Test
    void aFollowUpCarriesOnFromAnAnalysis() throws IOException {
        List<JsonNode> lines = cli.reading(
                        "Orders in May 2026\nWhy did Toys GMV drop in January 2026?\nand in March?\n")
                .run("ask", "--json")
                .jsonLines();

        assertThat(lines.get(2).get("answer").asText()).contains("GMV", "Toys", "March 2026");
    }

    @Test
    void askDrawsItsAnswer() {
        assertThat(cli.run("ask", "GMV by region in November 2025", "--chart", "regions.svg")
                        .exit())
                .isZero();
        assertThat(folder.resolve("regions.svg")).content().contains("VERIFIED", "North");
    }
}
