package dev.tieout.runner.demo;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tieout.runner.Cli;
import dev.tieout.transcripts.Transcript;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DemoTest {
    @TempDir
    Path folder;

    @Test
    void catchesEachTrapAndSaysWhatItWouldHaveCost() throws IOException, SQLException {
        Cli cli = new Cli(folder);
        cli.environment.put("TIEOUT_MODEL", "never:used");
        Cli.Result result = cli.run("demo");
        assertThat(result.exit()).as(result.err()).isZero();
        assertThat(result.out()).contains("The replies are scripted", "5 VERIFIED, 1 CHECKED");
        List<String> catchers = List.of("reconciliation", "status", "grain", "period", "period", "grain");
        for (int index = 0; index < catchers.size(); index++) {
            DemoQuestion question = DemoQuestion.ALL.get(index);
            double right = cli.figure("demo-out/everrest.db", "SELECT ROUND((" + question.mended() + "), 2)");
            double wrong = cli.figure("demo-out/everrest.db", question.trapped());
            String offBy = String.format(Locale.ROOT, "%+.1f%%", 100 * (wrong - right) / right);
            assertThat(result.out())
                    .containsPattern("(?m)^  " + question.id() + " .* " + Pattern.quote(offBy) + "  "
                            + catchers.get(index) + "$");
        }
        assertThat(Transcript.read(folder.resolve("demo-out/transcript.json")).entries())
                .hasSize(6)
                .allSatisfy(
                        entry -> assertThat(entry.answer().phrasing().refusal()).isNull());
        assertThat(folder.resolve("demo-out/review.html"))
                .content(StandardCharsets.UTF_8)
                .contains("COUNT");
        assertThat(Files.readAllLines(Path.of("../docs/start.md")))
                .containsSequence(result.out()
                        .lines()
                        .dropWhile(line -> !line.startsWith("  Question "))
                        .limit(8)
                        .map(String::strip)
                        .toList());
        assertThat(cli.run("demo")).isEqualTo(result);
        assertThat(Transcript.read(folder.resolve("demo-out/transcript.json")).entries())
                .hasSize(6);
    }

    @Test
    void asksTheModelThatIsGivenAndKeepsWhatItAnswered() throws IOException {
        Cli cli = new Cli(folder);
        Cli.Result result = cli.run(
                "demo",
                "--out",
                "a/b?c",
                "--model",
                cli.scripted("short", DemoQuestion.ALL.get(0).mended(), ""));
        assertThat(result.out()).contains("The replies come from scripted:short.json", "VERIFIED");
        assertThat(result.exit()).isEqualTo(3);
        assertThat(Transcript.read(folder.resolve("a/b?c/transcript.json")).entries())
                .hasSize(1);
    }

    @ParameterizedTest
    @ValueSource(strings = {"everrest.db", "registry.yaml", "transcript.json", "review.html"})
    void leavesAloneAFileThatItDidNotMake(String name) throws IOException {
        new Cli(folder).write(name, "mine").run("demo", "--out", ".").assertRefused(2, name, "--out");
        assertThat(folder.toFile().list()).containsExactly(name);
        assertThat(folder.resolve(name)).hasContent("mine");
    }

    @Test
    void leavesAloneAFileOfItsOwnThatWasEdited() throws IOException {
        try (DemoFolder demo = DemoFolder.claim(folder)) {
            Files.writeString(demo.make(DemoFolder.REGISTRY, Everrest::writeRegistry), "mine");
        }
        new Cli(folder).run("demo", "--out", ".").assertRefused(2, "registry.yaml", "changed since");
    }

    @Test
    void generatesTheSameWarehouseFromTheSameSeed() throws IOException, SQLException {
        Everrest.write(folder.resolve("a.db"), 3_000, 42);
        Everrest.write(folder.resolve("b.db"), 3_000, 42);
        Everrest.write(folder.resolve("c.db"), 3_000, 43);
        assertThat(Files.mismatch(folder.resolve("a.db"), folder.resolve("b.db")))
                .isNegative();
        assertThat(Files.mismatch(folder.resolve("a.db"), folder.resolve("c.db")))
                .isNotNegative();
        Cli cli = new Cli(folder);
        assertThat(cli.figure("a.db", "SELECT COUNT(DISTINCT order_id) FROM fact_orders"))
                .isEqualTo(3_000);
        assertThat(cli.figure("a.db", "SELECT COUNT(*) FROM fact_orders")).isBetween(6_000.0, 7_000.0);
        assertThat(cli.figure("a.db", "SELECT AVG(status = 'delivered') FROM fact_orders"))
                .isBetween(0.82, 0.90);
        assertThat(cli.figure("a.db", "SELECT COUNT(*) FROM pragma_foreign_key_check"))
                .isZero();
    }
}
