package dev.tieout.runner.model;

import dev.tieout.registry.BadInputException;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Where a provider is, and the secrets that open it. Only {@link #origin} is fit for a message or a transcript. */
final class Endpoint {
    private static final int OLLAMA_PORT = 11_434;

    private final Provider provider;
    private final URI address;
    private final @Nullable String key;
    private final Network network;

    private Endpoint(Provider provider, URI address, @Nullable String key, Network network) {
        this.network = network;
        this.provider = provider;
        this.address = address;
        this.key = key;
    }

    static Endpoint of(
            Provider provider, @Nullable String baseUrl, ModelSettings settings, Map<String, String> environment) {
        boolean flagged = baseUrl != null && !baseUrl.isBlank();
        String given = Objects.toString(flagged ? baseUrl : environment.get(provider.urlVariable), "")
                .strip();
        if (given.isEmpty() && provider == Provider.AZURE) {
            throw new BadInputException("The azure provider needs the address of your resource, such as "
                    + provider.standardUrl + ". Set " + provider.urlVariable + ", or give --base-url.");
        }
        URI address = given.isEmpty()
                ? URI.create(provider.standardUrl)
                : parse(provider, given, flagged ? "--base-url" : provider.urlVariable);
        String key = key(provider, environment);
        boolean needsKey = provider != Provider.OLLAMA && (provider != Provider.OPENAI || given.isEmpty());
        if (key == null && needsKey) {
            throw new BadInputException("The " + provider.prefix() + " provider needs a key. Set "
                    + provider.keyVariable + " in the environment.");
        }
        return new Endpoint(provider, address, key, Network.to(address, settings, environment));
    }

    Network network() {
        return network;
    }

    /** The scheme, host and port. A path is left out, since some gateways put a token there. */
    String origin() {
        return address.getScheme() + "://" + address.getHost() + (address.getPort() < 0 ? "" : ":" + address.getPort());
    }

    /** The URL that the client adds its own path to, whether or not the user wrote the version or that path. */
    String url() {
        String path = address.getRawPath().replaceFirst("/+$", "");
        return origin()
                + switch (provider) {
                    case OLLAMA -> path.replaceFirst("/(?:api|api/chat|v1)$", "");
                    case OPENAI -> path.isEmpty() ? "/v1" : path.replaceFirst("/chat/completions$", "");
                    case AZURE -> path.replaceFirst("/openai(?:/.*)?$", "") + "/openai/v1";
                    case ANTHROPIC -> path.replaceFirst("/v1(?:/messages)?$", "") + "/v1";
                    case GEMINI -> path.matches(".*/v1\\w*") ? path : path + "/v1beta";
                };
    }

    @Nullable
    String key() {
        return key;
    }

    /** The JDK's client ignores a URL's user and password, so they go as a header. */
    Map<String, String> headers() {
        return address.getUserInfo() == null ? Map.of() : Map.of("Authorization", Network.basicAuthentication(address));
    }

    /** A server's words, with any secret that it echoed taken out. */
    String withoutSecrets(String text) {
        List<String> secrets = new ArrayList<>();
        Optional.ofNullable(key).ifPresent(secrets::add);
        if (address.getUserInfo() != null) {
            secrets.add(Network.basicAuthentication(address).substring("Basic ".length()));
            secrets.add(address.getUserInfo().substring(address.getUserInfo().indexOf(':') + 1));
        }
        secrets.add(address.getRawPath().replaceFirst("(?:/v1\\w*)?/*$", ""));
        String clean = text;
        for (String secret : secrets) {
            clean = secret.isEmpty() ? clean : clean.replace(secret, "***");
        }
        return clean;
    }

    private static URI parse(Provider provider, String given, String source) {
        // Azure's portal shows an address with a dated version, which its v1 API does without.
        String text = provider == Provider.AZURE ? given.replaceFirst("\\?api-version=[\\w-]+$", "") : given;
        if (provider == Provider.OLLAMA && !text.contains("://")) {
            // Ollama's own variable is most often a bare host, with or without a port.
            text = "http://" + text + (text.matches(".*(?::\\d+|/.*)") ? "" : ":" + OLLAMA_PORT);
        }
        String cure = " Write it like " + provider.standardUrl + ".";
        URI address;
        try {
            address = new URI(text);
        } catch (URISyntaxException malformed) {
            // Neither the text nor the exception is passed on: both may hold a password.
            throw new BadInputException(source + " is not a URL." + cure);
        }
        if (address.getHost() == null || address.getPort() > 65_535 || !text.matches("(?i)https?://.*")) {
            throw new BadInputException(source + " needs http:// or https://, a host, and any port." + cure);
        }
        if (address.getRawQuery() != null || address.getRawFragment() != null) {
            throw new BadInputException(source + " cannot hold ? or #. A key goes in the environment." + cure);
        }
        return address;
    }

    private static @Nullable String key(Provider provider, Map<String, String> environment) {
        if (provider == Provider.OLLAMA) {
            return null;
        }
        String variable = provider.keyVariable;
        if (provider == Provider.GEMINI
                && environment.getOrDefault(variable, "").isBlank()) {
            variable = "GOOGLE_API_KEY";
        }
        String key = environment.getOrDefault(variable, "").strip();
        if (!key.matches("\\p{Graph}*")) {
            throw new BadInputException(
                    variable + " holds a space or a character that no key has. Copy the key again.");
        }
        return key.isEmpty() ? null : key;
    }
}
