package dev.tieout.review.page;

import dev.tieout.Rows;
import dev.tieout.registry.Metric;
import dev.tieout.text.Figures;
import dev.tieout.text.Prose;
import java.math.BigDecimal;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A result as a table. */
final class RowsView {
    private static final int ROWS_AT_FIRST = 25;
    private static final int MOST_ROWS = 2_000;

    private final Rows rows;
    private final int total;
    private final @Nullable Metric metric;
    private Set<List<@Nullable Object>> unmatched = Set.of();
    private @Nullable BigDecimal differing;

    /** @param total the rows of the whole result, of which a transcript may keep only the first */
    RowsView(Rows rows, int total, @Nullable Metric metric) {
        this.rows = rows;
        this.total = total;
        this.metric = metric;
    }

    /**
     * Puts first the rows that the other result lacks.
     *
     * @param furthest the figure to mark, as the one furthest from the other result
     */
    RowsView against(@Nullable Rows other, @Nullable BigDecimal furthest) {
        differing = furthest;
        if (other != null) {
            Set<List<String>> theirs = other.values().stream().map(this::cells).collect(Collectors.toSet());
            unmatched = rows.values().stream()
                    .filter(row -> !theirs.contains(cells(row)))
                    .collect(Collectors.toSet());
        }
        return this;
    }

    /** As a reader compares them: rounded as shown, and in any order of columns. */
    private List<String> cells(List<@Nullable Object> row) {
        return row.stream().map(cell -> Figures.inTable(cell, metric)).sorted().toList();
    }

    private boolean isFurthest(@Nullable Object cell) {
        return differing != null && cell instanceof BigDecimal number && number.compareTo(differing) == 0;
    }

    Html table(String caption) {
        boolean someDiffer =
                !unmatched.isEmpty() && unmatched.size() < rows.values().size();
        List<List<@Nullable Object>> shown = rows.values().stream()
                .sorted(Comparator.comparing(row -> !unmatched.contains(row)))
                .limit(MOST_ROWS)
                .toList();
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
        for (int index = 0; index < shown.size(); index++) {
            List<@Nullable Object> row = shown.get(index);
            Html line = Html.of("tr" + (index < ROWS_AT_FIRST ? "" : ".rest")
                    + (someDiffer && unmatched.contains(row) ? ".unmatched" : ""));
            for (int i = 0; i < Math.min(row.size(), rows.columns().size()); i++) {
                Object cell = row.get(i);
                String text =
                        unit == null ? Figures.inColumn(rows.columns().get(i), cell) : Figures.inTable(cell, unit);
                line.add(
                        Html.of("td" + (numeric.get(i) ? ".figure" : "") + (isFurthest(cell) ? ".differs" : ""), text));
            }
            body.add(line);
        }
        Html table = Html.of("table")
                .add(Html.of("caption", caption + (someDiffer ? ", with the rows that differ first" : "")))
                .add(Html.of("thead").add(heading))
                .add(body);
        Html toggle = Html.of("details.more.all-rows")
                .add(Html.of("summary", "Show all " + Prose.count(shown.size(), "row")));
        return Html.of("div.rows")
                .add(table)
                .add(shown.size() > ROWS_AT_FIRST ? toggle : null)
                .add(extent(shown.size()));
    }

    private @Nullable Html extent(int shown) {
        if (total == 0) {
            return Html.of("p.note", "No rows.");
        }
        if (shown < total) {
            return Html.of("p.note", "This page has " + Words.number(shown) + " of " + Prose.count(total, "row") + ".");
        }
        return rows.cut() ? Html.of("p.note", "The row limit cut this result short.") : null;
    }
}
