package dev.tieout.results;

import dev.tieout.Layout;
import dev.tieout.Layout.Role;
import dev.tieout.Rows;
import dev.tieout.text.Figures;
import dev.tieout.text.Prose;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A result with a layout, written out as a finance table for a terminal or a page. A statement with one figure for
 * each period or group has those across. All text is plain, and not yet escaped.
 *
 * @param labelColumns how many of the first columns name the row; the rest line up on the right
 */
public record FinanceTable(List<String> headings, int labelColumns, List<Line> lines) {
    private static final int MOST_ACROSS = 13;

    /** Whether a variance is good news. */
    public enum Effect {
        NONE,
        FAVOURABLE,
        UNFAVOURABLE
    }

    /** One cell, with the row of the result whose figure it shows, or -1 for any other cell. */
    public record Cell(String text, Effect effect, int row) {}

    public record Line(int level, boolean total, List<Cell> cells) {}

    /** Empty for rows that have no layout. */
    public static Optional<FinanceTable> of(Rows rows) {
        Layout layout = rows.layout();
        if (layout == null) {
            return Optional.empty();
        }
        int labels = ResultRows.labelColumns(layout).size();
        // A percentage changes by points, so it leaves that column empty.
        List<Integer> shown = IntStream.range(0, rows.columns().size())
                .filter(column -> layout.columns().get(column).role() != Role.PERCENT_CHANGE
                        || rows.values().stream().anyMatch(row -> row.get(column) != null))
                .boxed()
                .toList();
        List<Line> lines = IntStream.range(0, rows.values().size())
                .mapToObj(row -> new Line(
                        layout.lines().get(row).level(),
                        layout.lines().get(row).total(),
                        shown.stream()
                                .map(column -> cell(rows, layout, row, column))
                                .toList()))
                .toList();
        FinanceTable table = new FinanceTable(
                shown.stream()
                        .map(column -> layout.columns().get(column).heading())
                        .toList(),
                labels,
                lines);
        return Optional.of(layout.indexOf(Role.LINE) == 0 && labels > 1 ? table.statement() : table);
    }

    /** The periods or groups go across if they fit, and else each gets the whole statement in turn. */
    private FinanceTable statement() {
        Map<String, List<Line>> byPart =
                lines.stream().collect(Collectors.groupingBy(this::part, LinkedHashMap::new, Collectors.toList()));
        List<String> parts = byPart.keySet().stream()
                .sorted(Comparator.comparing(part -> part.equals("Total")))
                .toList();
        if (headings.size() > labelColumns + 1 || parts.size() > MOST_ACROSS) {
            List<Line> blocks = parts.stream()
                    .flatMap(part -> byPart.getOrDefault(part, List.of()).stream())
                    .map(line -> new Line(line.level, line.total, labelsRotated(line.cells)))
                    .toList();
            return new FinanceTable(labelsRotated(headings), labelColumns, blocks);
        }
        Map<Cell, Line> across = new LinkedHashMap<>();
        for (Line line : lines) {
            Line row = across.computeIfAbsent(line.cells.get(0), name -> {
                List<Cell> cells = new ArrayList<>(List.of(name));
                cells.addAll(Collections.nCopies(parts.size(), new Cell("–", Effect.NONE, -1)));
                return new Line(line.level, line.total, cells);
            });
            row.cells.set(1 + parts.indexOf(part(line)), line.cells.get(labelColumns));
        }
        return new FinanceTable(
                Stream.concat(Stream.of(headings.get(0)), parts.stream()).toList(), 1, List.copyOf(across.values()));
    }

    private String part(Line line) {
        return line.cells.subList(1, labelColumns).stream().map(Cell::text).collect(Collectors.joining(" / "));
    }

    private <T> List<T> labelsRotated(List<T> cells) {
        List<T> moved = new ArrayList<>(cells);
        Collections.rotate(moved.subList(0, labelColumns), -1);
        return moved;
    }

    private static Cell cell(Rows rows, Layout layout, int row, int column) {
        List<@Nullable Object> cells = rows.values().get(row);
        Object cell = cells.get(column);
        Layout.Unit unit = layout.unit(row, column);
        String text = switch (layout.columns().get(column).role()) {
            case LINE -> Prose.heading(String.valueOf(cell));
            case PERIOD, GROUP -> Figures.label(cell);
            case INPUT, FIGURE, BASE -> cell == null ? "–" : Figures.cell(cell, unit);
            case CHANGE ->
                cell instanceof BigDecimal change ? signed(change, unit).replace("%", " pts") : "";
            case PERCENT_CHANGE -> cell instanceof BigDecimal change ? signed(change, unit) : "";
            case EFFECT -> cell == null ? "" : cell.toString();
        };
        // A variance and its percentage stand just before their effect.
        int effect = IntStream.range(column, Math.min(column + 3, cells.size()))
                .filter(index -> layout.columns().get(index).role() == Role.EFFECT)
                .findFirst()
                .orElse(-1);
        boolean judged = effect >= 0 && cells.get(effect) != null;
        return new Cell(
                text,
                !judged
                        ? Effect.NONE
                        : "favourable".equals(cells.get(effect)) ? Effect.FAVOURABLE : Effect.UNFAVOURABLE,
                column == layout.indexOf(Role.FIGURE) && cell != null ? row : -1);
    }

    private static String signed(BigDecimal change, Layout.Unit unit) {
        return (change.signum() > 0 ? "+" : "") + Figures.cell(change, unit);
    }
}
