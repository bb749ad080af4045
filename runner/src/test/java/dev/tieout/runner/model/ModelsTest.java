package dev.tieout.runner.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tieout.Model;
import dev.tieout.UnreachableException;
import dev.tieout.registry.BadInputException;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Opening a model makes no request, so nothing here needs a server. */
class ModelsTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            llama3           |                                   | a provider and a name
            ollama:          |                                   | a provider and a name
            qwen2.5:7b       |                                   | no model provider named qwen2.5
            openai:m         |                                   | Set OPENAI_API_KEY
            anthropic:m      |                                   | ANTHROPIC_API_KEY holds a space
            gemini:m         |                                   | Set GEMINI_API_KEY
            gemini:../files  |                                   | Check --model
            openai:m         | localhost:8000                    | needs http:// or https://
            openai:m         | http://u:hunter2 @models.invalid  | is not a URL
            openai:m         | http://models.invalid?key=hunter2 | cannot hold ?
            scripted:no.yaml |                                   | no file of scripted replies at no.yaml
            """)
    void aMistakeIsNamedAndNoSecretQuoted(String spec, String url, String message) {
        assertThatThrownBy(() -> Models.open(
                        spec, url, StandIn.settings(Duration.ofSeconds(1)), Map.of("ANTHROPIC_API_KEY", "hunter2 x")))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining(message)
                .hasMessageNotContaining("hunter2")
                .hasNoCause();
    }

    @ParameterizedTest
    @CsvSource({
        "OLLAMA,models.invalid,http://models.invalid:11434",
        "OLLAMA,models.invalid:80,http://models.invalid:80",
        "OLLAMA,https://models.invalid/v1/,https://models.invalid",
        "OPENAI,https://models.invalid/api/v4/chat/completions,https://models.invalid/api/v4",
        "ANTHROPIC,https://models.invalid/gateway,https://models.invalid/gateway/v1",
        "ANTHROPIC,https://models.invalid/v1/,https://models.invalid/v1",
        "GEMINI,https://models.invalid/v1,https://models.invalid/v1"
    })
    void anAddressIsTakenAsPeopleWriteIt(Provider provider, String given, String url) {
        Map<String, String> environment =
                Map.of(provider.urlVariable, given, "ANTHROPIC_API_KEY", "k", "GOOGLE_API_KEY", "k");
        assertThat(Endpoint.of(provider, null, StandIn.settings(Duration.ofSeconds(1)), environment)
                        .url())
                .isEqualTo(url);
    }

    @ParameterizedTest
    @CsvSource({"r.yaml,UTF-8", "r.yaml,UTF-16LE", "r.json,UTF-8", "R.JSON,UTF-16LE"})
    void scriptedRepliesComeInOrderAndAreCalledScripted(String name, Charset charset) throws IOException {
        String text = name.endsWith("yaml") ? "- SELECT 'é'\r\n- no\r\n" : "[\r\n\t\"SELECT 'é'\",\r\n\t\"no\"\r\n]";
        Model model = scripted(Files.writeString(folder.resolve(name), "\uFEFF" + text, charset));

        assertThat(model.name()).isEqualTo("scripted:" + name);
        assertThat(model.reply(List.of()).text()).isEqualTo("SELECT 'é'");
        assertThat(model.reply(List.of()).text()).isEqualTo("no");
        assertThatThrownBy(() -> model.reply(List.of()))
                .isInstanceOf(UnreachableException.class)
                .hasMessageContaining("run out");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            r.yaml | ''                  | holds no list
            r.yaml | - {figure}          | no text as the reply at line 1
            r.yaml | - {metric} was high | not valid YAML at line 1
            r.json | ["a", 2]            | no text as reply 2
            r.json | ["a"] ["b"]         | not valid JSON at line 1
            r.json | ''                  | holds no list
            """)
    void aBrokenScriptIsNamed(String name, String text, String message) throws IOException {
        Path file = Files.writeString(folder.resolve(name), text);
        assertThatThrownBy(() -> scripted(file))
                .isInstanceOf(BadInputException.class)
                .hasMessageContainingAll(name, message);
    }

    private static Model scripted(Path file) {
        return Models.open("scripted:" + file, null, StandIn.settings(Duration.ofSeconds(1)), Map.of());
    }
}
