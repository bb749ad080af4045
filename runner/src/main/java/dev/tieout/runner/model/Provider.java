package dev.tieout.runner.model;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import dev.langchain4j.http.client.HttpMethod;
import dev.langchain4j.http.client.HttpRequest;
import dev.langchain4j.model.anthropic.AnthropicChatModel;
import dev.langchain4j.model.chat.ChatModel;
import dev.langchain4j.model.googleai.GoogleAiGeminiChatModel;
import dev.langchain4j.model.ollama.OllamaChatModel;
import dev.langchain4j.model.openai.OpenAiChatModel;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** The protocols that a model can be reached by, and how each one's client is built. */
enum Provider {
    OLLAMA("http://127.0.0.1:11434", "OLLAMA_HOST", ""),
    OPENAI("https://api.openai.com/v1", "OPENAI_BASE_URL", "OPENAI_API_KEY"),
    ANTHROPIC("https://api.anthropic.com/v1", "ANTHROPIC_BASE_URL", "ANTHROPIC_API_KEY"),
    GEMINI("https://generativelanguage.googleapis.com/v1beta", "GOOGLE_GEMINI_BASE_URL", "GEMINI_API_KEY");

    static final String TEMPERATURE = "temperature";
    static final String SEED = "seed";
    static final int OLLAMA_CONTEXT = 8_192;
    private static final int ANTHROPIC_REPLY_TOKENS = 4_096;
    private static final int FIXED_SEED = 42;

    final String standardUrl;
    final String urlVariable;
    final String keyVariable;

    Provider(String standardUrl, String urlVariable, String keyVariable) {
        this.standardUrl = standardUrl;
        this.urlVariable = urlVariable;
        this.keyVariable = keyVariable;
    }

    String prefix() {
        return name().toLowerCase(Locale.ROOT);
    }

    /** What is sent with each request until the model refuses it. */
    Map<String, String> standardSettings() {
        Map<String, String> settings = new TreeMap<>(Map.of(TEMPERATURE, "0"));
        if (this == ANTHROPIC) {
            settings.put("max_tokens", String.valueOf(ANTHROPIC_REPLY_TOKENS));
        } else {
            settings.put(SEED, String.valueOf(FIXED_SEED));
        }
        if (this == OLLAMA) {
            settings.put("num_ctx", String.valueOf(OLLAMA_CONTEXT));
        }
        return settings;
    }

    /** Ollama hides pictures from a model that cannot see, and says nothing. The others refuse the request. */
    boolean isKnownBlind(String model, Endpoint endpoint, Duration timeout) {
        if (this != OLLAMA) {
            return false;
        }
        Map<String, List<String>> headers = new TreeMap<>(Map.of("Content-Type", List.of("application/json")));
        endpoint.headers().forEach((name, value) -> headers.put(name, List.of(value)));
        HttpRequest request = HttpRequest.builder()
                .method(HttpMethod.POST)
                .url(endpoint.url() + "/api/show")
                .headers(headers)
                .body(JsonNodeFactory.instance.objectNode().put("model", model).toString())
                .build();
        try {
            JsonNode abilities = new ObjectMapper()
                    .readTree(new BoundedHttp(timeout).execute(request).body())
                    .path("capabilities");
            return abilities.isArray()
                    && abilities
                            .valueStream()
                            .noneMatch(ability -> ability.asText().equals("vision"));
        } catch (JsonProcessingException notOllama) {
            throw new UncheckedIOException(notOllama);
        }
    }

    ChatModel client(String model, Endpoint endpoint, Set<String> settings, Duration timeout) {
        Double temperature = settings.contains(TEMPERATURE) ? 0.0 : null;
        Integer seed = settings.contains(SEED) ? FIXED_SEED : null;
        BoundedHttp http = new BoundedHttp(timeout);
        return switch (this) {
            case OLLAMA ->
                OllamaChatModel.builder()
                        .httpClientBuilder(http)
                        .baseUrl(endpoint.url())
                        .customHeaders(endpoint.headers())
                        .modelName(model)
                        .temperature(temperature)
                        .seed(seed)
                        .numCtx(OLLAMA_CONTEXT)
                        .truncate(false)
                        .timeout(timeout)
                        .build();
            case OPENAI ->
                OpenAiChatModel.builder()
                        .httpClientBuilder(http)
                        .baseUrl(endpoint.url())
                        .customHeaders(endpoint.headers())
                        .apiKey(endpoint.headers().isEmpty() ? endpoint.key() : null)
                        .modelName(model)
                        .temperature(temperature)
                        .seed(seed)
                        .timeout(timeout)
                        .build();
            case ANTHROPIC ->
                AnthropicChatModel.builder()
                        .httpClientBuilder(http)
                        .baseUrl(endpoint.url())
                        .customHeaders(endpoint.headers())
                        .apiKey(endpoint.key())
                        .modelName(model)
                        .temperature(temperature)
                        .maxTokens(ANTHROPIC_REPLY_TOKENS)
                        .timeout(timeout)
                        .build();
            case GEMINI ->
                GoogleAiGeminiChatModel.builder()
                        .httpClientBuilder(http)
                        .baseUrl(endpoint.url())
                        .customHeaders(endpoint.headers())
                        .apiKey(endpoint.key())
                        .modelName(model.replaceFirst("^models/", ""))
                        .temperature(temperature)
                        .seed(seed)
                        .timeout(timeout)
                        .build();
        };
    }
}
