package dev.tieout.runner.cli;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import dev.tieout.Control;
import dev.tieout.Gate;
import dev.tieout.registry.BadInputException;
import dev.tieout.registry.Metric;
import dev.tieout.registry.signing.Signer;
import dev.tieout.runner.terminal.Report;
import dev.tieout.runner.terminal.Text;
import dev.tieout.runner.terminal.Tone;
import java.time.LocalDate;
import java.util.List;
import java.util.Objects;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "sign", description = "Sign a metric as it now stands. Any later edit makes the signature stale.")
final class SignCommand extends Subcommand {
    @Parameters(paramLabel = "NAME", description = "The metric's name or alias.")
    String name = "";

    @Option(names = "--by", paramLabel = "WHO", required = true, description = "The person or role that signs.")
    String by = "";

    @Option(names = "--force", description = "Sign although lint finds fault with its control.")
    boolean force;

    @Mixin
    WarehouseOptions warehouse = new WarehouseOptions();

    @Override
    Exit run(ProcessContext process) {
        if (by.isBlank()) {
            throw new BadInputException("--by is empty. Name the person or role that signs.");
        }
        try (Gate gate = warehouse.openWithRegistry(process)) {
            Metric metric = gate.registry().metric(name);
            Control control = gate.control(metric);
            List<String> faults = gate.lint().stream()
                    .filter(finding ->
                            finding.line() == metric.line() && !finding.code().equals("registry/stale"))
                    .map(finding -> finding.code() + ": " + finding.message())
                    .toList();
            if (!faults.isEmpty() && !force) {
                process.err()
                        .lines("tieout: " + metric.name() + " was not signed. Mend its control, or sign with --force.\n"
                                + String.join("\n", faults));
                return Exit.NOT_PASSED;
            }
            LocalDate day = Objects.requireNonNullElseGet(
                    warehouse.today,
                    () -> LocalDate.now(gate.registry().calendar().timezone()));
            Signer.sign(
                    Objects.requireNonNull(warehouse.registry),
                    metric.name(),
                    new Metric.Signature(by.strip(), day, control.digest()));
            if (json) {
                process.out()
                        .json(JsonNodeFactory.instance
                                .objectNode()
                                .put("metric", metric.name())
                                .put("by", by.strip())
                                .put("on", day.toString())
                                .put("digest", control.digest()));
            } else {
                process.out()
                        .line(Text.of("Signed " + metric.name() + " as " + by.strip() + " on " + day + ".", Tone.GOOD));
                Report report = new Report(process.out());
                report.fact("Definition", metric.definition().strip());
                report.fact("Control", metric.controlSql().replaceAll("\\s+", " "));
                report.fact("Digest", control.digest());
            }
            return Exit.OK;
        }
    }
}
