package dev.tieout.review.page;

import dev.tieout.Rows;
import dev.tieout.registry.Metric;
import dev.tieout.results.FinanceTable;
import dev.tieout.text.Figures;
import dev.tieout.text.Prose;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A result as a table. */
public final class RowsView {
    private static final int ROWS_AT_FIRST = 25;
    private static final int MOST_ROWS = 2_000;

    private final Rows rows;
    private final int total;
    private final @Nullable Metric metric;
    private Set<List<@Nullable Object>> unmatched = Set.of();
    private @Nullable BigDecimal differing;
    private boolean opens;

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

    /** Makes each row's figure a button, which the web app opens. */
    RowsView opening(boolean verified) {
        opens = verified;
        return this;
    }

    static Html figure(String classes, String text, int row) {
        Html cell = Html.of("td.figure" + classes);
        return row < 0
                ? cell.text(text)
                : cell.add(Html.of("button.opens", text).with("data-row", String.valueOf(row)));
    }

    /** As a reader compares them: rounded as shown, and in any order of columns. */
    private List<String> cells(List<@Nullable Object> row) {
        return row.stream().map(cell -> Figures.inTable(cell, metric)).sorted().toList();
    }

    private boolean isFurthest(@Nullable Object cell) {
        return differing != null && cell instanceof BigDecimal number && number.compareTo(differing) == 0;
    }

    Html table(String caption) {
        Optional<FinanceTable> laidOut = FinanceTable.of(rows).filter(table -> unmatched.isEmpty());
        return laidOut.map(table -> FinanceTableView.of(caption, table, opens)
                        .add(extent(rows.values().size())))
                .orElseGet(() -> plain(caption));
    }

    private Html plain(String caption) {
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
            String name = rows.columns().get(i);
            heading.add(Html.column(opens ? Prose.heading(name) : name, numeric.get(i)));
        }
        List<Html> lines = new ArrayList<>();
        for (List<@Nullable Object> row : shown) {
            Html line = Html.of(someDiffer && unmatched.contains(row) ? "tr.unmatched" : "tr");
            for (int i = 0; i < Math.min(row.size(), rows.columns().size()); i++) {
                Object cell = row.get(i);
                String text =
                        unit == null ? Figures.inColumn(rows.columns().get(i), cell) : Figures.inTable(cell, unit);
                line.add(
                        numeric.get(i)
                                ? figure(
                                        isFurthest(cell) ? ".differs" : "",
                                        text,
                                        opens && i == row.size() - 1 ? lines.size() : -1)
                                : Html.of("td", text));
            }
            lines.add(line);
        }
        return table(caption + (someDiffer ? ", with the rows that differ first" : ""), heading, lines)
                .add(extent(shown.size()));
    }

    /** A table whose later rows open on a click, with no script. */
    public static Html table(@Nullable String caption, Html heading, List<Html> lines) {
        Html first = Html.of("tbody");
        Html rest = Html.of("tbody.rest");
        for (int index = 0; index < lines.size(); index++) {
            (index < ROWS_AT_FIRST ? first : rest).add(lines.get(index));
        }
        boolean isLong = lines.size() > ROWS_AT_FIRST;
        Html table = Html.of("table")
                .add(caption == null ? null : Html.of("caption", caption))
                .add(Html.of("thead").add(heading))
                .add(first)
                .add(isLong ? rest : null);
        Html toggle = Html.folded("details.more.all-rows", "Show all " + Prose.count(lines.size(), "row"));
        return Html.of("div.rows").add(table).add(isLong ? toggle : null);
    }

    private @Nullable Html extent(int shown) {
        if (total == 0) {
            return Html.of("p.note", "No rows.");
        }
        if (shown < total) {
            return Html.of("p.note", "This page has " + Prose.number(shown) + " of " + Prose.count(total, "row") + ".");
        }
        return rows.cut() ? Html.of("p.note", "The row limit cut this result short.") : null;
    }
}
