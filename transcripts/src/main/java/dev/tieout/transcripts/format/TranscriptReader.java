package dev.tieout.transcripts.format;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tieout.registry.BadInputException;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Reads a transcript one question at a time, and follows its chain of hashes on the way. */
public final class TranscriptReader {
    private final Path file;
    private final List<ChainBreak> breaks = new ArrayList<>();
    private int position;
    private @Nullable String lastHash;

    private TranscriptReader(Path file) {
        this.file = file;
    }

    /** Hands over each question in order, and returns the places where the hashes do not hold. */
    public static List<ChainBreak> read(Path file, Consumer<Recorded> each) {
        if (!Files.isRegularFile(file)) {
            throw new BadInputException(
                    Files.exists(file)
                            ? file + " is not a file. Name the transcript itself, such as "
                                    + file.resolve("transcript.json") + "."
                            : "There is no transcript at " + file + ". Check the path.");
        }
        // Both passes use one open file, so a writer that replaces it meanwhile changes nothing here.
        try (FileChannel content = FileChannel.open(file)) {
            Outline outline = Outline.scan(file, content);
            TranscriptReader reader = new TranscriptReader(file);
            reader.readQuestions(content, each);
            reader.checkEnd(outline);
            return List.copyOf(reader.breaks);
        } catch (IOException e) {
            throw new BadInputException(
                    "The transcript " + file + " could not be read: " + AtomicFile.reason(e) + ".", e);
        }
    }

    private void readQuestions(FileChannel content, Consumer<Recorded> each) throws IOException {
        try (JsonParser parser = Outline.parser(content)) {
            parser.nextToken();
            while (!"questions".equals(parser.nextFieldName())) {
                parser.nextToken();
                parser.skipChildren();
            }
            parser.nextToken();
            while (parser.nextToken() == JsonToken.START_OBJECT) {
                position++;
                each.accept(decode(Json.MAPPER.readTree(parser)));
            }
        }
    }

    private Recorded decode(ObjectNode question) {
        try {
            String hash = question.path("hash").textValue();
            boolean edited = !Hashes.ofQuestion(question).equals(hash);
            Recorded recorded = QuestionDecoder.decode(new Fields(question, ""), position, edited);
            String id = recorded.id();
            if (edited) {
                breaks.add(new ChainBreak(position, id, "Question " + id + " was changed after it was recorded."));
            }
            if (!Objects.equals(question.path("previous_hash").textValue(), lastHash)) {
                breaks.add(new ChainBreak(
                        position, id, "A question was removed, added, moved or rewritten just before " + id + "."));
            }
            lastHash = hash;
            return recorded;
        } catch (Fields.Damaged e) {
            throw Outline.damaged(
                    file, "was edited, and its question number " + position + " no longer reads: " + e.getMessage());
        }
    }

    private void checkEnd(Outline outline) {
        if (outline.count() != position) {
            breaks.add(new ChainBreak(
                    0,
                    null,
                    "The file's count of questions is " + outline.count() + ", but it holds " + position + "."));
        }
        if (!Objects.equals(outline.lastHash(), lastHash)) {
            breaks.add(new ChainBreak(0, null, "The file does not end with the question that was recorded last."));
        }
    }
}
