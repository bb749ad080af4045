package dev.tieout.registry.yaml;

import java.text.Normalizer;
import java.util.Locale;

/** Decides when two names are the same. */
public final class NameKeys {
    private NameKeys() {}

    /** Equal for names that differ only in case, in the width of their letters, or in how accents are encoded. */
    public static String key(String name) {
        return Normalizer.normalize(name, Normalizer.Form.NFKC).strip().toLowerCase(Locale.ROOT);
    }
}
