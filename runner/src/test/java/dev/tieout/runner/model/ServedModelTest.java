package dev.tieout.runner.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tieout.Model;
import dev.tieout.UnreachableException;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.time.Duration;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Each provider against a stand-in whose bodies follow that provider's API reference. */
class ServedModelTest {
    private static final String KEY = "sk-made-up-for-tests";
    static final Map<String, String> KEYS = Map.of(
            "OPENAI_API_KEY", KEY + "\n", "ANTHROPIC_API_KEY", KEY, "GEMINI_API_KEY", KEY, "AZURE_OPENAI_API_KEY", KEY);
    private static final Duration PATIENCE = Duration.ofMinutes(1);
    private static final List<Model.Message> CHAT = List.of(
            new Model.Message(Model.Role.SYSTEM, "rules"),
            new Model.Message(Model.Role.USER, "Umsätze {{x}}?"),
            new Model.Message(Model.Role.ASSISTANT, "draft"),
            new Model.Message(Model.Role.USER, "feedback"));

    @Test
    void speaksOpenAi() throws IOException {
        StandIn.Request request = call(Provider.OPENAI);
        JsonNode body = request.body();
        assertThat(request.target()).isEqualTo("/v1/chat/completions");
        assertThat(request.headers().get("Authorization")).containsExactly("Bearer " + KEY);
        assertThat(body.path("model").asText()).isEqualTo("m-1");
        assertThat(body.findValuesAsText("role")).containsExactly("system", "user", "assistant", "user");
        assertThat(body.findValuesAsText("content")).containsExactly("rules", "Umsätze {{x}}?", "draft", "feedback");
        assertThat(body.path("temperature").asDouble(-1)).isZero();
        assertThat(body.path("seed").asInt()).isEqualTo(42);
    }

    @Test
    void speaksAnthropic() throws IOException {
        StandIn.Request request = call(Provider.ANTHROPIC);
        JsonNode body = request.body();
        assertThat(request.target()).isEqualTo("/v1/messages");
        assertThat(request.headers().get("x-api-key")).containsExactly(KEY);
        assertThat(request.headers().get("anthropic-version")).containsExactly("2023-06-01");
        assertThat(body.at("/system/0/text").asText()).isEqualTo("rules");
        assertThat(body.path("messages").findValuesAsText("role")).containsExactly("user", "assistant", "user");
        assertThat(body.path("temperature").asDouble(-1)).isZero();
        assertThat(body.path("max_tokens").asInt()).isEqualTo(16_000);
        assertThat(body.has("seed")).isFalse();
    }

    @Test
    void speaksGemini() throws IOException {
        StandIn.Request request = call(Provider.GEMINI);
        JsonNode body = request.body();
        assertThat(request.target()).isEqualTo("/v1beta/models/m-1:generateContent");
        assertThat(request.headers().get("x-goog-api-key")).containsExactly(KEY);
        assertThat(body.at("/systemInstruction/parts/0/text").asText()).isEqualTo("rules");
        assertThat(body.path("contents").findValuesAsText("role")).containsExactly("user", "model", "user");
        assertThat(body.at("/generationConfig/temperature").asDouble(-1)).isZero();
        assertThat(body.at("/generationConfig/seed").asInt()).isEqualTo(42);
    }

    @Test
    void speaksOllama() throws IOException {
        StandIn.Request request = call(Provider.OLLAMA);
        JsonNode body = request.body();
        assertThat(request.target()).isEqualTo("/api/chat");
        assertThat(body.findValuesAsText("role")).containsExactly("system", "user", "assistant", "user");
        assertThat(body.at("/options/temperature").asDouble(-1)).isZero();
        assertThat(body.at("/options/seed").asInt()).isEqualTo(42);
        assertThat(body.at("/options/num_ctx").asInt()).isEqualTo(16_384);
        assertThat(body.path("truncate").asBoolean(true)).isFalse();
    }

    @ParameterizedTest
    @CsvSource({
        "OLLAMA,length",
        "OPENAI,length",
        "ANTHROPIC,max_tokens",
        "ANTHROPIC,model_context_window_exceeded",
        "GEMINI,MAX_TOKENS"
    })
    void aReplyThatDidNotEndIsCut(Provider provider, String ending) throws IOException {
        try (StandIn server = new StandIn(200, success(provider, ending))) {
            assertThat(open(provider, server.url()).reply(CHAT).cut()).isTrue();
        }
    }

    @Test
    void aReplyThatOverranOllamasContextIsCut() throws IOException {
        try (StandIn server = new StandIn(200, success(Provider.OLLAMA, "stop").replace(": 11", ": 16380"))) {
            assertThat(open(Provider.OLLAMA, server.url()).reply(CHAT).cut()).isTrue();
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ANTHROPIC | {"content": [], "stop_reason": "end_turn", "usage": {"input_tokens": 3, "output_tokens": 0}}
            OPENAI    | {"choices": [{"message": {"role": "assistant", "content": null, "refusal": null}, "finish_reason": "stop"}], "error": null}
            """)
    void aReplyWithNoTextIsEmpty(Provider provider, String body) throws IOException {
        try (StandIn server = new StandIn(200, body)) {
            assertThat(open(provider, server.url()).reply(CHAT).text()).isEmpty();
        }
    }

    @Test
    void aSettingThatTheModelRefusesIsDroppedForGood() throws IOException {
        try (StandIn server = new StandIn(request -> Stream.of("seed", "temperature")
                .filter(request.body()::has)
                .map(name -> new StandIn.Response(
                        400, "{\"error\": {\"message\": \"Unsupported parameter: '" + name + "'\"}}"))
                .findFirst()
                .orElse(new StandIn.Response(200, success(Provider.OPENAI, "stop"))))) {
            Model model = open(Provider.OPENAI, server.url());
            model.reply(CHAT);
            model.reply(CHAT);
            assertThat(server.requests).hasSize(4);
            assertThat(model.settings()).containsOnlyKeys("server");
        }
    }

    @Test
    void aPassingErrorIsTriedAgain() throws IOException {
        Iterator<Integer> statuses = List.of(529, 200).iterator();
        try (StandIn server = new StandIn(
                request -> new StandIn.Response(statuses.next(), success(Provider.ANTHROPIC, "end_turn")))) {
            assertThat(open(Provider.ANTHROPIC, server.url()).reply(CHAT).text())
                    .isEqualTo("SELECT 'é'");
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            OPENAI    | 401 | {"error": {"message": "Incorrect API key provided: sk-made***ests", "code": "invalid_api_key"}} | Access was refused | OPENAI_API_KEY
            ANTHROPIC | 401 | {"type": "error", "error": {"type": "authentication_error", "message": "invalid x-api-key"}} | Access was refused | ANTHROPIC_API_KEY
            GEMINI    | 400 | {"error": {"code": 400, "message": "API key not valid.", "status": "INVALID_ARGUMENT"}} | Access was refused | GEMINI_API_KEY
            OPENAI    | 404 | {"error": {"message": "No such model", "code": "model_not_found"}} | m-1 was not found | Check its name
            ANTHROPIC | 404 | {"type": "error", "error": {"type": "not_found_error", "message": "model: m-1"}} | m-1 was not found | Check its name
            GEMINI    | 404 | {"error": {"code": 404, "message": "models/m-1 is not found", "status": "NOT_FOUND"}} | m-1 was not found | Check its name
            OPENAI    | 429 | {"error": {"message": "Quota used up\\nfor sk-made-up-for-tests"}} | Quota used up for *** | Wait
            GEMINI    | 500 | <html>Oops</html> | (HTTP 500) | Try again later
            ANTHROPIC | 400 | {"type": "error", "error": {"type": "invalid_request_error", "message": "prompt is too long"}} | do not fit the context | fewer tables
            OPENAI    | 400 | {"error": {"message": "temperature is always wrong"}} | always wrong | Check --model
            OPENAI    | 200 | <html>Sign in</html> | held no chat reply | --base-url
            OPENAI    | 200 | {"choices": []} | held no chat reply | --base-url
            OPENAI    | 200 | {"error": {"code": 402, "message": "No credit is left"}} | No credit is left | Check --model
            OPENAI    | 200 | {"choices": [{"message": {"content": ""}, "finish_reason": "error", "error": {"code": 400, "message": "Upstream failed"}}]} | Upstream failed | Check --model
            OLLAMA    | 200 | {"error": "model runner has stopped"} | model runner has stopped | Try again later
            OPENAI    | 200 | {"choices": [{"message": {"content": null, "refusal": "I cannot help."}, "finish_reason": "stop"}]} | declined | Reword
            AZURE     | 200 | {"choices": [{"message": {"content": "SEL"}, "finish_reason": "content_filter"}]} | declined | Reword
            AZURE     | 400 | {"error": {"code": "content_filter", "param": "prompt", "message": "The response was filtered"}} | declined | Reword
            OPENAI    | 200 | {"choices": [{"message": {"content": "<think>First, the"}, "finish_reason": "length"}]} | on reasoning | --reply-tokens
            ANTHROPIC | 200 | {"content": [], "stop_reason": "refusal"} | declined | Reword
            GEMINI    | 200 | {"promptFeedback": {"blockReason": "SAFETY"}} | declined | Reword
            GEMINI    | 200 | {"candidates": [{"finishReason": "PROHIBITED_CONTENT"}]} | declined | Reword
            OLLAMA    | 200 | {"message": {"role": "assistant", "content": "", "thinking": "Hm."}, "done": true, "done_reason": "length"} | on reasoning | --model-context
            OPENAI    | 200 | {"choices": [{"message": {"role": "assistant", "content": null}, "finish_reason": "length"}]} | on reasoning | --reply-tokens
            GEMINI    | 200 | {"candidates": [{"content": {"role": "model"}, "finishReason": "MAX_TOKENS"}], "usageMetadata": {"promptTokenCount": 3}} | on reasoning | --reply-tokens
            """)
    void eachFailureGivesItsCauseAndCure(Provider provider, int status, String body, String cause, String cure)
            throws IOException {
        try (StandIn server = new StandIn(status, body)) {
            assertThatThrownBy(() -> open(provider, server.url()).reply(CHAT))
                    .isInstanceOf(UnreachableException.class)
                    .hasMessageContainingAll(cause, cure)
                    .hasMessageNotContainingAny("sk-made", "\n", "<html>")
                    .hasNoCause();
        }
    }

    @Test
    void aServerThatIsDownIsNamedWithoutItsPassword() throws IOException {
        // The port is held and not listened on, so that it is nobody else's.
        try (Socket held = new Socket()) {
            held.bind(new InetSocketAddress("127.0.0.1", 0));
            String host = "127.0.0.1:" + held.getLocalPort();
            assertThatThrownBy(() -> open(Provider.OLLAMA, "http://finance:hunter2@" + host)
                            .reply(CHAT))
                    .isInstanceOf(UnreachableException.class)
                    .hasMessageContainingAll("Could not connect", "http://" + host, "ollama serve")
                    .hasMessageNotContaining("hunter2");
        }
    }

    @Test
    void aReplyThatStallsHalfwayTimesOut() throws IOException {
        try (StandIn server = new StandIn(200, null)) {
            Model model = Models.open("openai:m-1", server.url(), StandIn.settings(Duration.ofMillis(500)), KEYS);
            assertThatThrownBy(() -> model.reply(CHAT))
                    .isInstanceOf(UnreachableException.class)
                    .hasMessageContainingAll("within 0.5 s", "--model-timeout");
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"OLLAMA", "OPENAI"})
    void credentialsInTheUrlAreSentAndNotRecorded(Provider provider) throws IOException {
        try (StandIn server = new StandIn(200, success(provider, "stop"))) {
            Model model = open(provider, server.url().replace("//", "//finance:p%40ss@") + "/token/v1/");
            model.reply(CHAT);
            assertThat(server.requests.get(0).headers().get("Authorization")).containsExactly("Basic ZmluYW5jZTpwQHNz");
            assertThat(model.settings()).containsEntry("server", server.url());
        }
    }

    @Test
    void aLocalServerOfOpenAisProtocolNeedsNoKey() throws IOException {
        try (StandIn server = new StandIn(200, success(Provider.OPENAI, "eos"))) {
            Model model = Models.open(
                    "openai:org/m:7b", null, StandIn.settings(PATIENCE), Map.of("OPENAI_BASE_URL", server.url()));
            assertThat(model.reply(CHAT).cut()).isFalse();
            assertThat(server.requests.get(0).headers().containsKey("Authorization"))
                    .isFalse();
            assertThat(server.requests.get(0).body().path("model").asText()).isEqualTo("org/m:7b");
        }
    }

    private static StandIn.Request call(Provider provider) throws IOException {
        String ending = provider == Provider.ANTHROPIC ? "end_turn" : provider == Provider.GEMINI ? "STOP" : "stop";
        try (StandIn server = new StandIn(200, success(provider, ending))) {
            Model model = open(provider, server.url());
            assertThat(model.reply(CHAT)).isEqualTo(new Model.Reply("SELECT 'é'", 11, 7, false));
            assertThat(model.name()).isEqualTo(provider.prefix() + ":m-1");
            assertThat(model.settings()).containsEntry("temperature", "0").doesNotContainValue(KEY);
            assertThat(server.requests.get(0).headers().containsKey("Upgrade")).isFalse();
            return server.requests.get(0);
        }
    }

    static VisionModel open(Provider provider, String url) {
        return Models.open(provider.prefix() + ":m-1", url, StandIn.settings(PATIENCE), KEYS);
    }

    static String success(Provider provider, String ending) {
        String body = switch (provider) {
            case OLLAMA -> """
                    {"model": "m-1", "message": {"role": "assistant", "content": "SELECT 'é'"}, "done": true,
                     "done_reason": "%s", "prompt_eval_count": 11, "eval_count": 7}""";
            case OPENAI, AZURE -> """
                    {"id": "c1", "object": "chat.completion", "created": 1, "model": "m-1", "choices": [{"index": 0,
                     "message": {"role": "assistant", "content": "SELECT 'é'"}, "finish_reason": "%s"}],
                     "usage": {"prompt_tokens": 11, "completion_tokens": 7, "total_tokens": 18}}""";
            case ANTHROPIC -> """
                    {"id": "msg_1", "type": "message", "role": "assistant", "model": "m-1", "stop_reason": "%s",
                     "content": [{"type": "thinking", "thinking": "Hm.", "signature": "s"},
                                 {"type": "text", "text": "SELECT 'é'"}],
                     "usage": {"input_tokens": 11, "output_tokens": 7}}""";
            case GEMINI -> """
                    {"candidates": [{"content": {"role": "model", "parts": [{"text": "SELECT 'é'"}]},
                     "finishReason": "%s"}], "modelVersion": "m-1",
                     "usageMetadata": {"promptTokenCount": 11, "candidatesTokenCount": 7, "totalTokenCount": 18}}""";
        };
        return body.formatted(ending);
    }
}
