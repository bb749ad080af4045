package dev.tieout.runner.model;

import dev.langchain4j.exception.HttpException;
import dev.langchain4j.exception.NonRetriableException;
import dev.langchain4j.http.client.HttpClientBuilder;
import dev.langchain4j.http.client.SuccessfulHttpResponse;
import dev.langchain4j.http.client.sse.ServerSentEventListener;
import dev.langchain4j.http.client.sse.ServerSentEventParser;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.time.Instant;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;

/** The providers' HTTP client. Their own reads a response of any length, so an endless one would fill the heap. */
final class BoundedHttp implements dev.langchain4j.http.client.HttpClient, HttpClientBuilder {
    static final int LARGEST_RESPONSE = 2_000_000;

    private final Duration timeout;
    private final Network network;
    private volatile Instant notBefore = Instant.EPOCH;

    static final class TooLargeException extends NonRetriableException {
        private static final long serialVersionUID = 1L;

        TooLargeException() {
            super("The response is too large.");
        }
    }

    /** The server asked for a pause that is longer than the timeout. */
    static final class LongPauseException extends NonRetriableException {
        private static final long serialVersionUID = 1L;

        LongPauseException(Duration pause) {
            super(pause.plusMillis(999).toSeconds() + " s");
        }
    }

    BoundedHttp(Network network, Duration timeout) {
        this.network = network;
        this.timeout = timeout;
    }

    @Override
    public SuccessfulHttpResponse execute(dev.langchain4j.http.client.HttpRequest request) {
        HttpRequest.Builder outgoing = HttpRequest.newBuilder(URI.create(request.url()))
                .method(request.method().name(), HttpRequest.BodyPublishers.ofString(request.body()));
        request.headers().forEach((name, values) -> values.forEach(value -> outgoing.header(name, value)));
        network.proxyHeaders().forEach(outgoing::header);
        ByteArrayOutputStream body = new ByteArrayOutputStream();
        try {
            awaitPause();
            HttpResponse<Void> response = network.client()
                    .send(outgoing.build(), HttpResponse.BodyHandlers.ofByteArrayConsumer(part -> {
                        part.ifPresent(body::writeBytes);
                        if (body.size() > LARGEST_RESPONSE) {
                            throw new TooLargeException();
                        }
                    }));
            String text = body.toString(StandardCharsets.UTF_8);
            ResponseBody.requireNoRefusal(text);
            if (response.statusCode() / 100 != 2) {
                response.headers().firstValue("Retry-After").ifPresent(this::pauseUntil);
                throw new HttpException(response.statusCode(), text);
            }
            ResponseBody.requireNoError(text);
            return SuccessfulHttpResponse.builder()
                    .statusCode(response.statusCode())
                    .body(text)
                    .build();
        } catch (IOException e) {
            throw body.size() > LARGEST_RESPONSE ? new TooLargeException() : new UncheckedIOException(e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new NonRetriableException(e);
        }
    }

    /** Retry-After holds seconds or a date. The pause is for every request to this server, from any thread. */
    private void pauseUntil(String retryAfter) {
        try {
            notBefore = retryAfter.matches("\\d{1,9}")
                    ? Instant.now().plusSeconds(Long.parseLong(retryAfter))
                    : DateTimeFormatter.RFC_1123_DATE_TIME.parse(retryAfter, Instant::from);
        } catch (DateTimeParseException malformed) {
            notBefore = Instant.EPOCH;
        }
    }

    private void awaitPause() throws InterruptedException {
        Duration pause = Duration.between(Instant.now(), notBefore);
        if (pause.compareTo(timeout) > 0) {
            throw new LongPauseException(pause);
        }
        Thread.sleep(pause.isNegative() ? 0 : pause.toMillis() + 1);
    }

    @Override
    public void execute(
            dev.langchain4j.http.client.HttpRequest request,
            ServerSentEventParser parser,
            ServerSentEventListener listener) {
        throw new UnsupportedOperationException("Replies are not streamed.");
    }

    @Override
    public Duration connectTimeout() {
        return timeout;
    }

    @Override
    public HttpClientBuilder connectTimeout(Duration ignored) {
        return this;
    }

    @Override
    public Duration readTimeout() {
        return timeout;
    }

    @Override
    public HttpClientBuilder readTimeout(Duration ignored) {
        return this;
    }

    @Override
    public BoundedHttp build() {
        return this;
    }
}
