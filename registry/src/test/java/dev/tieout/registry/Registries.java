package dev.tieout.registry;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Loads registries from text. */
final class Registries {
    /** A valid metric of four lines, in the bare-list form. */
    static final String METRIC = """
            - name: gmv
              owner: Finance
              definition: What was sold.
              control_sql: SELECT 1
            """;

    private Registries() {}

    static Path write(Path folder, String yaml) {
        try {
            return Files.writeString(folder.resolve("r.yaml"), yaml);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static Registry load(Path folder, String yaml) {
        return Registry.load(write(folder, yaml));
    }
}
