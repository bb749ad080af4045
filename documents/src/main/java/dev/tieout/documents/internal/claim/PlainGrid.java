package dev.tieout.documents.internal.claim;

import dev.tieout.documents.internal.content.Cell;
import dev.tieout.documents.internal.content.Text;
import dev.tieout.documents.internal.words.Notation;
import dev.tieout.documents.internal.words.Printed;
import dev.tieout.documents.internal.words.WordLists;
import java.time.Month;
import java.time.format.TextStyle;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Rewrites the layouts of exports and dashboards as the plain one: titles, headings, and labelled rows of figures. */
final class PlainGrid {
    private static final String FISCAL = "(?i)(fiscal |financial |accounting |posting )?";
    private static final Pattern YEARS = Pattern.compile(FISCAL + "(?:year|yr)|(fy)");
    private static final Pattern STRETCHES =
            Pattern.compile(FISCAL + "(period|month|quarter|qtr)(?: (?:no\\.?|number|#))?");
    private static final Pattern KEYS = Pattern.compile(YEARS + "|period");
    private static final Pattern FROM =
            Pattern.compile("(?i)(?:(?:date|period) from|from(?: date| period)?|start date):? (.*\\d.*)");
    private static final Pattern TO =
            Pattern.compile("(?i)(?:(?:date|period) to|to(?: date| period)?|end date):? (.*\\d.*)");
    private static final Pattern BETWEEN_FIELDS =
            Pattern.compile("(?i)(?<!date|period) (?=(?:date |period )?to\\b|end date)");

    private static final Pattern STAMP =
            Pattern.compile("(?i)(?:(?:date |report )?(?:run|print(?:ed)?|created|generated|exported"
                    + "|issued|prepared)(?: (?:date|on|at))?|version|(?:g/l )?budget (?:filter|name)):?");
    private static final Pattern DATED_STAMP = Pattern.compile(STAMP
            + " (?=.*\\d[/.-]\\d\\d?[/.-]\\d|.*[a-z]{3}.*\\d{4})(?:[\\d\\s:/.,-]|(?<=\\d)(?:st|nd|rd|th)|at|[ap]m|(?:"
            + WordLists.MONTH + ")[a-z]*)++");
    private static final Pattern ORDINALS =
            Pattern.compile("(?i)#|no\\.?|(?:line|row|item|s\\.?)(?: ?no\\.?)?|rank|ref\\.?");
    private static final Pattern CODES = Pattern.compile(
            "(?i)(?:g/?l )?(?:account|acct|a/c)|n/c|cost cent(?:re|er)|(?:.*[ _])?(?:code|id)|(?:account|acct|a/c)\\.? (?:no\\.?|number|#)");

    private final List<List<Cell>> rows;
    private final Notation notation;

    private PlainGrid(List<List<Cell>> rows, Notation notation) {
        this.rows = new ArrayList<>(rows);
        this.notation = notation;
    }

    static List<List<Cell>> of(List<List<Cell>> rows, Notation notation) {
        PlainGrid grid = new PlainGrid(rows, notation);
        grid.rows.replaceAll(PlainGrid::withoutStamps);
        grid.rows.replaceAll(PlainGrid::withYearField);
        grid.joinRanges();
        grid.readKeys();
        grid.passSymbols();
        grid.raiseCaptions();
        return grid.rows;
    }

    /** The day on which a report was printed is not its period, and its version is no figure. */
    private static List<Cell> withoutStamps(List<Cell> row) {
        List<Cell> kept = new ArrayList<>();
        for (int at = 0; at < row.size(); at++) {
            String words = row.get(at).words();
            String field = at + 1 < row.size() ? words + " " + row.get(at + 1).words() : "";
            if (STAMP.matcher(words).matches()
                    && (DATED_STAMP.matcher(field).matches()
                            || field.matches("(?i)(version|.*budget \\w+):? [\\d.]+"))) {
                at++;
            } else if (!DATED_STAMP.matcher(words).matches()) {
                kept.add(row.get(at));
            }
        }
        return kept;
    }

    /** In a filter such as "Year | 2026", the year is no figure. */
    private static List<Cell> withYearField(List<Cell> row) {
        boolean field = row.size() == 2
                && YEARS.matcher(row.get(0).words()).matches()
                && TableFinder.YEAR.matcher(row.get(1).words()).matches();
        return field
                ? List.of(saying(
                        row.get(0), period(row.get(1), row.get(0).words()).words()))
                : row;
    }

    /** "From" and "To" are one period, whether they share a line or not. */
    private void joinRanges() {
        for (int index = 0; index + 1 < rows.size(); index++) {
            String[] fields = BETWEEN_FIELDS.split(words(rows.get(index)), 2);
            Matcher from = FROM.matcher(fields[0]);
            if (!from.matches() || hasFigures(rows.get(index))) {
                continue;
            }
            Matcher to = TO.matcher(fields.length > 1 ? fields[1] : words(rows.get(index + 1)));
            if (to.matches()) {
                rows.set(index, List.of(saying(rows.get(index).get(0), from.group(1) + " to " + to.group(1))));
                if (fields.length == 1) {
                    rows.set(index + 1, List.of());
                }
            }
        }
    }

    /**
     * Under "Year" and "Period", 2026 and 5 label the row. "Month" may head figures too, but then stands after a label. A
     * line's number, or a code before its name, says nothing.
     */
    private void readKeys() {
        Map<Integer, String> headings = new HashMap<>();
        for (int index = 0; index < rows.size(); index++) {
            List<Cell> row = new ArrayList<>(rows.get(index));
            boolean hasYear = row.stream()
                    .anyMatch(cell -> TableFinder.YEAR.matcher(cell.words()).matches()
                            && KEYS.matcher(headings.getOrDefault(cell.column(), ""))
                                    .matches());
            for (int at = 0; at < row.size(); at++) {
                Cell cell = row.get(at);
                String heading = headings.getOrDefault(cell.column(), "");
                if (at + 1 < row.size()
                        && hasFigures(row)
                        && FROM.matcher(heading + " " + cell.words()).matches()
                        && TO.matcher(headings.get(row.get(at + 1).column()) + " "
                                        + row.get(at + 1).words())
                                .matches()
                        && !isFigure(cell)) {
                    row.set(
                            at,
                            saying(
                                    cell,
                                    cell.words() + " to " + row.remove(at + 1).words()));
                } else if (!cell.words().matches("\\d+")) {
                    headings.put(cell.column(), cell.words().replace('_', ' '));
                } else if (at + 1 < row.size()
                        && !isFigure(row.get(at + 1))
                        && (at == 0 ? ORDINALS : CODES).matcher(heading).matches()) {
                    row.remove(at--);
                } else if (at + 1 < row.size() && (hasYear || (at == 0 && !hasLabelAfterFigure(row)))) {
                    row.set(at, period(cell, heading));
                }
            }
            rows.set(index, row);
        }
    }

    /** With the labels in the middle, the first cell is a figure too. */
    private boolean hasLabelAfterFigure(List<Cell> row) {
        return row.stream().skip(1).dropWhile(cell -> !isFigure(cell)).anyMatch(cell -> !isFigure(cell));
    }

    private static Cell period(Cell cell, String heading) {
        Matcher year = YEARS.matcher(heading);
        Matcher stretch = STRETCHES.matcher(heading);
        if (year.matches() && TableFinder.YEAR.matcher(cell.words()).matches()) {
            return saying(cell, (year.group(1) == null && year.group(2) == null ? "in " : "FY") + cell.words());
        } else if (stretch.matches() && TableFinder.YEAR.matcher(cell.words()).matches()) {
            return saying(cell, "in " + cell.words());
        } else if (stretch.matches() && cell.words().matches("20\\d\\d(0[1-9]|1[0-2])")) {
            return saying(
                    cell, cell.words().substring(0, 4) + "-" + cell.words().substring(4));
        } else if (!stretch.matches() || !cell.words().matches("0{0,2}[1-9]|0?1[0-2]")) {
            return cell;
        }
        int number = Integer.parseInt(cell.words());
        boolean ofCalendar = stretch.group(1) == null && stretch.group(2).equalsIgnoreCase("month");
        return saying(
                cell,
                ofCalendar
                        ? Month.of(number).getDisplayName(TextStyle.FULL, Locale.ENGLISH)
                        : stretch.group(2) + " " + number);
    }

    /** Where currency signs have a column of their own, a cell that is merged from it belongs to the figures' column. */
    private void passSymbols() {
        Set<Integer> symbols = rows.stream()
                .filter(this::hasFigures)
                .flatMap(List::stream)
                .filter(cell -> cell.words().matches("\\p{Sc}") && cell.column() > 0)
                .map(Cell::column)
                .collect(Collectors.toSet());
        rows.replaceAll(row -> row.stream()
                .map(cell -> symbols.contains(cell.column()) && cell.span() > 1
                        ? new Cell(
                                cell.text(), cell.column() + 1, cell.span() - 1, 0, cell.stored(), cell.hiddenPower())
                        : cell)
                .toList());
    }

    /** A row of large figures may have its names under it. */
    private void raiseCaptions() {
        List<Cell> above = List.of();
        for (int index = 0; index + 1 < rows.size(); index++) {
            List<Cell> row = rows.get(index);
            List<Cell> below = rows.get(index + 1);
            if (row.size() > 1
                    && above.size() <= 1
                    && columns(row).equals(columns(below))
                    && row.stream()
                            .allMatch(cell -> isFigure(cell)
                                    && !TableFinder.YEAR.matcher(cell.words()).matches())
                    && !hasFigures(below)) {
                Collections.swap(rows, index, index + 1);
                index++;
            } else if (!row.isEmpty()) {
                above = row;
            }
        }
    }

    private boolean isFigure(Cell cell) {
        return Printed.of(cell, notation).isPresent();
    }

    private boolean hasFigures(List<Cell> row) {
        return row.stream().anyMatch(this::isFigure);
    }

    private static List<Integer> columns(List<Cell> row) {
        return row.stream().map(Cell::column).toList();
    }

    private static String words(List<Cell> row) {
        return row.stream().map(Cell::words).collect(Collectors.joining(" "));
    }

    private static Cell saying(Cell cell, String words) {
        return Cell.of(new Text(cell.text().id(), cell.text().at(), words), cell.column(), cell.span(), cell.indent());
    }
}
