package dev.tieout.review.page;

import dev.tieout.registry.signing.Sha256;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.Objects;

/** The pages' styles and scripts. */
public final class Assets {
    private Assets() {}

    /** All that {@link QuestionView} needs, for any page that shows a question. */
    public static String questionStyles() {
        return read("base.css") + read("question.css");
    }

    static String read(String name) {
        return read(Assets.class, name);
    }

    /** A text that lies beside a class. */
    public static String read(Class<?> owner, String name) {
        try (InputStream in = Objects.requireNonNull(owner.getResourceAsStream(name), name)) {
            // A browser hashes a script after it has turned CRLF into LF.
            return new String(in.readAllBytes(), StandardCharsets.UTF_8).replace("\r\n", "\n");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The source expression by which a content security policy allows this text alone. */
    static String hashSource(String text) {
        return "'sha256-" + Base64.getEncoder().encodeToString(Sha256.of(text.getBytes(StandardCharsets.UTF_8))) + "'";
    }
}
