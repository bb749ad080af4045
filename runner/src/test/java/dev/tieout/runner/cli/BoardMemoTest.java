package dev.tieout.runner.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tieout.runner.Cli;
import dev.tieout.runner.demo.DemoLedger;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BoardMemoTest {
    @Test
    void theSampleMemoHasItsThreeMistakesAndTheLedgersOwnStatementsHaveNone(@TempDir Path folder) throws IOException {
        DemoLedger.write(folder.resolve("ledger.db"));
        DemoLedger.writeRegistry(folder.resolve("registry.yaml"));
        Cli cli = new Cli(folder)
                .write("tieout.yaml", "db: ledger.db\nregistry: registry.yaml")
                .write("memo.md", Files.readString(Path.of("../samples/board-memo.md")));
        cli.run("pack", "--period", "2026-Q1", "2026-03", "--out", "board.xlsx");

        assertThat(cli.run("pack", "--check", "memo.md", "board.xlsx", "--json")
                        .json()
                        .get("lines")
                        .valueStream()
                        .filter(line -> !line.get("outcome").asText().equals("ties"))
                        .map(line -> line.get("claimed").asText() + " "
                                + line.get("outcome").asText()))
                .containsExactly("$140K unplaced", "8.8% differs", "$280,918 differs", "595 differs");
    }
}
