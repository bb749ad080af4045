package dev.tieout.runner.model;

import dev.tieout.registry.BadInputException;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetSocketAddress;
import java.net.ProxySelector;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.http.HttpClient;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.security.cert.CertificateFactory;
import java.util.Base64;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;
import org.jspecify.annotations.Nullable;

/**
 * The way to a model's server through a company's network: its proxy, and its certificate authority.
 *
 * @param proxy null for a direct connection
 */
record Network(HttpClient client, @Nullable URI proxy) {
    static {
        // Java would otherwise keep a password from the proxy when the server speaks https. It reads this once, with
        // the first client of the process, which may be that of a model with no proxy.
        System.setProperty("jdk.http.auth.tunneling.disabledSchemes", "");
    }

    static Network to(URI server, ModelSettings settings, Map<String, String> environment) {
        // The JDK's offer to upgrade to HTTP/2 is reported to hang LM Studio and to empty the body for vLLM.
        HttpClient.Builder client =
                HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).connectTimeout(settings.timeout());
        URI proxy = proxyFor(server, environment);
        if (proxy != null) {
            client.proxy(ProxySelector.of(
                    InetSocketAddress.createUnresolved(proxy.getHost(), proxy.getPort() < 0 ? 80 : proxy.getPort())));
        }
        if (settings.certificates() != null) {
            client.sslContext(trusting(settings.certificates()));
        }
        return new Network(client.build(), proxy);
    }

    Map<String, String> proxyHeaders() {
        return proxy == null || proxy.getUserInfo() == null
                ? Map.of()
                : Map.of("Proxy-Authorization", basicAuthentication(proxy));
    }

    static String basicAuthentication(URI address) {
        return "Basic "
                + Base64.getEncoder().encodeToString(address.getUserInfo().getBytes(StandardCharsets.UTF_8));
    }

    private static @Nullable URI proxyFor(URI server, Map<String, String> environment) {
        String name = server.getScheme().toUpperCase(Locale.ROOT) + "_PROXY";
        String given = variable(name, environment);
        String host = server.getHost().toLowerCase(Locale.ROOT);
        boolean direct = host.matches("localhost|127(?:\\.\\d+){3}|\\[::1]")
                || Stream.of(variable("NO_PROXY", environment)
                                .toLowerCase(Locale.ROOT)
                                .split("[,\\s]+"))
                        .map(entry -> entry.replaceFirst("^\\*?\\.", "").replaceFirst(":\\d+$", ""))
                        .anyMatch(entry -> entry.equals("*") || host.equals(entry) || host.endsWith("." + entry));
        if (given.isEmpty() || direct) {
            return null;
        }
        // The text is not quoted, since it may hold a password.
        String refusal = name + " is not a proxy's address. Write it like http://proxy.example.com:3128.";
        try {
            URI proxy = new URI(given.contains("://") ? given : "http://" + given);
            if (proxy.getHost() == null || proxy.getPort() > 65_535 || !"http".equalsIgnoreCase(proxy.getScheme())) {
                throw new BadInputException(refusal);
            }
            return proxy;
        } catch (URISyntaxException malformed) {
            throw new BadInputException(refusal);
        }
    }

    private static String variable(String name, Map<String, String> environment) {
        return environment
                .getOrDefault(name.toLowerCase(Locale.ROOT), environment.getOrDefault(name, ""))
                .strip();
    }

    private static SSLContext trusting(Path file) {
        String refusal = "--model-ca needs a PEM file of certificates, and " + file + " could not be read as one.";
        try (InputStream pem = Files.newInputStream(file)) {
            KeyStore authorities = KeyStore.getInstance(KeyStore.getDefaultType());
            authorities.load(null, null);
            for (Certificate authority : CertificateFactory.getInstance("X.509").generateCertificates(pem)) {
                authorities.setCertificateEntry("authority-" + authorities.size(), authority);
            }
            if (authorities.size() == 0) {
                throw new BadInputException(refusal);
            }
            TrustManagerFactory trust = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
            trust.init(authorities);
            SSLContext context = SSLContext.getInstance("TLS");
            context.init(null, trust.getTrustManagers(), null);
            return context;
        } catch (IOException | GeneralSecurityException unreadable) {
            throw new BadInputException(refusal, unreadable);
        }
    }
}
