package dev.tieout.runner.score;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tieout.Gate;
import dev.tieout.Harness;
import dev.tieout.Model;
import dev.tieout.Question;
import dev.tieout.registry.Registry;
import dev.tieout.runner.demo.Everrest;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ScorecardTest {
    @Test
    void addsUpTheTokensOfEveryAttemptAndOfTheSentence(@TempDir Path folder) throws IOException {
        Everrest.write(folder.resolve("everrest.db"), 100, Everrest.SEED);
        Iterator<String> replies = List.of("No.", "SELECT COUNT(*) FROM dim_merchant", "It was {figure}.")
                .iterator();
        Model metered = messages -> new Model.Reply(replies.next(), 100, 7, false);
        Score score = new Score("metered");
        try (Gate gate =
                Gate.open(Registry.empty(), folder.resolve("everrest.db").toString())) {
            score.add(Harness.of(gate, metered).ask(Question.of("How many merchants are there?")), true);
        }
        JsonNode totals = new Scorecard(List.of(score)).toJson().get(0);
        assertThat(totals.get("input_tokens").asInt()).isEqualTo(300);
        assertThat(totals.get("output_tokens").asInt()).isEqualTo(21);
    }
}
