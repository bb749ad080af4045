package dev.tieout.runner.cli;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tieout.Gate;
import dev.tieout.TieResult;
import dev.tieout.registry.Period;
import dev.tieout.registry.Registry;
import dev.tieout.runner.terminal.Screen;
import dev.tieout.runner.terminal.Text;
import dev.tieout.runner.terminal.Tone;
import dev.tieout.text.Prose;
import dev.tieout.transcripts.format.Json;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "lint", description = "Hold the registry against the warehouse, and check each control.")
final class LintCommand extends Subcommand {
    /** With one of these, nothing can be run. */
    private static final List<String> UNFIT =
            List.of("registry/unknown-table", "registry/unknown-column", "registry/bad-condition");

    @Option(names = "--period", paramLabel = "P", description = "Also run every tie for this period, as at a close.")
    @Nullable
    String period;

    @Mixin
    WarehouseOptions warehouse = new WarehouseOptions();

    @Override
    Exit run(ProcessContext process) {
        try (Gate gate = warehouse.openWithRegistry(process)) {
            Period dates =
                    period == null ? null : Period.parse(period, gate.registry().calendar());
            return gate.inOneSnapshot(() -> lint(gate, dates, process.out()));
        }
    }

    private Exit lint(Gate gate, @Nullable Period dates, Screen out) {
        List<Gate.LintFinding> findings = new ArrayList<>(gate.lint());
        boolean fits = findings.stream().noneMatch(finding -> UNFIT.contains(finding.code()));
        List<TieResult> ties = dates != null && fits ? gate.ties(dates) : List.of();
        ties.stream()
                .filter(result -> !result.holds())
                .forEach(result -> findings.add(new Gate.LintFinding(
                        result.tie().line(),
                        result.tie().name(),
                        "registry/tie-" + Prose.word(result.outcome()),
                        result.message())));
        if (json) {
            ObjectNode result = Json.object().put("registry", gate.registry().source());
            add(findings, result.putArray("findings"));
            add(gate.lintNotes(), result.putArray("notes"));
            ArrayNode list = result.putArray("ties");
            ties.forEach(tie -> add(tie, list.addObject()));
            out.json(result);
        } else {
            ties.stream().filter(TieResult::holds).forEach(result -> out.line(Text.of(result.message(), Tone.GOOD)));
            print(gate.registry(), findings, gate.lintNotes(), out);
            if (dates == null && !gate.registry().ties().isEmpty()) {
                out.line(Text.of("The ties were not run. Add --period to run them.", Tone.PLAIN));
            }
        }
        return Exit.passedIf(findings.isEmpty());
    }

    private static void add(TieResult result, ObjectNode node) {
        node.put("name", result.tie().name())
                .put("outcome", Prose.word(result.outcome()))
                .put("message", result.message())
                .put("difference", result.difference());
        result.rows().columns().forEach(node.putArray("columns")::add);
        ArrayNode rows = node.putArray("rows");
        result.rows().values().forEach(row -> row.forEach(rows.addArray()::addPOJO));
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
