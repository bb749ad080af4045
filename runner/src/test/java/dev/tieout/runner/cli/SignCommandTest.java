package dev.tieout.runner.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertTimeoutPreemptively;
import static org.junit.jupiter.api.Assumptions.abort;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tieout.registry.Metric;
import dev.tieout.registry.Registry;
import dev.tieout.runner.Cli;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Signing, with a typed name and with an SSH key. */
class SignCommandTest {
    private static final String SETTINGS = "db: sales.db\nregistry: registry.yaml\n";
    private static final String CFO = "cfo@example.com";

    @TempDir
    Path folder;

    private Cli cli;

    @BeforeEach
    void makeBooks() throws IOException, SQLException {
        cli = new Cli(folder).write("tieout.yaml", SETTINGS).write("registry.yaml", """
                - name: takings
                  owner: Finance
                  definition: All sales.
                  control_sql: SELECT SUM(amount) FROM sales
                """);
        try (Connection connection = DriverManager.getConnection("jdbc:sqlite:" + cli.path("sales.db"));
                Statement statement = connection.createStatement()) {
            statement.executeUpdate("CREATE TABLE sales AS SELECT 10 AS amount");
        }
    }

    private int sshKeygen(String input, String... arguments) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(List.of("ssh-keygen"));
        command.addAll(List.of(arguments));
        ProcessBuilder builder = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectInput(cli.write("input", input).path("input").toFile());
        try {
            return builder.start().waitFor();
        } catch (IOException missing) {
            return abort("The tests of SSH signatures were skipped. They need ssh-keygen, from OpenSSH.");
        }
    }

    /** Makes the keys cfo and stranger, and lists the first. */
    private void makeKeys() throws IOException, InterruptedException {
        sshKeygen("", "-q", "-t", "ed25519", "-N", "", "-f", "cfo");
        sshKeygen("", "-q", "-t", "ecdsa", "-N", "", "-f", "stranger");
        cli.write("allowed", "# Finance\n" + CFO + " " + Files.readString(cli.path("cfo.pub")))
                .write("tieout.yaml", SETTINGS + "allowed_signers: allowed\n");
    }

    private Cli.Result required(String metric) {
        return cli.run("metric", metric, "--require", "signed");
    }

    private Metric.Signature written() {
        return Registry.load(cli.path("registry.yaml")).metric("takings").signed();
    }

    @Test
    void theDateIsTheClocksWhateverTodaySays() {
        LocalDate before = LocalDate.now(ZoneOffset.UTC);
        cli.environment.put("TIEOUT_TODAY", "2019-01-01");
        cli.run("sign", "takings", "--by", "CFO");
        assertThat(written().on()).isAfterOrEqualTo(before);
        cli.run("sign", "takings", "--by", "CFO", "--today", "2020-01-01");
        assertThat(written().on()).isAfterOrEqualTo(before);
    }

    @Test
    void onlyWhatIsSignedIsLinted() throws IOException {
        String endless = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) SELECT MAX(i) FROM n";
        cli.write(
                "registry.yaml",
                Files.readString(cli.path("registry.yaml"))
                        + "- {name: endless, owner: A, definition: B, control_sql: '" + endless + "'}\n");
        assertThat(assertTimeoutPreemptively(
                        Duration.ofMinutes(2),
                        () -> cli.run("sign", "takings", "--by", "CFO", "--time-limit", "60m")
                                .exit()))
                .isZero();
    }

    @Test
    void sshKeygenAcceptsWhatIsWritten() throws IOException, InterruptedException {
        makeKeys();
        JsonNode signed = cli.run("sign", "takings", "--by", CFO, "--key", "cfo", "--json")
                .json();
        Metric.Signature entry = written();
        String message = "metric: takings\nby: %s\non: %s\ndigest: %s\ndefinitions: %s\n"
                .formatted(entry.by(), entry.on(), entry.digest(), entry.definitions());
        cli.write("takings.sig", entry.ssh());
        String[] verify = {"-Y", "verify", "-f", "allowed", "-I", CFO, "-n", "tieout", "-s", "takings.sig"};

        assertThat(signed.get("message").asText()).isEqualTo(message);
        assertThat(sshKeygen(message, verify)).isZero();
        assertThat(sshKeygen(message.replace("takings", "twice"), verify)).isNotZero();
    }

    @Test
    void answersPacksAndPagesTellAProvedSignerFromATypedOne() throws IOException, InterruptedException {
        makeKeys();
        assertThat(cli.run("sign", "takings", "--by", CFO).err()).contains("typed, not proved");
        assertThat(required("takings").exit()).isEqualTo(1);
        assertThat(required("takings").out()).startsWith("VERIFIED").contains("(typed, not proved)");
        assertThat(cli.run("lint").out()).contains("only typed");

        assertThat(cli.run("sign", "takings", "--by", CFO, "--key", "cfo").err())
                .isEmpty();
        assertThat(required("takings").exit()).isZero();
        assertThat(required("takings").out()).contains(CFO + " (proved by SSH key)");
        assertThat(cli.run("ask", "takings", "--json")
                        .json()
                        .at("/signer/proved")
                        .asBoolean())
                .isTrue();
        cli.run("review", "transcript.json", "--out", "review.html");
        assertThat(cli.path("review.html")).content().contains("proved by SSH key");
        cli.run("pack", "--period", "2026", "--out", "pack.csv");
        assertThat(cli.path("pack.csv")).content().contains("proved by SSH key");

        cli.run("sign", "takings", "--by", CFO);
        assertThat(written().ssh()).isNull();
    }

    @Test
    void anUnlistedKeyOrAnEditedEntryProvesNothing() throws IOException, InterruptedException {
        makeKeys();
        cli.run("sign", "takings", "--by", CFO, "--key", "stranger");
        assertThat(required("takings").exit()).isEqualTo(1);

        cli.run("sign", "takings", "--by", CFO, "--key", "cfo");
        String text = Files.readString(cli.path("registry.yaml"));
        for (String edited : List.of(
                text.replaceFirst("on: \\d{4}", "on: 2001"),
                text.replace(CFO, "ceo@example.com"),
                text.replaceFirst(" +definitions: .*\n", ""))) {
            cli.write("registry.yaml", edited);
            assertThat(required("takings").err()).as(edited).contains("allowed signers");
        }
    }

    @Test
    void aListedKeyIsShownUnderItsOwnNameWhateverWasTyped() throws IOException, InterruptedException {
        makeKeys();
        cli.run("sign", "takings", "--by", "Chair", "--key", "cfo");
        assertThat(required("takings").out()).contains(CFO + " (proved by SSH key, signing as Chair)");
    }

    @Test
    void aListThatWasSavedOnWindowsProvesTheSame() throws IOException, InterruptedException {
        makeKeys();
        cli.run("sign", "takings", "--by", CFO, "--key", "cfo");
        cli.write(
                "allowed",
                "\uFEFF" + CFO + " " + Files.readString(cli.path("cfo.pub")).replace("\n", "\r\n"));
        assertThat(required("takings").out()).contains("By " + CFO + " (proved by SSH key)");
    }

    @Test
    void aFormulaIsProvedOnlyWithItsInputs() throws IOException, InterruptedException {
        makeKeys();
        cli.write(
                "registry.yaml",
                Files.readString(cli.path("registry.yaml"))
                        + "- {name: twice, owner: Finance, definition: Double., formula: 2 * takings}\n");
        cli.run("sign", "takings", "--by", CFO);
        assertThat(cli.run("sign", "twice", "--by", CFO, "--key", "cfo").err()).contains("Sign takings");
        assertThat(required("twice").exit()).isEqualTo(1);
        cli.run("sign", "takings", "--by", CFO, "--key", "cfo");
        assertThat(required("twice").exit()).isZero();
    }

    @Test
    void aKeyOrAListThatCannotBeUsedChangesNothing() throws IOException, InterruptedException {
        makeKeys();
        cli.run("sign", "takings", "--by", CFO, "--key", "missing").assertRefused(2, "no SSH key");
        cli.run("sign", "takings", "--by", CFO, "--key", "allowed").assertRefused(2, "could not sign");
        cli.run("metric", "takings", "--allowed-signers", "missing").assertRefused(2, "allowed signers");
        assertThat(written()).isNull();
    }
}
