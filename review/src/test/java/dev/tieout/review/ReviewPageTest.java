package dev.tieout.review;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tieout.Label;
import dev.tieout.registry.BadInputException;
import dev.tieout.transcripts.Transcript;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReviewPageTest {
    @TempDir
    Path folder;

    private Path transcript;
    private Path page;

    @BeforeEach
    void record() {
        transcript = Runs.small(folder.resolve("transcript.json"));
        page = folder.resolve("review.html");
    }

    @Test
    void theSameTranscriptGivesTheSamePageAndCountsOnce() throws IOException {
        ReviewPage.write(List.of(transcript), page);
        String once = Files.readString(page);
        ReviewPage.write(List.of(transcript, folder.resolve("./transcript.json")), page);

        assertThat(Files.readString(page))
                .isEqualTo(once)
                .containsOnlyOnce(Runs.SCHEMA)
                .doesNotContain(folder.toString(), "http:", "https:");
    }

    @Test
    void aTranscriptIsNeverReplacedByItsPage() throws IOException {
        Path misnamed = Files.copy(transcript, folder.resolve("transcript.html"));

        assertThatThrownBy(() -> ReviewPage.write(List.of(misnamed), transcript))
                .hasMessageContaining("is not a page");
        assertThatThrownBy(() -> ReviewPage.write(List.of(misnamed), misnamed)).hasMessageContaining("is not a page");
        assertThat(Transcript.read(transcript).entries())
                .hasSize(5)
                .isEqualTo(Transcript.read(misnamed).entries());
    }

    @Test
    void aBadTranscriptLeavesTheOldPage() throws IOException {
        Files.writeString(page, "the old page");
        Path cut = Files.writeString(
                folder.resolve("cut.json"), Files.readString(transcript).substring(0, 900));

        assertThatThrownBy(() -> ReviewPage.write(List.of(transcript, cut), page))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("cut.json is cut short");
        assertThat(page).hasContent("the old page");
    }

    @Test
    void aTranscriptWithNoQuestionsGivesAPageThatSaysSo() throws IOException {
        Files.writeString(transcript, "{\"format\": 1, \"questions\": [], \"count\": 0, \"last_hash\": null}");

        ReviewPage.write(List.of(transcript), page);

        assertThat(Files.readString(page)).contains("Review of 0 questions").doesNotContain("NaN");
    }

    @Test
    void aNarrowedPageSaysWhatItLeavesOut(@TempDir Path own) throws IOException {
        Path page = own.resolve("review.html");

        ReviewPage.write(List.of(Runs.small(own.resolve("run.json"))), page, answer -> answer.label() == Label.CHECKED);

        assertThat(Files.readString(page))
                .contains("Review of 2 questions", "leaves out 3 questions")
                .doesNotContain("Café");
    }
}
