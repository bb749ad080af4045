package dev.tieout.runner;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.abort;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tieout.Control;
import dev.tieout.Gate;
import dev.tieout.registry.Registry;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Files as the second release stored them, and the commands on them. If this fails, mend the code and leave the files. */
class SecondFormatTest {
    private static final Path STORED = Path.of("src/test/resources/format-2");

    private Cli cli;

    @BeforeEach
    void copy(@TempDir Path folder) throws IOException, SQLException {
        cli = new Cli(folder).write("tieout.yaml", "db: books.db\nregistry: registry.yaml\n");
        for (String name : List.of("registry.yaml", "transcript.json", "allowed_signers")) {
            Files.copy(STORED.resolve(name), cli.path(name));
        }
        change(Files.readString(STORED.resolve("warehouse.sql")));
    }

    private void change(String script) throws SQLException {
        try (Connection connection = DriverManager.getConnection("jdbc:sqlite:" + cli.path("books.db"));
                Statement statement = connection.createStatement()) {
            statement.executeUpdate(script);
        }
    }

    private void edit(String from, String to) throws IOException {
        String text = Files.readString(STORED.resolve("registry.yaml"));
        assertThat(text).contains(from);
        cli.write("registry.yaml", text.replace(from, to));
    }

    @Test
    void everySignatureStillHolds() {
        Registry registry = Registry.load(cli.path("registry.yaml"));
        try (Gate gate = Gate.open(registry, cli.path("books.db").toString())) {
            assertThat(gate.lint()).isEmpty();
            assertThat(gate.lintNotes()).isEmpty();
            assertThat(registry.metrics())
                    .hasSize(7)
                    .allSatisfy(
                            metric -> assertThat(gate.control(metric).state()).isEqualTo(Control.State.SIGNED));
        }
    }

    @Test
    void everySignerIsStillProved() throws InterruptedException {
        try {
            new ProcessBuilder("ssh-keygen", "-Y").start().waitFor();
        } catch (IOException missing) {
            abort("The test of SSH signatures was skipped. It needs ssh-keygen, from OpenSSH.");
        }
        Registry registry = Registry.load(cli.path("registry.yaml")).withAllowedSigners(cli.path("allowed_signers"));
        assertThat(registry.metrics())
                .allSatisfy(metric -> assertThat(registry.provedSigner(metric)).contains("controller@example.com"));
    }

    @Test
    void theTranscriptReplays() {
        assertThat(cli.run("replay", "transcript.json").out()).contains("No differences in 3 questions");
    }

    @Test
    void aVarianceIsSignedOnlyWithItsPlan() throws IOException {
        String[] variance = {"ask", "Revenue against budget in January 2026", "--require", "signed"};
        assertThat(cli.run(variance).exit()).isZero();
        String text = Files.readString(cli.path("registry.yaml"));
        cli.write("registry.yaml", text.replaceFirst("(SUM\\(sales\\).*\n) +signed:\n(?: {6}.*\n)+", "$1"));
        assertThat(cli.run(variance).err()).contains("--require signed is not met");
    }

    @Test
    void lintRunsTheTiesOfAPeriod() throws IOException, SQLException {
        assertThat(cli.run("lint").exit()).isZero();
        assertThat(cli.run("lint", "--period", "2026-01").exit()).isZero();
        change("UPDATE lines SET debit = 1 WHERE line_id = 5");
        Cli.Result february = cli.run("lint", "--period", "2026-02", "--json");
        assertThat(february.exit()).isEqualTo(1);
        assertThat(february.json().at("/ties/0/difference").asInt()).isEqualTo(-20);
        assertThat(february.json().at("/ties/1/rows")).hasToString("[[5]]");
        assertThat(february.json().get("findings").findValuesAsText("code")).containsOnly("registry/tie-broken");
    }

    @Test
    void lintHoldsTheNewKeysAgainstTheWarehouse() throws IOException, SQLException {
        edit("levels: [seats]", "levels: [seat]");
        assertThat(cli.run("lint", "--period", "2026-01").out()).contains("plan has no column seat");
        edit("parent: parent_id", "parent: parent");
        assertThat(cli.run("lint").out()).contains("accounts has no column parent");
        edit("counted_when: deleted_at", "counted_when: deleted");
        assertThat(cli.run("lint").out()).contains("registry/bad-condition");
        edit("formula: revenue - rent,", "formula: revenue - billings, dimensions: [segment],");
        assertThat(cli.run("lint").out()).contains("Its input billings does not reach", "registry/stale margin");
        edit("", "");
        change("UPDATE raw_customers SET ends = '2026-02-01' WHERE segment = 'Small'");
        assertThat(cli.run("lint").out()).contains("registry/overlapping-versions");
    }

    @Test
    void metricWritesTheRowsAndProvesTheirSum() throws IOException {
        JsonNode proof = cli.run("metric", "revenue", "--period", "2026-01", "--rows", "rows.csv", "--json")
                .json()
                .get("proof");
        assertThat(proof.get("adds_up").asBoolean()).isTrue();
        List<String> lines = Files.readAllLines(cli.path("rows.csv"));
        assertThat(lines).hasSize(2);
        assertThat(lines.get(0)).contains("lines.line_id").endsWith(",contribution");
        assertThat(lines.get(1)).matches("1,2026-01-01,.*,1000(\\.0+)?");

        assertThat(cli.run("metric", "profit", "--period", "2026-01", "--rows", "rows.xlsx")
                        .out())
                .contains("Wrote 2 inputs", "$750.00, which is the figure");
        try (ZipFile workbook = new ZipFile(cli.path("rows.xlsx").toFile())) {
            assertThat(workbook.getInputStream(workbook.getEntry("xl/worksheets/sheet1.xml")))
                    .asString(StandardCharsets.UTF_8)
                    .contains("Rent at the month", "<v>-250");
        }
    }

    @Test
    void rowsThatCannotBeWrittenLeaveTheOldFile() throws IOException {
        cli.write("rows.csv", "old");
        cli.run("metric", "revenue", "--period", "2026-01", "--rows", "rows.txt")
                .assertRefused(2, ".csv or .xlsx");
        cli.run("metric", "P&L", "--period", "2026-01", "--rows", "rows.csv").assertRefused(2, "one metric");
        assertThat(cli.run("metric", "revenue", "--period", "2019", "--rows", "rows.csv")
                        .err())
                .contains("No rows");
        assertThat(cli.path("rows.csv")).hasContent("old");
    }

    @Test
    void storedStatementsAndVariancesReplayAndAreShown() throws IOException, SQLException {
        Files.copy(STORED.resolve("calculations.json"), cli.path("calculations.json"));

        assertThat(cli.run("replay", "calculations.json").out()).contains("No differences");
        assertThat(cli.run("review", "calculations.json", "--out", "review.html")
                        .exit())
                .isZero();
        change("UPDATE plan SET sales = sales + 1");
        assertThat(cli.run("replay", "calculations.json").exit()).isEqualTo(1);
    }

    @Test
    void aVarianceIsNotSplitByADimensionThatThePlanLacks() throws IOException {
        JsonNode explained = cli.run("explain", "revenue", "--period", "2026-01", "--against", "budget", "--json")
                .json();

        assertThat(explained.get("change").asInt()).isEqualTo(100);
        assertThat(explained.get("splits")).isEmpty();
        assertThat(explained.get("caveats").toString()).contains("no figures by account");
    }
}
