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
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.charset.StandardCharsets;
import java.time.Duration;

/** The providers' HTTP client. Their own reads a response of any length, so an endless one would fill the heap. */
final class BoundedHttp implements dev.langchain4j.http.client.HttpClient, HttpClientBuilder {
    static final int LARGEST_RESPONSE = 2_000_000;

    private final Duration timeout;
    private final HttpClient client;

    static final class TooLargeException extends NonRetriableException {
        private static final long serialVersionUID = 1L;

        TooLargeException() {
            super("The response is too large.");
        }
    }

    BoundedHttp(Duration timeout) {
        this.timeout = timeout;
        // The JDK's offer to upgrade to HTTP/2 is reported to hang LM Studio and to empty the body for vLLM.
        this.client = HttpClient.newBuilder()
                .version(HttpClient.Version.HTTP_1_1)
                .connectTimeout(timeout)
                .build();
    }

    @Override
    public SuccessfulHttpResponse execute(dev.langchain4j.http.client.HttpRequest request) {
        HttpRequest.Builder outgoing = HttpRequest.newBuilder(URI.create(request.url()))
                .method(request.method().name(), HttpRequest.BodyPublishers.ofString(request.body()));
        request.headers().forEach((name, values) -> values.forEach(value -> outgoing.header(name, value)));
        ByteArrayOutputStream body = new ByteArrayOutputStream();
        try {
            HttpResponse<Void> response =
                    client.send(outgoing.build(), HttpResponse.BodyHandlers.ofByteArrayConsumer(part -> {
                        part.ifPresent(body::writeBytes);
                        if (body.size() > LARGEST_RESPONSE) {
                            throw new TooLargeException();
                        }
                    }));
            if (response.statusCode() / 100 != 2) {
                throw new HttpException(response.statusCode(), body.toString(StandardCharsets.UTF_8));
            }
            return SuccessfulHttpResponse.builder()
                    .statusCode(response.statusCode())
                    .body(body.toString(StandardCharsets.UTF_8))
                    .build();
        } catch (IOException e) {
            throw body.size() > LARGEST_RESPONSE ? new TooLargeException() : new UncheckedIOException(e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new NonRetriableException(e);
        }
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
