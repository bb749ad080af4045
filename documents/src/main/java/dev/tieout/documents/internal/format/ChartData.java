package dev.tieout.documents.internal.format;

import dev.tieout.documents.internal.content.Block;
import dev.tieout.documents.internal.content.Cell;
import dev.tieout.documents.internal.content.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.w3c.dom.Element;
import org.w3c.dom.Node;

/** The figures that a chart draws, as a table: its titles, then the series across and the categories down. */
final class ChartData {
    private final Function<String, Text> texts;
    private final List<List<Cell>> rows = new ArrayList<>();

    private ChartData(Function<String, Text> texts) {
        this.texts = texts;
    }

    /** @param texts gives words their number and place */
    static Block.Grid of(Node chart, Function<String, Text> texts) {
        ChartData data = new ChartData(texts);
        Xml.outermost(chart, "title").forEach(title -> data.rows.add(data.label(words(title), 0)));
        data.add(Xml.outermost(chart, "ser"));
        return new Block.Grid(data.rows);
    }

    private void add(List<Element> series) {
        List<Cell> names = new ArrayList<>();
        Map<Integer, List<Cell>> points = new TreeMap<>();
        for (int index = 0; index < series.size(); index++) {
            Element one = series.get(index);
            // A chart's only series often keeps the name that it came with.
            Optional<String> name = Xml.at(one, "tx")
                    .map(ChartData::words)
                    .filter(words -> series.size() > 1 || !words.matches("(Series|Column) ?1"));
            names.addAll(label(name.orElse("Series"), index + 1));
            Map<Integer, String> categories = Xml.at(one, "cat")
                    .or(() -> Xml.at(one, "xVal"))
                    .map(ChartData::categories)
                    .orElse(Map.of());
            Optional<Element> values = Xml.at(one, "val").or(() -> Xml.at(one, "yVal"));
            for (Element point : values.map(all -> Xml.outermost(all, "pt")).orElse(List.of())) {
                int at = Xml.number(Optional.of(point), "idx", 0);
                List<Cell> row = points.computeIfAbsent(at, any -> label(categories.getOrDefault(at, ""), 0));
                Cell shown = number(point, labelFormat(one).orElse(format(values.orElseThrow())));
                row.add(new Cell(texts.apply(shown.words()), index + 1, 1, 0, true, shown.hiddenPower()));
            }
        }
        rows.add(names);
        rows.addAll(points.values());
    }

    private static Optional<String> labelFormat(Element series) {
        return Xml.at(series, "dLbls", "numFmt")
                .filter(format -> !Xml.attribute(format, "sourceLinked").matches("1|true"))
                .map(format -> Xml.attribute(format, "formatCode"));
    }

    /** An outer level, such as the year above its quarters, holds until its next name. */
    private static Map<Integer, String> categories(Element axis) {
        List<Element> levels = Xml.outermost(axis, "lvl");
        Map<Integer, String> names = new TreeMap<>();
        for (Element level : levels.isEmpty() ? List.of(axis) : levels) {
            TreeMap<Integer, String> own = new TreeMap<>();
            Xml.outermost(level, "pt")
                    .forEach(point -> own.put(
                            Xml.number(Optional.of(point), "idx", 0),
                            number(point, format(axis)).words()));
            if (names.isEmpty()) {
                names.putAll(own);
            } else {
                names.replaceAll((at, inner) ->
                        own.floorKey(at) == null ? inner : own.floorEntry(at).getValue() + " " + inner);
            }
        }
        return names;
    }

    private static String format(Element data) {
        return Xml.outermost(data, "formatCode").stream()
                .map(Xml::text)
                .findFirst()
                .orElse("General");
    }

    private static Cell number(Element point, String format) {
        String value = Xml.at(point, "v").map(Xml::text).orElse("").strip();
        return value.matches("-?\\d+(\\.\\d*)?([eE][-+]?\\d{1,2})?")
                ? ShownNumber.cell(-1, "", 0, Double.parseDouble(value), format, false)
                : Cell.of(new Text(-1, "", value), 0, 1, 0);
    }

    private static String words(Element element) {
        return Xml.outermost(element, "t", "v").stream().map(Xml::text).collect(Collectors.joining());
    }

    private List<Cell> label(String words, int column) {
        return new ArrayList<>(words.isBlank() ? List.of() : List.of(Cell.of(texts.apply(words), column, 1, 0)));
    }
}
