package dev.tieout.runner.serve;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tieout.Gate;
import dev.tieout.Label;
import dev.tieout.Reading;
import dev.tieout.registry.BadInputException;
import dev.tieout.registry.Metric;
import dev.tieout.review.page.Html;
import dev.tieout.runner.dashboard.Pictures;
import dev.tieout.runner.input.Case;
import dev.tieout.runner.model.Picture;
import dev.tieout.transcripts.format.Json;
import dev.tieout.transcripts.format.Recorded;
import dev.tieout.transcripts.format.VerdictJson;
import io.javalin.http.Context;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What each route of the server does. */
final class Routes {
    private static final ObjectMapper MAPPER =
            new ObjectMapper().enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);

    private final Gate gate;
    private final TranscriptFolder transcripts;
    private final Marks marks;
    private final Answering answering;
    private final Uploads uploads = new Uploads();
    private final Cards cards;
    private final RegistryView registryView;

    Routes(Backend backend, TranscriptFolder transcripts, Marks marks) {
        this.gate = backend.gate();
        this.transcripts = transcripts;
        this.marks = marks;
        this.cards = new Cards(new Suggestions(gate), transcripts, marks);
        this.answering = new Answering(backend, transcripts, cards);
        this.registryView = new RegistryView(backend);
    }

    void ask(Context request) {
        stream(request, (json, html) -> send(request, json));
    }

    void askView(Context request) {
        stream(
                request,
                (json, html) -> send(
                        request, json.retain("event").put("html", html.get().toString())));
    }

    /** A line of JSON for each event. Once one has gone out the status is sent, so a later failure is an event too. */
    private void stream(Context request, Answering.Events events) {
        Case fields = new Case(body(request));
        List<Picture> pictures = uploads.find(fields.filled("pictures") ? fields.texts("pictures") : List.of());
        request.contentType("application/x-ndjson");
        try {
            answering.ask(fields.question(), fields.text("conversation"), pictures, events);
        } catch (RuntimeException e) {
            if (!request.res().isCommitted()) {
                throw e;
            }
            send(request, Refusal.of(e).json().put("event", "error"));
        }
    }

    void upload(Context request) {
        json(
                request,
                uploads.add(
                        Objects.requireNonNullElse(request.queryParam("name"), "The upload"),
                        () -> bytes(request, Pictures.LARGEST_FILE)));
    }

    /** A caller that has gone away does not stop its question from being finished and recorded. */
    private static boolean send(Context request, JsonNode event) {
        try {
            OutputStream out = request.res().getOutputStream();
            out.write((Json.line(event) + "\n").getBytes(StandardCharsets.UTF_8));
            out.flush();
            return true;
        } catch (IOException gone) {
            return false;
        }
    }

    void check(Context request) {
        Case fields = new Case(body(request));
        String place = fields.text("place");
        Reading reading = place == null
                ? gate.read(fields.question())
                : transcripts.read(place(place)).answer().reading();
        json(request, answering.check(reading, fields.sql()));
    }

    void mark(Context request) {
        JsonNode body = body(request);
        TranscriptFolder.Place place = place(body.path("place").asText());
        int number = body.path("attempt").asInt();
        boolean rejected = transcripts.read(place).answer().attempts().stream()
                .anyMatch(attempt ->
                        attempt.number() == number && attempt.verdict().label() == Label.REJECTED);
        if (!rejected || !body.path("right").isBoolean()) {
            throw new BadInputException(
                    "A mark needs the \"attempt\" number of a rejected attempt, and \"right\" as true or false.");
        }
        json(
                request,
                marks.put(
                        place,
                        number,
                        body.path("right").asBoolean(),
                        body.path("note").asText()));
    }

    void registry(Context request) {
        ObjectNode result = JsonNodeFactory.instance.objectNode();
        ArrayNode metrics = result.putArray("metrics");
        for (Metric metric : gate.registry().metrics()) {
            metrics.addObject()
                    .put("name", metric.name())
                    .put("definition", metric.definition())
                    .put("owner", metric.owner())
                    .put("unit", metric.unit())
                    .put("control", gate.control(metric).state().name().toLowerCase(Locale.ROOT));
        }
        ArrayNode dimensions = result.putArray("dimensions");
        gate.registry().dimensions().forEach(dimension -> dimensions.add(dimension.name()));
        json(request, result);
    }

    void log(Context request) {
        int page = page(request);
        ObjectNode result =
                JsonNodeFactory.instance.objectNode().put("page", page).put("pages", transcripts.lastPage());
        ArrayNode questions = result.putArray("questions");
        for (Recorded recorded : transcripts.read(page)) {
            TranscriptFolder.Place place = new TranscriptFolder.Place(page, recorded.id());
            ObjectNode question =
                    VerdictJson.of(recorded.id(), recorded.answer()).put("place", place.toString());
            for (JsonNode attempt : question.path("attempts")) {
                JsonNode mark = marks.of(place, attempt.path("number").asInt());
                ((ObjectNode) attempt).set("mark", mark.isMissingNode() ? null : mark);
            }
            questions.add(question);
        }
        json(request, result);
    }

    void questionView(Context request) {
        TranscriptFolder.Place place = place(String.valueOf(request.queryParam("place")));
        html(request, cards.answer(place, transcripts.read(place).answer()));
    }

    void logView(Context request) {
        html(
                request,
                new LogView(transcripts, marks, cards)
                        .from(
                                page(request),
                                Objects.toString(request.queryParam("words"), ""),
                                Objects.toString(request.queryParam("show"), "")));
    }

    void registryView(Context request) {
        html(request, registryView.registry());
    }

    void startView(Context request) {
        html(request, registryView.start());
    }

    private int page(Context request) {
        String page = Objects.requireNonNullElse(request.queryParam("page"), String.valueOf(transcripts.lastPage()));
        if (!page.matches("[1-9]\\d{0,8}") || Integer.parseInt(page) > transcripts.lastPage()) {
            throw new BadInputException("The pages of the log are 1 to " + transcripts.lastPage() + ".");
        }
        return Integer.parseInt(page);
    }

    private static TranscriptFolder.Place place(String text) {
        Matcher parts = Pattern.compile("(\\d{1,9})/(.+)").matcher(text);
        if (!parts.matches()) {
            throw new BadInputException("A \"place\" is a page and an id, such as 1/q7, as an answer gives it.");
        }
        return new TranscriptFolder.Place(Integer.parseInt(parts.group(1)), parts.group(2));
    }

    private static JsonNode body(Context request) {
        try {
            if (MAPPER.readTree(new String(bytes(request, Server.LARGEST_BODY), StandardCharsets.UTF_8))
                    instanceof ObjectNode object) {
                return object;
            }
            throw new BadInputException("The body must be one JSON object.");
        } catch (JsonProcessingException e) {
            throw new BadInputException("The body is not JSON: " + e.getOriginalMessage(), e);
        }
    }

    /** A body that comes in chunks states no length, so what is read is counted too. */
    private static byte[] bytes(Context request, int most) {
        try {
            if (request.req().getContentLengthLong() <= most) {
                byte[] body = request.bodyInputStream().readNBytes(most + 1);
                if (body.length <= most) {
                    return body;
                }
            }
        } catch (IOException e) {
            throw new BadInputException("The request broke off before its end.", e);
        }
        throw new Refusal(413, "The request is larger than " + most / 1_000_000 + " MB.");
    }

    static void json(Context request, JsonNode value) {
        request.contentType("application/json; charset=utf-8")
                .result(Json.line(value).getBytes(StandardCharsets.UTF_8));
    }

    private static void html(Context request, Html part) {
        request.contentType("text/html; charset=utf-8").result(part.toString().getBytes(StandardCharsets.UTF_8));
    }
}
