package dev.tieout.runner.cli;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tieout.Gate;
import dev.tieout.registry.Registry;
import dev.tieout.runner.terminal.Screen;
import dev.tieout.runner.terminal.Text;
import dev.tieout.runner.terminal.Tone;
import dev.tieout.text.Prose;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(name = "lint", description = "Hold the registry against the warehouse, and check each control.")
final class LintCommand extends Subcommand {
    @Mixin
    WarehouseOptions warehouse = new WarehouseOptions();

    @Override
    Exit run(ProcessContext process) {
        try (Gate gate = warehouse.openWithRegistry(process)) {
            List<Gate.LintFinding> findings = gate.lint();
            if (json) {
                process.out().json(toJson(gate.registry(), findings));
            } else {
                print(gate.registry(), findings, process.out());
            }
            return Exit.passedIf(findings.isEmpty());
        }
    }

    private static ObjectNode toJson(Registry registry, List<Gate.LintFinding> findings) {
        ObjectNode result = JsonNodeFactory.instance.objectNode().put("registry", registry.source());
        ArrayNode list = result.putArray("findings");
        for (Gate.LintFinding finding : findings) {
            list.addObject()
                    .put("line", finding.line())
                    .put("subject", finding.subject())
                    .put("code", finding.code())
                    .put("message", finding.message());
        }
        return result;
    }

    private static void print(Registry registry, List<Gate.LintFinding> findings, Screen out) {
        for (Gate.LintFinding finding : findings) {
            out.line(Text.of(registry.source() + ":" + finding.line() + ": ", Tone.STRONG)
                    .and(finding.code(), Tone.BAD)
                    .and(" " + finding.subject() + ": " + finding.message()));
        }
        out.line(Text.of(
                (findings.isEmpty() ? "No findings" : Prose.count(findings.size(), "finding")) + " in "
                        + Prose.count(registry.metrics().size(), "metric") + ", "
                        + Prose.count(registry.tables().size(), "table") + " and "
                        + Prose.count(registry.dimensions().size(), "dimension") + ".",
                findings.isEmpty() ? Tone.GOOD : Tone.PLAIN));
    }
}
