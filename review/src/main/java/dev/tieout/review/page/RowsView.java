package dev.tieout.review.page;

import dev.tieout.Rows;
import dev.tieout.registry.Metric;
import dev.tieout.text.Figures;
import dev.tieout.text.Prose;
import java.math.BigDecimal;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A result as a table. */
final class RowsView {
    private static final int ROWS_SHOWN = 25;

    private RowsView() {}

    /**
     * Renders the first rows.
     *
     * @param total the rows of the whole result
     * @param differing the figure to mark, as the one furthest from the other result
     */
    static Html table(String caption, Rows rows, int total, @Nullable Metric metric, @Nullable BigDecimal differing) {
        List<List<@Nullable Object>> shown =
                rows.values().stream().limit(ROWS_SHOWN).toList();
        BitSet numeric = new BitSet();
        shown.forEach(row -> IntStream.range(0, row.size())
                .filter(i -> row.get(i) instanceof BigDecimal)
                .forEach(numeric::set));
        // With several numeric columns, nothing says which one is in the metric's unit.
        Metric unit = numeric.cardinality() == 1 ? metric : null;
        Html heading = Html.of("tr");
        for (int i = 0; i < rows.columns().size(); i++) {
            heading.add(
                    Html.of(numeric.get(i) ? "th.figure" : "th", rows.columns().get(i))
                            .with("scope", "col"));
        }
        Html body = Html.of("tbody");
        for (List<@Nullable Object> row : shown) {
            Html line = Html.of("tr");
            for (int i = 0; i < Math.min(row.size(), rows.columns().size()); i++) {
                Object cell = row.get(i);
                String text =
                        unit == null ? Figures.inColumn(rows.columns().get(i), cell) : Figures.inTable(cell, unit);
                boolean marked =
                        differing != null && cell instanceof BigDecimal number && number.compareTo(differing) == 0;
                line.add(Html.of("td" + (numeric.get(i) ? ".figure" : "") + (marked ? ".differs" : ""), text));
            }
            body.add(line);
        }
        Html table = Html.of("table")
                .add(Html.of("caption", caption))
                .add(Html.of("thead").add(heading))
                .add(body);
        return Html.of("div.rows").add(table).add(extent(rows, shown.size(), total));
    }

    private static @Nullable Html extent(Rows rows, int shown, int total) {
        if (total == 0) {
            return Html.of("p.note", "No rows.");
        }
        if (shown < total) {
            return Html.of("p.note", "The first " + shown + " of " + Prose.count(total, "row") + ".");
        }
        return rows.cut() ? Html.of("p.note", "The row limit cut this result short.") : null;
    }
}
