package dev.tieout.runner.cli;

import dev.tieout.Gate;
import dev.tieout.Verdict;
import dev.tieout.registry.BadInputException;
import dev.tieout.runner.input.InputSource;
import dev.tieout.runner.terminal.Report;
import dev.tieout.transcripts.format.VerdictJson;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "check", description = "Put a query, or a file of them, through the gate. No model is asked.")
final class CheckCommand extends Subcommand {
    @Option(names = "--sql", paramLabel = "SQL", description = "The query.")
    @Nullable
    String sql;

    @Option(
            names = "--sql-file",
            paramLabel = "FILE",
            description = "A file that holds the query; - for standard input.")
    @Nullable
    InputSource sqlFile;

    @Option(
            names = "--batch",
            paramLabel = "FILE",
            description = "One JSON case a line, answered by one JSON verdict a line; - for standard input.")
    @Nullable
    InputSource batch;

    @Option(names = "--question", paramLabel = "TEXT", description = "The question that the query is meant to answer.")
    String question = "";

    @Mixin
    BindingOptions binding = new BindingOptions();

    @Mixin
    WarehouseOptions warehouse = new WarehouseOptions();

    @Mixin
    Requirement requirement = new Requirement();

    @Override
    Exit run(ProcessContext process) {
        if (Stream.of(sql, sqlFile, batch).filter(Objects::nonNull).count() != 1) {
            throw new BadInputException("check needs exactly one of --sql SQL, --sql-file FILE and --batch FILE.");
        }
        if (batch != null) {
            return checkAll(batch, process);
        }
        String query = sqlFile == null ? Objects.requireNonNull(sql) : sqlFile.text(process.in());
        try (Gate gate = warehouse.open(process)) {
            Verdict verdict = gate.check(binding.bind(question), query);
            if (json) {
                process.out().json(VerdictJson.of(null, verdict));
            } else {
                new Report(process.out()).verdict(verdict);
            }
            return requirement.judge(verdict, process.err());
        }
    }

    private Exit checkAll(InputSource cases, ProcessContext process) {
        if (binding.anyGiven() || !question.isEmpty()) {
            throw new BadInputException(
                    "With --batch, each line carries its own question and binding. Move those flags into the lines.");
        }
        return new CaseBatch(warehouse, process).answer(cases, (gate, line) -> {
            Verdict verdict = gate.check(line.question(), line.sql());
            boolean met = requirement
                    .shortfall(verdict.label(), verdict.control(), verdict.provisional())
                    .isEmpty();
            return new CaseBatch.Result(VerdictJson.of(null, verdict), Exit.passedIf(met));
        });
    }
}
