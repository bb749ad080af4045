package dev.tieout.transcripts;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.networknt.schema.Schema;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import dev.tieout.Rows;
import dev.tieout.transcripts.format.Recorded;
import dev.tieout.transcripts.format.ResultDigest;
import dev.tieout.transcripts.format.TranscriptReader;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class TranscriptTest {
    private static final Path FORMAT_1 = Path.of("src/test/resources/format-1.json");

    @TempDir
    Path folder;

    private Path file;

    @BeforeEach
    void name() {
        file = folder.resolve("transcript.json");
    }

    @Test
    void everyAnswerComesBackAsItWasWritten() {
        Answers.everyKind().forEach(answer -> Transcript.append(file, null, answer));

        Transcript transcript = Transcript.read(file);

        assertThat(transcript.entries()).map(Transcript.Entry::answer).isEqualTo(Answers.everyKind());
        assertThat(transcript.entries()).map(Transcript.Entry::id).containsExactly("q1", "q2", "q3", "q4", "q5");
        assertThat(transcript.tampering()).isEmpty();
    }

    /** The fixture is never written anew: it stands for the files that users have kept. */
    @Test
    void aFileOfTheFirstReleaseStillOpens() {
        List<Recorded> read = new ArrayList<>();

        assertThat(TranscriptReader.read(FORMAT_1, read::add)).isEmpty();
        assertThat(read).map(Recorded::answer).isEqualTo(Answers.everyKind());
        assertThat(read)
                .allSatisfy(question -> assertThat(question.rows())
                        .isEqualTo(ResultDigest.of(question.answer().rows())));
    }

    @Test
    void addingLeavesTheEarlierQuestionsLinesAlone() throws IOException {
        Transcript.append(file, null, Answers.verified());
        String before = Files.readString(file);
        Transcript.append(file, null, Answers.unclear());

        assertThat(Files.readString(file))
                .startsWith(before.substring(0, before.indexOf("\n  ],\n  \"count\""))
                        + ",\n    {\n      \"id\": \"q2\",\n");
    }

    @Test
    void theSchemaAcceptsWhatIsWrittenAndNamesEveryField() throws IOException {
        Answers.everyKind().forEach(answer -> Transcript.append(file, null, answer));
        ObjectMapper json = new ObjectMapper();
        JsonNode definition = json.readTree(Transcript.class.getResourceAsStream("transcript.schema.json"));
        Schema schema = SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_2020_12)
                .getSchema(definition);
        JsonNode written = json.readTree(file.toFile());

        assertThat(schema.validate(written)).isEmpty();
        assertThat(schema.validate(json.readTree(FORMAT_1.toFile()))).isEmpty();
        for (String level : List.of("question", "attempt")) {
            JsonNode sample = written.at(level.equals("question") ? "/questions/0" : "/questions/0/attempts/0");
            assertThat(sample.fieldNames())
                    .toIterable()
                    .allMatch(name -> definition
                                    .at("/$defs/" + level + "/properties")
                                    .has(name)
                            || definition.at("/$defs/exchange/properties").has(name));
        }
        ((ObjectNode) written.at("/questions/0/attempts/0/checks/0")).put("outcome", "nearly");
        assertThat(schema.validate(written)).hasSize(1);
    }

    @Test
    void aMissingIdIsTheNextFreeOne() {
        assertThat(Transcript.append(file, "q2", Answers.unclear())).isEqualTo("q2");
        assertThat(Transcript.append(file, null, Answers.unclear())).isEqualTo("q3");
        assertThat(Transcript.append(file, "q2", Answers.verified())).isEqualTo("q2");

        assertThat(Transcript.read(file).entries()).map(Transcript.Entry::id).containsExactly("q2", "q3", "q2");
    }

    @Test
    void aLongResultKeepsItsFirstRowsAndADigestOfAll() {
        Rows all = numbers(IntStream.range(0, 250));
        Transcript.append(file, null, Answers.checked(all));
        List<Recorded> read = new ArrayList<>();
        TranscriptReader.read(file, read::add);

        assertThat(read.get(0).answer().rows())
                .isEqualTo(new Rows(all.columns(), all.values().subList(0, 100), true));
        assertThat(read.get(0).results().get(0).query())
                .isEqualTo(ResultDigest.of(numbers(IntStream.range(0, 250).map(n -> 249 - n))))
                .isNotEqualTo(ResultDigest.of(numbers(IntStream.range(0, 250).map(n -> n == 200 ? 0 : n))));
    }

    @Test
    void aDigestSeesACentAndNotFloatingPointNoise() {
        assertThat(ResultDigest.of(Answers.figure("43671889.5")))
                .isEqualTo(ResultDigest.of(Answers.figure("43671889.499999985")));
        assertThat(ResultDigest.of(Answers.figure("4367188950123.51")))
                .isNotEqualTo(ResultDigest.of(Answers.figure("4367188950123.52")));
    }

    @Test
    void aKeyAmongTheModelsSettingsIsLeftOut() {
        Map<String, String> settings = Map.of(
                "apiKey",
                "k",
                "access_token",
                "t",
                "max_tokens",
                "800",
                "base_url",
                "https://me:p@ss@models.example/v1?key=k");
        Transcript.append(file, null, Answers.checked(Rows.none(), settings));

        assertThat(Transcript.read(file).entries().get(0).answer().modelSettings())
                .isEqualTo(Map.of("max_tokens", "800", "base_url", "https://models.example/v1"));
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void aLinkAndPrivatePermissionsAreKept() throws IOException {
        Transcript.append(file, null, Answers.unclear());
        Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-------"));
        Path link = Files.createSymbolicLink(folder.resolve("latest.json"), file);

        Transcript.append(link, null, Answers.unclear());

        assertThat(link).isSymbolicLink();
        assertThat(Transcript.read(file).entries()).hasSize(2);
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
                .isEqualTo("rw-------");
    }

    private static Rows numbers(IntStream values) {
        return new Rows(
                List.of("n"),
                values.mapToObj(n -> List.<Object>of(new BigDecimal(n))).toList(),
                false);
    }
}
