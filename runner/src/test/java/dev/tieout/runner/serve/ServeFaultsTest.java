package dev.tieout.runner.serve;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tieout.runner.Cli;
import dev.tieout.runner.Main;
import dev.tieout.transcripts.Transcript;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** The server in a process of its own, with a 256 MB heap, which is killed or runs out of room. */
@DisabledOnOs(OS.WINDOWS)
class ServeFaultsTest {
    private static final int KILLS = Integer.getInteger("tieout.kills", 3);
    private static final int CLIENTS = 4;
    private static final HttpClient CLIENT =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    @TempDir
    Path folder;

    private final Map<String, String> answered = new ConcurrentHashMap<>();
    private final Map<String, String> marked = new ConcurrentHashMap<>();
    private Process server;
    private URI address;

    @BeforeEach
    void writeWarehouse() throws IOException {
        Cli.onEverrest(folder);
    }

    @AfterEach
    void kill() throws InterruptedException {
        server.destroyForcibly().waitFor();
    }

    @Test
    void aKillLosesNothingThatWasReportedDone() throws Exception {
        Random random = new Random(8);
        ExecutorService clients = Executors.newFixedThreadPool(CLIENTS);
        try {
            for (int kill = 0; kill < KILLS; kill++) {
                start("unlimited");
                if (kill == 0) {
                    new Cli(folder).run("serve", "--port", "0").assertRefused(2, "Another server records in");
                }
                // The first round loads the server's classes, and writes nothing for most of its time.
                round(0);
                List<Future<IOException>> running = IntStream.range(0, CLIENTS)
                        .mapToObj(client -> clients.submit(() -> untilKilled(client)))
                        .toList();
                server.waitFor(random.nextInt(1_000), TimeUnit.MILLISECONDS);
                kill();
                for (Future<IOException> client : running) {
                    client.get();
                }
                assertNothingLost();
            }
        } finally {
            clients.shutdownNow();
        }
        System.out.printf(
                "%d kills: all of %d answers and %d marks were kept%n", KILLS, answered.size(), marked.size());
    }

    /** A limit on a file's size stands in for the disk. It is above the SQLite library's, and below a full transcript's. */
    @Test
    void aFullDiskIsReportedAndLosesNothing() throws Exception {
        start("3600");
        round(0);
        Map<String, String> bulky = Map.of("question", "GMV in 2025-11", "sql", Cli.GMV + " -- " + "x".repeat(950_000));
        HttpResponse<String> refused = post("/api/check", bulky);

        assertThat(refused.statusCode()).as(refused.body()).isEqualTo(507);
        round(1);
        assertNothingLost();
    }

    private IOException untilKilled(int client) throws InterruptedException {
        try {
            for (int turn = client; ; turn++) {
                round(turn);
            }
        } catch (IOException killed) {
            return killed;
        }
    }

    private void round(int turn) throws IOException, InterruptedException {
        done(
                "/api/ask",
                Map.of(
                        "question",
                        (turn % 4 == 3 ? "Why did GMV change in 2026-0" : "GMV in 2026-0") + (1 + turn % 6)));
        String place = done("/api/check", Map.of("question", "GMV in 2025-11", "sql", Cli.ANY_STATUS));
        String note = UUID.randomUUID().toString();
        assertThat(post("/api/marks", Map.of("place", place, "attempt", 1, "right", true, "note", note))
                        .statusCode())
                .isEqualTo(200);
        marked.put(place + "/1", note);
    }

    private String done(String path, Map<String, String> fields) throws IOException, InterruptedException {
        String question = fields.get("question");
        HttpResponse<String> response = post(path, fields);
        assertThat(response.statusCode()).as(response.body()).isEqualTo(200);
        JsonNode answer = Cli.JSON.readTree(response.body());
        assertThat(answered.put(
                        answer.get("place").asText(),
                        question + answer.get("answer").asText()))
                .as("a place is given once")
                .isNull();
        return answer.get("place").asText();
    }

    private HttpResponse<String> post(String path, Object body) throws IOException, InterruptedException {
        return CLIENT.send(
                HttpRequest.newBuilder(address.resolve(path))
                        .POST(HttpRequest.BodyPublishers.ofString(Cli.JSON.writeValueAsString(body)))
                        .build(),
                HttpResponse.BodyHandlers.ofString());
    }

    private void assertNothingLost() throws IOException {
        Path records = folder.resolve("tieout-records");
        Map<String, String> recorded = new HashMap<>();
        try (Stream<Path> files = Files.list(records)) {
            for (Path file : files.filter(path -> path.getFileName().toString().startsWith("transcript-"))
                    .toList()) {
                Transcript transcript = Transcript.read(file);
                assertThat(transcript.tampering()).isEmpty();
                int page = Integer.parseInt(file.getFileName().toString().replaceAll("\\D", ""));
                transcript
                        .entries()
                        .forEach(entry -> recorded.put(
                                page + "/" + entry.id(),
                                entry.answer().reading().question().text()
                                        + entry.answer().sentence()));
            }
        }
        assertThat(recorded).containsAllEntriesOf(answered);
        JsonNode marks =
                Cli.JSON.readTree(records.resolve("marks.json").toFile()).get("marks");
        marked.forEach((attempt, note) ->
                assertThat(marks.path(attempt).path("note").asText()).isEqualTo(note));
    }

    private void start(String blocks) throws IOException {
        server = new ProcessBuilder(
                        "sh",
                        "-c",
                        "ulimit -f " + blocks + " && exec \"$@\"",
                        "sh",
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-XX:TieredStopAtLevel=1",
                        "-Xmx256m",
                        "-Dorg.sqlite.tmpdir=" + folder,
                        "-cp",
                        System.getProperty("java.class.path"),
                        Main.class.getName(),
                        "serve",
                        "--port",
                        "0")
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .start();
        String greeting =
                String.valueOf(server.inputReader(StandardCharsets.UTF_8).readLine());
        assertThat(greeting).startsWith("Tieout is at ");
        address = URI.create(greeting.replaceFirst(".*?(http\\S+).*", "$1"));
    }
}
