package dev.tieout.internal.warehouse;

import dev.tieout.registry.BadInputException;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A server's URL, parted into an address that may be shown and settings that only its driver sees. */
final class ServerUrl {
    static final String PASSWORD_VARIABLE = "TIEOUT_DB_PASSWORD";
    static final String USER_VARIABLE = "TIEOUT_DB_USER";

    private static final String HOST = "(?:[\\w.-]+|\\[[\\p{XDigit}:.]+])(?::\\d{1,5})?";
    private static final Pattern PARTS = Pattern.compile("//(?:(?<user>[^:/?]*)(?::(?<password>.*))?@)??(?<address>"
            + HOST + "(?:," + HOST + ")*(?:/[^?@&;=:]*)?)(?:\\?(?<settings>(?:[\\w.]+=[^&]*&?)*+))?");
    private static final Pattern SECRET = Pattern.compile("(?i).*(?:password|token|secret|credentials)");

    private final String address;
    private final Map<String, String> settings;

    private ServerUrl(String address, Map<String, String> settings) {
        this.address = address;
        this.settings = settings;
    }

    /** No message quotes the URL, since one that cannot be read may hold a password anywhere. */
    static ServerUrl parse(String scheme, String afterScheme, Map<String, String> environment) {
        Matcher parts = PARTS.matcher(afterScheme);
        if (!parts.matches()) {
            throw new BadInputException("The warehouse's URL cannot be read. Write it as jdbc:" + scheme
                    + "://HOST:PORT/DATABASE?user=NAME, and put any password in " + PASSWORD_VARIABLE + ".");
        }
        Map<String, String> settings = new HashMap<>();
        put(settings, "user", environment.get(USER_VARIABLE));
        for (String name : List.of("user", "password")) {
            // Only after the ? does a plus stand for a space.
            put(
                    settings,
                    name,
                    parts.group(name) == null ? null : decode(parts.group(name).replace("+", "%2B")));
        }
        for (String setting :
                Objects.requireNonNullElse(parts.group("settings"), "").split("&", -1)) {
            int equals = setting.indexOf('=');
            if (equals > 0) {
                put(settings, setting.substring(0, equals), decode(setting.substring(equals + 1)));
            }
        }
        put(settings, "password", environment.get(PASSWORD_VARIABLE));
        return new ServerUrl("jdbc:" + scheme + "://" + parts.group("address"), settings);
    }

    private static void put(Map<String, String> settings, String name, @Nullable String value) {
        if (value != null && !value.isEmpty()) {
            settings.put(name, value);
        }
    }

    private static String decode(String text) {
        return URLDecoder.decode(text.replaceAll("%(?!\\p{XDigit}{2})", "%25"), StandardCharsets.UTF_8);
    }

    String address() {
        return address;
    }

    Properties settings() {
        Properties copy = new Properties();
        copy.putAll(settings);
        return copy;
    }

    String withoutSecrets(String message) {
        String clean = message;
        for (Map.Entry<String, String> setting : settings.entrySet()) {
            if (SECRET.matcher(setting.getKey()).matches()) {
                clean = clean.replace(setting.getValue(), "***");
            }
        }
        return clean;
    }

    static String cure(Engine.Failure failure) {
        return failure == Engine.Failure.UNUSABLE
                ? "Check the URL, its ?user=, and the password in " + PASSWORD_VARIABLE + "."
                : "Try again, or check that the server is up and that the URL names its host and port.";
    }
}
