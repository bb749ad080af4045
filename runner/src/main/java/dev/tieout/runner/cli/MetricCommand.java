package dev.tieout.runner.cli;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tieout.Answer;
import dev.tieout.Conversation;
import dev.tieout.Gate;
import dev.tieout.Harness;
import dev.tieout.Label;
import dev.tieout.RowProof;
import dev.tieout.runner.terminal.Report;
import dev.tieout.runner.terminal.Text;
import dev.tieout.runner.terminal.Tone;
import dev.tieout.transcripts.format.VerdictJson;
import java.util.Optional;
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
    RowsOption rows = new RowsOption();

    @Mixin
    Requirement requirement = new Requirement();

    @Override
    Exit run(ProcessContext process) {
        chart.requireWritable();
        rows.requireKnownFormat();
        try (Gate gate = warehouse.openWithRegistry(process)) {
            return gate.inOneSnapshot(() -> answer(gate, process));
        }
    }

    private Exit answer(Gate gate, ProcessContext process) {
        Answer answer = Harness.withoutModel(gate).ask(calculation.over(slice.of("", name)));
        Optional<RowProof> proof = rows.write(gate, answer);
        boolean addsUp = proof.filter(sum -> sum.sum() != null && !sum.addsUp()).isEmpty();
        if (json) {
            ObjectNode node = VerdictJson.of(null, answer);
            proof.ifPresent(sum -> rows.addTo(node, sum));
            process.out().json(node);
        } else {
            new Report(process.out()).answer(answer);
            proof.ifPresent(sum -> process.out().line(Text.of(rows.inWords(sum), addsUp ? Tone.GOOD : Tone.BAD)));
        }
        if (rows.file != null && proof.isEmpty()) {
            process.err().lines("No rows were written to " + rows.file + ", since there is no figure.");
        }
        chart.write(new Conversation.Reply(answer, null), process);
        return requirement
                .judge(answer, process.err())
                .orWorse(Exit.passedIf(answer.label() == Label.VERIFIED && addsUp));
    }
}
