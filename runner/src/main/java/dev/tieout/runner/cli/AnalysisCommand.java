package dev.tieout.runner.cli;

import dev.tieout.Analysis;
import dev.tieout.Analyst;
import dev.tieout.Gate;
import dev.tieout.runner.terminal.Progress;
import picocli.CommandLine.Mixin;

/** A command that runs one analysis. */
abstract class AnalysisCommand extends Subcommand {
    @Mixin
    WarehouseOptions warehouse = new WarehouseOptions();

    @Mixin
    TranscriptOption transcript = new TranscriptOption();

    @Mixin
    ChartOption chart = new ChartOption();

    @Mixin
    Requirement requirement = new Requirement();

    abstract Analysis analyse(Analyst analyst);

    /** Writes any file of the command's own, once the analysis is on record. */
    void publish(Analysis analysis, ProcessContext process) {}

    @Override
    Exit run(ProcessContext process) {
        chart.requireWritable();
        try (Gate gate = warehouse.openWithRegistry(process)) {
            Recorder recorder = new Recorder(transcript.writable(process), Progress.on(process.err(), json));
            Analysis analysis = analyse(Analyst.of(gate));
            Exit exit = new AnalysisOutput(process, json, requirement).show(analysis, recorder);
            chart.write(analysis, process);
            publish(analysis, process);
            return exit;
        }
    }
}
