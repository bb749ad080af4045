package dev.tieout.runner.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tieout.runner.Cli;
import dev.tieout.transcripts.Transcript;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RunCommandTest {
    private static final String GMV = "- {id: gmv, question: What was GMV, metric: gmv, period: 2025-11%s}\n";

    @TempDir
    Path folder;

    private Cli cli;

    @BeforeEach
    void makeWarehouse() throws IOException {
        cli = Cli.onEverrest(folder);
    }

    @Test
    void scoresModelsSideBySide() throws IOException {
        cli.write("questions.yaml", GMV.formatted(", expect: verified"));
        cli.environment.put("TIEOUT_MODEL", "overridden:by-the-flags");
        String quick = cli.scripted("quick", Cli.GMV, "");
        String slow = cli.scripted("slow", Cli.ANY_STATUS, Cli.GMV, "");
        Cli.Result result = cli.run("run", "questions.yaml", "--model", quick, "--model", slow);
        assertThat(result.out().replaceAll(" +", " "))
                .contains("Scorecard scripted:quick.json scripted:slow.json", "VERIFIED 1 1", "As expected 1 1")
                .contains(
                        "Passed at first attempt 1 0",
                        "Attempts 1 2",
                        "failed status 0 1",
                        "failed grain 0 0",
                        "Tokens in not given");
        assertThat(result.exit()).isZero();
        assertThat(Transcript.read(folder.resolve("transcript.json")).entries())
                .map(entry -> entry.id() + " " + entry.answer().model())
                .containsExactly("gmv scripted:quick.json", "gmv scripted:slow.json");
    }

    @ParameterizedTest
    @CsvSource({"'', false", "', expect: REJECTED', true", "', expect: CHECKED', false"})
    void holdsEachLabelAgainstTheOneExpected(String expect, boolean met) throws IOException {
        cli.write("questions.yaml", GMV.formatted(expect));
        Cli.Result result = cli.run(
                "run", "questions.yaml", "--model", cli.scripted("wrong", Cli.ANY_STATUS), "--retries", "0", "--json");
        JsonNode run = result.json();
        assertThat(run.at("/questions/0/as_expected").asBoolean()).isEqualTo(met);
        assertThat(run.at("/scorecard/0/rejections/status").asInt()).isEqualTo(1);
        assertThat(result.exit()).isEqualTo(met ? 0 : 1);
    }

    @Test
    void keepsValuesAsTheyWereTypedAndFollowsMerges() throws IOException {
        cli.write("questions.yaml", """
                questions:
                  - &first {id: 010, question: no, metric: gmv, period: 2025-11-03}
                  - {<<: *first, id: 1e3, period: 2026-01}
                """);
        JsonNode asked = cli.run("run", "questions.yaml", "--json").json().get("questions");
        assertThat(asked)
                .map(one -> one.get("id").asText() + " " + one.get("question").asText() + " "
                        + one.at("/binding/start").asText())
                .containsExactly("010 no 2025-11-03", "1e3 no 2026-01-01");
        assertThat(cli.run("run", "questions.yaml", "--require", "signed").exit())
                .isEqualTo(1);
    }

    @Test
    void reportsEveryMistakeBeforeAnyModelIsAsked() throws IOException {
        cli.write("questions.yaml", GMV.formatted("") + """
                - id: gmv
                  question: What was GMV?
                  metric: gvm
                  period: 2025-13
                  expect: right
                - id: other
                  qestion: What else?
                  by: [[region]]
                - just words
                """);
        cli.run("run", "questions.yaml", "--model", cli.scripted("replies", Cli.GMV))
                .assertRefused(
                        2,
                        "7 mistakes",
                        ":2: The id 'gmv' is already used on line 1",
                        ":4: The registry has no metric named 'gvm'",
                        ":5: ",
                        ":6: 'right' is not a label",
                        ":8: Unknown key 'qestion' in this entry. Did you mean 'question'?",
                        ":9: 'by' must be text",
                        ":10: Expected a map");
        assertThat(folder.resolve("transcript.json")).doesNotExist();
    }

    @Test
    void aQuestionAboutTwoMetricsGetsAnAnswerForEach() throws IOException {
        cli.write("questions.yaml", "- {id: both, question: GMV and orders in November 2025, expect: VERIFIED}");

        assertThat(cli.run("run", "questions.yaml", "--json").json().get("questions"))
                .map(one -> one.at("/binding/metric").asText() + " " + one.get("as_expected"))
                .containsExactly("gmv true", "order_count true");
    }

    @Test
    void namesAPastedNoBreakSpace() throws IOException {
        cli.write("questions.yaml", "- id:\u00a0a\n  question: What was GMV?\n")
                .run("run", "questions.yaml")
                .assertRefused(2, "questions.yaml:", "Line 1 has a no-break space");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ''                                            | holds no questions
            []                                            | holds no questions
            words                                         | no list of questions
            - {id: a                                      | :1: This is not valid YAML
            - &a {id: a, <<: *a}                          | questions.yaml
            - {id: a, question: Which merchant is oldest} | needs a model
            """)
    void refusesAFileThatItCannotRun(String text, String cause) throws IOException {
        cli.write("questions.yaml", text).run("run", "questions.yaml").assertRefused(2, cause);
    }
}
