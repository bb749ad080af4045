package dev.tieout.runner.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tieout.runner.Cli;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.assertj.core.data.Offset;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The commands that need no model: route, metric, sign, the conversation and the analyses. */
class MetricCommandsTest {
    private static final String NORTH =
            Cli.GMV + " AND customer_id IN (SELECT customer_id FROM dim_customer WHERE region = 'North')";

    @TempDir
    Path folder;

    private Cli cli;

    @BeforeEach
    void makeWarehouse() throws IOException {
        cli = Cli.onEverrest(folder);
    }

    @Test
    void aSliceByFlagsInWordsOrInAFileIsTheSameFigure() throws IOException, SQLException {
        String north = Cli.dollars(cli.figure("everrest.db", NORTH));
        cli.write(
                "cases.jsonl",
                Cli.JSON.writeValueAsString(Map.of(
                        "sql", NORTH, "metric", "gmv", "period", "2025-11", "where", Map.of("region", "North"))));
        cli.write(
                "questions.yaml", "- {id: north, question: GMV, period: 2025-11, where: {region: [North]}, by: tier}");

        assertThat(cli.run("metric", "gmv", "--period", "2025-11", "--where", "region=north")
                        .out())
                .startsWith("VERIFIED")
                .contains(north);
        assertThat(cli.run("ask", "GMV by region in November 2025").out())
                .containsPattern("North +" + Pattern.quote(north));
        assertThat(cli.run("check", "--batch", "cases.jsonl")
                        .json()
                        .get("label")
                        .asText())
                .isEqualTo("VERIFIED");
        assertThat(cli.run("run", "questions.yaml", "--json").json().at("/questions/0/rows"))
                .hasSize(3);
    }

    @Test
    void anUnknownNameOrAnImpossiblePeriodIsNamed() {
        cli.run("metric", "gmv", "--period", "2025-11", "--by", "regoin").assertRefused(2, "region");
        cli.run("metric", "gmv", "--period", "2025-11", "--where", "region=Nort' OR '1'='1")
                .assertRefused(2, "North");
        cli.run("metric", "gmv", "--period", "2025-11", "--where", "North").assertRefused(2, "DIMENSION=VALUE");
        cli.run("metric", "gmv", "--period", "2025-02-30").assertRefused(2, "2025-02-30");
    }

    @Test
    void routeShowsABindingOrItsReadings() throws IOException {
        JsonNode ranked = cli.run("route", "Top 3 categories by revenue in Q4 2025", "--json")
                .json();
        Cli.Result unclear = cli.run("route", "Orders on 03/04/2026");

        assertThat(ranked.get("binding").toString())
                .contains("\"start\":\"2025-10-01\"", "\"by\":[\"category\"]", "\"top\":3");
        assertThat(unclear.out()).contains("NEEDS_CLARIFICATION", "1. ", "3 April 2026", "4 March 2026");
        assertThat(unclear.exit()).isEqualTo(1);
    }

    @Test
    void heldOutWordingsAreNeverBoundWronglyAndNineInTenAreBound() throws IOException {
        Path file =
                Path.of("../core/src/test/resources/everrest/wordings.jsonl").toAbsolutePath();
        List<JsonNode> cases = Cli.JSON
                .readerFor(JsonNode.class)
                .<JsonNode>readValues(file.toFile())
                .readAll();
        List<JsonNode> routes = cli.run("route", "--batch", file.toString()).jsonLines();
        int bound = 0;
        for (int index = 0; index < cases.size(); index++) {
            JsonNode binding = routes.get(index).get("binding");
            assertThat(routes.get(index).path("label"))
                    .isEqualTo(cases.get(index).path("label"));
            if (!binding.isNull()) {
                bound++;
                assertThat(parts(binding)).isEqualTo(parts(cases.get(index).get("expect")));
            }
        }
        assertThat(bound).isGreaterThanOrEqualTo(36);
    }

    /** A binding's words and numbers, in any order. The cases do not say whether a change is worked out. */
    private static List<String> parts(JsonNode binding) {
        return Stream.of(
                        binding.toString().replace(",\"growth\":\"versus\"", "").split("\\W+"))
                .sorted()
                .toList();
    }

    @Test
    void aConversationFollowsOnAndOutlivesABadQuestion() throws IOException {
        Cli.Result result = cli.reading(
                        "Orders on 03/04/2026\n1\nWhat is the weather?\nGMV in November 2025\nby region\nexit\nGMV in May")
                .run("ask", "--json");

        assertThat(result.jsonLines())
                .map(line -> line.get("label").asText())
                .containsExactly("NEEDS_CLARIFICATION", "VERIFIED", "VERIFIED", "VERIFIED");
        assertThat(result.jsonLines().get(3).get("binding").toString()).contains("gmv", "2025-11-01", "region");
        assertThat(result.err()).contains("--model");
    }

    @Test
    void aComparisonGivesBothFiguresAndTheChange() {
        assertThat(cli.run("ask", "GMV in January 2026 versus December 2025").out())
                .containsPattern("(?s)January 2026.*down \\$.*%.*December 2025");
        assertThat(cli.run("ask", "GMV by tier in January 2026 versus December 2025")
                        .out())
                .containsPattern("standard +\\$\\S+ +\\$\\S+ +-\\$\\S+ +-\\d");
    }

    @Test
    void aSignatureHoldsUntilTheControlIsEdited() throws IOException {
        String[] signedGmv = {"metric", "gmv", "--period", "2025-11", "--require", "signed"};
        assertThat(cli.run(signedGmv).exit()).isEqualTo(1);
        assertThat(cli.run("sign", "gmv", "--by", "Controller: EMEA").exit()).isZero();
        assertThat(cli.run(signedGmv).exit()).isZero();
        assertThat(cli.run(signedGmv).out()).contains("By Controller: EMEA on ");

        cli.write(
                "registry.yaml",
                Files.readString(folder.resolve("registry.yaml"))
                        .replace("status = 'delivered'", "status <> 'cancelled'"));

        assertThat(cli.run("metric", "gmv", "--period", "2025-11").out()).startsWith("CHECKED");
        assertThat(cli.run("metric", "gmv", "--period", "2025-11").exit()).isEqualTo(1);
        assertThat(cli.run("pack", "--period", "2025-11", "--out", "pack.csv").exit())
                .isEqualTo(1);
        assertThat(cli.run("sign", "gmv", "--by", "Controller").err()).contains("not signed", "status/too-wide");
    }

    @Test
    void analysesAreRecordedAndReplay() throws IOException {
        JsonNode explained = cli.run("explain", "gmv", "--period", "2026-01", "--by", "category", "--json")
                .json();
        double contributions = explained
                .get("contributors")
                .valueStream()
                .mapToDouble(group -> group.get("change").asDouble())
                .sum();

        assertThat(contributions).isCloseTo(explained.get("change").asDouble(), Offset.offset(0.05));
        assertThat(cli.run("anomalies", "orders", "--every", "week", "--json")
                        .json()
                        .get("anomalies"))
                .isNotEmpty();
        assertThat(cli.run("ask", "Why did GMV drop in January 2026?").out())
                .startsWith("VERIFIED")
                .contains("fell by", "Before");
        assertThat(cli.run("replay", "transcript.json").exit()).isZero();

        cli.write(
                "registry.yaml",
                Files.readString(folder.resolve("registry.yaml"))
                        .replace("SUM(net_amount), 2", "SUM(net_amount) + 1, 2"));
        assertThat(cli.run("replay", "transcript.json").out()).contains("definition");
    }

    @Test
    void adventureWorksNeedsNoModelAndNoFlags() throws IOException {
        Path shared = Path.of("../../shared/adventureworks").toAbsolutePath();
        assumeTrue(Files.isDirectory(shared), "Skipped: the AdventureWorks data is not beside the project.");
        cli.write(
                "tieout.yaml",
                "db: " + shared.resolve("adventureworks.db") + "\nregistry: " + shared.resolve("registry.yaml"));

        String out = cli.reading("What were sales by territory last year?\nand in 2023?\n")
                .run("ask")
                .out();

        assertThat(out)
                .containsSubsequence(
                        "VERIFIED",
                        "Southwest",
                        "$9,121,931.65",
                        "VERIFIED",
                        "by territory, 1 January to 31 December 2023");
    }
}
