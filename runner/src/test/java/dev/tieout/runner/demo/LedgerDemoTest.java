package dev.tieout.runner.demo;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tieout.runner.Cli;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LedgerDemoTest {
    @Test
    void itShowsAStatementAgainstBudgetAndABrokenTieAndReplays(@TempDir Path folder) {
        Cli cli = new Cli(folder);
        Cli.Result demo = cli.run("demo", "ledger");

        assertThat(demo.exit()).as(demo.out()).isZero();
        assertThat(demo.out().replaceAll("\\s+", " "))
                .contains("Actual Budget Variance", "Gross margin", "Total People", "Advertising moved it most")
                .contains("billing agrees with the ledger", "$18,400.00");
        assertThat(cli.run(
                                "replay",
                                "demo-ledger/transcript.json",
                                "--registry",
                                "demo-ledger/registry.yaml",
                                "--db",
                                "demo-ledger/ledger.db")
                        .out())
                .contains("No differences");
    }

    @Test
    void aModelsGrowthAndTreeReplayThoughTheControlsOwnAnswerHasMore(@TempDir Path folder) throws IOException {
        DemoLedger.write(folder.resolve("ledger.db"));
        DemoLedger.writeRegistry(folder.resolve("registry.yaml"));
        Cli cli = new Cli(folder).write("tieout.yaml", "db: ledger.db\nregistry: registry.yaml\n");
        cli.write("replies.yaml", "[SELECT 1, SELECT 2, SELECT 3, SELECT 4]");

        for (String question :
                List.of("How much did opex grow from January to February 2026?", "Opex by account in January 2026")) {
            assertThat(cli.run("ask", question, "--model", "scripted:" + cli.path("replies.yaml"))
                            .out())
                    .contains("REJECTED");
        }

        assertThat(cli.run("replay", "transcript.json").out()).contains("No differences in 2 questions");
    }
}
