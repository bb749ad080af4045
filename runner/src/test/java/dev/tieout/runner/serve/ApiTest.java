package dev.tieout.runner.serve;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tieout.Model;
import dev.tieout.UnreachableException;
import dev.tieout.runner.Cli;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.YearMonth;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ApiTest {
    private static final String TOKEN = "sixteen-characters-or-more";
    private static final HttpClient CLIENT =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    @TempDir
    Path folder;

    private static CompletableFuture<HttpResponse<String>> send(
            Site site, String path, @Nullable Object body, String... headers) {
        HttpRequest.Builder request = HttpRequest.newBuilder(URI.create(site.url(path)));
        if (body != null) {
            request.POST(HttpRequest.BodyPublishers.ofString(
                    body instanceof String text
                            ? text
                            : Cli.JSON.valueToTree(body).toString()));
        }
        return CLIENT.sendAsync(
                (headers.length > 0 ? request.headers(headers) : request).build(),
                HttpResponse.BodyHandlers.ofString());
    }

    private static List<JsonNode> lines(CompletableFuture<HttpResponse<String>> response) throws IOException {
        assertThat(response.join().statusCode()).as(response.join().body()).isEqualTo(200);
        return Cli.JSON
                .readerFor(JsonNode.class)
                .<JsonNode>readValues(response.join().body())
                .readAll();
    }

    @Test
    void attemptsArriveAndAMarkSurvivesARestart() throws IOException {
        try (Site site = new Site(folder, Site::forgetful, null)) {
            List<JsonNode> events = lines(send(site, "/api/ask", Map.of("question", "GMV in November 2025")));
            String place = events.get(2).get("place").asText();
            lines(send(site, "/api/marks", Map.of("place", place, "attempt", 1, "right", true, "note", "No status.")));
            JsonNode edited = lines(send(site, "/api/check", Map.of("place", place, "sql", Cli.ANY_STATUS)))
                    .get(0);
            site.restart();

            assertThat(events)
                    .map(event -> event.get("event").asText() + " "
                            + event.get("label").asText())
                    .containsExactly("attempt REJECTED", "attempt VERIFIED", "answer VERIFIED");
            assertThat(edited.get("label").asText() + edited.get("model").asText())
                    .isEqualTo("REJECTEDa person");
            assertThat(lines(send(site, "/api/log", null))
                            .get(0)
                            .at("/questions/0/attempts/0/mark/note")
                            .asText())
                    .isEqualTo("No status.");
            assertThat(send(site, "/api/marks", Map.of("place", place, "attempt", 2, "right", true))
                            .join()
                            .statusCode())
                    .isEqualTo(400);
            assertThat(site.cli.run("replay", "records/transcript-0001.json").exit())
                    .isZero();
        }
    }

    @Test
    void otherSitesAndCallersAreRefused() throws IOException {
        try (Site site = new Site(folder, Site::forgetful, TOKEN);
                Socket socket = new Socket(InetAddress.getLoopbackAddress(), site.port())) {
            String bearer = "Bearer " + TOKEN;
            socket.getOutputStream()
                    .write("GET / HTTP/1.1\r\nHost: other.example\r\nConnection: close\r\n\r\n"
                            .getBytes(StandardCharsets.UTF_8));

            assertThat(new String(socket.getInputStream().readAllBytes(), StandardCharsets.UTF_8))
                    .startsWith("HTTP/1.1 403");
            assertThat(send(site, "/api/registry", null, "Authorization", bearer, "Origin", "http://other.example")
                            .join()
                            .statusCode())
                    .isEqualTo(403);
            assertThat(send(site, "/api/registry", null).join().statusCode()).isEqualTo(401);
            assertThat(send(site, "/view/log", null, "Authorization", bearer + "x")
                            .join()
                            .statusCode())
                    .isEqualTo(401);
            assertThat(lines(send(site, "/api/registry", null, "Authorization", bearer))
                            .get(0)
                            .get("metrics"))
                    .hasSize(5);
            assertThat(send(site, "/api/ask", "{", "Authorization", bearer)
                            .join()
                            .body())
                    .contains("not JSON");
            assertThat(send(site, "/api/ask", " ".repeat((int) Server.LARGEST_BODY + 1), "Authorization", bearer)
                            .handle((refusal, cut) -> cut != null || refusal.statusCode() == 413)
                            .join())
                    .isTrue();
        }
    }

    @Test
    void anAddressOtherThanLoopbackNeedsAToken() throws IOException {
        InetAddress everywhere = InetAddress.getByAddress(new byte[4]);

        assertThatThrownBy(() -> new Access(everywhere, List.of(), null)).hasMessageContaining("TIEOUT_TOKEN");
        assertThatThrownBy(() -> new Access(everywhere, List.of(), "short")).hasMessageContaining("16 characters");
    }

    @Test
    void thirtyTwoClientsGetTheirOwnAnswersAndEachIsRecorded() throws IOException {
        try (Site site = new Site(folder, Site::forgetful, null)) {
            Set<String> places = new HashSet<>();
            for (int round = 0; round < 2; round++) {
                List<String> months = IntStream.range(0, 32)
                        .mapToObj(client ->
                                YearMonth.of(2025, 7).plusMonths(client % 12).toString())
                        .toList();
                List<CompletableFuture<HttpResponse<String>>> responses = months.stream()
                        .map(month -> send(site, "/api/ask", Map.of("question", "GMV in " + month)))
                        .toList();
                for (int client = 0; client < 32; client++) {
                    JsonNode answer = lines(responses.get(client)).get(2);
                    assertThat(answer.get("label").asText()
                                    + answer.at("/binding/start").asText())
                            .isEqualTo("VERIFIED" + months.get(client) + "-01");
                    places.add(answer.get("place").asText());
                }
            }
            List<String> logged = new ArrayList<>();
            for (int page = 1; page <= 2; page++) {
                lines(send(site, "/api/log?page=" + page, null))
                        .get(0)
                        .get("questions")
                        .forEach(question -> logged.add(question.get("place").asText()));
            }

            assertThat(logged).hasSize(64).containsExactlyInAnyOrderElementsOf(places);
        }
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
        try (Site site = new Site(folder, stuck, null)) {
            List<CompletableFuture<HttpResponse<String>>> waiting = Stream.generate(
                            () -> send(site, "/api/ask", Map.of("question", "GMV in 2025-11")))
                    .limit(Server.MOST_AT_ONCE)
                    .toList();
            arrived.await();
            int status = send(site, "/api/registry", null).join().statusCode();
            reply.complete(Model.Reply.of(""));

            assertThat(status).isEqualTo(503);
            assertThat(waiting)
                    .map(response ->
                            response.join().statusCode() + response.join().body())
                    .containsOnly("502{\"error\":\"The model is down.\"}");
        }
    }
}
