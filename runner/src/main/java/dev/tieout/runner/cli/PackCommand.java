package dev.tieout.runner.cli;

import dev.tieout.Gate;
import dev.tieout.Label;
import dev.tieout.Verdict;
import dev.tieout.registry.BadInputException;
import dev.tieout.runner.pack.Claims;
import dev.tieout.runner.pack.Pack;
import dev.tieout.runner.pack.PackFile;
import dev.tieout.runner.pack.PackLine;
import dev.tieout.runner.pack.PackReport;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "pack", description = "Write every metric for each period, or tie out a sheet of claimed figures.")
final class PackCommand extends Subcommand {
    @Option(names = "--period", paramLabel = "P", arity = "1..*", description = "The periods to write.")
    List<String> periods = new ArrayList<>();

    @Option(names = "--out", paramLabel = "FILE", description = "The .csv or .xlsx file to write.")
    @Nullable
    Path out;

    @Option(
            names = "--check",
            paramLabel = "FILE",
            description = "A CSV or xlsx sheet with metric, period, value and any dimensions.")
    @Nullable
    Path claims;

    @Mixin
    SheetFlags sheet = new SheetFlags();

    @Mixin
    WarehouseOptions warehouse = new WarehouseOptions();

    @Mixin
    Requirement requirement = new Requirement();

    @Override
    Exit run(ProcessContext process) {
        if (claims == null ? out == null || periods.isEmpty() : out != null || !periods.isEmpty()) {
            throw new BadInputException("pack needs either --period P and --out FILE, or --check FILE.");
        }
        try (Gate gate = warehouse.openWithRegistry(process)) {
            List<PackLine> lines = claims == null
                    ? Pack.of(gate, periods)
                    : Claims.tieOut(
                            gate,
                            claims,
                            sheet.options(),
                            sheet.decimalMark(),
                            note -> process.err().lines("tieout: " + note));
            if (out != null) {
                PackFile.write(lines, out);
            }
            if (json) {
                process.out().json(PackReport.json(lines));
            } else {
                PackReport.print(lines, process.out(), out);
            }
            return lines.stream().map(line -> exit(line, process)).reduce(Exit.OK, Exit::orWorse);
        }
    }

    private Exit exit(PackLine line, ProcessContext process) {
        Verdict verdict = line.verdict();
        if (verdict == null) {
            return Exit.BAD_INPUT;
        }
        boolean onlyAbsent = claims == null && verdict.label() == Label.NOT_IN_DATA && requirement.level == null;
        return onlyAbsent ? Exit.OK : requirement.judge(verdict, process.err()).orWorse(Exit.passedIf(line.holds()));
    }
}
