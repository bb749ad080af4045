package dev.tieout.runner.cli;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tieout.Gate;
import dev.tieout.registry.BadInputException;
import dev.tieout.runner.terminal.Screen;
import dev.tieout.runner.terminal.Text;
import dev.tieout.runner.terminal.Tone;
import dev.tieout.text.Prose;
import dev.tieout.transcripts.Replay;
import dev.tieout.transcripts.format.Json;
import dev.tieout.transcripts.report.JunitXml;
import dev.tieout.transcripts.report.MarkdownSummary;
import dev.tieout.transcripts.report.ReplayWords;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "replay",
        description = "Put a transcript's SQL through today's gate, registry and data. No model is asked.")
final class ReplayCommand extends Subcommand {
    @Parameters(paramLabel = "TRANSCRIPT", description = "A file that ask, run or demo wrote.")
    Path transcript = Path.of("");

    @Option(
            names = "--compare",
            paramLabel = "values|labels",
            description = "With labels, figures may move while each label holds. Default: values.")
    String compare = "values";

    @Option(names = "--update", description = "Make today's results the record.")
    boolean update;

    @Option(names = "--junit", paramLabel = "FILE", description = "Write a JUnit XML report.")
    @Nullable
    Path junit;

    @Option(names = "--markdown", paramLabel = "FILE", description = "Write a summary for a pull request.")
    @Nullable
    Path markdown;

    @Mixin
    WarehouseOptions warehouse = new WarehouseOptions();

    @Override
    Exit run(ProcessContext process) {
        Replay.Compare what = comparison();
        if (junit != null && junit.equals(markdown)) {
            throw new BadInputException("--junit and --markdown name the same file. Give each its own.");
        }
        Optional<ReportFile> xml = Optional.ofNullable(junit).map(file -> new ReportFile(file, ".xml", JunitXml.START));
        Optional<ReportFile> summary =
                Optional.ofNullable(markdown).map(file -> new ReportFile(file, ".md", MarkdownSummary.START));
        xml.ifPresent(ReportFile::requireReplaceable);
        summary.ifPresent(ReportFile::requireReplaceable);
        Replay replay;
        try (Gate gate = warehouse.open(process)) {
            replay = update ? Replay.update(transcript, gate) : Replay.run(transcript, gate, what);
        }
        String name = String.valueOf(transcript.getFileName());
        xml.ifPresent(report -> report.write(JunitXml.of(replay, name)));
        summary.ifPresent(report -> report.write(MarkdownSummary.of(replay, name, what, update)));
        if (json) {
            process.out().json(toJson(replay, what));
        } else {
            print(replay, process.out());
        }
        return Exit.passedIf(update || replay.differences().isEmpty());
    }

    private Replay.Compare comparison() {
        Replay.Compare what = Arrays.stream(Replay.Compare.values())
                .filter(known -> known.name().equalsIgnoreCase(compare))
                .findFirst()
                .orElseThrow(() -> new BadInputException("--compare is '" + compare + "'. Give values or labels."));
        if (update && what == Replay.Compare.LABELS) {
            throw new BadInputException(
                    "--update records every figure anew, and lists each that moved. Leave out --compare labels.");
        }
        return what;
    }

    private void print(Replay replay, Screen screen) {
        Map<Replay.Item, List<String>> moved = Breakdowns.linesByFigure(replay);
        for (Replay.Item item : replay.items()) {
            if (moved.containsKey(item)) {
                screen.paragraph(Text.of(ReplayWords.name(item), Tone.STRONG));
                item.differences()
                        .forEach(difference -> screen.paragraph(
                                Text.of(
                                        String.format(Locale.ROOT, "  %-12s", Prose.word(difference.cause())),
                                        Tone.BAD),
                                Text.of(ReplayWords.located(difference))));
                moved.getOrDefault(item, List.of())
                        .forEach(line -> screen.paragraph(Text.of(" ".repeat(14)), Text.of(line)));
                screen.blank();
            }
        }
        screen.paragraph(
                Text.of(ReplayWords.summary(replay) + ".", replay.differences().isEmpty() ? Tone.GOOD : Tone.BAD));
        if (update) {
            screen.paragraph(Text.of(transcript + " now holds today's results."));
        } else if (!replay.differences().isEmpty()
                && replay.differences().stream().noneMatch(difference -> difference.cause() == Replay.Cause.TAMPERED)) {
            screen.paragraph(Text.of("If all of this is meant, --update makes it the record."));
        }
    }

    private ObjectNode toJson(Replay replay, Replay.Compare what) {
        ObjectNode result = Json.object()
                .put("transcript", transcript.toString())
                .put("compare", Prose.word(what))
                .put("updated", update)
                .put(
                        "questions",
                        replay.items().stream()
                                .filter(item -> item.id() != null)
                                .count())
                .put(
                        "attempts",
                        replay.items().stream().mapToLong(Replay.Item::queries).sum())
                .put(
                        "skipped",
                        replay.items().stream().filter(Replay.Item::skipped).count());
        ArrayNode differences = result.putArray("differences");
        for (Replay.Difference difference : replay.differences()) {
            differences
                    .addObject()
                    .put("id", difference.id())
                    .put("attempt", difference.attempt())
                    .put("cause", Prose.word(difference.cause()))
                    .putPOJO("was", difference.was())
                    .putPOJO("now", difference.now())
                    .put("gap", difference.gap().orElse(null))
                    .put("message", difference.message());
        }
        return result;
    }
}
