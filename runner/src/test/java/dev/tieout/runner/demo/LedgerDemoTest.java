package dev.tieout.runner.demo;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tieout.runner.Cli;
import java.nio.file.Path;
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
}
