package dev.tieout.runner.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tieout.runner.Cli;
import dev.tieout.transcripts.Transcript;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AskCommandTest {
    private static final String SENTENCE = "{metric} for {period} came to {figure}.";

    @TempDir
    Path folder;

    private Cli cli;

    @BeforeEach
    void makeWarehouse() throws IOException {
        cli = Cli.onEverrest(folder);
    }

    @Test
    void showsAttemptsOnOneStreamAndTheAnswerOnTheOther() throws IOException, SQLException {
        byte[] before = Files.readAllBytes(folder.resolve("everrest.db"));
        Cli.Result result = askGmv(
                "--model", cli.scripted("replies", "DELETE FROM fact_orders", Cli.ANY_STATUS, Cli.GMV, SENTENCE));
        assertThat(result.err())
                .containsSubsequence("Attempt 1", "✗ read_only", "Attempt 2", "✗ status", "Attempt 3  verified");
        assertThat(result.out())
                .startsWith("VERIFIED  ")
                .contains("came to " + Cli.dollars(cli.figure("everrest.db", Cli.GMV)), "1 to 30 November 2025")
                .contains("The sum of net_amount on delivered lines", "Finance", "Nobody has signed")
                .doesNotContain("SELECT");
        assertThat(result.exit()).isZero();
        assertThat(recorded().get(0).answer().attempts()).hasSize(3);
        assertThat(folder.resolve("everrest.db")).hasBinaryContent(before);
    }

    @Test
    void namesAndRecordsTheWordsThatBindNothing() throws IOException {
        Cli.Result result = cli.run("ask", "Adjusted GMV for electronix in November 2025");

        assertThat(result.err().replaceAll("\\s+", " "))
                .contains("Not understood: 'Adjusted', 'electronix'.", "metrics: 'gmv'", "'category Electronics'");
        assertThat(recorded().get(0).answer().reading().unread().words()).containsExactly("Adjusted", "electronix");

        cli.run("ask", "adjusted revenue in December 2025");
        cli.run("review", "transcript.json", "--out", "review.html");

        assertThat(Files.readString(folder.resolve("review.html")).replaceAll("<[^>]*>|\\s", ""))
                .containsSubsequence("Wordsthatwerenotunderstood", "adjusted2", "electronix1");
    }

    @Test
    void givesNoRowsOnceTheRetriesAreSpent() throws IOException {
        Cli.Result result =
                askGmv("--model", cli.scripted("replies", "", Cli.ANY_STATUS, Cli.GMV), "--retries", "1", "--json");
        JsonNode answer = result.json();
        assertThat(answer.get("label").asText()).isEqualTo("REJECTED");
        assertThat(answer.get("attempts")).hasSize(2);
        assertThat(answer.get("rows")).isEmpty();
        assertThat(result.err()).isEmpty();
        assertThat(result.exit()).isEqualTo(1);
    }

    @Test
    void saysWhatACheckedAnswerRestsOn() throws IOException {
        String sql = "SELECT SUM(quantity) FROM fact_orders WHERE status = 'delivered' AND " + Cli.NOVEMBER;
        Cli.Result result = cli.run(
                "ask", "How many items were sold?", "--period", "2025-11", "--model", cli.scripted("replies", sql, ""));
        assertThat(result.out())
                .startsWith("CHECKED")
                .containsSubsequence("no metric", "Checked", "status: ", "Not checked", "reconciliation: ");
        assertThat(result.exit()).isZero();
    }

    @Test
    void answersFromTheControlWithNoModelAndAddsToTheTranscript() throws SQLException {
        assertThat(askGmv().out()).contains(Cli.dollars(cli.figure("everrest.db", Cli.GMV)), "No model was asked");
        askGmv();
        askGmv("--transcript", "other.json");
        assertThat(recorded()).map(Transcript.Entry::id).containsExactly("q1", "q2");
        assertThat(cli.run("review", "transcript.json", "other.json", "--out", "page.html")
                        .exit())
                .isZero();
        assertThat(folder.resolve("page.html")).content(StandardCharsets.UTF_8).contains("What was GMV?");
        cli.run("ask", "Which merchant joined first?").assertRefused(2, "--model");
    }

    @Test
    void spellsOutHowAQuestionWasRead() {
        assertThat(cli.run("ask", "Top 2 categories by GMV in the North in November 2025")
                        .out())
                .contains("gmv by category, region North, highest 2, 1 to 30 November 2025")
                .containsPattern("(?m)^  category +gmv$");
        assertThat(cli.run("ask", "GMV in March 2026 versus February 2026").out())
                .contains("gmv, 1 to 31 March 2026, against 1 to 28 February 2026");
        Cli.Result outside = cli.run("ask", "What was GMV in 2019?");
        assertThat(outside.out()).startsWith("NOT_IN_DATA").doesNotContain("Read as", "$");
        assertThat(outside.exit()).isEqualTo(1);
    }

    @Test
    void refusesABrokenTranscriptBeforeAskingAndLeavesItAlone() throws IOException {
        cli.write("transcript.json", "{\"format\": 1, \"questions\": [");
        askGmv("--model", cli.scripted("replies", Cli.GMV)).assertRefused(2, "transcript.json");
        assertThat(folder.resolve("transcript.json")).hasContent("{\"format\": 1, \"questions\": [");
    }

    @Test
    void namesAModelThatIsDown() throws IOException {
        int freed;
        try (ServerSocket own = new ServerSocket(0, 1, InetAddress.getByName("127.0.0.1"))) {
            freed = own.getLocalPort();
        }
        askGmv("--model", "ollama:any", "--base-url", "http://127.0.0.1:" + freed)
                .assertRefused(3, "127.0.0.1:" + freed);
    }

    @Test
    void recordsTheAttemptsMadeBeforeTheModelWasLost() throws IOException {
        assertThat(askGmv("--model", cli.scripted("replies", Cli.ANY_STATUS)).exit())
                .isEqualTo(3);
        assertThat(recorded().get(0).answer().attempts()).hasSize(1);
    }

    @Test
    void letsNoControlCharacterThrough() throws IOException {
        String sql =
                "SELECT MAX('\033[2J\u009b\u202e') AS \"a\007\", MIN(tier) FROM dim_merchant /* \033]0;title\007 */";
        String model = cli.scripted("replies", "```sql\n" + sql + "\n```", "\033[1m{figure}");
        cli.environment.put("NO_COLOR", "1");
        for (String json : List.of("--json=false", "--json")) {
            Cli.Result result = cli.inTerminal(80).run("ask", "Which\033[31m tier?", "--model", model, json);
            assertThat(result.out() + result.err()).contains("<U+001B>[2J").doesNotContainPattern("[\\p{C}&&[^\n]]");
        }
    }

    @Test
    void verifiesAdventureWorksRevenueAfterRejectingTotalDue() throws IOException {
        Path shared = Path.of("../../shared/adventureworks").toAbsolutePath();
        assumeTrue(Files.isDirectory(shared), "skipped: ../shared/adventureworks is absent");
        String year = " WHERE h.OrderDate >= '2024-01-01' AND h.OrderDate < '2025-01-01'";
        String model = cli.scripted(
                "replies",
                "SELECT SUM(TotalDue) FROM SalesOrderHeader h" + year,
                "SELECT SUM(d.LineTotal) FROM SalesOrderHeader h JOIN SalesOrderDetail d ON d.SalesOrderID = h.SalesOrderID"
                        + year,
                SENTENCE);
        cli.environment.put("TIEOUT_DB", shared.resolve("adventureworks.db").toString());
        cli.environment.put("TIEOUT_REGISTRY", shared.resolve("registry.yaml").toString());
        Cli.Result result = cli.run(
                "ask", "What was revenue in 2024?", "--metric", "revenue", "--period", "2024", "--model", model);
        assertThat(result.out()).startsWith("VERIFIED").contains("$43,671,889.50");
        assertThat(result.err())
                .containsSubsequence("Attempt 1  rejected", "SUM(TotalDue)", "✗ reconciliation", "Attempt 2  verified");
    }

    private List<Transcript.Entry> recorded() {
        return Transcript.read(folder.resolve("transcript.json")).entries();
    }

    private Cli.Result askGmv(String... more) {
        return cli.run(Stream.concat(
                        Stream.of("ask", "What was GMV?", "--metric", "gmv", "--period", "2025-11"), Stream.of(more))
                .toArray(String[]::new));
    }
}
