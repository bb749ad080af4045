package dev.tieout.runner.model;

import dev.tieout.Model;
import java.time.Duration;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Opens the model that {@code --model PROVIDER:NAME} names. */
@SuppressWarnings("DoNotCallSuggester")
public final class Models {
    private Models() {}

    public static Model open(String spec, @Nullable String baseUrl, Duration timeout, Map<String, String> environment) {
        throw new UnsupportedOperationException();
    }
}
