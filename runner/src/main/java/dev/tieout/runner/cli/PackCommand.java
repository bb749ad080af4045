package dev.tieout.runner.cli;

import dev.tieout.Gate;
import dev.tieout.Label;
import dev.tieout.Verdict;
import dev.tieout.documents.TieOut;
import dev.tieout.documents.result.Figure;
import dev.tieout.documents.result.Outcome;
import dev.tieout.documents.result.PackLine;
import dev.tieout.registry.BadInputException;
import dev.tieout.runner.pack.Pack;
import dev.tieout.runner.pack.PackFile;
import dev.tieout.runner.pack.PackRecord;
import dev.tieout.runner.pack.PackReport;
import dev.tieout.runner.pack.Statements;
import dev.tieout.runner.pack.TieOutFolder;
import dev.tieout.runner.pack.TieOutReport;
import dev.tieout.runner.terminal.Text;
import dev.tieout.text.Prose;
import dev.tieout.transcripts.Transcript;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "pack", description = "Tie out a board pack's workbooks, memos and decks, or write its statements.")
final class PackCommand extends Subcommand {
    @Option(
            names = "--check",
            paramLabel = "FILE",
            arity = "1..*",
            description = "The files to tie out: xlsx, CSV, docx, pptx, Markdown or PDF.")
    List<Path> files = new ArrayList<>();

    @Option(
            names = "--period",
            paramLabel = "P",
            arity = "1..*",
            description = "The periods to write. With --check, the one that holds where a file gives none.")
    List<String> periods = new ArrayList<>();

    @Option(
            names = "--out",
            paramLabel = "FILE|DIR",
            description = "The .xlsx or .csv file to write. With --check, a folder for marked-up copies and a report.")
    @Nullable
    Path out;

    @Option(names = "--map", paramLabel = "FILE", description = "What the labels mean that the registry does not know.")
    @Nullable
    Path map;

    @Option(
            names = "--transcript",
            paramLabel = "FILE",
            description = "Record each figure and its breakdowns, for replay to find restatements.")
    @Nullable
    Path transcript;

    @Mixin
    SheetFlags sheet = new SheetFlags();

    @Mixin
    WarehouseOptions warehouse = new WarehouseOptions();

    @Mixin
    Requirement requirement = new Requirement();

    @Override
    Exit run(ProcessContext process) {
        if (files.isEmpty() && (out == null || periods.isEmpty() || map != null)) {
            throw new BadInputException("pack needs either --period P and --out FILE, or --check FILE.");
        }
        if (!files.isEmpty() && periods.size() > 1) {
            throw new BadInputException("With --check, --period names one period: the pack's own.");
        }
        if (transcript != null) {
            Transcript.requireWritable(transcript);
        }
        try (Gate gate = warehouse.openWithRegistry(process)) {
            return gate.inOneSnapshot(
                    () -> files.isEmpty() ? write(gate, Objects.requireNonNull(out), process) : check(gate, process));
        }
    }

    private Exit write(Gate gate, Path file, ProcessContext process) {
        Statements statements = PackFile.isWorkbook(file) ? new Statements(gate, periods) : null;
        List<PackLine> lines = Pack.of(gate, periods, statements == null ? List.of() : statements.verdicts());
        PackFile.write(lines, statements, file);
        if (transcript != null) {
            PackRecord record = new PackRecord(gate);
            Stream.concat(
                            lines.stream().map(PackLine::verdict).filter(Objects::nonNull),
                            statements == null ? Stream.empty() : statements.verdicts().stream())
                    .forEach(verdict -> record.add(verdict, String.valueOf(file.getFileName())));
            record.write(transcript);
        }
        if (json) {
            process.out().json(PackReport.json(lines));
        } else {
            PackReport.print(lines, process.out(), file);
        }
        return lines.stream().map(line -> exit(line, process)).reduce(Exit.OK, Exit::orWorse);
    }

    private Exit exit(PackLine line, ProcessContext process) {
        Verdict verdict = Objects.requireNonNull(line.verdict());
        boolean onlyAbsent = verdict.label() == Label.NOT_IN_DATA && requirement.level == null;
        return onlyAbsent ? Exit.OK : requirement.judge(verdict, process.err()).orWorse(Exit.passedIf(line.holds()));
    }

    private Exit check(Gate gate, ProcessContext process) {
        TieOutFolder folder = out == null ? null : new TieOutFolder(out, files, map);
        TieOut tieOut = TieOut.of(
                gate,
                files,
                new TieOut.Options(
                        periods.isEmpty() ? null : periods.get(0), map, sheet.options(), sheet.decimalMark()));
        tieOut.notes().forEach(note -> process.err().lines("tieout: " + note));
        List<Path> written = folder == null ? List.of() : folder.write(tieOut);
        if (transcript != null) {
            PackRecord record = new PackRecord(gate);
            tieOut.figures()
                    .forEach(figure -> verdicts(figure).forEach(verdict -> record.add(verdict, figure.place())));
            record.write(transcript);
        }
        if (json) {
            process.out().json(TieOutReport.json(tieOut, written));
        } else {
            TieOutReport.print(tieOut, process.out());
            written.forEach(file -> process.out().line(Text.of("Wrote " + file)));
        }
        return exit(tieOut, process);
    }

    private Exit exit(TieOut tieOut, ProcessContext process) {
        List<String> shortfalls = new ArrayList<>(tieOut.figures().stream()
                .filter(figure -> figure.outcome() == Outcome.TIES)
                .flatMap(PackCommand::verdicts)
                .flatMap(verdict ->
                        requirement.shortfall(verdict.label(), verdict.control(), verdict.provisional()).stream())
                .distinct()
                .toList());
        if (requirement.level != null && tieOut.count(Outcome.UNPLACED) > 0) {
            shortfalls.add("--require is not met: " + Prose.count(tieOut.count(Outcome.UNPLACED), "figure")
                    + " could not be placed.");
        }
        shortfalls.forEach(reason -> process.err().lines("tieout: " + reason));
        boolean holds = tieOut.count(Outcome.DIFFERS) + tieOut.count(Outcome.UNVERIFIED) == 0
                && tieOut.findings().isEmpty()
                && shortfalls.isEmpty();
        return tieOut.count(Outcome.UNREADABLE) > 0 ? Exit.BAD_INPUT : Exit.passedIf(holds);
    }

    private static Stream<Verdict> verdicts(Figure figure) {
        Figure.Held held = figure.held();
        return held == null ? Stream.empty() : held.verdicts().stream();
    }
}
