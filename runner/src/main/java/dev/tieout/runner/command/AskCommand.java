package dev.tieout.runner.command;

import dev.tieout.Gate;
import dev.tieout.Harness;
import dev.tieout.Reading;
import dev.tieout.registry.BadInputException;
import dev.tieout.runner.terminal.Progress;
import dev.tieout.runner.terminal.Report;
import dev.tieout.transcripts.Transcript;
import dev.tieout.transcripts.internal.VerdictJson;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "ask", description = "Ask a model one question, and give the answer that passes the gate.")
final class AskCommand extends Subcommand {
    @Parameters(paramLabel = "QUESTION", arity = "0..1", description = "The question, in quotes.")
    String question = "";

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
        if (question.isBlank() && binding.metric == null) {
            throw new BadInputException("ask needs a question, as in: tieout ask \"What was revenue in 2025?\"");
        }
        Progress progress = Progress.on(surroundings.err(), json);
        try (Gate gate = warehouse.open(surroundings)) {
            Reading reading = gate.read(binding.bind(question));
            Harness harness = models.harness(gate, model == null ? null : models.open(model, surroundings));
            Path record = transcript.writable(surroundings);
            if (model != null && reading.label() == null && surroundings.err().isTerminal()) {
                progress.note("Asking " + model + " …");
            }
            Transcript.Entry asked = new Recorder(record, progress).ask(harness, null, reading);
            if (json) {
                surroundings.out().json(VerdictJson.of(asked.id(), asked.answer()));
            } else {
                new Report(surroundings.out())
                        .answer(asked.answer())
                        .fact("Recorded", "As " + asked.id() + " in " + record);
            }
            return requirement.judge(asked.answer(), surroundings.err());
        }
    }
}
