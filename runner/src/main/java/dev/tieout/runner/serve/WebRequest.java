package dev.tieout.runner.serve;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tieout.registry.BadInputException;
import dev.tieout.review.page.Html;
import dev.tieout.runner.input.Case;
import dev.tieout.transcripts.format.Json;
import dev.tieout.transcripts.format.User;
import io.javalin.http.ContentType;
import io.javalin.http.Context;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One request: what it sent, and the ways to answer it. */
record WebRequest(Context http, @Nullable User user, InFlight inFlight) {
    private static final ObjectMapper MAPPER =
            new ObjectMapper().enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);

    String query(String name) {
        return Objects.toString(http.queryParam(name), "");
    }

    Caller caller(JsonNode body) {
        return new Caller(user, new Case(body).text("conversation"));
    }

    /** Work that is cancelled if the client leaves. The body must have been read. */
    <T> T cancellable(Function<InFlight.Work, T> task) {
        try (InFlight.Work work = inFlight.start(http)) {
            return task.apply(work);
        }
    }

    JsonNode body() {
        try {
            if (MAPPER.readTree(new String(bytes(Server.LARGEST_BODY), StandardCharsets.UTF_8))
                    instanceof ObjectNode object) {
                return object;
            }
            throw new BadInputException("The body must be one JSON object.");
        } catch (JsonProcessingException e) {
            throw new BadInputException("The body is not JSON: " + e.getOriginalMessage(), e);
        }
    }

    /** A body that comes in chunks states no length, so what is read is counted too. */
    byte[] bytes(int most) {
        try {
            if (http.req().getContentLengthLong() <= most) {
                byte[] body = http.bodyInputStream().readNBytes(most + 1);
                if (body.length <= most) {
                    return body;
                }
            }
        } catch (IOException e) {
            throw new BadInputException("The request broke off before its end.", e);
        }
        throw new Refusal(413, "The request is larger than " + most / 1_000_000 + " MB.");
    }

    /** One line of a stream. False where the client has left, whose question is then cancelled. */
    boolean send(JsonNode event) {
        try {
            OutputStream out = http.res().getOutputStream();
            out.write((Json.line(event) + "\n").getBytes(StandardCharsets.UTF_8));
            out.flush();
            return true;
        } catch (IOException gone) {
            return false;
        }
    }

    void reply(JsonNode value) {
        http.contentType("application/json; charset=utf-8")
                .result(Json.line(value).getBytes(StandardCharsets.UTF_8));
    }

    void reply(Html part) {
        http.contentType("text/html; charset=utf-8").result(part.toString().getBytes(StandardCharsets.UTF_8));
    }

    void download(String name, byte[] content) {
        download(name, new ByteArrayInputStream(content));
    }

    /** The stream is closed once it has been sent. */
    void download(String name, InputStream content) {
        http.contentType(ContentType.APPLICATION_OCTET_STREAM)
                .header(
                        "Content-Disposition",
                        "attachment; filename*=UTF-8''"
                                + URLEncoder.encode(name, StandardCharsets.UTF_8)
                                        .replace("+", "%20"))
                .result(content);
    }
}
