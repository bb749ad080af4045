package dev.tieout.runner.model;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A loopback server that stands in for a provider: it records each request, and answers as the test tells it. */
final class StandIn implements AutoCloseable {
    final List<Request> requests = new CopyOnWriteArrayList<>();
    private final HttpServer server;

    record Request(String target, Headers headers, JsonNode body) {}

    /** A null body is begun and never finished. */
    record Response(int status, @Nullable String body, Map<String, String> headers) {
        Response(int status, @Nullable String body) {
            this(status, body, Map.of());
        }
    }

    StandIn(int status, @Nullable String body) throws IOException {
        this(request -> new Response(status, body));
    }

    StandIn(Function<Request, Response> answer) throws IOException {
        this(HttpServer.create(), answer);
    }

    StandIn(HttpServer unbound, Function<Request, Response> answer) throws IOException {
        server = unbound;
        server.bind(new InetSocketAddress("127.0.0.1", 0), 0);
        server.createContext("/", exchange -> respond(exchange, answer));
        server.start();
    }

    String url() {
        return "http://127.0.0.1:" + server.getAddress().getPort();
    }

    private void respond(HttpExchange exchange, Function<Request, Response> answer) throws IOException {
        Request request = new Request(
                exchange.getRequestURI().toString(),
                exchange.getRequestHeaders(),
                new ObjectMapper().readTree(exchange.getRequestBody()));
        requests.add(request);
        Response response = answer.apply(request);
        exchange.getResponseHeaders().add("Content-Type", "application/json");
        response.headers().forEach(exchange.getResponseHeaders()::add);
        exchange.sendResponseHeaders(response.status(), 0);
        if (response.body() == null) {
            exchange.getResponseBody().flush();
        } else {
            exchange.getResponseBody().write(response.body().getBytes(StandardCharsets.UTF_8));
            exchange.close();
        }
    }

    @Override
    public void close() {
        server.stop(0);
    }

    static ModelSettings settings(Duration timeout) {
        return new ModelSettings(timeout, null, null, null, null, null);
    }
}
