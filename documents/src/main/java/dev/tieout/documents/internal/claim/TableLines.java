package dev.tieout.documents.internal.claim;

import dev.tieout.documents.internal.claim.Table.BodyRow;
import dev.tieout.documents.internal.content.Cell;
import dev.tieout.documents.internal.words.Printed;
import dev.tieout.documents.internal.words.Tokenizer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A table's rows and columns of figures, each with what its own label says. */
final class TableLines {
    private static final int INDENT_OF_A_COLUMN = 4;
    private static final Pattern SPAN =
            Pattern.compile("(?i)(for the )?(quarter|year|half[ -]year|\\w+ months)s? (ended|ending|to):?");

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
        // In the middle of a year, "Year end" is not the pack's own date.
        Line column = new Line(words, terms(words.replaceFirst("(?i)^year[ -]end$", "full year")), 0);
        if (headed != place || table.borrowsHeading(place)) {
            column.guess = "that '" + words + "' is its heading";
        }
        return column;
    }

    /** A bare "Quarter ended" over the labels says what each date stands for. */
    private Terms terms(String label) {
        Terms own = Labels.terms(tokenizer.ofLabel(label));
        if (!own.isDated()) {
            return own;
        }
        return table.titles().stream()
                .filter(title -> SPAN.matcher(title.words()).matches())
                .map(title -> Labels.terms(tokenizer.ofLabel(title.words() + " " + label)))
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
        List<String> names = UsualNames.in(labels, tokenizer);
        Sections sections = new Sections();
        boolean startsBlock = true;
        for (int index = 0; index < labels.size(); index++) {
            BodyRow row = table.rows().get(index);
            String label = labels.get(index);
            Line line = new Line(label, terms(names.get(index)), indent(row));
            if (!names.get(index).equals(label)) {
                line.guess = "that '" + label + "' is " + names.get(index);
            }
            if (!row.figures().isEmpty()) {
                // A row of figures with no label, under others, is their total.
                line.terms.total |= label.isEmpty()
                        && !startsBlock
                        && !rows.get(rows.size() - 1).words.isEmpty();
                line.sections = sections.of(line);
                line.startsBlock = startsBlock;
                startsBlock = false;
                add(line, row);
            } else if (!row.labels().isEmpty()) {
                sections.open(line);
                startsBlock = true;
            }
        }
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
        for (Line row : rows) {
            if (row.startsBlock) {
                open.clear();
                firstIndent = row.indent;
            }
            open.removeIf(parent -> parent.indent >= row.indent);
            row.parents = List.copyOf(open);
            Terms terms = row.terms;
            boolean narrows = !terms.values.isEmpty() || terms.isDated();
            if (narrows && row.indent >= firstIndent && !terms.total && !terms.isCalculated()) {
                open.add(row);
            }
        }
    }
}
