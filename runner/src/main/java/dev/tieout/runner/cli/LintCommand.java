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
import java.util.LinkedHashMap;
import java.util.List;
import java.util.stream.Collectors;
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
                process.out().json(toJson(gate.registry(), findings, gate.lintNotes()));
            } else {
                print(gate.registry(), findings, gate.lintNotes(), process.out());
            }
            return Exit.passedIf(findings.isEmpty());
        }
    }

    private static ObjectNode toJson(Registry registry, List<Gate.LintFinding> findings, List<Gate.LintFinding> notes) {
        ObjectNode result = JsonNodeFactory.instance.objectNode().put("registry", registry.source());
        add(findings, result.putArray("findings"));
        add(notes, result.putArray("notes"));
        return result;
    }

    private static void add(List<Gate.LintFinding> findings, ArrayNode list) {
        for (Gate.LintFinding finding : findings) {
            list.addObject()
                    .put("line", finding.line())
                    .put("subject", finding.subject())
                    .put("code", finding.code())
                    .put("message", finding.message());
        }
    }

    private static void print(
            Registry registry, List<Gate.LintFinding> findings, List<Gate.LintFinding> notes, Screen out) {
        for (Gate.LintFinding finding : findings) {
            out.line(Text.of(registry.source() + ":" + finding.line() + ": ", Tone.STRONG)
                    .and(finding.code(), Tone.BAD)
                    .and(" " + finding.subject() + ": " + finding.message()));
        }
        notes.stream()
                .collect(Collectors.groupingBy(
                        Gate.LintFinding::message,
                        LinkedHashMap::new,
                        Collectors.mapping(Gate.LintFinding::subject, Collectors.joining(", "))))
                .forEach((message, metrics) -> out.line(Text.of("Note on " + metrics + ": " + message, Tone.PLAIN)));
        out.line(Text.of(
                (findings.isEmpty() ? "No findings" : Prose.count(findings.size(), "finding")) + " in "
                        + Prose.count(registry.metrics().size(), "metric") + ", "
                        + Prose.count(registry.tables().size(), "table") + " and "
                        + Prose.count(registry.dimensions().size(), "dimension") + ".",
                findings.isEmpty() ? Tone.GOOD : Tone.PLAIN));
    }
}
