package dev.tieout.runner.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import dev.tieout.Model;
import dev.tieout.registry.BadInputException;
import java.io.IOException;
import java.math.BigDecimal;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Scanner;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A model's settings, and the way to it through a company's network, against stand-ins on this machine. */
class ModelSettingsTest {
    private static final Duration PATIENCE = Duration.ofMinutes(1);
    private static final List<Model.Message> CHAT = List.of(new Model.Message(Model.Role.USER, "Revenue?"));
    private static final String REPLY = ServedModelTest.success(Provider.OPENAI, "stop");

    @ParameterizedTest
    @CsvSource({
        "OLLAMA,high,/options/num_predict,/think,true",
        "OLLAMA,none,/options/num_predict,/think,false",
        "OPENAI,high,/max_completion_tokens,/reasoning_effort,high",
        "AZURE,low,/max_completion_tokens,/reasoning_effort,low",
        "ANTHROPIC,high,/max_tokens,/output_config/effort,high",
        "ANTHROPIC,high,/max_tokens,/thinking/type,adaptive",
        "ANTHROPIC,none,/max_tokens,/thinking/type,disabled",
        "GEMINI,low,/generationConfig/maxOutputTokens,/generationConfig/thinkingConfig/thinkingLevel,low",
        "GEMINI,none,/generationConfig/maxOutputTokens,/generationConfig/thinkingConfig/thinkingBudget,0"
    })
    void eachProviderGetsTheSettingsInItsOwnWords(
            Provider provider, String effort, String replyField, String effortField, String sent) throws IOException {
        try (StandIn server =
                new StandIn(200, ServedModelTest.success(provider, provider == Provider.GEMINI ? "STOP" : "stop"))) {
            ModelSettings settings = new ModelSettings(PATIENCE, 32_768, 9_000, null, effort, null);
            Model model = Models.open(provider.prefix() + ":m-1", server.url(), settings, ServedModelTest.KEYS);
            model.reply(CHAT);

            JsonNode body = server.requests.get(0).body();
            assertThat(body.at(replyField).asInt()).isEqualTo(9_000);
            assertThat(body.at(effortField).asText()).isEqualTo(sent);
            assertThat(body.findPath("temperature").isNumber()).isEqualTo(effort.equals("none"));
            assertThat(body.at("/options/num_ctx").asInt()).isEqualTo(provider == Provider.OLLAMA ? 32_768 : 0);
            assertThat(model.settings()).containsEntry("reasoning_effort", effort);
        }
    }

    @Test
    void aChosenTemperatureIsNeverDropped() throws IOException {
        try (StandIn server = new StandIn(400, "{\"error\": {\"message\": \"temperature is not supported\"}}")) {
            ModelSettings settings = new ModelSettings(PATIENCE, null, null, new BigDecimal("0.6"), null, null);
            assertThatThrownBy(() -> Models.open("openai:m-1", server.url(), settings, Map.of())
                            .reply(CHAT))
                    .hasMessageContaining("temperature is not supported");
            assertThat(server.requests)
                    .extracting(request -> request.body().path("temperature").asText())
                    .containsExactly("0.6");
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"/", "/openai/v1/", "/openai/deployments/m-1/chat/completions?api-version=2025-01-01-preview"})
    void azuresAddressIsTakenAsThePortalShowsIt(String path) throws IOException {
        try (StandIn server = new StandIn(200, REPLY)) {
            Map<String, String> environment =
                    Map.of("AZURE_OPENAI_ENDPOINT", server.url() + path, "AZURE_OPENAI_API_KEY", "made-up");
            Models.open("azure:m-1", null, StandIn.settings(PATIENCE), environment)
                    .reply(CHAT);

            assertThat(server.requests.get(0).target()).isEqualTo("/openai/v1/chat/completions");
            assertThat(server.requests.get(0).headers().get("Authorization")).containsExactly("Bearer made-up");
        }
    }

    @Test
    void theNextTryWaitsForRetryAfter() throws IOException {
        List<Instant> times = new ArrayList<>();
        try (StandIn server = new StandIn(request -> {
            times.add(Instant.now());
            return times.size() == 1
                    ? new StandIn.Response(429, "{}", Map.of("Retry-After", "2"))
                    : new StandIn.Response(200, REPLY);
        })) {
            ServedModelTest.open(Provider.OPENAI, server.url()).reply(CHAT);
            assertThat(times.get(1)).isAfterOrEqualTo(times.get(0).plusSeconds(2));
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"3600", "Fri, 31 Dec 2100 23:59:59 GMT"})
    void aPauseBeyondTheTimeoutEndsTheTries(String retryAfter) throws IOException {
        try (StandIn server =
                new StandIn(request -> new StandIn.Response(429, "{}", Map.of("Retry-After", retryAfter)))) {
            assertThatThrownBy(() ->
                            ServedModelTest.open(Provider.OPENAI, server.url()).reply(CHAT))
                    .hasMessageContainingAll("A pause of", "--model-timeout");
            assertThat(server.requests).hasSize(1);
        }
    }

    @Test
    void aRequestGoesThroughTheProxyWithItsPassword() throws IOException {
        try (StandIn proxy = new StandIn(200, REPLY)) {
            Map<String, String> environment = Map.of("http_proxy", proxy.url().replace("//", "//finance:p%40ss@"));
            Models.open("openai:m-1", "http://models.invalid", StandIn.settings(PATIENCE), environment)
                    .reply(CHAT);

            assertThat(proxy.requests.get(0).target()).isEqualTo("http://models.invalid/v1/chat/completions");
            assertThat(proxy.requests.get(0).headers().get("Proxy-Authorization"))
                    .containsExactly("Basic ZmluYW5jZTpwQHNz");
        }
    }

    @ParameterizedTest
    @CsvSource({"403,would not connect,NO_PROXY", "407,refused access,user:password@"})
    void aProxyThatRefusesATunnelIsNamedAsTheCause(int status, String cause, String cure) throws IOException {
        try (ServerSocket proxy = new ServerSocket(0, 0, InetAddress.getByName("127.0.0.1"))) {
            new Thread(() -> refuseEachTunnel(proxy, status)).start();
            Map<String, String> environment = Map.of("HTTPS_PROXY", "127.0.0.1:" + proxy.getLocalPort());
            Model model = Models.open("openai:m-1", "https://models.invalid", StandIn.settings(PATIENCE), environment);
            assertThatThrownBy(() -> model.reply(CHAT)).hasMessageContainingAll("The proxy", cause, cure);
        }
    }

    /** The JDK's HTTP server takes no CONNECT. */
    private static void refuseEachTunnel(ServerSocket proxy, int status) {
        String response = "HTTP/1.1 " + status + " No\r\nProxy-Authenticate: Basic\r\nContent-Length: 0\r\n\r\n";
        while (true) {
            try (Socket client = proxy.accept()) {
                new Scanner(client.getInputStream(), StandardCharsets.UTF_8).findWithinHorizon("\r\n\r\n", 0);
                client.getOutputStream().write(response.getBytes(StandardCharsets.UTF_8));
            } catch (IOException closed) {
                return;
            }
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            https://ai.corp.invalid | other.invalid, .corp.invalid | false
            https://corp.invalid    | corp.invalid:443             | false
            https://ai.corp.invalid | *                            | false
            https://localhost:8443  | other.invalid                | false
            https://notcorp.invalid | corp.invalid                 | true
            """)
    void noProxyNamesHostsAndDomains(String url, String noProxy, boolean proxied) {
        Map<String, String> environment = Map.of("HTTPS_PROXY", "proxy.invalid:3128", "NO_PROXY", noProxy);
        Endpoint endpoint = Endpoint.of(Provider.OPENAI, url, StandIn.settings(PATIENCE), environment);
        assertThat(endpoint.network().proxy() != null).isEqualTo(proxied);
    }

    @Test
    void aPrivateAuthorityIsTrustedOnlyWhenItIsNamed(@TempDir Path folder) throws Exception {
        KeyStore keys = selfSigned(folder.resolve("server.p12"));
        Path pem = Files.writeString(
                folder.resolve("ca.pem"),
                "-----BEGIN CERTIFICATE-----\n"
                        + Base64.getMimeEncoder()
                                .encodeToString(keys.getCertificate("server").getEncoded())
                        + "\n-----END CERTIFICATE-----\n");
        KeyManagerFactory managers = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
        managers.init(keys, "made-up".toCharArray());
        SSLContext context = SSLContext.getInstance("TLS");
        context.init(managers.getKeyManagers(), null, null);
        HttpsServer https = HttpsServer.create();
        https.setHttpsConfigurator(new HttpsConfigurator(context));

        try (StandIn server = new StandIn(https, request -> new StandIn.Response(200, REPLY))) {
            String url = server.url().replace("http:", "https:");
            assertThatThrownBy(() -> ServedModelTest.open(Provider.OPENAI, url).reply(CHAT))
                    .hasMessageContaining("--model-ca");
            assertThat(trusting(pem, url).reply(CHAT).text()).isEqualTo("SELECT 'é'");
            assertThatThrownBy(() -> trusting(Files.writeString(pem, ""), url))
                    .isInstanceOf(BadInputException.class)
                    .hasMessageContaining("PEM");
        }
    }

    private static Model trusting(Path pem, String url) {
        return Models.open("openai:m-1", url, new ModelSettings(PATIENCE, null, null, null, null, pem), Map.of());
    }

    private static KeyStore selfSigned(Path file) throws Exception {
        String keytool =
                Path.of(System.getProperty("java.home"), "bin", "keytool").toString();
        Process made = new ProcessBuilder(
                        keytool,
                        "-genkeypair",
                        "-alias",
                        "server",
                        "-keyalg",
                        "EC",
                        "-dname",
                        "CN=stand-in",
                        "-ext",
                        "san=ip:127.0.0.1",
                        "-storepass",
                        "made-up",
                        "-keystore",
                        file.toString())
                .start();
        assertThat(made.waitFor()).isZero();
        return KeyStore.getInstance(file.toFile(), "made-up".toCharArray());
    }
}
