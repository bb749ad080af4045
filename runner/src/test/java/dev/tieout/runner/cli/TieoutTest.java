package dev.tieout.runner.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tieout.runner.Cli;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TieoutTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"demo", "ask", "run", "check", "lint", "review"})
    void listsAndExplainsEachCommand(String command) {
        Cli cli = new Cli(folder);
        assertThat(cli.run().out()).contains("  " + command + " ");
        Cli.Result help = cli.run(command, "--help");
        assertThat(help.out()).startsWith("Usage: tieout " + command).contains("--json");
        assertThat(help.exit()).isZero();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            chek                                        | Did you mean check?
            check --sqll x                              | Did you mean --sql?
            --json check                                | The command comes first
            ask What was revenue                        | Put quotes around
            ask                                         | needs a question
            check                                       | exactly one of --sql
            check --sql x --sql-file y                  | exactly one of --sql
            check --batch - --metric gmv                | each line carries its own
            check --sql x --today 2026-02-30            | is not a real day
            check --sql x --time-limit 0                | is not a time above zero
            check --sql x --row-limit 0                 | Give 1 or more
            check --sql x --require sure                | is not verified or signed
            ask x --retries -1                          | is not a whole number
            check --sql x --metric gvm                  | gmv
            check --sql x --metric gmv --period 2025-13 | 2025-13
            check --sql-file absent.sql                 | absent.sql: no such file
            check --batch absent.jsonl                  | absent.jsonl: no such file
            check --sql x --registry absent.yaml        | absent.yaml
            check --sql x --db absent.db                | absent.db
            check --batch - --db absent.db              | absent.db
            ask x --model olama:x                       | olama
            run absent.yaml                             | absent.yaml does not exist
            review absent.json --out page.html          | absent.json
            """)
    void namesAMistakeAndMakesNoFile(String typed, String cause) throws IOException {
        Cli.Result result = Cli.onEverrest(folder).run(typed.split(" "));
        result.assertRefused(2, cause);
        assertThat(result.err()).hasLineCount(1);
        assertThat(folder.toFile().list()).containsExactlyInAnyOrder("everrest.db", "registry.yaml", "tieout.yaml");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            lint --db Server=db;Pwd=s3cret                            | neither a file nor a URL
            load registry.yaml --db ann:s3cret@db                     | a connection string
            lint --registry jdbc:postgresql://db/sales?password=s3cret | belongs in --db
            """)
    void neverRepeatsAPasswordThatWasGivenAsAPath(String typed, String cause) throws IOException {
        Cli.Result result = Cli.onEverrest(folder).run(typed.split(" "));
        result.assertRefused(2, cause);
        assertThat(result.err()).doesNotContain("s3cret");
    }

    @Test
    void saysHowToNameAWarehouseAndARegistry() {
        new Cli(folder).run("check", "--sql", "x").assertRefused(2, "--db", "TIEOUT_DB", "tieout.yaml");
        new Cli(folder).run("lint").assertRefused(2, "--registry", "TIEOUT_REGISTRY");
    }

    @Test
    void prefersAFlagToAVariableAndThatToTheFile() throws IOException {
        Cli cli = new Cli(folder).write("tieout.yaml", "\uFEFFdb: from-file.db\r\ntime-limit: 2.5\r\nrow_limit: 5\r\n");
        cli.environment.put("TIEOUT_DB", "");
        cli.run("check", "--sql", "x").assertRefused(2, "from-file.db");
        cli.environment.put("TIEOUT_DB", "from-${user.name}.db");
        cli.run("check", "--sql", "x").assertRefused(2, "from-${user.name}.db");
        cli.run("check", "--sql", "x", "--db", "@from-flag.db").assertRefused(2, "@from-flag.db");
    }

    @Test
    void keepsJsonOnWhenBothTheVariableAndTheFlagAskForIt() throws IOException {
        Cli cli = Cli.onEverrest(folder);
        cli.environment.put("TIEOUT_JSON", "1");
        assertThat(cli.run("lint").json().has("findings")).isTrue();
        assertThat(cli.run("lint", "--json").json().has("findings")).isTrue();
        assertThat(cli.run("lint", "--json=false").out()).startsWith("No findings");
    }

    @Test
    void saysWhereABadSettingCameFrom() throws IOException {
        Cli cli = new Cli(folder).write("tieout.yaml", "# limits\nrow_limit: many\n");
        cli.run("lint").assertRefused(2, "'many'", "tieout.yaml:2");
        cli.environment.put("TIEOUT_ROW_LIMIT", "few");
        cli.run("lint").assertRefused(2, "'few'", "TIEOUT_ROW_LIMIT");
    }

    @Test
    void reportsEveryMistakeInTheSettingsFile() throws IOException {
        new Cli(folder)
                .write("tieout.yaml", "registy: r.yaml\ndb: a.db\ndb: b.db\ntoday: [2026]\n")
                .run("lint")
                .assertRefused(
                        2,
                        ":1: Unknown key 'registy' in the settings. Did you mean 'registry'?",
                        ":3: Duplicate key 'db'",
                        ":4: 'today'");
    }

    @Test
    void stopsWithOneMessageWhenTheReaderHasGone() {
        OutputStream closed = new OutputStream() {
            @Override
            public void write(int ignored) throws IOException {
                throw new IOException("Broken pipe");
            }
        };
        new Cli(folder).runInto(closed, "--help").assertRefused(2, "Broken pipe");
    }

    @Test
    void showsATraceOfItsOwnFaultOnlyOnRequest() {
        Cli cli = new Cli(folder).reading(new InputStream() {
            @Override
            public int read() {
                throw new IllegalStateException("unforeseen\nand long");
            }
        });
        Cli.Result result = cli.run("check", "--sql-file", "-");
        assertThat(result.exit()).isEqualTo(4);
        assertThat(result.err()).hasLineCount(1).contains("unforeseen", "TIEOUT_DEBUG");
        cli.environment.put("TIEOUT_DEBUG", "1");
        assertThat(cli.run("check", "--sql-file", "-").err()).contains("at dev.tieout");
    }
}
