package dev.tieout;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A language model. It proposes SQL and phrases one sentence, and decides nothing. */
public interface Model {
    /**
     * Continues a conversation.
     *
     * @throws UnreachableException if the model is down or missing
     */
    Reply reply(List<Message> messages);

    /** Such as {@code ollama:qwen2.5-coder}. It goes into the transcript. */
    default String name() {
        return "custom";
    }

    /** Settings for the transcript, such as temperature and seed. Never a key. */
    default Map<String, String> settings() {
        return Map.of();
    }

    /** Who speaks. */
    enum Role {
        SYSTEM,
        USER,
        ASSISTANT
    }

    /** One turn of a conversation. */
    record Message(Role role, String text) {}

    /** A reply as it came, with the token counts where the provider gives them. */
    record Reply(
            String text,
            @Nullable Integer inputTokens,
            @Nullable Integer outputTokens,
            boolean cut) {
        /** A whole reply, with no count of tokens. */
        public static Reply of(String text) {
            return new Reply(text, null, null, false);
        }
    }
}
