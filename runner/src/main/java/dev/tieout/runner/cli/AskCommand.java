package dev.tieout.runner.cli;

import dev.tieout.Gate;
import dev.tieout.Model;
import dev.tieout.Question;
import dev.tieout.registry.BadInputException;
import dev.tieout.runner.answer.PictureConversation;
import dev.tieout.runner.dashboard.Pictures;
import dev.tieout.runner.model.Picture;
import dev.tieout.runner.terminal.Progress;
import java.nio.file.Path;
import java.util.List;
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

    @Option(
            names = "--image",
            paramLabel = "FILE|DIR",
            description = "A picture of the dashboard that the question is about, or a folder of them.")
    @Nullable
    Path image;

    @Mixin
    VisionOption vision = new VisionOption();

    @Mixin
    BindingOptions binding = new BindingOptions();

    @Mixin
    WarehouseOptions warehouse = new WarehouseOptions();

    @Mixin
    ModelOptions models = new ModelOptions();

    @Mixin
    TranscriptOption transcript = new TranscriptOption();

    @Mixin
    ChartOption chart = new ChartOption();

    @Mixin
    Requirement requirement = new Requirement();

    static BadInputException noQuestion() {
        return new BadInputException("ask needs a question, as in: tieout ask \"What was revenue in 2025?\"");
    }

    @Override
    Exit run(ProcessContext process) {
        boolean converses = question == null && !binding.anyGiven();
        String text = Objects.requireNonNullElse(question, "");
        if (!converses && text.isBlank() && binding.metric == null) {
            throw noQuestion();
        }
        chart.requireWritable();
        List<Picture> pictures = image == null ? List.of() : Pictures.load(image);
        try (Gate gate = warehouse.open(process)) {
            Model writer = model == null ? null : models.open(model, process);
            PictureConversation conversation = new PictureConversation(
                    gate,
                    models.harness(gate, writer),
                    image == null ? null : vision.open(model, writer, models, process));
            Recorder recorder = new Recorder(transcript.writable(process), Progress.on(process.err(), json));
            Function<Question, Exit> answer = asked -> {
                AskOutput output = new AskOutput(this, process, recorder);
                conversation.ask(asked, pictures, output);
                return output.exit();
            };
            return converses
                    ? new QuestionLoop(process).hold(line -> answer.apply(Question.of(line)))
                    : answer.apply(binding.bind(text));
        }
    }
}
