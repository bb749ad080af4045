package dev.tieout.runner.terminal;

import dev.tieout.Rows;
import dev.tieout.registry.Metric;
import dev.tieout.results.FinanceTable;
import dev.tieout.text.Figures;
import dev.tieout.text.Prose;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Prints the rows of a result that passed. */
final class ResultTable {
    private static final int MOST_ROWS = 100;
    private static final int EXACT_PLACES = 4;

    private ResultTable() {}

    /** With a metric, the rows are its control's: names first, and the figure last. */
    static void print(Screen screen, Rows rows, @Nullable Metric metric) {
        screen.blank();
        FinanceTable.of(rows)
                .map(ResultTable::finance)
                .orElseGet(() -> plain(rows, metric))
                .print(screen);
        int hidden = rows.layout() == null ? rows.values().size() - MOST_ROWS : 0;
        if (hidden > 0) {
            screen.line(Text.of("  … and " + Prose.count(hidden, "more row") + ", which --json gives", Tone.QUIET));
        }
        if (rows.cut()) {
            screen.line(Text.of("  The result was cut short at --row-limit.", Tone.CAUTION));
        }
    }

    private static ScreenTable finance(FinanceTable figures) {
        ScreenTable table = new ScreenTable();
        figures.headings().subList(0, figures.labelColumns()).forEach(table::column);
        figures.headings().stream().skip(figures.labelColumns()).forEach(table::figures);
        for (FinanceTable.Line line : figures.lines()) {
            List<Text> cells = new ArrayList<>();
            for (FinanceTable.Cell cell : line.cells()) {
                Tone tone = switch (cell.effect()) {
                    case FAVOURABLE -> Tone.GOOD;
                    case UNFAVOURABLE -> Tone.BAD;
                    case NONE -> line.total() ? Tone.STRONG : Tone.PLAIN;
                };
                cells.add(Text.spaces(cells.size() == figures.labelColumns() - 1 ? 2 * line.level() : 0)
                        .and(cell.text(), tone));
            }
            if (line.total() && line.level() == 0) {
                table.rule();
            }
            table.row(cells);
        }
        return table;
    }

    private static ScreenTable plain(Rows rows, @Nullable Metric metric) {
        List<List<@Nullable Object>> shown =
                rows.values().subList(0, Math.min(rows.values().size(), MOST_ROWS));
        ScreenTable table = new ScreenTable();
        List<List<String>> columns = new ArrayList<>();
        for (String heading : rows.columns()) {
            int index = columns.size();
            List<@Nullable Object> cells = new ArrayList<>();
            shown.forEach(row -> cells.add(row.get(index)));
            if (metric != null && index == rows.columns().size() - 1) {
                table.figures(metric.name());
                columns.add(cells.stream()
                        .map(cell -> Figures.inTable(cell, metric))
                        .toList());
            } else if (cells.stream().allMatch(cell -> cell == null || cell instanceof BigDecimal)) {
                table.figures(heading);
                columns.add(linedUp(cells.stream()
                        .map(cell -> Figures.inColumn(heading, cell))
                        .toList()));
            } else {
                table.column(heading);
                columns.add(cells.stream().map(Figures::label).toList());
            }
        }
        IntStream.range(0, shown.size())
                .forEach(row -> table.row(
                        columns.stream().map(column -> Text.of(column.get(row))).toList()));
        return table;
    }

    /** Adds zeros so that the points line up, but none past the places to which every figure is exact. */
    private static List<String> linedUp(List<String> figures) {
        int places = Math.min(
                EXACT_PLACES,
                figures.stream().mapToInt(ResultTable::places).max().orElse(0));
        return figures.stream()
                .map(figure -> places(figure) < places && Character.isDigit(figure.charAt(figure.length() - 1))
                        ? figure + (places(figure) == 0 ? "." : "") + "0".repeat(places - places(figure))
                        : figure)
                .toList();
    }

    private static int places(String figure) {
        return figure.contains(".") ? figure.length() - figure.indexOf('.') - 1 : 0;
    }
}
