package dev.tieout.runner.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tieout.Answer;
import dev.tieout.Gate;
import dev.tieout.Harness;
import dev.tieout.Question;
import dev.tieout.Reading;
import dev.tieout.registry.Registry;
import dev.tieout.runner.Cli;
import dev.tieout.runner.demo.Everrest;
import dev.tieout.runner.model.ScriptedModel;
import dev.tieout.transcripts.Transcript;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Stream;

/** A small Everrest with a transcript, and the changes that a replay should notice. */
final class Recording {
    static final String FEES =
            "SELECT SUM(shipping_fee) FROM fact_orders WHERE status = 'delivered' AND " + Cli.NOVEMBER;
    static final String FEES_ONCE = "SELECT SUM(fee) FROM (SELECT order_id, MAX(shipping_fee) AS fee FROM fact_orders"
            + " WHERE status = 'delivered' AND " + Cli.NOVEMBER + " GROUP BY order_id)";

    final Cli cli;
    final Path file;

    private final Path folder;

    Recording(Path folder) throws IOException {
        this.folder = folder;
        this.cli = Cli.onEverrest(folder);
        this.file = folder.resolve("transcript.json");
    }

    static Question gmv() {
        return Question.of("What was GMV in November 2025?").withMetric("gmv").withPeriod("2025-11");
    }

    static Question fees() {
        return Question.of("What did we charge in shipping fees in November 2025?")
                .withPeriod("2025-11");
    }

    Gate open() {
        return Gate.open(
                Registry.load(folder.resolve("registry.yaml")),
                folder.resolve("everrest.db").toString(),
                Gate.Settings.standard().withToday(Everrest.DAY_AFTER));
    }

    /** With no scripted replies, the control answers. */
    Answer ask(String id, Question question, String... replies) {
        try (Gate gate = open()) {
            return ask(gate, id, gate.read(question), replies);
        }
    }

    Answer ask(Gate gate, String id, Reading reading, String... replies) {
        Harness harness = replies.length == 0
                ? Harness.withoutModel(gate)
                : Harness.of(gate, ScriptedModel.of(List.of(replies))).withRetries(replies.length - 1);
        Answer answer = harness.ask(reading);
        Transcript.append(file, id, answer);
        return answer;
    }

    void change(String sql) throws SQLException {
        try (Connection connection = DriverManager.getConnection("jdbc:sqlite:" + folder.resolve("everrest.db"));
                PreparedStatement statement = connection.prepareStatement(sql)) {
            statement.execute();
        }
    }

    void restateByTwoCents() throws SQLException {
        change("UPDATE fact_orders SET net_amount = net_amount + 0.02 WHERE order_line_id ="
                + " (SELECT MAX(order_line_id) FROM fact_orders WHERE status = 'delivered' AND " + Cli.NOVEMBER + ")");
    }

    void edit(String name, String old, String replacement) throws IOException {
        String text = Files.readString(folder.resolve(name));
        assertThat(text).contains(old);
        Files.writeString(folder.resolve(name), text.replace(old, replacement));
    }

    Cli.Result replay(String... flags) {
        return cli.run(Stream.concat(Stream.of("replay", "transcript.json"), Stream.of(flags))
                .toArray(String[]::new));
    }

    /** Also holds the exit code against what was found. */
    List<JsonNode> differences(String compare) throws IOException {
        Cli.Result result = replay("--json", "--compare", compare);
        List<JsonNode> found = result.json().get("differences").valueStream().toList();
        assertThat(result.exit()).isEqualTo(found.isEmpty() ? 0 : 1);
        return found;
    }

    /** Each difference as its id, attempt and cause. */
    List<String> causes(String compare) throws IOException {
        return differences(compare).stream()
                .map(found -> found.get("id").asText() + " " + found.get("attempt") + " "
                        + found.get("cause").asText())
                .toList();
    }
}
