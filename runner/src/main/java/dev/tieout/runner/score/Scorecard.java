package dev.tieout.runner.score;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tieout.Label;
import dev.tieout.runner.terminal.Screen;
import dev.tieout.runner.terminal.ScreenTable;
import dev.tieout.runner.terminal.Text;
import dev.tieout.runner.terminal.Tone;
import dev.tieout.text.Prose;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The scores of a run, a column for each model. */
public record Scorecard(List<Score> scores) {

    public void print(Screen screen) {
        ScreenTable table = new ScreenTable().column("Scorecard");
        scores.forEach(score -> table.figures(score.model()));
        row(table, "Questions", score -> score.questions);
        for (Label label : Label.values()) {
            if (label.passed()
                    || label == Label.REJECTED
                    || scores.stream().anyMatch(score -> score.labels.containsKey(label))) {
                row(table, "  " + label, score -> score.labels.getOrDefault(label, 0));
            }
        }
        row(table, "As expected", score -> score.asExpected);
        row(table, "Passed at first attempt", score -> score.firstAttemptPasses);
        row(table, "Attempts", score -> score.attempts);
        scores.stream()
                .flatMap(score -> score.rejections.keySet().stream())
                .distinct()
                .forEach(check -> row(table, "  failed " + check, score -> score.rejections.getOrDefault(check, 0)));
        row(table, "Tokens in", score -> score.inputTokens);
        row(table, "Tokens out", score -> score.outputTokens);
        table.print(screen);
    }

    public ArrayNode toJson() {
        ArrayNode list = JsonNodeFactory.instance.arrayNode();
        for (Score score : scores) {
            ObjectNode node = list.addObject()
                    .put("model", score.model())
                    .put("questions", score.questions)
                    .put("as_expected", score.asExpected)
                    .put("first_attempt_passes", score.firstAttemptPasses)
                    .put("attempts", score.attempts)
                    .put("input_tokens", score.inputTokens)
                    .put("output_tokens", score.outputTokens);
            ObjectNode labels = node.putObject("labels");
            for (Label label : Label.values()) {
                labels.put(label.name(), score.labels.getOrDefault(label, 0));
            }
            ObjectNode rejections = node.putObject("rejections");
            score.rejections.forEach(rejections::put);
        }
        return list;
    }

    private void row(ScreenTable table, String name, Function<Score, @Nullable Number> figure) {
        List<Text> cells = new ArrayList<>(List.of(Text.of(name)));
        for (Score score : scores) {
            Number number = figure.apply(score);
            cells.add(number == null ? Text.of("not given", Tone.QUIET) : Text.of(Prose.number(number.longValue())));
        }
        table.row(cells);
    }
}
