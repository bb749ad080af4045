package dev.tieout.runner.ingest.load;

import dev.tieout.documents.sheet.Cells;
import dev.tieout.documents.sheet.Row;
import dev.tieout.documents.sheet.Sheet;
import dev.tieout.text.Prose;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The rows of a report, each with the headings that it stands under, and without totals, balances and footers. */
final class ReportRows implements DataRows {
    private final Sheet sheet;
    private final ReportCells cells;
    private final GroupOutline outline;
    private final LoadChoices.@Nullable Repeats doubtfulTotals;
    private final ReportTotals totals;
    private final int width;
    private final int depth;
    private final boolean fillsDown;
    private final List<String> headings;

    /** The file's own column that takes the group's name where it is empty, or -1. */
    private final int filledColumn;

    private final List<Row> openings = new ArrayList<>();
    private final Tally groups = new Tally();
    private final Tally balances = new Tally();
    private final Tally workedOut = new Tally();
    private final Tally remarks = new Tally();
    private final Tally ungrouped = new Tally();
    private GroupOutline.@Nullable Group latest;
    private final Tally filled = new Tally();
    private @Nullable Row firstLine;
    private String carried = "";

    ReportRows(Sheet sheet, ReportCells cells, GroupOutline outline, String name, LoadChoices choices) {
        this.sheet = sheet;
        this.cells = cells;
        this.outline = outline;
        this.doubtfulTotals = choices.totals();
        this.fillsDown = choices.report().fillDown();
        this.totals = new ReportTotals(sheet, cells);
        this.width = sheet.headings().size();
        this.depth = outline.depth();
        this.headings = new ArrayList<>(sheet.headings());
        int own = columnNamed(sheet.headings(), name);
        this.filledColumn = own >= 0 && (depth == 0 || !outline.hasTextIn(own)) ? own : -1;
        if (depth > 0 && filledColumn < 0) {
            headings.add(own < 0 ? name : name + "_group");
        }
        IntStream.range(1, depth).forEach(level -> headings.add(name + "_level_" + level));
        if (depth > 0 && choices.report().groups() != null && !choices.report().unpivot()) {
            headings.add(name + GroupTable.PATH);
        }
    }

    static int columnNamed(List<String> headings, String name) {
        return IntStream.range(0, headings.size())
                .filter(column -> headings.get(column).equalsIgnoreCase(name))
                .findFirst()
                .orElse(-1);
    }

    @Override
    public List<String> headings() {
        return headings;
    }

    @Override
    public @Nullable Row next() {
        for (Row row = sheet.nextOfAnyShape(); row != null; row = sheet.nextOfAnyShape()) {
            if (!takesAsHeading(row) && !takesAsBalance(row) && !takesAsTotal(row) && !takesAsRemark(row)) {
                sheet.checkShape(row);
                GroupOutline.Group group = groupAt(row);
                totals.add(row, group);
                if (group == null && depth > 0) {
                    ungrouped.add(row.line(), ReportCells.joined(row, " | "));
                }
                return placed(fillsDown ? filledDown(row) : row, group);
            }
        }
        return null;
    }

    /** An amount is never copied, since it would then be counted again. */
    private Row filledDown(Row row) {
        Row first = firstLine;
        if (first == null || ReportCells.hasDate(row)) {
            firstLine = row;
            return row;
        }
        filled.add(row.line(), ReportCells.joined(row, " | "));
        int own = ReportCells.filled(row).findFirst().orElse(0);
        IntStream places = IntStream.range(0, width).map(column -> {
            boolean label = cells.figure(first, column) == null
                    || (column < own && first.cell(column).matches("\\d+"));
            return row.cell(column).isEmpty() && label && !outline.isOnLaterLines(column) ? Row.added(column) : column;
        });
        return row.rearranged(
                places.toArray(),
                IntStream.range(0, width).mapToObj(first::cell).toList());
    }

    private GroupOutline.@Nullable Group groupAt(Row row) {
        GroupOutline.Group inner = latest;
        for (GroupOutline.Group group = latest; group != null; group = group.parent) {
            inner = group.endsBefore(row.line()) ? group.parent : inner;
        }
        return inner;
    }

    private boolean takesAsHeading(Row row) {
        GroupOutline.Group group = outline.headedAt(row.line());
        if (group != null) {
            latest = group;
            groups.add(row.line(), group.name);
            if (outline.isDated() && !outline.isRemark(row)) {
                keepOpening(row);
            }
        }
        latest = outline.startedAt(row.line()) == null ? latest : outline.startedAt(row.line());
        return group != null;
    }

    private boolean takesAsBalance(Row row) {
        String label = cells.label(row);
        // A dated row with other words beside the label is a transaction that someone described so.
        boolean balance = (ReportCells.isOpening(label) || ReportCells.isClosing(label))
                && !(ReportCells.hasDate(row) && cells.texts(row).size() > 2);
        if (balance) {
            balances.add(row.line(), label);
            if (ReportCells.isOpening(label) && outline.isDated()) {
                keepOpening(row);
            }
        }
        return balance;
    }

    private void keepOpening(Row row) {
        totals.addOpening(row, groupAt(row));
        List<Integer> texts = cells.texts(row);
        Row figures = row.rearranged(
                IntStream.range(0, width).map(c -> texts.contains(c) ? -1 : c).toArray(), List.of());
        openings.add(placed(figures, groupAt(row)));
    }

    private boolean takesAsTotal(Row row) {
        GroupOutline.Group named = outline.totalledAt(row.line());
        String label = cells.label(row);
        String of = ReportCells.totalOf(label);
        if (named != null && !"".equals(of)) {
            totals.check(row, named);
            return true;
        }
        if (outline.isDated() && ReportCells.hasDate(row)) {
            return false;
        }
        if (ReportCells.isNetMovement(label) || isWorkedOut(row, label)) {
            workedOut.add(row.line(), label);
            return true;
        }
        boolean unlabelled = label.isEmpty() && row.cell(0).isEmpty() && totals.hasAmounts(row);
        if (of == null && !unlabelled) {
            return false;
        }
        boolean total = "".equals(of) || totals.addsUp(row, latest) || (of != null && isTotalAnyway(row, label));
        if (total && named != null && !totals.addsUp(row, latest)) {
            totals.check(row, named);
        } else if (total) {
            totals.checkUnnamed(row, latest);
        }
        return total;
    }

    /** Total Rewards may be an account. */
    private boolean isTotalAnyway(Row row, String label) {
        if (doubtfulTotals == null && !outline.isDated()) {
            throw sheet.origin()
                    .mistake(
                            row.line(),
                            Cells.quote(label) + " is named like a total, but is not the sum of the rows above it."
                                    + " Leave such rows out with --totals skip, or load them with --totals keep.");
        }
        return doubtfulTotals != LoadChoices.Repeats.KEEP;
    }

    private boolean isWorkedOut(Row row, String label) {
        return ReportCells.isProfit(label)
                || outline.isSubtotal(row)
                || (!outline.isDated()
                        && ReportCells.totalOf(label) == null
                        && groupAt(row) == null
                        && totals.hasAmounts(row)
                        && totals.combinesSections(row));
    }

    private boolean takesAsRemark(Row row) {
        boolean remark = outline.isRemark(row);
        if (remark) {
            remarks.add(row.line(), ReportCells.joined(row, " | "));
        }
        return remark;
    }

    private Row placed(Row row, GroupOutline.@Nullable Group group) {
        List<String> path = group == null ? List.of() : group.path();
        List<String> added = new ArrayList<>();
        if (depth > 0 || filledColumn < 0 || !row.cell(filledColumn).isEmpty()) {
            carried = depth > 0 || filledColumn < 0 ? (group == null ? "" : group.name) : row.cell(filledColumn);
        }
        added.add(carried);
        IntStream.range(1, depth).forEach(level -> added.add(level <= path.size() ? path.get(level - 1) : ""));
        added.add(String.join(":", path));
        int[] from = new int[headings.size()];
        int first = filledColumn < 0 ? 0 : 1;
        for (int column = 0; column < from.length; column++) {
            from[column] = column < width ? column : Row.added(first + column - width);
        }
        if (filledColumn >= 0 && row.cell(filledColumn).isEmpty()) {
            from[filledColumn] = Row.added(0);
        }
        return row.rearranged(from, added);
    }

    @Override
    public List<String> notes() {
        List<String> notes = new ArrayList<>();
        if (groups.any()) {
            notes.add("Carried " + Prose.count(groups.count(), "heading") + ", such as " + groups.first(sheet.origin())
                    + ", down into the column " + headings.get(filledColumn < 0 ? width : filledColumn) + ".");
        }
        notes.addAll(totals.notes());
        note(notes, balances, "Left out", "of opening or closing balances");
        note(notes, workedOut, "Left out", "worked out from others");
        note(notes, remarks, "Left out", "with no figures");
        note(notes, filled, "Filled in", "from the first line of their entry");
        note(notes, ungrouped, "Loaded", "under no heading");
        return notes;
    }

    private void note(List<String> notes, Tally rows, String done, String kind) {
        if (rows.any()) {
            notes.add(done + " " + Prose.count(rows.count(), "row") + " " + kind + ", such as "
                    + rows.first(sheet.origin()) + ".");
        }
    }

    @Override
    public List<Row> openings() {
        return openings;
    }
}
