package dev.tieout.documents.internal.format;

import dev.tieout.registry.BadInputException;
import dev.tieout.text.Prose;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.pdfbox.pdmodel.PDDocument;
import org.apache.pdfbox.text.PDFTextStripper;
import org.apache.pdfbox.text.TextPosition;

/** The lines of a PDF's page, each cut into pieces where a gap is wider than a space. */
final class PdfLines extends PDFTextStripper {
    private static final int MOST_CHARACTERS = 50_000;

    /** Words that stand together, with their left and right edges in points. */
    record Piece(String words, float left, float right) {
        float middle() {
            return (left + right) / 2;
        }
    }

    /** @param y from the top of the page */
    record Line(List<Piece> pieces, float y, float size, boolean bold) {
        String words() {
            return pieces.stream().map(Piece::words).collect(Collectors.joining(" "));
        }
    }

    private final List<TextPosition> characters = new ArrayList<>();
    private int seen;

    List<Line> of(PDDocument document, int page) throws IOException {
        characters.clear();
        seen = 0;
        setStartPage(page);
        setEndPage(page);
        getText(document);
        characters.sort(Comparator.comparingDouble(TextPosition::getYDirAdj));
        List<Line> lines = new ArrayList<>();
        List<TextPosition> line = new ArrayList<>();
        for (TextPosition character : characters) {
            if (!line.isEmpty() && character.getYDirAdj() - line.get(0).getYDirAdj() > size(character) * 0.55) {
                lines.add(line(line));
                line.clear();
            }
            line.add(character);
        }
        if (!line.isEmpty()) {
            lines.add(line(line));
        }
        lines.removeIf(found -> found.pieces().isEmpty());
        return lines;
    }

    @Override
    protected void processTextPosition(TextPosition character) {
        if (++seen > MOST_CHARACTERS) {
            throw new BadInputException(
                    "A page has over " + Prose.count(MOST_CHARACTERS, "character") + ", which is the limit.");
        }
        super.processTextPosition(character);
    }

    @Override
    protected void writeString(String text, List<TextPosition> positions) {
        characters.addAll(positions);
    }

    private static Line line(List<TextPosition> all) {
        List<TextPosition> shown = all.stream()
                .filter(character -> !isSpace(character))
                .sorted(Comparator.comparingDouble(TextPosition::getXDirAdj))
                .toList();
        List<Piece> pieces = new ArrayList<>();
        TextPosition last = null;
        for (TextPosition character : shown) {
            // A small raised character is a footnote's mark, and no digit of the figure before it.
            if (last != null && size(character) < 0.8 * size(last) && character.getYDirAdj() < last.getYDirAdj() - 1) {
                continue;
            }
            float left = character.getXDirAdj();
            float right = left + character.getWidthDirAdj();
            Piece open = pieces.isEmpty() ? null : pieces.get(pieces.size() - 1);
            float gap = open == null ? 0 : (left - open.right()) / size(character);
            if (open == null || (gap > 0.75 && !open.words().matches("[\\p{Sc}•·▪◦●\\p{Co}]"))) {
                pieces.add(new Piece(character.getUnicode(), left, right));
            } else {
                String words = open.words() + (gap > 0.15 ? " " : "") + character.getUnicode();
                pieces.set(pieces.size() - 1, new Piece(words, gap > 0.75 ? left : open.left(), right));
            }
            last = character;
        }
        float size = (float) shown.stream().mapToDouble(PdfLines::size).max().orElse(1);
        boolean bold = shown.stream()
                .allMatch(character ->
                        String.valueOf(character.getFont().getName()).contains("Bold"));
        return new Line(pieces, all.get(all.size() - 1).getYDirAdj(), size, bold);
    }

    private static boolean isSpace(TextPosition character) {
        return character.getUnicode().replace('\u00a0', ' ').isBlank();
    }

    private static float size(TextPosition character) {
        return Math.max(1, Math.abs(character.getYScale()));
    }
}
