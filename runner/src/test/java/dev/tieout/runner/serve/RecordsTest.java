package dev.tieout.runner.serve;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tieout.Model;
import dev.tieout.UnreachableException;
import dev.tieout.registry.Registry;
import dev.tieout.runner.Cli;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URLEncoder;
import java.net.http.HttpResponse;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** What the server says stays true when the registry, the records or the server itself change. Replies are scripted. */
@ParameterizedClass
@EnumSource(Warehouse.class)
class RecordsTest {
    private static final String TOKEN = "sixteen-characters-or-more";
    private static final String RED = "rgb(194,65,47)";
    private static final String GREEN = "rgb(43,138,110)";
    private static final Map<String, String> GMV = Map.of("question", "GMV in November 2025");

    @Parameter
    Warehouse warehouse;

    @TempDir
    Path folder;

    @Test
    void theServerFollowsTheRegistry() throws IOException {
        try (Site site = new Site(folder, warehouse, null, null)) {
            site.sign("gmv", "Treasury");
            String place = site.answer(GMV).get("place").asText();
            assertThat(site.get("/view/question?place=" + place)).contains("Treasury");

            site.editRegistry("SELECT ROUND(SUM(net_amount), 2)", "SELECT ROUND(SUM(net_amount) * 2, 2)");
            assertThat(site.answer(GMV).get("label").asText()).isNotEqualTo("VERIFIED");
            assertThat(site.get("/view/registry")).contains("STALE");

            site.sign("gmv", "Group Reporting");
            JsonNode checked = site.lines(
                            "/api/check", Map.of("place", place, "sql", Cli.GMV.replace(") FROM", ") * 2 FROM")))
                    .get(0);
            assertThat(checked.get("label").asText()).isEqualTo("VERIFIED");
            assertThat(site.get("/view/question?place=" + checked.get("place").asText()))
                    .contains("Group Reporting", "* 2")
                    .doesNotContain("Treasury");

            site.editRegistry("metrics:", "metrics: [");
            HttpResponse<String> refused = site.send("/api/ask", GMV).join();
            assertThat(refused.statusCode()).isEqualTo(503);
            assertThat(refused.body()).contains("no longer loads", "registry.yaml");
            assertThat(site.get("/view/log")).contains("This was not answered. The registry no longer loads");
            site.editRegistry("metrics: [", "metrics:");
            assertThat(site.answer(GMV).get("label").asText()).isEqualTo("VERIFIED");
        }
    }

    @Test
    void aConversationOutlastsTheServerAndATypo() throws IOException {
        try (Site site = new Site(folder, warehouse, null, null)) {
            site.answer(Map.of("question", "Toys revenue in November 2025", "conversation", "c"));
            site.send("/api/ask", Map.of("question", "what abuot xqzt?", "conversation", "c"))
                    .join();
            site.restart();

            JsonNode answer = site.answer(Map.of("question", "what about GMV in December?", "conversation", "c"));

            assertThat(answer.get("rows"))
                    .isEqualTo(site.answer(Map.of("question", "Toys GMV in December 2025"))
                            .get("rows"));
            assertThat(site.get("/view/conversation?name=c")).containsSubsequence("what about GMV", "Toys revenue");
        }
    }

    @Test
    void aConversationKeepsItsSliceThroughASearchForUnusualWeeksAndHelp() throws IOException {
        try (Site site = new Site(folder, warehouse, null, null)) {
            JsonNode expected =
                    site.answer(Map.of("question", "Toys GMV in January 2026")).get("rows");
            for (String name : List.of("live", "restarted")) {
                for (String question : List.of("Toys GMV in December 2025", "Which weeks were unusual?", "help")) {
                    site.answer(Map.of("question", question, "conversation", name));
                }
                if (name.equals("restarted")) {
                    site.restart();
                }

                assertThat(site.answer(Map.of("question", "and January?", "conversation", name))
                                .get("rows"))
                        .as(name)
                        .isEqualTo(expected);
            }
        }
    }

    @Test
    void aStatementAndAVarianceArePassedOnAsTheyWereAsked() throws IOException {
        try (Site site = Site.ofLedger(folder, warehouse)) {
            site.sign("revenue", "Treasury");
            assertThat(download(site, "P&L against budget for Q1 2026", "csv"))
                    .contains(
                            "Metric,\"Income statement, against budget\"",
                            "Revenue,Credits less debits on revenue accounts. Owner: Finance. Signed by Treasury",
                            "The budget of the same accounts. Owner: FP&A. In the registry, but nobody has signed it.",
                            ",Actual,Budget,Variance,%,,Unit")
                    .containsPattern("\nCost of sales,\\d+\\.\\d\\d,\\d+\\.00,\\d+\\.\\d\\d,1\\.0,unfavourable,USD");
            assertThat(download(site, "Opex in Q1 2026 excluding rent", "csv"))
                    .contains("Metric,Operating expenses excluding the Rent account");
            assertThat(download(site, "Why was opex over budget in March 2026?", "csv"))
                    .contains("Account,Budget,Actual,Variance");
        }
    }

    private static String download(Site site, String question, String format) throws IOException {
        String place = site.answer(Map.of("question", question)).get("place").asText();
        return site.get("/api/download?place=" + place + "&as=" + format);
    }

    @Test
    void aRiseInACostIsDrawnAsBadNews() throws IOException {
        try (Site site = Site.ofLedger(folder, warehouse)) {
            site.editRegistry(
                    "  - name: gross_margin",
                    "  - {name: outgoings, owner: Finance, unit: USD, definition: All costs., formula: cost_of_sales + operating_expenses}\n  - name: gross_margin");
            for (String cost : List.of("opex", "outgoings")) {
                assertThat(download(site, "Why did " + cost + " change by entity in March 2026?", "svg"))
                        .contains("rose by", RED)
                        .doesNotContain(GREEN);
            }
        }
    }

    @Test
    void aFigureUnderABrokenTieOpensAndAFormulaLeadsToItsInputs() throws IOException {
        try (Site site = Site.ofLedger(folder, warehouse)) {
            JsonNode answer = site.answer(Map.of("question", "Gross profit in Q2 2026"));

            assertThat(answer.get("label").asText()).isEqualTo("CHECKED");
            assertThat(panel(site, answer, 0)).contains("By entity", ">Revenue<", ">Cost of sales<");
        }
    }

    @Test
    void aQuerysRowOpensWhateverItsColumnsAreCalled() throws IOException {
        try (Site site = new Site(folder, warehouse, null, null)) {
            String sql = "SELECT SUM(net_amount) AS total, category AS kind FROM fact_orders JOIN dim_merchant"
                    + " USING (merchant_id) WHERE status = 'delivered' AND order_ts >= :start AND order_ts < :end"
                    + " GROUP BY category ORDER BY category DESC";
            JsonNode answer = site.lines(
                            "/api/check", Map.of("question", "GMV by category in November 2025", "sql", sql))
                    .get(0);

            assertThat(panel(site, answer, 0)).contains("GMV for the Toys category, 1 to 30 November 2025");
        }
    }

    private static String panel(Site site, JsonNode answer, int row) {
        return site.send("/view/figure", Map.of("place", answer.get("place").asText(), "row", row))
                .join()
                .body();
    }

    @Test
    void aDeletedTranscriptIsFlaggedAndPassesOnNeitherMarksNorLinks() throws IOException {
        try (Site site = new Site(folder, warehouse, Site::forgetful, null)) {
            String link = site.answer(GMV).get("link").asText();
            site.lines("/api/marks", Map.of("place", "1/q1", "attempt", 1, "right", true));
            Files.delete(site.records.resolve("transcript-0001.json"));
            assertThat(site.answer(GMV).get("place").asText()).isEqualTo("2/q1");
            Files.delete(site.records.resolve("transcript-0002.json"));
            site.restart();

            assertThat(site.get("/view/log"))
                    .contains("transcript-0002.json is missing", "transcript-0001.json is missing");
            assertThat(site.answer(GMV).get("place").asText()).isEqualTo("3/q1");
            assertThat(site.lines("/api/log", null).get(0).at("/questions/0/attempts/0/marks"))
                    .isEmpty();
            String stamp = link.substring(link.lastIndexOf('/') + 1);
            assertThat(site.send("/view/question?place=3/q1&stamp=" + stamp, null)
                            .join()
                            .statusCode())
                    .isEqualTo(404);
        }
    }

    @Test
    void everyMarkIsKeptWithWhoMadeIt() throws IOException {
        try (Site site = new Site(folder, warehouse, Site::forgetful, TOKEN)) {
            site.answer(GMV, Site.USER_HEADER, "treasury@example.com", "Tieout-Name", "Someone else");
            site.stop();
            Files.writeString(site.records.resolve("marks.json"), """
                    {"format": 1, "marks": {"1/q1/1": {"right": true, "note": "Old.", "at": "2026-07-01T09:00:00Z"}}}""");
            site.restart();
            Map<String, Object> wrong = Map.of("place", "1/q1", "attempt", 1, "right", false, "note", "Returns count.");
            site.lines("/api/marks", wrong, "Tieout-Name", "Contr%C3%B4le");
            site.lines("/api/marks", wrong, "Tieout-Name", "Contr%C3%B4le");
            site.lines(
                    "/api/marks",
                    Map.of("place", "1/q1", "attempt", 1, "note", "Ask billing."),
                    Site.USER_HEADER,
                    "audit");

            JsonNode question = site.lines("/api/log", null).get(0).at("/questions/0");
            assertThat(question.get("asked_by").toString())
                    .isEqualTo("{\"name\":\"treasury@example.com\",\"self_declared\":false}");
            assertThat(question.at("/attempts/0/marks"))
                    .map(mark -> mark.get("note").asText()
                            + mark.at("/by/name").asText()
                            + mark.at("/by/self_declared").asText())
                    .containsExactly("Old.", "Returns count.Contrôletrue", "Ask billing.auditfalse");
            assertThat(question.at("/attempts/0/mark/right").asBoolean(true)).isFalse();
            assertThat(site.get("/view/log?show=wrong&words=billing")).contains("reviewed, marked wrong");
            assertThat(site.get("/view/log?words=invoicing")).contains("No match");
        }
    }

    @Test
    void stoppingTheServerKeepsTheAttemptsThatWereSeen() throws IOException, InterruptedException {
        CountDownLatch secondAttempt = new CountDownLatch(1);
        try (Site site = new Site(folder, warehouse, stuckAfterOne(secondAttempt, new CountDownLatch(1)), null)) {
            CompletableFuture<HttpResponse<String>> asking = site.send("/api/ask", GMV);
            secondAttempt.await();
            site.restart();
            asking.cancel(true);

            assertThat(site.lines("/api/log", null).get(0).at("/questions/0/attempts"))
                    .hasSize(1);
            assertThat(site.get("/view/question?place=1/q1")).doesNotContain("no attempt was left");
        }
    }

    @Test
    void aQuestionWhoseClientHasLeftIsCancelled() throws IOException, InterruptedException {
        CountDownLatch secondAttempt = new CountDownLatch(1);
        CountDownLatch cancelled = new CountDownLatch(1);
        String body = Cli.JSON.writeValueAsString(GMV);
        try (Site site = new Site(folder, warehouse, stuckAfterOne(secondAttempt, cancelled), null)) {
            try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), site.port())) {
                socket.getOutputStream()
                        .write(("POST /api/ask HTTP/1.1\r\nHost: localhost\r\nContent-Length: " + body.length()
                                        + "\r\n\r\n" + body)
                                .getBytes(StandardCharsets.UTF_8));
                secondAttempt.await();
            }

            assertThat(cancelled.await(1, TimeUnit.MINUTES)).isTrue();
        }
    }

    private static Model stuckAfterOne(CountDownLatch secondAttempt, CountDownLatch cancelled) {
        return messages -> {
            if (messages.size() == 2) {
                return Site.forgetful(messages);
            }
            secondAttempt.countDown();
            try {
                new CountDownLatch(1).await();
            } catch (InterruptedException interrupted) {
                cancelled.countDown();
                Thread.currentThread().interrupt();
            }
            throw new UnreachableException("The wait was interrupted.", null);
        };
    }

    @Test
    void anAnswerDownloadsWholeWithItsLabelDefinitionAndSigner() throws IOException, SQLException {
        try (Site site = new Site(folder, warehouse, null, null)) {
            site.sign("gmv", "=Treasury");
            JsonNode answer = site.answer(Map.of("question", "GMV by day in the first half of 2026"));
            String download = "/api/download?place=" + answer.get("place").asText() + "&as=";
            site.restart();

            String csv = site.get(download + "csv");
            assertThat(csv).contains("Label,VERIFIED", "Definition,", "Signed by =Treasury", "\r\n2026-06-");
            assertThat(csv.lines().filter(line -> line.startsWith("2026-")))
                    .hasSizeGreaterThan(100)
                    .hasSameSizeAs(answer.get("rows"));
            assertThat(site.get(download + "xlsx")).startsWith("PK");
            assertThat(site.get(download + "svg")).contains("GMV by day", "VERIFIED");
        }
    }

    @Test
    void theLogFindsACellAndAFigureHoweverItIsTyped() throws IOException {
        try (Site site = new Site(folder, warehouse, null, null)) {
            JsonNode row = site.answer(Map.of("question", "GMV by category in 2025-11"))
                    .at("/rows/5");
            double figure = row.get(1).asDouble();

            for (String typed : List.of(
                    row.get(0).asText(),
                    Cli.dollars(figure),
                    String.format(Locale.GERMANY, "%,.2f", figure),
                    String.format(Locale.US, "%.1fk", figure / 1000))) {
                assertThat(site.get("/view/log?words=" + URLEncoder.encode(typed, StandardCharsets.UTF_8)))
                        .as(typed)
                        .contains("GMV by category", "no model", " UTC");
            }
            assertThat(site.get("/view/log?words=987654321")).contains("No match");
        }
    }

    @Test
    void aControlsOwnSqlPassesInTheEditor() throws IOException {
        try (Site site = new Site(folder, warehouse, null, null)) {
            String place = site.answer(GMV).get("place").asText();
            String control =
                    Registry.load(folder.resolve("registry.yaml")).metric("gmv").controlSql();

            assertThat(site.lines("/api/check", Map.of("place", place, "sql", control))
                            .get(0)
                            .get("label")
                            .asText())
                    .isEqualTo("VERIFIED");
        }
    }
}
