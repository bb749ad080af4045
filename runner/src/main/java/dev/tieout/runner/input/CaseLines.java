package dev.tieout.runner.input;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.tieout.registry.BadInputException;
import java.io.IOException;
import java.io.InputStream;

/** Reads a file of JSON cases a line at a time, and never waits for more than that line. */
public final class CaseLines implements AutoCloseable {
    private static final JsonMapper JSON = JsonMapper.builder()
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
            .build();
    private static final String SHAPE = " Write each case as one JSON object on one line, in UTF-8.";

    private final InputLines lines;

    public CaseLines(InputSource source, InputStream standardInput) {
        this.lines = new InputLines(source, standardInput);
    }

    /** Moves to the next line that is not blank, if there is one. */
    public boolean advance() {
        return lines.advance();
    }

    /** Counted from 1. */
    public int number() {
        return lines.number();
    }

    /** The case on this line. A line that holds none is refused here, so that the next can still be read. */
    public Case current() {
        try {
            JsonNode fields = JSON.readTree(lines.current(SHAPE));
            if (!fields.isObject()) {
                throw new BadInputException("The line is not a JSON object." + SHAPE);
            }
            return new Case(fields);
        } catch (IOException broken) {
            String cause =
                    broken instanceof JsonProcessingException json ? json.getOriginalMessage() : broken.getMessage();
            // What follows a colon or a bracket is Jackson's advice to programmers.
            String brief = String.valueOf(cause)
                    .replaceFirst(" \\(code [^)]*\\)", "")
                    .replaceFirst("(?s)(: | \\((?!')).*", "");
            throw new BadInputException("The line is not valid JSON: " + brief + "." + SHAPE, broken);
        }
    }

    @Override
    public void close() {
        lines.close();
    }
}
