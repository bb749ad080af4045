package dev.tieout.internal.control;

import dev.tieout.registry.signing.Sha256;
import java.util.List;
import java.util.stream.Collectors;

/** A SHA-256 over a list of texts. */
public final class Fingerprint {
    private Fingerprint() {}

    public static String of(List<String> parts) {
        return Sha256.hex(parts.stream().map(part -> part.length() + ":" + part).collect(Collectors.joining()));
    }
}
