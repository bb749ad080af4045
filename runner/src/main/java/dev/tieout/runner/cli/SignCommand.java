package dev.tieout.runner.cli;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tieout.Control;
import dev.tieout.Gate;
import dev.tieout.registry.BadInputException;
import dev.tieout.registry.Metric;
import dev.tieout.registry.Registry;
import dev.tieout.registry.signing.Signer;
import dev.tieout.registry.signing.SshKeygen;
import dev.tieout.runner.terminal.Report;
import dev.tieout.runner.terminal.Screen;
import dev.tieout.runner.terminal.Text;
import dev.tieout.runner.terminal.Tone;
import dev.tieout.text.Prose;
import dev.tieout.transcripts.format.Json;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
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

    @Option(names = "--key", paramLabel = "FILE", description = "An SSH key, which proves who signed.")
    @Nullable
    Path key;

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
            // One snapshot, so that what is signed is what was linted.
            Optional<Metric.Signature> typed = gate.inOneSnapshot(() -> {
                Metric.Signature signature = gate.signature(metric, by);
                return force || passesLint(gate, metric, process.err()) ? Optional.of(signature) : Optional.empty();
            });
            if (typed.isEmpty()) {
                return Exit.NOT_PASSED;
            }
            Metric.Signature signature = key == null ? typed.get() : Signer.withKey(metric, typed.get(), key);
            Signer.sign(Objects.requireNonNull(warehouse.registry), metric.name(), signature);
            if (json) {
                process.out().json(toJson(metric, signature));
            } else {
                print(gate.control(metric), metric, signature, process.out());
            }
            warnings(gate, metric).forEach(warning -> process.err().lines("tieout: " + warning));
            return Exit.OK;
        }
    }

    private static boolean passesLint(Gate gate, Metric metric, Screen err) {
        List<String> faults = gate.lintMetric(metric).stream()
                .map(finding -> finding.code() + ": " + finding.message())
                .toList();
        if (!faults.isEmpty()) {
            err.lines("tieout: " + metric.name() + " was not signed. Mend its control, or sign with --force.\n"
                    + String.join("\n", faults));
        }
        return faults.isEmpty();
    }

    /** Why the new signature will not yet meet {@code --require signed}. */
    private List<String> warnings(Gate gate, Metric metric) {
        List<String> warnings = new ArrayList<>();
        List<String> inputs = gate.registry().withInputs(metric).stream()
                .filter(input -> !input.equals(metric) && !gate.control(input).isTrusted())
                .map(Metric::name)
                .toList();
        if (!inputs.isEmpty()) {
            warnings.add(
                    "A formula counts as signed only while its inputs are. Sign " + Prose.list(inputs, "and") + ".");
        }
        Registry written = warehouse.loadRegistry();
        if (written.allowedSigners().isPresent()
                && written.provedSigner(written.metric(metric.name())).isEmpty()) {
            warnings.add("The signer counts as typed, not proved. Sign with --key, and a key that "
                    + written.allowedSigners().get() + " lists.");
        }
        return warnings;
    }

    private static ObjectNode toJson(Metric metric, Metric.Signature signature) {
        ObjectNode node = Json.object()
                .put("metric", metric.name())
                .put("by", signature.by())
                .put("on", signature.on().toString())
                .put("digest", signature.digest())
                .put("definitions", signature.definitions());
        return signature.ssh() == null
                ? node
                : node.put("ssh", signature.ssh())
                        .put("namespace", SshKeygen.NAMESPACE)
                        .put("message", SshKeygen.message(metric.name(), signature));
    }

    private void print(Control control, Metric metric, Metric.Signature signature, Screen out) {
        out.line(Text.of(
                "Signed " + metric.name() + " as " + signature.by() + " on " + signature.on() + ".", Tone.GOOD));
        Report report = new Report(out);
        report.fact("Definition", metric.definition().strip());
        report.fact(
                metric.formula() == null ? "Control" : "Formula", control.sql().replaceAll("\\s+", " "));
        report.fact("Digest", signature.digest());
        if (key != null) {
            report.fact("SSH key", key.toString());
        }
    }
}
