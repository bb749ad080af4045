package dev.tieout.runner.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tieout.runner.Cli;
import dev.tieout.runner.demo.Everrest;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BatchTest {
    private static final String RIGHT = gmv("right", Cli.GMV, "");
    private static final String WRONG = gmv("wrong", Cli.ANY_STATUS, "");

    @TempDir
    Path folder;

    private Cli cli;

    @BeforeEach
    void makeWarehouse() throws IOException {
        cli = Cli.onEverrest(folder);
    }

    @Test
    void exitsZeroWhenEveryLineGotAVerdict() throws IOException {
        cli.write(
                "cases.jsonl",
                "\uFEFF" + RIGHT + "\r\n\r\n" + WRONG + "\r\n"
                        + gmv("empty", Cli.GMV, ", 'by': [], 'where': {}, 'note': 1"));
        Cli.Result result = cli.run("check", "--batch", "cases.jsonl");
        assertThat(result.jsonLines())
                .map(line -> line.get("id").asText() + " " + line.get("label").asText())
                .containsExactly("right VERIFIED", "wrong REJECTED", "empty VERIFIED");
        assertThat(result.exit()).isZero();
        assertThat(cli.run("check", "--batch", "cases.jsonl", "--require", "verified")
                        .exit())
                .isEqualTo(1);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {"id": 7, "sql": "SELECT 1"                                 | null | not valid JSON
            {"id": 7, "sql": "SELECT 1"} {"id": 8}                      | null | not valid JSON
            {"id": 7, "sql": "SELECT 1", "sql": "SELECT 2"}             | null | Duplicate field
            [1]                                                         | null | not a JSON object
            {"id": 7}                                                   | 7    | has no "sql"
            {"id": 7, "sql": ["SELECT 1"]}                              | 7    | must be text
            {"id": 7, "sql": "SELECT 1", "metric": "gvm"}               | 7    | gmv
            {"id": 7, "sql": "SELECT 1", "db": "absent.db"}             | 7    | absent.db
            {"id": 7, "sql": "SELECT 1", "by": [["region"]]}            | 7    | list of texts
            {"id": 7, "sql": "SELECT 1", "where": {"region": "North"}}  | 7    | metric
            """)
    void goesOnAfterABadLine(String bad, String id, String cause) throws IOException {
        Cli.Result result = cli.reading(RIGHT + "\n" + bad + "\n" + WRONG).run("check", "--batch", "-");
        List<JsonNode> lines = result.jsonLines();
        assertThat(lines).map(line -> line.path("label").asText()).containsExactly("VERIFIED", "", "REJECTED");
        assertThat(lines.get(1).get("id")).hasToString(id);
        assertThat(lines.get(1).get("error").asText()).startsWith("Line 2: ").contains(cause);
        assertThat(result.err()).hasLineCount(1).contains(cause);
        assertThat(result.exit()).isEqualTo(2);
    }

    @Test
    void countsLinesHoweverTheyEnd() throws IOException {
        List<JsonNode> lines = cli.reading(RIGHT + "\r" + WRONG + "\r\n\n# note\n")
                .run("check", "--batch", "-")
                .jsonLines();
        assertThat(lines).map(line -> line.path("label").asText()).containsExactly("VERIFIED", "REJECTED", "");
        assertThat(lines.get(2).get("error").asText()).startsWith("Line 4: ").contains("Unexpected character ('#').");
    }

    @Test
    void saysThatAnEmptyBatchCheckedNothing() {
        assertThat(cli.reading("\n").run("check", "--batch", "-").err()).contains("no cases");
    }

    @Test
    void refusesALineThatIsOverTheLimit() throws IOException {
        List<JsonNode> lines = cli.reading("x".repeat(17 << 20) + "\n" + RIGHT)
                .run("check", "--batch", "-")
                .jsonLines();
        assertThat(lines.get(0).get("error").asText()).contains("16 MB");
        assertThat(lines.get(1).get("label").asText()).isEqualTo("VERIFIED");
    }

    @Test
    void answersALineBeforeItWaitsForTheNext() {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        List<String> printedWhenWaiting = new ArrayList<>();
        InputStream waiting = new InputStream() {
            @Override
            public int read() {
                printedWhenWaiting.add(out.toString(StandardCharsets.UTF_8));
                return -1;
            }
        };
        InputStream first = new ByteArrayInputStream((RIGHT + "\n").getBytes(StandardCharsets.UTF_8));
        cli.reading(new SequenceInputStream(first, waiting)).runInto(out, "check", "--batch", "-");
        assertThat(printedWhenWaiting.get(0)).contains("VERIFIED").endsWith("\n");
    }

    @Test
    void findsEachLinesWarehouseBesideTheFileHoweverManyThereAre() throws IOException {
        Path cases = Files.createDirectory(folder.resolve("cases"));
        Files.delete(folder.resolve("tieout.yaml"));
        List<Integer> sizes =
                IntStream.range(0, 20).mapToObj(line -> 1 + line % 10).toList();
        for (int orders : Set.copyOf(sizes)) {
            Everrest.write(cases.resolve(orders + ".db"), orders, Everrest.SEED);
        }
        String line = "{\"db\": \"%d.db\", \"sql\": \"SELECT MAX(order_id) FROM fact_orders\"}";
        Files.write(
                cases.resolve("all.jsonl"), sizes.stream().map(line::formatted).toList());
        assertThat(cli.run("check", "--batch", "cases/all.jsonl").jsonLines())
                .map(verdict -> verdict.at("/rows/0/0").asInt())
                .isEqualTo(sizes);
    }

    private static String gmv(String id, String sql, String more) {
        return ("{'id': '" + id + "', 'metric': 'gmv', 'period': '2025-11'" + more + ", 'sql': '").replace('\'', '"')
                + sql + "\"}";
    }
}
