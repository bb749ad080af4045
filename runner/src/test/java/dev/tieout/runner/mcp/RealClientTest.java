package dev.tieout.runner.mcp;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tieout.Answer;
import dev.tieout.Verdict;
import dev.tieout.registry.Registry;
import dev.tieout.runner.Cli;
import dev.tieout.runner.Main;
import dev.tieout.transcripts.Transcript;
import io.modelcontextprotocol.client.McpClient;
import io.modelcontextprotocol.client.McpSyncClient;
import io.modelcontextprotocol.client.transport.ServerParameters;
import io.modelcontextprotocol.client.transport.StdioClientTransport;
import io.modelcontextprotocol.json.jackson2.JacksonMcpJsonMapper;
import io.modelcontextprotocol.spec.McpSchema;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The SDK's own client, and the server in a process of its own. */
class RealClientTest {
    @TempDir
    static Path folder;

    private static Cli cli;
    private static McpSyncClient client;

    @BeforeAll
    static void start() throws IOException {
        cli = Cli.onEverrest(folder);
        ServerParameters server = ServerParameters.builder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString())
                .args(
                        "-cp",
                        System.getProperty("java.class.path"),
                        Main.class.getName(),
                        "mcp",
                        "--today=2026-07-01",
                        "--registry=" + folder.resolve("registry.yaml"),
                        "--db=" + folder.resolve("everrest.db"),
                        "--transcript=" + folder.resolve("mcp.json"))
                .build();
        client = McpClient.sync(new StdioClientTransport(server, new JacksonMcpJsonMapper(Cli.JSON)))
                .clientInfo(McpSchema.Implementation.builder("test-client", "1").build())
                .initializationTimeout(Duration.ofMinutes(2))
                .requestTimeout(Duration.ofMinutes(2))
                .build();
        client.initialize();
    }

    @AfterAll
    static void stop() {
        client.closeGracefully();
    }

    @Test
    void listsMetricsAndTablesWithNoControlOrTrap() throws IOException {
        assertThat(client.listTools().tools())
                .map(McpSchema.Tool::name)
                .containsExactly("list_metrics", "describe_schema", "check_query", "ask_controls");
        JsonNode metrics = result("list_metrics", Map.of());
        JsonNode schema = result("describe_schema", Map.of());
        assertThat(schema.get("dialect").asText()).isEqualTo("SQLite");
        assertThat(schema.get("schema").asText()).contains("CREATE TABLE fact_orders");
        assertThat(metrics.get("dimensions").findValuesAsText("column")).contains("dim_customer.region");
        assertThat(Registry.load(folder.resolve("registry.yaml")).metrics())
                .isNotEmpty()
                .allSatisfy(metric -> assertThat(metrics + " " + schema)
                        .contains(metric.name(), metric.definition())
                        .doesNotContain(metric.trap(), "SELECT"));
    }

    @Test
    void aRejectionHasFeedbackAndNoFigure() throws IOException, SQLException {
        JsonNode verdict = checkGmv(Cli.ANY_STATUS);
        assertThat(verdict.get("label").asText()).isEqualTo("REJECTED");
        assertThat(verdict.get("feedback").asText()).contains("status/missing");
        assertThat(verdict.fieldNames()).toIterable().doesNotContain("rows", "control_rows", "gap");
        double control = cli.figure("everrest.db", Cli.GMV);
        double own = cli.figure("everrest.db", Cli.ANY_STATUS);
        assertThat(verdict.toString().replace(",", ""))
                .doesNotContain(
                        "" + (long) control,
                        "" + (long) own,
                        "" + (long) (own - control),
                        ":start",
                        "keep their amounts");
    }

    @Test
    void aGuessAboveTheFigureAndOneBelowGetTheSameAnswer() throws IOException {
        String high = checkGmv(Cli.GMV.replace("SUM(net_amount)", "SUM(net_amount) + 5"))
                .toString();
        String low = checkGmv(Cli.GMV.replace("SUM(net_amount)", "SUM(net_amount) - 5"))
                .toString();

        assertThat(high).contains("reconciliation/mismatch").isEqualTo(low.replace("- 5", "+ 5"));
    }

    @Test
    void aQueryThatPassesComesWithItsOwnRows() throws IOException, SQLException {
        JsonNode verified = checkGmv(Cli.GMV);
        assertThat(verified.get("label").asText()).isEqualTo("VERIFIED");
        assertThat(verified.at("/rows/0/0").doubleValue()).isEqualTo(cli.figure("everrest.db", Cli.GMV));
        assertThat(verified.has("control_rows")).isFalse();
        String count = "SELECT COUNT(*) FROM dim_merchant";
        JsonNode checked = result("check_query", Map.of("sql", count, "metric", ""));
        assertThat(checked.get("label").asText()).isEqualTo("CHECKED");
        assertThat(checked.at("/rows/0/0").doubleValue()).isEqualTo(cli.figure("everrest.db", count));
    }

    @Test
    void aNumberBesideTheVerifiedOneIsNotHandedOver() throws IOException {
        JsonNode verdict =
                checkGmv(Cli.GMV.replace("SUM(net_amount)", "SUM(net_amount), 2 * SUM(net_amount) AS forecast"));
        assertThat(verdict.get("label").asText()).isEqualTo("VERIFIED");
        assertThat(verdict.at("/rows/0")).hasSize(1);
        assertThat(verdict.get("columns").toString()).doesNotContain("forecast");
        assertThat(verdict.get("caveats").toString()).contains("no control covers");
    }

    @Test
    void checksASliceAgainstThatSliceOfTheControl() throws IOException {
        String sql = "SELECT region, SUM(net_amount) FROM fact_orders JOIN dim_customer USING (customer_id)"
                + " WHERE status = 'delivered' AND " + Cli.NOVEMBER + " GROUP BY region";
        JsonNode regions = result(
                "check_query", Map.of("sql", sql, "metric", "gmv", "period", "2025-11", "by", List.of("region")));
        assertThat(regions.get("label").asText()).isEqualTo("VERIFIED");
        Map<String, String> one = Map.of("region", regions.at("/rows/0/0").asText());
        JsonNode unsliced =
                result("check_query", Map.of("sql", Cli.GMV, "metric", "gmv", "period", "2025-11", "where", one));
        assertThat(unsliced.get("label").asText()).isEqualTo("REJECTED");
    }

    @Test
    void aBadCallIsAnErrorThatNamesItsCause() {
        assertThat(error(Map.of("sql", "SELECT 1", "control_sql", "SELECT 1"))).contains("control_sql");
        assertThat(error(Map.of("metric", "gmv"))).contains("sql");
        assertThat(error(Map.of("sql", Cli.GMV, "by", "region"))).contains("by");
        assertThat(error(Map.of("sql", Cli.GMV, "metric", "gmw", "period", "2025-11")))
                .contains("Did you mean 'gmv'");
        assertThat(error(Map.of("sql", Cli.GMV, "metric", "gmv", "period", "2025-13")))
                .contains("2025-13");
    }

    @Test
    void recordsWhatWasTriedSoThatItCanBeReplayedAndReviewed() throws IOException {
        String sql = "DELETE FROM fact_orders";
        assertThat(checkGmv(sql).get("label").asText()).isEqualTo("REJECTED");
        List<Transcript.Entry> entries =
                Transcript.read(folder.resolve("mcp.json")).entries();
        Answer last = entries.get(entries.size() - 1).answer();
        assertThat(last.model()).isEqualTo("mcp:test-client");
        assertThat(last.verdict().map(Verdict::sql)).contains(sql);
        assertThat(last.attempts().get(0).exchange().messages()).isEmpty();
        assertThat(cli.run("replay", "mcp.json").out()).startsWith("No differences");
        assertThat(cli.run("review", "mcp.json", "--out", "mcp.html").exit()).isZero();
    }

    private static JsonNode checkGmv(String sql) throws IOException {
        return result(
                "check_query",
                Map.of("sql", sql, "question", "What was GMV in November 2025?", "metric", "gmv", "period", "2025-11"));
    }

    private static JsonNode result(String tool, Map<String, Object> arguments) throws IOException {
        McpSchema.CallToolResult result = call(tool, arguments);
        assertThat(result.isError()).as(text(result)).isFalse();
        JsonNode json = Cli.JSON.readTree(text(result));
        assertThat(json).isEqualTo(Cli.JSON.valueToTree(result.structuredContent()));
        return json;
    }

    private static String error(Map<String, Object> arguments) {
        McpSchema.CallToolResult result = call("check_query", arguments);
        assertThat(result.isError()).isTrue();
        return text(result);
    }

    private static McpSchema.CallToolResult call(String tool, Map<String, Object> arguments) {
        return client.callTool(
                McpSchema.CallToolRequest.builder(tool).arguments(arguments).build());
    }

    private static String text(McpSchema.CallToolResult result) {
        return ((McpSchema.TextContent) result.content().get(0)).text();
    }

    @Test
    void theControlsAnswerAQuestionWithoutSql() throws IOException {
        JsonNode answer = result(
                        "ask_controls", Map.of("question", "What share of GMV came from the North in November 2025?"))
                .path("answers")
                .path(0);

        assertThat(answer.path("label").asText()).isEqualTo("VERIFIED");
        assertThat(answer.path("columns").toString()).isEqualTo("[\"gmv\",\"total\",\"share_pct\"]");
        assertThat(answer.toString()).doesNotContain("SELECT");
    }
}
