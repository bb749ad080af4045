package dev.tieout.runner.command;

import dev.tieout.Analyst;
import dev.tieout.Dialogue;
import dev.tieout.Gate;
import dev.tieout.Harness;
import dev.tieout.Question;
import dev.tieout.Reading;
import dev.tieout.registry.BadInputException;
import dev.tieout.runner.terminal.Progress;
import dev.tieout.runner.terminal.Report;
import dev.tieout.transcripts.Transcript;
import dev.tieout.transcripts.internal.VerdictJson;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "ask", description = "Answer a question, with a label. With no question, start a conversation.")
final class AskCommand extends Subcommand {
    @Parameters(paramLabel = "QUESTION", arity = "0..1", description = "The question, in quotes.")
    @Nullable
    String question;

    @Configurable
    @Option(
            names = "--model",
            paramLabel = ModelOptions.LABEL,
            description = ModelOptions.PROVIDERS + " With none, a bound question is answered from its control.")
    @Nullable
    String model;

    @Mixin
    BindingOptions binding = new BindingOptions();

    @Mixin
    WarehouseOptions warehouse = new WarehouseOptions();

    @Mixin
    ModelOptions models = new ModelOptions();

    @Mixin
    TranscriptOption transcript = new TranscriptOption();

    @Mixin
    Requirement requirement = new Requirement();

    @Override
    Exit run(Surroundings surroundings) {
        boolean converses = question == null && !binding.anyGiven();
        String text = Objects.requireNonNullElse(question, "");
        if (!converses && text.isBlank() && binding.metric == null) {
            throw new BadInputException("ask needs a question, as in: tieout ask \"What was revenue in 2025?\"");
        }
        try (Gate gate = warehouse.open(surroundings)) {
            Harness harness = models.harness(gate, model == null ? null : models.open(model, surroundings));
            Recorder recorder = new Recorder(transcript.writable(surroundings), Progress.on(surroundings.err(), json));
            Dialogue dialogue = gate.dialogue();
            Function<Question, Exit> answer = asked -> Analyst.of(gate)
                    .ask(asked)
                    .map(analysis -> new AnalysisOutput(surroundings, json, requirement).show(analysis, recorder))
                    .orElseGet(() -> dialogue.read(asked).stream()
                            .map(reading -> answer(reading, harness, recorder, surroundings))
                            .reduce(Exit.OK, Exit::orWorse));
            return converses
                    ? new Conversation(surroundings).hold(line -> answer.apply(Question.of(line)))
                    : answer.apply(binding.bind(text));
        }
    }

    private Exit answer(Reading reading, Harness harness, Recorder recorder, Surroundings surroundings) {
        if (model != null && reading.label() == null && surroundings.err().isTerminal()) {
            recorder.progress().note("Asking " + model + " …");
        }
        Transcript.Entry asked = recorder.ask(harness, null, reading);
        if (json) {
            surroundings.out().json(VerdictJson.of(asked.id(), asked.answer()));
        } else {
            new Report(surroundings.out())
                    .answer(asked.answer())
                    .fact("Recorded", "As " + asked.id() + " in " + recorder.transcript());
            surroundings.out().blank();
        }
        return requirement.judge(asked.answer(), surroundings.err());
    }
}
