package dev.tieout.runner.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tieout.Model;
import dev.tieout.registry.BadInputException;
import dev.tieout.runner.Cli;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Pictures as each provider's API reference wants them, against stand-ins. */
class VisionProtocolTest {
    private static final List<Picture> PICTURES = List.of(
            new Picture("a.png", "0a", 2, 2, "image/png", "QUFB"),
            new Picture("b.jpg", "0b", 2, 2, "image/jpeg", "QkJC"));
    private static final List<Model.Message> CHAT = List.of(
            new Model.Message(Model.Role.SYSTEM, "rules"),
            new Model.Message(Model.Role.USER, "first"),
            new Model.Message(Model.Role.ASSISTANT, "which?"),
            new Model.Message(Model.Role.USER, "this one"));

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            OLLAMA    | stop     | /messages/3 | {"role": "user", "content": "this one", "images": ["QUFB", "QkJC"]}
            OPENAI    | stop     | /messages/3/content | [{"type": "image_url", "image_url": {"url": "data:image/png;base64,QUFB", "detail": "high"}}, {"type": "image_url", "image_url": {"url": "data:image/jpeg;base64,QkJC", "detail": "high"}}, {"type": "text", "text": "this one"}]
            ANTHROPIC | end_turn | /messages/2/content | [{"type": "image", "source": {"type": "base64", "media_type": "image/png", "data": "QUFB"}}, {"type": "image", "source": {"type": "base64", "media_type": "image/jpeg", "data": "QkJC"}}, {"type": "text", "text": "this one"}]
            GEMINI    | STOP     | /contents/2/parts | [{"inlineData": {"mimeType": "image/png", "data": "QUFB"}}, {"inlineData": {"mimeType": "image/jpeg", "data": "QkJC"}}, {"text": "this one"}]
            """)
    void picturesGoOnceWithTheLastMessage(Provider provider, String ending, String place, String expected)
            throws IOException {
        try (StandIn server = new StandIn(request -> new StandIn.Response(
                200,
                request.target().equals("/api/show")
                        ? "{\"capabilities\": [\"completion\", \"vision\"]}"
                        : ServedModelTest.success(provider, ending)))) {
            assertThat(ServedModelTest.open(provider, server.url())
                            .reply(CHAT, PICTURES)
                            .text())
                    .isEqualTo("SELECT 'é'");

            JsonNode body = server.requests.get(server.requests.size() - 1).body();
            assertThat(body.at(place)).isEqualTo(Cli.JSON.readTree(expected));
            assertThat(body.toString()).containsOnlyOnce("QUFB");
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            OLLAMA    | 200 | {"capabilities": ["completion", "tools"]}
            OPENAI    | 400 | {"error": {"message": "Invalid content type. image_url is only supported by certain models."}}
            OPENAI    | 400 | {"message": "m-1 is not a multimodal model"}
            ANTHROPIC | 400 | {"type": "error", "error": {"type": "invalid_request_error", "message": "'m-1' does not support image input."}}
            GEMINI    | 400 | {"error": {"code": 400, "message": "Image input modality is not enabled for models/m-1"}}
            """)
    void aModelThatCannotSeeIsNamed(Provider provider, int status, String body) throws IOException {
        try (StandIn server = new StandIn(status, body)) {
            assertThatThrownBy(
                            () -> ServedModelTest.open(provider, server.url()).reply(CHAT, PICTURES))
                    .isInstanceOf(BadInputException.class)
                    .hasMessageContainingAll("m-1 cannot see pictures", "--vision-model");
        }
    }

    @Test
    void anotherRefusalOfAPictureKeepsItsOwnWords() throws IOException {
        try (StandIn server = new StandIn(400, "{\"error\": {\"message\": \"Too many images in request\"}}")) {
            assertThatThrownBy(() ->
                            ServedModelTest.open(Provider.OPENAI, server.url()).reply(CHAT, PICTURES))
                    .hasMessageContaining("Too many images");
        }
    }
}
