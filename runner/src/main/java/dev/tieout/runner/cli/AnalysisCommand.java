package dev.tieout.runner.cli;

import dev.tieout.Analysis;
import dev.tieout.Analyst;
import dev.tieout.Conversation;
import dev.tieout.Gate;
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
            ReplyOutput output = new ReplyOutput(process, json, requirement, chart, transcript.writable(process));
            Analysis analysis = analyse(Analyst.of(gate));
            Exit exit = output.show(new Conversation.Reply(analysis.finding(), analysis));
            publish(analysis, process);
            return exit;
        }
    }
}
