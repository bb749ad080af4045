package dev.tieout.runner.cli;

import dev.tieout.Answer;
import dev.tieout.Gate;
import dev.tieout.Harness;
import dev.tieout.Label;
import dev.tieout.runner.terminal.Report;
import dev.tieout.transcripts.format.VerdictJson;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(name = "metric", description = "Give a metric's figure straight from its control. No model is asked.")
final class MetricCommand extends Subcommand {
    @Parameters(paramLabel = "NAME", description = "The name or alias of a metric or a statement.")
    String name = "";

    @Mixin
    SliceOptions slice = new SliceOptions();

    @Mixin
    CalculationOptions calculation = new CalculationOptions();

    @Mixin
    WarehouseOptions warehouse = new WarehouseOptions();

    @Mixin
    ChartOption chart = new ChartOption();

    @Mixin
    Requirement requirement = new Requirement();

    @Override
    Exit run(ProcessContext process) {
        chart.requireWritable();
        try (Gate gate = warehouse.openWithRegistry(process)) {
            Answer answer = Harness.withoutModel(gate).ask(calculation.over(slice.of("", name)));
            if (json) {
                process.out().json(VerdictJson.of(null, answer));
            } else {
                new Report(process.out()).answer(answer);
            }
            chart.write(answer, process);
            return requirement.judge(answer, process.err()).orWorse(Exit.passedIf(answer.label() == Label.VERIFIED));
        }
    }
}
