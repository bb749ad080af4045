package dev.tieout.runner;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tieout.transcripts.format.TranscriptReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Input at and past each stated limit, in a process with a small heap. */
class LimitsTest {
    private static final String TWENTY_MILLION_CELLS =
            "SELECT " + "a.net_amount, ".repeat(1_999) + "1 FROM fact_orders a, (SELECT 1 FROM dim_merchant) b";

    @Test
    void whatIsPastALimitIsRefusedInASmallHeap(@TempDir Path folder) throws Exception {
        List<String> command = new ArrayList<>(Processes.java("-Xmx256m", LimitsTest.class));
        command.add(folder.toString());

        Cli.Result result = Processes.finish(new ProcessBuilder(command).start());

        assertThat(result.exit()).as(result.err()).isZero();
    }

    @Test
    void aTemporaryFolderThatCannotBeUsedIsNotBlamedOnTheDatabase(@TempDir Path folder) throws Exception {
        Path database = Files.createFile(folder.resolve("empty.db"));
        List<String> command =
                new ArrayList<>(Processes.java("-Djava.io.tmpdir=" + folder.resolve("none"), Main.class));
        command.addAll(List.of("check", "--db", database.toString(), "--sql", "SELECT 1"));

        Cli.Result result = Processes.finish(new ProcessBuilder(command).start());

        assertThat(result.exit()).isEqualTo(3);
        assertThat(result.err()).contains("-Djava.io.tmpdir=DIR");
    }

    public static void main(String[] arguments) throws IOException {
        Cli cli = Cli.onEverrest(Path.of(arguments[0]));
        queries(cli);
        results(cli);
        files(cli, "lint", "--registry");
        files(cli, "run");
        hugeLines(cli);
        cli.run("ask", "GMV ".repeat(501)).assertRefused(2, "the limit is 2000");
        cli.write("claims.csv", "metric,period,value\n" + "gmv,2025-11,1\n".repeat(10_001))
                .run("pack", "--check", "claims.csv")
                .assertRefused(2, "over 10000 claims");
    }

    private static void hugeLines(Cli cli) throws IOException {
        Cli.Result piped = cli.reading("x".repeat(17 << 20) + "\r\nWhat was GMV in November 2025?\n")
                .run("ask");
        assertThat(piped.exit()).isEqualTo(2);
        assertThat(piped.err()).contains("over the limit of 16 MB");
        assertThat(piped.out()).contains("VERIFIED");
        for (String part : List.of("x", "\",\"")) {
            cli.write(
                            "huge.json",
                            "{\"format\": 1, \"questions\": [{\"rows\": [\"" + part.repeat(21_000_000 / part.length())
                                    + "\"]}]}")
                    .run("replay", "huge.json")
                    .assertRefused(2, "over a transcript's limits on line 1");
        }
    }

    private static void queries(Cli cli) throws IOException {
        assertThat(code(cli, "SELECT 1" + ",1".repeat(500_000))).isEqualTo("read_only/too-large");
        assertThat(code(cli, "SELECT " + "(".repeat(400_000) + "1" + ")".repeat(400_000)))
                .isEqualTo("read_only/too-deep");
        assertThat(code(cli, "SELECT 1" + "+1".repeat(499_000))).isEqualTo("read_only/too-large");
        assertThat(code(cli, "SELECT 1" + "+1".repeat(99_000))).isNotEmpty();
        assertThat(code(cli, "SELECT " + "NOT ".repeat(199_000) + "1")).isNotEmpty();
        assertThat(code(cli, "SELECT COUNT(*) FROM dim_merchant WHERE merchant_id IN (1" + ",1".repeat(490_000) + ")"))
                .isEqualTo("read_only/too-large");
        cli.write("query.sql", " ".repeat(17 << 20))
                .run("check", "--sql-file", "query.sql")
                .assertRefused(2, "limit of 16 MB");
    }

    private static String code(Cli cli, String sql) throws IOException {
        JsonNode checks = cli.write("query.sql", sql)
                .run("check", "--sql-file", "query.sql", "--json")
                .json()
                .get("checks");
        return checks.valueStream()
                .filter(check -> check.get("outcome").asText().equals("fail"))
                .map(check -> check.get("code").asText())
                .collect(Collectors.joining(" "));
    }

    /** By way of ask, so that the result is also recorded. */
    private static void results(Cli cli) throws IOException {
        for (String sql : List.of(
                "SELECT order_line_id FROM fact_orders, (SELECT 1 FROM dim_merchant) b",
                "SELECT hex(zeroblob(2000000)) FROM dim_merchant",
                TWENTY_MILLION_CELLS)) {
            Cli.Result result =
                    cli.run("ask", "List it all.", "--retries", "0", "--model", cli.scripted("all", sql, ""));

            assertThat(result.exit()).as(result.err()).isIn(0, 1);
        }
        List<Boolean> cut = new ArrayList<>();
        TranscriptReader.read(
                cli.path("transcript.json"),
                recorded -> cut.add(
                        recorded.answer().attempts().get(0).verdict().rows().cut()));
        assertThat(cut).containsExactly(true, true, true);
    }

    private static void files(Cli cli, String... command) throws IOException {
        String[] arguments =
                Stream.concat(Stream.of(command), Stream.of("big.yaml")).toArray(String[]::new);
        String aliases = IntStream.range(1, 12)
                .mapToObj(level -> "&a" + level + " [" + ("*a" + (level - 1) + ",").repeat(9) + "]")
                .collect(Collectors.joining(", ", "[&a0 x, ", "]"));
        cli.write("big.yaml", aliases).run(arguments).assertRefused(2, "Use fewer aliases");
        cli.write("big.yaml", "[" + "a,".repeat(1_500_000) + "]").run(arguments).assertRefused(2, "250,000 values");
        cli.write("big.yaml", "- a\n".repeat(249_000)).run(arguments).assertRefused(2, "200 or more mistakes");
        cli.write("big.yaml", "[".repeat(3_000_000)).run(arguments).assertRefused(2, "30 levels");
        cli.write("big.yaml", "#".repeat(4_000_000)).run(arguments).assertRefused(2, "limit of 3 MB");
    }
}
