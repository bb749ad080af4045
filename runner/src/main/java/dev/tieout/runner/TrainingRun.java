package dev.tieout.runner;

import dev.tieout.runner.cli.ProcessContext;
import dev.tieout.runner.cli.Tieout;
import dev.tieout.runner.terminal.Screen;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.sqlite.util.LibraryLoaderUtil;

/** For bin/prepare: runs the short commands once, so that Java can list the classes that they need. */
public final class TrainingRun {
    private static final String QUESTION = "What was GMV in May 2026?";
    private static final String SQL = "SELECT SUM(net_amount) FROM fact_orders WHERE status = 'delivered'"
            + " AND order_ts >= '2026-05-01' AND order_ts < '2026-06-01'";

    private TrainingRun() {}

    /** Takes the folder to fill. */
    public static void main(String[] arguments) throws IOException {
        Path folder = Path.of(arguments[0]);
        unpackSqlite(folder);
        Screen unseen = Screen.plain(OutputStream.nullOutputStream());
        ProcessContext process = new ProcessContext(
                InputStream.nullInputStream(),
                unseen,
                unseen,
                Map.of("TIEOUT_REGISTRY", "demo/registry.yaml", "TIEOUT_DB", "demo/everrest.db"),
                folder);
        for (List<String> command : List.of(
                List.of("demo", "--out", "demo"),
                List.of("check", "--question", QUESTION, "--sql", SQL),
                List.of("check", "--metric", "gmv", "--period", "2026-05", "--sql", SQL, "--json"),
                List.of("metric", "gmv", "--period", "2026-05"))) {
            if (Tieout.run(process, command.toArray(String[]::new)) != 0) {
                throw new IllegalStateException("The training run of " + command.get(0) + " failed.");
            }
        }
    }

    /** The driver would unpack its library anew on every start. */
    private static void unpackSqlite(Path folder) throws IOException {
        String name = LibraryLoaderUtil.getNativeLibName();
        try (InputStream library = LibraryLoaderUtil.class.getResourceAsStream(
                LibraryLoaderUtil.getNativeLibResourcePath() + "/" + name)) {
            Files.copy(Objects.requireNonNull(library, name), folder.resolve(name));
        }
    }
}
