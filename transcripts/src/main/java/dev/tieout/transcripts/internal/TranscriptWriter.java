package dev.tieout.transcripts.internal;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.tieout.Answer;
import dev.tieout.registry.BadInputException;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Adds a question to a transcript. The earlier ones are copied as bytes. */
public final class TranscriptWriter {
    /** A file lock belongs to the whole process, so its threads take turns here first. */
    private static final Object TURN = new Object();

    private TranscriptWriter() {}

    public static void requireWritable(Path file) {
        try {
            Path target = AtomicFile.target(file);
            if (!Files.isWritable(Objects.requireNonNull(target.getParent()))) {
                throw new AccessDeniedException(file.toString());
            }
            outline(file, target);
        } catch (IOException e) {
            throw unwritable(file, e);
        }
    }

    public static String append(Path file, @Nullable String id, Answer answer) {
        ObjectNode content = QuestionEncoder.encode(answer);
        try {
            Path target = AtomicFile.target(file);
            synchronized (TURN) {
                // The lock file stays: deleting it would let two writers each lock a file of their own.
                try (FileChannel lock = FileChannel.open(
                        AtomicFile.beside(target, "lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
                    lock.lock();
                    Outline outline = outline(file, target);
                    String chosen = id == null ? outline.nextFreeId() : id;
                    ObjectNode question = content.objectNode().put("id", chosen).setAll(content);
                    AtomicFile.replace(
                            target, AtomicFile.beside(target, "draft"), out -> write(out, target, outline, question));
                    return chosen;
                }
            }
        } catch (IOException e) {
            throw unwritable(file, e);
        }
    }

    private static Outline outline(Path name, Path target) throws IOException {
        if (!Files.exists(target) || Files.size(target) == 0) {
            return Outline.ofNewFile();
        }
        try (FileChannel content = FileChannel.open(target)) {
            Outline outline = Outline.scan(name, content);
            if (outline.questionsStart() < 0) {
                throw new BadInputException(
                        "The transcript " + name + " is not in UTF-8. Save it as UTF-8 to add to it.");
            }
            return outline;
        }
    }

    /** Goes on from the count and last hash that the file states, so adding never covers up a removal. */
    private static void write(FileChannel out, Path target, Outline outline, ObjectNode question) throws IOException {
        question.put("previous_hash", outline.lastHash());
        String hash = Hashes.ofQuestion(question);
        question.put("hash", hash);
        StringBuilder head = new StringBuilder("{\n  \"format\": " + Outline.FORMAT + ",\n");
        for (Map.Entry<String, JsonNode> other : outline.otherFields().properties()) {
            head.append(
                    "  " + Json.line(TextNode.valueOf(other.getKey())) + ": " + Json.line(other.getValue()) + ",\n");
        }
        write(out, head + "  \"questions\": [\n    ");
        if (outline.questionsLength() > 0) {
            copyQuestions(target, outline, out);
            write(out, ",\n    ");
        }
        write(out, Json.indented(question).replace("\n", "\n    "));
        write(out, "\n  ],\n  \"count\": " + (outline.count() + 1) + ",\n  \"last_hash\": \"" + hash + "\"\n}\n");
    }

    private static void copyQuestions(Path target, Outline outline, FileChannel out) throws IOException {
        try (FileChannel old = FileChannel.open(target)) {
            long copied = 0;
            while (copied < outline.questionsLength()) {
                long step = old.transferTo(outline.questionsStart() + copied, outline.questionsLength() - copied, out);
                if (step == 0) {
                    throw new IOException("another program cut it short meanwhile");
                }
                copied += step;
            }
        }
    }

    private static void write(FileChannel out, String text) throws IOException {
        Channels.newOutputStream(out).write(text.getBytes(StandardCharsets.UTF_8));
    }

    private static BadInputException unwritable(Path file, IOException cause) {
        return new BadInputException(
                "The transcript " + file + " could not be written: " + AtomicFile.reason(cause)
                        + ". What it held is safe. Mend that, or name another file.",
                cause);
    }
}
