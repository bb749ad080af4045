package dev.tieout.runner.cli;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tieout.Conversation;
import dev.tieout.Gate;
import dev.tieout.Harness;
import dev.tieout.Model;
import dev.tieout.Question;
import dev.tieout.registry.BadInputException;
import dev.tieout.registry.Metric;
import dev.tieout.registry.Registry;
import dev.tieout.registry.signing.Signer;
import dev.tieout.review.ReviewPage;
import dev.tieout.runner.demo.DemoFolder;
import dev.tieout.runner.demo.DemoLedger;
import dev.tieout.runner.demo.DemoQuestion;
import dev.tieout.runner.demo.DemoStory;
import dev.tieout.runner.demo.Everrest;
import dev.tieout.runner.demo.LedgerStory;
import dev.tieout.runner.model.ScriptedModel;
import dev.tieout.runner.terminal.Progress;
import dev.tieout.runner.terminal.Report;
import dev.tieout.runner.terminal.Screen;
import dev.tieout.transcripts.Transcript;
import dev.tieout.transcripts.format.Json;
import dev.tieout.transcripts.format.TranscriptWriter;
import dev.tieout.transcripts.format.VerdictJson;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "demo", description = "See the gate at work on a made-up warehouse. Needs no model or network.")
final class DemoCommand extends Subcommand {
    @Parameters(
            arity = "0..1",
            paramLabel = "ledger",
            description = "Show a general ledger with a budget, in place of the marketplace.")
    @Nullable
    String which;

    @Option(
            names = "--out",
            paramLabel = "DIR",
            description = "The folder for its files. Default: demo-out, or demo-ledger.")
    @Nullable
    Path out;

    // Not configurable: only a flag that is typed makes the demo spend a provider's tokens.
    @Option(
            names = "--model",
            paramLabel = ModelOptions.LABEL,
            description = "Ask this model, in place of the scripted replies.")
    @Nullable
    String model;

    @Mixin
    ModelOptions models = new ModelOptions();

    @Override
    Exit run(ProcessContext process) {
        if (which != null) {
            return ledger(process);
        }
        Model live = model == null ? null : models.open(model, process);
        try (DemoFolder folder =
                DemoFolder.claim(out == null ? process.directory().resolve("demo-out") : out)) {
            Path database =
                    folder.make(DemoFolder.WAREHOUSE, file -> Everrest.write(file, Everrest.ORDERS, Everrest.SEED));
            Path registry =
                    folder.make(DemoFolder.REGISTRY, file -> writeSigned(file, Everrest::writeRegistry, database));
            if (!json) {
                DemoStory.opening(process.out(), live);
            }
            List<Transcript.Entry> asked = new ArrayList<>();
            Gate.Settings settings = Gate.Settings.standard().withToday(Everrest.DAY_AFTER);
            Path transcript = folder.make(DemoFolder.TRANSCRIPT, file -> {
                try (Gate gate = Gate.open(Registry.load(registry), database.toString(), settings)) {
                    Recorder recorder = new Recorder(file, Progress.on(process.err(), json));
                    DemoQuestion.ALL.forEach(question -> asked.add(ask(question, gate, live, recorder, process.out())));
                }
            });
            Path page = folder.make(DemoFolder.PAGE, file -> ReviewPage.write(List.of(transcript), file));
            if (json) {
                process.out().json(toJson(asked, transcript, page));
            } else {
                DemoStory.closing(process.out(), asked, live, page);
            }
            return Exit.passedIf(
                    asked.stream().allMatch(entry -> entry.answer().label().passed()));
        }
    }

    private Exit ledger(ProcessContext process) {
        if (!"ledger".equals(which) || model != null) {
            throw new BadInputException(
                    "The demos are 'tieout demo', which may take a model, and 'tieout demo ledger', which takes none.");
        }
        try (DemoFolder folder =
                DemoFolder.claim(out == null ? process.directory().resolve("demo-ledger") : out)) {
            Path database = folder.make(DemoFolder.LEDGER, DemoLedger::write);
            Path registry =
                    folder.make(DemoFolder.REGISTRY, file -> writeSigned(file, DemoLedger::writeRegistry, database));
            if (!json) {
                LedgerStory.opening(process.out());
            }
            List<Transcript.Entry> asked = new ArrayList<>();
            Gate.Settings settings = Gate.Settings.standard().withToday(DemoLedger.DAY_AFTER);
            Path transcript = folder.make(DemoFolder.TRANSCRIPT, file -> {
                try (Gate gate = Gate.open(Registry.load(registry), database.toString(), settings)) {
                    LedgerStory.STEPS.forEach(step -> asked.add(ask(step, gate, file, process.out())));
                }
            });
            Path page = folder.make(DemoFolder.PAGE, file -> ReviewPage.write(List.of(transcript), file));
            if (json) {
                process.out().json(toJson(asked, transcript, page).put("scripted", false));
            } else {
                LedgerStory.closing(process.out(), page);
            }
            return Exit.passedIf(asked.stream()
                    .map(entry -> entry.answer().label())
                    .toList()
                    .equals(LedgerStory.STEPS.stream()
                            .map(LedgerStory.Step::expected)
                            .toList()));
        }
    }

    private Transcript.Entry ask(LedgerStory.Step step, Gate gate, Path transcript, Screen screen) {
        Conversation.Reply reply = Harness.withoutModel(gate)
                .conversation()
                .ask(Question.of(step.question()))
                .get(0);
        String id = TranscriptWriter.append(transcript, step.id(), reply);
        if (!json) {
            new Report(screen).question(id, step.question());
            new Report(screen).reply(reply);
            screen.blank();
        }
        return new Transcript.Entry(id, reply.answer());
    }

    private static void writeSigned(Path file, DemoFolder.Maker registry, Path database) throws IOException {
        registry.write(file);
        try (Gate gate = Gate.open(Registry.load(file), database.toString())) {
            for (Metric metric : gate.registry().metrics()) {
                Metric.Signature today = gate.signature(metric, "Financial Controller");
                Signer.sign(
                        file,
                        metric.name(),
                        new Metric.Signature(
                                today.by(), Everrest.DAY_AFTER, today.digest(), today.definitions(), null));
            }
        }
    }

    private Transcript.Entry ask(
            DemoQuestion question, Gate gate, @Nullable Model live, Recorder recorder, Screen screen) {
        if (!json) {
            new Report(screen).question(question.id(), question.question().text());
        }
        Harness harness =
                live == null ? Harness.of(gate, ScriptedModel.of(question.replies())) : models.harness(gate, live);
        Transcript.Entry asked = recorder.ask(harness, question.id(), gate.read(question.question()));
        if (!json) {
            new Report(screen).answer(asked.answer());
            screen.blank();
        }
        return asked;
    }

    private ObjectNode toJson(List<Transcript.Entry> asked, Path transcript, Path page) {
        ObjectNode result = Json.object()
                .put("scripted", model == null)
                .put("transcript", transcript.toString())
                .put("page", page.toString());
        ArrayNode questions = result.putArray("questions");
        asked.forEach(entry -> questions.add(VerdictJson.of(entry.id(), entry.answer())));
        return result;
    }
}
