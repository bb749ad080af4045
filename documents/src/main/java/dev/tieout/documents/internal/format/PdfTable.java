package dev.tieout.documents.internal.format;

import dev.tieout.documents.internal.content.Cell;
import dev.tieout.documents.internal.content.Text;
import dev.tieout.documents.internal.format.PdfLines.Line;
import dev.tieout.documents.internal.format.PdfLines.Piece;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Puts the pieces of a PDF's lines into columns. The figures show where the columns are, and the headings follow them. */
final class PdfTable {
    private static final Pattern FIGURE = Pattern.compile(
            "\\p{Sc}? ?[-–—]|n/?[am]|[^\\p{L}\\d]*(\\p{Lu}{3}\\W{0,2}|\\p{Lu}{1,2}\\p{Sc})?\\d[\\d.,' ]*\\)? ?(?i:[kmbfua]|bn|mm|pp|pts?|bps|x)?\\W*");
    private static final Pattern YEAR = Pattern.compile("20\\d\\d ?[ABF]?|\\p{Sc}? ?'?000");

    private final List<Line> lines;
    private final Function<String, Text> texts;
    private final List<Piece> columns = new ArrayList<>();
    private final float margin;

    PdfTable(List<Line> all, Function<String, Text> texts) {
        this.texts = texts;
        float left = (float) all.stream()
                .mapToDouble(line -> line.pieces().get(0).left())
                .min()
                .orElse(0);
        this.lines = unwrapped(all);
        List<Line> rows = lines.stream().filter(PdfTable::hasAmounts).toList();
        (rows.isEmpty() ? lines : rows)
                .stream()
                        .flatMap(line -> line.pieces().stream())
                        .sorted(Comparator.comparingDouble(Piece::left))
                        .forEach(this::addToColumns);
        // Where the labels stand between the figures, the first column is left empty for them all the same.
        boolean startsWithFigures = columns.size() > 2
                && !rows.isEmpty()
                && rows.stream()
                        .allMatch(row -> isFigure(row.pieces().get(0))
                                && row.pieces().stream().skip(2).anyMatch(piece -> !isFigure(piece)))
                && !YEAR.matcher(columns.get(0).words()).matches();
        this.margin = startsWithFigures ? -Float.MAX_VALUE : left;
        if (startsWithFigures) {
            columns.add(0, new Piece("0", margin, margin));
        }
    }

    static boolean isRow(Line line) {
        return line.pieces().stream().skip(1).anyMatch(PdfTable::isFigure);
    }

    /** The second line of a label that was too long for its column. */
    static boolean endsLabel(Line line) {
        return line.pieces().size() == 1 && line.words().matches("[\\p{Ll}(].*");
    }

    private static boolean isFigure(Piece piece) {
        return FIGURE.matcher(piece.words()).matches();
    }

    private static boolean hasAmounts(Line line) {
        return line.pieces().stream()
                .skip(1)
                .anyMatch(
                        piece -> isFigure(piece) && !YEAR.matcher(piece.words()).matches());
    }

    /** A label's other lines may stand above its figures, below them, or both. */
    private static List<Line> unwrapped(List<Line> all) {
        List<Line> lines = new ArrayList<>();
        for (Line line : all) {
            Line last = lines.isEmpty() ? null : lines.get(lines.size() - 1);
            boolean close = last != null && line.y() - last.y() < 1.35 * line.size();
            boolean unlabelled = isFigure(line.pieces().get(0));
            if (last != null
                    && close
                    && hasAmounts(last)
                    && endsLabel(line)
                    && !isFigure(last.pieces().get(0))) {
                lines.set(
                        lines.size() - 1,
                        labelled(last, last.pieces().get(0), line.pieces().get(0), 1));
            } else if (last != null
                    && close
                    && last.pieces().size() == 1
                    && hasAmounts(line)
                    && (unlabelled || line.words().matches("(?!of which|as |vs)\\p{Ll}.*"))) {
                lines.set(
                        lines.size() - 1,
                        labelled(
                                line,
                                last.pieces().get(0),
                                unlabelled ? null : line.pieces().get(0),
                                unlabelled ? 0 : 1));
            } else {
                lines.add(line);
            }
        }
        return lines;
    }

    private static Line labelled(Line row, Piece first, @Nullable Piece second, int replaced) {
        List<Piece> pieces =
                new ArrayList<>(row.pieces().subList(replaced, row.pieces().size()));
        pieces.add(
                0,
                second == null ? first : new Piece(first.words() + " " + second.words(), first.left(), first.right()));
        return new Line(pieces, row.y(), row.size(), row.bold());
    }

    /** A column is a stretch across the page that pieces cover. Its words are those of a figure, if it has one. */
    private void addToColumns(Piece piece) {
        Piece last = columns.isEmpty() ? null : columns.get(columns.size() - 1);
        boolean indentedLabel = last != null
                && columns.size() == 1
                && !isFigure(last)
                && !isFigure(piece)
                && lines.stream().anyMatch(line -> line.pieces().get(0).equals(piece));
        if (last == null || (piece.left() > last.right() && !indentedLabel)) {
            columns.add(piece);
        } else {
            columns.set(
                    columns.size() - 1,
                    new Piece(
                            isFigure(last) ? last.words() : piece.words(),
                            last.left(),
                            Math.max(last.right(), piece.right())));
        }
    }

    List<List<Cell>> rows() {
        List<List<Cell>> rows = new ArrayList<>();
        for (int index = 0; index < lines.size(); index++) {
            Line line = lines.get(index);
            List<Cell> cells = new ArrayList<>();
            List<Piece> over = over(line);
            for (Piece piece : line.pieces().subList(0, line.pieces().size() - over.size())) {
                cells.add(Cell.of(
                        texts.apply(piece.words()), 0, 1, Math.round(2 * (piece.left() - margin) / line.size())));
            }
            List<Piece> below = index + 1 < lines.size() && !hasAmounts(line) && !hasAmounts(lines.get(index + 1))
                    ? over(lines.get(index + 1))
                    : List.of();
            if (!over.isEmpty() && over.size() < below.size()) {
                spanning(over, below, cells);
            } else {
                List<Integer> own = columnsOf(over);
                IntStream.range(0, over.size())
                        .forEach(at -> cells.add(cell(over.get(at).words(), own.get(at))));
            }
            rows.add(cells);
        }
        return rows;
    }

    /** The pieces that stand to the right of the labels. */
    private List<Piece> over(Line line) {
        return line.pieces().stream()
                .dropWhile(piece -> piece.middle() < columns.get(0).right() || piece.left() - margin < line.size())
                .toList();
    }

    /** Figures stand to the right in their cells, so a heading between two columns is that of the second. */
    private List<Integer> columnsOf(List<Piece> pieces) {
        if (pieces.size() == columns.size() - 1) {
            return IntStream.rangeClosed(1, pieces.size()).boxed().toList();
        }
        List<Integer> own = new ArrayList<>();
        for (Piece piece : pieces) {
            int least = own.isEmpty() ? 1 : own.get(own.size() - 1) + 1;
            own.add(IntStream.range(least, columns.size())
                    .filter(column -> piece.left() < columns.get(column).right() - 1
                            && (piece.middle() < columns.get(column).right()
                                    || column + 1 == columns.size()
                                    || piece.right() < columns.get(column + 1).left()))
                    .findFirst()
                    .orElse(Math.max(least, columns.size())));
        }
        return own;
    }

    /** Headings over several columns go by the lower ones, where those repeat, and else by where they stand. */
    private void spanning(List<Piece> upper, List<Piece> lower, List<Cell> cells) {
        List<Integer> lowerColumns = columnsOf(lower);
        List<Integer> starts = IntStream.range(0, lower.size())
                .filter(at -> lower.get(at).words().equals(lower.get(0).words()))
                .mapToObj(lowerColumns::get)
                .toList();
        List<Integer> under = columnsOf(upper);
        boolean periods =
                upper.stream().allMatch(piece -> piece.words().matches("(?i).*(\\d|month|quarter|date|ytd).*"));
        if (starts.size() != upper.size() || upper.size() == 1) {
            if (!periods && starts.size() == 1) {
                // They are only the first lines of headings that wrap. The empty cells keep them from spreading.
                lowerColumns.forEach(column -> cells.add(cell(
                        under.contains(column)
                                ? upper.get(under.indexOf(column)).words()
                                : "",
                        column)));
                return;
            }
            starts = under.get(0) == 1 ? under : centred(upper);
        }
        for (int at = 0; at < upper.size(); at++) {
            cells.add(cell(upper.get(at).words(), starts.get(at)));
        }
    }

    /** The first column of each heading, if each is centred over its own. */
    private List<Integer> centred(List<Piece> headings) {
        List<Integer> starts = new ArrayList<>(List.of(1));
        for (Piece heading : headings) {
            int from = Math.min(starts.get(starts.size() - 1), columns.size() - 1);
            starts.add(1
                    + IntStream.range(from, columns.size())
                            .boxed()
                            .min(Comparator.comparingDouble(end -> Math.abs(
                                    (columns.get(from).left() + columns.get(end).right()) / 2 - heading.middle())))
                            .orElse(from));
        }
        return starts;
    }

    private Cell cell(String words, int column) {
        return Cell.of(texts.apply(words), column, 1, 0);
    }

    /** Where the figures end, if a second table with labels of its own stands to their right. */
    Optional<Float> edgeOfSecondTable() {
        return IntStream.range(2, columns.size() - 1)
                .filter(at -> isLabel(columns.get(0)) && isLabel(columns.get(at)))
                .filter(at -> isFigure(columns.get(at - 1)) && isFigure(columns.get(at + 1)))
                .mapToObj(at -> columns.get(at - 1).right())
                .findFirst();
    }

    /** A mark such as "F" or "Adv" after a variance is none. */
    private static boolean isLabel(Piece column) {
        return !isFigure(column) && !column.words().matches("(?i).|fav|adv|unfav");
    }
}
