package dev.tieout.runner.serve;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tieout.registry.BadInputException;
import dev.tieout.transcripts.format.AtomicFile;
import dev.tieout.transcripts.format.Json;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;

/** Reviewers' marks on rejections. They are kept beside the transcripts, whose hashes allow no later edit. */
final class Marks {
    static final int LONGEST_NOTE = 2_000;

    private final Path file;
    private ObjectNode marks;

    Marks(Path folder) {
        this.file = folder.resolve("marks.json");
        this.marks = read(file);
    }

    private static ObjectNode read(Path file) {
        try {
            JsonNode stored = Files.exists(file)
                    ? new ObjectMapper().readTree(file.toFile())
                    : JsonNodeFactory.instance.objectNode().put("format", 1);
            if (stored instanceof ObjectNode whole && whole.path("format").asInt() == 1) {
                return whole;
            }
            throw new IOException("it is not a file of marks in format 1");
        } catch (IOException e) {
            throw new BadInputException(
                    file + " cannot be read, and was left as it is. Restore it, or move it away.", e);
        }
    }

    synchronized JsonNode of(TranscriptFolder.Place place, int attempt) {
        return marks.path("marks").path(place + "/" + attempt);
    }

    synchronized JsonNode put(TranscriptFolder.Place place, int attempt, boolean right, String note) {
        if (note.length() > LONGEST_NOTE) {
            throw new BadInputException("A note may have " + LONGEST_NOTE + " characters. Shorten it.");
        }
        ObjectNode changed = read(file);
        changed.withObjectProperty("marks")
                .putObject(place + "/" + attempt)
                .put("right", right)
                .put("note", note)
                .put("at", Instant.now().toString());
        byte[] bytes = (Json.indented(changed) + "\n").getBytes(StandardCharsets.UTF_8);
        try {
            Path target = AtomicFile.target(file);
            AtomicFile.replace(
                    target,
                    AtomicFile.beside(target, "draft"),
                    out -> Channels.newOutputStream(out).write(bytes));
        } catch (IOException e) {
            throw Refusal.unstored("The mark was not stored in " + file + ": " + AtomicFile.reason(e) + ".");
        }
        marks = changed;
        return of(place, attempt);
    }
}
