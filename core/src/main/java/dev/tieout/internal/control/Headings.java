package dev.tieout.internal.control;

import dev.tieout.Rows;
import dev.tieout.internal.sql.facts.DataFacts;
import dev.tieout.internal.warehouse.Catalog;
import dev.tieout.internal.warehouse.Table;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * The signs that a row of a list, such as a chart of accounts, heads other rows where no column is named as a parent.
 * Each can be chance, so they count only for a row that is never posted to.
 */
final class Headings {
    private static final Catalog.Fact<Headings> HEADINGS = new Catalog.Fact<>();
    private static final int MOST_ROWS = 5_000;
    private static final String SEPARATOR = "\\s*[-:./>|\\\\–]\\s*";
    private static final Pattern STEPS = Pattern.compile("\\s*[:./>|\\\\]\\s*");
    private static final Pattern CODE = Pattern.compile("(?i).*(?:code|no|num|number|id|nominal|account)");
    private static final Pattern HEADING = Pattern.compile(
            "(?i)(?:.*[_ ]|is)?(?:head(?:er|ing)|group|summary|(?:sub)?total|parent|placeholder)(?:[_ ]?(?:account|flag))?");
    private static final Pattern POSTABLE = Pattern.compile("(?i).*(?:postable|posting|leaf|detail).*");
    private static final Pattern LEVEL = Pattern.compile("(?i)(?:.*_)?(?:level|lvl|depth|indent\\w*)");
    private static final Pattern YES = Pattern.compile("(?i)1|y|yes|t|true");
    private static final Pattern NO = Pattern.compile("(?i)0|n|no|f|false");
    private static final Pattern SMALL_NUMBER = Pattern.compile("\\d{1,2}");

    private final Table table;
    private final int name;
    private final List<Integer> columns;
    private final List<Integer> keys;
    private final List<List<String>> rows;

    private Headings(Table table, int name, DataFacts data) {
        this.table = table;
        this.name = name;
        Set<Integer> pointingElsewhere = data.catalog().links(table).stream()
                .filter(link -> !link.parent().equals(table))
                .flatMap(link -> link.columns().stream())
                .collect(Collectors.toSet());
        this.columns = IntStream.range(0, table.fields().size())
                .filter(column -> column == name
                        || !(table.fields().get(column).hidden()
                                || table.isSensitive(column)
                                || pointingElsewhere.contains(column)))
                .boxed()
                .toList();
        this.rows = data.rowCount(table) > MOST_ROWS || table.timeColumn() >= 0 ? List.of() : read(data);
        this.keys = columns.stream()
                .filter(column -> column == name || table.isKey(column) || isNamed(column, CODE))
                .filter(column -> column == name
                        || rows.stream()
                                        .map(row -> cell(row, column))
                                        .distinct()
                                        .count()
                                == rows.size())
                .toList();
    }

    static Headings of(Slicer slicer, DataFacts data) {
        return data.catalog()
                .derived(
                        HEADINGS, slicer.dimension().name(), () -> new Headings(slicer.table(), slicer.column(), data));
    }

    private List<List<String>> read(DataFacts data) {
        Rows found = data.rows(columns.stream()
                .map(column -> "CAST(" + table.sql(column) + " AS VARCHAR)")
                .collect(Collectors.joining(", ", "SELECT ", " FROM " + table.sqlName())));
        return found.values().stream()
                .map(row -> row.stream()
                        .map(cell -> cell == null ? "" : cell.toString())
                        .toList())
                .toList();
    }

    private String cell(List<String> row, int column) {
        return row.get(columns.indexOf(column));
    }

    private boolean isNamed(int column, Pattern pattern) {
        return pattern.matcher(table.nameOf(column)).matches();
    }

    /** The names of the rows that may lie beneath the one row with a name. */
    List<String> beneath(String value) {
        List<List<String>> named =
                rows.stream().filter(row -> cell(row, name).equals(value)).toList();
        if (named.size() != 1) {
            return List.of();
        }
        List<String> head = named.get(0);
        Predicate<List<String>> isBeneath = row -> false;
        for (int column : columns) {
            Predicate<String> sign = keys.contains(column) ? extending(head, column) : marking(head, column);
            isBeneath = isBeneath.or(row -> sign.test(cell(row, column)));
        }
        return rows.stream()
                .filter(isBeneath)
                .map(row -> cell(row, name))
                .filter(other -> !other.isEmpty() && !other.equals(value))
                .toList();
    }

    /** As "Travel - Flights" extends "Travel", 7.1 extends 7, and 7010 extends 7000. */
    private Predicate<String> extending(List<String> head, int column) {
        String own = cell(head, column);
        String stem = own.replaceFirst("0+$", "");
        String numbered = own.matches("\\d+00") ? "|" + stem + "\\d{" + (own.length() - stem.length()) + "}" : "";
        return Pattern.compile(Pattern.quote(own) + SEPARATOR + ".+" + numbered).asMatchPredicate();
    }

    /** A column may mark the heading as one, give it a higher level, or hold its key in the rows beneath it. */
    private Predicate<String> marking(List<String> head, int column) {
        String own = cell(head, column);
        if (HEADING.matcher(own).matches()
                || (isNamed(column, HEADING) && YES.matcher(own).matches())
                || (isNamed(column, POSTABLE) && NO.matcher(own).matches())) {
            return other -> !other.equals(own);
        } else if (isNamed(column, LEVEL) && SMALL_NUMBER.matcher(own).matches()) {
            // A deeper row may lie under another heading, so only the one that is listed next tells.
            int next = rows.indexOf(head) + 1;
            Predicate<String> isDeeper =
                    other -> SMALL_NUMBER.matcher(other).matches() && Integer.parseInt(other) > Integer.parseInt(own);
            return next < rows.size() && isDeeper.test(cell(rows.get(next), column)) ? isDeeper : other -> false;
        }
        // A tier or a count equals some small key by chance, but it leaves no row blank as a root does.
        boolean hasRoot = rows.stream().anyMatch(row -> cell(row, column).matches("0?"));
        List<String> names = keys.stream()
                .map(key -> cell(head, key))
                .filter(key ->
                        !key.isEmpty() && (hasRoot || !SMALL_NUMBER.matcher(key).matches()))
                .toList();
        return other -> names.contains(other)
                || (!other.matches("\\d+\\.\\d+") && STEPS.splitAsStream(other).anyMatch(names::contains));
    }
}
