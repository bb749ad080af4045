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
    void publish(Analysis analysis, Surroundings surroundings) {}

    @Override
    Exit run(Surroundings surroundings) {
        chart.requireWritable();
        try (Gate gate = warehouse.openWithRegistry(surroundings)) {
            Recorder recorder = new Recorder(transcript.writable(surroundings), Progress.on(surroundings.err(), json));
            Analysis analysis = analyse(Analyst.of(gate));
            Exit exit = new AnalysisOutput(surroundings, json, requirement).show(analysis, recorder);
            chart.write(analysis, surroundings);
            publish(analysis, surroundings);
            return exit;
        }
    }
}
