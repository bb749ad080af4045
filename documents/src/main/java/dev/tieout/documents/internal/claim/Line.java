package dev.tieout.documents.internal.claim;

import dev.tieout.documents.internal.claim.Choice.Weight;
import dev.tieout.documents.internal.words.Printed;
import dev.tieout.documents.internal.words.Token;
import dev.tieout.documents.sheet.Amount;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A row or a column of a table, with what it takes from the lines around it. */
final class Line {
    final String words;
    final Terms terms;
    final int indent;

    /** By the number of the line that crosses it. */
    final Map<Integer, Printed> figures = new TreeMap<>();

    /** The sections that a row stands in, the outermost first. */
    List<Line> sections = List.of();

    /** The lines that a total adds up, as far as its place shows. */
    List<Line> parts = List.of();

    /** The rows that may name the metric of a row that names only a value. */
    List<Line> neighbours = List.of();

    /** The metric that it may name with its section, as "Rooms" under "Revenue" does. Empty if there is none. */
    List<Token> compound = List.of();

    /** The label that holds the unknown words, which may be that of the line before. */
    String label;

    /** Whether its label is the metric's negative, as net cash is of net debt. */
    boolean opposite;

    /** Whether a gap or the name of a section stands before it. */
    boolean startsBlock;

    /** The rows with figures that it is indented under, as in a pivot table, the outermost first. */
    List<Line> parents = List.of();
    /** Whether its meaning is complete, so that it takes nothing from the line before. */
    boolean standsAlone;

    /** What its figures must show, where its label may not mean what it is read as. */
    @Nullable
    Weight doubt;

    /** Whether it is a year to date after months of budget, which may run past the document's own period. */
    boolean mayEndSooner;
    /** What its label does not say, and was taken from its place. Empty if nothing was. */
    String guess = "";
    /** Why its figures have no control, although its words are known. Empty if they have one. */
    String obstacle = "";

    Line(String words, Terms terms, int indent) {
        this.words = words;
        this.label = words;
        this.terms = terms;
        this.indent = indent;
    }

    /** Whether it names an account as "Expenses:Travel" does. */
    boolean isPath() {
        return words.matches("\\p{L}[^:]*:[^:\\s].*");
    }

    /** A bare zero among percentages is one. */
    Printed withUnit(Printed figure) {
        Amount amount = figure.amount();
        boolean amongPercents = amount != null
                && amount.value().signum() == 0
                && amount.unit().isEmpty()
                && figures.values().stream().anyMatch(Printed::isPercent)
                && figures.values().stream()
                        .allMatch(other -> other.isPercent() || other.words().equals(figure.words()));
        return amongPercents
                ? new Printed(
                        figure.text(), figure.start(), figure.end(), new Amount(BigDecimal.ZERO, "%", false), false)
                : figure;
    }

    /** An opening balance and its movements, without the rows that only break one of them down. */
    static List<Line> withoutDetails(List<Line> run) {
        int deepest = Math.max(run.get(0).indent, run.get(1).indent);
        return run.stream()
                .filter(line -> line.equals(run.get(0))
                        || (line.indent <= deepest
                                && !line.words.matches("(?i)\\W*(of which|o/w|thereof|incl\\w*|memo)\\b.*")))
                .toList();
    }

    boolean isTotal() {
        return terms.total || terms.isBareTotal();
    }
}
