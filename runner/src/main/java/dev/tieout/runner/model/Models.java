package dev.tieout.runner.model;

import dev.tieout.registry.BadInputException;
import java.util.Arrays;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Opens the model that {@code --model PROVIDER:NAME} names. */
public final class Models {
    private static final String FORMS =
            " Write ollama:NAME, openai:NAME, anthropic:NAME, gemini:NAME, azure:DEPLOYMENT or scripted:FILE.";

    private Models() {}

    /**
     * Checks the arguments, and makes no request.
     *
     * @param baseUrl null for the provider's usual variable, or else its usual address
     * @throws BadInputException if the name, the URL, the key or a script is missing or malformed
     */
    public static VisionModel open(
            String spec, @Nullable String baseUrl, ModelSettings settings, Map<String, String> environment) {
        int colon = spec.indexOf(':');
        String name = spec.substring(colon + 1).strip();
        if (colon < 0 || name.isEmpty()) {
            throw new BadInputException("A model needs a provider and a name, such as ollama:qwen2.5-coder." + FORMS);
        }
        String prefix = spec.substring(0, colon).strip().toLowerCase(Locale.ROOT);
        if (prefix.equals("scripted")) {
            return ScriptFile.load(name);
        }
        Provider provider = Arrays.stream(Provider.values())
                .filter(known -> known.prefix().equals(prefix))
                .findFirst()
                .orElseThrow(() -> new BadInputException("There is no model provider named " + prefix + "." + FORMS
                        + " Any server that speaks OpenAI's protocol is openai:NAME with --base-url."));
        // Gemini's names become part of a URL's path.
        if (!name.matches(provider == Provider.GEMINI ? "(?:models/)?\\w[\\w.-]*" : "\\P{C}+")) {
            throw new BadInputException(
                    "The model's name holds a character that none of " + prefix + " has. Check --model.");
        }
        if (settings.timeout().toMillis() <= 0) {
            throw new BadInputException("The model's timeout must be more than 0 seconds.");
        }
        return new ServedModel(provider, name, Endpoint.of(provider, baseUrl, settings, environment), settings);
    }
}
