package dev.tieout.documents.internal.claim;

import dev.tieout.documents.internal.claim.Choice.Weight;
import dev.tieout.documents.internal.claim.Table.BodyRow;
import dev.tieout.documents.internal.content.Cell;
import dev.tieout.documents.internal.words.Printed;
import dev.tieout.documents.internal.words.Token;
import dev.tieout.documents.internal.words.Tokenizer;
import dev.tieout.documents.internal.words.WordLists;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A table's rows and columns of figures, each with what its own label says. */
final class TableLines {
    private static final int INDENT_OF_A_COLUMN = 4;
    private static final Pattern SPAN = Pattern.compile(
            "(?i)((?:for the )?(?:fiscal )?(?:quarter|year|half[ -]year|\\w+ months)s? (?:ended|ending|to)"
                    + "(?: \\p{L}+ \\d\\d| \\d\\d \\p{L}+)?)[,:]?(?: \\(.*\\))?");

    private static final String LETTER = "(?:[a-hA-H]|[ivx]{1,4}|[IVX]{1,4})";
    private static final Pattern COUNTED = Pattern.compile("^\\(?(?:" + LETTER + "|\\d\\d?)[.)] (?=\\p{L}{2})");
    private static final Pattern LETTERED = Pattern.compile("(.+) \\((" + LETTER + ")\\)");
    private static final Pattern FORMULA = Pattern.compile(" \\(" + LETTER + "(?: ?[-−–+=] ?" + LETTER + "){1,8}\\)$");
    private static final Pattern MONTH_AND_NUMBER = Pattern.compile("(?i)((?:" + WordLists.MONTH + ")\\w*) ([01]\\d)");

    final List<Line> rows = new ArrayList<>();
    final List<Line> columns = new ArrayList<>();
    /** 3 for a figure whose number format shows thousands. */
    final Map<Printed, Integer> hiddenPowers = new HashMap<>();

    private final Table table;
    private final Tokenizer tokenizer;
    /** The place in the grid of each of the columns. */
    private final List<Integer> places;

    TableLines(Table table, Tokenizer tokenizer) {
        this.table = table;
        this.tokenizer = tokenizer;
        this.places = table.columns();
        places.forEach(place -> columns.add(column(place)));
        findRows();
        findParents();
    }

    private Line column(int place) {
        int headed = table.heading(place).isEmpty() ? partner(place) : place;
        String words = table.heading(headed);
        int index = places.indexOf(place);
        // With no heading of its own beside a column that has one, it is mostly that column's percentages.
        if (index > 0
                && headed == place
                && !columns.get(index - 1).words.isEmpty()
                && (words.isEmpty() || words.equals(table.heading(places.get(index - 1))))
                && table.shareARow(place, places.get(index - 1))) {
            boolean signed = table.rows().stream()
                    .map(row -> row.figures().get(place))
                    .anyMatch(figure -> figure != null && figure.isPercent());
            Line percents = line(
                    words,
                    signed
                            ? "%"
                            : UsualNames.revenue(tokenizer).map("% of "::concat).orElse("%"),
                    0,
                    true);
            percents.doubt = Weight.DOUBTFUL;
            return percents;
        }
        // In the middle of a year, "Year end" is not the pack's own date.
        String plain = UsualNames.after(
                        columns.stream().map(before -> before.words).toList(), words)
                .replaceFirst("(?i)^year[ -]end$", "full year");
        // A letter may only name a column. Beside the same heading with "(A)", "(B)" is the budget.
        if (words.endsWith("(B)")
                && places.stream().map(table::heading).anyMatch(words.replace("(B)", "(A)")::equals)) {
            plain = words.replace("(B)", "budget");
        }
        Line column = line(words, plain, 0, true);
        // Under "Gross profit", "GP %" has a metric of its own.
        List<Cell> stacked = table.headingCells(headed);
        if (column.terms.namesSeveralMetrics()
                && stacked.size() == 2
                && tokenizer.isName(stacked.get(0).words())) {
            column = line(words, stacked.get(1).words(), 0, true);
            column.doubt = Weight.DOUBTFUL;
        }
        if (headed != place || table.borrowsHeading(place)) {
            column.guess = "that '" + words + "' is its heading";
        }
        return column;
    }

    /** Full-time equivalents may not be the headcount, and a target may not be the budget. */
    private Line line(String words, String written, int indent, boolean hasFigures) {
        Matcher month = MONTH_AND_NUMBER.matcher(written);
        String plain = month.matches() && isYear(month.group(2)) ? month.group(1) + " 20" + month.group(2) : written;
        String alike = UsualNames.alike(plain, tokenizer);
        String usual = hasFigures ? UsualNames.orTotal(alike, tokenizer) : alike;
        Terms terms = terms(usual);
        boolean equivalents = terms.metrics.isEmpty()
                && terms.unknown.stream().anyMatch(word -> word.word().matches("ftes?"))
                && !plain.matches(".*(/| per ).*")
                && tokenizer.isName("headcount");
        String solePlan = tokenizer.of("plan").get(0).typed();
        boolean target = "target".equals(terms.plan) && !solePlan.matches("plan|target");
        Line line = new Line(
                words, equivalents ? terms(plain.replaceFirst("(?i)\\bftes?\\b", "headcount")) : terms, indent);
        // A registry may have "total" in the metric's own name.
        line.terms.total |= usual.equals(alike)
                && terms.metrics.stream().anyMatch(name -> name.typed().matches("(?i)total .*"));
        line.terms.plan = target ? solePlan : line.terms.plan;
        line.doubt = target ? Weight.TENTATIVE : equivalents || !usual.equals(plain) ? Weight.DOUBTFUL : null;
        line.opposite = !usual.equals(plain) && UsualNames.isOpposite(plain, usual);
        return line;
    }

    /** "Jan 16" is a day, unless other months have the same number. */
    private boolean isYear(String number) {
        return Stream.concat(
                        places.stream().map(table::heading),
                        table.rows().stream()
                                .flatMap(row -> row.labels().stream())
                                .map(Cell::words))
                .map(MONTH_AND_NUMBER::matcher)
                .filter(other -> other.matches() && other.group(2).equals(number))
                .map(other -> other.group(1))
                .distinct()
                .skip(1)
                .findAny()
                .isPresent();
    }

    /** "Quarter ended" over the labels says what each date stands for, and "Year ended June 30" what each year does. */
    private Terms terms(String label) {
        Terms own = Labels.terms(tokenizer.ofLabel(label));
        if (!own.isDated()) {
            return own;
        }
        return table.titles().stream()
                .map(title -> SPAN.matcher(title.words()))
                .filter(Matcher::matches)
                .map(span -> Labels.terms(tokenizer.ofLabel(span.group(1) + " " + label)))
                .filter(spanned -> spanned.unknown.isEmpty() && spanned.time.size() == own.time.size())
                .findFirst()
                .orElse(own);
    }

    /** Items may stand in an inner column and their totals in an outer one, under one heading for both. */
    private int partner(int place) {
        int index = places.indexOf(place);
        int side = table.heading(places.get(0)).isEmpty() ? 1 : -1;
        return Stream.of(index + side, index - side)
                .filter(other -> other >= 0 && other < places.size())
                .map(places::get)
                .filter(other -> !table.heading(other).isEmpty() && !table.shareARow(place, other))
                .findFirst()
                .orElse(place);
    }

    private void findRows() {
        List<String> labels = table.rows().stream()
                .map(row -> row.labels().stream().map(Cell::words).collect(Collectors.joining("; ")))
                .toList();
        List<String> plain =
                labels.stream().map(label -> withoutLetter(label, labels)).toList();
        List<String> names = UsualNames.in(plain, tokenizer);
        Sections sections = new Sections();
        boolean startsBlock = true;
        for (int index = 0; index < labels.size(); index++) {
            BodyRow row = table.rows().get(index);
            String label = labels.get(index);
            Line line =
                    line(label, names.get(index), indent(row), !row.figures().isEmpty());
            if (!names.get(index).equals(plain.get(index))) {
                line.guess = "that '" + label + "' is " + names.get(index);
                line.doubt = UsualNames.isInDoubt(names.get(index), labels) ? Weight.DOUBTFUL : line.doubt;
            }
            if (!row.figures().isEmpty()) {
                // A row of figures with no label, under others, is their total.
                line.terms.total |= label.isEmpty()
                        && !startsBlock
                        && !rows.get(rows.size() - 1).words.isEmpty();
                line.sections = sections.of(line);
                line.compound = compound(line);
                line.startsBlock = startsBlock;
                startsBlock = false;
                add(line, row);
            } else if (!row.labels().isEmpty()) {
                sections.open(line);
                startsBlock = true;
            }
        }
    }

    /** Takes off the letters that count rows and refer to them. A lone "(B)" may be the budget, unless a formula has it. */
    private String withoutLetter(String label, List<String> labels) {
        if (tokenizer.isMapped(label) || tokenizer.isName(label)) {
            return label;
        }
        String plain = FORMULA.matcher(COUNTED.matcher(label).replaceFirst("")).replaceFirst("");
        Matcher lettered = LETTERED.matcher(plain);
        return lettered.matches()
                        && labels.stream()
                                .flatMap(other -> FORMULA.matcher(other).results())
                                .anyMatch(formula ->
                                        List.of(formula.group().split("\\W+")).contains(lettered.group(2)))
                ? lettered.group(1)
                : plain;
    }

    private List<Token> compound(Line row) {
        return row.sections.stream()
                .filter(section -> row.terms.metrics.isEmpty() && row.terms.values.size() == 1)
                .flatMap(section -> section.terms.metrics.stream())
                .map(metric -> row.terms.values.get(0).typed() + " " + metric.typed())
                .filter(tokenizer::isName)
                .map(name -> tokenizer.of(name).get(0))
                .filter(name -> name.is(Token.METRIC))
                .limit(1)
                .toList();
    }

    private static int indent(BodyRow row) {
        return row.labels().stream()
                .findFirst()
                .map(label -> label.column() * INDENT_OF_A_COLUMN + label.indent())
                .orElse(0);
    }

    private void add(Line line, BodyRow row) {
        row.figures().forEach((place, figure) -> {
            int number = places.indexOf(place);
            line.figures.put(number, figure);
            columns.get(number).figures.put(rows.size(), figure);
            hiddenPowers.put(
                    figure, Objects.requireNonNull(row.cells().get(place)).hiddenPower());
        });
        rows.add(line);
    }

    /** Where a block starts with an indented row, its subtotals stand below their parts, and are no parents. */
    private void findParents() {
        List<Line> open = new ArrayList<>();
        int firstIndent = 0;
        Line last = null;
        boolean amongItems = false;
        for (Line row : rows) {
            if (row.startsBlock) {
                open.clear();
                firstIndent = row.indent;
            }
            open.removeIf(parent -> parent.indent >= row.indent);
            // Accountants indent a total further than the items that it closes.
            if (last != null
                    && last.indent < row.indent
                    && (row.terms.total
                            || (amongItems
                                    && !row.terms.metrics.isEmpty()
                                    && !row.figures.values().iterator().next().isPercent()))) {
                open.remove(last);
            }
            amongItems = last != null && !row.startsBlock && last.indent == row.indent;
            last = row;
            row.parents = List.copyOf(open);
            Terms terms = row.terms;
            boolean narrows = !terms.values.isEmpty() || terms.isDated();
            if (narrows && row.indent >= firstIndent && !terms.total && !terms.isCalculated()) {
                open.add(row);
            }
        }
    }
}
