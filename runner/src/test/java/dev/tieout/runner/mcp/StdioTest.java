package dev.tieout.runner.mcp;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tieout.runner.Cli;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What is on the pipes themselves. */
class StdioTest {
    private static final String HELLO = """
            {"jsonrpc": "2.0", "id": 0, "method": "initialize", "params": {"protocolVersion": "2025-06-18", \
            "capabilities": {}, "clientInfo": {"name": "pipe", "version": "1"}}}
            """;
    private static final String READY = "{\"jsonrpc\": \"2.0\", \"method\": \"notifications/initialized\"}\r\n";

    @TempDir
    Path folder;

    private Cli cli;

    @BeforeEach
    void makeWarehouse() throws IOException {
        cli = Cli.onEverrest(folder);
    }

    @Test
    void answersEveryLineToTheLastAndPrintsNothingElse() throws IOException {
        String input = HELLO + check(1, Cli.GMV) + "\n" + READY + "\nnot JSON\n[]\nnull\n"
                + check(2, " ".repeat(5 << 20)) + "\n" + check(3, Cli.ANY_STATUS);
        Cli.Result result = cli.reading(input).run("mcp");
        List<JsonNode> replies = result.jsonLines();
        assertThat(replies).allMatch(reply -> reply.get("jsonrpc").asText().equals("2.0"));
        assertThat(replies)
                .map(reply -> reply.get("id") + " "
                        + reply.at("/result/structuredContent/label").asText()
                        + reply.at("/error/code").asText())
                .containsExactly(
                        "0 ", "1 VERIFIED", "null -32700", "null -32700", "null -32700", "null -32600", "3 REJECTED");
        assertThat(result.out()).hasLineCount(replies.size());
        assertThat(result.err()).isEmpty();
        assertThat(result.exit()).isZero();
        assertThat(folder.resolve("transcript.json")).doesNotExist();
    }

    @Test
    void theFaultOfAControlGoesToTheLogAndNotToTheClient() throws IOException {
        String registry = Files.readString(folder.resolve("registry.yaml"));
        cli.write(
                "registry.yaml",
                registry.replace("ROUND(SUM(net_amount), 2)", "SUM(json_extract('{}', 'private' || status))"));
        Cli.Result result = cli.reading(HELLO + READY + check(1, Cli.GMV)).run("mcp");
        assertThat(result.err()).contains("the control of gmv", "private");
        assertThat(result.jsonLines().get(1).at("/result/isError").asBoolean()).isTrue();
        assertThat(result.out()).doesNotContain("private");
    }

    @Test
    void aQuestionFollowsOnFromTheLastAnswerAcrossThanks() throws IOException {
        String input = HELLO + READY + ask(1, "GMV in November 2025") + ask(2, "thanks") + ask(3, "and in December?");
        List<JsonNode> replies = cli.reading(input).run("mcp").jsonLines();
        assertThat(replies.get(2).toString()).contains("You are welcome");
        assertThat(replies.get(3).at("/result/structuredContent/answers/0").toString())
                .contains("VERIFIED", "GMV in December 2025 was");
    }

    @Test
    void refusesBadFilesBeforeItServes() throws IOException {
        cli.write("cut.json", "{\"format\": 1, \"questions\": [");
        cli.reading(HELLO).run("mcp", "--transcript", "cut.json").assertRefused(2, "cut.json", "cut short");
        cli.reading(HELLO).run("mcp", "--db", "none.db").assertRefused(2, "none.db");
    }

    @Test
    void stopsWhenTheClientNoLongerListens() throws IOException {
        OutputStream closed = OutputStream.nullOutputStream();
        closed.close();
        cli.reading(HELLO).runInto(closed, "mcp").assertRefused(2, "could not be written");
    }

    private static String ask(int id, String question) throws IOException {
        Map<String, Object> call = Map.of("name", "ask_controls", "arguments", Map.of("question", question));
        return Cli.JSON.writeValueAsString(Map.of("jsonrpc", "2.0", "id", id, "method", "tools/call", "params", call))
                + "\n";
    }

    private static String check(int id, String sql) throws IOException {
        Map<String, Object> call =
                Map.of("name", "check_query", "arguments", Map.of("sql", sql, "metric", "gmv", "period", "2025-11"));
        return Cli.JSON.writeValueAsString(Map.of("jsonrpc", "2.0", "id", id, "method", "tools/call", "params", call));
    }
}
