package dev.tieout.documents.internal.claim;

import dev.tieout.documents.internal.claim.Table.BodyRow;
import dev.tieout.documents.internal.content.Cell;
import dev.tieout.documents.internal.words.Notation;
import dev.tieout.documents.internal.words.Printed;
import dev.tieout.documents.internal.words.Units;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Finds the tables in a grid, and in each its titles, headings, labels and figures. */
final class TableFinder {
    static final Pattern YEAR = Pattern.compile("(19[89]|20[0-5])\\d");
    private static final Pattern NO_FIGURE = Pattern.compile("(?i)n/?[am]|n\\.[am]\\.?|tb[cd]");
    private static final Pattern REFERENCES =
            Pattern.compile("(?i)(?:.* )?(?:notes?|ref\\.?|code|id|#|no\\.?|rank|page)");
    private static final Pattern REMARKS = Pattern.compile(
            "(?i)notes?|comments?|commentary|owner|status|source|definition|ref\\.?|account (type|class)");
    private static final Pattern SERIALS = Pattern.compile("(?i)(?:s[rl]?|serial)\\.? ?no\\.?");
    private static final Pattern SERIAL = Pattern.compile("(?i)\\(?(?:[ivx]{1,5}|[a-z]|\\d{1,2})[.)]?");
    private static final Pattern UNITS_NOTE =
            Pattern.compile("(?i)\\(.*\\)|(?:all|amounts?|figures|in|rs|inr|\\p{Sc})(?!\\p{L}).*");
    private static final int ROWS_AHEAD = 5;

    private final List<List<Cell>> rows;
    private final Notation notation;
    private final List<Map<Integer, Printed>> figures = new ArrayList<>();
    private final List<Table> tables = new ArrayList<>();
    private final List<Cell> loose = new ArrayList<>();
    private final List<BodyRow> pending = new ArrayList<>();
    private Table table = empty();
    private List<Cell> lastLabels = List.of();

    private TableFinder(List<List<Cell>> rows, Notation notation) {
        this.rows = withoutSerialNumbers(rows);
        this.notation = notation;
        this.rows.forEach(row -> figures.add(figuresOf(row)));
        takeMarks();
    }

    /** Under "Sr. No.", the "IV" before a label only counts the rows. */
    private static List<List<Cell>> withoutSerialNumbers(List<List<Cell>> rows) {
        List<List<Cell>> plain = new ArrayList<>();
        int column = -1;
        for (List<Cell> row : rows) {
            boolean serial = row.size() > 1
                    && row.get(0).column() == column
                    && SERIAL.matcher(row.get(0).words()).matches()
                    && row.get(1).words().matches("\\W*\\p{L}.*");
            if (row.size() > 1 && SERIALS.matcher(row.get(0).words()).matches()) {
                column = row.get(0).column();
                serial = true;
            }
            plain.add(serial ? row.subList(1, row.size()) : row);
        }
        return plain;
    }

    /** "F" and "A" in a column of their own belong to the variance before them. With no "F" there, "A" may be amber. */
    private void takeMarks() {
        Set<Integer> columns = rows.stream()
                .flatMap(List::stream)
                .filter(cell -> cell.words().matches("(?i)f|fav|f ?/ ?[au]"))
                .map(Cell::column)
                .collect(Collectors.toSet());
        for (int index = 0; index < rows.size(); index++) {
            for (Cell cell : rows.get(index)) {
                if (columns.contains(cell.column()) && cell.words().matches("(?i)f|fav|a|adv|u|unfav")) {
                    figures.get(index)
                            .computeIfPresent(
                                    cell.column() - 1,
                                    (column, figure) ->
                                            figure.marked(cell.words().matches("(?i)f.*")));
                }
            }
        }
    }

    static List<Table> in(List<List<Cell>> rows, Notation notation) {
        TableFinder finder = new TableFinder(rows, notation);
        Optional<Integer> edge = finder.edgeOfSecondTable();
        if (edge.isEmpty()) {
            return finder.find();
        }
        return Stream.of(true, false)
                .map(left -> rows.stream()
                        .map(row -> row.stream()
                                .filter(cell -> (cell.column() < edge.get()) == left)
                                .toList())
                        .toList())
                .flatMap(side -> in(side, notation).stream())
                .toList();
    }

    /** A column of labels that has an empty column before it, and figures on both sides. */
    private Optional<Integer> edgeOfSecondTable() {
        Set<Integer> used =
                rows.stream().flatMap(List::stream).map(Cell::column).collect(Collectors.toSet());
        int first = figures.stream()
                .flatMap(row -> row.keySet().stream())
                .min(Integer::compare)
                .orElse(0);
        boolean labelled = IntStream.range(0, rows.size())
                .anyMatch(index ->
                        !figures.get(index).isEmpty() && rows.get(index).get(0).column() < first);
        return IntStream.range(0, labelled ? rows.size() : 0)
                .boxed()
                .flatMap(index -> rows.get(index).stream()
                        .filter(cell -> !figures.get(index).containsKey(cell.column())
                                && !NO_FIGURE.matcher(cell.words()).matches())
                        .map(Cell::column)
                        .filter(column -> column > first
                                && !used.contains(column - 1)
                                && figures.get(index).containsKey(column + 1)))
                .min(Integer::compare);
    }

    /** A year, or a code before a name, is the row's label. */
    private Map<Integer, Printed> figuresOf(List<Cell> row) {
        Map<Integer, Printed> found = new TreeMap<>();
        row.forEach(cell -> Printed.of(cell, notation).ifPresent(figure -> found.put(cell.column(), figure)));
        if (found.size() > 1 && row.get(0).words().matches("\\d+") && !areYears(found)) {
            boolean beforeName = !found.containsKey(row.get(1).column());
            boolean beforeFigures = YEAR.matcher(row.get(0).words()).matches();
            if (beforeName || beforeFigures) {
                found.remove(row.get(0).column());
            }
        }
        return found;
    }

    private static boolean areYears(Map<Integer, Printed> row) {
        return row.values().stream()
                .allMatch(figure -> YEAR.matcher(figure.words()).matches());
    }

    private List<Table> find() {
        boolean afterGap = true;
        for (int index = 0; index < rows.size(); index++) {
            List<Cell> row = rows.get(index);
            Map<Integer, Printed> own = figures.get(index);
            if (!own.isEmpty() && !headsYears(index, afterGap)) {
                body(row, own);
            } else if (!row.isEmpty() && isHeading(index)) {
                heading(index, afterGap);
            } else {
                pending.add(new BodyRow(
                        row.stream()
                                .filter(cell -> !NO_FIGURE.matcher(cell.words()).matches())
                                .toList(),
                        Map.of(),
                        Map.of()));
                own.keySet()
                        .forEach(column -> row.stream()
                                .filter(cell -> cell.column() == column)
                                .forEach(loose::add));
            }
            afterGap = row.isEmpty();
        }
        pending.forEach(row -> loose.addAll(row.labels()));
        // A note below a table may give its units.
        loose.stream()
                .filter(cell -> cell.words().matches("(?i).*(thousands|millions|lakhs|lacs|crores|000).*"))
                .forEach(cell -> table.titles().add(0, cell));
        tables.add(table);
        return tables.stream().filter(found -> !found.rows().isEmpty()).toList();
    }

    /** Whether a row's figures are years that head columns. A count may look like one, as in "Orders 2019". */
    private boolean headsYears(int index, boolean afterGap) {
        Map<Integer, Printed> own = figures.get(index);
        if (table.rows().isEmpty()
                && (own.size() > 1
                        || rows.get(index).size() > 2
                        || (table.headings().isEmpty()
                                && !rows.get(index).get(0).words().matches(".*\\p{L}{4}.*")))
                && own.values().stream().allMatch(figure -> figure.words().matches(YEAR + "\\.?(0[1-9]|1[0-2])"))) {
            return true;
        }
        if (!areYears(own) || index + 1 == rows.size()) {
            return false;
        }
        boolean atTop = table.rows().isEmpty();
        if (atTop
                && (table.headings().isEmpty() || own.size() == rows.get(index).size())) {
            return true;
        }
        List<Integer> years = own.values().stream()
                .map(year -> Integer.valueOf(year.words()))
                .distinct()
                .toList();
        boolean consecutive = years.size() > 1 && Collections.max(years) - Collections.min(years) == years.size() - 1;
        return (consecutive && (atTop || afterGap)) || (own.size() > 1 && !pending.isEmpty());
    }

    private Stream<Integer> columnsAhead(int index) {
        return IntStream.range(index + 1, rows.size())
                .mapToObj(figures::get)
                .limit(10L * ROWS_AHEAD)
                .filter(row -> !row.isEmpty() && !(areYears(row) && row.size() > 1))
                .limit(ROWS_AHEAD)
                .flatMap(row -> row.keySet().stream());
    }

    private int firstFigureColumn(int index) {
        return columnsAhead(index).min(Integer::compare).orElse(Integer.MAX_VALUE);
    }

    private boolean isHeading(int index) {
        Set<Integer> columns = columnsAhead(index).collect(Collectors.toSet());
        int first = firstFigureColumn(index);
        // Where the labels stand between the figures, the titles start over the first of those.
        Cell lone = rows.get(index).get(0);
        if (first == 0
                && rows.get(index).size() == 1
                && columns.size() > 1
                && (lone.span() == 1 || columns.stream().allMatch(lone::covers))
                && table.headings().isEmpty()
                && figures.get(index + 1).isEmpty()) {
            return false;
        }
        return rows.get(index).stream()
                .anyMatch(cell -> cell.column() >= first
                        && columns.stream().anyMatch(cell::covers)
                        && !NO_FIGURE.matcher(cell.words()).matches());
    }

    private void heading(int index, boolean afterGap) {
        List<Cell> row = rows.get(index);
        int firstFigures = firstFigureColumn(index);
        if (!table.rows().isEmpty()) {
            tables.add(table);
            // Headings that are only repeated, as on a new page, are still under their titles.
            boolean untitled = pending.stream().allMatch(line -> line.labels().isEmpty());
            table = new Table(
                    new ArrayList<>(untitled ? table.titles() : List.of()), new ArrayList<>(), new ArrayList<>());
        } else if (afterGap || !pending.isEmpty()) {
            table.headings().forEach(table.titles()::addAll);
            table.headings().clear();
        }
        pending.forEach(line -> table.titles().addAll(line.labels()));
        pending.clear();
        lastLabels = List.of();
        // Units may stand alone at the top right, or over labels that stand between the figures.
        boolean note = row.size() == 1
                && table.headings().isEmpty()
                && figures.get(index + 1).isEmpty()
                && UNITS_NOTE.matcher(row.get(0).words()).matches()
                && columnsAhead(index)
                        .max(Integer::compare)
                        .filter(row.get(0)::covers)
                        .isPresent();
        row.stream()
                .filter(cell -> (cell.column() < firstFigures && !headsNothing(cell, index))
                        || (Units.in(cell.words()).power() > 0
                                && (note || columnsAhead(index).noneMatch(cell::covers))))
                .forEach(table.titles()::add);
        table.headings()
                .add(row.stream().filter(cell -> cell.column() >= firstFigures).toList());
    }

    /** The heading of an empty column after the labels says nothing of the table. "Entity:" may stand before a title. */
    private boolean headsNothing(Cell heading, int index) {
        List<Cell> below = rows.stream()
                .skip(index + 1L)
                .limit(10L * ROWS_AHEAD)
                .flatMap(List::stream)
                .toList();
        return rows.get(index).stream().noneMatch(cell -> cell.words().endsWith(":"))
                && Units.in(heading.words()).equals(Units.NONE)
                && below.stream().anyMatch(cell -> cell.column() < heading.column())
                && below.stream().noneMatch(cell -> heading.covers(cell.column()));
    }

    private void body(List<Cell> row, Map<Integer, Printed> all) {
        if (table.rows().isEmpty() && table.headings().isEmpty()) {
            pending.forEach(line -> table.titles().addAll(line.labels()));
            pending.clear();
        }
        table.rows().addAll(pending);
        pending.clear();
        Map<Integer, Printed> own = new TreeMap<>(all);
        own.entrySet()
                .removeIf(figure -> figure.getValue().words().matches("\\d{1,2}")
                        && all.size() > 1
                        && REFERENCES.matcher(table.heading(figure.getKey())).matches()
                        && figure.getKey().equals(Collections.min(all.keySet())));
        int end = own.isEmpty() ? 0 : endOfLabels(row, own);
        List<Cell> labels = new ArrayList<>(row.stream()
                .filter(cell -> cell.column() < end
                        && !all.containsKey(cell.column())
                        && !NO_FIGURE.matcher(cell.words()).matches())
                .filter(cell -> cell.equals(row.get(0))
                        || table.titles().stream()
                                .noneMatch(corner -> corner.column() == cell.column()
                                        && REMARKS.matcher(corner.words()).matches()))
                .toList());
        // As in a pivot table, an outer label holds for the rows below it.
        if (lastLabels.size() > 1 && !labels.isEmpty()) {
            int start = labels.get(0).column();
            labels.addAll(
                    0,
                    lastLabels.stream()
                            .filter(cell ->
                                    cell.column() < start && !cell.words().matches("(?!" + YEAR + "$)\\d{3,}"))
                            .toList());
        }
        lastLabels = labels;
        table.rows()
                .add(new BodyRow(
                        labels,
                        own,
                        row.stream()
                                .collect(Collectors.toMap(Cell::column, Function.identity(), (one, other) -> one))));
    }

    /** Labels stand before the figures, or else between them, with the month on one side and the year on the other. */
    private static int endOfLabels(List<Cell> row, Map<Integer, Printed> own) {
        return own.containsKey(row.get(0).column()) ? Collections.max(own.keySet()) : Collections.min(own.keySet());
    }

    private static Table empty() {
        return new Table(new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
    }
}
