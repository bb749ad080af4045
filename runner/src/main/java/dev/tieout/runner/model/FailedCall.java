package dev.tieout.runner.model;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import dev.langchain4j.exception.ContentFilteredException;
import dev.langchain4j.exception.HttpException;
import dev.tieout.UnreachableException;
import java.io.IOException;
import java.math.BigDecimal;
import java.net.ConnectException;
import java.net.URI;
import java.net.http.HttpConnectTimeoutException;
import java.net.http.HttpTimeoutException;
import java.nio.channels.UnresolvedAddressException;
import java.time.Duration;
import java.util.concurrent.TimeoutException;
import java.util.regex.Pattern;
import javax.net.ssl.SSLException;
import org.jspecify.annotations.Nullable;

/** Says why a call to a model failed, and what to do about it. */
record FailedCall(Provider provider, String model, Endpoint endpoint, Duration timeout, Throwable thrown) {
    private static final int LONGEST_QUOTE = 300;
    private static final Pattern TOO_LONG = Pattern.compile(
            "(?i)context[ _](?:length|size|window)|prompt is too long|input (?:length|token count).{0,40}exceeds");
    private static final Pattern BAD_KEY = Pattern.compile("(?i)API[ _]key");

    private static final Pattern NO_VISION = Pattern.compile(
            "(?i)(?:image|vision|multi-?modal).{0,60}(?:not (?:supported|enabled)|only supported|unsupported)"
                    + "|(?:not support|not an? |missing data required for|unknown variant).{0,20}(?:image input|images|image_url|vision|multi-?modal)");

    /** The server lists the model's abilities, and seeing is not among them. */
    static final class BlindException extends RuntimeException {
        private static final long serialVersionUID = 1L;
    }

    boolean refusesPictures() {
        HttpException http = cause(HttpException.class);
        return http == null
                ? cause(BlindException.class) != null
                : NO_VISION
                        .matcher(serversWords(String.valueOf(http.getMessage())))
                        .find();
    }

    /** Whether the server turned the request down over this setting. */
    boolean refuses(String setting) {
        HttpException http = cause(HttpException.class);
        return http != null
                && (http.statusCode() == 400 || http.statusCode() == 422)
                && Pattern.compile("(?i)\\b" + setting + "\\b")
                        .matcher(String.valueOf(http.getMessage()))
                        .find();
    }

    /** It has no cause attached, since a client's own exceptions quote what the server echoed, keys too. */
    UnreachableException asException() {
        HttpException http = cause(HttpException.class);
        return new UnreachableException(http == null ? withoutResponse() : ofResponse(http), null);
    }

    private String withoutResponse() {
        if (cause(BoundedHttp.TooLargeException.class) != null) {
            return "The response from " + server() + " ran past 2 MB, and was dropped. Check the model and --base-url.";
        }
        BoundedHttp.LongPauseException pause = cause(BoundedHttp.LongPauseException.class);
        if (pause != null) {
            return "A pause of " + pause.getMessage() + " was asked for by " + server()
                    + ". Wait, or raise --model-timeout.";
        }
        URI proxy = endpoint.network().proxy();
        if (proxy != null
                && (cause(ConnectException.class) != null || cause(HttpConnectTimeoutException.class) != null)) {
            return "Could not connect to the proxy " + proxy.getHost()
                    + ". Check HTTPS_PROXY and HTTP_PROXY, or name the model's host in NO_PROXY.";
        }
        IOException broken = cause(IOException.class);
        if (proxy != null
                && broken != null
                && String.valueOf(broken.getMessage()).startsWith("Tunnel failed")) {
            return "The proxy " + proxy.getHost() + " would not connect to " + server() + " (" + broken.getMessage()
                    + "). Have that host allowed, or name it in NO_PROXY.";
        }
        if (cause(UnresolvedAddressException.class) != null) {
            return "The host of " + server() + " was not found. Check --base-url and the network.";
        }
        if (cause(ConnectException.class) != null || cause(HttpConnectTimeoutException.class) != null) {
            return "Could not connect to " + server() + ". "
                    + (provider == Provider.OLLAMA ? "Start it with `ollama serve`" : "Check that it is up")
                    + ", or give its address with --base-url.";
        }
        if (cause(TimeoutException.class) != null || cause(HttpTimeoutException.class) != null) {
            String seconds = BigDecimal.valueOf(timeout.toMillis(), 3)
                    .stripTrailingZeros()
                    .toPlainString();
            return "No reply came from " + server() + " within " + seconds
                    + " s. Raise --model-timeout, or use a smaller model.";
        }
        if (cause(SSLException.class) != null) {
            return "No secure connection could be made to " + server()
                    + ". Check that it speaks https. If your company signs its certificate, give --model-ca FILE.";
        }
        if (cause(ContentFilteredException.class) != null) {
            return "The model or the content filter of " + server() + " declined the request. Reword the question.";
        }
        if (broken != null && cause(JsonProcessingException.class) == null) {
            return "The connection to " + server() + " broke off. Check the server's log, and try again.";
        }
        return "The response from " + server() + " held no chat reply. Check that --base-url and the provider in"
                + " --model match the server.";
    }

    private String ofResponse(HttpException http) {
        int status = http.statusCode();
        String said = serversWords(String.valueOf(http.getMessage()));
        String detail = " (HTTP " + status + (said.isEmpty() ? "" : ": " + said) + "). ";
        if (status == 401
                || status == 403
                || (status == 400 && BAD_KEY.matcher(said).find())) {
            // The server's words are left out: some quote a part of the key.
            return "Access was refused by " + server() + " (HTTP " + status + "). "
                    + (provider == Provider.OLLAMA || !endpoint.headers().isEmpty()
                            ? "Check the user and password in --base-url."
                            : "Set " + provider.keyVariable + " to a valid key that may use " + model + ".");
        }
        if (status == 407) {
            return "The proxy refused access (HTTP 407). Write user:password@ before its host in HTTPS_PROXY.";
        }
        if (status == 404) {
            return "The model " + model + " was not found on " + server() + detail
                    + (provider == Provider.OLLAMA ? "Fetch it with `ollama pull " + model + "`" : "Check its name")
                    + ", or correct the path in --base-url.";
        }
        if (status == 429) {
            return "A rate limit or quota was reached on " + server() + detail + "Wait, or raise the account's limit.";
        }
        if (status == 413 || TOO_LONG.matcher(said).find()) {
            return "The schema and the question do not fit the context of " + model + detail
                    + (provider == Provider.OLLAMA ? "Raise --model-context" : "Use a model with a larger context")
                    + ", or a registry with fewer tables.";
        }
        if (status >= 500) {
            return "There was an error on " + server() + detail + "Try again later, or check the server's log.";
        }
        return "The request was turned down by " + server() + detail + "Check --model, its settings and --base-url.";
    }

    private String server() {
        return "the " + provider.prefix() + " server at " + endpoint.origin();
    }

    /** The message of a JSON error, on one line. An HTML page from a proxy says nothing of use. */
    private String serversWords(String body) {
        JsonNode whole = ResponseBody.parse(body);
        JsonNode error = whole.findPath("error");
        JsonNode message = (error.isObject() ? error : whole).findPath("message");
        String words = endpoint.withoutSecrets((message.isTextual() ? message : error).asText(""))
                .replaceAll("[\\p{C}\\s]+", " ")
                .strip();
        return words.length() > LONGEST_QUOTE ? words.substring(0, LONGEST_QUOTE) + "..." : words;
    }

    private <T extends Throwable> @Nullable T cause(Class<T> kind) {
        for (Throwable cause = thrown; cause != null; cause = cause.getCause()) {
            if (kind.isInstance(cause)) {
                return kind.cast(cause);
            }
        }
        return null;
    }
}
