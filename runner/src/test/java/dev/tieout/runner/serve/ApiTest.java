package dev.tieout.runner.serve;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tieout.Model;
import dev.tieout.UnreachableException;
import dev.tieout.runner.Cli;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.http.HttpResponse;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.YearMonth;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

@ParameterizedClass
@EnumSource(Warehouse.class)
class ApiTest {
    private static final String TOKEN = "sixteen-characters-or-more";

    @Parameter
    Warehouse warehouse;

    @TempDir
    Path folder;

    @Test
    void attemptsArriveAndAMarkSurvivesARestart() throws IOException {
        try (Site site = new Site(folder, warehouse, Site::forgetful, null)) {
            List<JsonNode> events = site.lines("/api/ask", Map.of("question", "GMV in November 2025"));
            String place = events.get(2).get("place").asText();
            site.lines("/api/marks", Map.of("place", place, "attempt", 1, "right", true, "note", "No status."));
            JsonNode edited = site.lines("/api/check", Map.of("place", place, "sql", Cli.ANY_STATUS))
                    .get(0);
            site.restart();

            assertThat(events)
                    .map(event -> event.get("event").asText() + " "
                            + event.get("label").asText())
                    .containsExactly("attempt REJECTED", "attempt VERIFIED", "answer VERIFIED");
            assertThat(edited.get("label").asText() + edited.get("model").asText())
                    .isEqualTo("REJECTEDa person");
            assertThat(site.lines("/api/log", null)
                            .get(0)
                            .at("/questions/0/attempts/0/mark/note")
                            .asText())
                    .isEqualTo("No status.");
            assertThat(site.send("/api/marks", Map.of("place", place, "attempt", 2, "right", true))
                            .join()
                            .statusCode())
                    .isEqualTo(400);
            assertThat(site.replay().exit()).isZero();
        }
    }

    @Test
    void anAnalysisIsRecordedWithItsSlicesAndReplays() throws IOException {
        try (Site site = new Site(folder, warehouse, Site::forgetful, null)) {
            JsonNode answer = site.lines("/api/ask", Map.of("question", "Why did GMV drop in January 2026?"))
                    .get(0);
            JsonNode recorded = Cli.JSON
                    .readTree(site.records.resolve("transcript-0001.json").toFile())
                    .get("questions");

            assertThat(answer.get("place").asText()).isEqualTo("1/q1");
            assertThat(answer.get("answer").asText()).startsWith("GMV fell by");
            assertThat(recorded).map(question -> question.get("id").asText()).startsWith("q1", "q1.1");
            assertThat(recorded.at("/0/analysis/explanation/whole/change").asDouble())
                    .isNegative()
                    .isCloseTo(answer.get("change").asDouble(), within(0.005));
            assertThat(site.replay().exit()).isZero();
        }
    }

    @Test
    void otherSitesAndCallersAreRefused() throws IOException {
        try (Site site = new Site(folder, warehouse, Site::forgetful, TOKEN);
                Socket socket = new Socket(InetAddress.getLoopbackAddress(), site.port())) {
            String bearer = "Bearer " + TOKEN;
            socket.getOutputStream()
                    .write("GET / HTTP/1.1\r\nHost: other.example\r\nConnection: close\r\n\r\n"
                            .getBytes(StandardCharsets.UTF_8));

            assertThat(new String(socket.getInputStream().readAllBytes(), StandardCharsets.UTF_8))
                    .startsWith("HTTP/1.1 403");
            assertThat(site.send("/api/registry", null, "Authorization", bearer, "Origin", "http://other.example")
                            .join()
                            .statusCode())
                    .isEqualTo(403);
            assertThat(site.send("/api/registry", null).join().statusCode()).isEqualTo(401);
            assertThat(site.send("/view/log", null, "Authorization", bearer + "x")
                            .join()
                            .statusCode())
                    .isEqualTo(401);
            assertThat(site.lines("/api/registry", null).get(0).get("metrics")).hasSize(5);
            assertThat(site.send("/api/ask", "{", "Authorization", bearer)
                            .join()
                            .body())
                    .contains("not JSON");
        }
    }

    /** The body comes in chunks and states no length, or is only announced. */
    @ParameterizedTest
    @CsvSource({
        "/api/ask,1000001,true",
        "/api/ask,1000001,false",
        "/api/pictures,10000001,true",
        "/api/pictures,10000001,false"
    })
    void aBodyPastItsLimitIsRefusedBeforeItEnds(String path, int size, boolean chunked) throws IOException {
        try (Site site = new Site(folder, warehouse, Site::forgetful, null);
                Socket socket = new Socket(InetAddress.getLoopbackAddress(), site.port())) {
            String rest = chunked
                    ? "Transfer-Encoding: chunked\r\n\r\n" + Integer.toHexString(size) + "\r\n" + " ".repeat(size)
                    : "Content-Length: " + size + "\r\n\r\n ";
            socket.getOutputStream()
                    .write(("POST " + path + " HTTP/1.1\r\nHost: localhost\r\n" + rest)
                            .getBytes(StandardCharsets.UTF_8));

            assertThat(new String(socket.getInputStream().readNBytes(12), StandardCharsets.UTF_8))
                    .isEqualTo("HTTP/1.1 413");
        }
    }

    @Test
    void anUploadPastTheLimitIsRefused() {
        assertThatThrownBy(() -> uploadWithin(new Uploads(), Uploads.MOST_AT_ONCE))
                .hasMessageContaining("4 uploads at once");
        assertThatThrownBy(() -> uploadWithin(new Uploads(), Uploads.MOST_AT_ONCE - 1))
                .hasMessageContaining("not a PNG");
    }

    private static byte[] uploadWithin(Uploads uploads, int further) {
        uploads.add("a.png", () -> further == 0 ? new byte[0] : uploadWithin(uploads, further - 1));
        return new byte[0];
    }

    @Test
    void aQuestionThatGetsNoAnswerIsRecordedAndReplays() throws IOException {
        try (Site site = new Site(
                folder,
                warehouse,
                messages -> {
                    throw new UnreachableException("The model is down.", null);
                },
                null)) {
            assertThat(site.send("/api/ask", Map.of("question", "GMV in 2025-11"))
                            .join()
                            .statusCode())
                    .isEqualTo(502);
            assertThat(site.send("/api/ask", Map.of("question", "x".repeat(2_001)))
                            .join()
                            .statusCode())
                    .isEqualTo(400);

            assertThat(site.lines("/api/log", null).get(0).get("questions"))
                    .map(question -> question.get("answer").asText())
                    .containsExactly("This was not answered. The model is down.");
            site.replay().assertRefused(2, "no question with SQL");

            site.lines("/api/check", Map.of("question", "GMV in 2025-11", "sql", Cli.GMV));
            assertThat(site.replay().exit()).isZero();
        }
    }

    @Test
    void theLogShowsThatARecordWasEdited() throws IOException {
        try (Site site = new Site(folder, warehouse, Site::forgetful, null)) {
            site.lines("/api/ask", Map.of("question", "GMV in 2025-11"));
            Path file = site.records.resolve("transcript-0001.json");
            Files.writeString(file, Files.readString(file).replace("\"count\": 1", "\"count\": 2"));

            assertThat(site.send("/view/log", null).join().body()).contains("count of questions is 2, but it holds 1");
        }
    }

    @Test
    void anAddressOtherThanLoopbackNeedsAToken() throws IOException {
        InetAddress everywhere = InetAddress.getByAddress(new byte[4]);

        assertThatThrownBy(() -> new Access(everywhere, List.of(), null, null)).hasMessageContaining("TIEOUT_TOKEN");
        assertThatThrownBy(() -> new Access(everywhere, List.of(), "short", null))
                .hasMessageContaining("16 characters");
        assertThatThrownBy(() -> new Access(InetAddress.getLoopbackAddress(), List.of(), null, Site.USER_HEADER))
                .hasMessageContaining("--user-header needs a token");
    }

    /** Each client follows on in a conversation of its own, with a slice that no other has. */
    @Test
    void thirtyTwoClientsGetTheirOwnAnswersAndEachIsRecorded() throws Exception {
        int rounds = Integer.getInteger("tieout.rounds", 3);
        List<String> regions = List.of("North", "South", "East", "West");
        Model bySlice = messages -> {
            String request = messages.get(1).text();
            String region =
                    regions.stream().filter(request::contains).findFirst().orElse("");
            return Model.Reply.of(Site.forgetful(messages).text() + inRegion(region));
        };
        ExecutorService clients = Executors.newFixedThreadPool(32);
        try (Site site = new Site(folder, warehouse, bySlice, null)) {
            Map<String, String> given = new ConcurrentHashMap<>();
            List<Callable<Void>> work = IntStream.range(0, 32)
                    .<Callable<Void>>mapToObj(client -> () -> {
                        String region = regions.get(client % 4);
                        for (int round = 0; round < rounds; round++) {
                            YearMonth month = YearMonth.of(2025, 11).plusMonths((client / 4 + round) % 8);
                            String question =
                                    round == 0 ? "GMV in " + region + " in " + month : "and in " + month + "?";
                            JsonNode answer = site.lines(
                                            "/api/ask", Map.of("question", question, "conversation", "c" + client))
                                    .get(2);
                            double figure = site.cli.figure(
                                    "everrest.db",
                                    "SELECT SUM(net_amount) FROM fact_orders WHERE status = 'delivered' AND order_ts LIKE '"
                                            + month + "%'" + inRegion(region));
                            assertThat(answer.get("label").asText()
                                            + answer.get("answer").asText())
                                    .startsWith("VERIFIED")
                                    .contains(region, Cli.dollars(figure));
                            given.put(
                                    answer.get("place").asText(),
                                    answer.get("answer").asText());
                        }
                        return null;
                    })
                    .toList();
            for (Future<Void> client : clients.invokeAll(work)) {
                client.get();
            }
            Map<String, String> logged = new HashMap<>();
            int pages = site.lines("/api/log", null).get(0).get("pages").asInt();
            for (int page = 1; page <= pages; page++) {
                site.lines("/api/log?page=" + page, null)
                        .get(0)
                        .get("questions")
                        .forEach(question -> logged.put(
                                question.get("place").asText(),
                                question.get("answer").asText()));
            }

            assertThat(logged).hasSize(32 * rounds).isEqualTo(given);
        } finally {
            clients.shutdownNow();
        }
    }

    private static String inRegion(String region) {
        return " AND customer_id IN (SELECT customer_id FROM dim_customer WHERE region = '" + region + "')";
    }

    @Test
    void aRequestPastTheLimitIsRefusedAndAModelThatIsDownIsNamed() throws IOException, InterruptedException {
        CountDownLatch arrived = new CountDownLatch(Server.MOST_AT_ONCE);
        CompletableFuture<Model.Reply> reply = new CompletableFuture<>();
        Model stuck = messages -> {
            arrived.countDown();
            reply.join();
            throw new UnreachableException("The model is down.", null);
        };
        try (Site site = new Site(folder, warehouse, stuck, null)) {
            List<CompletableFuture<HttpResponse<String>>> waiting = Stream.generate(
                            () -> site.send("/api/ask", Map.of("question", "GMV in 2025-11")))
                    .limit(Server.MOST_AT_ONCE)
                    .toList();
            arrived.await();
            int status = site.send("/api/registry", null).join().statusCode();
            reply.complete(Model.Reply.of(""));

            assertThat(status).isEqualTo(503);
            assertThat(waiting)
                    .map(response ->
                            response.join().statusCode() + response.join().body())
                    .containsOnly("502{\"error\":\"The model is down.\"}");
        }
    }
}
