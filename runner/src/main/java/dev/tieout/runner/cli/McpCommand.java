package dev.tieout.runner.cli;

import dev.tieout.runner.answer.LiveGate;
import dev.tieout.runner.mcp.GateServer;
import dev.tieout.transcripts.Transcript;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "mcp", description = "Offer the gate to an MCP client, over standard input and output.")
final class McpCommand extends Subcommand {
    @Configurable
    @Option(
            names = "--transcript",
            paramLabel = "FILE",
            description = "Record each query that is checked in this file.")
    @Nullable
    Path transcript;

    @Mixin
    WarehouseOptions warehouse = new WarehouseOptions();

    @Override
    Exit run(ProcessContext process) {
        if (transcript != null) {
            Transcript.requireWritable(transcript);
        }
        try (LiveGate gate = warehouse.follow(process)) {
            if (process.out().isTerminal()) {
                process.err().lines("Waiting for an MCP client's messages. Ctrl-D ends this.");
            }
            new GateServer(
                            gate,
                            transcript,
                            failure -> process.err()
                                    .lines("tieout: " + Failure.of(failure).message()))
                    .serve(process.in(), process.out());
        }
        return Exit.OK;
    }
}
