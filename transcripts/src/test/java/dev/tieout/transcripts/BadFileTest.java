package dev.tieout.transcripts;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tieout.registry.BadInputException;
import dev.tieout.transcripts.format.AtomicFile;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BadFileTest {
    @TempDir
    Path folder;

    private Path file;
    private String whole;

    @BeforeEach
    void record() throws IOException {
        file = folder.resolve("kept.json");
        Transcript.append(file, null, Answers.verified());
        whole = Files.readString(file);
    }

    @Test
    void aFileCutAnywhereIsRefused() throws IOException {
        for (int length = whole.indexOf("\"questions\""); length < whole.strip().length(); length += 23) {
            assertRefusedAndKept(whole.substring(0, length).getBytes(StandardCharsets.UTF_8), "is cut short");
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {"format": 2, "runs": {}}                                      | newer than this version
            {"questions": [1], "format": 99999999999}                      | newer than this version
            {"name": "a package"}                                          | no format number
            {"format": "1", "questions": []}                               | no format number
            {"format": 1, "questions": [7], "count": 1, "last_hash": null} | no list of questions
            {"format": 1, "questions": []}                                 | lost its count
            {"format": 1, "format": 1, "questions": []}                    | not valid JSON on line 1
            {"id": "q1"} {"id": "q2"}                                      | more follows its end
            [1, 2]                                                         | not a JSON object
            metrics: []                                                    | not a Tieout transcript
            """)
    void aForeignOrNewerFileIsRefused(String content, String cause) throws IOException {
        assertRefusedAndKept(content.getBytes(StandardCharsets.UTF_8), cause);
    }

    @Test
    void aBinaryFileIsRefused() throws IOException {
        assertRefusedAndKept(new byte[] {0, 0, -1, -2, 7, 7, 7, 7}, "not a Tieout transcript");
    }

    @Test
    void aMergeConflictIsRefusedByLine() throws IOException {
        String conflicted = whole.replaceFirst("    \\{", "<<<<<<< HEAD\n    {");
        assertRefusedAndKept(conflicted.getBytes(StandardCharsets.UTF_8), "not valid JSON on line 4");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            "outcome": "fail"   | "outcome": "fine"   | attempts[0].checks[0].outcome is not a known outcome
            "gate_ms"           | "gate"              | attempts[0].gate_ms is missing
            "end": "2025-12-01" | "end": "2025-01-01" | binding.end is not after the start
            187412.07           | 1e999999999         | is out of range
            """)
    void anEditThatNoLongerReadsIsNamed(String was, String now, String cause) throws IOException {
        Files.writeString(file, whole.replace(was, now));

        assertThatThrownBy(() -> Transcript.read(file))
                .isInstanceOf(BadInputException.class)
                .hasMessageContainingAll("kept.json", "was edited", cause);
    }

    @Test
    void aFileInUtf16OpensButIsNotAddedTo() throws IOException {
        Files.writeString(file, whole, StandardCharsets.UTF_16);

        assertThatThrownBy(() -> Transcript.append(file, null, Answers.unclear()))
                .hasMessageContaining("Save it as UTF-8");
        assertThat(Transcript.read(file).entries())
                .map(Transcript.Entry::answer)
                .containsExactly(Answers.verified());
    }

    @Test
    void anEmptyFileIsAPlaceToWriteAndNothingToRead() throws IOException {
        Files.writeString(file, "");

        assertThatThrownBy(() -> Transcript.read(file)).hasMessageContaining("it is empty");
        assertThat(Transcript.append(file, null, Answers.unclear())).isEqualTo("q1");
    }

    @Test
    void aWrongPathIsNamedAndNothingIsMade() {
        Path fresh = folder.resolve("fresh.json");
        Transcript.requireWritable(fresh);

        assertThatThrownBy(() -> Transcript.read(fresh)).hasMessageContaining("There is no transcript at " + fresh);
        assertThatThrownBy(() -> Transcript.requireWritable(folder.resolve("typo/t.json")))
                .hasMessageContaining("There is no folder " + folder.resolve("typo"));
        assertThatThrownBy(() -> Transcript.requireWritable(folder)).hasMessageContaining("is a folder");
        assertThat(folder.toFile().list()).containsExactlyInAnyOrder("kept.json", ".kept.json.lock");
    }

    @Test
    void aWriteThatFailsHalfwayLeavesTheOldFile() {
        Path draft = AtomicFile.beside(file, "draft");

        assertThatThrownBy(() -> AtomicFile.replace(file, draft, out -> {
                    out.write(StandardCharsets.UTF_8.encode("{\"format\""));
                    throw new IOException("No space left on device");
                }))
                .hasMessage("No space left on device");
        assertThat(file).content(StandardCharsets.UTF_8).isEqualTo(whole);
        assertThat(draft).doesNotExist();
    }

    private void assertRefusedAndKept(byte[] content, String cause) throws IOException {
        Files.write(file, content);
        List<Runnable> uses = List.of(
                () -> Transcript.read(file),
                () -> Transcript.requireWritable(file),
                () -> Transcript.append(file, null, Answers.unclear()));
        for (Runnable use : uses) {
            assertThatThrownBy(use::run)
                    .isInstanceOf(BadInputException.class)
                    .hasMessageContainingAll("kept.json", cause);
        }
        assertThat(file).hasBinaryContent(content);
    }
}
