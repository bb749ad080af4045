package dev.tieout.runner.ingest.init.profile;

import dev.tieout.runner.ingest.load.GroupTable;
import dev.tieout.text.Prose;
import java.util.List;
import java.util.regex.Pattern;

/** Makes one dimension of the headings that a load kept from a grouped report. Nested ones are a tree. */
public final class Headings {
    private Headings() {}

    /** Joins the rows to the table of headings that the load wrote beside them. */
    public static void link(TableProfile rows, TableProfile headings, Dimensions dimensions) {
        Column path = headings.column("path").orElseThrow();
        rows.columns.stream()
                .filter(column -> column.name().endsWith(GroupTable.PATH))
                .reduce((earlier, later) -> later)
                .ifPresent(link -> {
                    String name = link.name().substring(0, link.name().length() - GroupTable.PATH.length());
                    headings.key = new Guess<>(List.of(path), "Declared by the database.");
                    headings.parent = headings.column("parent_path")
                            .filter(parent -> parent.filled() > 0)
                            .orElse(null);
                    rows.references.put(
                            link, new Guess<>(new TableProfile.Target(headings, path), "The load wrote both."));
                    rows.headings = headings;
                    rows.columns.stream()
                            .filter(column ->
                                    column.name().matches("(?i)" + Pattern.quote(name) + "(?:_level_\\d+|_path)?"))
                            .forEach(column -> dimensions.skip(rows, column));
                    dimensions.add(name, headings, headings.column("name").orElseThrow(), "The report's headings.");
                });
    }

    /** Lets another table's column, such as a budget's accounts, be sliced by the same headings, if most are. */
    public static void share(TableProfile rows, TableProfile other, Column column, Profiler profiler) {
        TableProfile headings = rows.headings;
        if (headings != null) {
            TableProfile.Target name =
                    new TableProfile.Target(headings, headings.column("name").orElseThrow());
            long found = headings.isUnique(name.column()) ? profiler.matches(other, column, name) : 0;
            if (2 * found > other.rows) {
                other.references.put(
                        column,
                        new Guess<>(name, found + " of " + Prose.count(other.rows, "row") + " find one there."));
            }
        }
    }
}
