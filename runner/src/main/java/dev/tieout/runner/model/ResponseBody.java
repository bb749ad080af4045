package dev.tieout.runner.model;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.langchain4j.exception.ContentFilteredException;
import dev.langchain4j.exception.HttpException;
import java.util.Set;

/** Finds an error or a refusal in a response's body, which the providers' clients take for an empty reply. */
final class ResponseBody {
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final int BAD_GATEWAY = 502;
    private static final Set<String> GEMINI_REFUSALS =
            Set.of("SAFETY", "RECITATION", "BLOCKLIST", "PROHIBITED_CONTENT", "SPII", "IMAGE_SAFETY");

    private ResponseBody() {}

    /** A missing node where the body is no JSON, such as a proxy's page. */
    static JsonNode parse(String body) {
        try {
            return JSON.readTree(body);
        } catch (JsonProcessingException notJson) {
            return MissingNode.getInstance();
        }
    }

    static void requireNoError(String body) {
        JsonNode response = parse(body);
        JsonNode choice = response.at("/choices/0");
        JsonNode error = response.hasNonNull("error") ? response.path("error") : choice.path("error");
        if (!error.isEmpty()
                || (error.isTextual() && !error.asText().isEmpty())
                || choice.path("finish_reason").asText().equals("error")) {
            int status = error.path("code").asInt();
            throw new HttpException(status >= 400 && status < 600 ? status : BAD_GATEWAY, body);
        }
    }

    /** Azure's filter refuses a prompt with status 400. The others come with 200. */
    static void requireNoRefusal(String body) {
        JsonNode response = parse(body);
        JsonNode choice = response.at("/choices/0");
        if (!choice.at("/message/refusal").asText("").isEmpty()
                || response.at("/error/code").asText().equals("content_filter")
                || choice.path("finish_reason").asText().equals("content_filter")
                || response.path("stop_reason").asText().equals("refusal")
                || response.at("/promptFeedback/blockReason").isTextual()
                || GEMINI_REFUSALS.contains(
                        response.at("/candidates/0/finishReason").asText())) {
            throw new ContentFilteredException("The request was declined.");
        }
    }
}
