package dev.tieout.documents.internal.report;

import dev.tieout.documents.internal.content.Block;
import dev.tieout.documents.internal.content.Cell;
import dev.tieout.documents.internal.content.Document;
import dev.tieout.documents.internal.content.Text;
import dev.tieout.documents.internal.words.Printed;
import dev.tieout.documents.result.Figure;
import dev.tieout.review.page.Html;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The documents as they were read, with each figure marked where it stands. */
public final class InPlace {
    private static final int LONGEST_FIGURE = 20;

    /** The characters of a text that are the figure with this index. */
    private record Spot(int start, int end, int index) {}

    private final List<Figure> figures;
    private final Map<Text, List<Spot>> spots = new HashMap<>();

    /** The lines of a sheet of claims, by their cell. */
    private final Map<String, Integer> listed = new LinkedHashMap<>();

    private InPlace(Path file, List<Figure> figures, Map<Figure, Printed> places) {
        this.figures = figures;
        for (int index = 0; index < figures.size(); index++) {
            Figure figure = figures.get(index);
            Printed place = places.get(figure);
            if (figure.file().equals(file) && place == null) {
                listed.put(figure.at(), index);
            } else if (figure.file().equals(file) && place != null) {
                spots.computeIfAbsent(place.text(), any -> new ArrayList<>())
                        .add(new Spot(place.start(), place.end(), index));
            }
        }
    }

    public static Html of(Map<Path, Document> documents, List<Figure> figures, Map<Figure, Printed> places) {
        Html all = Html.of("div.documents");
        documents.forEach((file, document) -> all.add(new InPlace(file, figures, places).section(file, document)));
        return all;
    }

    private Html section(Path file, Document document) {
        Html section = Html.of("section.document").add(Html.of("h2", String.valueOf(file.getFileName())));
        for (Block block : document.blocks()) {
            if (block instanceof Block.Grid grid) {
                section.add(Html.of("div.rows").add(table(grid)));
            } else if (block instanceof Block.Passage passage) {
                section.add(marked("p", passage.text()));
            } else if (block instanceof Block.Heading heading
                    && !heading.text().words().isBlank()) {
                section.add(marked("h3", heading.text()));
            }
        }
        if (document.blocks().isEmpty()) {
            Html table = Html.of("table");
            listed.values()
                    .forEach(index -> table.add(Html.of("tr")
                            .add(Html.of("td", figures.get(index).context()))
                            .add(Html.of("td.figure")
                                    .add(button(index, figures.get(index).claimed())))));
            section.add(Html.of("div.rows").add(table));
        }
        return section;
    }

    /** Columns that hold nothing are left out. */
    private Html table(Block.Grid grid) {
        List<Integer> used = grid.rows().stream()
                .flatMap(List::stream)
                .map(Cell::column)
                .distinct()
                .sorted()
                .toList();
        Html table = Html.of("table");
        for (List<Cell> cells :
                grid.rows().stream().filter(row -> !row.isEmpty()).toList()) {
            Html row = Html.of("tr");
            int at = 0;
            for (Cell cell : cells) {
                int first = Collections.binarySearch(used, cell.column());
                if (first > at) {
                    row.add(Html.of("td").with("colspan", String.valueOf(first - at)));
                }
                int span = cells.size() == 1 && first == 0
                        ? used.size()
                        : cell.span() == 1
                                ? 1
                                : (int) used.stream().filter(cell::covers).count();
                boolean right = first > 0 && span == 1 && cell.words().length() < LONGEST_FIGURE;
                row.add(marked(right ? "td.figure" : "td", cell.text()).with("colspan", String.valueOf(span)));
                at = first + span;
            }
            table.add(row);
        }
        return table;
    }

    private Html marked(String selector, Text text) {
        Html element = Html.of(selector);
        Integer line = listed.get(text.at());
        int at = 0;
        for (Spot spot : line == null
                ? spots.getOrDefault(text, List.of())
                : List.of(new Spot(0, text.words().length(), line))) {
            element.text(text.words().substring(at, spot.start()))
                    .add(button(spot.index(), text.words().substring(spot.start(), spot.end())));
            at = spot.end();
        }
        return element.text(text.words().substring(at));
    }

    private Html button(int index, String words) {
        return Html.of("button.claim." + figures.get(index).outcome().word(), words)
                .with("type", "button")
                .with("data-claim", String.valueOf(index));
    }
}
