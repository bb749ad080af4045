package dev.tieout.transcripts.format;

import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.core.io.JsonEOFException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tieout.registry.BadInputException;
import java.io.CharConversionException;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What a transcript says of itself, and where its questions lie. Finding this out builds no question. */
final class Outline {
    static final int FORMAT = 1;

    private final ObjectNode fields = Json.object();
    private final Set<String> ids = new HashSet<>();
    private boolean listsQuestions;
    private long questionsStart;
    private long questionsEnd;

    private Outline() {}

    static Outline ofNewFile() {
        Outline outline = new Outline();
        outline.fields.put("format", FORMAT).put("count", 0).putNull("last_hash");
        return outline;
    }

    /** Refuses a file that is not a whole transcript of a format known here. */
    static Outline scan(Path name, FileChannel content) throws IOException {
        Outline outline = new Outline();
        try (LimitedParser parser = new LimitedParser(parser(content))) {
            outline.scanFile(name, parser, content.size());
        } catch (CharConversionException e) {
            throw notATranscript(name, "it is not text");
        }
        outline.requireKnownFormat(name);
        return outline;
    }

    static JsonParser parser(FileChannel content) throws IOException {
        return Json.MAPPER.createParser(Channels.newInputStream(content.position(0)));
    }

    /** The count that the file states, which an edit may have made untrue. */
    int count() {
        return fields.path("count").asInt();
    }

    @Nullable
    String lastHash() {
        return fields.path("last_hash").textValue();
    }

    /** Fields that somebody added at the top, such as {@code $schema}. */
    ObjectNode otherFields() {
        return fields.deepCopy().remove(List.of("format", "count", "last_hash"));
    }

    String nextFreeId() {
        long number = Math.max(0, count()) + 1L;
        while (ids.contains("q" + number)) {
            number++;
        }
        return "q" + number;
    }

    /** Takes in one more question, and where all of them now lie. */
    void add(String id, String hash, long start, long end) {
        ids.add(id);
        fields.put("count", count() + 1).put("last_hash", hash);
        questionsStart = start;
        questionsEnd = end;
    }

    /** The offset of the first question's first byte. Negative if the file is not UTF-8. */
    long questionsStart() {
        return questionsStart;
    }

    /** The bytes from there to the end of the last question. */
    long questionsLength() {
        return questionsEnd - questionsStart;
    }

    private void scanFile(Path name, LimitedParser parser, long size) throws IOException {
        try {
            if (parser.nextToken() != JsonToken.START_OBJECT) {
                throw notATranscript(name, size == 0 ? "it is empty" : "it is not a JSON object");
            }
            scanFields(parser);
            if (parser.nextToken() != null) {
                throw notATranscript(
                        name,
                        "more follows its end, on line "
                                + parser.currentLocation().getLineNr());
            }
        } catch (StreamConstraintsException e) {
            throw new BadInputException(
                    name + " is over a transcript's limits on line "
                            + parser.currentLocation().getLineNr() + ": " + LimitedParser.LIMITS
                            + ". Restore it from a copy, or name another file.",
                    e);
        } catch (JsonProcessingException e) {
            JsonLocation stop = parser.currentLocation();
            boolean hasFormat = fields.has("format");
            if (e instanceof JsonEOFException || (hasFormat && stop.getByteOffset() >= size)) {
                throw damaged(name, "is cut short");
            }
            String fault = "is not valid JSON on line " + stop.getLineNr();
            throw hasFormat ? damaged(name, fault) : notATranscript(name, "it " + fault);
        }
    }

    private void scanFields(LimitedParser parser) throws IOException {
        while (parser.nextToken() == JsonToken.FIELD_NAME) {
            String name = parser.currentName();
            if (parser.nextToken() == JsonToken.START_ARRAY && name.equals("questions")) {
                scanQuestions(parser);
            } else {
                fields.set(name, Json.MAPPER.readTree(parser));
            }
        }
    }

    private void scanQuestions(LimitedParser parser) throws IOException {
        listsQuestions = true;
        while (parser.nextToken() != JsonToken.END_ARRAY) {
            parser.startPart();
            if (parser.currentToken() != JsonToken.START_OBJECT) {
                listsQuestions = false;
                parser.skipChildren();
                continue;
            }
            if (questionsStart == 0) {
                questionsStart = parser.currentTokenLocation().getByteOffset();
            }
            while (parser.nextToken() == JsonToken.FIELD_NAME) {
                if (parser.nextToken() == JsonToken.VALUE_STRING
                        && parser.currentName().equals("id")) {
                    ids.add(parser.getText());
                }
                parser.skipChildren();
            }
            questionsEnd = parser.currentLocation().getByteOffset();
        }
    }

    private void requireKnownFormat(Path name) {
        JsonNode format = fields.path("format");
        if (!format.canConvertToExactIntegral() || format.decimalValue().signum() <= 0) {
            throw notATranscript(name, "it has no format number");
        }
        if (format.decimalValue().compareTo(BigDecimal.valueOf(FORMAT)) > 0) {
            throw new BadInputException(name + " is a transcript of format " + format
                    + ", which is newer than this version of Tieout reads (format " + FORMAT + "). Upgrade Tieout.");
        }
        if (!listsQuestions) {
            throw notATranscript(name, "it has no list of questions");
        }
        JsonNode lastHash = fields.path("last_hash");
        if (!fields.path("count").canConvertToInt() || !(lastHash.isTextual() || lastHash.isNull())) {
            throw damaged(name, "has lost its count or its last_hash");
        }
    }

    static BadInputException damaged(Path name, String fault) {
        return new BadInputException(
                "The transcript " + name + " " + fault + ". Restore it from a copy, or name another file.");
    }

    private static BadInputException notATranscript(Path name, String reason) {
        return new BadInputException(name + " is not a Tieout transcript: " + reason + ". Name another file.");
    }
}
