package dev.tieout.runner.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tieout.Gate;
import dev.tieout.Question;
import dev.tieout.registry.Registry;
import dev.tieout.runner.Cli;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CheckCommandTest {
    @TempDir
    Path folder;

    private Cli cli;

    @BeforeEach
    void makeWarehouse() throws IOException {
        cli = Cli.onEverrest(folder);
    }

    @Test
    void verifiesARightQuery() throws SQLException {
        Cli.Result result = checkGmv("--sql", Cli.GMV);
        assertThat(result.out())
                .startsWith("VERIFIED  " + Cli.dollars(cli.figure("everrest.db", Cli.GMV)))
                .contains("1 to 30 November 2025", "Finance", "Nobody has signed", "✓ reconciliation");
        assertThat(result.exit()).isZero();
    }

    @Test
    void rejectsAWrongQueryAndSaysByHowMuch() throws SQLException {
        Cli.Result result = checkGmv("--sql", Cli.ANY_STATUS);
        double gap = cli.figure("everrest.db", Cli.ANY_STATUS) - cli.figure("everrest.db", Cli.GMV);
        assertThat(result.out()).startsWith("REJECTED").contains("✗ status", Cli.dollars(gap) + " too high");
        assertThat(result.exit()).isEqualTo(1);
    }

    @Test
    void readsAQueryAsEditorsSaveIt() throws IOException {
        String saved = "\uFEFF-- GMV in €\r\n" + Cli.GMV.replace(" FROM", "\r\n\tFROM") + ";\r\n";
        cli.write("gmv.sql", saved).reading(saved);
        assertThat(checkGmv("--sql-file", "gmv.sql").out()).startsWith("VERIFIED");
        assertThat(checkGmv("--sql-file", "-").out()).startsWith("VERIFIED");
        assertThat(checkGmv("--sql", saved.substring(1)).out()).startsWith("VERIFIED");
        Files.writeString(folder.resolve("gmv.sql"), saved, StandardCharsets.UTF_16LE);
        checkGmv("--sql-file", "gmv.sql").assertRefused(2, "gmv.sql is not UTF-8");
    }

    @Test
    void printsSeveralRowsAsATable() {
        String sql = "SELECT tier, MIN(MAX(monthly_fee), 99.5) AS fee FROM dim_merchant GROUP BY tier ORDER BY 2";
        assertThat(cli.run("check", "--sql", sql).out()).startsWith("""
                CHECKED  3 rows

                  tier          fee
                  ──────────  ─────
                  standard    29.00
                  plus        99.00
                  enterprise  99.50
                """);
    }

    @Test
    void keepsToTheRowLimit() throws IOException {
        JsonNode verdict = cli.run(
                        "check", "--sql", "SELECT merchant_id FROM dim_merchant", "--row-limit", "7", "--json")
                .json();
        assertThat(verdict.get("rows")).hasSize(7);
        assertThat(verdict.get("rows_cut").asBoolean()).isTrue();
    }

    @Test
    void stopsARunawayQueryAtTheTimeLimit() {
        String endless =
                "WITH RECURSIVE n(i) AS (SELECT MIN(tier) FROM dim_merchant UNION ALL SELECT i FROM n) SELECT MAX(i) FROM n";
        Cli.Result result = cli.run("check", "--sql", endless, "--time-limit", "100ms");
        assertThat(result.out()).startsWith("REJECTED").contains("limit");
        assertThat(result.exit()).isEqualTo(1);
    }

    @Test
    void failsWhereLessIsClaimedThanRequired() throws IOException {
        assertThat(checkGmv("--sql", Cli.GMV, "--require", "verified").exit()).isZero();
        assertUnmet(checkGmv("--sql", Cli.GMV, "--require", "signed"), "nobody has signed");
        assertUnmet(cli.run("check", "--sql", "SELECT COUNT(*) FROM dim_merchant", "--require", "verified"), "CHECKED");

        cli.write(
                "registry.yaml",
                Files.readString(folder.resolve("registry.yaml")) + "\ncalendar: {closed_through: 2025-10-31}\n");
        assertThat(checkGmv("--sql", Cli.GMV).exit()).isZero();
        assertUnmet(checkGmv("--sql", Cli.GMV, "--require", "verified"), "provisional");
    }

    @Test
    void namesTheSignerUntilTheControlIsEdited() throws IOException {
        String digest;
        try (Gate gate = Gate.open(
                Registry.load(folder.resolve("registry.yaml")),
                folder.resolve("everrest.db").toString())) {
            digest = gate.read(Question.of("").withMetric("gmv").withPeriod("2025-11"))
                    .control()
                    .digest();
        }
        String signed = Files.readString(folder.resolve("registry.yaml"))
                .replace(
                        "name: gmv",
                        "name: gmv\n    signed: {by: Controlling, on: 2026-06-30, digest: '" + digest + "'}");
        cli.write("registry.yaml", signed);
        Cli.Result result = checkGmv("--sql", Cli.GMV, "--require", "signed");
        assertThat(result.out()).contains("By Controlling on 30 June 2026\n");
        assertThat(result.exit()).isZero();

        cli.write("registry.yaml", signed.replace("shipping left out", "with shipping"));
        result = checkGmv("--sql", Cli.GMV, "--require", "signed");
        assertThat(result.out()).startsWith("CHECKED").contains("it has changed since");
        assertThat(result.exit()).isEqualTo(1);
    }

    @Test
    void lintsARegistryByLine() throws IOException {
        assertThat(cli.run("lint"))
                .isEqualTo(new Cli.Result(0, "No findings in 5 metrics, 6 tables and 3 dimensions.\n", ""));
        cli.write(
                "registry.yaml",
                "# sales\n- {name: gmv, owner: Finance, definition: Sales., control_sql: SELECT SUM(net) FROM fact_orders}");
        Cli.Result result = cli.run("lint");
        assertThat(result.out()).contains("registry.yaml:2: ", "gmv");
        assertThat(result.exit()).isEqualTo(1);
        assertThat(cli.run("lint", "--json").json().at("/findings/0/line").asInt())
                .isEqualTo(2);
    }

    private static void assertUnmet(Cli.Result result, String reason) {
        assertThat(result.err()).contains("is not met", reason);
        assertThat(result.exit()).isEqualTo(1);
    }

    private Cli.Result checkGmv(String... more) {
        return cli.run(Stream.concat(Stream.of("check", "--metric", "gmv", "--period", "2025-11"), Stream.of(more))
                .toArray(String[]::new));
    }
}
