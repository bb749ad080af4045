package dev.tieout.runner.input;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.tieout.registry.BadInputException;
import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;

/** Reads a file of JSON cases a line at a time, and never waits for more than that line. */
public final class CaseLines implements AutoCloseable {
    private static final JsonMapper JSON = JsonMapper.builder()
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
            .build();
    private static final String SHAPE = " Write each case as one JSON object on one line, in UTF-8.";

    private final Source source;
    private final InputStream stream;
    private final ByteArrayOutputStream line = new ByteArrayOutputStream();
    private int number;
    private boolean endedWithReturn;

    public CaseLines(Source source, InputStream standardInput) {
        this.source = source;
        try {
            this.stream = new BufferedInputStream(source.open(standardInput));
        } catch (IOException failure) {
            throw source.unreadable(failure);
        }
    }

    /** Moves to the next line that is not blank, if there is one. */
    public boolean advance() {
        try {
            while (readLine()) {
                if (!line.toString(StandardCharsets.UTF_8).matches("\\x{FEFF}?\\s*")) {
                    return true;
                }
            }
            return false;
        } catch (IOException failure) {
            throw source.unreadable(failure);
        }
    }

    /** Counted from 1. */
    public int number() {
        return number;
    }

    /** The case on this line. A line that holds none is refused here, so that the next can still be read. */
    public Case current() {
        if (line.size() > Source.MOST_BYTES) {
            throw new BadInputException("The line is over the limit of " + Source.MOST_MEGABYTES + " MB." + SHAPE);
        }
        try {
            JsonNode fields = JSON.readTree(line.toByteArray());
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

    private boolean readLine() throws IOException {
        line.reset();
        number++;
        int next = stream.read();
        if (next == '\n' && endedWithReturn) {
            next = stream.read();
        }
        for (; next != -1 && next != '\n' && next != '\r'; next = stream.read()) {
            if (line.size() <= Source.MOST_BYTES) {
                line.write(next);
            }
        }
        endedWithReturn = next == '\r';
        return next != -1 || line.size() > 0;
    }

    @Override
    public void close() {
        try {
            stream.close();
        } catch (IOException failure) {
            throw source.unreadable(failure);
        }
    }
}
