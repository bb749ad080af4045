package dev.tieout.runner.pack;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tieout.Binding;
import dev.tieout.documents.TieOut;
import dev.tieout.documents.result.Figure;
import dev.tieout.documents.result.Finding;
import dev.tieout.documents.result.Outcome;
import dev.tieout.documents.result.PackLine;
import dev.tieout.registry.Period;
import dev.tieout.runner.terminal.Screen;
import dev.tieout.runner.terminal.Text;
import dev.tieout.runner.terminal.Tone;
import dev.tieout.transcripts.format.Json;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Shows a tie-out: what needs a person's attention on the screen, and every figure as JSON. */
public final class TieOutReport {
    private static final int MOST_NOTES_SHOWN = 30;
    private static final int MOST_ALIKE_SHOWN = 3;

    private TieOutReport() {}

    public static void print(TieOut tieOut, Screen screen) {
        if (tieOut.figures().stream().allMatch(figure -> figure.line() != null)
                && tieOut.figures().stream().map(Figure::file).distinct().count() == 1) {
            PackReport.print(tieOut.figures().stream().map(TieOutReport::line).toList(), screen, null);
            return;
        }
        Map<Path, List<Figure>> files = tieOut.figures().stream()
                .collect(Collectors.groupingBy(Figure::file, LinkedHashMap::new, Collectors.toList()));
        files.forEach((file, figures) -> {
            long ties = figures.stream()
                    .filter(figure -> figure.outcome() == Outcome.TIES)
                    .count();
            screen.line(Text.of(file + ": " + ties + " of " + figures.size() + " tie", Tone.STRONG));
            figures.stream()
                    .filter(figure -> figure.outcome().compareTo(Outcome.UNPLACED) < 0)
                    .forEach(figure -> print(figure, screen));
            printUnplaced(figures, screen);
            printAssumed(figures, screen);
            screen.blank();
        });
        for (Finding finding : tieOut.findings()) {
            screen.paragraph(
                    Text.of(finding.kind() == Finding.Kind.FOOTING ? "Footing       " : "Inconsistent  ", Tone.BAD),
                    Text.of(finding.message()));
        }
        if (!tieOut.findings().isEmpty()) {
            screen.blank();
        }
        screen.paragraph(Text.of(tieOut.summary(), Tone.STRONG));
    }

    private static void printUnplaced(List<Figure> figures, Screen screen) {
        List<List<Figure>> groups = alike(figures, Outcome.UNPLACED);
        for (List<Figure> group : groups.stream().limit(MOST_NOTES_SHOWN).toList()) {
            if (group.size() > MOST_ALIKE_SHOWN) {
                printTogether("unplaced", group, screen);
            } else {
                group.forEach(figure -> print(figure, screen));
            }
        }
        int more = groups.stream().skip(MOST_NOTES_SHOWN).mapToInt(List::size).sum();
        if (more > 0) {
            screen.line(Text.of("  And " + more + " more unplaced. --out and --json list them all.", Tone.QUIET));
        }
    }

    private static void printAssumed(List<Figure> figures, Screen screen) {
        alike(figures, Outcome.TIES).stream()
                .filter(group -> !group.get(0).note().isEmpty())
                .limit(MOST_NOTES_SHOWN)
                .forEach(group -> printTogether("ties", group, screen));
    }

    /** The figures with an outcome, by their note and their sheet, table, slide or page. */
    private static List<List<Figure>> alike(List<Figure> figures, Outcome outcome) {
        return List.copyOf(figures.stream()
                .filter(figure -> figure.outcome() == outcome)
                .collect(Collectors.groupingBy(
                        figure -> List.of(figure.at().replaceFirst("[A-Z]+\\d+$|, row .*", ""), figure.note()),
                        LinkedHashMap::new,
                        Collectors.toList()))
                .values());
    }

    private static void printTogether(String outcome, List<Figure> group, Screen screen) {
        Figure first = group.get(0);
        String others = group.size() == 1 ? "" : " and " + (group.size() - 1) + " more";
        screen.paragraph(
                Text.of(String.format(Locale.ROOT, "  %-12s", outcome), Tone.QUIET),
                Text.of(first.at() + ": " + first.claimed() + others + ". " + first.note()));
    }

    private static void print(Figure figure, Screen screen) {
        Figure.Held held = figure.held();
        screen.paragraph(
                Text.of(
                        String.format(Locale.ROOT, "  %-12s", figure.outcome().word()),
                        figure.outcome() == Outcome.UNPLACED ? Tone.QUIET : Tone.BAD),
                Text.of(figure.at() + ": " + figure.corrected() + ". " + (held == null ? "" : held.meaning() + ". ")
                        + figure.note()));
    }

    public static ObjectNode json(TieOut tieOut, List<Path> written) {
        ObjectNode result = Json.object();
        ArrayNode lines = result.putArray("lines");
        for (Figure figure : tieOut.figures()) {
            Figure.Held held = figure.held();
            PackLine line = line(figure);
            PackReport.fill(lines.addObject(), line)
                    .put("value", held == null ? null : held.value())
                    .put("line", figure.line() == null ? null : (Long) line.line())
                    .put("slice", line.slice())
                    .put("claimed", figure.claimed())
                    .put("outcome", figure.outcome().word())
                    .put("file", figure.file().toString())
                    .put("at", figure.at())
                    .put("context", figure.context())
                    .put("meaning", held == null ? null : held.meaning())
                    .put("right", held == null || held.right().isEmpty() ? null : held.right())
                    .put("gap", held == null ? null : held.gap())
                    .put("cause", held == null || held.cause().isEmpty() ? null : held.cause());
        }
        ArrayNode findings = result.putArray("findings");
        for (Finding finding : tieOut.findings()) {
            ArrayNode figures = findings.addObject()
                    .put("kind", finding.kind().name().toLowerCase(Locale.ROOT))
                    .put("message", finding.message())
                    .putArray("figures");
            finding.figures()
                    .forEach(figure -> figures.addObject()
                            .put("file", figure.file().toString())
                            .put("at", figure.at())
                            .put("claimed", figure.claimed()));
        }
        ObjectNode summary =
                result.putObject("summary").put("figures", tieOut.figures().size());
        Stream.of(Outcome.values()).forEach(outcome -> summary.put(outcome.word(), tieOut.count(outcome)));
        tieOut.notes().forEach(result.putArray("notes")::add);
        written.stream().map(Path::toString).forEach(result.putArray("written")::add);
        return result;
    }

    private static PackLine line(Figure figure) {
        Figure.Held held = figure.held();
        if (figure.line() != null) {
            return figure.line();
        } else if (held == null) {
            return new PackLine(0, "", "", "", null, null, figure.claimed(), false, figure.note());
        }
        Binding binding = held.binding();
        Period period = Objects.requireNonNull(binding.period());
        String slice = binding.where().values().stream().flatMap(List::stream).collect(Collectors.joining(", "));
        return new PackLine(
                0,
                String.valueOf(binding.metric()),
                period.start() + ".." + period.lastDay(),
                slice,
                held.control(),
                held.verdicts().get(0),
                figure.claimed(),
                figure.outcome() == Outcome.TIES,
                figure.note());
    }
}
