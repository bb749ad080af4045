package dev.tieout.runner.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tieout.Answer;
import dev.tieout.Gate;
import dev.tieout.Harness;
import dev.tieout.Label;
import dev.tieout.Model;
import dev.tieout.Question;
import dev.tieout.UnreachableException;
import dev.tieout.registry.Registry;
import dev.tieout.runner.Cli;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A provider that fails part-way, with the real client, loop and gate. Its bodies hold a right query wherever they can. */
class ModelFaultsTest {
    private static final Question GMV = Question.of("What was GMV in November 2025?");

    private static Gate gate;
    private static String figure;

    @BeforeAll
    static void open(@TempDir Path folder) throws IOException, SQLException {
        figure = Cli.dollars(Cli.onEverrest(folder).figure("everrest.db", Cli.GMV));
        gate = Gate.open(
                Registry.load(folder.resolve("registry.yaml")),
                folder.resolve("everrest.db").toString());
    }

    @AfterAll
    static void close() {
        gate.close();
    }

    private static String rightQuery(Provider provider, String ending) {
        return ServedModelTest.success(provider, ending).replace("SELECT 'é'", Cli.GMV);
    }

    @ParameterizedTest
    @CsvSource({
        "OLLAMA,hang,No reply came",
        "OPENAI,429,rate limit",
        "ANTHROPIC,500,HTTP 500",
        "GEMINI,half,held no chat reply",
        "OPENAI,huge,past 2 MB"
    })
    void aFailureNeverPassesAQueryAndNeverLosesAPass(Provider provider, String fault, String cause) throws IOException {
        String body = rightQuery(provider, "stop");
        StandIn.Response response = switch (fault) {
            case "hang" -> new StandIn.Response(200, null);
            case "half" ->
                new StandIn.Response(200, body.substring(0, body.indexOf("'delivered'") + "'delivered'".length()));
            case "huge" -> new StandIn.Response(200, body + " ".repeat(BoundedHttp.LARGEST_RESPONSE));
            default -> new StandIn.Response(Integer.parseInt(fault), body);
        };
        try (StandIn server = new StandIn(request -> response)) {
            Model failing = Models.open(
                    provider.prefix() + ":m-1",
                    server.url(),
                    StandIn.settings(fault.equals("hang") ? Duration.ofMillis(300) : Duration.ofMinutes(1)),
                    ServedModelTest.KEYS);
            List<Answer> unfinished = new ArrayList<>();
            Harness.Listener listener = new Harness.Listener() {
                @Override
                public void onUnfinished(Answer answer) {
                    unfinished.add(answer);
                }
            };

            assertThatThrownBy(() -> Harness.of(gate, after(Cli.ANY_STATUS, failing))
                            .withListener(listener)
                            .ask(GMV))
                    .isInstanceOf(UnreachableException.class)
                    .hasMessageContaining(cause);
            assertThat(unfinished)
                    .singleElement()
                    .matches(answer -> answer.label() == Label.REJECTED
                            && answer.rows().values().isEmpty());

            Answer unworded = Harness.of(gate, after(Cli.GMV, failing)).ask(GMV);
            assertThat(unworded.label()).isEqualTo(Label.VERIFIED);
            assertThat(unworded.sentence()).contains(figure);
        }
    }

    private static Model after(String firstReply, Model then) {
        Iterator<String> first = List.of(firstReply).iterator();
        return messages -> first.hasNext() ? Model.Reply.of(first.next()) : then.reply(messages);
    }

    @ParameterizedTest
    @CsvSource({"OLLAMA,length,stop", "OPENAI,length,stop", "ANTHROPIC,max_tokens,end_turn", "GEMINI,MAX_TOKENS,STOP"})
    void aCutReplyIsNotRunEvenIfItWouldPass(Provider provider, String cut, String whole) throws IOException {
        Iterator<String> endings = List.of(cut, whole, cut).iterator();
        try (StandIn server = new StandIn(request -> new StandIn.Response(200, rightQuery(provider, endings.next())))) {
            Answer answer = Harness.of(gate, ServedModelTest.open(provider, server.url()))
                    .ask(GMV);

            assertThat(answer.attempts())
                    .map(attempt -> attempt.verdict().label())
                    .containsExactly(Label.REJECTED, Label.VERIFIED);
            assertThat(answer.attempts().get(0).verdict().sql()).isNull();
        }
    }
}
