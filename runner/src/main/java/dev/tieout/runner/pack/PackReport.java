package dev.tieout.runner.pack;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tieout.documents.result.PackLine;
import dev.tieout.runner.terminal.Screen;
import dev.tieout.runner.terminal.ScreenTable;
import dev.tieout.runner.terminal.Text;
import dev.tieout.runner.terminal.Tone;
import dev.tieout.text.Figures;
import dev.tieout.text.Prose;
import dev.tieout.transcripts.format.Json;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Shows the lines of a pack, or of a sheet that was tied out. */
public final class PackReport {
    private PackReport() {}

    /** Prints a pack where it was written to a file, and else a tie-out. */
    public static void print(List<PackLine> lines, Screen screen, @Nullable Path written) {
        ScreenTable table = new ScreenTable().column("Metric").column("Period").figures("Control");
        if (written == null) {
            table.figures("Claimed").figures("Line");
        }
        table.column("");
        for (PackLine line : lines) {
            List<Text> cells = new ArrayList<>(Stream.of(
                            line.metric() + (line.slice().isEmpty() ? "" : " (" + line.slice() + ")"),
                            line.period(),
                            line.figure() == null ? "" : Figures.inTable(line.figure(), line.definition()),
                            line.claim(),
                            String.valueOf(line.line()))
                    .limit(written == null ? 5 : 3)
                    .map(Text::of)
                    .toList());
            cells.add(Text.of(
                    written == null ? line.outcome().word() : line.label(), line.holds() ? Tone.GOOD : Tone.BAD));
            table.row(cells);
        }
        table.print(screen);
        screen.blank();
        lines.stream()
                .filter(line -> !line.note().isEmpty())
                .forEach(line -> screen.paragraph(
                        Text.of(
                                written == null
                                        ? "  Line " + line.line() + ": "
                                        : "  " + line.metric() + ", " + line.period() + ": ",
                                Tone.QUIET),
                        Text.of(line.note())));
        long holding = lines.stream().filter(PackLine::holds).count();
        screen.line(Text.of(
                written == null
                        ? holding + " of " + Prose.count(lines.size(), "claim") + " tied out."
                        : "Wrote " + Prose.count(lines.size(), "line") + " to " + written + ".",
                Tone.STRONG));
    }

    public static ObjectNode json(List<PackLine> lines) {
        ObjectNode result = Json.object();
        ArrayNode list = result.putArray("lines");
        lines.forEach(line -> fill(list.addObject(), line));
        return result;
    }

    static ObjectNode fill(ObjectNode node, PackLine line) {
        List<String> texts = PackFile.texts(line);
        IntStream.range(0, texts.size())
                .forEach(column -> node.put(
                        PackLine.HEADINGS.get(column), texts.get(column).isEmpty() ? null : texts.get(column)));
        return node.put("value", line.figure());
    }
}
