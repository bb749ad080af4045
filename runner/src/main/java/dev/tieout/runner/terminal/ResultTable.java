package dev.tieout.runner.terminal;

import dev.tieout.Rows;
import dev.tieout.internal.ask.Figures;
import dev.tieout.registry.Metric;
import java.math.BigDecimal;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Prints the rows of a result that passed. */
final class ResultTable {
    private static final int MOST_ROWS = 100;

    private ResultTable() {}

    /** With a metric, the rows are its control's: names first, and the figure last. */
    static void print(Screen screen, Rows rows, @Nullable Metric metric) {
        Table table = new Table();
        for (int column = 0; column < rows.columns().size(); column++) {
            String heading = rows.columns().get(column);
            if (metric != null && isLast(rows, column)) {
                table.figures(metric.name());
            } else if (holdsNumbers(rows, column)) {
                table.figures(heading);
            } else {
                table.column(heading);
            }
        }
        for (List<@Nullable Object> row :
                rows.values().subList(0, Math.min(rows.values().size(), MOST_ROWS))) {
            table.row(IntStream.range(0, row.size())
                    .mapToObj(column -> Text.of(
                            metric != null && isLast(rows, column)
                                    ? Figures.inTable(row.get(column), metric)
                                    : Figures.inColumn(rows.columns().get(column), row.get(column))))
                    .toList());
        }
        screen.blank();
        table.print(screen);
        int hidden = rows.values().size() - MOST_ROWS;
        if (hidden > 0) {
            screen.line(Text.of("  … and " + Words.count(hidden, "more row") + ", which --json gives", Tone.QUIET));
        }
        if (rows.cut()) {
            screen.line(Text.of("  The result was cut short at --row-limit.", Tone.CAUTION));
        }
    }

    private static boolean isLast(Rows rows, int column) {
        return column == rows.columns().size() - 1;
    }

    private static boolean holdsNumbers(Rows rows, int column) {
        return rows.values().stream().anyMatch(row -> row.get(column) instanceof BigDecimal);
    }
}
