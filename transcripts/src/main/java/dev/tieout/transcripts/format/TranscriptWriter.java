package dev.tieout.transcripts.format;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.tieout.Analysis;
import dev.tieout.Answer;
import dev.tieout.Conversation;
import dev.tieout.registry.BadInputException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Adds a question to a transcript, copying the earlier ones as bytes, or writes them all anew. */
public final class TranscriptWriter {
    /** A file lock belongs to the whole process, so its threads take turns here first. */
    private static final Object TURN = new Object();

    private static final String BETWEEN_QUESTIONS = ",\n    ";

    private static final int MOST_REMEMBERED = 8;

    /** The files that this process added to last, so that it need not skim them again. Guarded by TURN. */
    private static final Map<Stamp, Outline> WRITTEN = new HashMap<>();

    /** Any other writer changes at least one of these. */
    private record Stamp(Path file, @Nullable Object key, long size, FileTime modified) {
        static Stamp of(Path file) throws IOException {
            BasicFileAttributes now = Files.readAttributes(file, BasicFileAttributes.class);
            return new Stamp(file, now.fileKey(), now.size(), now.lastModifiedTime());
        }
    }

    private record Added(String id, int position) {}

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

    public static String append(Path file, @Nullable String id, Conversation.Reply reply) {
        Analysis analysis = reply.analysis();
        ObjectNode question = QuestionEncoder.encode(reply.answer(), analysis, null, QuestionEncoder.ROWS_KEPT);
        return append(file, id, question, analysis == null ? List.of() : analysis.slices())
                .id();
    }

    public static String append(Path file, @Nullable String id, Answer answer, List<Answer> slices) {
        return append(file, id, QuestionEncoder.encode(answer), slices).id();
    }

    /** As the web app records: with who asked, and with every row, since its links show the answer as it was seen. */
    public static Recorded appendWhole(
            Path file, Answer answer, @Nullable Analysis analysis, List<Answer> slices, @Nullable User askedBy) {
        ObjectNode question = QuestionEncoder.encode(answer, analysis, askedBy, Integer.MAX_VALUE);
        Added added = append(file, null, question, slices);
        return QuestionDecoder.decode(new Fields(question.put("id", added.id()), ""), added.position(), false);
    }

    /** As a pack records its figures: together, and with every row, so that a replay can name any that moves. */
    public static void appendAllWhole(Path file, List<Answer> answers) {
        appendTogether(
                file,
                null,
                answers.stream()
                        .map(answer -> QuestionEncoder.encode(answer, null, null, Integer.MAX_VALUE))
                        .toList());
    }

    private static Added append(Path file, @Nullable String id, ObjectNode finding, List<Answer> slices) {
        List<ObjectNode> contents = new ArrayList<>(List.of(finding));
        slices.forEach(slice -> contents.add(QuestionEncoder.encode(slice)));
        return appendTogether(file, id, contents);
    }

    /** A finding and its slices go in together, so that nothing comes between them and no kill leaves a part. */
    private static Added appendTogether(Path file, @Nullable String id, List<ObjectNode> contents) {
        return inTurn(file, target -> {
            Outline known = Files.exists(target) ? WRITTEN.remove(Stamp.of(target)) : null;
            Outline outline = known == null ? outline(file, target) : known;
            String chosen = id == null ? outline.nextFreeId() : id;
            List<ObjectNode> questions = new ArrayList<>();
            for (ObjectNode content : contents) {
                String own = questions.isEmpty() ? chosen : chosen + "." + questions.size();
                questions.add(content.objectNode().put("id", own).setAll(content));
            }
            AtomicFile.replace(
                    target, AtomicFile.beside(target, "draft"), out -> write(out, target, outline, questions));
            if (WRITTEN.size() >= MOST_REMEMBERED) {
                WRITTEN.clear();
            }
            WRITTEN.put(Stamp.of(target), outline);
            return new Added(chosen, outline.count() - questions.size() + 1);
        });
    }

    /** Takes the questions of a file that is written anew. */
    public interface Sink {
        void add(Recorded old, Answer answer, @Nullable Analysis analysis);
    }

    /**
     * Replaces all the questions with those that {@code source} hands over, each for an old one. Other writers wait, so
     * the source may read the old file. If it throws, the file stays as it was.
     */
    public static void rewrite(Path file, Consumer<Sink> source) {
        inTurn(file, target -> {
            String head = head(outlineOfAnyEncoding(file, target));
            AtomicFile.replace(target, AtomicFile.beside(target, "draft"), out -> {
                write(out, head);
                Chain chain = new Chain(out);
                try {
                    source.accept(chain::add);
                } catch (UncheckedIOException e) {
                    throw e.getCause();
                }
                write(out, tail(chain.count, chain.lastHash));
            });
            return target;
        });
    }

    /** The questions of a new file, each linked to the one before. */
    private static final class Chain {
        private final FileChannel out;
        private int count;
        private @Nullable String lastHash;

        Chain(FileChannel out) {
            this.out = out;
        }

        void add(Recorded old, Answer answer, @Nullable Analysis analysis) {
            int rowsKept = Math.max(
                    QuestionEncoder.ROWS_KEPT, old.answer().rows().values().size());
            ObjectNode question = Json.MAPPER
                    .createObjectNode()
                    .put("id", old.id())
                    .setAll(QuestionEncoder.encode(answer, analysis, old.askedBy(), rowsKept));
            try {
                write(out, count++ == 0 ? "" : BETWEEN_QUESTIONS);
                lastHash = writeLinked(out, question, lastHash);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }

    private interface Turn<T> {
        T on(Path target) throws IOException;
    }

    private static <T> T inTurn(Path file, Turn<T> turn) {
        try {
            Path target = AtomicFile.target(file);
            synchronized (TURN) {
                // The lock file stays: deleting it would let two writers each lock a file of their own.
                try (FileChannel lock = FileChannel.open(
                        AtomicFile.beside(target, "lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
                    lock.lock();
                    return turn.on(target);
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
        Outline outline = outlineOfAnyEncoding(name, target);
        if (outline.questionsStart() < 0) {
            throw new BadInputException("The transcript " + name + " is not in UTF-8. Save it as UTF-8 to add to it.");
        }
        return outline;
    }

    private static Outline outlineOfAnyEncoding(Path name, Path target) throws IOException {
        try (FileChannel content = FileChannel.open(target)) {
            return Outline.scan(name, content);
        }
    }

    /** Goes on from the count and last hash that the file states, so adding never covers up a removal. */
    private static void write(FileChannel out, Path target, Outline outline, List<ObjectNode> questions)
            throws IOException {
        write(out, head(outline));
        long start = out.position();
        if (outline.questionsLength() > 0) {
            copyQuestions(target, outline, out);
        }
        for (ObjectNode question : questions) {
            write(out, outline.questionsLength() > 0 ? BETWEEN_QUESTIONS : "");
            String hash = writeLinked(out, question, outline.lastHash());
            outline.add(question.path("id").asText(), hash, start, out.position());
        }
        write(out, tail(outline.count(), outline.lastHash()));
    }

    private static String head(Outline outline) {
        StringBuilder head = new StringBuilder("{\n  \"format\": " + Outline.FORMAT + ",\n");
        for (Map.Entry<String, JsonNode> other : outline.otherFields().properties()) {
            head.append(
                    "  " + Json.line(TextNode.valueOf(other.getKey())) + ": " + Json.line(other.getValue()) + ",\n");
        }
        return head + "  \"questions\": [\n    ";
    }

    private static String writeLinked(FileChannel out, ObjectNode question, @Nullable String previousHash)
            throws IOException {
        question.put("previous_hash", previousHash);
        String hash = Hashes.ofQuestion(question);
        question.put("hash", hash);
        write(out, Json.indented(question).replace("\n", "\n    "));
        return hash;
    }

    private static String tail(int count, @Nullable String lastHash) {
        return "\n  ],\n  \"count\": " + count + ",\n  \"last_hash\": "
                + (lastHash == null ? "null" : "\"" + lastHash + "\"") + "\n}\n";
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
