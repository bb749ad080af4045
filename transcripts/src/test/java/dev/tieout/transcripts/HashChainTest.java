package dev.tieout.transcripts;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Consumer;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class HashChainTest {
    private static final ObjectMapper JSON = new ObjectMapper();

    @TempDir
    Path folder;

    private Path file;

    @BeforeEach
    void record() {
        file = folder.resolve("transcript.json");
        Answers.everyKind().forEach(answer -> Transcript.append(file, null, answer));
    }

    @ParameterizedTest
    @ValueSource(strings = {"crlf", "bom", "tabs", "1.0", "sorted, on one line, through doubles", "an added $schema"})
    void aFileThatWasOnlySavedAnotherWayIsIntactAndCanBeAddedTo(String way) throws IOException {
        String text = Files.readString(file);
        byte[] sorted = JSON.writer(SerializationFeature.ORDER_MAP_ENTRIES_BY_KEYS)
                .writeValueAsBytes(JSON.readValue(text, Object.class));
        Files.writeString(
                file,
                switch (way) {
                    case "crlf" -> text.replace("\n", "\r\n");
                    case "bom" -> "\uFEFF" + text;
                    case "1.0" -> text.replaceAll("(?m)(\": \\d+)(,?)$", "$1.0$2");
                    case "tabs" -> text.replace("  ", "\t");
                    case "an added $schema" -> "{\"$schema\": \"transcript.schema.json\"," + text.substring(1);
                    default -> new String(sorted, StandardCharsets.UTF_8);
                });
        assertThat(Transcript.read(file).tampering()).isEmpty();

        Transcript.append(file, null, Answers.verified());

        assertThat(Transcript.read(file).tampering()).isEmpty();
        assertThat(Transcript.read(file).entries()).hasSize(6);
        assertThat(Files.readString(file).contains("$schema")).isEqualTo(way.contains("$schema"));
    }

    @Test
    void aChangedCentShows() throws IOException {
        Files.writeString(file, Files.readString(file).replace("187412.07", "187412.08"));

        assertThat(Transcript.read(file).tampering()).containsExactly("Question q1 was changed after it was recorded.");
    }

    @Test
    void aRemovedRejectionShows() throws IOException {
        edit(root -> ((ArrayNode) root.at("/questions/0/attempts")).remove(0));

        assertThat(Transcript.read(file).tampering()).containsExactly("Question q1 was changed after it was recorded.");
    }

    @ParameterizedTest
    @CsvSource({"0, before q2", "2, before q4", "4, does not end with"})
    void aRemovedQuestionShowsThoughTheCountWasMended(int index, String place) throws IOException {
        edit(root -> root.put("count", 4).withArray("questions").remove(index));

        assertThat(Transcript.read(file).tampering()).singleElement().asString().contains(place);
    }

    @Test
    void swappedQuestionsShow() throws IOException {
        edit(root -> root.withArray("questions")
                .insert(1, root.withArray("questions").remove(2)));

        assertThat(Transcript.read(file).tampering()).hasSize(3);
    }

    @Test
    void addingDoesNotCoverUpARemoval() throws IOException {
        edit(root -> root.withArray("questions").remove(4));

        Transcript.append(file, null, Answers.verified());

        assertThat(Transcript.read(file).tampering())
                .containsExactly(
                        "A question was removed, added, moved or rewritten just before q6.",
                        "The file's count of questions is 6, but it holds 5.");
    }

    private void edit(Consumer<ObjectNode> change) throws IOException {
        ObjectNode root = (ObjectNode) JSON.readTree(file.toFile());
        change.accept(root);
        JSON.writeValue(file.toFile(), root);
    }
}
