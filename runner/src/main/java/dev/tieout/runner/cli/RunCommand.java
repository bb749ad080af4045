package dev.tieout.runner.cli;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tieout.Answer;
import dev.tieout.Gate;
import dev.tieout.Harness;
import dev.tieout.Label;
import dev.tieout.Question;
import dev.tieout.Reading;
import dev.tieout.registry.BadInputException;
import dev.tieout.runner.input.QuestionsFile;
import dev.tieout.runner.score.Score;
import dev.tieout.runner.score.Scorecard;
import dev.tieout.runner.terminal.Progress;
import dev.tieout.runner.terminal.Report;
import dev.tieout.runner.terminal.Screen;
import dev.tieout.runner.terminal.Text;
import dev.tieout.runner.terminal.Tone;
import dev.tieout.transcripts.format.VerdictJson;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "run", description = "Ask a file of questions, and score one model or several side by side.")
final class RunCommand extends Subcommand {
    @Parameters(paramLabel = "QUESTIONS.yaml", description = "A list of id and question, with any binding and expect.")
    Path questions = Path.of("");

    @Configurable
    @Option(
            names = "--model",
            paramLabel = ModelOptions.LABEL,
            description = ModelOptions.PROVIDERS + " May be repeated.")
    List<String> specs = new ArrayList<>();

    @Mixin
    WarehouseOptions warehouse = new WarehouseOptions();

    @Mixin
    ModelOptions models = new ModelOptions();

    @Mixin
    TranscriptOption transcript = new TranscriptOption();

    @Mixin
    Requirement requirement = new Requirement();

    private final ArrayNode answers = JsonNodeFactory.instance.arrayNode();

    private record ScoredHarness(Harness harness, Score score) {}

    @Override
    Exit run(ProcessContext process) {
        try (Gate gate = warehouse.open(process)) {
            List<QuestionsFile.Entry> entries =
                    QuestionsFile.read(questions, gate.registry(), question -> read(gate, question));
            List<ScoredHarness> harnesses = harnesses(gate, process);
            Recorder recorder = new Recorder(transcript.writable(process), Progress.on(process.err(), json));
            Exit exit = Exit.OK;
            // One model after another, so that a local server loads each only once.
            for (ScoredHarness scored : harnesses) {
                for (QuestionsFile.Entry entry : entries) {
                    for (Reading reading : entry.readings()) {
                        exit = exit.orWorse(ask(entry, reading, scored, recorder, process.out()));
                    }
                }
            }
            Scorecard scorecard =
                    new Scorecard(harnesses.stream().map(ScoredHarness::score).toList());
            if (json) {
                ObjectNode result = answers.objectNode()
                        .put("transcript", recorder.transcript().toString());
                result.set("questions", answers);
                process.out().json(result.set("scorecard", scorecard.toJson()));
            } else {
                scorecard.print(process.out());
                process.out().blank();
                process.out().lines("Every attempt is recorded in " + recorder.transcript());
            }
            return exit;
        }
    }

    private List<Reading> read(Gate gate, Question question) {
        List<Reading> readings = gate.dialogue().read(question);
        Reading reading = readings.get(0);
        if (specs.isEmpty() && reading.control() == null && reading.label() == null) {
            throw new BadInputException(
                    "No control fits this question, so it needs a model. Give it a 'metric', or give --model.");
        }
        return readings;
    }

    private List<ScoredHarness> harnesses(Gate gate, ProcessContext process) {
        if (specs.isEmpty()) {
            return List.of(new ScoredHarness(models.harness(gate, null), new Score("no model")));
        }
        return specs.stream()
                .map(spec -> models.open(spec, process))
                .map(model -> new ScoredHarness(models.harness(gate, model), new Score(model.name())))
                .toList();
    }

    private Exit ask(QuestionsFile.Entry entry, Reading reading, ScoredHarness scored, Recorder recorder, Screen out) {
        if (!json) {
            String who = specs.size() > 1 ? " (" + scored.score().model() + ")" : "";
            new Report(out).question(entry.id() + who, reading.question().text());
        }
        Answer answer = recorder.ask(scored.harness(), entry.id(), reading).answer();
        Optional<String> miss = miss(entry.expect(), answer);
        scored.score().add(answer, miss.isEmpty());
        if (json) {
            answers.add(VerdictJson.of(entry.id(), answer)
                    .put(
                            "expect",
                            entry.expect() == null ? null : entry.expect().name())
                    .put("as_expected", miss.isEmpty()));
        } else {
            new Report(out).headline(answer);
            miss.ifPresent(reason -> out.paragraph(Text.of(reason, Tone.BAD)));
            out.blank();
        }
        return Exit.passedIf(miss.isEmpty());
    }

    private Optional<String> miss(@Nullable Label expect, Answer answer) {
        if (expect == null ? !answer.label().passed() : answer.label() != expect) {
            return Optional.of("Expected " + (expect == null ? "VERIFIED or CHECKED" : expect) + ".");
        }
        return answer.label().passed()
                ? requirement.shortfall(answer.label(), answer.reading().control(), answer.provisional())
                : Optional.empty();
    }
}
