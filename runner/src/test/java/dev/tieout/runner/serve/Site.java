package dev.tieout.runner.serve;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tieout.Gate;
import dev.tieout.Harness;
import dev.tieout.Model;
import dev.tieout.registry.Registry;
import dev.tieout.runner.Cli;
import dev.tieout.runner.answer.LiveGate;
import dev.tieout.runner.demo.DemoLedger;
import dev.tieout.runner.model.Picture;
import java.io.IOException;
import java.net.InetAddress;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.YearMonth;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A small Everrest, or the demo's ledger, behind a real server on loopback. */
final class Site implements AutoCloseable {
    static final String USER_HEADER = "X-Signed-In";
    private static final HttpClient CLIENT =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    final Path records;
    final Cli cli;
    private final Path registry;
    private final String database;
    private final LiveGate gate;
    private final @Nullable Model model;
    private final @Nullable String token;
    private Server server;

    Site(Path folder, Warehouse warehouse, @Nullable Model model, @Nullable String token) throws IOException {
        this(Cli.onEverrest(folder), warehouse.holding(folder.resolve("everrest.db")), model, token);
    }

    private Site(Cli cli, String database, @Nullable Model model, @Nullable String token) {
        this.cli = cli;
        this.records = cli.path("records");
        this.registry = cli.path("registry.yaml");
        this.database = database;
        this.gate = new LiveGate(
                List.of(registry),
                () -> Gate.open(
                        Registry.load(registry),
                        database,
                        Gate.Settings.standard().withToday(LocalDate.of(2026, 7, 1))));
        this.model = model;
        this.token = token;
        this.server = start();
    }

    static Site ofLedger(Path folder, Warehouse warehouse) throws IOException {
        DemoLedger.write(folder.resolve("ledger.db"));
        DemoLedger.writeRegistry(folder.resolve("registry.yaml"));
        return new Site(new Cli(folder), warehouse.holding(folder.resolve("ledger.db")), null, null);
    }

    void sign(String metric, String by) {
        Cli.Result signed = cli.run("sign", metric, "--by", by, "--registry", "registry.yaml", "--db", database);
        assertThat(signed.exit()).as(signed.err()).isZero();
    }

    Cli.Result replay() {
        return cli.run("replay", "records/transcript-0001.json", "--db", database);
    }

    void editRegistry(String old, String changed) throws IOException {
        assertThat(registry).content().contains(old);
        Files.writeString(registry, Files.readString(registry).replace(old, changed));
    }

    CompletableFuture<HttpResponse<String>> send(String path, @Nullable Object body, String... headers) {
        HttpRequest.Builder request = HttpRequest.newBuilder(URI.create(url(path)));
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

    /** The reply to a request that carries the token, and must succeed. */
    private String reply(String path, @Nullable Object body, String... headers) {
        String[] all = Stream.concat(Stream.of("Authorization", "Bearer " + token), Stream.of(headers))
                .toArray(String[]::new);
        HttpResponse<String> response = send(path, body, all).join();
        assertThat(response.statusCode()).as(response.body()).isEqualTo(200);
        return response.body();
    }

    String get(String path) {
        return reply(path, null);
    }

    List<JsonNode> lines(String path, @Nullable Object body, String... headers) throws IOException {
        return Cli.JSON
                .readerFor(JsonNode.class)
                .<JsonNode>readValues(reply(path, body, headers))
                .readAll();
    }

    JsonNode answer(Map<String, String> question, String... headers) throws IOException {
        List<JsonNode> events = lines("/api/ask", question, headers);
        return events.get(events.size() - 1);
    }

    /** Scripted: forgets the status at first, and mends that when it is told. */
    static Model.Reply forgetful(List<Model.Message> messages) {
        Matcher dates = Pattern.compile("(?s)(\\d{4}-\\d\\d)-01")
                .matcher(messages.get(1).text());
        String month = dates.results()
                .map(date -> date.group(1))
                .filter(found -> !found.equals("2026-07"))
                .findFirst()
                .orElse("2025-11");
        return Model.Reply.of("SELECT SUM(net_amount) AS gmv\nFROM fact_orders\nWHERE order_ts >= '" + month
                + "-01' AND order_ts < '" + YearMonth.parse(month).plusMonths(1) + "-01'"
                + (messages.size() > 2 ? " AND status = 'delivered'" : ""));
    }

    /** Scripted: sees the same chart in any picture. */
    private static Model.Reply seeing(List<Model.Message> messages, List<Picture> pictures) {
        return Model.Reply.of("""
                {"chart": "<i>GMV</i> in %s", "question": "What was GMV in November 2025?", "filters": {"Region": "All Regions"},
                 "figures": [{"of": "GMV in November 2025", "shown": "$1.2M"}]}""".formatted(pictures.get(0).name()));
    }

    private Server start() {
        InetAddress loopback = InetAddress.getLoopbackAddress();
        return new Server(
                new Backend(
                        gate,
                        opened -> model == null ? Harness.withoutModel(opened) : Harness.of(opened, model),
                        model == null ? null : "scripted",
                        Site::seeing),
                records,
                loopback,
                0,
                new Access(loopback, List.of(), token, token == null ? null : USER_HEADER));
    }

    void stop() {
        server.close();
    }

    void restart() {
        server.close();
        server = start();
    }

    int port() {
        return server.port();
    }

    String url(String path) {
        return "http://127.0.0.1:" + port() + path;
    }

    @Override
    public void close() {
        server.close();
        gate.close();
    }
}
