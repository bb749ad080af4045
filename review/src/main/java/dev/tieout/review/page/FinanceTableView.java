package dev.tieout.review.page;

import dev.tieout.results.FinanceTable;
import dev.tieout.text.Prose;
import java.util.ArrayList;
import java.util.List;

/** A statement or a variance, as a finance table: lines indented, totals ruled, and good and bad news marked. */
final class FinanceTableView {
    private static final int DEEPEST_INDENT = 4;

    private FinanceTableView() {}

    /** @param opens whether a figure is a button, which the web app opens */
    static Html of(String caption, FinanceTable table, boolean opens) {
        Html heading = Html.of("tr");
        for (int column = 0; column < table.headings().size(); column++) {
            heading.add(Html.column(table.headings().get(column), column >= table.labelColumns()));
        }
        List<Html> lines = new ArrayList<>();
        for (FinanceTable.Line line : table.lines()) {
            Html row = Html.of("tr.level-" + Math.min(line.level(), DEEPEST_INDENT) + (line.total() ? ".total" : ""));
            for (int column = 0; column < line.cells().size(); column++) {
                FinanceTable.Cell cell = line.cells().get(column);
                row.add(
                        column < table.labelColumns()
                                ? Html.of("td.label", cell.text())
                                : RowsView.figure(
                                        "." + Prose.hyphenated(cell.effect()), cell.text(), opens ? cell.row() : -1));
            }
            lines.add(row);
        }
        return RowsView.table(caption, heading, lines);
    }
}
