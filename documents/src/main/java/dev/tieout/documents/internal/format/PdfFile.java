package dev.tieout.documents.internal.format;

import dev.tieout.documents.internal.content.Block;
import dev.tieout.documents.internal.content.Cell;
import dev.tieout.documents.internal.content.Document;
import dev.tieout.documents.internal.content.Text;
import dev.tieout.documents.internal.format.PdfLines.Line;
import dev.tieout.registry.BadInputException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.pdfbox.Loader;
import org.apache.pdfbox.pdmodel.PDDocument;
import org.apache.pdfbox.pdmodel.encryption.InvalidPasswordException;

/** A PDF holds only characters and their places, so its headings, paragraphs and tables are told by their layout. */
final class PdfFile {
    private static final int MOST_PAGES = 500;
    private static final int LONGEST_HEADING = 100;
    private static final int LONGEST_SECTION = 50;
    private static final int LOWEST_LEVEL = 100;
    private static final Pattern PAGE_NUMBER = Pattern.compile("(?i)[-– ]*(page )?\\d{1,3}( ?(of|/) ?\\d{1,3})?[-– ]*");
    private static final Pattern BULLET = Pattern.compile("([-–•·▪◦●*\\p{Co}]|\\d{1,2}[.)]) .*");

    private final List<Block> blocks = new ArrayList<>();
    private float bodySize;
    private String at = "";
    private int texts;

    private PdfFile() {}

    static Document read(Path file) throws IOException {
        List<List<Line>> pages = new ArrayList<>();
        try (PDDocument document = Loader.loadPDF(file.toFile())) {
            if (document.getNumberOfPages() > MOST_PAGES) {
                throw new BadInputException("It has over " + MOST_PAGES + " pages, which is the limit. Split it.");
            }
            PdfLines lines = new PdfLines();
            for (int page = 1; page <= document.getNumberOfPages(); page++) {
                pages.add(lines.of(document, page));
            }
        } catch (InvalidPasswordException e) {
            throw new BadInputException(file + " has a password. Save it with none.", e);
        } catch (BadInputException e) {
            throw new BadInputException(file + " is too large. " + e.getMessage(), e);
        }
        pages.forEach(PdfFile::dropPageNumbers);
        if (pages.stream().allMatch(List::isEmpty)) {
            throw new BadInputException(
                    file + " has no text layer, as a scan has none. Tie out the file that it was printed from.");
        }
        return new PdfFile().read(pages);
    }

    private static void dropPageNumbers(List<Line> page) {
        for (int index : new int[] {page.size() - 1, 0}) {
            if (!page.isEmpty() && PAGE_NUMBER.matcher(page.get(index).words()).matches()) {
                page.remove(index);
            }
        }
    }

    private Document read(List<List<Line>> pages) {
        Map<Integer, Integer> lengthBySize = new HashMap<>();
        pages.stream()
                .flatMap(List::stream)
                .forEach(line ->
                        lengthBySize.merge(Math.round(line.size()), line.words().length(), Integer::sum));
        bodySize = Collections.max(lengthBySize.entrySet(), Map.Entry.comparingByValue())
                .getKey();
        List<String> notes = new ArrayList<>();
        for (int page = 1; page <= pages.size(); page++) {
            at = "page " + page;
            if (pages.get(page - 1).isEmpty()) {
                notes.add("Page " + page + " has no text layer, and was not read.");
            }
            page(pages.get(page - 1));
        }
        return new Document(blocks, notes);
    }

    private void page(List<Line> lines) {
        int prose = 0;
        for (int index = 0; index < lines.size(); index++) {
            if (PdfTable.isRow(lines.get(index)) && index >= prose) {
                int first = index;
                while (first > prose && belongsToTable(lines.get(first - 1), lines.get(first), lines.get(index))) {
                    first--;
                }
                int end = endOfTable(lines, index);
                prose(lines.subList(prose, first));
                table(lines.subList(first, end), true);
                prose = end;
            }
        }
        prose(lines.subList(prose, lines.size()));
    }

    private int endOfTable(List<Line> lines, int row) {
        int last = row;
        for (int next = row + 1; next < lines.size(); next++) {
            if (PdfTable.isRow(lines.get(next))) {
                last = next;
            } else if (!belongsToTable(lines.get(next), lines.get(next - 1), lines.get(row))) {
                break;
            }
        }
        boolean wraps = last + 1 < lines.size()
                && PdfTable.endsLabel(lines.get(last + 1))
                && belongsToTable(lines.get(last + 1), lines.get(last), lines.get(row));
        return last + (wraps ? 2 : 1);
    }

    /** A line of column headings, or the name of a section. */
    private boolean belongsToTable(Line line, Line neighbour, Line row) {
        return Math.abs(line.y() - neighbour.y()) < 4 * line.size()
                && line.size() < row.size() + 1.5
                && (line.pieces().size() > 1 || !line.words().endsWith("."))
                && line.pieces().stream().allMatch(piece -> piece.words().length() < LONGEST_SECTION);
    }

    private void table(List<Line> lines, boolean mayRunOn) {
        PdfTable table = new PdfTable(lines, this::text);
        Optional<Float> edge = table.edgeOfSecondTable();
        if (edge.isPresent()) {
            sides(lines, edge.get()).forEach(side -> table(side, false));
            return;
        }
        List<List<Cell>> rows = new ArrayList<>(table.rows());
        // A table that runs on from the page before keeps its titles and headings.
        if (mayRunOn
                && !blocks.isEmpty()
                && blocks.get(blocks.size() - 1) instanceof Block.Grid earlier
                && width(earlier.rows()) == width(rows)) {
            rows.addAll(0, earlier.rows());
            blocks.remove(blocks.size() - 1);
        }
        blocks.add(new Block.Grid(rows));
    }

    private static int width(List<List<Cell>> rows) {
        return rows.stream().flatMap(List::stream).mapToInt(Cell::column).max().orElse(0);
    }

    /** Text in two columns is read down the left one first. */
    private void prose(List<Line> lines) {
        List<Line> paired = lines.stream()
                .filter(line -> line.pieces().size() == 2
                        && line.pieces().stream()
                                .allMatch(piece -> piece.words().length() > LONGEST_SECTION / 2))
                .toList();
        if (paired.size() < 2) {
            paragraphs(lines);
            return;
        }
        sides(lines, paired.get(0).pieces().get(1).left() - bodySize).forEach(this::paragraphs);
    }

    /** What starts to the left of an edge, and then the rest. */
    private static List<List<Line>> sides(List<Line> lines, float edge) {
        return Stream.of(true, false)
                .map(left -> lines.stream()
                        .map(line -> new Line(
                                line.pieces().stream()
                                        .filter(piece -> (piece.left() < edge) == left)
                                        .toList(),
                                line.y(),
                                line.size(),
                                line.bold()))
                        .filter(line -> !line.pieces().isEmpty())
                        .toList())
                .toList();
    }

    private void paragraphs(List<Line> lines) {
        int first = 0;
        for (int next = 1; next <= lines.size(); next++) {
            if (next == lines.size() || !runsOn(lines.get(next - 1), lines.get(next))) {
                paragraph(lines.subList(first, next));
                first = next;
            }
        }
    }

    private static boolean runsOn(Line line, Line next) {
        boolean near = next.y() - line.y() < 1.6 * line.size()
                || (line.words().length() > LONGEST_SECTION && !line.words().matches(".*[.:!?]"))
                || next.words().matches("\\p{Ll}.*");
        return near
                && Math.abs(line.size() - next.size()) < 1
                && line.bold() == next.bold()
                && !BULLET.matcher(next.words()).matches();
    }

    private void paragraph(List<Line> lines) {
        Line first = lines.get(0);
        String words = lines.stream().map(Line::words).collect(Collectors.joining(" "));
        Block last = blocks.isEmpty() ? null : blocks.get(blocks.size() - 1);
        if (words.length() < LONGEST_HEADING
                && !words.endsWith(".")
                && (first.bold() || first.size() > bodySize + 1.5)) {
            blocks.add(new Block.Heading(LOWEST_LEVEL - Math.round(first.size()), text(words)));
        } else if (last instanceof Block.Passage before
                && !before.text().at().equals(at)
                && before.text().words().length() > LONGEST_SECTION
                && !before.text().words().matches(".*[.:!?]")) {
            Text start = before.text();
            blocks.set(
                    blocks.size() - 1,
                    new Block.Passage(new Text(start.id(), start.at(), start.words() + " " + words), ""));
        } else {
            blocks.add(new Block.Passage(text(words), ""));
        }
    }

    private Text text(String words) {
        return new Text(texts++, at, words);
    }
}
