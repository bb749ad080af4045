package dev.tieout.runner.model;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import dev.langchain4j.http.client.HttpMethod;
import dev.langchain4j.http.client.HttpRequest;
import dev.langchain4j.model.anthropic.AnthropicChatModel;
import dev.langchain4j.model.chat.ChatModel;
import dev.langchain4j.model.googleai.GeminiThinkingConfig;
import dev.langchain4j.model.googleai.GoogleAiGeminiChatModel;
import dev.langchain4j.model.ollama.OllamaChatModel;
import dev.langchain4j.model.openai.OpenAiChatModel;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The protocols that a model can be reached by, and how each one's client is built. */
enum Provider {
    OLLAMA("http://127.0.0.1:11434", "OLLAMA_HOST", ""),
    OPENAI("https://api.openai.com/v1", "OPENAI_BASE_URL", "OPENAI_API_KEY"),
    ANTHROPIC("https://api.anthropic.com/v1", "ANTHROPIC_BASE_URL", "ANTHROPIC_API_KEY"),
    GEMINI("https://generativelanguage.googleapis.com/v1beta", "GOOGLE_GEMINI_BASE_URL", "GEMINI_API_KEY"),
    AZURE("https://RESOURCE.openai.azure.com", "AZURE_OPENAI_ENDPOINT", "AZURE_OPENAI_API_KEY");

    static final String TEMPERATURE = "temperature";
    static final String SEED = "seed";
    static final String CONTEXT = "num_ctx";
    static final String REPLY = "max_tokens";
    private static final String EFFORT = "reasoning_effort";
    private static final String NO_REASONING = "none";
    private static final int OLLAMA_CONTEXT = 16_384;
    private static final int ANTHROPIC_REPLY_TOKENS = 16_000;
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

    /** What is sent with each request, and recorded. A model that is told to reason picks its own temperature. */
    Map<String, String> settings(ModelSettings chosen) {
        Map<String, String> settings = new TreeMap<>();
        if (chosen.effort() == null || chosen.effort().equals(NO_REASONING)) {
            settings.put(TEMPERATURE, "0");
        }
        if (this == ANTHROPIC) {
            settings.put(REPLY, String.valueOf(ANTHROPIC_REPLY_TOKENS));
        } else {
            settings.put(SEED, String.valueOf(FIXED_SEED));
        }
        if (this == OLLAMA) {
            settings.put(CONTEXT, String.valueOf(Objects.requireNonNullElse(chosen.contextTokens(), OLLAMA_CONTEXT)));
        }
        Optional.ofNullable(chosen.temperature()).ifPresent(value -> settings.put(TEMPERATURE, value.toPlainString()));
        Optional.ofNullable(chosen.replyTokens()).ifPresent(value -> settings.put(REPLY, value.toString()));
        Optional.ofNullable(chosen.effort()).ifPresent(value -> settings.put(EFFORT, value));
        return settings;
    }

    /** Ollama hides pictures from a model that cannot see, and says nothing. The others refuse the request. */
    boolean isKnownBlind(String model, Endpoint endpoint, BoundedHttp http) {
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
        JsonNode abilities = ResponseBody.parse(http.execute(request).body()).path("capabilities");
        return abilities.isArray()
                && abilities.valueStream().noneMatch(ability -> ability.asText().equals("vision"));
    }

    ChatModel client(String model, Endpoint endpoint, Map<String, String> settings, BoundedHttp http) {
        Double temperature = settings.containsKey(TEMPERATURE) ? Double.valueOf(settings.get(TEMPERATURE)) : null;
        Integer seed = number(settings, SEED);
        Integer replyTokens = number(settings, REPLY);
        String effort = settings.get(EFFORT);
        boolean reasons = effort != null && !effort.equals(NO_REASONING);
        return switch (this) {
            case OLLAMA ->
                OllamaChatModel.builder()
                        .httpClientBuilder(http)
                        .baseUrl(endpoint.url())
                        .customHeaders(endpoint.headers())
                        .modelName(model)
                        .temperature(temperature)
                        .seed(seed)
                        .numCtx(number(settings, CONTEXT))
                        .numPredict(replyTokens)
                        .think(effort == null ? null : reasons)
                        .truncate(false)
                        .build();
            case OPENAI, AZURE ->
                OpenAiChatModel.builder()
                        .httpClientBuilder(http)
                        .baseUrl(endpoint.url())
                        .customHeaders(endpoint.headers())
                        .apiKey(endpoint.headers().isEmpty() ? endpoint.key() : null)
                        .modelName(model)
                        .temperature(temperature)
                        .seed(seed)
                        .maxCompletionTokens(replyTokens)
                        .reasoningEffort(effort)
                        .build();
            case ANTHROPIC ->
                AnthropicChatModel.builder()
                        .httpClientBuilder(http)
                        .baseUrl(endpoint.url())
                        .customHeaders(endpoint.headers())
                        .apiKey(endpoint.key())
                        .modelName(model)
                        .temperature(temperature)
                        .maxTokens(replyTokens)
                        .thinkingType(effort == null ? null : reasons ? "adaptive" : "disabled")
                        .customParameters(reasons ? Map.of("output_config", Map.of("effort", effort)) : null)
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
                        .maxOutputTokens(replyTokens)
                        .thinkingConfig(effort == null ? null : geminiThinking(effort))
                        .build();
        };
    }

    private static GeminiThinkingConfig geminiThinking(String effort) {
        GeminiThinkingConfig.Builder thinking = GeminiThinkingConfig.builder();
        return (effort.equals(NO_REASONING) ? thinking.thinkingBudget(0) : thinking.thinkingLevel(effort)).build();
    }

    private static @Nullable Integer number(Map<String, String> settings, String name) {
        return settings.containsKey(name) ? Integer.valueOf(settings.get(name)) : null;
    }
}
