package dev.tieout.runner.serve;

import dev.tieout.registry.BadInputException;
import java.net.InetAddress;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Who may use the server: only its own pages, by a name that it was told of, and with the token where there is one. */
public final class Access {
    private static final int SHORTEST_TOKEN = 16;
    private static final Set<String> LOOPBACK_NAMES = Set.of("localhost", "127.0.0.1", "[::1]");

    private final Set<String> hosts;
    private final @Nullable String token;

    public Access(InetAddress address, List<String> names, @Nullable String token) {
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
    }

    /** Another site's name that resolves to this address is refused by its Host, and another site's page by its Origin. */
    boolean admitsSite(@Nullable String host, @Nullable String origin) {
        return host != null
                && hosts.contains(host.toLowerCase(Locale.ROOT).replaceFirst(":\\d+$", ""))
                && (origin == null || origin.replaceFirst("^https?://", "").equalsIgnoreCase(host));
    }

    boolean admitsCaller(@Nullable String authorization) {
        return token == null
                || MessageDigest.isEqual(
                        ("Bearer " + token).getBytes(StandardCharsets.UTF_8),
                        String.valueOf(authorization).getBytes(StandardCharsets.UTF_8));
    }
}
