package dev.tieout.documents.sheet;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;

/** Finds what separates a file's fields: the character that cuts most lines into the same number of them. */
final class Delimiters {
    /** The first line with which a file tells Excel. */
    static final Pattern DECLARATION = Pattern.compile("(?i)\"?sep=([^\"\\r\\n])\"?[,;\\t]*(?:\\R|$)");

    /** A comma is last, because it is the one most often found inside a value. */
    private static final String CANDIDATES = "\t;|,";

    private static final int SAMPLE = 100;

    private record Fit(char delimiter, int rows, int fields) {}

    private Delimiters() {}

    static char find(String head) {
        Matcher declared = DECLARATION.matcher(head);
        if (declared.lookingAt()) {
            return declared.group(1).charAt(0);
        }
        return CANDIDATES
                .chars()
                .mapToObj(candidate -> fit(head, (char) candidate))
                .flatMap(Optional::stream)
                .max(Comparator.comparingInt(Fit::rows).thenComparingInt(Fit::fields))
                .map(Fit::delimiter)
                .orElse(',');
    }

    static CSVFormat.Builder format(char delimiter) {
        return CSVFormat.RFC4180.builder().setDelimiter(delimiter).setIgnoreSurroundingSpaces(true);
    }

    private static Optional<Fit> fit(String head, char delimiter) {
        if (head.indexOf(delimiter) < 0) {
            return Optional.empty();
        }
        List<Integer> sizes = sizes(head, delimiter);
        return sizes.stream()
                .filter(size -> size > 1)
                .distinct()
                .map(size -> new Fit(delimiter, Collections.frequency(sizes, size), size))
                // Lines that are not cut at all may be titles, but only above the table.
                .filter(fit -> 2 * fit.rows() >= sizes.size() - sizes.indexOf(fit.fields()))
                .filter(fit -> fit.rows() > 1 || sizes.get(0) == fit.fields())
                .max(Comparator.comparingInt(Fit::rows));
    }

    private static List<Integer> sizes(String head, char delimiter) {
        CSVFormat lenient = format(delimiter)
                .setIgnoreEmptyLines(true)
                .setLenientEof(true)
                .setTrailingData(true)
                .get();
        try (CSVParser parser = CSVParser.parse(head, lenient)) {
            return parser.stream().limit(SAMPLE).map(CSVRecord::size).toList();
        } catch (IOException impossible) {
            throw new UncheckedIOException(impossible);
        }
    }
}
