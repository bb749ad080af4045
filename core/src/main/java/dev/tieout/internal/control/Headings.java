package dev.tieout.internal.control;

import dev.tieout.Rows;
import dev.tieout.internal.sql.facts.DataFacts;
import dev.tieout.internal.warehouse.Catalog;
import dev.tieout.internal.warehouse.Table;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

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
    private static final Pattern KIND = Pattern.compile("(?i).*(?:type|kind|class)");
    private static final Pattern TREE = Pattern.compile("(?i)tree|hier|link|closure|roll_?up|parent|structure");
    private static final Pattern NUMBER = Pattern.compile("\\d{1,9}");
    private static final Pattern DECIMAL = Pattern.compile("\\d+\\.\\d+");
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
    List<String> beneath(String value, DataFacts data) {
        List<List<String>> named =
                rows.stream().filter(row -> cell(row, name).equals(value)).toList();
        if (named.size() != 1) {
            return List.of();
        }
        List<String> head = named.get(0);
        Stream<List<String>> byColumns = columns.stream()
                .flatMap(column -> keys.contains(column)
                        ? where(column, extending(head, column))
                        : Stream.concat(where(column, marking(head, column)), pointingAt(head, column)));
        return Stream.concat(byColumns, linkedTo(head, data))
                .map(row -> cell(row, name))
                .filter(other -> !other.isEmpty() && !other.equals(value))
                .toList();
    }

    private Stream<List<String>> where(int column, Predicate<String> test) {
        return rows.stream().filter(row -> test.test(cell(row, column)));
    }

    /** As "Travel - Flights" extends "Travel", 7.1 extends 7, 7010 extends 7000, and 6201 extends 62. */
    private Predicate<String> extending(List<String> head, int column) {
        String own = cell(head, column);
        String stem = own.replaceFirst("0+$", "");
        String rounded =
                own.matches("\\d+00|\\d{3,}0") ? "|" + stem + "\\d{" + (own.length() - stem.length()) + "}" : "";
        // A serial number such as 12 begins 120 too.
        boolean serial = table.fields().get(column).isInteger() && table.isKey(column);
        String longer = !serial && own.matches("\\d+") ? "|" + own + "\\d+" : "";
        return Pattern.compile(Pattern.quote(own) + SEPARATOR + ".+" + rounded + longer)
                .asMatchPredicate();
    }

    /** A column may mark the heading as one, give it a higher level, or number the rows that it spans. */
    private Predicate<String> marking(List<String> head, int column) {
        String own = cell(head, column);
        if (HEADING.matcher(own).matches()
                || (isNamed(column, KIND) && own.equals("H"))
                || (isNamed(column, HEADING) && YES.matcher(own).matches())
                || (isNamed(column, POSTABLE) && NO.matcher(own).matches())) {
            return other -> !other.equals(own);
        } else if (isNamed(column, LEVEL)) {
            // A deeper row may lie under another heading, so only the one that is listed next tells.
            int next = rows.indexOf(head) + 1;
            return other -> next < rows.size() && isLess(own, cell(rows.get(next), column)) && isLess(own, other);
        }
        int right = table.indexOf("rgt");
        return other -> column == table.indexOf("lft")
                && columns.contains(right)
                && isLess(own, other)
                && isLess(other, cell(head, right));
    }

    private static boolean isLess(String one, String other) {
        return NUMBER.matcher(one).matches()
                && NUMBER.matcher(other).matches()
                && Integer.parseInt(one) < Integer.parseInt(other);
    }

    /** The rows that hold the heading's key or name in a column, alone or in a path, and those that hold theirs. */
    private Stream<List<String>> pointingAt(List<String> head, int column) {
        // A tier or a count equals some small key by chance, but has no root, which is blank or points at itself.
        boolean hasRoot = keysOf(head).anyMatch(cell(head, column)::equals)
                || where(column, cell -> cell.matches("0?")).findAny().isPresent();
        Set<List<String>> found = new LinkedHashSet<>();
        List<List<String>> above = List.of(head);
        while (!above.isEmpty()) {
            Set<String> names = above.stream()
                    .flatMap(this::keysOf)
                    .filter(key -> hasRoot || !SMALL_NUMBER.matcher(key).matches())
                    .collect(Collectors.toSet());
            above = where(
                            column,
                            cell -> names.contains(cell)
                                    || (!DECIMAL.matcher(cell).matches()
                                            && STEPS.splitAsStream(cell).anyMatch(names::contains)))
                    .filter(row -> !found.contains(row))
                    .toList();
            found.addAll(above);
        }
        return found.stream();
    }

    private Stream<String> keysOf(List<String> row) {
        return keys.stream().map(key -> cell(row, key)).filter(key -> !key.isEmpty());
    }

    /** Where a table of its own holds the tree, a row with no postings that it names is taken to head the others. */
    private Stream<List<String>> linkedTo(List<String> head, DataFacts data) {
        Catalog catalog = data.catalog();
        boolean isAbove = catalog.names().stream()
                .filter(other -> TREE.matcher(other).find())
                .flatMap(other -> catalog.find(other).stream())
                .map(other -> catalog.links(other).stream()
                        .filter(link ->
                                link.parent().equals(table) && link.columns().size() == 1)
                        .toList())
                .filter(links -> links.size() == 2)
                .flatMap(List::stream)
                .flatMap(link -> data.values(link.child(), link.columns().get(0), MOST_ROWS).stream())
                .flatMap(List::stream)
                .map(DataFacts::text)
                .anyMatch(key -> keysOf(head).anyMatch(key::equals));
        return isAbove ? rows.stream() : Stream.empty();
    }
}
