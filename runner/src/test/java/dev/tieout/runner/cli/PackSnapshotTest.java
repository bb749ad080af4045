package dev.tieout.runner.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tieout.runner.Cli;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.Statement;
import java.util.concurrent.FutureTask;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PackSnapshotTest {
    /** In any one state of the books, every metric has the same figure in every month. */
    @Test
    void aPackShowsOneStateOfBooksThatAreBeingWritten(@TempDir Path folder) throws Exception {
        String metric = "- {name: m%d, owner: A, definition: B,"
                + " control_sql: 'SELECT SUM(amount) FROM sales WHERE id > -%<d AND day >= :start AND day < :end'}\n";
        Cli cli = new Cli(folder)
                .write("tieout.yaml", "db: sales.db\nregistry: registry.yaml\n")
                .write(
                        "registry.yaml",
                        IntStream.range(1, 6).mapToObj(metric::formatted).collect(Collectors.joining()));
        FutureTask<Cli.Result> pack = new FutureTask<>(
                () -> cli.run("pack", "--period", "2026-01", "2026-02", "--out", "pack.csv", "--json"));
        try (Connection connection = DriverManager.getConnection("jdbc:sqlite:" + cli.path("sales.db"));
                Statement writer = connection.createStatement()) {
            writer.executeUpdate("""
                    PRAGMA journal_mode = WAL; PRAGMA synchronous = OFF;
                    CREATE TABLE sales (id INTEGER PRIMARY KEY, day TEXT, amount INTEGER);
                    INSERT INTO sales VALUES (1, '2026-01-05', 1), (2, '2026-02-20', 1)""");
            new Thread(pack).start();
            while (!pack.isDone()) {
                writer.executeUpdate("UPDATE sales SET amount = amount + 1");
                Thread.sleep(1);
            }
        }
        JsonNode lines = pack.get().json().get("lines");
        assertThat(lines.findValuesAsText("label")).hasSize(10).containsOnly("VERIFIED");
        assertThat(lines.findValuesAsText("value"))
                .containsOnly(lines.at("/0/value").asText());
    }
}
