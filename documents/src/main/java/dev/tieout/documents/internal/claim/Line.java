package dev.tieout.documents.internal.claim;

import dev.tieout.documents.internal.words.Printed;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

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

    /** The label that holds the unknown words, which may be that of the line before. */
    String label;

    /** Whether a gap or the name of a section stands before it. */
    boolean startsBlock;

    Line(String words, Terms terms, int indent) {
        this.words = words;
        this.label = words;
        this.terms = terms;
        this.indent = indent;
    }

    boolean isTotal() {
        return terms.total || terms.isBareTotal();
    }
}
