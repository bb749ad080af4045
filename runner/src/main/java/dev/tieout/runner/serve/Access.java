package dev.tieout.runner.serve;

import dev.tieout.registry.BadInputException;
import dev.tieout.transcripts.format.User;
import java.net.InetAddress;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Who may use the server: only its own pages, by a name that it was told of, and with the token where there is one. */
public final class Access {
    private static final int SHORTEST_TOKEN = 16;
    private static final Set<String> LOOPBACK_NAMES = Set.of("localhost", "127.0.0.1", "[::1]");

    private final Set<String> hosts;
    private final @Nullable String token;
    private final @Nullable String userHeader;

    /** @param userHeader the header in which a sign-in proxy names the user */
    public Access(InetAddress address, List<String> names, @Nullable String token, @Nullable String userHeader) {
        if (userHeader != null && token == null) {
            throw new BadInputException("--user-header needs a token, or anyone could send that header. Set"
                    + " TIEOUT_TOKEN, and have the proxy send it.");
        }
        if (token == null ? !address.isLoopbackAddress() : token.length() < SHORTEST_TOKEN) {
            throw new BadInputException("Listening on any address but loopback needs a token, and a token needs "
                    + SHORTEST_TOKEN + " characters or more. Set TIEOUT_TOKEN to one.");
        }
        String own = address.getHostAddress();
        this.hosts = Stream.of(LOOPBACK_NAMES, names, List.of(own.contains(":") ? "[" + own + "]" : own))
                .flatMap(Collection::stream)
                .map(name -> name.toLowerCase(Locale.ROOT))
                .collect(Collectors.toSet());
        this.token = token;
        this.userHeader = userHeader;
    }

    /** Another site's name that resolves to this address is refused by its Host, and another site's page by its Origin. */
    boolean admitsSite(@Nullable String host, @Nullable String origin) {
        return host != null
                && hosts.contains(host.toLowerCase(Locale.ROOT).replaceFirst(":\\d+$", ""))
                && (origin == null || origin.replaceFirst("^https?://", "").equalsIgnoreCase(host));
    }

    /** Who sent a request that was admitted: the user that the proxy names, or else the name that they gave. */
    @Nullable
    User user(UnaryOperator<@Nullable String> headers) {
        String proxied = userHeader == null ? null : headers.apply(userHeader);
        if (proxied != null && !proxied.isBlank()) {
            // Proxies send UTF-8, and HTTP reads a header a byte at a time.
            return new User(
                    new String(proxied.getBytes(StandardCharsets.ISO_8859_1), StandardCharsets.UTF_8).strip(), false);
        }
        String declared = headers.apply("Tieout-Name");
        try {
            return declared == null || declared.isBlank()
                    ? null
                    : new User(
                            URLDecoder.decode(declared, StandardCharsets.UTF_8).strip(), true);
        } catch (IllegalArgumentException unreadable) {
            throw new BadInputException("The header Tieout-Name must be percent-encoded.", unreadable);
        }
    }

    boolean admitsCaller(@Nullable String authorization) {
        return token == null
                || MessageDigest.isEqual(
                        ("Bearer " + token).getBytes(StandardCharsets.UTF_8),
                        String.valueOf(authorization).getBytes(StandardCharsets.UTF_8));
    }
}
