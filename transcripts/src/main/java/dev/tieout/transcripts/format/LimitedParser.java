package dev.tieout.transcripts.format;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.core.util.JsonParserDelegate;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Stops at a part of a transcript that is too large to hold in memory, before any of it is built. */
final class LimitedParser extends JsonParserDelegate {
    /** As many as a whole result may have. */
    static final int MOST_CHARACTERS = 20_000_000;

    static final int LONGEST_NUMBER = 100_000;
    static final String LIMITS = "a text of 20 million characters, a number of 100,000 digits, 1,000 levels of nesting,"
            + " or a question of 100 MB or 2 million values";

    private static final long MOST_BYTES = 100_000_000;
    private static final int MOST_TOKENS = 2_000_000;

    private long partStart;
    private int tokens;

    LimitedParser(JsonParser parser) {
        super(parser);
    }

    /** Counts afresh, since one question is held at a time. */
    void startPart() {
        partStart = currentLocation().getByteOffset();
        tokens = 0;
    }

    @Override
    public @Nullable JsonToken nextToken() throws IOException {
        JsonToken token = super.nextToken();
        if (token == JsonToken.VALUE_STRING) {
            finishToken();
            streamReadConstraints().validateStringLength(getTextLength());
        }
        if (++tokens > MOST_TOKENS
                || (token == JsonToken.VALUE_STRING && currentLocation().getByteOffset() - partStart > MOST_BYTES)) {
            throw new StreamConstraintsException(LIMITS);
        }
        return token;
    }

    @Override
    public JsonParser skipChildren() throws IOException {
        int depth = currentToken() != null && currentToken().isStructStart() ? 1 : 0;
        while (depth > 0 && nextToken() != null) {
            depth += currentToken().isStructStart() ? 1 : currentToken().isStructEnd() ? -1 : 0;
        }
        return this;
    }
}
