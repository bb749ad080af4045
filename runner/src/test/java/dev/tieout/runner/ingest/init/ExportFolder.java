package dev.tieout.runner.ingest.init;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.tieout.runner.cli.ProcessContext;
import dev.tieout.runner.cli.Tieout;
import dev.tieout.runner.terminal.Screen;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;

/** Loads exports with the real commands, and drafts a registry for them. */
record ExportFolder(Path folder) {
    ExportFolder load(String table, String csv, String... flags) throws IOException {
        Path file = Files.writeString(folder.resolve(table + ".csv"), csv);
        assertThat(run(Stream.concat(Stream.of("load", file.toString()), Stream.of(flags))
                                .toArray(String[]::new))
                        .has("rows"))
                .isTrue();
        return this;
    }

    JsonNode run(String... arguments) throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        Tieout.run(
                new ProcessContext(
                        InputStream.nullInputStream(),
                        Screen.plain(out),
                        Screen.plain(err),
                        Map.of("TIEOUT_DB", "books.db", "TIEOUT_REGISTRY", "registry.yaml", "TIEOUT_JSON", "true"),
                        folder),
                arguments);
        assertThat(out.size()).as(err.toString(StandardCharsets.UTF_8)).isPositive();
        return new ObjectMapper().readTree(out.toByteArray());
    }

    String database() {
        return folder.resolve("books.db").toString();
    }

    Draft draft() {
        return Drafts.of(database(), null);
    }

    Map<String, String> figures(String period) {
        return Drafts.figures(draft(), database(), period);
    }
}
