package dev.tieout.runner.model;

import dev.langchain4j.http.client.HttpClientBuilder;
import dev.langchain4j.http.client.jdk.JdkHttpClient;
import dev.langchain4j.model.anthropic.AnthropicChatModel;
import dev.langchain4j.model.chat.ChatModel;
import dev.langchain4j.model.googleai.GoogleAiGeminiChatModel;
import dev.langchain4j.model.ollama.OllamaChatModel;
import dev.langchain4j.model.openai.OpenAiChatModel;
import java.net.http.HttpClient;
import java.time.Duration;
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

    ChatModel client(String model, Endpoint endpoint, Set<String> settings, Duration timeout) {
        Double temperature = settings.contains(TEMPERATURE) ? 0.0 : null;
        Integer seed = settings.contains(SEED) ? FIXED_SEED : null;
        // The JDK's offer to upgrade to HTTP/2 is reported to hang LM Studio and to empty the body for vLLM.
        HttpClientBuilder http = JdkHttpClient.builder()
                .httpClientBuilder(HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1));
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
