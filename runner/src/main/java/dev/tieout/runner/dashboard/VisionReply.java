package dev.tieout.runner.dashboard;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.cfg.JsonNodeFeature;
import dev.tieout.Model;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * What a vision model says of a picture. None of it is trusted.
 *
 * @param askBack the model's question to the user; empty where it restated theirs
 * @param filters each filter's name on the dashboard, with its selected values
 */
record VisionReply(
        boolean blind,
        String askBack,
        String chart,
        String question,
        Map<String, List<String>> filters,
        List<Shown> figures) {
    static final int MOST_FIGURES = 12;
    private static final int LONGEST_FILTERS = 1_000;
    private static final int LONGEST_TEXT = 500;
    private static final int LONGEST_REPLY = 50_000;
    private static final Pattern OBJECT_START =
            Pattern.compile("\\{\\s*\"(?:blind|ask|chart|question|filters|figures)\"");

    /** A figure as it is printed, and what it is said to be. */
    record Shown(String of, String text) {}

    /** Empty unless the reply is whole and in the agreed form. A filter that was half understood would change the question. */
    static Optional<VisionReply> of(Model.Reply reply) {
        if (reply.cut() || reply.text().length() > LONGEST_REPLY) {
            return Optional.empty();
        }
        String text = reply.text().replaceFirst("(?s)^.*</think>", "");
        Matcher start = OBJECT_START.matcher(text);
        if (!start.find()) {
            return Optional.empty();
        }
        // A bare 1200.50 is kept to the places that it was written with.
        ObjectMapper mapper = new ObjectMapper()
                .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
                .enable(JsonParser.Feature.STRICT_DUPLICATE_DETECTION)
                .configure(JsonNodeFeature.STRIP_TRAILING_BIGDECIMAL_ZEROES, false);
        try {
            return Optional.of(read(mapper.readTree(text.substring(start.start()))))
                    .filter(read -> read.blind || !read.askBack.isEmpty() || !read.question.isEmpty());
        } catch (JsonProcessingException | IllegalArgumentException malformed) {
            return Optional.empty();
        }
    }

    private static VisionReply read(JsonNode reply) {
        JsonNode given = reply.path("filters");
        boolean none =
                given.isContainerNode() ? given.isEmpty() : given.asText("").isBlank();
        if ((!none && !given.isObject()) || given.toString().length() > LONGEST_FILTERS) {
            throw new IllegalArgumentException("filters");
        }
        Map<String, List<String>> filters = new LinkedHashMap<>();
        given.properties()
                .forEach(filter -> filters.put(
                        filter.getKey().strip(),
                        (filter.getValue().isArray() ? filter.getValue().valueStream() : Stream.of(filter.getValue()))
                                .map(VisionReply::text)
                                .filter(value -> !value.isEmpty())
                                .toList()));
        List<Shown> figures = reply.path("figures")
                .valueStream()
                .map(figure -> new Shown(text(figure.path("of")), text(figure.path("shown"))))
                .filter(figure -> !figure.text().isEmpty())
                .toList();
        return new VisionReply(
                reply.path("blind").asBoolean(),
                text(reply.path("ask")),
                text(reply.path("chart")),
                text(reply.path("question")),
                filters,
                figures);
    }

    private static String text(JsonNode value) {
        if (value.isContainerNode() || value.asText("").length() > LONGEST_TEXT) {
            throw new IllegalArgumentException("text");
        }
        return value.asText("").replaceAll("(?U)\\s+", " ").strip();
    }
}
