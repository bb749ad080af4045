package dev.tieout.runner.serve;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tieout.registry.BadInputException;
import dev.tieout.transcripts.format.AtomicFile;
import dev.tieout.transcripts.format.Json;
import dev.tieout.transcripts.format.User;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reviewers' marks on rejections. They are kept beside the transcripts, whose hashes allow no later edit. The file's
 * "marks" holds each attempt's latest judgement, and its "history" every mark and note.
 */
final class ReviewMarks {
    static final int LONGEST_NOTE = 2_000;

    private final Path file;
    private ObjectNode stored;

    ReviewMarks(Path folder) {
        this.file = folder.resolve("marks.json");
        this.stored = read(file);
    }

    private static ObjectNode read(Path file) {
        try {
            JsonNode stored = Files.exists(file)
                    ? new ObjectMapper().readTree(file.toFile())
                    : Json.object().put("format", 1);
            if (stored instanceof ObjectNode whole && whole.path("format").asInt() == 1) {
                return whole;
            }
            throw new IOException("it is not a file of marks in format 1");
        } catch (IOException e) {
            throw new BadInputException(
                    file + " cannot be read, and was left as it is. Restore it, or move it away.", e);
        }
    }

    /** The newest page with a mark on it, or 0. */
    synchronized int lastPage() {
        return stored.path("marks")
                .propertyStream()
                .flatMap(mark -> Place.find(mark.getKey()).stream())
                .mapToInt(Place::page)
                .max()
                .orElse(0);
    }

    /** Every mark and note on an attempt, oldest first. */
    synchronized List<JsonNode> of(Place place, int attempt) {
        return history(stored, place + "/" + attempt);
    }

    /** The latest judgement of each reviewer of an attempt, oldest first. */
    List<JsonNode> judgements(Place place, int attempt) {
        Map<JsonNode, JsonNode> byReviewer = new LinkedHashMap<>();
        for (JsonNode mark : of(place, attempt)) {
            if (mark.path("right").isBoolean()) {
                byReviewer.remove(mark.path("by"));
                byReviewer.put(mark.path("by"), mark);
            }
        }
        return List.copyOf(byReviewer.values());
    }

    /** @param right null for a note alone */
    synchronized JsonNode add(Place place, int attempt, @Nullable Boolean right, String note, @Nullable User by) {
        if (note.length() > LONGEST_NOTE) {
            throw new BadInputException("A note may have " + LONGEST_NOTE + " characters. Shorten it.");
        }
        String key = place + "/" + attempt;
        ObjectNode changed = read(file);
        ObjectNode mark = changed.objectNode().put("right", right).put("note", note);
        if (by != null) {
            mark.set("by", by.json());
        }
        List<JsonNode> earlier = history(changed, key);
        // A second click adds nothing.
        if (!earlier.isEmpty()
                && mark.equals(
                        earlier.get(earlier.size() - 1).<ObjectNode>deepCopy().without("at"))) {
            return earlier.get(earlier.size() - 1);
        }
        mark.put("at", Instant.now().toString());
        changed.withObjectProperty("history").putArray(key).addAll(earlier).add(mark);
        if (right != null) {
            changed.withObjectProperty("marks").set(key, mark);
        }
        write(changed);
        return mark;
    }

    /** A file without a history has only the latest judgement. */
    private static List<JsonNode> history(JsonNode file, String key) {
        JsonNode history = file.path("history").path(key);
        return history.isArray()
                ? history.valueStream().toList()
                : Stream.of(file.path("marks").path(key))
                        .filter(JsonNode::isObject)
                        .toList();
    }

    private void write(ObjectNode changed) {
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
        stored = changed;
    }
}
