package dev.tieout.runner;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tieout.Control;
import dev.tieout.Gate;
import dev.tieout.registry.Registry;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Files as the first release stored them. If this fails, mend the code and leave the files. */
class FirstFormatTest {
    private static final Path STORED = Path.of("src/test/resources/format-1");

    private Cli cli;

    @BeforeEach
    void copy(@TempDir Path folder) throws IOException, SQLException {
        cli = new Cli(folder).write("tieout.yaml", "db: shops.db\nregistry: registry.yaml\n");
        Files.copy(STORED.resolve("registry.yaml"), cli.path("registry.yaml"));
        Files.copy(STORED.resolve("transcript.json"), cli.path("transcript.json"));
        try (Connection connection = DriverManager.getConnection("jdbc:sqlite:" + cli.path("shops.db"));
                Statement statement = connection.createStatement()) {
            statement.executeUpdate(Files.readString(STORED.resolve("warehouse.sql")));
        }
    }

    @Test
    void everySignatureStillHolds() {
        Registry registry = Registry.load(cli.path("registry.yaml"));
        try (Gate gate = Gate.open(registry, cli.path("shops.db").toString())) {
            assertThat(gate.lint()).isEmpty();
            assertThat(registry.metrics())
                    .hasSize(4)
                    .allSatisfy(
                            metric -> assertThat(gate.control(metric).state()).isEqualTo(Control.State.SIGNED));
        }
    }

    @Test
    void theTranscriptTakesAnotherQuestionReplaysAndIsShown() {
        assertThat(cli.run("ask", "Units sold in March 2026").out()).contains("As q18");
        assertThat(cli.run("replay", "transcript.json").out()).contains("No differences in 18 questions");
        assertThat(cli.run("review", "transcript.json", "--out", "review.html").exit())
                .isZero();
        assertThat(cli.path("review.html")).content().contains("£2,372.50", "status/missing", "Weekly briefing");
    }
}
