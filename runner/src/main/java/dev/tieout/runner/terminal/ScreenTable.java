package dev.tieout.runner.terminal;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;

/** Rows under headings, in columns. Figures line up on the right. */
public final class ScreenTable {
    private static final String BETWEEN = "  ";

    private final List<Text> headings = new ArrayList<>();
    private final BitSet rightAligned = new BitSet();
    private final BitSet ruled = new BitSet();
    private final List<List<Text>> rows = new ArrayList<>();

    public ScreenTable column(String heading) {
        headings.add(Text.of(heading, Tone.STRONG));
        return this;
    }

    public ScreenTable figures(String heading) {
        rightAligned.set(headings.size());
        return column(heading);
    }

    public ScreenTable row(List<Text> cells) {
        rows.add(cells);
        return this;
    }

    /** Draws a line under the figures so far, as before a total. */
    public ScreenTable rule() {
        ruled.set(rows.size());
        return this;
    }

    public void print(Screen screen) {
        List<Integer> widths =
                IntStream.range(0, headings.size()).mapToObj(this::width).toList();
        screen.line(lay(headings, widths));
        screen.line(lay(
                widths.stream()
                        .map(width -> Text.of("─".repeat(width), Tone.QUIET))
                        .toList(),
                widths));
        List<Text> rule = IntStream.range(0, widths.size())
                .mapToObj(column -> Text.of(
                        rightAligned.get(column) && headings.get(column).width() > 0
                                ? "─".repeat(widths.get(column))
                                : "",
                        Tone.QUIET))
                .toList();
        for (int row = 0; row < rows.size(); row++) {
            if (row > 0 && ruled.get(row)) {
                screen.line(lay(rule, widths));
            }
            screen.line(lay(rows.get(row), widths));
        }
    }

    private int width(int column) {
        return rows.stream()
                .mapToInt(row -> row.get(column).width())
                .reduce(headings.get(column).width(), Math::max);
    }

    private Text lay(List<Text> cells, List<Integer> widths) {
        Text line = Text.EMPTY;
        for (int column = 0; column < cells.size(); column++) {
            Text cell = cells.get(column);
            Text padding = Text.spaces(widths.get(column) - cell.width());
            line = line.and(BETWEEN).and(rightAligned.get(column) ? padding.and(cell) : cell.and(padding));
        }
        return line;
    }
}
