package dev.tieout.runner.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.tieout.Answer;
import dev.tieout.Gate;
import dev.tieout.Harness;
import dev.tieout.Label;
import dev.tieout.Model;
import dev.tieout.Question;
import dev.tieout.UnreachableException;
import dev.tieout.registry.Registry;
import dev.tieout.runner.dashboard.Images;
import dev.tieout.runner.dashboard.Pictures;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RealOllamaTest {
    @TempDir
    static Path home;

    private static OllamaServer ollama;

    /** Started here, not once for the class, so that each skipped test is reported with the reason. */
    @BeforeEach
    void startServer() throws IOException, InterruptedException {
        if (ollama == null) {
            ollama = OllamaServer.start(home);
        }
    }

    @AfterAll
    static void stopServer() {
        if (ollama != null) {
            ollama.close();
        }
    }

    @Test
    void theWholeSystemPromptArrivesEvenPastOllamasDefaultContext() {
        // The model reads one token for each byte.
        Model.Reply reply = open("ollama:tiny").reply(chat("x".repeat(4_200)));

        assertThat(reply.inputTokens()).isGreaterThan(4_200);
        assertThat(reply.text()).isNotEmpty();
        assertThat(reply.cut()).isTrue();
    }

    @Test
    void aPromptPastTheContextIsAnError() {
        assertThatThrownBy(() -> open("ollama:tiny").reply(chat("x".repeat(17_000))))
                .isInstanceOf(UnreachableException.class)
                .hasMessageContaining("do not fit the context");
    }

    @Test
    void aMissingModelIsNamedWithTheCommandThatFetchesIt() {
        assertThatThrownBy(() -> open("ollama:absent").reply(chat("rules")))
                .isInstanceOf(UnreachableException.class)
                .hasMessageContaining("ollama pull absent");
    }

    @Test
    void aModelThatCannotSeeIsNeverAskedAboutAPicture() throws IOException {
        Picture picture = Pictures.of("board.png", Images.of("png", 40, 20));
        assertThatThrownBy(() -> open("ollama:tiny").reply(chat("rules"), List.of(picture)))
                .hasMessageContaining("cannot see pictures");
    }

    @Test
    void bothOfItsProtocolsGiveTheSameReply() {
        assertThat(open("openai:tiny").reply(chat("rules")))
                .isEqualTo(open("ollama:tiny").reply(chat("rules")));
    }

    @Test
    void nonsenseEndsInACleanRejection() {
        Path data = Path.of("../../shared/adventureworks");
        assumeTrue(Files.isDirectory(data), "Skipped: " + data + " is absent.");
        Registry registry = Registry.load(data.resolve("registry.yaml"));
        try (Gate gate = Gate.open(registry, data.resolve("adventureworks.db").toString())) {
            Answer answer = Harness.of(gate, open("ollama:tiny"))
                    .ask(Question.of("What was revenue in 2024?")
                            .withMetric("revenue")
                            .withPeriod("2024"));

            assertThat(answer.label()).isEqualTo(Label.REJECTED);
            assertThat(answer.attempts()).hasSize(4);
            assertThat(answer.sentence()).contains("The control's own figure", "$43,671,889.50");
            assertThat(answer.modelSettings()).containsEntry("num_ctx", "16384").containsEntry("seed", "42");
        }
    }

    private static VisionModel open(String spec) {
        return Models.open(spec, ollama.url(), StandIn.settings(Duration.ofMinutes(5)), Map.of());
    }

    private static List<Model.Message> chat(String system) {
        return List.of(new Model.Message(Model.Role.SYSTEM, system), new Model.Message(Model.Role.USER, "Hello"));
    }
}
