package dev.tieout.runner.ingest.load;

import dev.tieout.documents.sheet.Row;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The groups of a report, and how they nest. A group runs from its heading to the last total that names it, so the
 * whole report must be seen before any row can be placed.
 */
final class GroupOutline {
    private static final int MOST_HEADING_CELLS = 3;
    private static final String CAPTION = "(?i)^(?:(?:gl |nominal )?account(?: name| code)?|acct|konto|n/c) ?: *(?=.)";
    private static final Pattern CAPTIONS = Pattern.compile(CAPTION);
    private static final int MOST_GROUPS = 100_000;

    /** A heading row, and the rows beneath it. */
    static final class Group {
        final long line;
        final String name;

        @Nullable
        Group parent;

        private final int column;
        private final long place;
        private final boolean needsTotal;
        private long lastTotal;

        private Group(Row row, String name, long place, boolean needsTotal) {
            this.line = row.line();
            this.name = name;
            this.column = ReportCells.filled(row).findFirst().orElseThrow();
            this.place = place;
            this.needsTotal = needsTotal;
        }

        boolean endsBefore(long at) {
            return lastTotal > 0 && lastTotal < at;
        }

        /** The names from the outermost group down to this one. */
        List<String> path() {
            List<String> path = new ArrayList<>();
            for (Group group = this; group != null; group = group.parent) {
                path.add(0, group.name);
            }
            return path;
        }
    }

    private final ReportCells cells;
    private final List<String> headings;
    private final boolean dated;
    private final List<Group> found = new ArrayList<>();
    private final List<Group> open = new ArrayList<>();
    private final Map<Long, Group> byHeading = new LinkedHashMap<>();
    private final Map<Long, Group> byTotal = new HashMap<>();
    private final Set<Integer> columnsWithText = new HashSet<>();
    private final Set<Integer> columnsOfLaterLines = new HashSet<>();
    private final Map<Long, Group> byFirstRow = new HashMap<>();
    private final ParentRows parentRows;
    private final Set<String> totalNames = new HashSet<>();
    private @Nullable Row sinceTotal;
    private long sinceTotalPlace;
    private Sums sums;
    private long firstLines;
    private long laterLines;
    private long rows;
    private long lastData;
    private boolean named;

    /**
     * An empty outline.
     *
     * @param dated whether the rows of data have dates, as a ledger's have and a budget's have not
     * @param periods the columns of periods that will be turned into rows
     */
    GroupOutline(ReportCells cells, List<String> headings, boolean dated, List<Integer> periods) {
        this.parentRows = new ParentRows(cells, periods);
        this.cells = cells;
        this.headings = headings;
        this.dated = dated;
        this.sums = new Sums(headings.size());
    }

    void add(Row row) {
        rows++;
        String label = cells.label(row);
        boolean hasDate = ReportCells.hasDate(row);
        String total = ReportCells.totalOf(label);
        if (ReportCells.isOpening(label) || ReportCells.isClosing(label)) {
            lastData = rows;
        } else if (total != null && !(dated && hasDate)) {
            close(total, row);
            if (!dated && totalNames.size() < MOST_GROUPS) {
                totalNames.add(total);
            }
            nameSection(byTotal.containsKey(row.line()) ? "" : total, label, row);
        } else if (isCaptioned(row, hasDate)) {
            start(row, captionedName(row), false);
        } else if (ReportCells.isNetMovement(label) && !hasDate) {
            // It follows a group's total, and is neither a heading nor a line of an entry.
            return;
        } else if (isHeading(row, hasDate)) {
            start(row, ReportCells.joined(row, " ").replaceFirst(CAPTION, ""), false);
        } else if (dated && !hasDate && !label.isEmpty() && row.filled() == 2) {
            // A heading may carry its account's opening balance.
            start(row, label, true);
            countLine(row, false);
        } else {
            lastData = rows;
            if (!dated && !ReportCells.isProfit(label)) {
                parentRows.add(row, rows);
                sinceTotalPlace = sinceTotal == null ? rows : sinceTotalPlace;
                sinceTotal = sinceTotal == null ? row : sinceTotal;
                sums = sums.plus(Sums.of(row, headings.size(), cells));
            }
            if (dated && (hasDate || !label.isEmpty())) {
                countLine(row, hasDate);
            }
            if (!dated || hasDate) {
                columnsWithText.addAll(cells.texts(row));
            }
        }
    }

    /** In a sheet with no headings, "Total Income" names the rows since the last total, if it is their sum. */
    private void nameSection(String name, String label, Row total) {
        Sums printed = Sums.of(total, headings.size(), cells);
        int at = label.toLowerCase(Locale.ROOT).indexOf(name);
        if (sinceTotal != null
                && !name.isEmpty()
                && at + name.length() <= label.length()
                && byFirstRow.size() < MOST_GROUPS
                && cells.figures(total).stream()
                        .allMatch(column -> Sums.agree(printed.get(column), sums.get(column)))) {
            Group section = new Group(sinceTotal, label.substring(at, at + name.length()), rows, true);
            section.lastTotal = total.line();
            byFirstRow.put(section.line, section);
            // A heading may have other words than its total, as Revenue and Total Income have.
            Group heading = open.isEmpty() ? null : open.get(open.size() - 1);
            if (heading != null && heading.lastTotal == 0 && heading.place + 1 == sinceTotalPlace) {
                close("", total);
            }
        }
        sinceTotal = null;
        sums = new Sums(headings.size());
    }

    /** The section that starts with this row of data, and has no heading. */
    @Nullable
    Group startedAt(long line) {
        return byHeading.isEmpty() ? byFirstRow.get(line) : null;
    }

    private void countLine(Row row, boolean hasDate) {
        if (hasDate) {
            firstLines++;
        } else if (firstLines > 0 && row.cell(0).isEmpty()) {
            laterLines++;
            ReportCells.filled(row).forEach(columnsOfLaterLines::add);
        }
    }

    /** Whether only the first line of each entry has its date, as in a printed journal. */
    boolean hasLaterLines() {
        return firstLines > 1 && laterLines >= firstLines;
    }

    boolean isOnLaterLines(int column) {
        return columnsOfLaterLines.contains(column);
    }

    Collection<Group> groups() {
        return byHeading.values();
    }

    /** As in "N/C: | 4000 | Name: | Sales | Account Balance: | 120.00 CR". */
    private boolean isCaptioned(Row row, boolean hasDate) {
        return dated
                && !hasDate
                && CAPTIONS.matcher(ReportCells.joined(row, " ")).lookingAt();
    }

    private static String captionedName(Row row) {
        return ReportCells.filled(row)
                .mapToObj(row::cell)
                .takeWhile(cell -> !(cell.endsWith(":") && ReportCells.mayNameBalance(cell)))
                .filter(cell -> !cell.endsWith(":"))
                .collect(Collectors.joining(" "))
                .replaceFirst(CAPTION, "");
    }

    private boolean isHeading(Row row, boolean hasDate) {
        int first = ReportCells.filled(row).findFirst().orElseThrow();
        List<Integer> figures = cells.figures(row);
        boolean onlyCode = figures.equals(List.of(first)) && row.cell(first).matches("[\\d.-]+") && first < 2;
        return row.filled() <= MOST_HEADING_CELLS
                && row.filled() < headings.size()
                && (row.filled() == 1 || !hasDate)
                && (figures.isEmpty() || onlyCode);
    }

    private void start(Row row, String name, boolean needsTotal) {
        if (found.size() < MOST_GROUPS) {
            found.add(new Group(row, name, rows, needsTotal));
            open.add(found.get(found.size() - 1));
        }
    }

    private void close(String name, Row row) {
        int index = name.isEmpty() ? -1 : find(name);
        named |= index >= 0;
        if (name.isEmpty() && !open.isEmpty() && open.get(open.size() - 1).lastTotal == 0) {
            index = open.get(open.size() - 1).needsTotal ? -1 : open.size() - 1;
        }
        if (index >= 0) {
            Group group = open.get(index);
            group.lastTotal = row.line();
            byTotal.put(row.line(), group);
            open.subList(index + 1, open.size()).clear();
        }
    }

    /** A group may be totalled twice, for its own rows and then with its sub-groups. A total may leave out its code. */
    private int find(String name) {
        int totalled = -1;
        int partly = -1;
        for (int index = open.size() - 1; index >= 0; index--) {
            Group group = open.get(index);
            String own = group.name.toLowerCase(Locale.ROOT).replaceFirst(":$", "");
            if (own.equals(name)) {
                if (group.lastTotal == 0) {
                    return index;
                }
                totalled = Math.max(totalled, index);
            } else if (partly < 0 && group.lastTotal == 0 && (hasWords(own, name) || hasWords(name, own))) {
                partly = index;
            }
        }
        return totalled >= 0 ? totalled : partly;
    }

    private static boolean hasWords(String text, String words) {
        return text.endsWith(" " + words) || text.startsWith(words + " ");
    }

    /** Settles which rows are headings, and what each is nested in. Called after the last row. */
    void finish() {
        addParentRows();
        List<Group> groups = found.stream().filter(this::isGroup).toList();
        Deque<Group> stack = new ArrayDeque<>();
        for (int index = 0; index < groups.size(); index++) {
            Group group = groups.get(index);
            while (stack.stream().anyMatch(outer -> outer.endsBefore(group.line))) {
                stack.pop();
            }
            if (index > 0 && groups.get(index - 1).place + 1 < group.place) {
                closeUntotalled(stack, groups, index);
            }
            group.parent = stack.peek();
            stack.push(group);
            byHeading.put(group.line, group);
        }
    }

    /** A row that has a total further down holds its own amounts, whatever they equal. */
    private void addParentRows() {
        for (ParentRows.Parent parent : parentRows.find()) {
            String name = cells.label(parent.row());
            if (!name.isEmpty() && !totalNames.contains(name.toLowerCase(Locale.ROOT))) {
                Group group = new Group(parent.row(), name, parent.place(), true);
                group.lastTotal = parent.lastLine();
                found.add(group);
            }
        }
        found.sort(Comparator.comparingLong(group -> group.line));
    }

    private boolean isGroup(Group group) {
        if (group.lastTotal > 0) {
            return true;
        }
        boolean inMargin = group.column == 0
                || group.column == found.get(0).column
                || (group.column < headings.size() && headings.get(group.column).isEmpty());
        // Among undated rows, an account with no figures looks just like a heading.
        boolean expected = dated || (!named && found.get(0).place == 1);
        return !group.needsTotal && inMargin && expected && group.place < lastData;
    }

    /** With no totals to go by, a heading's column gives its depth, or else the number of headings in a row does. */
    private static void closeUntotalled(Deque<Group> stack, List<Group> groups, int index) {
        Group group = groups.get(index);
        int levels = 0;
        for (int next = index; next < groups.size() && groups.get(next).place == group.place + next - index; next++) {
            levels += groups.get(next).lastTotal == 0 ? 1 : 0;
        }
        while (!stack.isEmpty() && stack.element().lastTotal == 0 && stack.element().column >= group.column) {
            Group top = stack.element();
            if (levels <= 0 && top.column == group.column && !top.equals(groups.get(index - 1))) {
                return;
            }
            stack.pop();
            levels--;
        }
    }

    @Nullable
    Group headedAt(long line) {
        return byHeading.get(line);
    }

    @Nullable
    Group totalledAt(long line) {
        return byTotal.get(line);
    }

    /** Whether a row that is no group's heading still holds nothing but words, as a footer does. */
    boolean isRemark(Row row) {
        boolean hasDate = ReportCells.hasDate(row);
        return isHeading(row, hasDate) || isCaptioned(row, hasDate);
    }

    boolean isSubtotal(Row row) {
        return parentRows.isSubtotal(row.line());
    }

    boolean isDated() {
        return dated;
    }

    boolean hasTextIn(int column) {
        return columnsWithText.contains(column);
    }

    int depth() {
        return byHeading.values().stream()
                .mapToInt(group -> group.path().size())
                .max()
                .orElse(byFirstRow.isEmpty() ? 0 : 1);
    }

    /** The first heading, if it is beyond doubt that the file is a grouped report. */
    @Nullable
    Group evidence() {
        List<Group> groups = found.stream()
                .filter(group -> byHeading.containsKey(group.line))
                .toList();
        Set<Integer> columns = groups.stream().map(group -> group.column).collect(Collectors.toSet());
        boolean apart = columns.stream().noneMatch(columnsWithText::contains) && dated;
        return !groups.isEmpty() && (named || (groups.get(0).place == 1 && (apart || groups.size() > 1)))
                ? groups.get(0)
                : null;
    }
}
