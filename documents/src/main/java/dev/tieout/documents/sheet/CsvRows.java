package dev.tieout.documents.sheet;

import dev.tieout.registry.BadInputException;
import java.io.EOFException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.CodingErrorAction;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.Locale;
import java.util.Objects;
import java.util.zip.ZipException;
import org.apache.commons.csv.CSVException;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.jspecify.annotations.Nullable;

/** The rows of a CSV file. */
final class CsvRows implements RowSource {
    private final Path file;
    private final boolean gzipped;
    private final Charset encoding;
    private final Origin origin;
    private final CsvText text;
    private final CSVParser parser;
    private final Iterator<CSVRecord> records;
    private long line = 1;

    CsvRows(Path file, boolean gzipped, SheetOptions options) {
        this.file = file;
        this.gzipped = gzipped;
        this.encoding = options.encoding();
        this.origin = new Origin(file.toString(), "line");
        if (options.sheet() != null) {
            throw new BadInputException(file + " is not a workbook, so it has no sheets. Leave out --sheet.");
        }
        CsvText opened = null;
        try {
            opened = CsvText.open(file, gzipped, encoding, CodingErrorAction.REPORT);
            String head = opened.head();
            if (head.lines().findFirst().orElse("").indexOf('\0') >= 0) {
                throw new CharacterCodingException();
            }
            char delimiter = options.delimiter() == null ? Delimiters.find(head) : options.delimiter();
            this.text = opened;
            this.parser = CSVParser.parse(text, Delimiters.format(delimiter).get());
            this.records = parser.iterator();
            if (Delimiters.DECLARATION.matcher(head).lookingAt()) {
                records.next();
            }
        } catch (IOException failure) {
            close(opened);
            throw explain(failure);
        }
    }

    @Override
    public @Nullable Row next() {
        line = parser.getCurrentLineNumber() + 1;
        text.startRow();
        try {
            if (!records.hasNext()) {
                return null;
            }
        } catch (UncheckedIOException failure) {
            throw explain(Objects.requireNonNull(failure.getCause()));
        }
        CSVRecord record = records.next();
        String[] cells = record.values();
        int indent = text.spacesAt(record.getCharacterPosition()) + (cells.length == 0 ? 0 : Cells.indent(cells[0]));
        for (int column = 0; column < cells.length; column++) {
            cells[column] = Cells.tidy(cells[column]);
        }
        return new Row(line, cells, indent);
    }

    private BadInputException explain(IOException failure) {
        if (failure instanceof CharacterCodingException) {
            return origin.mistake(
                    firstBadLine(),
                    "this is not " + encoding + " text. Name the file's encoding: Excel's plain CSV is usually"
                            + " --encoding windows-1252, and its Unicode text is --encoding UTF-16.");
        }
        if (failure instanceof CSVException) {
            return origin.mistake(
                    line,
                    "a quoted field is not closed, or goes on after its closing quote."
                            + " Close it, and write a quote inside it as two (\"\").");
        }
        if (failure instanceof CsvText.RowTooLongException) {
            return origin.mistake(
                    line,
                    String.format(Locale.US, "the row is longer than %,d characters.", CsvText.LONGEST_ROW)
                            + " Look for a quote that is never closed.");
        }
        if (failure instanceof EOFException || failure instanceof ZipException) {
            return origin.mistake(line, "the gzipped file is cut short or damaged near here. Fetch it again.");
        }
        return Sheet.unreadable(file, failure);
    }

    /** The decoder runs ahead of the parser, so the parser's line is not the one at fault. */
    private long firstBadLine() {
        try (CsvText again = CsvText.open(file, gzipped, encoding, CodingErrorAction.REPLACE)) {
            return again.head().lines().findFirst().orElse("").indexOf('\0') >= 0 ? 1 : again.firstBadLine();
        } catch (IOException failure) {
            return line;
        }
    }

    @Override
    public Origin origin() {
        return origin;
    }

    @Override
    public boolean writesEveryCell() {
        return true;
    }

    @Override
    public double progress() {
        try {
            return text.progress();
        } catch (IOException failure) {
            return Double.NaN;
        }
    }

    @Override
    public void close() {
        close(text);
    }

    private void close(@Nullable CsvText opened) {
        try {
            if (opened != null) {
                opened.close();
            }
        } catch (IOException failure) {
            throw Sheet.unreadable(file, failure);
        }
    }
}
