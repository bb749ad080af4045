package dev.tieout.runner.cli;

import dev.tieout.Gate;
import dev.tieout.Reading;
import dev.tieout.registry.BadInputException;
import dev.tieout.runner.input.InputSource;
import dev.tieout.runner.terminal.Report;
import dev.tieout.transcripts.format.VerdictJson;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "route", description = "Show how a question is read. No model is asked, and no figure is fetched.")
final class RouteCommand extends Subcommand {
    @Parameters(paramLabel = "QUESTION", arity = "0..1", description = "The question, in quotes.")
    String question = "";

    @Option(names = "--batch", paramLabel = "FILE", description = "One JSON case a line; - for standard input.")
    @Nullable
    InputSource batch;

    @Mixin
    BindingOptions binding = new BindingOptions();

    @Mixin
    WarehouseOptions warehouse = new WarehouseOptions();

    @Override
    Exit run(ProcessContext process) {
        if ((batch == null) == (question.isBlank() && !binding.anyGiven())) {
            throw new BadInputException("route needs either a question, with any binding flags, or --batch FILE.");
        }
        if (batch != null) {
            return new CaseBatch(warehouse, process)
                    .answer(
                            batch,
                            (gate, line) ->
                                    new CaseBatch.Result(VerdictJson.of(null, gate.read(line.question())), Exit.OK));
        }
        try (Gate gate = warehouse.openWithRegistry(process)) {
            List<Reading> readings = gate.dialogue().read(binding.bind(question));
            for (Reading reading : readings) {
                if (json) {
                    process.out().json(VerdictJson.of(null, reading));
                } else {
                    new Report(process.out()).route(reading);
                }
            }
            return Exit.passedIf(readings.stream().allMatch(reading -> reading.label() == null));
        }
    }
}
