package dev.tieout.runner;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import dev.tieout.Label;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WarmUpTest {
    @TempDir
    Path folder;

    @Test
    void takesTheSampleThroughTheWholeGateAndWritesNothing() throws IOException, SQLException {
        Path sample = Files.createDirectory(folder.resolve("a folder?")).resolve("sample.db");
        WarmUp warmUp = new WarmUp(sample);
        warmUp.writeSample();
        byte[] before = Files.readAllBytes(sample);

        assertThat(warmUp.checkSample().label()).isEqualTo(Label.CHECKED);
        assertThat(sample).hasBinaryContent(before);
        assertThat(sample.getParent().toFile().list()).containsExactly("sample.db");
    }

    @Test
    void passesOverASampleThatIsMissingOrDamaged() throws IOException {
        Path sample = folder.resolve("sample.db");
        assertThatCode(new WarmUp(sample)::run).doesNotThrowAnyException();
        assertThat(sample).doesNotExist();

        Files.writeString(sample, "no database");
        assertThatCode(new WarmUp(sample)::run).doesNotThrowAnyException();
    }
}
