package dev.tieout.documents.internal.report;

import dev.tieout.documents.internal.content.Block;
import dev.tieout.documents.internal.content.Document;
import dev.tieout.documents.internal.content.Text;
import dev.tieout.documents.internal.format.Mark;
import dev.tieout.documents.internal.words.Printed;
import dev.tieout.documents.result.Figure;
import dev.tieout.documents.result.Finding;
import dev.tieout.documents.result.Outcome;
import dev.tieout.registry.BadInputException;
import dev.tieout.text.Prose;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** The colour and the comment of each figure of one file. */
public final class Marks {
    private Marks() {}

    /** A line of a sheet of claims has no place in a text, and is found by its cell. */
    public static List<Mark> of(
            Path file, Document document, List<Figure> figures, Map<Figure, Printed> places, List<Finding> findings) {
        Map<String, Text> cells = new HashMap<>();
        Set<Text> texts = new HashSet<>();
        for (Block block : document.blocks()) {
            if (block instanceof Block.Grid grid) {
                grid.rows()
                        .forEach(row -> row.forEach(cell -> {
                            cells.put(cell.text().at(), cell.text());
                            texts.add(cell.text());
                        }));
            } else {
                texts.add(block instanceof Block.Heading heading ? heading.text() : ((Block.Passage) block).text());
            }
        }
        IdentityHashMap<Figure, List<String>> faults = new IdentityHashMap<>();
        findings.forEach(finding -> finding.figures().stream()
                .limit(finding.kind() == Finding.Kind.FOOTING ? 1 : 2)
                .forEach(figure ->
                        faults.computeIfAbsent(figure, any -> new ArrayList<>()).add(finding.message())));
        List<Mark> marks = new ArrayList<>();
        for (Figure figure :
                figures.stream().filter(each -> each.file().equals(file)).toList()) {
            Printed place = places.get(figure);
            Text text = place == null ? cells.get(figure.at()) : place.text();
            if (text != null && !texts.contains(text)) {
                throw new BadInputException(file + " changed while it was tied out. Tie it out again.");
            } else if (text != null) {
                List<String> own = faults.getOrDefault(figure, List.of());
                // A finding fails the run although no control covers the figure.
                boolean faulty = figure.outcome() == Outcome.UNPLACED && !own.isEmpty();
                marks.add(new Mark(
                        text.id(),
                        place == null ? 0 : place.start(),
                        place == null ? text.words().length() : place.end(),
                        faulty ? Outcome.DIFFERS : figure.outcome(),
                        comment(figure, own)));
            }
        }
        return marks;
    }

    private static String comment(Figure figure, List<String> faults) {
        Figure.Held held = figure.held();
        List<String> lines = new ArrayList<>();
        lines.add(Prose.capitalised(figure.outcome().word()) + ": " + figure.corrected());
        lines.add(figure.note());
        lines.addAll(figure.outcome() == Outcome.UNPLACED ? 0 : lines.size(), faults);
        if (held != null) {
            lines.add(held.meaning() + ". The control is " + held.signature() + ".");
        }
        return lines.stream()
                .filter(line -> !line.isEmpty())
                .map(Prose::oneLine)
                .collect(Collectors.joining("\n"));
    }
}
